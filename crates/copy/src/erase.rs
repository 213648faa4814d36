//! Erasing withheld content from the store, a batch of segments at a time.

use ori_feed::{Key, Millis};

use crate::ledger::RowId;
use crate::segment::Content;
use crate::stored::catalogue::CatalogueEntry;
use crate::{Batch, Part, Store, StoreError, StoredCopy, Summary, Tombstone, migrate, parallel, stored};

/// Enough to spread a commit's fixed cost, and few enough to let queries in between.
const SEGMENTS_PER_BATCH: usize = 128;

impl<S> StoredCopy<S> {
    pub fn needs_erasing(&self) -> bool {
        !self.summary.unerased.is_empty()
    }
}

impl<S: Store> StoredCopy<S> {
    /// The summary lists what is left, so erasure goes on after a restart.
    pub async fn erase_batch(&mut self) -> Result<(), StoreError> {
        match self.erase_segments(SEGMENTS_PER_BATCH).await {
            // Old and new stand side by side until the commit, so a nearly full disk may have room for just one.
            Err(StoreError::Full) => self.erase_segments(1).await,
            result => result,
        }
    }

    async fn erase_segments(&mut self, most: usize) -> Result<(), StoreError> {
        let mut summary = self.summary.clone();
        let segments: Vec<u32> = std::iter::from_fn(|| summary.unerased.pop_first()).take(most).collect();
        let parts: Vec<Part> = segments.iter().copied().flat_map(Content::parts).collect();
        let copy = self.load().await?;
        let stored = copy.store.read(&copy.id, &parts).await?;
        let replaced: usize = stored.iter().flatten().map(Vec::len).sum();

        let mut stored = stored.into_iter();
        let stored = Vec::from_iter(segments.iter().map(|&segment| (segment, [stored.next(), stored.next()])));
        let (ledger, service) = (copy.ledger, &copy.service);
        let rewritten = parallel::map(stored, |(segment, values)| {
            let decoded = Content::decode(segment, &mut values.into_iter().flatten());
            let erase = |content: &mut Content| content.erase_withheld(ledger, service, &summary);
            let mut batch = Batch::default();
            Content::rewrite(decoded, segment, erase, &mut batch).map(|is_whole| (is_whole, batch.writes))
        });
        let mut batch = Batch { writes: Vec::new(), replaces_content: true };
        for outcome in rewritten {
            let (is_whole, writes) = outcome?;
            summary.upkeep.needs_refill |= !is_whole;
            batch.writes.extend(writes);
        }
        summary.bytes = summary.bytes.saturating_sub(replaced as u64) + batch.bytes();
        summary.revision += 1;
        self.forget_content();
        self.write(batch, summary).await?;
        log::info!("copy {}: erased from {} segments, {} to go", self.id, segments.len(), self.summary.unerased.len());
        Ok(())
    }

    /// Marks every segment that has tombstones for erasure, which writes them in the present format.
    pub async fn schedule_title_hashes_for_erasure(&mut self) -> Result<(), StoreError> {
        let mut summary = self.summary.clone();
        let ledger = self.load().await?.ledger();
        summary.unerased.extend(ledger.withholdings().iter().map(|withheld| ledger.locate(withheld.row).0));
        summary.upkeep.has_title_hashes = false;
        self.write(Batch::default(), summary).await
    }

    /// Drops the file addresses that were kept from a resource's erased versions.
    pub async fn forget_files_of(&mut self, key: &Key) -> Result<(), StoreError> {
        let rows = self.load().await?.ledger().history_of(key);
        self.forget_files(rows, None).await
    }

    /// `gone_at` is when the files were seen to be gone, if they were.
    pub async fn forget_files(&mut self, rows: Vec<RowId>, gone_at: Option<Millis>) -> Result<(), StoreError> {
        let forget = |tombstone: &mut Tombstone| {
            let is_changed = tombstone.file_url.take().is_some() || gone_at > tombstone.file_gone_at;
            tombstone.file_gone_at = gone_at.or(tombstone.file_gone_at);
            is_changed
        };
        self.edit_tombstones(rows, forget).await
    }

    /// For a file that is still served: the history that gave its address may be redacted before it goes.
    pub async fn keep_file(&mut self, rows: Vec<RowId>, address: &str) -> Result<(), StoreError> {
        let keep = |tombstone: &mut Tombstone| {
            tombstone.file_gone_at = None;
            tombstone.file_url.replace(address.to_owned()).is_none()
        };
        self.edit_tombstones(rows, keep).await
    }

    /// `edit` says whether it has changed anything.
    async fn edit_tombstones(
        &mut self,
        mut rows: Vec<RowId>,
        edit: impl Fn(&mut Tombstone) -> bool,
    ) -> Result<(), StoreError> {
        rows.sort_unstable();
        let ledger = self.load().await?.ledger();
        let places: Vec<_> = rows.into_iter().map(|row| ledger.locate(row)).collect();
        for alike in places.chunk_by(|left, right| left.0 == right.0) {
            let (segment, _) = alike[0];
            let part = Part::Catalogue(segment);
            let mut catalogue = migrate::catalogue(segment, self.store.read_one(&self.id, &part).await?)?;
            let mut is_changed = false;
            for (_, index) in alike {
                if let Some(CatalogueEntry::Erased(tombstone)) = catalogue.get_mut(*index) {
                    is_changed |= edit(tombstone);
                }
            }
            if is_changed {
                self.forget_content();
                let batch = Batch { writes: vec![(part, stored::encode_bulk(&catalogue))], replaces_content: true };
                self.write(batch, Summary { revision: self.summary.revision + 1, ..self.summary.clone() }).await?;
            }
        }
        Ok(())
    }
}
