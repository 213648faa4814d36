//! How far behind someone else's cursor is.

use ori_feed::{Failure, Http, PageKind, Response, Service};
use percent_encoding::percent_decode_str;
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

/// Under a filter, a page may be empty and still have more after it.
const MOST_EMPTY_PAGES: usize = 5;
const FILTERS: [&str; 2] = ["organisatiecode", "resourceType"];

/// A cursor as people copy it: from JSON, a log or an address.
struct Pasted {
    /// What it may stand for, the likeliest first.
    cursors: Vec<String>,
    filters: Vec<(String, String)>,
}

impl Pasted {
    fn parse(text: &str) -> Self {
        let unquoted = |text: &'_ str| {
            text.trim().trim_end_matches(',').trim_matches(['"', '\'', '`', '“', '”', '‘', '’']).to_owned()
        };
        let text = unquoted(text);
        let query = text.rsplit('?').next().unwrap_or_default();
        let parameters = Vec::from_iter(query.split('&').filter_map(|pair| pair.split_once('=')));
        let as_member =
            text.strip_prefix("cursor").and_then(|rest| rest.trim_start_matches('"').trim().strip_prefix(':'));
        let as_parameter = parameters.iter().find(|(name, _)| *name == "cursor").map(|(_, cursor)| *cursor);
        let cursor = unquoted(as_parameter.or(as_member).unwrap_or(&text));
        let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let mut cursors = vec![decoded(&cursor), decoded(&cursor.replace('+', " ")), cursor];
        cursors.dedup();
        let filters = parameters.iter().filter(|(name, _)| FILTERS.contains(name) && as_parameter.is_some());
        Self { cursors, filters: filters.map(|(name, value)| (name.to_string(), decoded(value))).collect() }
    }
}

pub async fn cursor_lag(
    http: &impl Http,
    clock: &impl Clock,
    service: &Service,
    pasted: &str,
) -> Result<CursorLag, Failure> {
    let http = PatientHttp { http, clock, feed: Some(service), patience: Patience::INTERACTIVE };
    let Pasted { cursors, filters } = Pasted::parse(pasted);
    let ask = async |cursor: Option<&str>| {
        let mut url = service.page_url(PageKind::Feed, cursor, None, 1);
        url.query_pairs_mut().extend_pairs(&filters);
        service.parse_page(http.get(&url).await?, PageKind::Feed)
    };
    for cursor in &cursors {
        let mut page = match ask(Some(cursor)).await {
            Err(Failure::Status { status: 400, .. }) => continue,
            other => other?,
        };
        for _ in 0..MOST_EMPTY_PAGES {
            if page.records().len() == 0 && page.has_more {
                page = ask(page.cursor.as_deref()).await?;
            }
        }
        let next = page.records().find_map(|record| record.envelope.number);
        let lag = match (page.head, next) {
            (Some(head), Some(next)) => Lag::AtMost(head.saturating_sub(next) + 1),
            _ if !page.is_empty_end() => Lag::MoreToRead,
            _ if is_beyond_end(async |url| http.get(&url).await, service, cursor).await? => break,
            _ => Lag::Exactly(0),
        };
        return Ok(CursorLag::Known { lag, next });
    }
    // A feed that refuses everything says nothing of this cursor.
    ask(None).await.map(|_| CursorLag::Refused)
}

/// For a cursor that got an empty last page. It asks nothing of a feed that would have refused such a cursor.
pub(super) async fn is_beyond_end(
    get: impl AsyncFnOnce(Url) -> Result<Response, Failure>,
    service: &Service,
    cursor: &str,
) -> Result<bool, Failure> {
    Ok(end_of_feed(get, service).await?.is_some_and(|end| service.is_beyond(cursor, &end)))
}

/// The cursor after the feed's last record, for a feed whose pages do not say how far it goes.
pub(super) async fn end_of_feed(
    get: impl AsyncFnOnce(Url) -> Result<Response, Failure>,
    service: &Service,
) -> Result<Option<String>, Failure> {
    if !service.capabilities().accepts_any_cursor {
        return Ok(None);
    }
    let response = get(service.page_url(PageKind::Snapshot, None, None, 1)).await?;
    Ok(service.parse_page(response, PageKind::Snapshot)?.feed_cursor)
}
