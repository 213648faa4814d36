//! Screening a feed: what is fetched and when, and how long a result lasts. The readers have tests of their own.

use ori_demo::National;
use ori_engine::query::{DocumentScope, Query, Screened, ScreeningQuery};
use ori_engine::screen::{Reader, Reason, ScreenError, Screening, State, mark_harmless, screen};
use ori_engine::{Activity, Clock, FeedCopy, Grade, Library, Shared};
use ori_feed::{Failure, RequestKind, Response};
use serde_json::{Value, json};

use crate::support::*;

/// Flags the files whose name says so.
#[derive(Default)]
struct ByName {
    has_ocr: bool,
}

impl Reader for ByName {
    fn capacity(&self) -> usize {
        3
    }

    fn has_ocr(&self) -> bool {
        self.has_ocr
    }

    async fn read(&self, name: &str, bytes: Vec<u8>) -> Screening {
        assert!(bytes.starts_with(b"%PDF"));
        pause().await;
        if name.starts_with("scan") && !self.has_ocr {
            return Screening::not_read(Reason::Picture);
        }
        let signals = Vec::from_iter(name.starts_with("lek").then(|| json!({ "kind": "bsn", "page": 1, "count": 1 })));
        serde_json::from_value(json!({ "signals": signals, "unread": [], "has_read_text": true })).unwrap()
    }
}

struct Council<'a> {
    copies: Copies<'a>,
    copy: Shared<MemoryStore>,
}

fn file(url: &url::Url, answer: ori_demo::Response) -> Response {
    Response::to(RequestKind::File, url.clone(), answer.status, answer.headers, answer.body)
}

fn serve_files(network: &Network) {
    let time = network.time.clone();
    network.intercept(move |url, publisher| {
        url.path().ends_with(".pdf").then(|| Ok(file(url, publisher.respond(url.as_str(), time.now()).unwrap())))
    });
}

fn network() -> Network {
    let network = Network::new(Time::default());
    serve_files(&network);
    network
}

impl<'a> Council<'a> {
    fn on(network: &'a Network, ids: &[&str]) -> Self {
        let copies = Copies::on(network);
        let council = Self { copy: copies.add(ORIGIN, None), copies };
        ids.iter().for_each(|id| council.publish(id, json!({})));
        council
    }

    fn publish(&self, id: &str, mut members: Value) {
        members["bestandsnaam"] = format!("{id}.pdf").into();
        self.copies.network.publisher.borrow_mut().publish(A, "Informatieobject", id, members);
        self.sync();
    }

    fn sync(&self) {
        self.copies.network.time.run(self.copies.update(&self.copy)).unwrap();
    }

    /// Gives the ids of the files that it asked for.
    fn screen_with(&self, reader: &ByName, scope: &DocumentScope) -> Vec<String> {
        let network = self.copies.network;
        network.request_kinds.take();
        network.time.run(screen(&self.copies, &self.copy, reader, scope, false, |_, _| {})).unwrap();
        network.request_kinds.take().iter().map(|(url, _)| url.path().rsplit('/').nth(1).unwrap().to_owned()).collect()
    }

    fn screen(&self) -> Vec<String> {
        self.screen_with(&ByName::default(), &DocumentScope::default())
    }

    fn results(&self) -> Screened {
        let query = ScreeningQuery { scope: DocumentScope::default(), range: Some(ALL) };
        run(async { query.run(&mut *self.copy.lock().await).await }).unwrap()
    }

    fn states(&self) -> Vec<(String, State)> {
        self.results()
            .documents
            .rows
            .into_iter()
            .map(|row| (row.key.bronidentificatie, row.screening.state()))
            .collect()
    }

    fn clear(&self, id: &str, sha256: Option<&str>) -> Result<(), ScreenError> {
        run(mark_harmless(&self.copies, &self.copy, &key(A, id), sha256, true))
    }

    fn stores_result(&self) -> bool {
        self.copies.store.text().contains("has_read_text")
    }
}

#[test]
fn the_newest_is_fetched_first_and_nothing_twice() {
    let network = network();
    let council = Council::on(&network, &["lek", "scan", "nota"]);
    assert_eq!((council.results().tally.unread, council.results().tally.verdict().grade()), (3, Grade::Unknown));

    assert_eq!(council.screen(), ["nota", "scan", "lek"]);
    let states = [("lek", State::Flagged), ("scan", State::Unread), ("nota", State::Clean)];
    assert_eq!(council.states(), states.map(|(id, state)| (id.to_owned(), state)));
    assert_eq!(council.screen(), [""; 0]);

    council.publish("motie", json!({}));
    assert_eq!(council.screen_with(&ByName { has_ocr: true }, &DocumentScope::default()), ["motie", "scan"]);
    assert_eq!(council.results().tally.verdict().grade(), Grade::Fault);
    council.clear("lek", None).unwrap();
    assert_eq!(council.results().tally.verdict().grade(), Grade::Clear);
}

#[test]
fn a_meeting_or_a_period_narrows_it() {
    let network = network();
    let council = Council::on(&network, &["los"]);
    network.publisher.borrow_mut().publish(A, "Vergadering", "raad", json!({ "naam": "Raad" }));
    council.publish("nota", json!({ "vergaderingen": [{ "bronidentificatie": "raad" }] }));
    let later = network.time.now() + 24 * HOUR;
    network.time.advance(24 * HOUR);
    council.publish("nieuw", json!({}));

    let meeting = Some(ori_feed::Key { resource_type: "Vergadering".into(), ..key(A, "raad") });
    assert_eq!(
        council.screen_with(&ByName::default(), &DocumentScope { meeting, ..DocumentScope::default() }),
        ["nota"]
    );
    let period = DocumentScope { stored_from: Some(later - HOUR), ..DocumentScope::default() };
    assert_eq!(council.screen_with(&ByName::default(), &period), ["nieuw"]);
}

