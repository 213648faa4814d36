//! How far behind a copy is, and someone else's cursor.

use ori_demo::FaultKind;
use ori_engine::{Activity, CursorLag, Lag, Start, Status, cursor_lag, status_now};
use ori_feed::{Failure, PageKind};

use crate::support::*;

fn lags_heard(rig: Rig) -> Vec<Lag> {
    rig.synced().heard.take().iter().map(|status| status.lag).collect()
}

fn fresh_status(rig: &Rig) -> Status {
    rig.time.run(status_now(&mut rig.copy.try_lock().unwrap(), &rig.network, &rig.time)).unwrap()
}

fn lag_of(rig: &Rig, pasted: &str) -> Result<CursorLag, Failure> {
    rig.time.run(cursor_lag(&rig.network, &rig.time, rig.copy.try_lock().unwrap().service(), pasted))
}

#[test]
fn nothing_is_known_before_the_first_page() {
    let status = Rig::of_documents(5, 2).status();
    assert_eq!((status.lag, status.head, status.counts, status.complete), (Lag::Unknown, None, None, false));
}

#[test]
fn lag_falls_with_each_page() {
    assert_eq!(lags_heard(Rig::of_documents(5, 2)), [3, 1, 0].map(Lag::Exactly));
    assert_eq!(lags_heard(Rig::of_documents(0, 2)), [Lag::Exactly(0)]);
}

#[test]
fn under_a_filter_it_is_a_bound_and_ends_at_head() {
    let rig = Rig::with(Some(A), Start::History, |publisher| {
        publisher.set_page_size(2);
        publish(publisher, A, [1]);
        publish(publisher, B, 1..=3);
    });
    assert_eq!(lags_heard(rig), [Lag::AtMost(3), Lag::Exactly(0)]);
}

#[test]
fn without_a_head_there_is_only_more_or_nothing_more() {
    let rig = Rig::of_documents(3, 2);
    rig.publisher().set_fault(Some(FaultKind::NoHead.into()));
    assert_eq!(lags_heard(rig), [Lag::MoreToRead, Lag::NothingMore]);
}

#[test]
fn during_a_snapshot_it_is_unknown() {
    let rig = Rig::with(None, Start::Snapshot, |publisher| {
        publisher.set_page_size(2);
        publish(publisher, A, 1..=3);
    });
    assert_eq!(lags_heard(rig), [Lag::Unknown, Lag::Unknown, Lag::Exactly(0)]);
}

#[test]
fn time_left_follows_the_pace_so_far() {
    let rig = Rig::of_documents(10, 2);
    let time = rig.time.clone();
    rig.network.intercept(move |_, _| {
        time.advance(SECOND);
        None
    });
    let heard = rig.synced().heard.take();
    assert_eq!(heard[0].activity, Activity::Reading { kind: PageKind::Feed, time_left: None });
    assert_eq!(heard[2].activity, Activity::Reading { kind: PageKind::Feed, time_left: Some(2 * SECOND) });
}

#[test]
fn status_now_gives_head_and_lag_and_writes_nothing() {
    let rig = Rig::of_documents(3, 10);
    let figures =
        |status: Status| (status.head, status.lag, status.complete, status.counts.map(|counts| counts.records));
    assert_eq!(figures(fresh_status(&rig)), (Some(3), Lag::Unknown, false, None));
    rig.sync().unwrap();
    rig.store.writes.take();
    assert_eq!(figures(fresh_status(&rig)), (Some(3), Lag::Exactly(0), true, Some(3)));
    publish(&mut rig.publisher(), "gm0003", 1..=4);
    assert_eq!(figures(fresh_status(&rig)), (Some(7), Lag::Exactly(4), false, Some(3)));
    assert_eq!(rig.copy.try_lock().unwrap().service().organisations.len(), 3);
    rig.publisher().expire_cursors();
    assert_eq!(figures(fresh_status(&rig)), (Some(7), Lag::Exactly(4), false, Some(3)));
    assert_eq!(rig.store.writes.take(), []);
}

#[test]
fn a_pasted_cursor_is_judged_by_the_record_after_it() {
    let rig = Rig::of_documents(3, 10).synced();
    let cursor = rig.status().cursor.unwrap();
    assert_eq!(lag_of(&rig, &cursor), Ok(CursorLag::Known { lag: Lag::Exactly(0), next: None }));
    publish(&mut rig.publisher(), A, 4..=8);
    for pasted in [cursor.clone(), format!(" \"{cursor}\"\n"), format!("{ORIGIN}/ori/v1/feed?limit=5&cursor={cursor}")]
    {
        assert_eq!(lag_of(&rig, &pasted), Ok(CursorLag::Known { lag: Lag::AtMost(5), next: Some(4) }));
    }
    rig.publisher().expire_cursors();
    assert_eq!(lag_of(&rig, &cursor), Ok(CursorLag::Refused));
    rig.network.intercept(|url, _| Some(answer(url, 400, &[], "")));
    assert_eq!(lag_of(&rig, &cursor), Err(Failure::Status { status: 400, detail: None }));
}

#[test]
fn a_cursor_is_measured_however_it_was_copied() {
    let rig = Rig::of_documents(3, 10).synced();
    let cursor = rig.status().cursor.unwrap();
    publish(&mut rig.publisher(), B, 1..=2);
    publish(&mut rig.publisher(), A, [4]);
    let encoded: String = cursor.bytes().map(|byte| format!("%{byte:02X}")).collect();
    let pasted =
        [encoded.clone(), format!("'{cursor}'"), format!("cursor={encoded}"), format!("\"cursor\": \"{cursor}\",")];
    for text in pasted {
        assert_eq!(lag_of(&rig, &text), Ok(CursorLag::Known { lag: Lag::AtMost(3), next: Some(4) }), "{text}");
    }
    let filtered = format!("{ORIGIN}/ori/v1/feed?organisatiecode={A}&cursor={encoded}");
    assert_eq!(lag_of(&rig, &filtered), Ok(CursorLag::Known { lag: Lag::AtMost(1), next: Some(6) }));
}
