//! Which resource the user means, by a key, an id or a link.

use std::collections::BTreeSet;

use ori_feed::{Address, Key, Service};

use crate::copy::format::file_hash;
use crate::copy::ledger::{Ledger, ResourceId};
use crate::copy::tombstone::{Link, Tombstone, ids_in};
use crate::{FeedCopy, Store, StoreError};

/// A shorter part of an address is a version or a page number, whatever id it equals.
const MIN_ID_IN_LINK: usize = 4;

/// Reads `code/type/id`. The id may hold slashes itself.
pub(super) fn as_key(service: &Service, text: &str) -> Option<Key> {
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

impl<S: Store> FeedCopy<S> {
    /// By the surest sign that gives any.
    pub(super) async fn keys_for(&mut self, text: &str) -> Result<BTreeSet<Key>, StoreError> {
        self.load_ledger().await?;
        let text = text.trim();
        let mut found = with_id(self.ledger(), text);
        if found.is_empty() && text.contains('/') {
            found = self.resources_at(text).await?;
        }
        let ledger = self.ledger();
        Ok(found.into_iter().map(|resource| ledger.key(ledger.resource(resource).0)).collect())
    }

    /// By its id or its whole key.
    pub(crate) fn resources_with_id(&self, text: &str) -> Vec<ResourceId> {
        let by_key = as_key(self.service(), text).and_then(|key| self.ledger().find(&key));
        by_key.map_or_else(|| with_id(self.ledger(), text), |resource| vec![resource])
    }

    pub(crate) async fn resources_at(&mut self, text: &str) -> Result<Vec<ResourceId>, StoreError> {
        let salt = self.summary().salt;
        let (Ok(address), Some(link)) = (Address::parse(text), Link::parse(text, salt)) else { return Ok(Vec::new()) };
        let (url, file) = (address.url(), file_hash(text, salt));
        let by_file = self.ledger().rows.iter().filter(|row| row.file == file).filter_map(|row| row.resource);
        let mut found: Vec<ResourceId> = by_file.collect();
        if found.is_empty() {
            found.extend(self.erased_resources_at(&link).await?);
        }
        if let (true, Some(id)) = (found.is_empty(), ids_in(url).last()) {
            found = self.held_resources_at(&link, id).await?;
        }
        if found.is_empty() {
            let segments = url.path().split('/').map(|segment| segment.trim_end_matches(".pdf"));
            let decoded = segments.map(|segment| percent_encoding::percent_decode_str(segment).decode_utf8_lossy());
            let parts = decoded.chain(url.query_pairs().map(|(_, value)| value));
            let matches = parts.filter(|part| part.len() >= MIN_ID_IN_LINK).map(|part| with_id(self.ledger(), &part));
            // An address names the meeting before the document.
            found = matches.filter(|resources| !resources.is_empty()).last().unwrap_or_default();
        }
        Ok(found)
    }

    /// Among what is not erased. Only a record that has the link's id in its text is parsed.
    async fn held_resources_at(&self, link: &Link, id: &str) -> Result<Vec<ResourceId>, StoreError> {
        let (ledger, mut by_address, mut by_id) = (self.ledger(), Vec::new(), Vec::new());
        for segment in 0..self.summary().segments {
            for (row, body) in ledger.rows_of(segment).zip(self.bodies(segment).await?) {
                if let Some(body) = body.filter(|body| body.contains(id)) {
                    let tombstone = Tombstone::of(&self.listing_in(&body), self.summary().salt);
                    by_address.extend(ledger.row(row).resource.filter(|_| tombstone.has_address(link)));
                    by_id.extend(ledger.row(row).resource.filter(|_| tombstone.has_id_of(link)));
                }
            }
        }
        Ok(if by_address.is_empty() { by_id } else { by_address })
    }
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
