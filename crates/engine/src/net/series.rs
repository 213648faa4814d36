//! The requests of one job that must end: tried again when a server is busy, within a budget, and no more to a server
//! that has shown that it will not answer. A sync has no such end, and tries again as a whole.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use ori_feed::{Failure, Http, Millis, RequestKind, Response, Service, is_loopback};
use url::{Origin, Url};

use super::requester::{Requester, is_busy, is_own_server, request_interval};
use crate::basics::Clock;

const ATTEMPTS: u32 = 3;
/// So many failures in a row say something about a server, rather than about one address.
const FAILURES_TO_GIVE_UP: u32 = 3;

#[derive(Clone, Copy)]
pub(crate) struct Patience {
    /// The longest `Retry-After` that is waited for.
    longest_wait: Millis,
    /// Before each request to another computer, unless its feed has a pace of its own.
    pause: Millis,
}

impl Patience {
    /// Someone is waiting for this one answer.
    pub const INTERACTIVE: Self = Self { longest_wait: 5_000, pause: 0 };
    /// Many small requests, of which some may go unanswered.
    pub const PROBING: Self = Self { longest_wait: 30_000, pause: 50 };
    /// A run of pages that is worth nothing unless it is whole.
    pub const READING: Self = Self { longest_wait: 120_000, pause: 0 };
    /// Whole files, one after another.
    pub const DOWNLOADING: Self = Self { longest_wait: 120_000, pause: 100 };
}

pub(crate) enum Unanswered {
    Failed(Failure),
    BudgetSpent,
}

pub(crate) struct Series<'a, C> {
    requester: Requester<'a, C>,
    patience: Patience,
    sent: Cell<u32>,
    /// How many may have been sent.
    ceiling: Cell<u32>,
    /// By server: the latest failure, and how much they count together.
    failures: RefCell<HashMap<Origin, (Failure, u32)>>,
}

impl<'a, C: Clock> Series<'a, C> {
    /// Without a budget, until one is set.
    pub fn new(requester: Requester<'a, C>, patience: Patience) -> Self {
        Self { requester, patience, sent: Cell::new(0), ceiling: Cell::new(u32::MAX), failures: RefCell::default() }
    }

    pub fn sent(&self) -> u32 {
        self.sent.get()
    }

    pub fn set_ceiling(&self, ceiling: u32) {
        self.ceiling.set(ceiling);
    }

    pub fn requests_left(&self) -> u32 {
        self.ceiling.get().saturating_sub(self.sent.get())
    }

    /// The answer is a busy one if the server stays so.
    pub async fn request(
        &self,
        http: &impl Http,
        feed: Option<&Service>,
        url: &Url,
        kind: RequestKind,
    ) -> Result<Response, Unanswered> {
        if let Some(failure) = self.reason_not_to_ask(url) {
            return Err(Unanswered::Failed(failure));
        }
        let mut attempts = 0;
        let outcome = loop {
            if self.requests_left() == 0 {
                return Err(Unanswered::BudgetSpent);
            }
            if self.patience.pause > 0 && !is_loopback(url) && request_interval(feed, url).is_none() {
                self.requester.clock.sleep(self.patience.pause).await;
            }
            self.sent.set(self.sent.get() + 1);
            attempts += 1;
            let outcome = self.requester.send(http, feed, url, kind).await;
            let is_worth_the_wait = outcome.as_ref().is_ok_and(|answer| self.names_a_time(answer))
                && self.requester.wait_for(url) <= self.patience.longest_wait;
            if !is_worth_the_wait || attempts == ATTEMPTS {
                break outcome;
            }
        };
        // A supplier serves many feeds from one host, and one of them may be down.
        let is_other_feed = kind == RequestKind::Whole && !is_own_server(feed, url);
        self.note(url, &outcome, is_other_feed);
        outcome.map_err(Unanswered::Failed)
    }

    /// For a series without a budget.
    pub async fn request_freely(
        &self,
        http: &impl Http,
        feed: Option<&Service>,
        url: &Url,
        kind: RequestKind,
    ) -> Result<Response, Failure> {
        self.request(http, feed, url, kind).await.map_err(|unanswered| match unanswered {
            Unanswered::Failed(failure) => failure,
            Unanswered::BudgetSpent => Failure::TooLarge,
        })
    }

    fn names_a_time(&self, answer: &Response) -> bool {
        is_busy(answer.status) && answer.retry_at(self.requester.clock.now()).is_some()
    }

    fn reason_not_to_ask(&self, url: &Url) -> Option<Failure> {
        match self.failures.borrow().get(&url.origin()) {
            Some((failure, count)) if *count >= FAILURES_TO_GIVE_UP => Some(failure.clone()),
            // It asked for that before this series began.
            _ if self.requester.wait_for(url) > self.patience.longest_wait => {
                Some(Failure::Status { status: 429, detail: None })
            }
            _ => None,
        }
    }

    fn note(&self, url: &Url, outcome: &Result<Response, Failure>, is_other_feed: bool) {
        let (failure, weight) = match outcome {
            Ok(answer) => {
                let weight = match answer.status {
                    status if status == 429 || self.names_a_time(answer) => FAILURES_TO_GIVE_UP,
                    status => u32::from(is_busy(status) && !is_other_feed),
                };
                (Failure::Status { status: answer.status, detail: None }, weight)
            }
            Err(failure @ (Failure::Stalled | Failure::Dns | Failure::Tls)) => (failure.clone(), FAILURES_TO_GIVE_UP),
            // These are about one address.
            Err(failure @ (Failure::Cors | Failure::TooManyRedirects | Failure::TooLarge)) => (failure.clone(), 0),
            Err(failure) => (failure.clone().without_detail(), 1),
        };
        let mut failures = self.failures.borrow_mut();
        let earlier = failures.remove(&url.origin()).map_or(0, |(_, count)| count);
        if weight > 0 {
            failures.insert(url.origin(), (failure, earlier + weight));
        }
    }
}

/// For code that takes any [`Http`]. Each request is a series of its own, so each failure is one that was seen.
pub(crate) struct PatientHttp<'a, H, C> {
    pub http: &'a H,
    pub clock: &'a C,
    pub feed: Option<&'a Service>,
    pub patience: Patience,
}

impl<H: Http, C: Clock> Http for PatientHttp<'_, H, C> {
    async fn request(&self, url: &Url, kind: RequestKind) -> Result<Response, Failure> {
        Series::new(Requester::new(self.clock), self.patience).request_freely(self.http, self.feed, url, kind).await
    }
}
