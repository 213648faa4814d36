//! Finding damaged parts, and making room for what the feed can give again.

use std::collections::HashMap;

use ori_feed::{Listing, Millis};

use crate::commit::FULL_TAIL_WEIGHT;
use crate::copy::encode_service;
use crate::derive::or_if_damaged;
use crate::ledger::{Ledger, RowId};
use crate::segment::Content;
use crate::stored::catalogue::CatalogueEntry;
use crate::stored::ledger::LedgerPage;
use crate::{
    Batch, ListFields, LoadedCopy, NewCopy, Part, Progress, Store, StoreError, StoredCopy, Tombstone, Upkeep, migrate,
    stored,
};

/// A browser's reads have a high fixed cost.
const SEGMENTS_PER_READ: usize = 16;

impl<S: Store> StoredCopy<S> {
    /// Without its service document a copy does not open, so that is taken from the feed as it was just found.
    pub async fn mend_service(store: &S, found: &NewCopy) -> Result<(), StoreError> {
        let Some(stored) = store.read_one(&found.id(), &Part::Service).await? else { return Ok(()) };
        if !matches!(migrate::service(&stored), Err(StoreError::Damaged(_))) {
            return Ok(());
        }
        let writes = vec![(Part::Service, encode_service(&found.service))];
        store.commit(&found.id(), Batch { writes, replaces_content: false }).await
    }

    pub async fn segments_with_damaged_content(&self) -> Result<Vec<u32>, StoreError> {
        let mut damaged = Vec::new();
        for segments in Vec::from_iter(0..self.summary.segments).chunks(SEGMENTS_PER_READ) {
            let parts: Vec<Part> = segments.iter().copied().flat_map(Content::parts).collect();
            let mut stored = self.store.read(&self.id, &parts).await?.into_iter();
            for &segment in segments {
                let content = Content::decode(segment, &mut stored).and_then(Content::verified);
                if or_if_damaged(content.map(|_| false), true)? {
                    damaged.push(segment);
                }
            }
        }
        Ok(damaged)
    }

    /// Writes a damaged segment anew, from what is left of it and from the bodies that were `found` again.
    pub async fn refill(&mut self, segment: u32, found: &mut HashMap<RowId, String>) -> Result<(), StoreError> {
        let mut summary = self.summary.clone();
        let copy = self.load().await?;
        let mut left = copy.bodies_left(segment).await?.into_iter();
        let mut old_catalogue = or_if_damaged(copy.stored_catalogue(segment).await, Vec::new())?.into_iter();
        let (mut catalogue, mut bodies) = (Vec::new(), Vec::new());
        for row in copy.ledger.rows_of(segment) {
            let body = left.next().flatten().or_else(|| found.remove(&row));
            let listing = body.as_deref().map_or_else(Listing::default, |body| copy.listing_in(body));
            let body = body.filter(|_| !copy.ledger.row(row).withheld);
            catalogue.push(match (&body, old_catalogue.next()) {
                (Some(_), _) => CatalogueEntry::Held(ListFields::from(listing).into()),
                (None, Some(tombstone @ CatalogueEntry::Erased(_))) => tombstone,
                (None, _) => CatalogueEntry::Erased(Tombstone::of(&listing, summary.salt)),
            });
            bodies.push(body);
        }
        let mut batch = Batch { writes: Vec::new(), replaces_content: true };
        Content::of(segment, catalogue, &bodies)?.write_to(&mut batch);
        summary.unerased.remove(&segment);
        summary.revision += 1;
        // What was worked out from the rows lacked these.
        summary.derived.generation += 1;
        self.forget_content();
        self.write(batch, summary).await
    }

