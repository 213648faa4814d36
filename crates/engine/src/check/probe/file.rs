//! Whether an address gives a file, without downloading it.

use ori_feed::{Manner, Response, web_link};
use url::Url;

use super::{Host, Prober};
use crate::check::outcome::Why;

pub(crate) enum FileState {
    Served,
    Gone(u16),
    Refused(u16),
}

pub(crate) fn file_address(text: &str) -> Option<Url> {
    web_link(text).filter(Url::has_host)
}

impl<H: Host> Prober<'_, H> {
    pub async fn look_at_file(&self, url: &Url) -> Result<FileState, Why> {
        let answer = match self.request(url, Manner::Head).await? {
            answer if answer.is_success() => answer,
            // Some servers refuse `HEAD`, and not all of them say so.
            _ => self.request(url, Manner::WithoutBody).await?,
        };
        match answer.status {
            200 | 206 if !is_web_page(&answer) => Ok(FileState::Served),
            status @ (404 | 410) => Ok(FileState::Gone(status)),
            status @ (401 | 403) => Ok(FileState::Refused(status)),
            _ => Err(Why::Inconclusive),
        }
    }
}

/// A notice or a login page.
fn is_web_page(answer: &Response) -> bool {
    matches!(answer.media_type().as_str(), "text/html" | "application/xhtml+xml")
}
