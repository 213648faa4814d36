//! Keeping below a server's rate limit.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use ori_feed::Millis;
use url::{Origin, Url};

use crate::basics::Clock;

thread_local! {
    /// When each server is to be left alone. A limit counts the requests of the whole device, so all syncers share
    /// this. Other tabs and processes are noticed through the server's own count.
    static QUIET: RefCell<HashMap<Origin, Range<Millis>>> = RefCell::default();
}

/// Waits until the server may be asked, and keeps the next request `interval` away.
pub(super) async fn take_turn(clock: &impl Clock, url: &Url, interval: Millis) {
    while let Some(until) = quiet_until(url, clock.elapsed()) {
        log::debug!("waiting {} ms for the rate limit", until - clock.elapsed());
        clock.sleep(until - clock.elapsed()).await;
    }
    keep_quiet(url, clock.elapsed()..clock.elapsed() + interval);
}

pub(super) fn keep_quiet(url: &Url, rest: Range<Millis>) {
    let end = quiet_until(url, rest.start).map_or(rest.end, |until| until.max(rest.end));
    QUIET.with_borrow_mut(|quiet| quiet.insert(url.origin(), rest.start..end));
}

/// A rest that has not begun is on another clock, and does not count.
fn quiet_until(url: &Url, now: Millis) -> Option<Millis> {
    QUIET.with_borrow(|quiet| quiet.get(&url.origin()).filter(|rest| rest.contains(&now)).map(|rest| rest.end))
}
