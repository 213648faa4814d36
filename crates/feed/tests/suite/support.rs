//! A web of canned answers, and messages to start from.

use std::collections::HashMap;

use futures::executor::block_on;
use ori_feed::{Address, Failure, Http, Record, RequestKind, Response, Service, Step, discover};
use serde_json::{Value, json};
use url::Url;

/// Answers 404 wherever it was told nothing.
#[derive(Default)]
pub struct Web(HashMap<String, Result<Response, Failure>>);

impl Web {
    /// A feed whose service document is at `base`.
    pub fn with_feed(self, base: &str) -> Self {
        self.with(base, ok(base, &service(base).to_string()))
    }

    /// An answer with another address than `url` is a redirect.
    pub fn with(mut self, url: &str, answer: Response) -> Self {
        self.0.insert(url.into(), Ok(answer));
        self
    }

    pub fn failing(mut self, url: &str, failure: Failure) -> Self {
        self.0.insert(url.into(), Err(failure));
        self
    }

    pub fn search(&self, typed: &str) -> (Result<Vec<Service>, Failure>, Vec<Step>) {
        let mut steps = Vec::new();
        let outcome = block_on(discover(self, &Address::parse(typed).unwrap(), |step| steps.push(step)));
        (outcome, steps)
    }

    /// Where the service documents are.
    pub fn find(&self, typed: &str) -> Result<Vec<String>, Failure> {
        Ok(self.search(typed).0?.iter().map(|service| service.url.to_string()).collect())
    }
}

impl Http for Web {
    async fn request(&self, url: &Url, _: RequestKind) -> Result<Response, Failure> {
        self.0.get(url.as_str()).cloned().unwrap_or_else(|| Ok(response(url.as_str(), 404, &[], "")))
    }
}

pub fn response(url: &str, status: u16, headers: &[(&str, &str)], body: &str) -> Response {
    let headers = headers.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
    Response::new(url.parse().unwrap(), status, headers, body.as_bytes())
}

pub fn ok(url: &str, body: &str) -> Response {
    response(url, 200, &[], body)
}

pub fn service(base: &str) -> Value {
    let base = base.trim_end_matches('/');
    json!({
        "rol": "bronhouder",
        "organisaties": [{ "organisatiecode": "gm0001", "naam": "Proefdorp" }],
        "resourceTypes": ["Informatieobject"],
        "feedUrl": format!("{base}/feed"),
        "snapshotUrl": format!("{base}/snapshot"),
    })
}

/// Without its parsed `data`, which borrows from the page.
pub fn owned(Record { envelope, listing, body, .. }: Record) -> Record<'static> {
    Record { envelope, listing, body: body.into_owned().into(), data: Default::default() }
}
