//! Sending a request no sooner than its server wants it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use ori_feed::{Failure, Http, Millis, RequestKind, Response, Service};
use url::{Origin, Url};

use super::{exchange, pace};
use crate::basics::Clock;

/// Clones share what they have heard.
pub(crate) struct Requester<'a, C> {
    pub(super) clock: &'a C,
    /// From each server's `Retry-After`, in elapsed time. Nothing overrides it.
    retry_at: Rc<RefCell<HashMap<Origin, Millis>>>,
}

impl<C> Clone for Requester<'_, C> {
    fn clone(&self) -> Self {
        Self { clock: self.clock, retry_at: Rc::clone(&self.retry_at) }
    }
}

/// Whether an answer only says "not now".
pub(crate) fn is_busy(status: u16) -> bool {
    matches!(status, 429 | 502..=504)
}

impl<'a, C: Clock> Requester<'a, C> {
    pub fn new(clock: &'a C) -> Self {
        Self { clock, retry_at: Rc::default() }
    }

    /// How much longer the server at this address wants to be left alone.
    pub fn wait_for(&self, url: &Url) -> Millis {
        let retry_at = self.retry_at.borrow().get(&url.origin()).copied();
        retry_at.map_or(0, |moment| (moment - self.clock.elapsed()).max(0))
    }

    /// The same, for all of a feed's endpoints.
    pub fn wait_for_feed(&self, feed: &Service) -> Millis {
        self.wait_for(&feed.url).max(self.wait_for(&feed.feed_url)).max(self.wait_for(&feed.snapshot_url))
    }

    /// One attempt, however long the wait for it. `feed` is the one that the request is about, if that is known.
    pub async fn send(
        &self,
        http: &impl Http,
        feed: Option<&Service>,
        url: &Url,
        kind: RequestKind,
    ) -> Result<Response, Failure> {
        let wait = self.wait_for(url);
        if wait > 0 {
            log::info!("waiting {wait} ms, as {} has asked", url.origin().ascii_serialization());
            self.clock.sleep(wait).await;
        }
        if let Some(interval) = request_interval(feed, url) {
            pace::take_turn(self.clock, url, interval).await;
        }
        let response = exchange(self.clock, http, url, kind).await?;
        let (now, elapsed) = (self.clock.now(), self.clock.elapsed());
        if let Some(reset_at) = response.rate_limit_reset_at(now, request_interval(feed, url)) {
            pace::keep_quiet(url, elapsed..elapsed + reset_at - now);
        }
        if is_busy(response.status)
            && let Some(moment) = response.retry_at(now)
        {
            self.retry_at.borrow_mut().insert(url.origin(), elapsed + moment - now);
        }
        Ok(response)
    }
}

pub(super) fn is_own_server(feed: Option<&Service>, url: &Url) -> bool {
    feed.is_some_and(|feed| feed.feed_url.origin() == url.origin())
}

/// A feed's rate limit is not that of the servers that hold its files.
pub(super) fn request_interval(feed: Option<&Service>, url: &Url) -> Option<Millis> {
    if is_own_server(feed, url) { feed?.request_interval() } else { None }
}