#[test]
fn a_result_and_its_mark_last_as_long_as_the_file_is_the_same() {
    let network = network();
    let council = Council::on(&network, &[]);
    let version =
        |title: &str, digit: &str| json!({ "titel": title, "checksum": format!("sha256:{}", digit.repeat(64)) });
    council.publish("lek", version("Brief", "1"));
    council.screen();
    assert_eq!(council.clear("lek", Some("another file")), Err(ScreenError::NotFlagged(key(A, "lek"))));
    council.clear("lek", council.results().documents.rows[0].sha256.as_deref()).unwrap();

    council.publish("lek", version("Brief van een inwoner", "1"));
    assert_eq!((council.screen().len(), council.results().tally.harmless), (0, 1));

    council.publish("lek", version("Brief van een inwoner", "2"));
    assert!(!council.stores_result());
    assert_eq!((council.screen().len(), council.results().tally.flagged), (1, 1));
}

#[test]
fn without_a_checksum_every_new_version_is_fetched() {
    let network = network();
    let council = Council::on(&network, &["nota"]);
    council.screen();
    council.publish("nota", json!({ "titel": "Nota" }));
    assert_eq!(council.states(), [("nota".to_owned(), State::Unread)]);
    assert_eq!(council.screen(), ["nota"]);
}

#[test]
fn a_retraction_takes_its_result_out_of_the_store() {
    let network = network();
    let council = Council::on(&network, &["lek"]);
    council.screen();
    assert!(council.stores_result());
    network.publisher.borrow_mut().delete(A, "lek");
    council.sync();
    assert!(!council.stores_result() && council.states().is_empty());
}

#[test]
fn the_status_counts_the_flags_that_still_stand() {
    let network = network();
    let council = Council::on(&network, &["lek-1", "lek-2", "lek-3", "nota"]);
    let flagged = || {
        let id = council.copy.try_lock().unwrap().id().clone();
        let reopened = run(FeedCopy::open(council.copies.store.clone(), id)).unwrap().unwrap();
        reopened.status(Activity::Idle).flagged_documents
    };
    assert_eq!(flagged(), 0);
    council.screen();
    assert_eq!(flagged(), 3);
    council.clear("lek-1", None).unwrap();
    assert_eq!(flagged(), 2);
    council.publish("lek-2", json!({ "titel": "Geschoond" }));
    assert_eq!(flagged(), 1);
    network.publisher.borrow_mut().delete(A, "lek-3");
    council.sync();
    assert_eq!(flagged(), 0);
}

#[test]
fn a_run_that_is_stopped_is_taken_up_again() {
    let network = network();
    let ids = Vec::from_iter((0..100).map(|id| id.to_string()));
    let council = Council::on(&network, &Vec::from_iter(ids.iter().map(String::as_str)));
    let (reader, scope, (half_done, stop)) =
        (ByName::default(), DocumentScope::default(), futures::channel::mpsc::unbounded());
    let job = screen(&council.copies, &council.copy, &reader, &scope, false, |done, _| {
        if done == 50 {
            half_done.unbounded_send(()).unwrap();
        }
    });
    network.time.run(futures::future::select(Box::pin(job), futures::StreamExt::into_future(stop)));
    let stored = council.results().tally.clean as usize;
    assert!((30..=52).contains(&stored), "{stored}");
    assert_eq!((council.screen().len(), council.results().tally.clean), (100 - stored, 100));
}

#[test]
fn a_server_that_fails_is_left_alone_and_asked_again_next_time() {
    let network = network();
    let council = Council::on(&network, &["a", "b", "c", "d", "e"]);
    network.intercept(|_, _| Some(Err(Failure::Unreachable)));
    assert_eq!(council.screen().len(), 3);
    let Screened { tally, documents } = council.results();
    assert_eq!(
        (tally.reasons, documents.rows[4].failure.clone()),
        (vec![(Reason::NotFetched, 5)], Some(Failure::Unreachable))
    );

    serve_files(&network);
    assert_eq!((council.screen().len(), council.results().tally.clean), (5, 5));
}

#[test]
fn openbesluitvorming_gets_no_more_than_sixty_requests_a_minute() {
    const ITS_ORIGIN: &str = "https://besluiten.example";
    let network = Network::new(Time::default());
    let mut national = National::empty(ITS_ORIGIN, "https://leverancier.example", network.time.now());
    national.add_source("Proefdorp", "GM0001", "notubiz", json!({}));
    (0..70).for_each(|id| national.document(&id.to_string(), "Nota", None));
    let time = network.time.clone();
    network.intercept(move |url, _| {
        let answer = national.respond(url.as_str(), time.now())?;
        Some(Ok(if url.path().ends_with("/pdf") { file(url, answer) } else { delivered(url, answer) }))
    });
    let copies = Copies::on(&network);
    let council = Council { copy: copies.add(ITS_ORIGIN, Some("proefdorp")), copies };
    council.sync();

    let asked = council.screen();
    assert!(asked[0].ends_with("69") && council.results().tally.clean == 70, "{asked:?}");
    let times = network.times_of("");
    assert!(times.len() > 70 && times.windows(61).all(|run| run[60] - run[0] > MINUTE));
}
