//! A copy that was read before a rule existed.

use ori_engine::check::{Coverage, RuleResult, RuleSet, SkipReason};
use ori_engine::query::{FindingsQuery, Query};
use ori_engine::{Activity, Part};
use ori_feed::Failure;

use crate::support::*;

const BSN: &str = "possible-bsn";

/// Ten segments, read by a release without that rule. The second record has a BSN if `with_bsn`.
fn read_without(rule: &str, with_bsn: bool) -> Rig {
    let rig = Rig::new(|publisher| {
        publisher.set_page_size(250);
        publish(publisher, A, [1]);
        publisher.upsert(A, "oud", if with_bsn { "Bezwaar, BSN 999990019" } else { "Bezwaar" });
        publish(publisher, A, 2..2400);
    });
    rig.copy.try_lock().unwrap().set_rules(RuleSet::all().without(rule));
    rig.synced()
}

fn result(rig: &Rig, rule: &str) -> RuleResult {
    rig.ask(FindingsQuery::default()).results.into_iter().find(|result| result.about.id == rule).unwrap()
}

#[test]
fn a_new_rule_fires_on_an_old_record() {
    let rig = read_without(BSN, true);
    assert_eq!(rig.status().findings.unwrap().warnings, 0);
    rig.restart();
    let mut reader = rig.second_instance();
    let before = run(FindingsQuery::default().run(&mut reader)).unwrap();
    assert!(before.unchecked().any(|(result, why)| result.about.id == BSN && *why == SkipReason::NotExamined));

    // It takes no feed.
    rig.network.intercept(|_, _| Some(Err(Failure::Offline)));
    assert!(rig.sync().is_err());
    assert!(rig.heard.borrow().iter().any(|status| status.activity == Activity::Examining));
    let found = result(&rig, BSN);
    assert_eq!((found.count, found.examples[0].number), (1, Some(2)));
    assert_eq!(rig.status().findings.unwrap().warnings, 1, "the list of feeds knows it too");

    run(reader.refresh()).unwrap();
    assert!(run(FindingsQuery::default().run(&mut reader)).unwrap().failed().any(|result| result.about.id == BSN));
    rig.restart();
    assert_eq!(result(&rig, BSN).count, 1);
}

#[test]
fn old_records_are_examined_once_and_their_content_is_not_rewritten() {
    let rig = read_without(BSN, false);
    rig.restart();
    rig.store.writes.take();
    let rig = rig.synced();
    let written = rig.store.writes.take();
    assert_eq!(written.iter().filter(|part| matches!(part, Part::Ledger(_))).count(), 10);
    assert!(!written.iter().any(Part::is_content));
    let found = result(&rig, BSN);
    assert_eq!((found.count, found.skipped, found.coverage), (0, None, None));

    rig.restart();
    assert!(rig.synced().store.writes.take().iter().all(|part| *part == Part::Summary));
}

#[test]
fn examining_goes_on_after_a_failure_and_never_passes_meanwhile() {
    for commits in 0..8 {
        let rig = read_without(BSN, true);
        rig.restart();
        rig.store.mishap.set(Some((Mishap::CommitFails, commits)));
        let _ = rig.sync();
        rig.store.mishap.set(None);
        rig.restart();
        let halfway = result(&rig, BSN);
        assert!(halfway.count == 1 || halfway.skipped == Some(SkipReason::NotExamined), "after {commits}");
        let rig = rig.synced();
        assert_eq!((result(&rig, BSN).count, rig.status().findings.unwrap().warnings), (1, 1), "after {commits}");
    }
}

#[test]
fn a_new_rule_says_what_it_could_not_see() {
    let rig = read_without(BSN, true);
    // The history still serves it, and the copy no longer has it.
    rig.publisher().delete(A, "oud");
    rig.sync().unwrap();
    rig.restart();
    let found = result(&rig.synced(), BSN);
    assert_eq!((found.count, found.coverage), (0, Some(Coverage { checked: 2400, of: 2401 })));

    let rig = read_without("head-behind", false);
    rig.restart();
    let rig = rig.synced();
    assert_eq!(result(&rig, "head-behind").skipped, Some(SkipReason::NotExamined), "pages are not kept");
    publish(&mut rig.publisher(), A, [2400]);
    assert_eq!(result(&rig.synced(), "head-behind").coverage, Some(Coverage { checked: 1, of: 2401 }));
}
