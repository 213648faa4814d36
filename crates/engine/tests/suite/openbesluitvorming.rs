//! OpenBesluitvorming: its recorded answers, and a small stand-in for what those cannot show.

use std::cell::Cell;
use std::rc::Rc;

use futures::future::join;
use ori_engine::check::SkipReason;
use ori_engine::query::{
    Absence, Exported, Filter, Freshness, OrganisationsQuery, OverviewQuery, RecordAnswer, RecordQuery, RecordRef,
    Shown,
};
use ori_engine::{Activity, Clock, CursorLag, Fault, Lag, Span, Start, cursor_lag, status_now};
use ori_feed::Failure;
use serde_json::{Value, json};
use url::Url;

use crate::support::*;

const ADDRESS: &str = "besluiten.example";

fn parameter(url: &Url, name: &str) -> Option<String> {
    url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}

/// The recording was made with another `limit`.
fn replay(source: Option<&str>, start: Start) -> Rig {
    let exchanges = third_party_data("openbesluitvorming-exchanges.json");
    let essence = |url: &Url| (url.path().to_owned(), parameter(url, "source"), parameter(url, "cursor"));
    let network = Network::new(Time::default());
    network.intercept(move |url, _| {
        let is_asked =
            |exchange: &&Value| essence(&url.join(exchange["request"].as_str().unwrap()).unwrap()) == essence(url);
        let Some(exchange) = exchanges.as_array()?.iter().find(is_asked) else {
            return Some(answer(url, 404, &[], ""));
        };
        let headers =
            exchange["headers"].as_object()?.iter().filter_map(|(name, value)| Some((&**name, value.as_str()?)));
        Some(answer(url, exchange["status"].as_u64()? as u16, &Vec::from_iter(headers), exchange["body"].as_str()?))
    });
    Rig::on(network, ADDRESS, source, start)
}

#[derive(Default)]
struct Server {
    /// Of each source. It serves one on a page.
    records: Cell<u64>,
    nearly_limited: Cell<bool>,
}

fn stand_in(time: &Time, server: &Rc<Server>, source: Option<&str>, start: Start) -> Rig {
    let (network, server) = (Network::new(time.clone()), Rc::clone(server));
    network.intercept(move |url, _| {
        let end = server.records.get();
        let (at, source) =
            (parameter(url, "cursor").map_or(0, |cursor| cursor.parse().unwrap()), parameter(url, "source"));
        let record = json!({
            "seq": at, "op": "upsert", "entity_id": format!("m:{at}"), "entity_type": "Motion", "source_key": source,
            "payload": { "name": "Motie" },
        });
        let (body, next) = match url.path() {
            "/api/status" => (json!({ "windowHours": 36, "sources": [{ "sourceKey": "a" }] }).to_string(), 0),
            _ if source.is_none() => return Some(answer(url, 404, &[], "")),
            _ if at < end => (format!("{record}\n"), at + 1),
            _ => (String::new(), at),
        };
        let remaining = if server.nearly_limited.take() { "3" } else { "50" };
        let (has_more, next, end) = ((next < end).to_string(), next.to_string(), end.to_string());
        let paging = [("x-has-more", &*has_more), ("x-next-cursor", &next), ("x-changes-cursor", &end)];
        let limits = [("ratelimit-remaining", remaining), ("ratelimit-reset", "57")];
        Some(answer(url, 200, &[&paging[..], &limits].concat(), &body))
    });
    Rig::on(network, ADDRESS, source, start)
}

fn with_records(records: u64, source: Option<&str>, start: Start) -> (Rig, Rc<Server>) {
    let server = Rc::new(Server { records: records.into(), ..Server::default() });
    (stand_in(&Time::default(), &server, source, start), server)
}

fn lag_of(rig: &Rig, cursor: &str) -> CursorLag {
    rig.time.run(cursor_lag(&rig.network, &rig.time, rig.copy.try_lock().unwrap().service(), cursor)).unwrap()
}

