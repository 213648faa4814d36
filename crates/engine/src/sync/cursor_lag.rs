//! How far behind someone else's cursor is.

use ori_feed::{Failure, Http, PageKind, Response, Service};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::basics::{Clock, Lag};
use crate::net::{Patience, PatientHttp};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum CursorLag {
    /// Expired, or never this feed's.
    Refused,
    /// `next` is the number that the cursor's holder would read next.
    Known { lag: Lag, next: Option<u64> },
}

/// `pasted` is a cursor, with or without its JSON quotes, or an address that holds one.
pub async fn cursor_lag(
    http: &impl Http,
    clock: &impl Clock,
    service: &Service,
    pasted: &str,
) -> Result<CursorLag, Failure> {
    let http = PatientHttp { http, clock, feed: Some(service), patience: Patience::INTERACTIVE };
    let pasted = pasted.trim().trim_matches('"');
    let in_address = Url::parse(pasted)
        .ok()
        .and_then(|url| url.query_pairs().find(|(name, _)| name == "cursor").map(|(_, cursor)| cursor.into_owned()));
    let ask = async |cursor: Option<&str>| {
        service.parse_page(http.get(&service.page_url(PageKind::Feed, cursor, None, 1)).await?, PageKind::Feed)
    };
    let cursor = in_address.as_deref().unwrap_or(pasted);
    let page = match ask(Some(cursor)).await {
        Err(Failure::Status { status: 400, .. }) => return ask(None).await.map(|_| CursorLag::Refused),
        other => other?,
    };
    let next = page.records().find_map(|record| record.envelope.number);
    let lag = match (page.head, next) {
        (Some(head), Some(next)) => Lag::AtMost(head.saturating_sub(next) + 1),
        _ if !page.is_empty_end() => Lag::MoreToRead,
        _ if is_beyond_end(async |url| http.get(&url).await, service, cursor).await? => return Ok(CursorLag::Refused),
        _ => Lag::Exactly(0),
    };
    Ok(CursorLag::Known { lag, next })
}

/// For a cursor that got an empty last page. It asks nothing of a feed that would have refused such a cursor.
pub(super) async fn is_beyond_end(
    get: impl AsyncFnOnce(Url) -> Result<Response, Failure>,
    service: &Service,
    cursor: &str,
) -> Result<bool, Failure> {
    if !service.capabilities().accepts_any_cursor {
        return Ok(false);
    }
    let response = get(service.page_url(PageKind::Snapshot, None, None, 1)).await?;
    let end = service.parse_page(response, PageKind::Snapshot)?.feed_cursor;
    Ok(end.is_some_and(|end| service.is_beyond(cursor, &end)))
}
