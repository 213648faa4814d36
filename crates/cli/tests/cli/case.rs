//! `case`: from where a document is to its fact sheet.

use serde_json::json;

use crate::support::{Publisher, User, members};

#[test]
fn a_case_gives_requests_until_it_is_gone_and_then_a_fact_sheet_without_content() {
    let (user, source) = (User::new(), Publisher::with_history());
    source.script().upsert("gm0001", "bezwaar", "Bezwaar van de buurman");
    let aggregator = Publisher::reading(&source);
    let case = format!("case {} bezwaar", source.origin);
    let holder = aggregator.origin.trim_start_matches("http://");
    let facts = format!("--reference Z-17 --discovered 29-3-2026T14.30 --sent {holder}=2026-03-29T15:00");
    let (code, opened) = user.verdict(&format!("{case} --also {} {facts}", aggregator.origin));
    assert_eq!(
        (code, members(&opened, "stage reference discoveredAt")),
        (1, json!(["not_retracted", "Z-17", "2026-03-29T12:30:00Z"]))
    );
    assert_eq!(members(&opened["holders"][1], "requestSentAt goneAt"), json!(["2026-03-29T13:00:00Z", null]));
    let letters = user.output(&format!("{case} --offline --format letter"));
    assert_eq!(
        (letters.matches("Request to remove").count(), letters.matches("with a redact").count()),
        (2, 1),
        "{letters}"
    );

    source.script().redact("gm0001", "bezwaar");
    let (code, retracted) = user.verdict(&case);
    assert!(code == 1 && retracted["holders"][0]["goneAt"].is_string() && retracted["holders"][1]["goneAt"].is_null());

    aggregator.take_from(&source);
    // The watch takes it from here.
    user.text(&format!("watch {} --once", source.origin));
    let (code, listed) = user.verdict(&format!("case {}", source.origin));
    assert_eq!((code, members(&listed[0], "open reference")), (0, json!([false, "Z-17"])));
    let sheet = user.text(&format!("case {} Z-17 --offline --format html --lang nl", source.origin));
    for part in ["Feitenblad", "Z-17", "29 mrt 2026, 14:30", "Voor het eerst weg gezien", "geen juridisch advies"] {
        assert!(sheet.contains(part), "{part}: {sheet}");
    }
    assert!(!sheet.contains("buurman") && !letters.contains("buurman") && !user.cache_holds("buurman"));
}

#[test]
fn a_backup_without_the_case_does_not_replace_the_copy_unasked() {
    let (user, feed) = (User::new(), Publisher::with_history());
    user.text(&format!("sync {}", feed.origin));
    user.text(&format!("backup {} -o before.oribackup", feed.origin));
    user.verdict(&format!("case {} a", feed.origin));
    let error = user.error("restore before.oribackup");
    assert!(error["code"] == "copy_knows_more" && error["message"].as_str().unwrap().contains("1 case"), "{error}");
}

#[test]
fn a_copy_with_an_open_case_is_not_removed_unasked() {
    let (user, feed) = (User::new(), Publisher::with_history());
    user.verdict(&format!("case {} a", feed.origin));
    for which in [feed.origin.as_str(), "--all"] {
        let error = user.error(&format!("remove {which}"));
        assert!(error["code"] == "open_cases" && error["message"].as_str().unwrap().ends_with("/a."), "{error}");
    }
    assert_eq!(user.twin().list("remove --all --with-cases").len(), 1);
    user.verdict(&format!("case {} a --close", feed.origin));
    assert_eq!(user.list("remove --all").len(), 1);
}

#[test]
fn what_is_not_there_is_named() {
    let (user, feed) = (User::new(), Publisher::with_history());
    assert_eq!(user.error(&format!("case {} nothing", feed.origin))["code"], "unknown_resource");
    assert_eq!(user.error(&format!("case {} a --offline", feed.origin))["code"], "no_case");
    let error = user.error(&format!("case {} a --sent elders.example=2026-03-29T15:00", feed.origin));
    assert!(error["advice"].as_str().unwrap().contains("127.0.0.1"), "{error}");
    for moment in ["29-03-2026", "29-03-26T14:30", "2999-03-29T14:30"] {
        assert_eq!(user.error(&format!("case {} a --discovered {moment}", feed.origin))["code"], "usage");
    }
}

#[test]
fn a_key_in_the_list_is_masked_and_cannot_act_on_the_terminal() {
    let (user, feed, id) = (User::new(), Publisher::with_history(), "bsn-111222333\u{1b}c");
    feed.script().upsert("gm0001", id, "Bezwaar");
    user.verdict(&format!("case {} {id}", feed.origin));
    let list = user.output(&format!("case {}", feed.origin));
    assert!(list.starts_with("gm0001/Informatieobject/bsn-*********\u{fffd}c "), "{list:?}");
}
