//! What a server may say while its feed is looked for. The input is a `Link` header, and then a body for each request,
//! with NUL in between.

use std::cell::Cell;

use futures::executor::block_on;
use ori_demo::Breach;
use ori_feed::{Address, PageKind, Response, discover};
use url::Url;

use crate::host::{ORIGIN, Server, published};

/// What the manual promises.
const MOST_REQUESTS: usize = 60;
const OPENBESLUITVORMING_STATUS: &str = r#"{"windowHours":36,"suppliers":[],"sources":[{"sourceKey":"dorp","label":"Dorp","supplier":"x","state":"ok","organizationType":"gemeente","lastSuccessAt":"2026-05-01T09:00:00Z"}]}"#;

pub fn run(input: &[u8]) {
    let parts: Vec<&[u8]> = input.split(|byte| *byte == 0).collect();
    let (link, requests) = (String::from_utf8_lossy(parts[0]), Cell::new(0));
    let is_web = |url: &Url| matches!(url.scheme(), "http" | "https");
    let server = Server(|url: &Url| {
        assert!(is_web(url), "{url}");
        requests.set(requests.get() + 1);
        let body = parts.get(requests.get().min(parts.len() - 1)).filter(|body| !body.is_empty())?;
        Some(Response::new(url.clone(), 200, vec![("link".into(), link.to_string())], body))
    });
    let found = block_on(discover(&server, &Address::parse(ORIGIN).unwrap(), drop));
    assert!(requests.get() <= MOST_REQUESTS && found.as_ref().map_or(true, |feeds| !feeds.is_empty()));
    for service in found.unwrap_or_default() {
        assert!(
            [PageKind::Feed, PageKind::Snapshot].iter().all(|kind| is_web(&service.page_url(*kind, None, None, 1)))
        );
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let service = published(Breach::NONE, "/ori/v1/");
    let talks: [&[&[u8]]; 6] = [
        &[b"", &service],
        &[b"", b"https://a.example/ori/v1/\n/other/feed", &service],
        &[b"", br#"{"feeds":[{"url":"/ori/v1/"},"//b.example/snapshot"]}"#, &service],
        &[br#"</ori/v1/>; rel="service-doc""#, b"<!doctype html>", &service],
        &[b"", b"", OPENBESLUITVORMING_STATUS.as_bytes()],
        &[b"", &published(Breach::NONE, "/ori/v1/feed?limit=1")],
    ];
    talks.map(|parts| parts.join(&0)).into()
}
