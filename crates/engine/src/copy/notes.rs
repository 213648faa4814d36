//! What a copy learns from other feeds and from traces.

use ori_feed::{Key, Millis};
use serde::{Deserialize, Serialize};

use super::FeedCopy;
use super::format::{self, LedgerPage, name_hash};
use super::ledger::RowId;
use crate::chain::Trace;
use crate::{Batch, Part, Store, StoreError};

/// Storing a trace rewrites only its own bucket.
const TRACE_BUCKETS: u64 = 32;

/// What a trace leaves in one copy. It holds no content.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notes {
    /// Of the copy that the rows belong to.
    pub(crate) salt: u64,
    pub(crate) retracted_upstream: Vec<RowId>,
    pub(crate) gone_files: Vec<RowId>,
    pub(crate) traces: Vec<Trace>,
}

impl Notes {
    pub(crate) fn is_empty(&self) -> bool {
        self.retracted_upstream.is_empty() && self.gone_files.is_empty() && self.traces.is_empty()
    }
}

impl<S: Store> FeedCopy<S> {
    pub(crate) async fn commit_notes(&mut self, notes: Notes, now: Millis) -> Result<(), StoreError> {
        if notes.salt != self.summary.salt {
            return Ok(());
        }
        self.commit_retracted_upstream(notes.retracted_upstream, now).await?;
        // A file's address can be dropped only from a version that is erased.
        while self.needs_erasing() {
            self.erase_batch().await?;
        }
        self.forget_files(notes.gone_files, Some(now)).await?;
        self.commit_traces(notes.traces).await
    }

    /// Withholds these versions. Their resources stay live, since that is what this feed says.
    pub(crate) async fn commit_retracted_upstream(
        &mut self,
        mut rows: Vec<RowId>,
        now: Millis,
    ) -> Result<(), StoreError> {
        self.load_ledger().await?;
        rows.retain(|row| !self.ledger().row(*row).withheld);
        if rows.is_empty() {
            return Ok(());
        }
        let page = LedgerPage { seen_at: now, retracted_upstream: rows, ..LedgerPage::default() };
        self.append(page, Vec::new(), self.summary.clone()).await
    }

    async fn commit_traces(&mut self, mut traces: Vec<Trace>) -> Result<(), StoreError> {
        traces.sort_by_key(|trace| bucket(&trace.key));
        let mut batch = Batch::default();
        for alike in traces.chunk_by(|left, right| bucket(&left.key) == bucket(&right.key)) {
            let part = bucket(&alike[0].key);
            let mut stored = self.stored_traces(part).await?;
            stored.extend_from_slice(alike);
            batch.writes.push((part, format::encode(&stored)));
        }
        if batch.writes.is_empty() { Ok(()) } else { self.commit_change(batch, self.summary.clone()).await }
    }

    /// Newest first.
    pub(crate) async fn traces_of(&self, key: &Key) -> Result<Vec<Trace>, StoreError> {
        Ok(self.stored_traces(bucket(key)).await?.into_iter().rev().filter(|trace| trace.key == *key).collect())
    }

    async fn stored_traces(&self, part: Part) -> Result<Vec<Trace>, StoreError> {
        let stored = self.store.read(&self.id, &[part]).await?.pop().flatten();
        stored.map_or(Ok(Vec::new()), |bytes| format::decode(part, Some(bytes)))
    }
}

fn bucket(key: &Key) -> Part {
    Part::Traces((name_hash(&key.organisatiecode, &key.bronidentificatie) % TRACE_BUCKETS) as u32)
}
