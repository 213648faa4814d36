//! How far behind a copy is right now, without bringing it up to date.

use ori_feed::{Failure, Http, Millis, Page, PageKind, Service};

use crate::copy::progress::Progress;
use crate::{Activity, Fault, FeedCopy, Status};

impl<S> FeedCopy<S> {
    /// Reads the service document and asks the feed for its `head`. It writes nothing, so it needs no lock on the store.
    /// This instance goes on with the new service document until its next refresh or sync.
    pub async fn peek(&mut self, http: &impl Http, now: Millis) -> Result<Status, Fault> {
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
            Page::parse(http.get(&url).await?, PageKind::Feed)
        };
        let (page, at_end) = match ask(progress.cursor.as_deref()).await {
            Err(Failure::Status { status: 400, .. }) if progress.cursor.is_some() => (ask(None).await?, false),
            other => other.map(|page| {
                let at_end = !page.has_more && page.records().len() == 0;
                (page, at_end)
            })?,
        };
        progress.head = page.head;
        progress.caught_up &= at_end;
        if page.head.is_some() && page.head < progress.position {
            // A cached answer or a restarted feed: either way the distance means nothing.
            (progress.position, progress.caught_up) = (None, false);
        } else if progress.caught_up {
            progress.position = progress.position.max(page.head);
        }
        Ok(())
    }
}
