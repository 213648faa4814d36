//! `check --baseline` accepts the cases of an earlier report, and no others.

use std::fs;
use std::ops::Range;

use serde_json::{Value, json};

use crate::support::{Publisher, User, members};

const GARBLED: &str = "FinanciÃ«n";
const AGAINST: &str = "--fail-on advice --baseline baseline.json";

fn publish(feed: &Publisher, numbers: Range<u32>, title: &str) {
    numbers
        .for_each(|number| _ = feed.script().upsert("gm0001", &format!("één-{number}"), &format!("{title} {number}")));
}

fn save_baseline(user: &User, what: &str) -> Value {
    user.run(&format!("check {what} --output baseline.json"));
    serde_json::from_slice(&fs::read(user.path("baseline.json")).unwrap()).unwrap()
}

/// As the site saves it.
fn keep_only_examples(user: &User, mut report: Value) {
    for finding in report["findings"].as_array_mut().unwrap() {
        finding.as_object_mut().unwrap().retain(|name, _| !name.starts_with("cases"));
    }
    fs::write(user.path("baseline.json"), report.to_string()).unwrap();
}

/// The exit code, and the new, the accepted and the counted cases of one rule. The cache is new, as in most pipelines.
fn against(user: &User, what: &str, rule: &str) -> (i32, Value) {
    user.text("remove --all");
    let (code, report) = user.verdict(&format!("check {what} {AGAINST}"));
    let finding = report["findings"].as_array().unwrap().iter().find(|finding| finding["rule"] == rule);
    (code, members(&finding.unwrap_or_else(|| panic!("{report}"))["baseline"], "new accepted acceptedByCount"))
}

fn with_garbled_titles(count: u32) -> (User, Publisher, Value) {
    let (user, feed) = (User::new(), Publisher::with_history());
    publish(&feed, 0..count, GARBLED);
    let report = save_baseline(&user, &feed.origin);
    (user, feed, report)
}

#[test]
fn each_kind_of_case_is_accepted_by_its_own_report_in_a_new_cache() {
    // Of a header, any record, a number, an organisation, many records, a file and a feed upstream.
    let rules =
        "cache-too-long head-behind sequence-gap organisation-stale mass-delete retracted-file-reachable chain-missing";
    for rule in rules.split(' ') {
        let user = User::new();
        let mut demo = user.start(&format!("demo --breach {rule}"));
        let origin = demo.line();
        let report = save_baseline(&user, &origin);
        let count = &report["findings"][0]["count"];
        assert_eq!(against(&user, &origin, rule), (0, json!([0, count, 0])), "{rule}");
        keep_only_examples(&user, report);
        assert_eq!(user.verdict(&format!("check {origin} {AGAINST} --offline")).0, 0, "{rule}");
    }
}

