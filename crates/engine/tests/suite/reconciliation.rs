//! After a blind spell the snapshot says what is left. Blind is not empty.

use ori_demo::FaultKind;
use ori_engine::query::{Filter, MissingQuery, ResourceState};
use ori_engine::{Clock, Command, JumpCause, Span};
use ori_feed::Failure;

use crate::support::*;

/// Six documents, of which these are deleted where the copy cannot see it.
fn blind_to(deleted: impl IntoIterator<Item = u32>) -> Rig {
    let rig = Rig::of_documents(6, 2).synced();
    for document in deleted {
        rig.publisher().delete(A, &format!("doc-{document}")).unwrap();
    }
    rig.publisher().expire_cursors();
    rig
}

/// Live, doubted and disappeared.
fn tally(rig: &Rig) -> (u32, u32, u32) {
    let counts = rig.status().counts.unwrap();
    (counts.live, counts.doubted, counts.disappeared)
}

#[test]
fn what_the_snapshot_lacks_is_erased_and_listed_apart() {
    let rig = blind_to([2]).synced();
    let (status, missing) = (rig.status(), rig.ask(MissingQuery { range: ALL }).rows);
    assert_eq!((tally(&rig), status.counts.unwrap().retractions), ((5, 0, 1), 0));
    assert_eq!((missing.len(), &missing[0].key, missing[0].doubted), (1, &key(A, "doc-2"), false));
    assert_eq!(status.last_jump.unwrap().cause, JumpCause::CursorExpired);
    assert_eq!(status.unseen, [Span { first: 7, last: 7 }]);
    assert_eq!(rig.record(2).state, ResourceState::Disappeared);
    assert!(rig.store.text().contains("Nota 1.") && !rig.store.text().contains("Nota 2."));
}

#[test]
fn half_may_disappear_but_more_takes_a_second_snapshot() {
    assert_eq!(tally(&blind_to(1..=3).synced()), (3, 0, 3));
    let rig = blind_to(1..=4).synced();
    assert_eq!(tally(&rig), (6, 4, 0));
    assert!(rig.ask(MissingQuery { range: ALL }).rows.iter().all(|row| row.doubted));
    assert_eq!(tally(&rig.synced()), (2, 0, 4));
}

#[test]
fn following_asks_for_the_second_snapshot_only_after_an_hour() {
    let rig = blind_to(1..=4);
    rig.follow(async |_| {
        rig.time.sleep(59 * MINUTE + SECOND).await;
        assert_eq!(tally(&rig), (6, 4, 0));
        rig.time.sleep(2 * MINUTE).await;
    });
    assert_eq!(tally(&rig), (2, 0, 4));
}

#[test]
fn an_empty_snapshot_removes_nothing_however_often() {
    let rig = blind_to([]);
    rig.publisher().set_fault(Some(FaultKind::EmptySnapshot.into()));
    let rig = rig.synced().synced().synced();
    assert_eq!(tally(&rig), (6, 6, 0));
    rig.publisher().set_fault(None);
    assert_eq!(tally(&rig.synced()), (6, 0, 0));
}

#[test]
fn the_user_may_confirm_and_a_later_snapshot_may_still_bring_it_back() {
    let rig = blind_to([]);
    rig.publisher().set_fault(Some(FaultKind::EmptySnapshot.into()));
    rig.sync().unwrap();
    rig.command(Command::ConfirmDoubted);
    assert_eq!(tally(&rig), (0, 0, 6));
    assert!(!rig.store.text().contains("Nota"));
    rig.publisher().set_fault(None);
    rig.command(Command::SkipToSnapshot);
    rig.assert_mirrors_publisher();
}

#[test]
fn a_half_read_snapshot_removes_nothing() {
    let rig = blind_to([2]);
    rig.network.intercept(|url, _| {
        (url.path().ends_with("/snapshot") && url.query()?.contains("cursor")).then_some(Err(Failure::Stalled))
    });
    assert_eq!(rig.sync(), Err(Failure::Stalled.into()));
    assert_eq!((tally(&rig), rig.status().complete), ((6, 0, 0), false));
}

#[test]
fn what_is_retracted_during_the_snapshot_has_not_disappeared() {
    let rig = blind_to([]);
    rig.network.intercept(|url, publisher| {
        if url.path().ends_with("/snapshot") && url.query()?.contains("cursor") {
            (1..=6).for_each(|document| _ = publisher.delete(A, &format!("doc-{document}")));
        }
        None
    });
    assert_eq!(tally(&rig.synced()), (0, 0, 0));
}

#[test]
fn history_explains_a_disappearance_without_storing_the_content_again() {
    let rig = blind_to([2]).synced();
    rig.command(Command::ReadHistory);
    assert_eq!(rig.numbers(Filter::default()), [7, 6, 5, 4, 3, 2, 1]);
    assert_eq!((tally(&rig), rig.status().unseen), ((5, 0, 0), vec![]));
    assert!(!rig.store.text().contains("Nota 2."));
}

#[test]
fn history_that_is_dropped_before_it_is_read_again_calls_for_reconciliation() {
    let rig = Rig::of_documents(6, 2).synced();
    rig.network.intercept(|_, _| Some(Err(Failure::Offline)));
    rig.command(Command::ReadHistory);
    rig.publisher().delete(A, "doc-2");
    rig.publisher().drop_history_through(7);
    rig.network.restore();
    rig.time.advance(HOUR);
    assert_eq!(tally(&rig.synced()), (5, 0, 1));
}

#[test]
fn limited_history_is_completed_from_one_snapshot() {
    let rig = Rig::new(|publisher| {
        publish(publisher, A, 1..=5);
        publisher.delete(A, "doc-1");
        publisher.drop_history_through(3);
    });
    let rig = rig.synced().synced();
    rig.assert_mirrors_publisher();
    assert_eq!(rig.numbers(Filter::default()), [6, 5, 4, 3, 2]);
    assert_eq!((rig.record(3).from_snapshot, rig.record(4).from_snapshot), (true, false));
    assert_eq!(rig.status().unseen, [Span { first: 1, last: 3 }]);
    assert_eq!(rig.network.times_of("/snapshot").len(), 1);
}
