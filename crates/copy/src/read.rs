//! Looking up what the ledger in memory does not hold. Withheld content never gets past this file, nor does personal data
//! in what lists show.

use std::collections::{HashMap, VecDeque};
use std::ops::{Deref, Range};
use std::rc::Rc;

use ori_feed::{AgendaLinks, Envelope, Listing, Millis, mask_personal};

use crate::ledger::{Ledger, RowId};
use crate::stored::bodies::Bodies;
use crate::stored::catalogue::CatalogueEntry;
use crate::{Entry, Part, Store, StoreError, StoredCopy, Tombstone, migrate, stored};

const CACHED_CATALOGUES: usize = 32;
const BODIES_PER_READ: usize = 16;

/// A copy with its ledger in memory. [`StoredCopy::load`] gives one.
pub struct LoadedCopy<'a, S> {
    pub(crate) copy: &'a StoredCopy<S>,
    pub(crate) ledger: &'a Ledger,
}

impl<S> Clone for LoadedCopy<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for LoadedCopy<'_, S> {}

impl<S> Deref for LoadedCopy<'_, S> {
    type Target = StoredCopy<S>;

    fn deref(&self) -> &StoredCopy<S> {
        self.copy
    }
}

/// What lists, search and agendas need of a [`Listing`].
#[derive(Debug, Clone)]
pub struct ListFields {
    pub title: Option<String>,
    pub date: Option<String>,
    pub start: Option<String>,
    pub gremium: Option<String>,
    pub order: Option<String>,
    pub agenda_links: Option<Box<AgendaLinks>>,
    pub checksum: Option<u64>,
    pub is_cancelled: bool,
}

impl From<Listing> for ListFields {
    fn from(listing: Listing) -> Self {
        let is_cancelled = listing.is_cancelled();
        let Listing { title, date, start, gremium, order, agenda_links, checksum, .. } = listing;
        Self { title, date, start, gremium, order, agenda_links, checksum, is_cancelled }
    }
}

impl ListFields {
    fn masked(mut self) -> Self {
        let items = self.agenda_links.iter_mut().flat_map(|links| &mut links.agenda).map(|item| &mut item.title);
        for text in items.chain([&mut self.title, &mut self.gremium]) {
            *text = text.take().map(mask_personal);
        }
        self
    }
}

/// The catalogues read most recently, by segment.
#[derive(Default)]
pub(crate) struct CatalogueCache(VecDeque<(u32, Rc<[CatalogueEntry]>)>);

impl CatalogueCache {
    fn get(&self, segment: u32) -> Option<Rc<[CatalogueEntry]>> {
        self.0.iter().find(|(cached, _)| *cached == segment).map(|(_, catalogue)| Rc::clone(catalogue))
    }

    fn insert(&mut self, segment: u32, catalogue: Rc<[CatalogueEntry]>) {
        self.0.push_front((segment, catalogue));
        self.0.truncate(CACHED_CATALOGUES);
    }

    pub fn forget(&mut self, segment: u32) {
        self.0.retain(|(cached, _)| *cached != segment);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl<'a, S> LoadedCopy<'a, S> {
    pub fn ledger(&self) -> &'a Ledger {
        self.ledger
    }

    pub fn listing_in(&self, body: &str) -> Listing {
        self.service.protocol.parse_kept(body).listing
    }

    fn may_show(&self, row: RowId) -> bool {
        !self.ledger.row(row).withheld
    }
}

impl<S: Store> LoadedCopy<'_, S> {
    /// None once erased.
    pub async fn list_fields(&self, row: RowId) -> Result<Option<ListFields>, StoreError> {
        if !self.may_show(row) {
            return Ok(None);
        }
        Ok(match self.catalogue_entry(row).await? {
            CatalogueEntry::Held(fields) => Some(ListFields::from(fields).masked()),
            CatalogueEntry::Erased(_) => None,
        })
    }

    /// Of every row in these segments that may be shown.
    pub async fn list_fields_in(&self, segments: Range<u32>) -> Result<Vec<(RowId, ListFields)>, StoreError> {
        let parts: Vec<Part> = segments.clone().map(Part::Catalogue).collect();
        let mut found = Vec::new();
        for (segment, stored) in segments.zip(self.store.read(&self.id, &parts).await?) {
            for (row, entry) in self.ledger.rows_of(segment).zip(migrate::catalogue(segment, stored)?) {
                if let CatalogueEntry::Held(fields) = entry
                    && self.may_show(row)
                {
                    found.push((row, ListFields::from(fields).masked()));
                }
            }
        }
        Ok(found)
    }