#[test]
fn a_new_case_fails_also_beyond_the_examples_and_when_another_was_mended() {
    let (user, feed, _) = with_garbled_titles(25);
    assert_eq!(against(&user, &feed.origin, "garbled-text"), (0, json!([0, 25, 0])));
    let text = user.text(&format!("check {} {AGAINST} --offline --lang nl", feed.origin));
    assert!(
        text.contains("Geaccepteerd volgens de nulmeting:\ngarbled-text") && text.contains("0 nieuw, 25 geacc"),
        "{text}"
    );
    assert!(
        user.text(&format!("check {} {AGAINST} --offline --format junit", feed.origin)).contains(r#"failures="0""#)
    );

    publish(&feed, 14..16, "Financiën");
    publish(&feed, 20..21, "NotariÃ«le akte");
    assert_eq!(against(&user, &feed.origin, "garbled-text"), (0, json!([0, 23, 0])));
    publish(&feed, 77..78, GARBLED);
    assert_eq!(against(&user, &feed.origin, "garbled-text"), (1, json!([1, 23, 0])));
    for format in ["text", "junit", "html"] {
        let output = user.output(&format!("check {} {AGAINST} --offline --format {format}", feed.origin));
        assert!(output.contains("1 new, 23 accepted"), "{output}");
        assert!(output.split("één-").nth(1).unwrap().starts_with("77"), "{output}");
    }
    let harmless = format!("check {} --baseline baseline.json --offline", feed.origin);
    assert_eq!(user.verdict(&harmless).0, 0, "advice fails no run unless it is asked to");
}

#[test]
fn another_fault_in_a_record_that_broke_the_schema_already_is_new() {
    let (user, feed) = (User::new(), Publisher::with_history());
    feed.edit(r#""formaat":"application/pdf""#, r#""formaat":7"#);
    let report = save_baseline(&user, &feed.origin);
    assert_eq!(against(&user, &feed.origin, "record-schema"), (0, json!([0, 4, 0])));
    feed.edit(r#""titel":"Title of c""#, r#""titel":"Title of c","taal":7"#);
    assert_eq!(against(&user, &feed.origin, "record-schema"), (1, json!([1, 3, 0])));
    keep_only_examples(&user, report);
    feed.script().upsert("gm0001", "d", "Title of d");
    assert_eq!(against(&user, &feed.origin, "record-schema"), (1, json!([1, 4, 0])));
}

#[test]
fn a_report_with_only_examples_accepts_the_rest_by_number_and_says_so() {
    let (user, feed, report) = with_garbled_titles(25);
    keep_only_examples(&user, report);
    assert_eq!(against(&user, &feed.origin, "garbled-text"), (0, json!([0, 25, 15])));
    assert!(
        user.text(&format!("check {} {AGAINST} --offline", feed.origin))
            .contains("15 cases are accepted only by number")
    );
    // What a named case leaves is no room for another.
    publish(&feed, 24..25, "Financiën");
    publish(&feed, 77..78, GARBLED);
    assert_eq!(against(&user, &feed.origin, "garbled-text"), (1, json!([1, 24, 15])));
}

#[test]
fn a_leak_is_accepted_only_by_name() {
    let (user, feed) = (User::new(), Publisher::with_history());
    publish(&feed, 0..12, "BSN 999990019, brief");
    let report = save_baseline(&user, &feed.origin);
    assert!(!report.to_string().contains("999990019"));
    assert_eq!(against(&user, &feed.origin, "possible-bsn"), (0, json!([0, 12, 0])));
    keep_only_examples(&user, report);
    assert_eq!(against(&user, &feed.origin, "possible-bsn"), (1, json!([2, 10, 0])));
}

#[test]
fn a_saved_file_has_a_baseline_too() {
    let (user, feed) = (User::new(), Publisher::with_history());
    let save = || {
        let page = feed.script().respond(&feed.feed_url(), 1_780_000_000_000).unwrap().body;
        fs::write(user.path("page.json"), page).unwrap();
    };
    publish(&feed, 0..30, GARBLED);
    save();
    save_baseline(&user, "page.json");
    assert_eq!(against(&user, "page.json", "garbled-text"), (0, json!([0, 30, 0])));
    publish(&feed, 20..21, "Financiën");
    publish(&feed, 77..78, GARBLED);
    save();
    assert_eq!(against(&user, "page.json", "garbled-text"), (1, json!([1, 29, 0])));
    assert_eq!(user.error(&format!("check {} {AGAINST}", feed.origin))["code"], "baseline_other_feed");
}

#[test]
fn it_is_read_as_powershell_saves_it() {
    let (user, feed, report) = with_garbled_titles(2);
    let text = format!("\u{feff}{report:#}\n").replace('\n', "\r\n");
    // `>` first reads the output in the console's code page.
    let redirected = text.replace('é', "├⌐");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(bytes));
    for saved in [text.clone().into_bytes(), utf16(&redirected, u16::to_le_bytes), utf16(&text, u16::to_be_bytes)] {
        fs::write(user.path("baseline.json"), saved).unwrap();
        assert_eq!(against(&user, &feed.origin, "garbled-text"), (0, json!([0, 2, 0])));
    }
}

#[test]
fn what_is_no_baseline_of_this_feed_is_refused() {
    let ((user, feed, report), other) = (with_garbled_titles(2), Publisher::with_history());
    for what in [other.origin.clone(), format!("{} --organisation gm0001", feed.origin)] {
        let error = user.error(&format!("check {what} {AGAINST}"));
        assert_eq!(error["code"], "baseline_other_feed");
        assert!(error["message"].as_str().unwrap().starts_with(&format!("The baseline is of {},", feed.feed_url())));
    }
    let of_other_commands = ["trace {} b", "status {}", "check {}/nothing --organisation x"]
        .map(|words| user.output(&format!("{} --format json", words.replace("{}", &feed.origin))));
    user.text("remove --all");
    for text in
        [String::new(), report.to_string()[..200].to_owned(), "<html>".into()].into_iter().chain(of_other_commands)
    {
        fs::write(user.path("baseline.json"), &text).unwrap();
        assert_eq!(user.error(&format!("check {} {AGAINST}", feed.origin))["code"], "bad_baseline", "{text}");
    }
    assert_eq!(user.error(&format!("check {} --baseline absent.json", feed.origin))["code"], "input");
    assert_eq!(user.json("copies"), json!([]), "that costs no sync");
}
