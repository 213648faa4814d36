//! A check is polite, and says how much it covered.

use ori_engine::check::REQUEST_BUDGET;
use ori_feed::RequestKind;

use super::*;

fn large() -> Rig {
    open(proefdorp(|publisher| {
        publisher.set_page_size(5);
        publish(publisher, P, 1..=1200);
        (1..=100).for_each(|number| _ = publisher.delete(P, &format!("doc-{}", number * 7)));
    }))
    .synced()
}

#[test]
fn it_keeps_to_the_budget_and_calls_a_sample_a_sample() {
    let rig = large();
    rig.network.requests.take();
    let findings = rig.check();
    assert!(rig.network.requests.borrow().len() <= REQUEST_BUDGET as usize);
    for rule in ["history-rewritten", "snapshot-mismatch", "retracted-file-reachable", "file-unreachable"] {
        assert_passes(&findings, rule);
        let coverage = result(&findings, rule).coverage.unwrap();
        assert!(0 < coverage.checked && coverage.checked < coverage.of, "{rule}: {coverage:?}");
    }
}

#[test]
fn a_full_check_covers_everything() {
    let findings = large().check_with(true);
    assert!(findings.probing.unwrap().requests > REQUEST_BUDGET);
    for rule in ["history-rewritten", "snapshot-mismatch", "retracted-still-resolves", "file-unreachable"] {
        assert_passes(&findings, rule);
        assert!(result(&findings, rule).coverage.is_none_or(|coverage| coverage.checked == coverage.of), "{rule}");
    }
}

#[test]
fn no_file_is_asked_for_whole() {
    let rig = open(breaking("retracted-file-reachable"));
    rig.check();
    let request_kinds = rig.network.request_kinds.borrow();
    let of_files: Vec<_> = request_kinds.iter().filter(|(url, _)| url.path().ends_with(".pdf")).collect();
    assert!(of_files.len() > 3);
    assert!(
        of_files.iter().all(|(_, request_kind)| matches!(request_kind, RequestKind::Head | RequestKind::WithoutBody))
    );
}

#[test]
fn a_server_that_asks_for_rest_gets_it() {
    let rig = open(proefdorp(|_| {})).synced();
    rig.network.intercept(|url, _| {
        (parameter(url, "limit").as_deref() == Some("1")).then(|| answer(url, 429, &[("retry-after", "600")], ""))
    });
    rig.network.requests.take();
    let findings = rig.check();
    let requests = rig.network.requests.take();
    let refused = requests.iter().position(|(_, url)| parameter(url, "limit").as_deref() == Some("1")).unwrap();
    assert!(requests[refused + 1].0 - requests[refused].0 >= 600 * SECOND);
    assert_eq!(failed(&findings), [""; 0]);
    assert!(matches!(result(&findings, "history-rewritten").skipped, Some(SkipReason::NoAnswer(_))));
}
