//! Reading a feed or its snapshot from end to end, without a copy.

use std::collections::HashSet;

use ori_feed::{Page, PageKind, Response, Service};
use url::Url;

use crate::basics::Fault;

pub(crate) const MAX_LIMIT: u32 = 1000;

pub(crate) async fn read_through<E: From<Fault>>(
    service: &Service,
    kind: PageKind,
    organisation: Option<&str>,
    mut get: impl AsyncFnMut(Url) -> Result<Response, E>,
    mut on_page: impl AsyncFnMut(Page),
) -> Result<(), E> {
    let (mut cursor, mut cursors) = (None::<String>, HashSet::new());
    loop {
        let answer = get(service.page_url(kind, cursor.as_deref(), organisation, MAX_LIMIT)).await?;
        let page = service.parse_page(answer, kind).map_err(|failure| Fault::Feed(failure.without_detail()))?;
        cursor = page.cursor.clone().filter(|_| page.has_more);
        on_page(page).await;
        match &cursor {
            None => return Ok(()),
            Some(next) if !cursors.insert(next.clone()) => return Err(Fault::CursorLoops.into()),
            Some(_) => {}
        }
    }
}
