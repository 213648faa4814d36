//! A leak fails a check at any level, and a BSN is masked wherever people read it.

use serde_json::json;

use crate::support::{Publisher, User, members, sheet_xml};

const NUMBER: &str = "999990019";

fn with_bsn() -> (User, Publisher) {
    let feed = Publisher::with_history();
    feed.script().upsert("gm0001", "bezwaar", &format!("Bezwaar, BSN {NUMBER}"));
    (User::new(), feed)
}

#[test]
fn a_leak_comes_first_and_fails_the_run_unless_only_errors_are_to() {
    let (user, feed) = with_bsn();
    let (code, report) = user.verdict(&format!("check {}", feed.origin));
    assert_eq!(
        (code, members(&report["findings"][0], "rule level leak")),
        (1, json!(["possible-bsn", "warning", true]))
    );
    for (gravity, expected) in [("advice", 1), ("warning", 1), ("leak", 1), ("error", 0), ("never", 0)] {
        let words = format!("check {} --offline --fail-on {gravity}", feed.origin);
        assert_eq!(user.verdict(&words).0, expected, "{gravity}");
        assert_eq!(user.output(&format!("{words} --format junit")).contains("<failure"), expected == 1, "{gravity}");
    }
}

#[test]
fn tables_mask_a_bsn_and_records_as_published_say_that_they_hold_one() {
    let (user, feed) = with_bsn();
    user.text(&format!("export {} -o all.xlsx", feed.origin));
    let workbook = sheet_xml(&std::fs::read(user.path("all.xlsx")).unwrap(), 1);
    let [text, csv] = ["text", "csv"].map(|format| user.text(&format!("export {} --format {format}", feed.origin)));
    for table in [workbook, text, csv] {
        assert!(table.contains("*********") && !table.contains(NUMBER), "{table}");
    }
    let (records, note) = user.texts(&format!("export {}", feed.origin));
    assert!(records.contains(NUMBER) && note.contains("1 record in this file may hold a BSN"), "{note}");
}
