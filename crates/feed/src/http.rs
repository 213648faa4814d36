//! What a host must offer to reach a feed.

use std::time::UNIX_EPOCH;

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::{Failure, Fingerprints, Key, Millis, Value, contract, json, shape};

/// The most that one answer may hold, after decompression.
pub const MAX_ANSWER_BYTES: usize = 64 << 20;
/// How long an answer may make no progress.
pub const STALL_MILLIS: u32 = 60_000;
/// How much is read of a stream.
pub const GLIMPSE_BYTES: usize = 64 << 10;

const GLIMPSE_MILLIS: u32 = 2_000;
/// Below the minute after which proxies give up on a silent answer.
const SIGNAL_MILLIS: u32 = 25_000;
const MAX_DETAIL_CHARS: usize = 200;
/// A longer wait is a mistake, and would overflow a browser's timer.
const LONGEST_WAIT: Millis = 86_400_000;
/// The part of a rate limit that is left to other tabs, and to requests that the user is waiting for.
const SPARE_REQUESTS: u32 = 10;
const LONGEST_RATE_WINDOW_SECONDS: u32 = 120;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum RequestKind {
    Whole,
    /// The same, from [`WEB_PAGE_ORIGIN`](crate::WEB_PAGE_ORIGIN).
    AsWebPage,
    Head,
    /// A `GET` of the first byte, dropped once the headers are in, for a server that refuses `HEAD`.
    WithoutBody,
    /// The start of an event stream.
    Glimpse,
    /// An event stream, up to its first record. As one answer, it passes through the relay like any other.
    Signal,
    /// A document's file, as [bytes](Response::file). Only a screening asks for one.
    File,
}

impl RequestKind {
    /// How long a stream is listened to.
    pub fn listening_millis(self) -> u32 {
        if self == Self::Signal { SIGNAL_MILLIS } else { GLIMPSE_MILLIS }
    }

    /// Whether the rest of the answer is not wanted.
    pub fn is_content_with(self, body: &[u8]) -> bool {
        self == Self::Signal && body.split(|byte| b"\r\n".contains(byte)).any(|line| line.starts_with(b"id:"))
    }
}

/// Fetches addresses without credentials or caching, within the limits above.
pub trait Http {
    /// Any status is an answer; a failure means that none arrived whole.
    fn request(&self, url: &Url, request_kind: RequestKind) -> impl Future<Output = Result<Response, Failure>>;

    fn get(&self, url: &Url) -> impl Future<Output = Result<Response, Failure>> {
        self.request(url, RequestKind::Whole)
    }
}

/// A whole answer.
#[derive(Debug, Clone)]
pub struct Response {
    /// Where the answer came from, after redirects.
    pub url: Url,
    pub status: u16,
    /// Only those that the host can see.
    pub headers: Vec<(String, String)>,
    /// A browser passes only what a web page may read, and hides most headers.
    pub read_by_browser: bool,
    pub text: String,
    /// The body in place of `text`, in answer to [`RequestKind::File`].
    pub file: Option<Vec<u8>>,
}

impl Response {
    pub fn new(url: Url, status: u16, headers: Vec<(String, String)>, body: &[u8]) -> Self {
        let text = body.to_str_lossy().trim_start_matches('\u{feff}').to_owned();
        Self { url, status, headers, read_by_browser: false, text, file: None }
    }

    /// With the body in the form that this kind of request wants.
    pub fn to(kind: RequestKind, url: Url, status: u16, headers: Vec<(String, String)>, body: Vec<u8>) -> Self {
        match kind {
            RequestKind::File => Self { file: Some(body), ..Self::new(url, status, headers, &[]) },
            _ => match String::from_utf8(body) {
                // Without a copy, since a page is a megabyte or more.
                Ok(text) if !text.starts_with('\u{feff}') => Self { text, ..Self::new(url, status, headers, &[]) },
                Ok(text) => Self::new(url, status, headers, text.as_bytes()),
                Err(error) => Self::new(url, status, headers, error.as_bytes()),
            },
        }
    }

    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// In lower case and without parameters; empty if none is given.
    pub fn media_type(&self) -> String {
        let value = self.header_values("content-type").next().unwrap_or_default();
        value.split(';').next().unwrap_or_default().trim().to_ascii_lowercase()
    }

