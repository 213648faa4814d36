//! Recognising an erased record by a pasted link.

use ori_feed::{Address, Listing, Order, is_organisation_code};
use url::{Position, Url};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::Tombstone;

/// Shorter parts of an address are versions and years rather than ids.
const MIN_ID_CHARS: usize = 5;
/// The parameters by which portals name the document itself, rather than its agenda item.
const ID_PARAMETERS: [&str; 2] = ["id", "documentId"];

impl Tombstone {
    pub fn of(listing: &Listing, salt: u64) -> Self {
        let texts = [&listing.page_url, &listing.file_url, &listing.resource_url];
        let addresses: Vec<Address> =
            texts.into_iter().flatten().filter_map(|text| Address::parse(text).ok()).collect();
        let urls = || addresses.iter().map(Address::url);
        Self {
            addresses: urls().flat_map(|url| [address_hash(url, salt), path_hash(url, salt)]).collect(),
            ids: urls().flat_map(ids_in).map(|id| salted(&id, salt)).collect(),
            file_url: listing.file_url.clone(),
            file_is_binary: listing.file_is_binary(),
            file_gone_at: None,
        }
    }

    pub fn addresses(&self) -> &[u64] {
        &self.addresses
    }

    pub fn has_address(&self, link: &HashedLink) -> bool {
        link.address.is_some_and(|address| self.addresses.contains(&address))
    }

    pub fn has_id_of(&self, link: &HashedLink) -> bool {
        link.id.is_some_and(|id| self.ids.contains(&id))
    }
}

/// An address, hashed as a tombstone holds it.
pub struct HashedLink {
    pub address: Option<u64>,
    /// The last one: earlier ones name the council or the meeting.
    id: Option<u64>,
}

impl HashedLink {
    pub fn of_address(url: &Url, salt: u64) -> Self {
        Self { address: Some(address_hash(url, salt)), id: ids_in(url).last().map(|id| salted(id, salt)) }
    }

    /// On whichever host.
    pub fn of_path(url: &Url, salt: u64) -> Self {
        Self { address: Some(path_hash(url, salt)), ..Self::of_address(url, salt) }
    }

    /// None if no address would have this for an id.
    pub fn of_id(id: &str, salt: u64) -> Option<Self> {
        is_id(id).then(|| Self { address: None, id: Some(salted(id, salt)) })
    }
}

fn address_hash(url: &Url, salt: u64) -> u64 {
    salted(url[Position::BeforeHost..].trim_end_matches('/'), salt)
}

fn path_hash(url: &Url, salt: u64) -> u64 {
    salted(url[Position::BeforePath..].trim_end_matches('/'), salt)
}

/// The most telling one last.
pub fn ids_in(url: &Url) -> Vec<String> {
    let mut parameters: Vec<_> = url.query_pairs().collect();
    parameters.order_by_key(|(name, _)| ID_PARAMETERS.iter().position(|known| name.eq_ignore_ascii_case(known)));
    let path = url.path().split('/').map(|segment| segment.trim_end_matches(".pdf").to_owned());
    path.chain(parameters.into_iter().map(|(_, value)| value.into_owned())).filter(|part| is_id(part)).collect()
}

fn is_id(part: &str) -> bool {
    // Every address of a council may hold its code.
    let is_code = is_organisation_code(&part.to_ascii_lowercase());
    part.len() >= MIN_ID_CHARS && part.contains(|c: char| c.is_ascii_digit()) && !is_code && !is_date(part)
}

/// Such as the folder `2026-12`.
fn is_date(part: &str) -> bool {
    let lengths = Vec::from_iter(part.split(['-', '_', '.']).map(str::len));
    let is_numeric = part.bytes().all(|byte| byte.is_ascii_digit() || b"-_.".contains(&byte));
    is_numeric && matches!(lengths[..], [4, 2] | [4, 2, 2] | [2, 2, 4] | [2, 4])
}

fn salted(text: &str, salt: u64) -> u64 {
    xxh3_64_with_seed(text.to_lowercase().as_bytes(), salt)
}
