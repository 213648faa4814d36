//! How a page borrows native HTTP, from `ori-inspector serve` or the desktop shell.
//!
//! The relay's answer is opaque bytes: one line of JSON with the outcome, then the body. So nothing that a remote server
//! sends, header or HTML, takes effect on the relay's origin.

use serde::{Deserialize, Serialize};
use url::Url;

use crate::address::is_web;
use crate::{Failure, RequestKind, Response};

const REQUEST_KINDS: [(RequestKind, &str); 6] = [
    (RequestKind::AsWebPage, "page"),
    (RequestKind::Head, "head"),
    (RequestKind::WithoutBody, "headers"),
    (RequestKind::Glimpse, "stream"),
    (RequestKind::Signal, "signal"),
    (RequestKind::File, "file"),
];

/// What the page asks the relay to fetch.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RelayRequest {
    pub url: Url,
    pub request_kind: RequestKind,
    /// The host that the user typed by hand, which alone may be a private one.
    pub typed_host: Option<String>,
}

impl RelayRequest {
    pub fn to_url(&self, relay: &Url) -> Url {
        let mut url = relay.clone();
        let typed = self.typed_host.as_deref().map(|host| ("typed", host));
        let request_kind = REQUEST_KINDS
            .iter()
            .find(|(request_kind, _)| *request_kind == self.request_kind)
            .map(|(_, name)| ("as", *name));
        url.query_pairs_mut()
            .clear()
            .append_pair("url", self.url.as_str())
            .extend_pairs(typed)
            .extend_pairs(request_kind);
        url
    }

    pub fn from_query(query: &str) -> Option<Self> {
        let value = |wanted: &str| {
            url::form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == wanted).map(|(_, value)| value)
        };
        let url = Url::parse(&value("url")?).ok().filter(is_web)?;
        let request_kind = match value("as") {
            Some(wanted) => REQUEST_KINDS.iter().find(|(_, name)| *name == wanted)?.0,
            None => RequestKind::Whole,
        };
        Some(Self { url, request_kind, typed_host: value("typed").map(String::from) })
    }
}

#[derive(Serialize, Deserialize)]
struct Head {
    url: Url,
    status: u16,
    headers: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_file: bool,
}

pub fn encode_relay_answer(outcome: Result<Response, Failure>) -> Vec<u8> {
    let (head, body) = match outcome {
        Ok(Response { url, status, headers, text, file, .. }) => {
            (Ok(Head { url, status, headers, is_file: file.is_some() }), file.unwrap_or(text.into_bytes()))
        }
        Err(failure) => (Err(failure), Vec::new()),
    };
    let mut bytes = serde_json::to_vec(&head).expect("a head is plain data");
    bytes.push(b'\n');
    bytes.extend(body);
    bytes
}

pub fn decode_relay_answer(bytes: &[u8]) -> Result<Response, Failure> {
    let end = bytes.iter().position(|byte| *byte == b'\n').ok_or(Failure::RelayDown)?;
    let head: Result<Head, Failure> = serde_json::from_slice(&bytes[..end]).map_err(|_| Failure::RelayDown)?;
    let (Head { url, status, headers, is_file }, body) = (head?, &bytes[end + 1..]);
    Ok(match is_file {
        true => Response::to(RequestKind::File, url, status, headers, body.to_vec()),
        false => Response::new(url, status, headers, body),
    })
}

#[test]
fn a_file_passes_byte_for_byte() {
    let bytes = b"\xef\xbb\xbf\n\xff\0".to_vec();
    let answer = Response::to(RequestKind::File, "https://a.example/".parse().unwrap(), 200, Vec::new(), bytes.clone());
    assert_eq!(decode_relay_answer(&encode_relay_answer(Ok(answer))).unwrap().file, Some(bytes));
}
