//! Reading a feed or its snapshot from end to end, without a copy.

use std::collections::HashSet;

use ori_feed::{Page, PageKind, Response, Service};
use url::Url;

use crate::basics::Fault;

pub(crate) const MAX_LIMIT: u32 = 1000;

const MAX_EMPTY_PAGES: u64 = 1_000;
/// A server that filters may look at this few records for each page.
const FEWEST_RECORDS_LOOKED_AT: u64 = 100;
const MAX_EMPTY_PAGES_UNDER_FILTER: u64 = 100_000;

/// Counts the pages in a row that have no records and promise more.
#[derive(Default)]
pub(crate) struct EmptyPages(pub u64);

impl EmptyPages {
    /// `head` is for a filtered read, which may pass over nearly all of the feed.
    pub fn are_endless_with(&mut self, page: &Page, head: Option<u64>) -> bool {
        self.0 = if page.has_more && page.records().len() == 0 { self.0 + 1 } else { 0 };
        let under_filter = head.unwrap_or_default() / FEWEST_RECORDS_LOOKED_AT;
        self.0 >= MAX_EMPTY_PAGES + under_filter.min(MAX_EMPTY_PAGES_UNDER_FILTER)
    }
}

pub(crate) async fn read_through<E: From<Fault>>(
    service: &Service,
    kind: PageKind,
    organisation: Option<&str>,
    mut get: impl AsyncFnMut(Url) -> Result<Response, E>,
    mut on_page: impl AsyncFnMut(Page),
) -> Result<(), E> {
    let (mut cursor, mut cursors) = (None::<String>, HashSet::new());
    let mut empty_pages = EmptyPages::default();
    loop {
        let answer = get(service.page_url(kind, cursor.as_deref(), organisation, MAX_LIMIT)).await?;
        let page = service.parse_page(answer, kind).map_err(|failure| Fault::Feed(failure.without_detail()))?;
        if empty_pages.are_endless_with(&page, organisation.and(page.head)) {
            return Err(Fault::EndlessEmptyPages.into());
        }
        cursor = page.cursor.clone().filter(|_| page.has_more);
        on_page(page).await;
        match &cursor {
            None => return Ok(()),
            Some(next) if !cursors.insert(next.clone()) => return Err(Fault::CursorLoops.into()),
            Some(_) => {}
        }
    }
}
