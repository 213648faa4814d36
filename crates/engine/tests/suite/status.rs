//! What the status may not call current.

use ori_engine::{Activity, Clock, Command, Fault, Gap, Grade};
use ori_feed::Failure;

use crate::support::*;

fn answer_500_for(rig: &Rig, path_end: &'static str) {
    rig.network.intercept(move |url, _| url.path().ends_with(path_end).then(|| answer(url, 500, &[], "")));
}

#[test]
fn without_a_service_document_freshness_is_unknown_since_it_was_last_read() {
    let rig = Rig::of_documents(3, 10).synced();
    let read_at = rig.time.now();
    assert_eq!(rig.status().freshness_verdict().grade(), Grade::Clear);
    rig.time.advance(HOUR);
    answer_500_for(&rig, "/v1/");
    let rig = rig.synced();
    assert_eq!(
        (rig.status().current, rig.status().freshness_verdict().gaps()),
        (0, &[Gap::FreshnessUnknownSince(read_at)][..])
    );
    rig.network.restore();
    assert_eq!(rig.synced().status().freshness_verdict().grade(), Grade::Clear);
}

#[test]
fn a_failing_feed_is_unknown_since_its_last_page_also_after_a_restart() {
    let rig = Rig::of_documents(3, 10).synced();
    let read_at = rig.time.now();
    rig.time.advance(HOUR);
    answer_500_for(&rig, "/feed");
    rig.sync().unwrap_err();
    rig.restart();
    assert_eq!(rig.status().copy_verdict().gaps(), [Gap::UnknownSince(Some(read_at))]);
}

#[test]
fn a_failure_of_a_feed_that_is_only_listed_is_remembered_until_it_answers() {
    let rig = Rig::of_documents(3, 10);
    let poll = || rig.with_syncer(|syncer| rig.time.run(syncer.poll_head()));
    answer_500_for(&rig, "/feed");
    poll().unwrap_err();
    rig.restart();
    assert_eq!(rig.status().failure(), Some(&Fault::Feed(Failure::Status { status: 500, detail: None })));
    rig.network.restore();
    poll().unwrap();
    assert_eq!(rig.status().failure(), None);
}

#[test]
fn measuring_asks_for_the_service_document_and_the_feed_at_once() {
    let rig = Rig::of_documents(3, 10);
    rig.follow(async |send| {
        rig.time.sleep(SECOND).await;
        rig.network.requests.take();
        send(Command::Measure);
        rig.time.sleep(SECOND).await;
        assert_eq!([rig.network.times_of("/v1/").len(), rig.network.times_of("/feed").len()], [1, 1]);
    });
}

#[test]
fn trying_now_during_a_retry_after_keeps_the_cause_and_the_countdown() {
    let rig = Rig::of_documents(3, 10).synced();
    rig.network
        .intercept(|url, _| url.path().ends_with("/feed").then(|| answer(url, 429, &[("retry-after", "600")], "")));
    let began_at = rig.time.now();
    rig.follow(async |send| {
        rig.time.sleep(MINUTE).await;
        send(Command::Resume);
        rig.time.sleep(SECOND).await;
        let Activity::Stopped { fault, retry_at: Some(at) } = rig.activity() else { panic!("{:?}", rig.activity()) };
        assert_eq!(fault, Fault::Feed(Failure::Status { status: 429, detail: None }));
        assert!((10 * MINUTE..11 * MINUTE).contains(&(at - began_at)));
    });
}

#[test]
fn a_pause_of_a_second_is_waited_for() {
    let (rig, mut refusal) = (Rig::of_documents(3, 10), Some(429));
    rig.network.intercept(move |url, _| Some(answer(url, refusal.take()?, &[("retry-after", "1")], "")));
    let status = rig.time.run(ori_engine::status_now(&mut rig.copy.try_lock().unwrap(), &rig.network, &rig.time));
    assert_eq!(status.unwrap().head, Some(3));
}
