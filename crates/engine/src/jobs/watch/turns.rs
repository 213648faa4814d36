//! Whose turn it is. Visits queue for their server, first come first served, and one that has to wait for an answer
//! gives its turn to the next.

use std::cell::RefCell;
use std::collections::HashMap;
use std::pin::pin;
use std::rc::Rc;
use std::sync::Arc;

use futures::future::{Either, select};
use ori_feed::{Failure, Http, Millis, RequestKind, Response};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use url::{Origin, Url};

use crate::basics::Clock;

/// Each may have a ledger in memory.
const VISITS: usize = 16;
const VISITS_PER_SERVER: usize = 4;
const SLOW_ANSWER: Millis = 3_000;
/// An answer that drips would keep its visit for many rounds.
const LONGEST_ANSWER: Millis = 120_000;
/// A visit fails rather than sit out a longer `Retry-After`.
const LONGEST_WAIT: Millis = 900_000;
/// For how long the sources of one aggregator go by the same list of sources.
const LIST_MAX_AGE: Millis = 300_000;

pub(super) struct Turns {
    all: Arc<Semaphore>,
    by_server: RefCell<HashMap<Origin, Arc<Semaphore>>>,
    /// From each server's `Retry-After`, in elapsed time. It holds for all its feeds.
    retry_at: RefCell<HashMap<Origin, Millis>>,
    /// The service documents that many copies have in common, each with its last answer and when that came.
    lists: RefCell<HashMap<Url, Option<(Millis, Response)>>>,
}

/// Clones are the same turn.
#[derive(Clone, Default)]
pub(super) struct Turn(Rc<RefCell<Vec<OwnedSemaphorePermit>>>);

impl Default for Turns {
    fn default() -> Self {
        Self {
            all: Semaphore::new(VISITS).into(),
            by_server: RefCell::default(),
            retry_at: RefCell::default(),
            lists: RefCell::default(),
        }
    }
}

impl Turns {
    /// Goes to the back of the queue.
    pub async fn wait_for(&self, turn: &Turn, server: &Url) {
        turn.give_up();
        let new_queue = || Arc::new(Semaphore::new(VISITS_PER_SERVER));
        let queue = Arc::clone(self.by_server.borrow_mut().entry(server.origin()).or_insert_with(new_queue));
        for queue in [queue, Arc::clone(&self.all)] {
            let permit = queue.acquire_owned().await.expect("no queue is ever closed");
            turn.0.borrow_mut().push(permit);
        }
    }

    /// Asks for the list at this address anew, and shares that answer.
    pub fn share_list(&self, url: &Url) {
        self.lists.borrow_mut().insert(url.clone(), None);
    }
}

impl Turn {
    pub fn give_up(&self) {
        self.0.take();
    }
}

/// The requests of one visit.
pub(super) struct VisitHttp<'a, H, C> {
    pub http: H,
    pub clock: &'a C,
    pub turns: &'a Turns,
    pub turn: Turn,
}

impl<H: Http, C: Clock> VisitHttp<'_, H, C> {
    async fn send(&self, url: &Url, kind: RequestKind) -> Result<Response, Failure> {
        let retry_at = self.turns.retry_at.borrow().get(&url.origin()).copied();
        match retry_at.map_or(0, |moment| moment - self.clock.elapsed()) {
            ..=0 => {}
            LONGEST_WAIT.. => return Err(Failure::Status { status: 429, detail: None }),
            wait => {
                self.turn.give_up();
                self.clock.sleep(wait).await;
            }
        }
        let request = pin!(self.http.request(url, kind));
        let response = match select(request, pin!(self.clock.sleep(SLOW_ANSWER))).await {
            Either::Left((outcome, _)) => outcome?,
            Either::Right((_, request)) => {
                self.turn.give_up();
                match select(request, pin!(self.clock.sleep(LONGEST_ANSWER))).await {
                    Either::Left((outcome, _)) => outcome?,
                    Either::Right(_) => return Err(Failure::Stalled),
                }
            }
        };
        // A 503 may be about one feed, but a rate limit is the server's.
        if let Some(moment) = response.retry_at(self.clock.now()).filter(|_| response.status == 429) {
            let retry_at = self.clock.elapsed() + moment - self.clock.now();
            self.turns.retry_at.borrow_mut().insert(url.origin(), retry_at);
        }
        Ok(response)
    }
}

impl<H: Http, C: Clock> Http for VisitHttp<'_, H, C> {
    async fn request(&self, url: &Url, kind: RequestKind) -> Result<Response, Failure> {
        let Some(shared) = self.turns.lists.borrow().get(url).filter(|_| kind == RequestKind::Whole).cloned() else {
            return self.send(url, kind).await;
        };
        if let Some((_, response)) = shared.filter(|(at, _)| self.clock.elapsed() - at < LIST_MAX_AGE) {
            return Ok(response);
        }
        let response = self.send(url, kind).await?;
        if response.is_success() {
            self.turns.lists.borrow_mut().insert(url.clone(), Some((self.clock.elapsed(), response.clone())));
        }
        Ok(response)
    }
}
