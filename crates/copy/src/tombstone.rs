//! Recognising an erased record by a pasted link.

use ori_feed::{Address, Listing, is_organisation_code};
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
        let links: Vec<HashedLink> =
            texts.into_iter().flatten().filter_map(|text| HashedLink::parse(text, salt)).collect();
        Self {
            addresses: links.iter().map(|link| link.address).collect(),
            ids: links.into_iter().flat_map(|link| link.ids).collect(),
            file_url: listing.file_url.clone(),
            file_gone_at: None,
        }
    }

    pub fn has_address(&self, link: &HashedLink) -> bool {
        self.addresses.contains(&link.address)
    }

    /// Only the link's last id counts: earlier ones name the council or the meeting.
    pub fn has_id_of(&self, link: &HashedLink) -> bool {
        link.ids.last().is_some_and(|id| self.ids.contains(id))
    }
}

/// An address, hashed as a tombstone holds it.
pub struct HashedLink {
    address: u64,
    ids: Vec<u64>,
}

impl HashedLink {
    pub fn parse(text: &str, salt: u64) -> Option<Self> {
        let address = Address::parse(text).ok()?;
        let url = address.url();
        Some(Self {
            address: salted(url[Position::BeforeHost..].trim_end_matches('/'), salt),
            ids: ids_in(url).iter().map(|id| salted(id, salt)).collect(),
        })
    }
}

/// The most telling one last.
pub fn ids_in(url: &Url) -> Vec<String> {
    let mut parameters: Vec<_> = url.query_pairs().collect();
    parameters.sort_by_key(|(name, _)| ID_PARAMETERS.iter().position(|known| name.eq_ignore_ascii_case(known)));
    let path = url.path().split('/').map(|segment| segment.trim_end_matches(".pdf").to_owned());
    path.chain(parameters.into_iter().map(|(_, value)| value.into_owned())).filter(|part| is_id(part)).collect()
}

fn is_id(part: &str) -> bool {
    // Every address of a council may hold its code.
    let is_code = is_organisation_code(&part.to_ascii_lowercase());
    part.len() >= MIN_ID_CHARS && part.contains(|c: char| c.is_ascii_digit()) && !is_code
}

fn salted(text: &str, salt: u64) -> u64 {
    xxh3_64_with_seed(text.to_lowercase().as_bytes(), salt)
}
