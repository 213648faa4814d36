//! A trace's requests: politely, each once, and all on record.

use std::collections::HashMap;
use std::rc::Rc;

use ori_feed::{Failure, Http, Millis, Op, PageKind, RequestKind, Response, is_loopback};
use sha2::{Digest, Sha256};
use url::{Origin, Url};

use super::{FileMark, Request, Target};
use crate::check::probe::file::{FileState, file_headers};
use crate::library::Found;
use crate::sync::pace;
use crate::{Clock, Library};

const PAUSE: Millis = 50;
const LONGEST_WAIT: Millis = 30_000;

/// What a trace needs of a page.
pub(super) struct Outline {
    pub versions: Vec<Version>,
    pub records: usize,
    pub first: Option<u64>,
    pub last: Option<u64>,
    /// The cursor, if there is more.
    pub next: Option<String>,
    pub staleness: Millis,
}

/// A record with content.
pub(super) struct Version {
    pub key: ori_feed::Key,
    pub number: Option<u64>,
    pub print: u64,
}

#[derive(Clone, Copy)]
pub(super) enum FileAnswer {
    Served,
    Gone(u16),
    WebPage,
    Other(u16),
}

type Remembered<T> = HashMap<Url, (Vec<Request>, Result<T, Failure>)>;

pub(super) struct RequestRecorder<'a, L> {
    library: &'a L,
    /// Of the trace in hand.
    log: Vec<Request>,
    pages: Remembered<Rc<Outline>>,
    files: Remembered<FileAnswer>,
    /// Servers that are not asked again.
    silent: HashMap<Origin, Failure>,
}

impl<'a, L: Library> RequestRecorder<'a, L> {
    pub fn new(library: &'a L) -> Self {
        Self { library, log: Vec::new(), pages: HashMap::new(), files: HashMap::new(), silent: HashMap::new() }
    }

    pub fn now(&self) -> Millis {
        self.library.clock().now()
    }

    pub fn take_log(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.log)
    }

    pub async fn get(&mut self, feed: &Found, url: &Url) -> Result<Response, Failure> {
        self.request(feed, url, RequestKind::Whole).await
    }

    pub async fn page(&mut self, feed: &Found, url: Url, kind: PageKind) -> Result<Rc<Outline>, Failure> {
        if let Some(known) = recall(&self.pages, &url, &mut self.log) {
            return known;
        }
        let logged = self.log.len();
        let page = self.get(feed, &url).await.and_then(|answer| feed.service.parse_page(answer, kind));
        let outline = page.map_err(Failure::without_detail).map(|page| {
            let envelopes: Vec<_> = page.records().map(|record| record.envelope).collect();
            let numbers = || envelopes.iter().filter_map(|envelope| envelope.number);
            let (records, first, last) = (envelopes.len(), numbers().min(), numbers().max());
            let versions = envelopes.into_iter().filter(|envelope| envelope.op == Op::Upsert).filter_map(|envelope| {
                Some(Version { key: envelope.key?, number: envelope.number, print: envelope.fingerprints?.portable })
            });
            let (next, staleness) = (page.cursor.filter(|_| page.has_more), page.transport.staleness());
            Rc::new(Outline { versions: versions.collect(), records, first, last, next, staleness })
        });
        self.pages.insert(url, (self.log[logged..].to_vec(), outline.clone()));
        outline
    }

    /// By its headers alone.
    pub async fn file(&mut self, feed: &Found, url: &Url) -> Result<FileAnswer, Failure> {
        if let Some(known) = recall(&self.files, url, &mut self.log) {
            return known;
        }
        let logged = self.log.len();
        let headers = file_headers(async |request_kind| self.request(feed, url, request_kind).await).await;
        let answer = headers.map(|answer| match FileState::of(&answer) {
            Some(FileState::Served) => FileAnswer::Served,
            Some(FileState::Gone(status)) => FileAnswer::Gone(status),
            None if answer.is_success() => FileAnswer::WebPage,
            Some(FileState::Refused(_)) | None => FileAnswer::Other(answer.status),
        });
        self.files.insert(url.clone(), (self.log[logged..].to_vec(), answer.clone()));
        answer
    }

    async fn request(&mut self, feed: &Found, url: &Url, request_kind: RequestKind) -> Result<Response, Failure> {
        if let Some(failure) = self.silent.get(&url.origin()) {
            return Err(failure.clone());
        }
        let mut outcome = self.send(feed, url, request_kind).await;
        let wait =
            outcome.as_ref().ok().filter(|answer| is_busy(answer)).and_then(|answer| answer.retry_at(self.now()));
        if let Some(wait @ ..=LONGEST_WAIT) = wait.map(|moment| moment - self.now()) {
            self.library.clock().sleep(wait.max(0)).await;
            outcome = self.send(feed, url, request_kind).await;
        }
        let lasting = match &outcome {
            Ok(answer) if answer.status == 429 => Some(Failure::Status { status: answer.status, detail: None }),
            Err(failure @ (Failure::Stalled | Failure::Dns | Failure::Tls)) => Some(failure.clone()),
            _ => None,
        };
        self.silent.extend(lasting.map(|failure| (url.origin(), failure)));
        outcome
    }

    async fn send(&mut self, feed: &Found, url: &Url, request_kind: RequestKind) -> Result<Response, Failure> {
        let clock = self.library.clock();
        match feed.service.request_interval().filter(|_| url.origin() == feed.service.feed_url.origin()) {
            Some(interval) => pace::take_turn(clock, url, interval).await,
            None if is_loopback(url) => {}
            None => clock.sleep(PAUSE).await,
        }
        let (at, is_whole) = (clock.now(), request_kind == RequestKind::Whole);
        let outcome =
            self.library.http(&feed.entered).request(url, request_kind).await.map_err(Failure::without_detail);
        self.log.push(Request {
            target: if is_whole { Target::Url(url.to_string()) } else { Target::File(mark(url)) },
            at,
            status: outcome.as_ref().map(|answer| answer.status).map_err(Failure::clone),
            sha256: outcome.as_ref().ok().filter(|_| is_whole).map(|answer| Sha256::digest(&answer.text).into()),
        });
        outcome
    }
}

pub(super) fn mark(file: &Url) -> FileMark {
    let host = file[url::Position::BeforeHost..url::Position::AfterPort].to_owned();
    FileMark { host, sha256: Sha256::digest(file.as_str()).into() }
}

fn is_busy(answer: &Response) -> bool {
    matches!(answer.status, 429 | 503)
}

/// An earlier answer is evidence for this trace too.
fn recall<T: Clone>(known: &Remembered<T>, url: &Url, log: &mut Vec<Request>) -> Option<Result<T, Failure>> {
    let (requests, outcome) = known.get(url)?;
    if !requests.first().is_some_and(|first| log.contains(first)) {
        log.extend_from_slice(requests);
    }
    Some(outcome.clone())
}
