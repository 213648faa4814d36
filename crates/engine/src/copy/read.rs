//! Looking up what the ledger in memory does not hold. Withheld content never gets past this file.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use ori_feed::{Envelope, Listing, Millis};
use serde::de::DeserializeOwned;

use super::FeedCopy;
use super::bodies::Bodies;
use super::format::{self, CatalogueEntry, LedgerPage, ListFields};
use super::ledger::RowId;
use super::tombstone::Tombstone;
use crate::{Part, Store, StoreError};

const CACHED_CATALOGUES: usize = 32;
const BODIES_PER_READ: usize = 16;

impl<S: Store> FeedCopy<S> {
    pub(super) async fn read_part<T: DeserializeOwned>(&self, part: Part) -> Result<T, StoreError> {
        format::decode(part, self.store.read(&self.id, &[part]).await?.pop().flatten())
    }

    async fn slot(&mut self, row: RowId) -> Result<CatalogueEntry, StoreError> {
        let (segment, index) = self.ledger().locate(row);
        let catalogue = match self.catalogues.iter().find(|(cached, _)| *cached == segment) {
            Some((_, catalogue)) => Rc::clone(catalogue),
            None => {
                let catalogue: Rc<[CatalogueEntry]> =
                    self.read_part::<Vec<CatalogueEntry>>(Part::Catalogue(segment)).await?.into();
                self.catalogues.push_front((segment, Rc::clone(&catalogue)));
                self.catalogues.truncate(CACHED_CATALOGUES);
                catalogue
            }
        };
        catalogue.get(index).cloned().ok_or_else(|| format::damaged(Part::Catalogue(segment)))
    }

    /// None once erased.
    pub(crate) async fn title(&mut self, row: RowId) -> Result<Option<Option<String>>, StoreError> {
        if self.ledger().row(row).withheld {
            return Ok(None);
        }
        Ok(match self.slot(row).await? {
            CatalogueEntry::Held(card) => Some(card.title),
            CatalogueEntry::Erased(_) => None,
        })
    }

    /// Of every row in these segments that may be shown.
    pub(crate) async fn cards(&self, segments: Range<u32>) -> Result<Vec<(RowId, ListFields)>, StoreError> {
        let parts: Vec<Part> = segments.clone().map(Part::Catalogue).collect();
        let mut cards = Vec::new();
        for (segment, stored) in segments.zip(self.store.read(&self.id, &parts).await?) {
            let slots: Vec<CatalogueEntry> = format::decode(Part::Catalogue(segment), stored)?;
            cards.extend(self.ledger().rows_of(segment).zip(slots).filter_map(|(row, slot)| match slot {
                CatalogueEntry::Held(card) if !self.ledger().row(row).withheld => Some((row, card)),
                _ => None,
            }));
        }
        Ok(cards)
    }

    pub(crate) fn listing_in(&self, body: &str) -> Listing {
        self.service.protocol.parse_kept(body).listing
    }

    /// The same before and after the sweep.
    pub(crate) async fn tombstone(&mut self, row: RowId) -> Result<Tombstone, StoreError> {
        Ok(match self.slot(row).await? {
            CatalogueEntry::Held(_) => {
                Tombstone::of(&self.listing_in(&self.stored_body(row).await?.unwrap_or_default()), self.summary.salt)
            }
            CatalogueEntry::Erased(tombstone) => tombstone,
        })
    }

    pub(crate) async fn body(&self, row: RowId) -> Result<Option<String>, StoreError> {
        if self.ledger().row(row).withheld { Ok(None) } else { self.stored_body(row).await }
    }

    /// Reads each segment once, and unpacks only the packs that it needs.
    pub(crate) async fn bodies_of(
        &self,
        rows: impl Iterator<Item = RowId>,
    ) -> Result<HashMap<RowId, String>, StoreError> {
        let ledger = self.ledger();
        let mut places: Vec<_> =
            rows.filter(|row| !ledger.row(*row).withheld).map(|row| (ledger.locate(row), row)).collect();
        places.sort_unstable();
        places.dedup();
        let by_segment: Vec<_> = places.chunk_by(|(left, _), (right, _)| left.0 == right.0).collect();
        let mut bodies = HashMap::new();
        for some in by_segment.chunks(BODIES_PER_READ) {
            let parts: Vec<Part> = some.iter().map(|alike| Part::Bodies(alike[0].0.0)).collect();
            for (alike, stored) in some.iter().zip(self.store.read(&self.id, &parts).await?) {
                let indices: Vec<usize> = alike.iter().map(|((_, index), _)| *index).collect();
                let found = Bodies::decode(alike[0].0.0, stored)?.into_some(&indices)?;
                bodies.extend(alike.iter().zip(found).filter_map(|((_, row), body)| Some((*row, body?))));
            }
        }
        Ok(bodies)
    }

    async fn stored_body(&self, row: RowId) -> Result<Option<String>, StoreError> {
        let (segment, index) = self.ledger().locate(row);
        Ok(self.stored_bodies(segment).await?.into_some(&[index])?.pop().flatten())
    }

    async fn stored_bodies(&self, segment: u32) -> Result<Bodies, StoreError> {
        Bodies::decode(segment, self.store.read(&self.id, &[Part::Bodies(segment)]).await?.pop().flatten())
    }

    /// One for each of the segment's rows.
    pub(crate) async fn bodies(&self, segment: u32) -> Result<Vec<Option<String>>, StoreError> {
        let stored = self.stored_bodies(segment).await?.into_all()?;
        let rows = self.ledger().rows_of(segment);
        if stored.len() < rows.len() {
            return Err(format::damaged(Part::Bodies(segment)));
        }
        Ok(rows.zip(stored).map(|(row, body)| body.filter(|_| !self.ledger().row(row).withheld)).collect())
    }

    /// The envelope of each of the segment's rows, with when it was first seen.
    pub(crate) async fn envelopes(&self, segment: u32) -> Result<Vec<(Envelope, Millis)>, StoreError> {
        let pages = self.read_part::<Vec<LedgerPage>>(Part::Ledger(segment)).await?.into_iter();
        Ok(pages.flat_map(|page| page.entries.into_iter().map(move |entry| (entry.envelope, page.seen_at))).collect())
    }

    /// A row's whole envelope, and the page that brought it (without its entries).
    pub(crate) async fn envelope(&self, row: RowId) -> Result<(Envelope, LedgerPage), StoreError> {
        let (segment, mut index) = self.ledger().locate(row);
        for mut page in self.read_part::<Vec<LedgerPage>>(Part::Ledger(segment)).await? {
            let mut entries = std::mem::take(&mut page.entries);
            if index < entries.len() {
                return Ok((entries.swap_remove(index).envelope, page));
            }
            index -= entries.len();
        }
        Err(format::damaged(Part::Ledger(segment)))
    }
}
