//! A trace's requests: politely, each once, and all on record.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use ori_feed::{Failure, Http, Millis, Op, PageKind, RequestKind, Response};
use sha2::{Digest, Sha256};
use url::Url;

use crate::basics::Clock;
use crate::identity::FoundFeed;
use crate::jobs::library::Library;
use crate::net::{FileJudge, FileLink, FileState, Patience, Requester, Series};
use crate::propagation::{FileMark, Request, Target};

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
    pub file: Option<FileLink>,
    pub copy_urls: Vec<String>,
}

type Remembered<T> = HashMap<Url, (Vec<Request>, Result<T, Failure>)>;

pub(super) struct RequestRecorder<'a, L: Library> {
    library: &'a L,
    /// Of the trace in hand.
    log: Vec<Request>,
    pages: Remembered<Rc<Outline>>,
    files: Remembered<FileState>,
    judge: Rc<FileJudge>,
    series: Series<'a, L::Clock>,
}

impl<'a, L: Library> RequestRecorder<'a, L> {
    pub fn new(library: &'a L, judge: FileJudge) -> Self {
        let series = Series::new(Requester::new(library.clock()), Patience::PROBING);
        Self { library, series, log: Vec::new(), pages: HashMap::new(), files: HashMap::new(), judge: judge.into() }
    }

    pub fn now(&self) -> Millis {
        self.library.clock().now()
    }

    pub fn take_log(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.log)
    }

    pub async fn get(&mut self, feed: &FoundFeed, url: &Url) -> Result<Response, Failure> {
        self.request(feed, url, RequestKind::Whole).await
    }

    pub async fn page(&mut self, feed: &FoundFeed, url: Url, kind: PageKind) -> Result<Rc<Outline>, Failure> {
        if let Some(known) = recall(&self.pages, &url, &mut self.log) {
            return known;
        }
        let logged = self.log.len();
        let page = self.get(feed, &url).await.and_then(|answer| feed.service.parse_page(answer, kind));
        let outline = page.map_err(Failure::without_detail).map(|page| {
            let envelopes: Vec<_> = page
                .records()
                .map(|record| (record.envelope, (FileLink::of_retracted(&record.listing), record.listing.copy_urls)))
                .collect();
            let numbers = || envelopes.iter().filter_map(|(envelope, _)| envelope.number);
            let (records, first, last) = (envelopes.len(), numbers().min(), numbers().max());
            let versions = envelopes.into_iter().filter(|(envelope, _)| envelope.op == Op::Upsert).filter_map(
                |(envelope, (file, copy_urls))| {
                    Some(Version {
                        key: envelope.key?,
                        number: envelope.number,
                        print: envelope.fingerprints?.portable,
                        file,
                        copy_urls,
                    })
                },
            );
            let (next, staleness) = (page.cursor.filter(|_| page.has_more), page.transport.staleness());
            Rc::new(Outline { versions: versions.collect(), records, first, last, next, staleness })
        });
        self.pages.insert(url, (self.log[logged..].to_vec(), outline.clone()));
        outline
    }

    /// By its headers alone.
    pub async fn file(&mut self, feed: &FoundFeed, file: &FileLink) -> Result<FileState, Failure> {
        if let Some(known) = recall(&self.files, &file.url, &mut self.log) {
            return known;
        }
        let (logged, judge) = (self.log.len(), Rc::clone(&self.judge));
        let state = judge.ask_retracted(file, &mut async |url, kind| self.request(feed, &url, kind).await).await;
        self.files.insert(file.url.clone(), (self.log[logged..].to_vec(), state.clone()));
        state
    }

    async fn request(&mut self, feed: &FoundFeed, url: &Url, kind: RequestKind) -> Result<Response, Failure> {
        let (http, clock) = (self.library.http(&feed.entered), self.library.clock());
        let recording = RecordingHttp { http, clock, log: RefCell::new(&mut self.log) };
        self.series.request_freely(&recording, Some(&feed.service), url, kind).await
    }
}

/// Puts every attempt on record.
struct RecordingHttp<'a, H, C> {
    http: H,
    clock: &'a C,
    log: RefCell<&'a mut Vec<Request>>,
}

impl<H: Http, C: Clock> Http for RecordingHttp<'_, H, C> {
    async fn request(&self, url: &Url, kind: RequestKind) -> Result<Response, Failure> {
        let (at, is_whole) = (self.clock.now(), kind == RequestKind::Whole);
        let outcome = self.http.request(url, kind).await.map_err(Failure::without_detail);
        self.log.borrow_mut().push(Request {
            target: if is_whole { Target::Url(url.to_string()) } else { Target::File(mark(url)) },
            at,
            status: outcome.as_ref().map(|answer| answer.status).map_err(Failure::clone),
            sha256: match &outcome {
                Ok(answer) if is_whole => Some(Sha256::digest(&answer.text).into()),
                _ => None,
            },
        });
        outcome
    }
}

pub(super) fn mark(file: &Url) -> FileMark {
    let host = file[url::Position::BeforeHost..url::Position::AfterPort].to_owned();
    FileMark { host, sha256: Sha256::digest(file.as_str()).into() }
}

/// An earlier answer is evidence for this trace too.
fn recall<T: Clone>(known: &Remembered<T>, url: &Url, log: &mut Vec<Request>) -> Option<Result<T, Failure>> {
    let (requests, outcome) = known.get(url)?;
    if !requests.first().is_some_and(|first| log.contains(first)) {
        log.extend_from_slice(requests);
    }
    Some(outcome.clone())
}
