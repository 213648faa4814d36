//! What traces leave in a copy.

use std::collections::BTreeMap;

use ori_copy::ledger::RowId;
use ori_copy::{Change, Json, Store, StoreError, StoredCopy, name_hash};
use ori_feed::{Key, Millis};
use serde::{Deserialize, Serialize};

use crate::propagation::Trace;

/// Storing a trace rewrites only the attachment that its key hashes to.
const BUCKETS: u64 = 32;
const BUCKET_PREFIX: &str = "traces/";

/// What a trace has learnt about one copy. It holds no content.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notes {
    /// Of the copy that the rows belong to.
    pub(crate) salt: u64,
    pub(crate) retracted_upstream: Vec<RowId>,
    pub(crate) gone_files: Vec<RowId>,
    pub(crate) traces: Vec<Trace>,
    pub(crate) is_kept: bool,
}

impl Notes {
    /// For a copy that a trace made, and that has another use now. None for any other.
    pub fn to_keep<S>(copy: &StoredCopy<S>) -> Option<Self> {
        copy.summary().made_for.is_some().then(|| Self { salt: copy.summary().salt, is_kept: true, ..Self::default() })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.retracted_upstream.is_empty() && self.gone_files.is_empty() && self.traces.is_empty()
    }

    pub(crate) async fn commit(self, copy: &mut StoredCopy<impl Store>, now: Millis) -> Result<(), StoreError> {
        if self.salt != copy.summary().salt {
            return Ok(());
        }
        if copy.summary().made_for.is_some() && (self.is_kept || !self.traces.is_empty()) {
            copy.commit(Change { is_kept: true, ..Change::default() }).await?;
        }
        copy.commit_retracted_upstream(self.retracted_upstream, now).await?;
        // A file's address can be dropped only from a version that is erased.
        while copy.needs_erasing() {
            copy.erase_batch().await?;
        }
        copy.forget_files(self.gone_files, Some(now)).await?;
        commit_traces(copy, self.traces).await
    }
}

async fn commit_traces(copy: &mut StoredCopy<impl Store>, traces: Vec<Trace>) -> Result<(), StoreError> {
    let mut by_bucket = BTreeMap::<String, Vec<Trace>>::new();
    for trace in traces {
        by_bucket.entry(bucket_of(&trace.key)).or_default().push(trace);
    }
    let mut attachments = Vec::new();
    for (bucket, new) in by_bucket {
        let all = [in_bucket(copy, &bucket).await?, new].concat();
        attachments.push((bucket, Json::of(&all)));
    }
    if attachments.is_empty() {
        return Ok(());
    }
    copy.commit(Change { attachments, affects_queries: true, ..Change::default() }).await
}

/// Newest first.
pub(crate) async fn traces_of(copy: &StoredCopy<impl Store>, key: &Key) -> Result<Vec<Trace>, StoreError> {
    Ok(in_bucket(copy, &bucket_of(key)).await?.into_iter().rev().filter(|trace| trace.key == *key).collect())
}

pub(crate) async fn in_bucket(copy: &StoredCopy<impl Store>, bucket: &str) -> Result<Vec<Trace>, StoreError> {
    Ok(copy.attachment(bucket).await?.unwrap_or_default())
}

/// Whether an attachment holds traces.
pub(crate) fn is_bucket(name: &str) -> bool {
    name.starts_with(BUCKET_PREFIX)
}

fn bucket_of(key: &Key) -> String {
    format!("{BUCKET_PREFIX}{}", name_hash(&key.organisatiecode, &key.bronidentificatie) % BUCKETS)
}
