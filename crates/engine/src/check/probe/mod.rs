//! The requests that rules send of their own accord: one at a time, and within a budget.

pub(crate) mod live_files;
mod plan;
pub(crate) mod rotation;
pub(crate) mod sample;
pub(crate) mod second_read;
pub(crate) mod snapshot;
pub(crate) mod upstream;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::DerefMut;

use ori_copy::ledger::RowId;
use ori_copy::{Store, StoreError};
use ori_feed::{Failure, Http, Listing, Millis, Page, PageKind, RequestKind, Response, Service};
use serde::{Deserialize, Serialize};
use url::Url;

pub(crate) use self::plan::probe_all;
use self::rotation::Sampled;
use self::sample::Sample;
use self::second_read::SecondRead;
use self::snapshot::SnapshotRead;
use super::CheckedCopy;
use super::findings::Probing;
use super::hit::{Hit, MOST_KEPT};
use super::open_cases::OpenCases;
use super::outcome::{RuleOutcome, SkipReason};
use super::rule::Rule;
use crate::basics::Clock;
use crate::net::{FileJudge, Requester, Series, Unanswered, is_busy};

/// The most requests of one check, unless it is a full one.
pub const REQUEST_BUDGET: u32 = 200;
/// Left for the polls before and after.
const RESERVE: u32 = 8;
/// Empty pages to follow for the first number after a cursor.
const MOST_STEPS: u32 = 3;

/// What the last check found.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Probed {
    pub probing: Probing,
    /// By rule.
    pub tried: BTreeMap<String, Tried>,
    pub second_read: Result<SecondRead, SkipReason>,
    pub snapshot: Result<SnapshotRead, SkipReason>,
    /// The hashes of retracted files that were seen to be gone, by this check or an earlier one.
    pub gone_files: BTreeSet<u64>,
    /// Of each rule that looks at a sample.
    #[serde(default)]
    pub samples: BTreeMap<String, Sampled>,
}

impl Probed {
    /// Every row of the ledger that it speaks of.
    pub fn rows(&self) -> impl Iterator<Item = RowId> {
        let hits = self.tried.values().flat_map(|tried| &tried.hits).filter_map(|hit| hit.row);
        let reread = self.second_read.iter().flat_map(|read| read.absent.iter().chain(&read.changed));
        hits.chain(reread.chain(self.snapshot.iter().flat_map(|read| &read.lacking)).copied())
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Tried {
    pub outcome: RuleOutcome,
    pub hits: Vec<Hit>,
}

/// What probing borrows from the copy's writer. As [`Http`] it makes one attempt.
pub(crate) trait Host: Http {
    type Store: Store;
    type Clock: Clock;

    /// The copy, for as long as the answer is held.
    async fn copy(&self) -> impl DerefMut<Target = CheckedCopy<Self::Store>>;
    fn requester(&self) -> Requester<'_, Self::Clock>;
    fn now(&self) -> Millis;
    fn page_limit(&self) -> u32;
}

/// One check in progress.
pub(crate) struct Prober<'a, H: Host> {
    pub host: &'a H,
    pub service: Service,
    pub only: Option<String>,
    /// The address that the user gave.
    pub entered: Url,
    pub open_cases: OpenCases,
    pub files: FileJudge,
    samples: RefCell<BTreeMap<String, Sampled>>,
    pub gone_files: RefCell<BTreeSet<u64>>,
    tried: RefCell<BTreeMap<String, Tried>>,
    full: bool,
    series: Series<'a, H::Clock>,
    sample: RefCell<Option<Sample>>,
}

impl<H: Host> Prober<'_, H> {
    /// Gives the next probe at most this many requests.
    pub fn allow(&self, most: u32) {
        let ceiling = self.series.sent().saturating_add(most).min(REQUEST_BUDGET - RESERVE);
        self.series.set_ceiling(if self.full { u32::MAX } else { ceiling });
    }

    pub fn requests_left(&self) -> u32 {
        self.series.requests_left()
    }

    /// None for a row whose content may not be shown.
    pub async fn listing(&self, row: RowId) -> Result<Option<Listing>, StoreError> {
        let mut copy = self.host.copy().await;
        let copy = copy.load().await?;
        Ok(copy.body(row).await?.map(|body| copy.listing_in(&body)))
    }

    pub fn has_failed(&self, rule: &Rule) -> bool {
        self.tried.borrow().get(rule.id).is_some_and(|tried| !tried.hits.is_empty())
    }

    /// An answer that only says "not now" counts as none.
    pub async fn request(&self, url: &Url, request_kind: RequestKind) -> Result<Response, SkipReason> {
        match self.series.request(self.host, Some(&self.service), url, request_kind).await {
            Ok(Response { status, .. }) if is_busy(status) => Err(Failure::Status { status, detail: None }.into()),
            Ok(response) => Ok(response),
            Err(Unanswered::Failed(failure)) => Err(failure.into()),
            Err(Unanswered::BudgetSpent) => Err(SkipReason::BudgetSpent),
        }
    }

    /// The inner error is an answer that is no page.
    pub async fn try_page(&self, url: &Url, kind: PageKind) -> Result<Result<Page, Failure>, SkipReason> {
        Ok(self.service.parse_page(self.request(url, RequestKind::Whole).await?, kind).map_err(Failure::without_detail))
    }

    pub async fn feed_page(&self, url: &Url) -> Result<Page, SkipReason> {
        Ok(self.try_page(url, PageKind::Feed).await??)
    }

    /// Of the whole feed, whatever the copy is narrowed to.
    pub fn feed_url(&self, cursor: Option<&str>, limit: u32) -> Url {
        self.service.page_url(PageKind::Feed, cursor, None, limit)
    }

    /// The first number that a cursor gives, or would give if the feed went on.
    pub async fn number_after(&self, cursor: Option<&str>) -> Result<u64, SkipReason> {
        let mut cursor = cursor.map(str::to_owned);
        for _ in 0..MOST_STEPS {
            let page = self.feed_page(&self.feed_url(cursor.as_deref(), 1)).await?;
            let first = page.records().next().map(|record| record.envelope.number);
            match first {
                Some(number) => return number.ok_or(SkipReason::Inconclusive),
                None if page.has_more => cursor = page.cursor,
                None => return page.head.map(|head| head + 1).ok_or(SkipReason::NoHead),
            }
        }
        Err(SkipReason::Inconclusive)
    }
}

fn keep<T>(cases: &mut Vec<T>, case: T) {
    if cases.len() < MOST_KEPT {
        cases.push(case);
    }
}
