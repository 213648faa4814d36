//! A feed that misbehaves: the fault is named, and the copy loses nothing.

use ori_demo::{FaultKind, Scripted};
use ori_engine::query::Filter;
use ori_engine::{Activity, Clock, Fault, Lag, Start};
use ori_feed::{Failure, Millis};
use serde_json::json;

use crate::support::*;

fn status_of(outcome: Result<(), Fault>) -> Option<u16> {
    match outcome {
        Err(Fault::Feed(Failure::Status { status, .. })) => Some(status),
        _ => None,
    }
}

fn gaps(times: &[Millis]) -> Vec<Millis> {
    times.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

fn sync_with_retries(rig: &Rig, retries: u32) -> Result<(), Fault> {
    rig.with_syncer(|syncer| rig.time.run(syncer.sync_with_retries(retries)))
}

#[test]
fn a_broken_page_keeps_the_pages_before_it() {
    for (kind, fault) in [
        (FaultKind::CutOff, Fault::Feed(Failure::CutOff)),
        (FaultKind::HtmlForJson, Fault::Feed(Failure::Html)),
        (FaultKind::CursorLoop, Fault::CursorLoops),
    ] {
        let rig = Rig::of_documents(9, 2);
        rig.publisher().set_fault(Some(ori_demo::Fault::new(kind).beyond(4)));
        assert_eq!(rig.sync(), Err(fault));
        assert!(rig.numbers(Filter::default()).ends_with(&[4, 3, 2, 1]) && !rig.status().complete, "{kind}");
        rig.publisher().set_fault(None);
        rig.sync().unwrap();
        assert_eq!(rig.numbers(Filter::default()), [9, 8, 7, 6, 5, 4, 3, 2, 1], "{kind}");
    }
}

#[test]
fn a_loop_is_seen_although_its_cursors_differ() {
    let rig = Rig::of_documents(4, 2);
    let mut asked = 0;
    rig.network.intercept(move |url, publisher| {
        let first = publisher.respond(&format!("{ORIGIN}/ori/v1/feed"), 0)?;
        let mut page: serde_json::Value = serde_json::from_slice(&first.body).unwrap();
        asked += 1;
        page["cursor"] = json!(format!("fresh-{asked}"));
        Some(answer(url, 200, &[], &page.to_string()))
    });
    assert_eq!(rig.sync(), Err(Fault::CursorLoops));
    assert_eq!(rig.numbers(Filter::default()), [2, 1]);
}

#[test]
fn empty_pages_under_a_filter_are_no_loop() {
    let rig = Rig::with(Some("GM0002"), Start::History, |publisher| {
        publisher.set_page_size(2);
        publish(publisher, A, 1..=9);
        publish(publisher, B, [1]);
    });
    assert_eq!(rig.synced().numbers(Filter::default()), [10]);
}

#[test]
fn a_server_that_ignores_the_filter_does_not_widen_the_copy() {
    let rig = Rig::with(Some(B), Start::History, |publisher| {
        [A, B].into_iter().for_each(|code| publish(publisher, code, [1]))
    });
    rig.network.intercept(|url, publisher| {
        let unfiltered = publisher.respond(&url.as_str().replace("organisatiecode=gm0002&", ""), 0)?;
        Some(answer(url, 200, &[], str::from_utf8(&unfiltered.body).unwrap()))
    });
    assert_eq!(rig.synced().numbers(Filter::default()), [2]);
}

#[test]
fn bad_records_are_kept_among_the_good_and_not_doubled() {
    let rig = Rig::of_documents(8, 3);
    rig.publisher().set_fault(Some(FaultKind::BadRecord.into()));
    rig.sync().unwrap();
    rig.command(ori_engine::Command::ReadHistory);
    let counts = rig.status().counts.unwrap();
    assert_eq!((counts.records, counts.with_problems), (8, 3));
    assert_eq!(rig.log(Filter { with_problems: true, ..Filter::default() }).len(), 3);
}

#[test]
fn a_400_for_every_request_is_no_expired_cursor() {
    let rig = Rig::of_documents(3, 10).synced();
    let before = rig.status();
    rig.network.intercept(|url, _| Some(answer(url, 400, &[], r#"{"title":"Ongeldig verzoek"}"#)));
    assert_eq!(rig.sync(), Err(Fault::Feed(Failure::Status { status: 400, detail: Some("Ongeldig verzoek".into()) })));
    let after = rig.status();
    assert_eq!((after.counts, after.cursor, after.last_jump), (before.counts, before.cursor, None));
    assert_eq!((after.current, after.freshness_unknown), (0, 2));
}

#[test]
fn a_last_page_that_repeats_below_its_head_ends_the_sync() {
    let rig = Rig::of_documents(3, 10);
    let mut first = None;
    rig.network.rewrite("/feed", move |page| {
        page["head"] = json!(900_000);
        *page = first.get_or_insert(page.clone()).clone();
    });
    assert_eq!(rig.synced().network.times_of("/feed").len(), 3);
}

#[test]
fn a_feed_that_refuses_its_own_cursors_is_given_up() {
    let rig = Rig::of_documents(3, 2).synced();
    rig.publisher().set_fault(Some(FaultKind::ExpiredCursors.into()));
    assert_eq!(rig.sync(), Err(Fault::CursorsRefused));
    rig.assert_mirrors_publisher();
}

#[test]
fn retries_wait_twice_as_long_each_time_with_jitter() {
    let rig = Rig::of_documents(1, 10);
    rig.publisher().set_fault(Some(FaultKind::ServerError.into()));
    assert_eq!(status_of(sync_with_retries(&rig, 11)), Some(500));
    let times = rig.network.times_of("/feed");
    let bases = [1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300].map(|seconds| seconds * SECOND);
    assert_eq!(gaps(&times).len(), bases.len());
    assert!(gaps(&times).iter().zip(bases).all(|(gap, base)| (base..=base + base / 4).contains(gap)));
    assert_ne!(gaps(&times), bases);
    let heard = rig.heard.take();
    let announced = heard.iter().filter_map(|status| match status.activity {
        Activity::Stopped { retry_at, .. } => retry_at,
        _ => None,
    });
    assert_eq!(announced.collect::<Vec<_>>(), times[1..]);
}

#[test]
fn every_good_page_renews_the_retries() {
    let rig = Rig::of_documents(10, 1);
    let mut fails = false;
    rig.network.intercept(move |_, _| {
        fails = !fails;
        fails.then_some(Err(Failure::Stalled))
    });
    assert_eq!(sync_with_retries(&rig, 1), Ok(()));
    rig.assert_mirrors_publisher();
}

#[test]
fn a_lasting_fault_is_not_retried() {
    let rig = Rig::of_documents(1, 10);
    rig.publisher().set_fault(Some(FaultKind::HtmlForJson.into()));
    assert_eq!(sync_with_retries(&rig, 5), Err(Fault::Feed(Failure::Html)));
    assert_eq!(rig.network.times_of("/feed").len(), 1);
}

#[test]
fn retry_after_is_honoured_unless_it_is_too_long_to_sit_out() {
    for (status, seconds, requests) in [(429, "90", 2), (503, "90", 2), (503, "7200", 1)] {
        let rig = Rig::of_documents(1, 10);
        let mut refusal = Some(status);
        rig.network.intercept(move |url, _| Some(answer(url, refusal.take()?, &[("Retry-After", seconds)], "")));
        assert_eq!(sync_with_retries(&rig, 3).is_ok(), requests == 2);
        let times = rig.network.times_of("/feed");
        assert_eq!(times.len(), requests);
        assert!(gaps(&times).iter().all(|gap| (90 * SECOND..91 * SECOND).contains(gap)));
    }
}

#[test]
fn answers_that_are_too_large_are_asked_in_smaller_pages() {
    let rig = Rig::of_documents(25, 1000);
    rig.network.intercept(|url, _| url.query()?.contains("limit=100").then_some(Err(Failure::TooLarge)));
    rig.sync().unwrap();
    rig.assert_mirrors_publisher();
    rig.network.intercept(|_, _| Some(Err(Failure::TooLarge)));
    assert_eq!(rig.sync(), Err(Fault::Feed(Failure::TooLarge)));
}

#[test]
fn one_stale_page_is_no_restart() {
    let rig = Rig::of_documents(5, 10).synced();
    let mut stale = true;
    rig.network.rewrite("/feed", move |page| page["head"] = json!(if std::mem::take(&mut stale) { 3 } else { 5 }));
    assert_eq!(sync_with_retries(&rig, 1), Ok(()));
    assert!(rig.heard.borrow().iter().all(|status| status.head == Some(5)));
    assert_eq!(rig.network.times_of("/feed").len(), 4, "the first sync, the stale page, a comparison and the poll");
}

#[test]
fn a_feed_that_starts_again_is_named_and_the_copy_kept() {
    let rig = Rig::of_documents(5, 10).synced();
    let (before, since) = (rig.titles(), rig.time.now());
    *rig.publisher() = Scripted::new(ORIGIN, &[A]);
    rig.publisher().upsert(A, "doc-1", "Een nieuw begin");
    assert_eq!(rig.sync(), Err(Fault::AnswerOutdated));
    assert_eq!(sync_with_retries(&rig, 20), Err(Fault::Restarted));
    assert!(rig.time.now() - since >= 5 * SECOND, "a cache may answer for as long as `max-age` says");
    assert_eq!(rig.titles(), before);
}

#[test]
fn the_feed_is_read_while_its_service_document_is_down() {
    let rig = Rig::of_documents(2, 10);
    rig.time.advance(HOUR);
    rig.network.intercept(|url, _| url.path().ends_with("/v1/").then(|| answer(url, 500, &[], "")));
    assert_eq!(rig.synced().status().lag, Lag::Exactly(0));
}
