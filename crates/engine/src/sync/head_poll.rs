//! Looking at a feed without reading it: two small requests, so that a list of hundreds can be watched.

use ori_feed::{Http, PageKind};

use super::{Clock, Syncer};
use crate::{Fault, Store};

impl<H: Http, S: Store, C: Clock> Syncer<'_, H, S, C> {
    /// Stores the service document, the lag, and what the rules make of those. The cursor stays where it is.
    pub async fn head_poll(&self) -> Result<(), Fault> {
        self.catch_up_with_store().await?;
        self.refresh_service().await?;
        let (service, only, failure) = {
            let copy = self.copy.lock().await;
            (
                copy.service().clone(),
                copy.organisation().map(str::to_owned),
                copy.summary().page_findings.service_failure.clone(),
            )
        };
        if let Some(failure) = failure {
            return Err(failure.into());
        }
        let mut head = None;
        if service.follows_contract() {
            let answer = self.get(&service, &service.page_url(PageKind::Feed, None, only.as_deref(), 1)).await?;
            head = service.parse_page(answer, PageKind::Feed)?.head;
        }
        let mut copy = self.copy.lock().await;
        copy.commit_head_poll(head, self.clock.now()).await?;
        Ok(copy.commit_failing_rules(false).await?)
    }
}
