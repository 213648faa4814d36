//! How far behind a copy is right now, without bringing it up to date.

use ori_feed::{Failure, Http, Millis, PageKind, Service};

use super::cursor_lag::is_beyond_end;
use crate::copy::progress::Progress;
use crate::{Activity, Fault, FeedCopy, Status};

impl<S> FeedCopy<S> {
    /// Reads the service document and asks the feed for its `head`. It writes nothing, so it needs no lock on the store.
    /// This instance goes on with the new service document until its next refresh or sync.
    pub async fn status_now(&mut self, http: &impl Http, now: Millis) -> Result<Status, Fault> {
        let service = Service::parse(&http.get(&self.service().url).await?)?;
        if service.feed_url != self.service().feed_url {
            return Err(Fault::Moved);
        }
        self.assume_service(service, now);
        let mut progress = self.summary().progress.clone();
        if !self.is_directory() {
            self.look_ahead(http, &mut progress).await?;
        }
        Ok(self.status_at(&progress, Activity::Idle))
    }

    async fn look_ahead(&self, http: &impl Http, progress: &mut Progress) -> Result<(), Failure> {
        let ask = async |cursor: Option<&str>| {
            let url = self.service().page_url(PageKind::Feed, cursor, self.organisation(), 1);
            self.service().parse_page(http.get(&url).await?, PageKind::Feed)
        };
        let cursor = progress.cursor.as_deref();
        let (page, is_refused) = match ask(cursor).await {
            Err(Failure::Status { status: 400, .. }) if cursor.is_some() => (ask(None).await?, true),
            other => (other?, false),
        };
        let at_end = page.is_empty_end() && !is_refused;
        let is_beyond = match cursor.filter(|_| at_end) {
            Some(cursor) => is_beyond_end(async |url| http.get(&url).await, self.service(), cursor).await?,
            None => false,
        };
        progress.head = page.head;
        progress.caught_up &= at_end;
        if is_beyond || (page.head.is_some() && page.head < progress.position) {
            // A cached answer or a restarted feed: either way the distance means nothing.
            (progress.position, progress.caught_up) = (None, false);
        } else if progress.caught_up {
            progress.position = progress.position.max(page.head);
        }
        Ok(())
    }
}