    /// What the server says that the body holds.
    pub fn content_length(&self) -> Option<u64> {
        self.header_values("content-length").next()?.parse().ok()
    }

    /// None if a browser may be hiding it.
    pub fn has_header(&self, name: &str) -> Option<bool> {
        let is_seen = self.header_values(name).next().is_some();
        (is_seen || !self.read_by_browser).then_some(is_seen)
    }

    /// Whether it explains an error as RFC 9457 says.
    pub fn is_problem(&self) -> bool {
        self.media_type() == "application/problem+json"
            && json::parse(&self.text).is_ok_and(|problem| shape::problems(&problem, contract::PROBLEM).is_empty())
    }

    /// The fingerprints of this resource, if that is what the answer gives. A notice that it is gone may have status
    /// 200 too.
    pub fn resource(&self, key: &Key) -> Option<Fingerprints> {
        let body = json::parse(&self.text).ok().filter(|_| self.is_success())?;
        let is_resource = |data: &&Value| {
            json::text(data, "bronidentificatie") == Some(&key.bronidentificatie) && !data.get("dossiertype").is_null()
        };
        [&body, body.get("data")].into_iter().find(is_resource).map(Fingerprints::of_data)
    }

    pub(crate) fn header_values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.headers.iter().filter(move |(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
    }

    /// In any of HTTP's three forms.
    pub(crate) fn date_in(&self, header: &str) -> Option<Millis> {
        let moment = httpdate::parse_http_date(self.header_values(header).next()?).ok()?;
        moment.duration_since(UNIX_EPOCH).ok()?.as_millis().try_into().ok()
    }

    /// The moment before which the server wants no new request.
    pub fn retry_at(&self, now: Millis) -> Option<Millis> {
        let value = self.header_values("retry-after").next()?;
        let moment = match value.parse::<u32>() {
            Ok(seconds) => now + Millis::from(seconds) * 1000,
            // A date is by the server's clock, which need not be ours.
            Err(_) => now + self.date_in("retry-after")? - self.date_in("date").unwrap_or(now),
        };
        Some(moment.min(now + LONGEST_WAIT))
    }

    /// When to go on, if the server says that little of its rate limit is left. `refill` is how long one request takes
    /// to come back, if that is known; otherwise the wait is until the limit is whole again.
    pub fn rate_limit_reset_at(&self, now: Millis, refill: Option<Millis>) -> Option<Millis> {
        let number = |name| self.header_values(name).next()?.parse::<u32>().ok();
        let until_whole = Millis::from(number("ratelimit-reset")?.min(LONGEST_RATE_WINDOW_SECONDS)) * 1000;
        let lacking = Millis::from(SPARE_REQUESTS.checked_sub(number("ratelimit-remaining")?)?) + 1;
        Some(now + refill.map_or(until_whole, |refill| until_whole.min((lacking + 1) * refill)))
    }

    /// Fails on any status outside 2xx, with the server's own explanation if it gave one.
    pub(crate) fn require_success(&self) -> Result<(), Failure> {
        if self.is_success() {
            return Ok(());
        }
        let detail = json::parse(&self.text).ok().and_then(|problem| {
            let words = ["detail", "title", "error"].iter().find_map(|name| json::text(&problem, name))?;
            Some(words.chars().take(MAX_DETAIL_CHARS).collect())
        });
        Err(Failure::Status { status: self.status, detail })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_retry_after(value: &str) -> Response {
        Response::new("https://a.example/".parse().unwrap(), 429, vec![("Retry-After".into(), value.into())], b"")
    }

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        assert_eq!(with_retry_after(" 30").retry_at(1_000), Some(31_000));
        for date in ["Thu, 01 Jan 1970 00:02:00 GMT", "Thursday, 01-Jan-70 00:02:00 GMT", "Thu Jan  1 00:02:00 1970"] {
            let mut response = with_retry_after(date);
            assert_eq!(response.retry_at(1_000), Some(120_000), "{date}");
            response.headers.push(("Date".into(), "Thu, 01 Jan 1970 00:01:30 GMT".into()));
            assert_eq!(response.retry_at(9_000_000), Some(9_030_000), "{date}");
        }
        assert_eq!(with_retry_after("-5").retry_at(1_000), None);
        assert_eq!(with_retry_after("1780000000").retry_at(0), Some(LONGEST_WAIT));
    }
}
