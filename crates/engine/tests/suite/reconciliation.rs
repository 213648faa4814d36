//! After a time in which the feed was not read, the snapshot raises doubts. Only the feed's own word settles them.

use ori_copy::{Change, Progress, StoredCopy};
use ori_engine::query::{Filter, MissingQuery, ResourceState};
use ori_engine::{Clock, Command, JumpCause, Span};
use ori_feed::Failure;
use serde_json::json;

use crate::support::*;

/// Six documents, of which these are deleted where the copy cannot see it.
fn blind_to(deleted: impl IntoIterator<Item = u32>) -> Rig {
    let rig = Rig::of_documents(6, 2).synced();
    for document in deleted {
        rig.publisher().delete(A, &format!("doc-{document}")).unwrap();
    }
    rig.publisher().upsert(B, "kort", "Kort");
    let last = rig.publisher().delete(B, "kort").unwrap();
    rig.publisher().drop_history_through(last);
    rig
}

/// The snapshot ends after so many rows, and resources have their own address or none.
fn serve_badly(rig: &Rig, rows: usize, has_own_addresses: bool) {
    rig.publisher().set_page_size(100);
    rig.network.tamper(move |url, response| {
        if url.path().ends_with("/snapshot") {
            let mut page: serde_json::Value = serde_json::from_str(&response.text).unwrap();
            page["records"].as_array_mut().unwrap().truncate(rows);
            page["hasMore"] = json!(false);
            response.text = page.to_string();
        } else if url.path().contains("/organisaties/") && !has_own_addresses {
            response.status = 404;
        }
    });
}

/// Live, doubted and disappeared.
fn tally(rig: &Rig) -> (u32, u32, u32) {
    let counts = rig.status().counts.unwrap();
    (counts.live, counts.doubted, counts.disappeared)
}

#[test]
fn what_the_snapshot_lacks_is_erased_and_listed_apart() {
    let rig = blind_to([2]).synced();
    let (status, missing) = (rig.status(), rig.ask(MissingQuery { organisation: None, range: ALL }).rows);
    assert_eq!((tally(&rig), status.counts.unwrap().retractions), ((5, 0, 1), 0));
    assert_eq!((missing.len(), &missing[0].key, missing[0].doubted), (1, &key(A, "doc-2"), false));
    assert_eq!(status.last_jump.unwrap().cause, JumpCause::CursorExpired);
    assert_eq!(status.unseen, [Span { first: 7, last: 9 }]);
    assert_eq!(rig.record(2).state, ResourceState::Disappeared);
    assert!(rig.store.text().contains("Nota 1.") && !rig.store.text().contains("Nota 2."));
}

#[test]
fn what_a_short_snapshot_lacks_stays_if_its_own_address_answers() {
    let rig = blind_to([]);
    serve_badly(&rig, 4, true);
    let rig = rig.synced();
    rig.time.advance(2 * HOUR);
    assert_eq!(tally(&rig.synced()), (6, 0, 0));
}

#[test]
fn an_older_copy_that_rests_on_a_snapshot_is_rechecked_too() {
    let rig = blind_to([]).synced();
    let mut stored = run(StoredCopy::open(rig.store.clone(), rig.status().id)).unwrap().unwrap();
    let progress = Progress { recheck: None, ..stored.progress().clone() };
    run(stored.commit(Change { progress: Some(progress), ..Change::default() })).unwrap();
    rig.restart();

    let snapshots_after = |wait| {
        rig.time.advance(wait);
        rig.sync().unwrap();
        rig.network.times_of("/snapshot").len()
    };
    let before = rig.network.times_of("/snapshot").len();
    assert_eq!(snapshots_after(SECOND), before);
    assert!(snapshots_after(3 * HOUR) > before);
}

#[test]
fn one_listed_resource_that_does_not_answer_condemns_no_other() {
    let rig = blind_to([]);
    rig.network.tamper(|url, response| {
        if url.path().ends_with("/snapshot") {
            let mut page: serde_json::Value = serde_json::from_str(&response.text).unwrap();
            page["records"].as_array_mut().unwrap().retain(|record| record["sequenceNumber"] == 1);
            response.text = page.to_string();
        } else if url.path().ends_with("/doc-1") {
            response.status = 404;
        }
    });
    assert_eq!(tally(&rig.synced()), (6, 0, 0));
}

