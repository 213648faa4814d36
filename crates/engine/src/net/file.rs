//! Whether an address gives a file, without downloading it.

use ori_feed::{RequestKind, Response, web_link};
use url::Url;

pub(crate) enum FileState {
    Served,
    Gone(u16),
    Refused(u16),
}

impl FileState {
    /// None for an answer that says neither, such as a login page.
    pub fn of(answer: &Response) -> Option<Self> {
        let is_web_page = matches!(answer.media_type().as_str(), "text/html" | "application/xhtml+xml");
        match answer.status {
            200 | 206 if !is_web_page => Some(Self::Served),
            status @ (404 | 410) => Some(Self::Gone(status)),
            status @ (401 | 403) => Some(Self::Refused(status)),
            _ => None,
        }
    }
}

pub(crate) fn file_address(text: &str) -> Option<Url> {
    web_link(text).filter(Url::has_host)
}

pub(crate) async fn file_headers<E>(
    mut request: impl AsyncFnMut(RequestKind) -> Result<Response, E>,
) -> Result<Response, E> {
    match request(RequestKind::Head).await? {
        answer if answer.is_success() => Ok(answer),
        // Some servers refuse `HEAD`, and not all of them say so.
        _ => request(RequestKind::WithoutBody).await,
    }
}
