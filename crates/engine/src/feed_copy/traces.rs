//! What traces leave in a copy.

use std::collections::{BTreeMap, HashMap};

use ori_copy::ledger::RowId;
use ori_copy::{Change, Json, Store, StoreError, StoredCopy, name_hash};
use ori_feed::{Key, Millis};
use serde::{Deserialize, Serialize};

use super::FeedCopy;
use super::cases::{self, CaseChange};
use super::given_files::{self, GivenFile};
use super::screenings::{self, Stored};
use crate::check::CheckedCopy;
use crate::propagation::{Hop, Trace};

/// Storing a trace rewrites only the attachment that its key hashes to.
const BUCKETS: u64 = 32;
const BUCKET_PREFIX: &str = "traces/";

/// What a trace or a screening has learnt about one copy. Only `given_files` may tell what a document was.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notes {
    /// Of the copy that the rows belong to.
    pub(crate) salt: u64,
    pub(crate) retracted_upstream: Vec<RowId>,
    pub(crate) gone_files: Vec<RowId>,
    pub(crate) traces: Vec<Trace>,
    /// For the resources of `traces`, in place of those that are stored.
    pub(crate) given_files: Vec<GivenFile>,
    pub(crate) is_kept: bool,
    pub(crate) screenings: Vec<Stored>,
    pub(crate) case: Option<(Key, CaseChange)>,
}

impl Notes {
    /// For a copy that a trace made, and that has another use now. None for any other.
    pub fn to_keep<S>(copy: &StoredCopy<S>) -> Option<Self> {
        copy.summary().made_for.is_some().then(|| Self { salt: copy.summary().salt, is_kept: true, ..Self::default() })
    }

    pub fn has_screenings(&self) -> bool {
        !self.screenings.is_empty()
    }

    /// Only for the copy's writer. These need not interrupt its reading, as a command does.
    pub async fn commit_screenings(self, copy: &mut FeedCopy<impl Store>) -> Result<(), StoreError> {
        if self.salt != copy.summary().salt {
            return Ok(());
        }
        screenings::store(copy.stored_mut(), self.screenings).await?;
        screenings::commit_count(&mut copy.checked).await
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.retracted_upstream.is_empty() && self.gone_files.is_empty() && self.traces.is_empty()
    }

    pub(crate) async fn commit(self, checked: &mut CheckedCopy<impl Store>, now: Millis) -> Result<(), StoreError> {
        let copy = checked.stored_mut();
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
        screenings::store(copy, self.screenings).await?;
        screenings::commit_count(checked).await?;
        if let Some((key, change)) = self.case {
            cases::apply(checked, key, change, now).await?;
        }
        if self.traces.is_empty() {
            return Ok(());
        }
        cases::observe(checked, &self.traces).await?;
        let keys = Vec::from_iter(self.traces.iter().map(|trace| trace.key.clone()));
        commit_traces(checked, self.traces).await?;
        given_files::replace(checked, &keys, self.given_files).await
    }
}

async fn commit_traces(copy: &mut CheckedCopy<impl Store>, traces: Vec<Trace>) -> Result<(), StoreError> {
    let mut by_bucket = BTreeMap::<String, Vec<Trace>>::new();
    for trace in traces {
        by_bucket.entry(bucket_of(&trace.key)).or_default().push(trace);
    }
    let (mut attachments, mut tally) = (Vec::new(), copy.trace_tally().clone());
    for (bucket, new) in by_bucket {
        let all = [in_bucket(copy, &bucket).await?, new].concat();
        attachments.push((bucket.clone(), Json::of(&all)));
        tally.open_by_bucket.insert(bucket, open_among(all).count() as u32);
    }
    copy.commit_traces(Change { attachments, affects_queries: true, ..Change::default() }, tally).await
}

/// Drops the trace of that moment if those before and after it saw the same, so that a case which stays open for a year
/// does not fill the store.
pub(super) async fn drop_if_repeated(
    copy: &mut CheckedCopy<impl Store>,
    key: &Key,
    at: Millis,
) -> Result<(), StoreError> {
    let states = |trace: &Trace| {
        let of_hop = |hop: &Hop| (hop.outcome.clone(), Vec::from_iter(hop.places().map(|(_, result)| result.state)));
        Vec::from_iter(trace.with_others().flat_map(|trace| &trace.hops).map(of_hop))
    };
    let bucket = bucket_of(key);
    let mut all = in_bucket(copy, &bucket).await?;
    let own = Vec::from_iter((0..all.len()).filter(|place| all[*place].key == *key));
    let [.., before, middle, after] = own[..] else { return Ok(()) };
    let seen = states(&all[middle]);
    if all[middle].at != at || states(&all[before]) != seen || states(&all[after]) != seen {
        return Ok(());
    }
    all.remove(middle);
    let change = Change { attachments: vec![(bucket, Json::of(&all))], affects_queries: true, ..Change::default() };
    copy.stored_mut().commit(change).await
}

/// At the end of a sync: counts the traces that format 1 left and the flags that erasing left, and erases the addresses
/// whose time is up.
pub(crate) async fn tidy(copy: &mut CheckedCopy<impl Store>, now: Millis) -> Result<(), StoreError> {
    let mut tally = copy.trace_tally().clone();
    for bucket in buckets(copy).filter(|bucket| !copy.trace_tally().open_by_bucket.contains_key(*bucket)) {
        let traces = match in_bucket(copy, bucket).await {
            Err(StoreError::Damaged(_)) => Vec::new(),
            traces => traces?,
        };
        tally.open_by_bucket.insert(bucket.clone(), open_among(traces).count() as u32);
    }
    if tally != *copy.trace_tally() {
        copy.commit_traces(Change { affects_queries: true, ..Change::default() }, tally).await?;
    }
    screenings::commit_count(copy).await?;
    given_files::expire(copy, now).await
}

fn buckets<S>(copy: &StoredCopy<S>) -> impl Iterator<Item = &String> {
    copy.summary().attachments.iter().filter(|name| is_bucket(name))
}

/// `traces` are in the order in which they were stored.
fn latest_among(traces: Vec<Trace>) -> HashMap<Key, Trace> {
    traces.into_iter().map(|trace| (trace.key.clone(), trace)).collect()
}

fn open_among(traces: Vec<Trace>) -> impl Iterator<Item = Trace> {
    latest_among(traces).into_values().filter(|trace| trace.with_others().any(Trace::is_open_leak))
}

/// The latest trace of each resource.
pub(crate) async fn latest_traces(copy: &StoredCopy<impl Store>) -> Result<HashMap<Key, Trace>, StoreError> {
    let mut latest = HashMap::new();
    for bucket in buckets(copy) {
        latest.extend(latest_among(in_bucket(copy, bucket).await?));
    }
    Ok(latest)
}

/// Those of the latest traces that found something still public.
pub(crate) async fn open_traces(copy: &CheckedCopy<impl Store>) -> Result<Vec<Trace>, StoreError> {
    let mut open = Vec::new();
    for (bucket, _) in copy.trace_tally().open_by_bucket.iter().filter(|(_, open)| **open > 0) {
        open.extend(open_among(in_bucket(copy, bucket).await?));
    }
    Ok(open)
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
