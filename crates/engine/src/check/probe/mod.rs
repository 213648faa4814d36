//! The requests that rules send of their own accord: one at a time, and within a budget.

pub(crate) mod file;
mod plan;
pub(crate) mod sample;
pub(crate) mod second_read;
pub(crate) mod snapshot;
pub(crate) mod upstream;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};

use ori_feed::{Failure, Millis, Page, PageKind, RequestKind, Response, Service, is_loopback};
use serde::{Deserialize, Serialize};
use url::{Origin, Url};

pub(crate) use self::plan::probe_all;
use self::sample::Sample;
use self::second_read::SecondRead;
use self::snapshot::SnapshotRead;
use super::findings::Probing;
use super::hit::Hit;
use super::outcome::{RuleOutcome, SkipReason};
use super::rule::Rule;
use crate::copy::ledger::RowId;
use crate::{SharedCopy, Store};

/// The most requests of one check, unless it is a full one.
pub const REQUEST_BUDGET: u32 = 200;
/// Left for the polls before and after.
const RESERVE: u32 = 8;
/// No more cases of one kind are stored.
const MOST_KEPT: usize = 10_000;
const PAUSE: Millis = 50;
const LONGEST_WAIT: Millis = 30_000;
const ATTEMPTS: u32 = 3;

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
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Tried {
    pub outcome: RuleOutcome,
    pub hits: Vec<Hit>,
}

/// What probing borrows from the copy's writer.
pub(crate) trait Host {
    type Store: Store;

    fn copy(&self) -> &SharedCopy<Self::Store>;
    fn now(&self) -> Millis;
    fn page_limit(&self) -> u32;
    async fn sleep(&self, duration: Millis);
    /// `sent` counts the requests of this check.
    async fn send(
        &self,
        service: &Service,
        url: &Url,
        request_kind: RequestKind,
        sent: u32,
    ) -> Result<Response, Failure>;
}

/// One check in progress.
pub(crate) struct Prober<'a, H> {
    pub host: &'a H,
    pub service: Service,
    pub only: Option<String>,
    /// The address that the user gave.
    pub entered: Url,
    pub earlier: Option<Probed>,
    pub gone_files: RefCell<BTreeSet<u64>>,
    tried: RefCell<BTreeMap<String, Tried>>,
    full: bool,
    sent: Cell<u32>,
    /// How many may have been sent when the present probe ends.
    ceiling: Cell<u32>,
    /// Servers that are not asked again.
    silent: RefCell<HashMap<Origin, Failure>>,
    sample: RefCell<Option<Sample>>,
}

impl<H: Host> Prober<'_, H> {
    /// Gives the next probe at most this many requests.
    fn allow(&self, most: u32) {
        let ceiling = self.sent.get().saturating_add(most).min(REQUEST_BUDGET - RESERVE);
        self.ceiling.set(if self.full { u32::MAX } else { ceiling });
    }

    pub fn requests_left(&self) -> u32 {
        self.ceiling.get().saturating_sub(self.sent.get())
    }

    /// In the check before this one.
    pub fn had_hit(&self, rule: &Rule, row: RowId) -> bool {
        let tried = self.earlier.as_ref().and_then(|probed| probed.tried.get(rule.id));
        tried.is_some_and(|tried| tried.hits.iter().take(REQUEST_BUDGET as usize).any(|hit| hit.row == Some(row)))
    }

    pub fn has_failed(&self, rule: &Rule) -> bool {
        self.tried.borrow().get(rule.id).is_some_and(|tried| !tried.hits.is_empty())
    }

    /// An answer that only says "not now" counts as none.
    pub async fn request(&self, url: &Url, request_kind: RequestKind) -> Result<Response, SkipReason> {
        if let Some(failure) = self.silent.borrow().get(&url.origin()) {
            return Err(failure.clone().into());
        }
        let mut attempts = 0;
        let (failure, names_a_time) = loop {
            if self.requests_left() == 0 {
                return Err(SkipReason::BudgetSpent);
            }
            if !is_loopback(url) {
                self.host.sleep(PAUSE).await;
            }
            self.sent.set(self.sent.get() + 1);
            attempts += 1;
            let (failure, retry_at) = match self.host.send(&self.service, url, request_kind, self.sent.get()).await {
                Ok(busy @ Response { status: 429 | 502..=504, .. }) => {
                    (Failure::Status { status: busy.status, detail: None }, busy.retry_at(self.host.now()))
                }
                Ok(response) => return Ok(response),
                Err(failure) => (failure, None),
            };
            match retry_at.map(|moment| moment - self.host.now()) {
                Some(wait) if attempts < ATTEMPTS && wait <= LONGEST_WAIT => self.host.sleep(wait.max(0)).await,
                wait => break (failure, wait.is_some()),
            }
        };
        // One failing address of the feed's own server says little about the others, unless it asks for rest.
        let wants_rest = matches!(failure, Failure::Status { status: 429 | 503, .. } | Failure::Stalled);
        let is_elsewhere = url.origin() != self.service.feed_url.origin();
        // A supplier serves many feeds from one host, and one of them may be down.
        let is_one_feed = is_elsewhere
            && request_kind == RequestKind::Whole
            && !names_a_time
            && matches!(failure, Failure::Status { status: 502..=504, .. });
        if !is_one_feed
            && (wants_rest || (is_elsewhere && !matches!(failure, Failure::Cors | Failure::TooManyRedirects)))
        {
            self.silent.borrow_mut().insert(url.origin(), failure.clone());
        }
        Err(failure.into())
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
        for _ in 0..ATTEMPTS {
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
