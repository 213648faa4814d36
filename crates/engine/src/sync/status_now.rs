//! How far behind a copy is right now, without bringing it up to date.

use ori_copy::{Phase, Progress, StoredCopy};
use ori_feed::{Failure, Http, PageKind, Service};

use super::cursor_lag::end_of_feed;
use crate::basics::{Activity, Clock, Fault};
use crate::feed_copy::{FeedCopy, Status};
use crate::net::{Patience, PatientHttp};

/// Reads the service document and asks the feed for its `head`. It writes nothing, so it needs no lock on the store.
/// This instance of the copy goes on with the new service document until its next refresh or sync.
pub async fn status_now<S>(copy: &mut FeedCopy<S>, http: &impl Http, clock: &impl Clock) -> Result<Status, Fault> {
    let http = PatientHttp { http, clock, feed: None, patience: Patience::INTERACTIVE };
    let service = Service::parse(&http.get(&copy.service().url).await?)?;
    let has_moved = service.feed_url != copy.service().feed_url;
    copy.assume_service(service, clock.now());
    let mut progress = copy.progress().clone();
    if has_moved {
        progress.rewind();
    }
    if !copy.is_directory() && !super::lacks_feed(copy) {
        progress = look_ahead(copy, progress, &http).await?;
    }
    Ok(Status { fault: None, ..copy.status_at(&progress, Activity::Idle) })
}

/// The copy's progress, against where the feed is now.
async fn look_ahead<S>(copy: &StoredCopy<S>, mut progress: Progress, http: &impl Http) -> Result<Progress, Failure> {
    let (service, cursor) = (copy.service(), progress.bookmark.cursor.as_deref());
    let ask = async |cursor: Option<&str>| {
        let url = service.page_url(PageKind::Feed, cursor, copy.organisation(), 1);
        service.parse_page(http.get(&url).await?, PageKind::Feed)
    };
    let (page, is_refused) = match ask(cursor).await {
        Err(Failure::Status { status: 400, .. }) if cursor.is_some() => (ask(None).await?, true),
        other => (other?, false),
    };
    let is_at_end = page.is_empty_end() && !is_refused;
    let end = end_of_feed(async |url| http.get(&url).await, service).await?;
    let is_beyond = is_at_end && cursor.zip(end.as_deref()).is_some_and(|(cursor, end)| service.is_beyond(cursor, end));

    progress.head = page.head.or_else(|| service.head_at(&end?));
    // A cached answer or a restarted feed: either way the distance means nothing.
    let has_lost_place = is_beyond || (page.head.is_some() && page.head < progress.position());
    if has_lost_place {
        progress.bookmark.position = None;
    }
    if progress.is_caught_up() {
        let ends_early = copy.organisation().is_none() && page.head > progress.position();
        if is_at_end && !has_lost_place && !ends_early {
            progress.bookmark.position = progress.position().max(page.head);
        } else {
            progress.phase = Phase::Feed;
        }
    }
    Ok(progress)
}
