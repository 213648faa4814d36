//! Cuts a page out of a log, and writes it.

use url::Url;

use super::cursor::{Cursor, List};
use super::query::Query;
use crate::json;
use crate::log::Log;
use crate::record::Record;
use crate::response::Response;

#[derive(Clone)]
pub struct Paging {
    /// Signs the cursors, so changing it expires them all.
    pub secret: u64,
    /// The most records on a page, and under a filter the most rows looked at.
    pub page_size: usize,
}

pub struct Page {
    pub list: List,
    /// The position that the request asked to go on from.
    pub start: u64,
    pub end: Cursor,
    pub records: Vec<Record>,
    pub head: Option<u64>,
    pub has_more: bool,
}

impl Paging {
    /// A feed page that starts below `boundary` does not cross it.
    pub fn read(&self, log: &dyn Log, list: List, query: &Query, boundary: Option<u64>) -> Result<Page, Response> {
        let from = self.start(log, list, query).ok_or_else(Response::bad_cursor)?;
        let (rows, boundary) = match list {
            List::Feed => (log.history(from.position, query.code.as_deref()), boundary),
            List::Snapshot | List::Collection => (log.state(from.position, query.code.as_deref()), None),
        };
        let last = boundary.filter(|&boundary| from.position < boundary).unwrap_or(u64::MAX);
        let mut rows = rows.peekable();
        let mut budget = if query.is_filtered() { self.page_size } else { usize::MAX };
        let (mut records, mut end) = (Vec::new(), from);
        while records.len() < query.limit.min(self.page_size) && budget > 0 {
            let Some((position, record)) = rows.next_if(|(position, _)| *position <= last) else {
                end.position = if rows.peek().is_some() { last } else { end.position };
                break;
            };
            records.extend(record.filter(|record| query.matches(record)));
            end.position = position;
            budget -= 1;
        }
        let has_more = rows.peek().is_some();
        if list == List::Feed && !has_more {
            end.position = log.head();
        }
        Ok(Page { list, start: from.position, end, records, head: Some(log.head()), has_more })
    }

    fn start(&self, log: &dyn Log, list: List, query: &Query) -> Option<Cursor> {
        let Some(text) = &query.cursor else {
            return Some(match list {
                List::Feed => Cursor::at(log.dropped_through()),
                List::Snapshot => Cursor { position: 0, anchor: log.head() },
                List::Collection => Cursor::at(0),
            });
        };
        let kept = log.dropped_through()..=log.head();
        Cursor::decode(text, list, self.secret).filter(|cursor| list != List::Feed || kept.contains(&cursor.position))
    }

    pub fn write(&self, page: &Page, url: &Url, record_json: impl Fn(&Record) -> Vec<u8>) -> Response {
        let cursor = page.end.encode(page.list, self.secret);
        let next = page.has_more.then(|| with_cursor(url, &cursor));
        let body = json::document(|body| {
            let name = if page.list == List::Collection { "results" } else { "records" };
            body.array(name, &page.records, |out, record| out.extend_from_slice(&record_json(record)));
            if page.list == List::Snapshot {
                body.text("feedCursor", &Cursor::at(page.end.anchor).encode(List::Feed, self.secret));
            }
            body.text_or_null("cursor", (page.list == List::Feed || page.has_more).then_some(&cursor));
            if let (List::Feed, Some(head)) = (page.list, page.head) {
                body.number("head", head);
            }
            body.flag("hasMore", page.has_more).text_or_null("next", next.as_deref());
        });
        match next {
            Some(next) => Response::json(body).with("link", &format!("<{next}>; rel=\"next\"")),
            None => Response::json(body),
        }
    }
}

fn with_cursor(url: &Url, cursor: &str) -> String {
    let mut next = url.clone();
    let others = url.query_pairs().filter(|(name, _)| name != "cursor");
    next.query_pairs_mut().clear().append_pair("cursor", cursor).extend_pairs(others);
    next.set_fragment(None);
    next.into()
}