#[test_with::path(../shared/data)]
#[test]
fn the_recorded_status_lists_every_source() {
    let rig = replay(None, Start::History);
    let rows = rig.synced().ask(OrganisationsQuery);
    let count = |freshness| rows.iter().filter(|row| row.freshness == freshness).count();
    assert_eq!((rows.len(), count(Freshness::Discontinued), count(Freshness::Unknown)), (330, 10, 318));
    assert!(rows.iter().all(|row| row.holdings.is_none() && row.organisation.supplier.is_some()));
    let names: std::collections::HashSet<_> = rows.iter().map(|row| &row.organisation.name).collect();
    assert_eq!(names.len(), 330);
}

#[test_with::path(../shared/data)]
#[test]
fn haarlem_keeps_nothing_of_its_deleted_document() {
    let rig = replay(Some("haarlem"), Start::History);
    let rig = rig.synced().synced();
    let (status, edit) = (rig.status(), rig.record(3));
    let counts = status.counts.unwrap();
    assert_eq!((counts.records, counts.live, counts.retractions, counts.with_problems), (5, 2, 1, 0));
    assert_eq!((status.head, status.position, status.lag), (Some(4), Some(4), Lag::Exactly(0)));
    assert_eq!((status.name.as_str(), status.complete, status.unseen), ("Haarlem", true, vec![]));
    assert_eq!(Vec::from_iter(edit.changes.unwrap().1.into_iter().map(|change| change.path)), ["location"]);
    assert!(edit.curl.unwrap().ends_with("source=haarlem&limit=1000' | jq 'select(.seq == 3)'"));

    let kept = rig.record(1).listing.unwrap();
    let answers = format!("{:?}{:?}", [0, 1, 2, 3, 4].map(|number| rig.record(number)), rig.export(Exported::Live));
    for text in [&answers, &rig.store.text()] {
        assert!(text.contains(kept.title.as_ref().unwrap()) && text.contains(kept.file_url.as_ref().unwrap()));
        assert!(!text.to_lowercase().contains("besluitvorming"));
    }
    // The history still gives the file's address to whoever checks that the file is gone.
    let file = kept.file_url.unwrap().replace("/42/", "/43/");
    assert_eq!((answers.matches(&file).count(), rig.store.text().matches(&file).count()), (0, 0));
    assert_eq!(rig.numbers(Filter { id: Some(file.clone()), ..Filter::default() }), [4, 2]);
}

#[test_with::path(../shared/data)]
#[test]
fn it_is_not_held_to_a_contract_that_it_does_not_claim() {
    // The recording has no files, so each of them is 404.
    let cases: [(_, &[&str]); 2] = [
        (None, &["organisation-stale", "source-failing", "cors-missing"]),
        (Some("haarlem"), &["organisation-stale", "file-unreachable", "cors-missing"]),
    ];
    for (source, expected) in cases {
        let rig = replay(source, Start::History);
        // To some days after the recording.
        rig.time.advance(220 * 24 * HOUR);
        let findings = rig.check();
        assert_eq!(Vec::from_iter(findings.failed().map(|result| result.about.id.as_str())), expected);
        let mut of_contract = findings.results.iter().filter(|result| !result.about.any_protocol);
        assert!(of_contract.all(|result| result.skipped == Some(SkipReason::OtherProtocol)));
    }
}

#[test_with::path(../shared/data)]
#[test]
fn haarlems_snapshot_does_not_name_the_deleted_document_either() {
    let rig = replay(Some("haarlem"), Start::Snapshot);
    let rig = rig.synced();
    assert_eq!(rig.numbers(Filter::default()), [3, 1]);
    assert!(!rig.store.text().to_lowercase().contains("besluitvorming") && !rig.store.text().contains("/43/"));
}

#[test_with::path(../shared/data)]
#[test]
fn alkmaars_motions_are_readable() {
    let rig = replay(Some("alkmaar"), Start::History);
    let rig = rig.synced();
    assert!(rig.ask(OverviewQuery::default()).live_by_type.contains(&("Motion".into(), 2)));
    for (number, exported) in (0..).zip(rig.export(Exported::Live)) {
        let record = rig.record(number);
        assert_eq!(record.row.shown, Shown::Title(exported["data"]["name"].as_str().unwrap().into()));
        assert!(record.listing.unwrap().date.is_some() && record.envelope.content_hash.is_some());
    }
}

