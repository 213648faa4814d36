//! `check`, against the program's own `demo`.

use std::fs;
use std::process::Stdio;

use ori_demo::Breach;
use ori_engine::check::catalogue;
use serde_json::{Value, json};

use crate::support::*;

/// The exit code and the report.
fn check(user: &User, words: &str) -> (i32, Value) {
    let output = user.run(&format!("check {words} --format json"));
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap())
}

fn rules(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|entry| entry["rule"].as_str().unwrap()).collect()
}

fn proefdorp(user: &User, breach: &str) -> (Running, String) {
    let mut demo = user.start(&format!("demo --breach {breach}"));
    let origin = demo.line();
    (demo, origin)
}

#[test]
fn each_breach_gives_its_finding_over_http_and_an_error_or_a_leak_gives_1() {
    // Plain HTTP is no fault on loopback.
    for rule in Breach::all().map(Breach::rule).filter(|rule| *rule != "insecure-transport") {
        let user = User::new();
        let (_demo, origin) = proefdorp(&user, rule);
        let (code, report) = check(&user, &origin);
        assert_eq!(rules(&report["findings"]), [rule]);
        let finding = &report["findings"][0];
        assert_eq!(code, i32::from(finding["level"] == "error" || finding["leak"] == true), "{rule}");
    }
}

#[test]
fn every_rule_ends_in_exactly_one_list() {
    let user = User::new();
    let (_demo, origin) = proefdorp(&user, "record-schema");
    let (_, report) = check(&user, &origin);
    let mut listed = ["findings", "passed", "unchecked", "notApplicable"].map(|list| rules(&report[list])).concat();
    let mut all: Vec<String> = catalogue().into_iter().flat_map(|(_, rules)| rules).map(|about| about.id).collect();
    let _ = (listed.sort(), all.sort());
    assert_eq!(listed, all);
    assert_eq!(members(&report["findings"][0], "level count actor"), json!(["error", 1, "supplier"]));
    assert_eq!(
        members(&report["findings"][0]["examples"][0], "sequenceNumber field"),
        json!([13, "data.datumingediend"])
    );
    let mut void = report["notApplicable"].as_array().unwrap().clone();
    let is_for_aggregators =
        |rule: &str| ["chain-", "source-", "withdrawn-"].iter().any(|start| rule.starts_with(start));
    void.retain(|entry| !is_for_aggregators(entry["rule"].as_str().unwrap()));
    assert_eq!(void, [json!({ "rule": "insecure-transport", "reason": "The feed runs on this device." })]);
    assert_eq!(
        user.json(&format!("status {origin}"))["findings"],
        json!({ "leaks": 0, "errors": 1, "warnings": 0, "advice": 0 })
    );
}

#[test]
fn it_tells_what_is_new_and_what_was_fixed() {
    let (user, feed) = (User::new(), Publisher::with_history());
    assert!(user.text(&format!("check {}", feed.origin)).contains("No errors were found in what was checked."));
    feed.script().upsert("gm0001", "a", "FinanciÃ«n");
    assert!(user.text(&format!("check {}", feed.origin)).contains("(1 case, new)"));
    feed.script().upsert("gm0001", "a", "Financiën");
    assert!(user.text(&format!("check {}", feed.origin)).contains("Fixed: garbled-text"));
}

#[test]
fn no_format_holds_retracted_content_or_a_bsn() {
    let (user, feed) = (User::new(), Publisher::start());
    feed.script().upsert("gm0001", "a", "Geheim stuk, BSN 111222333");
    feed.script().upsert("gm0001", "a", "Geheim stuk Ã«");
    feed.script().upsert("gm0002", "b", "Aanvraag, BSN 123456782");
    assert_eq!(rules(&check(&user, &feed.origin).1["findings"]), ["possible-bsn", "garbled-text"]);
    feed.script().redact_naming("gm0001", "a", &[2]);
    for format in ["text", "json", "html", "junit", "letter"] {
        let output = user.run(&format!("check {} --format {format}", feed.origin));
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() == Some(1) && text.contains("redact-incomplete"), "{text}");
        assert!(["Geheim", "111222333", "123456782"].iter().all(|secret| !text.contains(secret)), "{text}");
    }
    assert!(user.cache_holds("Aanvraag") && !user.cache_holds("Geheim"));
}

#[test]
fn the_extension_chooses_the_report_and_offline_needs_no_server() {
    let user = User::new();
    let (demo, origin) = proefdorp(&user, "cache-too-long");
    assert!(user.texts(&format!("check {origin} -o report.html")).1.contains("1 point needs attention"));
    drop(demo);
    user.text(&format!("check {origin} --offline -o report.xml"));
    assert!(fs::read_to_string(user.path("report.html")).unwrap().starts_with("<!DOCTYPE html>"));
    assert!(fs::read_to_string(user.path("report.xml")).unwrap().contains(r#"name="cache-too-long"><skipped"#));
    assert_eq!(user.error(&format!("check {origin} --retries 0"))["code"], "unreachable");
    for words in ["check --format csv", "export --format html"] {
        assert_eq!(user.run(&format!("{words} {origin} --offline")).status.code(), Some(2));
    }
}

#[test]
fn a_feed_too_broken_to_read_is_a_finding() {
    let (user, feed) = (User::new(), Publisher::with_history());
    feed.take_over(0, |stream| respond(stream, "200 OK", b"<html>Onderhoud</html>"));
    let (code, report) = check(&user, &feed.origin);
    assert_eq!((code, rules(&report["findings"]), &report["complete"]), (1, vec!["page-schema"], &json!(false)));
    assert!(rules(&report["unchecked"]).contains(&"record-schema"));
}

#[test]
fn a_restarted_feed_can_be_read_afresh() {
    let (user, feed) = (User::new(), Publisher::with_history());
    feed.script().date_new_records(0);
    user.text(&format!("sync {}", feed.origin));
    feed.script().renumber();
    let output = user.run(&format!("check {}", feed.origin));
    assert!(output.status.code() == Some(1) && String::from_utf8(output.stderr).unwrap().contains("--start-afresh"));
    let (code, report) = check(&user, &format!("{} --start-afresh", feed.origin));
    assert_eq!((code, &report["records"]), (0, &json!(2)));
}

#[test]
fn a_saved_file_is_checked_without_a_copy() {
    let (user, feed) = (User::new(), Publisher::with_history());
    feed.script().redact_naming("gm0001", "a", &[4]);
    let page = feed.script().respond(&format!("{}/ori/v1/feed", feed.origin), 1_780_000_000_000).unwrap().body;
    fs::write(user.path("page.json"), page).unwrap();
    let (code, report) = check(&user, "page.json");
    assert_eq!((code, rules(&report["findings"])), (1, vec!["redact-incomplete"]));
    assert!(rules(&report["unchecked"]).contains(&"sequence-gap") && !user.path("cache").exists());

    let piped =
        user.command("check -").stdin(fs::File::open(user.path("page.json")).unwrap()).stdout(Stdio::null()).status();
    assert_eq!(piped.unwrap().code(), Some(1));
    fs::write(user.path("page.json"), "<html>").unwrap();
    assert_eq!(user.error("check page.json")["code"], "bad_file");
    for missing in ["pgae.json", "saved/page.ndjson", "./page"] {
        assert_eq!(user.error(&format!("check {missing}"))["code"], "input");
    }
}
