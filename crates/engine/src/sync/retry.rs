//! Waiting after a fault: longer each time, and never shorter than the server asks.

use ori_feed::{Http, Millis};

use super::{Clock, Syncer};
use crate::{Activity, Fault, Store};

const FIRST_RETRY: Millis = 1_000;
/// A fault that is not of the passing kind, such as a maintenance page, is tried again less eagerly.
const FIRST_SLOW_RETRY: Millis = 15_000;
const LONGEST_RETRY: Millis = 300_000;
/// A run that must end would rather fail than sit out a longer `Retry-After`.
const LONGEST_BOUNDED_WAIT: Millis = 900_000;

impl<H: Http, S: Store, C: Clock> Syncer<'_, H, S, C> {
    /// Syncs, and tries again after a passing fault, at most `retries` times in a row without a page in between.
    /// Each wait is reported as [`Activity::Stopped`]; the fault that ends it is only returned.
    pub async fn sync_with_retries(&self, retries: u32) -> Result<(), Fault> {
        self.failures.set(0);
        loop {
            let Err(fault) = self.sync().await else { return Ok(()) };
            let asked_wait = self.not_before.get().saturating_sub(self.clock.now());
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
        let now = self.clock.now();
        let retry_at = (now + backoff).max(self.not_before.get()) + self.jitter.borrow_mut().i64(0..=backoff / 4);
        self.report(Activity::Stopped { fault, retry_at: Some(retry_at) }).await;
        self.clock.sleep(retry_at - now).await;
    }
}
