//! Waiting after a fault: longer each time, and never shorter than the server asks.

use ori_copy::Store;
use ori_feed::{Http, Millis};

use super::Syncer;
use crate::basics::{Activity, Clock, Fault};

const FIRST_RETRY: Millis = 1_000;
/// A fault that is not of the passing kind, such as a maintenance page, is tried again less eagerly.
const FIRST_SLOW_RETRY: Millis = 15_000;
const LONGEST_RETRY: Millis = 300_000;
/// A run that must end would rather fail than sit out a longer `Retry-After`.
pub(super) const LONGEST_BOUNDED_WAIT: Millis = 900_000;

impl<H: Http, S: Store, C: Clock> Syncer<'_, H, S, C> {
    /// Syncs, and tries again after a passing fault, at most `retries` times in a row without a page in between.
    /// Each wait is reported as [`Activity::Stopped`]; the fault that ends it is only returned.
    pub async fn sync_with_retries(&self, retries: u32) -> Result<(), Fault> {
        self.failures.set(0);
        loop {
            let Err(fault) = self.sync().await else { return Ok(()) };
            let asked_wait = self.asked_wait().await;
            if !fault.is_passing() || self.failures.get() >= retries || asked_wait > LONGEST_BOUNDED_WAIT {
                return Err(fault);
            }
            self.back_off(fault).await;
        }
    }

    pub(super) async fn back_off(&self, fault: Fault) {
        let failures = self.failures.replace(self.failures.get() + 1);
        let first = if fault.is_passing() { FIRST_RETRY } else { FIRST_SLOW_RETRY };
        let backoff = (first << failures.min(16)).min(LONGEST_RETRY);
        let wait = backoff.max(self.asked_wait().await) + self.jitter.borrow_mut().i64(0..=backoff / 4);
        log::info!("trying again in {wait} ms");
        self.report(Activity::Stopped { fault, retry_at: Some(self.clock.now() + wait) }).await;
        self.clock.sleep(wait).await;
    }

    /// "Try now" does not shorten a `Retry-After`, so its cause and its end stay on screen.
    pub(super) async fn sit_out_asked_wait(&self) {
        let (wait, fault) = (self.asked_wait().await, self.copy.lock().await.page_findings().fault.clone());
        if let Some(fault) = fault.filter(|_| wait > FIRST_RETRY) {
            self.report(Activity::Stopped { fault, retry_at: Some(self.clock.now() + wait) }).await;
            self.clock.sleep(wait).await;
        }
    }

    async fn asked_wait(&self) -> Millis {
        self.requester.wait_for_feed(self.copy.lock().await.service())
    }
}
