//! Following a feed, and the user's commands. Those about reconciliation are tested there.

use ori_demo::FaultKind;
use ori_engine::query::Filter;
use ori_engine::{Activity, Clock, Command, Fault, JumpCause, Span, Start, StoreError};
use serde_json::json;

use crate::support::*;

#[test]
fn a_redact_arrives_by_itself_and_is_gone_before_up_to_date() {
    let rig = Rig::of_documents(300, 1000);
    rig.follow(async |_| {
        rig.time.sleep(SECOND).await;
        assert!(rig.store.text().contains("Nota 7."));
        rig.publisher().redact(A, "doc-7");
        rig.heard.take();
        rig.time.sleep(POLL).await;
    });
    let heard: Vec<_> = rig.heard.take().into_iter().map(|status| (status.activity, status.complete)).collect();
    assert_eq!(heard, [(Activity::Erasing, false), (Activity::UpToDate, true)]);
    assert!(!rig.store.text().contains("Nota 7."));
}

#[test]
fn pause_stops_asking_and_resume_asks_at_once() {
    let rig = Rig::of_documents(2, 10);
    rig.follow(async |send| {
        rig.time.sleep(SECOND).await;
        send(Command::Pause);
        publish(&mut rig.publisher(), A, [3]);
        rig.time.sleep(HOUR).await;
        assert_eq!((rig.activity(), rig.network.times_of("/feed").len()), (Activity::Paused, 1));
        send(Command::Resume);
        rig.time.sleep(1).await;
        assert_eq!(rig.activity(), Activity::UpToDate);
    });
    rig.assert_mirrors_publisher();
}

#[test]
fn pause_erases_until_that_succeeds() {
    let rig = Rig::of_documents(300, 1000).synced();
    rig.publisher().redact(A, "doc-7");
    rig.store.mishap.set(Some((Mishap::CommitFails, 2)));
    assert!(rig.sync().is_err());
    rig.store.room.set(Some(0));
    rig.follow(async |send| {
        send(Command::Pause);
        rig.time.sleep(MINUTE).await;
        assert!(matches!(rig.activity(), Activity::Stopped { fault: Fault::Store(StoreError::Full), .. }));
        rig.store.room.set(None);
        rig.time.sleep(10 * MINUTE).await;
    });
    assert_eq!(rig.activity(), Activity::Paused);
    assert!(!rig.store.text().contains("Nota 7."));
}

#[test]
fn resume_cuts_a_backoff_short_but_not_a_retry_after() {
    for (kind, wait) in [(FaultKind::HtmlForJson, 100), (FaultKind::RateLimited, 2 * SECOND)] {
        let rig = Rig::of_documents(1, 10);
        rig.publisher().set_fault(Some(ori_demo::Fault::new(kind).times(1)));
        rig.follow(async |send| {
            rig.time.sleep(100).await;
            send(Command::Resume);
            rig.time.sleep(5 * SECOND).await;
        });
        let times = rig.network.times_of("/feed");
        assert_eq!((times[1] - times[0], rig.activity()), (wait, Activity::UpToDate));
    }
}

fn very_large() -> Rig {
    let rig = Rig::of_documents(4, 2);
    rig.network.rewrite("/feed", |page| page["head"] = json!(2_000_000));
    rig
}

#[test]
fn a_very_large_feed_waits_for_consent() {
    let (rig, fault) = (very_large(), Fault::VeryLarge { records: 2_000_000 });
    rig.follow(async |send| {
        rig.time.sleep(HOUR).await;
        assert_eq!((rig.activity(), rig.status().counts), (Activity::Stopped { fault, retry_at: None }, None));
        assert_eq!(rig.network.times_of("/feed").len(), 1);
        send(Command::ReadEverything);
        rig.time.sleep(SECOND).await;
    });
    rig.assert_mirrors_publisher();
}

#[test]
fn consent_may_be_given_beforehand() {
    let rig = very_large();
    let outcome = rig.with_syncer(|syncer| {
        syncer.allow_very_large();
        rig.time.run(syncer.sync())
    });
    assert_eq!(outcome, Ok(()));
}

#[test]
fn skipping_to_the_snapshot_needs_no_consent() {
    let rig = very_large();
    rig.command(Command::SkipToSnapshot);
    rig.assert_mirrors_publisher();
    assert_eq!(rig.status().last_jump.unwrap().cause, JumpCause::QuickStart);
}

#[test]
fn history_can_be_read_after_a_quick_start() {
    let rig = Rig::with(None, Start::Snapshot, |publisher| {
        publish(publisher, A, 1..=3);
        publisher.delete(A, "doc-2");
    });
    rig.sync().unwrap();
    assert_eq!((rig.numbers(Filter::default()), rig.status().unseen), (vec![3, 1], vec![Span { first: 1, last: 4 }]));
    rig.command(Command::ReadHistory);
    assert_eq!((rig.numbers(Filter::default()), rig.status().unseen), (vec![4, 3, 2, 1], vec![]));
    assert_eq!(rig.status().last_jump, None);
}

#[test]
fn a_file_address_outlives_its_document_until_it_is_forgotten() {
    let rig = Rig::of_documents(2, 10).synced();
    let file = rig.record(1).listing.unwrap().file_url.unwrap();
    rig.publisher().redact(A, "doc-1");
    rig.network.intercept(|url, _| url.path().ends_with(".pdf").then(|| answer(url, 200, &[], "")));
    rig.sync().unwrap();
    assert_eq!(Vec::from_iter(rig.record(3).kept_file_hosts), ["proefdorp.example"]);
    assert!(rig.store.text().contains(&file));
    rig.command(Command::ForgetFiles(key(A, "doc-1")));
    publish(&mut rig.publisher(), A, [3]);
    rig.sync().unwrap();
    assert!(rig.record(3).kept_file_hosts.is_empty() && !rig.store.text().contains(&file));
    assert_eq!(rig.numbers(Filter { id: Some(file), ..Filter::default() }), [3, 1]);
}
