//! `rules`, `check --rule`, and JUnit of several feeds.

use std::collections::BTreeSet;

use ori_engine::check::catalogue;
use serde_json::{Value, json};

use crate::support::{Publisher, User, members, respond};

/// In any of the report's lists.
fn rules_in(report: &Value) -> BTreeSet<&str> {
    let lists = ["findings", "passed", "unchecked", "notApplicable"].map(|list| report[list].as_array().unwrap());
    lists.into_iter().flatten().map(|entry| entry["rule"].as_str().unwrap()).collect()
}

#[test]
fn every_rule_is_listed_and_explained() {
    let user = User::new();
    let (listed, text) = (user.list("rules"), user.text("rules"));
    let ids = Vec::from_iter(catalogue().into_iter().flat_map(|(_, rules)| rules).map(|about| about.id));
    assert_eq!(Vec::from_iter(listed.iter().map(|rule| rule["rule"].as_str().unwrap())), ids);
    assert!(ids.iter().all(|id| text.contains(id)));
    for rule in listed.iter().filter(|rule| rule["level"] == "error") {
        assert_ne!(rule["contract"]["places"], json!([]), "an error breaks the contract somewhere: {}", rule["rule"]);
    }
    assert_eq!(user.json("rules well-known-missing"), listed[0]);

    let text = user.text("rules Sequence-Gap");
    let parts = [
        "“Garanties van de feed” 4",
        "Bad example\n  #41 upsert doc-1\n  #43 upsert",
        "Good example\n",
        "--breach sequence-gap",
    ];
    assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    let text = user.text("rules cors-missing --lang nl");
    assert!(
        text.contains("// Geen Access-Control") && text.contains("van ORI Inspector zelf") && !text.contains("// No")
    );
    assert!(!user.path("cache").exists());
}

#[test]
fn a_mistyped_rule_is_refused_with_the_one_that_was_meant() {
    for words in ["rules sequence-gaps", "check localhost:1 --rule sequence-gaps"] {
        let output = User::new().run(words);
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && error.contains("exists: 'sequence-gap'"), "{error}");
    }
}

#[test]
fn only_the_chosen_rules_are_judged_and_every_report_says_so() {
    let (user, feed) = (User::new(), Publisher::with_history());
    feed.script().upsert("gm0001", "d", "BSN 999990019");
    let some = format!("check {} --rule record-schema,garbled-text --rule HASH-STALE", feed.origin);
    let (code, report) = user.verdict(&some);
    assert_eq!((code, rules_in(&report)), (0, ["garbled-text", "hash-stale", "record-schema"].into()));
    assert_eq!(members(&report, "requests onlyRules"), json!([null, ["record-schema", "garbled-text", "hash-stale"]]));
    assert_eq!(report["notCovered"][0]["kind"], "rules_left_out");
    for format in ["text", "html"] {
        let output = user.text(&format!("{some} --format {format}"));
        assert!(output.contains("only the rules that were asked for") && !output.contains("verdict clear"), "{output}");
    }
    assert!(user.text(&format!("{some} --format junit")).contains(r#"tests="3""#));

    let report = user.json(&format!("check {} --rule filter-broken", feed.origin));
    assert_eq!(report["passed"][0]["rule"], "filter-broken");
    for chosen in ["", " --rule possible-bsn"] {
        let (code, report) = user.verdict(&format!("check {}{chosen}", feed.origin));
        assert_eq!((code, &report["findings"][0]["rule"]), (1, &json!("possible-bsn")));
    }
}

#[test]
fn a_chosen_rule_sees_an_old_record_mended() {
    let (user, feed) = (User::new(), Publisher::with_history());
    let check = format!("check {} --rule retraction-reason-missing", feed.origin);
    feed.edit(r#""verwijderreden":"#, r#""reden":"#);
    assert_eq!(user.verdict(&check).0, 1);
    feed.edit(r#""reden":"#, r#""verwijderreden":"#);
    assert_eq!(user.verdict(&check).0, 0);
}

#[test]
fn a_feed_that_cannot_be_read_passes_no_chosen_rule() {
    for was_read_before in [false, true] {
        let (user, feed) = (User::new(), Publisher::with_history());
        let check = format!("check {} --rule record-schema --retries 0", feed.origin);
        if was_read_before {
            user.text(&check);
        }
        feed.take_over(0, |stream| respond(stream, "200 OK", b"<html>Onderhoud</html>"));
        let (code, report) = user.verdict(&check);
        assert_eq!((code, &report["findings"][0]["rule"]), (1, &json!("page-schema")));
    }
}

#[test]
fn junit_tells_feeds_and_organisations_apart() {
    let (user, one, other) = (User::new(), Publisher::with_history(), Publisher::with_history());
    let narrowed = |feed: &Publisher, code| format!("{} --organisation {code}", feed.origin);
    let checked = [one.origin.clone(), narrowed(&one, "gm0001"), narrowed(&one, "gm0002"), narrowed(&other, "gm0001")];
    let reports = checked.map(|what| user.text(&format!("check {what} --rule record-schema --format junit")));
    for start in [r#"<testsuite name=""#, r#"classname=""#] {
        let names = reports.iter().map(|xml| xml.split(start).nth(1).unwrap().split('"').next().unwrap());
        assert_eq!(BTreeSet::from_iter(names).len(), 4, "{reports:?}");
    }
}
