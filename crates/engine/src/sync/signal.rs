//! The optional stream, as a signal to poll now. Nothing that it carries is stored, and it never moves the cursor.

use std::pin::pin;

use futures::future::select;
use ori_copy::Store;
use ori_feed::{Http, Millis, RequestKind, web_link};
use url::Url;

use super::Syncer;
use crate::basics::Clock;
use crate::net::exchange;

/// A busy stream makes for one poll a second, not one for each record.
const REST_AFTER_SIGNAL: Millis = 1_000;
/// A stream that ends sooner without a record is not being kept open.
const SHORTEST_SILENCE: Millis = 5_000;
const REST_AFTER_FALSE_SIGNAL: Millis = 60_000;
const REST_AFTER_FAILURE: Millis = 300_000;

impl<H: Http, S: Store, C: Clock> Syncer<'_, H, S, C> {
    /// Until the stream signals, or `longest` has passed: a stream may drop messages.
    pub(super) async fn wait_for_news(&self, longest: Millis) {
        select(pin!(self.clock.sleep(longest)), pin!(self.listen())).await;
    }

    /// Ends only with a signal.
    async fn listen(&self) {
        let Some((url, position)) = self.stream().await else { return std::future::pending().await };
        let ignore_for = |rest| self.ignores_stream_until.set(self.clock.elapsed() + rest);
        if let Some(before) = self.signalled_from.take() {
            ignore_for(if before == position { REST_AFTER_FALSE_SIGNAL } else { REST_AFTER_SIGNAL });
        }
        loop {
            let rest = self.ignores_stream_until.get().saturating_sub(self.clock.elapsed());
            if rest > 0 {
                self.clock.sleep(rest).await;
            }
            let began_at = self.clock.elapsed();
            let answer = exchange(self.clock, self.http, &url, RequestKind::Signal).await.ok();
            match answer.filter(|answer| answer.is_success() && answer.media_type() == "text/event-stream") {
                Some(answer) if RequestKind::Signal.is_content_with(answer.text.as_bytes()) => {
                    return self.signalled_from.set(Some(position));
                }
                Some(_) if self.clock.elapsed() - began_at >= SHORTEST_SILENCE => {}
                _ => ignore_for(REST_AFTER_FAILURE),
            }
        }
    }

    /// From the copy's cursor, so that nothing slips by between two requests. With the copy's position.
    async fn stream(&self) -> Option<(Url, Option<u64>)> {
        let copy = self.copy.lock().await;
        let mut url = web_link(copy.service().stream_url.as_deref()?).filter(Url::has_host)?;
        let progress = copy.progress();
        let parameters = [("cursor", progress.bookmark.cursor.as_deref()), ("organisatiecode", copy.organisation())];
        url.query_pairs_mut().extend_pairs(parameters.into_iter().filter_map(|(name, value)| Some((name, value?))));
        Some((url, progress.position()))
    }
}