    /// The same before and after erasure.
    pub async fn tombstone(&self, row: RowId) -> Result<Tombstone, StoreError> {
        match self.catalogue_entry(row).await? {
            CatalogueEntry::Erased(tombstone) => Ok(tombstone),
            CatalogueEntry::Held(_) => {
                let body = self.stored_body(row).await?.unwrap_or_default();
                Ok(Tombstone::of(&self.listing_in(&body), self.summary.salt))
            }
        }
    }

    pub async fn body(&self, row: RowId) -> Result<Option<String>, StoreError> {
        if self.may_show(row) { self.stored_body(row).await } else { Ok(None) }
    }

    /// Reads each segment once, and unpacks only the packs that it needs.
    pub async fn bodies_of(&self, rows: impl Iterator<Item = RowId>) -> Result<HashMap<RowId, String>, StoreError> {
        let mut rows: Vec<RowId> = rows.filter(|row| self.may_show(*row)).collect();
        rows.sort_unstable();
        rows.dedup();
        let segment_of = |row: RowId| self.ledger.locate(row).0;
        let by_segment: Vec<&[RowId]> = rows.chunk_by(|left, right| segment_of(*left) == segment_of(*right)).collect();

        let mut bodies = HashMap::new();
        for batch in by_segment.chunks(BODIES_PER_READ) {
            let parts: Vec<Part> = batch.iter().map(|rows| Part::Bodies(segment_of(rows[0]))).collect();
            for (rows, stored) in batch.iter().zip(self.store.read(&self.id, &parts).await?) {
                let indices: Vec<usize> = rows.iter().map(|row| self.ledger.locate(*row).1).collect();
                let found = migrate::bodies(segment_of(rows[0]), stored)?.into_some(&indices)?;
                bodies.extend(rows.iter().zip(found).filter_map(|(row, body)| Some((*row, body?))));
            }
        }
        Ok(bodies)
    }

    /// One for each of the segment's rows.
    pub async fn bodies(&self, segment: u32) -> Result<Vec<Option<String>>, StoreError> {
        let stored = self.stored_bodies(segment).await?.into_all()?;
        let rows = self.ledger.rows_of(segment);
        if stored.len() < rows.len() {
            return Err(Part::Bodies(segment).damaged());
        }
        Ok(rows.zip(stored).map(|(row, body)| if self.may_show(row) { body } else { None }).collect())
    }

    /// The envelope of each of the segment's rows, with when it was first seen.
    pub async fn envelopes(&self, segment: u32) -> Result<Vec<(Envelope, Millis)>, StoreError> {
        let mut envelopes = Vec::new();
        for page in self.stored_pages(segment).await? {
            envelopes.extend(page.entries.into_iter().map(|entry| (Entry::from(entry).envelope, page.seen_at)));
        }
        Ok(envelopes)
    }

    pub async fn envelope(&self, row: RowId) -> Result<Envelope, StoreError> {
        let (segment, index) = self.ledger.locate(row);
        let entry = self.stored_pages(segment).await?.into_iter().flat_map(|page| page.entries).nth(index);
        entry.map(|entry| Entry::from(entry).envelope).ok_or_else(|| Part::Ledger(segment).damaged())
    }

    pub(crate) async fn stored_pages(&self, segment: u32) -> Result<Vec<stored::ledger::LedgerPage>, StoreError> {
        migrate::ledger(segment, self.store.read_one(&self.id, &Part::Ledger(segment)).await?)
    }

    pub(crate) async fn stored_catalogue(&self, segment: u32) -> Result<Vec<CatalogueEntry>, StoreError> {
        migrate::catalogue(segment, self.store.read_one(&self.id, &Part::Catalogue(segment)).await?)
    }

    async fn catalogue_entry(&self, row: RowId) -> Result<CatalogueEntry, StoreError> {
        let (segment, index) = self.ledger.locate(row);
        let cached = self.catalogues.borrow().get(segment);
        let catalogue = match cached {
            Some(catalogue) => catalogue,
            None => {
                let catalogue: Rc<[CatalogueEntry]> = self.stored_catalogue(segment).await?.into();
                self.catalogues.borrow_mut().insert(segment, Rc::clone(&catalogue));
                catalogue
            }
        };
        catalogue.get(index).cloned().ok_or_else(|| Part::Catalogue(segment).damaged())
    }

    async fn stored_body(&self, row: RowId) -> Result<Option<String>, StoreError> {
        let (segment, index) = self.ledger.locate(row);
        Ok(self.stored_bodies(segment).await?.into_some(&[index])?.pop().flatten())
    }

    async fn stored_bodies(&self, segment: u32) -> Result<Bodies, StoreError> {
        migrate::bodies(segment, self.store.read_one(&self.id, &Part::Bodies(segment)).await?)
    }
}
