//! Erasing withheld content from the store, a batch of segments at a time.

use ori_feed::Key;

use super::FeedCopy;
use super::format::{self, Slot};
use super::ledger::RowId;
use super::segment::Content;
use crate::{Batch, Part, Store, StoreError};

/// Enough to spread a commit's fixed cost, and few enough to let queries in between.
const SEGMENTS_PER_BATCH: usize = 128;

impl<S: Store> FeedCopy<S> {
    pub(crate) fn needs_sweep(&self) -> bool {
        !self.summary.unswept.is_empty()
    }

    /// The summary lists what is left, so a sweep goes on after a restart.
    pub(crate) async fn sweep_batch(&mut self) -> Result<(), StoreError> {
        match self.sweep_segments(SEGMENTS_PER_BATCH).await {
            // Old and new stand side by side until the commit, so a nearly full disk may have room for just one.
            Err(StoreError::Full) => self.sweep_segments(1).await,
            result => result,
        }
    }

    async fn sweep_segments(&mut self, most: usize) -> Result<(), StoreError> {
        self.load_ledger().await?;
        let mut summary = self.summary.clone();
        let segments: Vec<u32> = std::iter::from_fn(|| summary.unswept.pop_first()).take(most).collect();
        let parts: Vec<Part> = segments.iter().copied().flat_map(Content::parts).collect();
        let mut stored = self.store.read(&self.id, &parts).await?.into_iter();
        let mut batch = Batch { writes: Vec::new(), replaces_content: true };
        for segment in segments {
            let mut content = Content::decode(segment, &mut stored)?;
            content.erase(self.ledger(), &self.service.protocol, summary.salt)?;
            content.write_to(&mut batch);
        }
        self.catalogues.clear();
        self.commit_change(batch, summary).await
    }

    /// Drops the file addresses that were kept from a resource's erased versions.
    pub(crate) async fn forget_files(&mut self, key: &Key) -> Result<(), StoreError> {
        self.load_ledger().await?;
        let rows = self.ledger().find(key).map(|resource| self.ledger().history(resource)).unwrap_or_default();
        for row in rows {
            self.forget_file(row).await?;
        }
        Ok(())
    }

    pub(crate) async fn forget_file(&mut self, row: RowId) -> Result<(), StoreError> {
        let (segment, index) = self.ledger().locate(row);
        let mut catalogue: Vec<Slot> = self.read_part(Part::Catalogue(segment)).await?;
        let Some(Slot::Erased(remnant)) = catalogue.get_mut(index) else { return Ok(()) };
        if remnant.file_url.take().is_none() {
            return Ok(());
        }
        self.tail = None;
        self.catalogues.clear();
        let writes = vec![(Part::Catalogue(segment), format::encode(&catalogue))];
        self.commit_change(Batch { writes, replaces_content: true }, self.summary.clone()).await
    }
}
