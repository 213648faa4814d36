//! Which resource the user means, by a key, an id or a link.

use std::collections::{BTreeSet, HashSet};

use ori_copy::ledger::{Ledger, ResourceId};
use ori_copy::{HashedLink, LoadedCopy, Store, StoreError, Tombstone, file_hash, ids_in};
use ori_feed::{Address, Key, Service};
use url::Url;

/// A shorter part of an address is a version or a page number, whatever id it equals.
const MIN_ID_IN_LINK: usize = 4;

/// Reads `code/type/id`. The id may hold slashes itself.
pub(crate) fn as_key(service: &Service, text: &str) -> Option<Key> {
    let [code, type_name, id] = text.trim().splitn(3, '/').collect::<Vec<_>>()[..] else { return None };
    let mut types = service.resource_types.iter().map(String::as_str).chain(ori_feed::RESOURCE_TYPES.iter().copied());
    let resource_type = types.find(|known| known.eq_ignore_ascii_case(type_name))?.to_owned();
    // With a dot or a port it is a link without its scheme.
    (!id.is_empty() && !code.contains(['.', ':'])).then(|| Key {
        organisatiecode: code.to_ascii_lowercase(),
        resource_type,
        bronidentificatie: id.to_owned(),
    })
}

/// By the surest sign that gives any.
pub(crate) async fn keys_for(copy: LoadedCopy<'_, impl Store>, text: &str) -> Result<BTreeSet<Key>, StoreError> {
    let (ledger, text) = (copy.ledger(), text.trim());
    let mut found = with_id(ledger, text);
    if found.is_empty() && text.contains('/') {
        found = resources_at(copy, text).await?;
    }
    Ok(found.into_iter().map(|resource| ledger.key(ledger.resource(resource).0)).collect())
}

/// By its id or its whole key.
pub(crate) fn resources_with_id<S>(copy: LoadedCopy<S>, text: &str) -> Vec<ResourceId> {
    let by_key = as_key(copy.service(), text).and_then(|key| copy.ledger().find(&key));
    by_key.map_or_else(|| with_id(copy.ledger(), text), |resource| vec![resource])
}

pub(crate) async fn resources_at(copy: LoadedCopy<'_, impl Store>, text: &str) -> Result<Vec<ResourceId>, StoreError> {
    let (ledger, salt) = (copy.ledger(), copy.summary().salt);
    let (Ok(address), Some(link)) = (Address::parse(text), HashedLink::parse(text, salt)) else {
        return Ok(Vec::new());
    };
    let file = file_hash(text, salt);
    let mut found = Vec::from_iter(ledger.rows.iter().filter(|row| row.file == file).filter_map(|row| row.resource));
    if found.is_empty() {
        found.extend(erased_resources_at(copy, &link).await?);
    }
    if found.is_empty()
        && let Some(id) = ids_in(address.url()).last()
    {
        found = held_resources_at(copy, &link, id).await?;
    }
    if found.is_empty() {
        found = with_id_in(ledger, address.url());
    }
    Ok(found)
}

/// By the whole address, or failing that by the id in it.
pub(crate) async fn erased_resources_at(
    copy: LoadedCopy<'_, impl Store>,
    link: &HashedLink,
) -> Result<HashSet<ResourceId>, StoreError> {
    let (mut by_address, mut by_id) = (HashSet::new(), HashSet::new());
    for (id, row) in (0..).zip(&copy.ledger().rows).filter(|(_, row)| row.withheld) {
        let Some(resource) = row.resource else { continue };
        let tombstone = copy.tombstone(id).await?;
        if tombstone.has_address(link) {
            by_address.insert(resource);
        } else if tombstone.has_id_of(link) {
            by_id.insert(resource);
        }
    }
    Ok(if by_address.is_empty() { by_id } else { by_address })
}

/// The same, among what is not erased. Only a record that has the link's id in its text is parsed.
async fn held_resources_at(
    copy: LoadedCopy<'_, impl Store>,
    link: &HashedLink,
    id: &str,
) -> Result<Vec<ResourceId>, StoreError> {
    let (ledger, mut by_address, mut by_id) = (copy.ledger(), Vec::new(), Vec::new());
    for segment in 0..copy.summary().segments {
        for (row, body) in ledger.rows_of(segment).zip(copy.bodies(segment).await?) {
            let Some(body) = body.filter(|body| body.contains(id)) else { continue };
            let hashes = Tombstone::of(&copy.listing_in(&body), copy.summary().salt);
            if hashes.has_address(link) {
                by_address.extend(ledger.row(row).resource);
            } else if hashes.has_id_of(link) {
                by_id.extend(ledger.row(row).resource);
            }
        }
    }
    Ok(if by_address.is_empty() { by_id } else { by_address })
}

/// By the last part of the address that is an id: an address names the meeting before the document.
fn with_id_in(ledger: &Ledger, url: &Url) -> Vec<ResourceId> {
    let segments = url.path().split('/').map(|segment| segment.trim_end_matches(".pdf"));
    let decoded = segments.map(|segment| percent_encoding::percent_decode_str(segment).decode_utf8_lossy());
    let parts = decoded.chain(url.query_pairs().map(|(_, value)| value));
    let matches = parts.filter(|part| part.len() >= MIN_ID_IN_LINK).map(|part| with_id(ledger, &part));
    matches.filter(|resources| !resources.is_empty()).last().unwrap_or_default()
}

/// In another letter case only if none has it in this one.
fn with_id(ledger: &Ledger, id: &str) -> Vec<ResourceId> {
    let mut alike: Vec<_> =
        (0..).zip(ledger.resources.keys()).filter(|(_, name)| name.id.eq_ignore_ascii_case(id)).collect();
    if alike.iter().any(|(_, name)| *name.id == *id) {
        alike.retain(|(_, name)| *name.id == *id);
    }
    alike.into_iter().map(|(resource, _)| resource).collect()
}
