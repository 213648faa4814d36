//! Looking at a feed without reading it: two small requests, so that a list of hundreds can be watched.

use ori_copy::Store;
use ori_feed::{Failure, Http, PageKind, Service};

use super::commit::commit_head_poll;
use super::cursor_lag::end_of_feed;
use super::{Syncer, lacks_feed};
use crate::basics::{Clock, Fault};
use crate::check::page_findings::PageFindings;

impl<H: Http, S: Store, C: Clock> Syncer<'_, H, S, C> {
    /// Stores the service document, the lag, and what the rules make of those. The cursor stays where it is.
    pub async fn poll_head(&self) -> Result<(), Fault> {
        self.catch_up_with_store().await?;
        let outcome = self.look_at_head().await;
        let fault = outcome.clone().err().map(Fault::without_detail);
        let remember = |found: &mut PageFindings| {
            // Only a sync can tell that any other fault is over.
            if matches!(found.fault, None | Some(Fault::Feed(_))) {
                found.fault = fault;
            }
        };
        if !matches!(outcome, Err(Fault::Store(_))) {
            self.copy.lock().await.commit_page_findings(remember).await?;
        }
        outcome
    }

    async fn look_at_head(&self) -> Result<(), Fault> {
        self.refresh_service().await?;
        let (service, only, failure) = {
            let copy = self.copy.lock().await;
            (
                copy.service().clone(),
                copy.organisation().map(str::to_owned),
                copy.page_findings().service_failure.clone(),
            )
        };
        if let Some(failure) = failure {
            return Err(failure.into());
        }
        let has_feed = {
            let copy = self.copy.lock().await;
            !copy.is_directory() && !lacks_feed(&copy)
        };
        let head = if has_feed { self.ask_head(&service, only.as_deref()).await? } else { None };
        let mut copy = self.copy.lock().await;
        commit_head_poll(copy.stored_mut(), head, self.clock.now()).await?;
        Ok(copy.commit_failing_rules(false).await?)
    }

    /// One request.
    pub(super) async fn ask_head(&self, service: &Service, only: Option<&str>) -> Result<Option<u64>, Failure> {
        if service.capabilities().has_head {
            let answer = self.get(service, &service.page_url(PageKind::Feed, None, only, 1)).await?;
            return Ok(service.parse_page(answer, PageKind::Feed)?.head);
        }
        let end = end_of_feed(async |url| self.get(service, &url).await, service).await?;
        Ok(end.and_then(|end| service.head_at(&end)))
    }
}
