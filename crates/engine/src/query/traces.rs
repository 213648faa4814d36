//! The traces that were run from this copy.

use std::cmp::Reverse;
use std::collections::HashSet;

use ori_copy::ledger::RowId;
use ori_copy::{Store, StoreError};
use ori_feed::{Key, Millis, Order, Reason};
use serde::{Deserialize, Serialize};
use url::{Position, Url};

use super::{Query, Range, Window};
use crate::feed_copy::traces::{open_traces, traces_of};
use crate::feed_copy::{FeedCopy, given_files};
use crate::propagation::Trace;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TracesQuery(pub Key);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredTraces {
    /// Newest first.
    pub traces: Vec<Trace>,
    /// There are none, or the copy has read a retraction of the resource since the last.
    pub is_due: bool,
    served_files: Vec<Url>,
}

impl StoredTraces {
    /// The addresses that the latest trace found served. They may hold a name, so they are only for a letter to
    /// whoever must remove the file.
    pub fn files_served_by(&self, host: &str) -> Vec<&str> {
        let on_host = self.served_files.iter().filter(|url| url[Position::BeforeHost..Position::AfterPort] == *host);
        on_host.map(Url::as_str).collect()
    }
}

impl Query for TracesQuery {
    type Answer = StoredTraces;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<StoredTraces, StoreError> {
        let traces = traces_of(copy, &self.0).await?;
        let mut files = given_files::all(copy).await?;
        files.retain(|file| file.key == self.0 && file.expires_at.is_none());
        let served_files = Vec::from_iter(files.into_iter().map(|file| file.url));
        let copy = copy.load().await?;
        let is_outdated = |latest: &Trace| {
            let (ledger, own) = (copy.ledger(), copy.service().feed_url.as_str());
            let events = latest.hops.iter().find(|hop| hop.feed_url == own).map(|hop| &hop.events);
            let numbers = events.map(|events| HashSet::<_>::from_iter(events.iter().map(|event| event.number)));
            let is_new = |id: RowId| match &numbers {
                Some(numbers) => !numbers.contains(&ledger.row(id).number()),
                // The feed has moved since.
                None => ledger.page_of(id).seen_at > latest.at,
            };
            ledger.history_of(&self.0).into_iter().any(|id| ledger.row(id).op.is_retraction() && is_new(id))
        };
        Ok(StoredTraces { is_due: traces.first().is_none_or(is_outdated), traces, served_files })
    }
}

/// The resources whose latest trace found them still public: personal data first, and then the newest.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenTracesQuery {
    pub organisation: Option<String>,
    pub range: Range,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenTrace {
    pub key: Key,
    pub reason: Reason,
    pub retracted_at: Millis,
    pub traced_at: Millis,
    /// The addresses of the feeds that must act.
    pub holders: Vec<String>,
}

impl Query for OpenTracesQuery {
    type Answer = Window<OpenTrace>;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Self::Answer, StoreError> {
        let row = |trace: &Trace| {
            let open = trace.with_others().find(|trace| trace.is_open_leak())?;
            Some(OpenTrace {
                key: trace.key.clone(),
                reason: open.retraction.reason,
                retracted_at: open.retraction.at,
                traced_at: trace.at,
                holders: open.duties().iter().map(|duty| duty.hop.feed_url.clone()).collect(),
            })
        };
        let mut rows = Vec::from_iter(open_traces(copy).await?.iter().filter_map(row));
        rows.retain(|row| self.organisation.as_ref().is_none_or(|code| *code == row.key.organisatiecode));
        rows.order_by_key(|row| (row.reason != Reason::Persoonsgegevens, Reverse(row.retracted_at), row.key.clone()));
        Ok(self.range.of(&rows))
    }
}