#[test_with::path(../shared/data)]
#[test]
fn recorded_refusals_and_cursors_are_understood() {
    let rig = replay(Some("nergens"), Start::History);
    let Err(Fault::Feed(Failure::Status { status: 400, detail })) = rig.sync() else { panic!("it is not refused") };
    assert!(detail.unwrap().contains("nergens"));
    let rig = replay(Some("haarlem"), Start::History);
    let known = |lag, next| CursorLag::Known { lag, next };
    assert_eq!(
        ["2", "5", "999", "abc"].map(|cursor| lag_of(&rig, cursor)),
        [known(Lag::MoreToRead, Some(2)), known(Lag::Exactly(0), None), CursorLag::Refused, CursorLag::Refused]
    );
}

#[test]
fn a_directory_reads_only_the_status_and_counts_nothing() {
    let (rig, _) = with_records(3, None, Start::Snapshot);
    rig.time.advance(HOUR);
    let rig = rig.synced();
    let status = rig.heard.take().pop().unwrap();
    assert_eq!((status.activity, status.is_directory, status.complete), (Activity::UpToDate, true, true));
    assert_eq!((status.counts, status.lag, status.last_jump), (None, Lag::Unknown, None));
    assert_eq!((status.checked_at, rig.ask(OverviewQuery::default()).live_by_type), (Some(rig.time.now()), vec![]));
    assert_eq!(
        rig.time.run(status_now(&mut rig.copy.try_lock().unwrap(), &rig.network, &rig.time)).unwrap().lag,
        Lag::Unknown
    );
    assert!(rig.network.requests.take().iter().all(|(_, url)| url.path() == "/api/status"));
    rig.time.advance(HOUR);
    rig.network.intercept(|_, _| Some(Err(Failure::Offline)));
    assert_eq!(rig.sync(), Err(Failure::Offline.into()));
}

#[test]
fn numbers_start_at_zero() {
    let (rig, server) = with_records(0, Some("a"), Start::History);
    let rig = rig.synced();
    assert_eq!((rig.status().position, rig.status().lag), (None, Lag::Exactly(0)));
    server.records.set(2);
    rig.time.advance(HOUR);
    let rig = rig.synced();
    assert_eq!((rig.numbers(Filter::default()), rig.status().unseen), (vec![1, 0], vec![]));
    assert_eq!(rig.heard.borrow()[1].lag, Lag::Exactly(1));
    assert_eq!(rig.ask(RecordQuery(RecordRef::Number(2))), RecordAnswer::Absent(Absence::NotRead));

    let (quick, server) = with_records(2, Some("a"), Start::Snapshot);
    quick.sync().unwrap();
    server.records.set(3);
    assert_eq!(quick.synced().status().unseen, [Span { first: 0, last: 1 }]);
}

#[test]
fn a_source_that_starts_again_is_not_up_to_date() {
    let (rig, server) = with_records(3, Some("a"), Start::History);
    let rig = rig.synced();
    let lag_now = || rig.time.run(status_now(&mut rig.copy.try_lock().unwrap(), &rig.network, &rig.time)).unwrap().lag;
    assert_eq!(lag_now(), Lag::Exactly(0));
    server.records.set(1);
    assert_eq!((lag_now(), rig.sync()), (Lag::Unknown, Err(Fault::Restarted)));
}

#[test]
fn copies_share_one_pace() {
    let (one, server) = with_records(40, Some("a"), Start::History);
    let other = stand_in(&one.time, &server, Some("b"), Start::History);
    let outcomes = one.with_syncer(|first| other.with_syncer(|second| one.time.run(join(first.sync(), second.sync()))));
    assert_eq!(outcomes, (Ok(()), Ok(())));
    let mut times = [one.network.times_of(""), other.network.times_of("")].concat();
    times.sort_unstable();
    // Each also asks once where its feed ends.
    assert_eq!(times.len(), 82);
    assert!(times.windows(2).all(|pair| (SECOND + 1..2 * SECOND).contains(&(pair[1] - pair[0]))));
}

#[test]
fn a_limit_that_is_nearly_used_up_is_left_to_recover() {
    let (rig, server) = with_records(3, Some("a"), Start::History);
    server.nearly_limited.set(true);
    let times = rig.synced().network.times_of("/changes");
    // The request for the feed's end comes between the first two.
    assert_eq!([times[1] - times[0], times[2] - times[1]], [9900 + 1100, 1100]);
}
