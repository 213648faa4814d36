//! A check: sync, send the rules' own requests, and sync again, so that what changed meanwhile is no fault.

use ori_feed::{Failure, Http, Millis, RequestKind, Response, Service};
use serde::{Deserialize, Serialize};
use url::Url;

use super::{Clock, Syncer};
use crate::check::probe::{Host, probe_all};
use crate::check::verdict::blocking_rule;
use crate::{Activity, Fault, SharedCopy, Store};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    /// The address that the user gave this time.
    pub entered: Url,
    /// Lifts the budget.
    pub full: bool,
}

impl<H: Http, S: Store, C: Clock> Syncer<'_, H, S, C> {
    /// A feed that is too broken to read is a finding rather than a failure. `retries` is as for a sync.
    pub async fn check(&self, check: Check, retries: u32) -> Result<(), Fault> {
        self.probes_sent.set(Some(0));
        let _checking = Checking(&self.probes_sent);
        let began_at = self.clock.now();
        self.sync_for_check(retries).await?;
        let probed = probe_all(self, check.entered, check.full, began_at).await?;
        let caught_up = self.sync_for_check(retries).await;
        self.erase().await?;
        caught_up?;
        Ok(self.copy.lock().await.commit_check(probed).await?)
    }

    async fn sync_for_check(&self, retries: u32) -> Result<(), Fault> {
        self.knows_service.set(false);
        let outcome = self.sync_with_retries(retries).await;
        let copy = self.copy.lock().await;
        let page_findings = &copy.summary().page_findings;
        let is_finding = blocking_rule(page_findings).is_some_and(|rule| rule.applies_to(copy.service()));
        outcome.or_else(|fault| if is_finding && !matches!(fault, Fault::Store(_)) { Ok(()) } else { Err(fault) })
    }
}

/// Ends the check also when it is dropped halfway.
struct Checking<'a>(&'a std::cell::Cell<Option<u32>>);

impl Drop for Checking<'_> {
    fn drop(&mut self) {
        self.0.set(None);
    }
}

impl<H: Http, S: Store, C: Clock> Host for Syncer<'_, H, S, C> {
    type Store = S;

    fn copy(&self) -> &SharedCopy<S> {
        self.copy
    }

    fn now(&self) -> Millis {
        self.clock.now()
    }

    fn page_limit(&self) -> u32 {
        self.limit.get()
    }

    async fn sleep(&self, duration: Millis) {
        self.clock.sleep(duration).await;
    }

    async fn send(
        &self,
        service: &Service,
        url: &Url,
        request_kind: RequestKind,
        sent: u32,
    ) -> Result<Response, Failure> {
        self.probes_sent.set(Some(sent));
        self.report(Activity::Checking { requests: sent }).await;
        // The feed's rate limit is not that of the servers that hold its files.
        if url.origin() == service.feed_url.origin() {
            self.request(service, url, request_kind).await
        } else {
            self.http.request(url, request_kind).await
        }
    }
}