    /// Empties the segments whose ledger is damaged, content and all, and goes on with `progress`. Later rows move up,
    /// so the caller must first forget any that it has stored.
    pub async fn drop_damaged_ledger(&mut self, progress: Progress, now: Millis) -> Result<(), StoreError> {
        let (mut damaged, mut rows_left) = (Vec::new(), 0);
        for segment in 0..self.summary.segments {
            match self.pages_if_whole(segment).await? {
                Some(pages) => rows_left += pages.iter().map(|page| page.entries.len() as u32).sum::<u32>(),
                None => damaged.push(segment),
            }
        }
        log::warn!("copy {}: the ledger of segments {damaged:?} is damaged, and is dropped", self.id);
        let mut gap = Gap { first: RowId::MAX, rows: None };
        let (mut ledger, mut batch) = (Ledger::default(), Batch { writes: Vec::new(), replaces_content: true });
        for segment in 0..self.summary.segments {
            let mut pages = self.pages_if_whole(segment).await?.unwrap_or_default();
            if damaged.contains(&segment) {
                let rows = self.summary.counts.records.checked_sub(rows_left).filter(|_| damaged.len() == 1);
                gap = Gap { first: gap.first.min(ledger.rows.len() as RowId), rows };
                pages.push(LedgerPage { seen_at: now, ..LedgerPage::default() });
                Content::new(segment).write_to(&mut batch);
            }
            if gap.close_in(&mut pages) || damaged.contains(&segment) {
                batch.writes.push((Part::Ledger(segment), stored::encode_bulk(&pages)));
            }
            pages.into_iter().try_for_each(|page| ledger.replay(segment, &page.into()))?;
        }

        let mut summary = self.summary.clone();
        summary.progress = progress;
        summary.counts = ledger.counts;
        summary.ledger_pages = ledger.pages();
        summary.tail_weight = FULL_TAIL_WEIGHT;
        summary.upkeep = Upkeep { ledger_repaired_at: Some(now), files: None, rows_shared: 0, ..summary.upkeep };
        summary.derived.generation += 1;
        summary.revision += 1;
        self.ledger = None;
        self.forget_content();
        self.write(batch, summary).await
    }

    async fn pages_if_whole(&self, segment: u32) -> Result<Option<Vec<LedgerPage>>, StoreError> {
        let stored = self.store.read_one(&self.id, &Part::Ledger(segment)).await?;
        or_if_damaged(migrate::ledger(segment, stored).map(Some), None)
    }
}

impl<S: Store> LoadedCopy<'_, S> {
    /// The rows of a damaged segment whose content may be shown, and cannot be read.
    pub async fn lost_rows(&self, segment: u32) -> Result<Vec<RowId>, StoreError> {
        let mut left = self.bodies_left(segment).await?.into_iter();
        let lost = self.ledger.rows_of(segment).filter(|_| left.next().flatten().is_none());
        Ok(lost.filter(|row| !self.ledger.row(*row).withheld).collect())
    }

    async fn bodies_left(&self, segment: u32) -> Result<Vec<Option<String>>, StoreError> {
        let stored = self.store.read_one(&self.id, &Part::Bodies(segment)).await?;
        or_if_damaged(migrate::bodies(segment, stored).and_then(|bodies| bodies.into_all()), Vec::new())
    }
}

/// The rows that went with the damage. How many they were is unknown if it is in several places.
struct Gap {
    first: RowId,
    rows: Option<u32>,
}

impl Gap {
    /// Says whether these pages speak of any earlier row.
    fn close_in(&self, pages: &mut [LedgerPage]) -> bool {
        let mut speaks_of_rows = false;
        for page in pages {
            speaks_of_rows |= !page.amendments.is_empty() || !page.retracted_upstream.is_empty();
            page.amendments.retain_mut(|(row, _)| self.moves(row));
            page.retracted_upstream.retain_mut(|row| self.moves(row));
        }
        speaks_of_rows
    }

    /// Gives a row its new place, if it has one.
    fn moves(&self, row: &mut RowId) -> bool {
        match self.rows {
            _ if *row < self.first => true,
            Some(rows) if *row >= self.first + rows => {
                *row -= rows;
                true
            }
            _ => false,
        }
    }
}