#[test]
fn without_own_addresses_it_takes_a_second_snapshot_an_hour_later() {
    let rig = blind_to([]);
    serve_badly(&rig, 1, false);
    let rig = rig.synced();
    assert!(rig.ask(MissingQuery { organisation: None, range: ALL }).rows.iter().all(|row| row.doubted));
    for (wait, expected) in [(SECOND, (6, 5, 0)), (59 * MINUTE, (6, 5, 0)), (MINUTE, (1, 0, 5))] {
        rig.time.advance(wait);
        rig.restart();
        rig.sync().unwrap();
        assert_eq!(tally(&rig), expected);
    }

    rig.network.restore();
    rig.time.advance(3 * HOUR);
    rig.synced().assert_mirrors_publisher();
}

#[test]
fn following_asks_for_the_second_snapshot_only_after_an_hour() {
    let rig = blind_to(1..=4);
    serve_badly(&rig, 6, false);
    rig.follow(async |_| {
        rig.time.sleep(59 * MINUTE + SECOND).await;
        assert_eq!((tally(&rig), rig.network.times_of("/snapshot").len()), ((6, 4, 0), 1));
        rig.time.sleep(2 * MINUTE).await;
    });
    assert_eq!(tally(&rig), (2, 0, 4));
}

#[test]
fn a_snapshot_older_than_a_resource_says_nothing_of_it() {
    let rig = Rig::of_documents(6, 100);
    let mut replica = rig.publisher().clone();
    publish(&mut rig.publisher(), A, 7..=9);
    let rig = rig.synced();
    rig.publisher().drop_history_through(1);
    rig.network.intercept(move |url, _| {
        let is_old = url.path().ends_with("/snapshot") || url.path().contains("/organisaties/");
        is_old.then(|| Ok(delivered(url, replica.respond(url.as_str(), 0).unwrap())))
    });
    for _ in 0..3 {
        rig.sync().unwrap();
        rig.time.advance(24 * HOUR);
    }
    assert_eq!((tally(&rig), rig.network.times_of("/snapshot").len()), ((9, 0, 0), 3));
}

#[test]
fn an_empty_snapshot_removes_nothing_however_often() {
    let rig = blind_to([]);
    serve_badly(&rig, 0, false);
    for _ in 0..3 {
        rig.time.advance(24 * HOUR);
        rig.sync().unwrap();
    }
    rig.time.advance(24 * HOUR);
    assert_eq!(tally(&rig), (6, 6, 0));
    rig.network.restore();
    assert_eq!(tally(&rig.synced()), (6, 0, 0));
}

#[test]
fn the_user_may_confirm_and_a_later_snapshot_may_still_bring_it_back() {
    let rig = blind_to([]);
    serve_badly(&rig, 0, false);
    rig.sync().unwrap();
    rig.command(Command::ConfirmDoubted);
    assert_eq!(tally(&rig), (0, 0, 6));
    assert!(!rig.store.text().contains("Nota"));
    rig.network.restore();
    rig.time.advance(24 * HOUR);
    rig.synced().assert_mirrors_publisher();
}

#[test]
fn while_something_that_was_erased_still_answers_every_run_asks_for_the_snapshot() {
    let rig = blind_to([]);
    serve_badly(&rig, 4, false);
    let rig = rig.synced();
    rig.with_syncer(|syncer| rig.time.run(syncer.obey(Command::ConfirmDoubted))).unwrap();
    serve_badly(&rig, 4, true);
    let rig = rig.synced();
    assert_eq!(tally(&rig), (4, 0, 2));
    rig.network.restore();
    rig.synced().assert_mirrors_publisher();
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
    let rig = Rig::of_documents(6, 2).synced();
    rig.publisher().delete(A, "doc-2");
    rig.command(Command::SkipToSnapshot);
    assert_eq!(tally(&rig), (5, 0, 1));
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
