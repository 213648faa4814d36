//! Erasing withheld content from the store, a batch of segments at a time.

use ori_feed::{Key, Millis};

use super::FeedCopy;
use super::format::{self, CatalogueEntry};
use super::ledger::RowId;
use super::segment::Content;
use crate::{Batch, Part, Store, StoreError};

/// Enough to spread a commit's fixed cost, and few enough to let queries in between.
const SEGMENTS_PER_BATCH: usize = 128;

impl<S: Store> FeedCopy<S> {
    pub(crate) fn needs_erasing(&self) -> bool {
        !self.summary.unerased.is_empty()
    }

    /// The summary lists what is left, so a sweep goes on after a restart.
    pub(crate) async fn erase_batch(&mut self) -> Result<(), StoreError> {
        match self.erase_segments(SEGMENTS_PER_BATCH).await {
            // Old and new stand side by side until the commit, so a nearly full disk may have room for just one.
            Err(StoreError::Full) => self.erase_segments(1).await,
            result => result,
        }
    }

    async fn erase_segments(&mut self, most: usize) -> Result<(), StoreError> {
        self.load_ledger().await?;
        let mut summary = self.summary.clone();
        let segments: Vec<u32> = std::iter::from_fn(|| summary.unerased.pop_first()).take(most).collect();
        let parts: Vec<Part> = segments.iter().copied().flat_map(Content::parts).collect();
        let stored = self.store.read(&self.id, &parts).await?;
        let replaced: usize = stored.iter().flatten().map(Vec::len).sum();
        let mut stored = stored.into_iter();
        let mut batch = Batch { writes: Vec::new(), replaces_content: true };
        for segment in segments {
            let erased = Content::decode(segment, &mut stored).and_then(|mut content| {
                content.erase(self.ledger(), &self.service.protocol, summary.salt).map(|()| content)
            });
            match erased {
                Ok(content) => content.write_to(&mut batch),
                // What cannot be taken apart goes as a whole. Empty parts still read as damaged.
                Err(_) => batch.writes.extend(Content::parts(segment).map(|part| (part, Vec::new()))),
            }
        }
        summary.bytes = summary.bytes.saturating_sub(replaced as u64) + batch.bytes();
        self.catalogues.clear();
        self.commit_change(batch, summary).await
    }

    /// Drops the file addresses that were kept from a resource's erased versions.
    pub(crate) async fn forget_files_of(&mut self, key: &Key) -> Result<(), StoreError> {
        self.load_ledger().await?;
        self.forget_files(self.ledger().history_of(key), None).await
    }

    /// `gone_at` is when the files were seen to be gone, if they were.
    pub(crate) async fn forget_files(
        &mut self,
        mut rows: Vec<RowId>,
        gone_at: Option<Millis>,
    ) -> Result<(), StoreError> {
        rows.sort_unstable();
        let places: Vec<_> = rows.into_iter().map(|row| self.ledger().locate(row)).collect();
        for alike in places.chunk_by(|left, right| left.0 == right.0) {
            let part = Part::Catalogue(alike[0].0);
            let (mut catalogue, mut is_changed) = (self.read_part::<Vec<CatalogueEntry>>(part).await?, false);
            for (_, index) in alike {
                if let Some(CatalogueEntry::Erased(tombstone)) = catalogue.get_mut(*index)
                    && tombstone.file_url.take().is_some()
                {
                    (tombstone.file_gone_at, is_changed) = (gone_at, true);
                }
            }
            if is_changed {
                self.tail = None;
                self.catalogues.clear();
                let batch = Batch { writes: vec![(part, format::encode(&catalogue))], replaces_content: true };
                self.commit_change(batch, self.summary.clone()).await?;
            }
        }
        Ok(())
    }
}
