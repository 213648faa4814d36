//! A check: sync, send the rules' own requests, and sync again, so that what changed meanwhile is no fault.

use std::ops::DerefMut;

use ori_copy::Store;
use ori_feed::{Failure, Http, Millis, RequestKind, Response};
use serde::{Deserialize, Serialize};
use tokio::sync::MutexGuard;
use url::{Origin, Url};

use super::Syncer;
use crate::basics::{Activity, Clock, Fault};
use crate::check::probe::{Host, probe_all};
use crate::check::{CheckedCopy, blocking_rule};
use crate::net::Requester;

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
        let host = CheckHost { syncer: self, own_server: self.copy.lock().await.service().feed_url.origin() };
        let probed = Box::pin(probe_all(&host, check.entered, check.full, began_at)).await?;
        let caught_up = self.sync_for_check(retries).await;
        self.erase().await?;
        caught_up?;
        Ok(self.copy.lock().await.commit_check(probed).await?)
    }

    async fn sync_for_check(&self, retries: u32) -> Result<(), Fault> {
        self.knows_service.set(false);
        let outcome = self.sync_with_retries(retries).await;
        let copy = self.copy.lock().await;
        let page_findings = copy.page_findings();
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

/// The writer, as the rules' own requests need it.
struct CheckHost<'a, H, S, C> {
    syncer: &'a Syncer<'a, H, S, C>,
    own_server: Origin,
}

impl<H: Http, S: Store, C: Clock> Http for CheckHost<'_, H, S, C> {
    async fn request(&self, url: &Url, kind: RequestKind) -> Result<Response, Failure> {
        let requests = self.syncer.probes_sent.get().unwrap_or_default() + 1;
        self.syncer.probes_sent.set(Some(requests));
        self.syncer.report(Activity::Checking { requests }).await;
        let response = self.syncer.http.request(url, kind).await?;
        // The address of a file is content, and other servers are not the subject.
        if kind == RequestKind::Whole && url.origin() == self.own_server {
            self.syncer.note_throttle(url, &response);
        }
        Ok(response)
    }
}

impl<H: Http, S: Store, C: Clock> Host for CheckHost<'_, H, S, C> {
    type Store = S;
    type Clock = C;

    async fn copy(&self) -> impl DerefMut<Target = CheckedCopy<S>> {
        MutexGuard::map(self.syncer.copy.lock().await, |copy| &mut **copy)
    }

    fn requester(&self) -> Requester<'_, C> {
        self.syncer.requester.clone()
    }

    fn now(&self) -> Millis {
        self.syncer.clock.now()
    }

    fn page_limit(&self) -> u32 {
        self.syncer.limit.get()
    }
}
