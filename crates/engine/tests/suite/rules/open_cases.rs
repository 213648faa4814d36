//! A finding is fixed only when that same case is seen mended; and what an answer to a file means.

use ori_engine::Grade;
use ori_engine::check::Note;
use ori_engine::query::FindingsQuery;
use ori_feed::Response;
use url::Url;

use super::*;
use crate::support::world::{edit_json, replace_answer};

const LEAK: &str = "retracted-file-reachable";

fn documents(count: u32) -> Rig {
    let rig = Rig::of_documents(count, 1000);
    add_meeting(&mut rig.publisher(), B);
    rig.synced()
}

fn is_file_of(document: u32, url: &Url) -> bool {
    url.path().starts_with(&format!("/bestanden/{A}/doc-{document}/"))
}

fn answer_where(rig: &Rig, is_meant: impl Fn(&Url) -> bool + 'static, status: u16, media_type: &'static str) {
    rig.network.tamper(move |url, response| {
        if is_meant(url) {
            replace_answer(response, status, media_type);
        }
    });
}

/// How many cases, how many of those were not checked, and whether it is fixed.
fn state(findings: &Findings, rule: &str) -> (u64, u64, bool) {
    let result = result(findings, rule);
    (result.count, result.unconfirmed, result.is_fixed())
}

#[test]
fn a_leaked_file_stays_open_while_its_server_fails_and_another_is_gone() {
    let rig = documents(4);
    [1, 2].into_iter().for_each(|document| _ = rig.publisher().redact(A, &format!("doc-{document}")));
    answer_where(&rig, |url| is_file_of(1, url), 200, "application/pdf");
    assert_eq!(state(&rig.check(), LEAK), (1, 0, false));
    for (status, media_type) in [(500, "text/plain"), (200, "text/html"), (200, "text/plain")] {
        answer_where(&rig, |url| is_file_of(1, url), status, media_type);
        rig.restart();
        assert_eq!(state(&rig.check(), LEAK), (1, 1, false), "{status} {media_type}");
        assert!(rig.status().has_leak());
    }
    rig.network.restore();
    assert_eq!((state(&rig.check(), LEAK), rig.status().has_leak()), ((0, 0, true), false));
}

#[test]
fn any_finding_of_a_check_is_open_during_an_outage_and_then_fixed() {
    type Spoil = fn(&Url, &mut Response);
    let cases: [(&str, &str, Spoil); 3] = [
        ("file-unreachable", "/bestanden/", |url, response| {
            if is_file_of(2, url) {
                replace_answer(response, 404, "text/html");
            }
        }),
        ("snapshot-mismatch", "/snapshot", |url, response| {
            if url.path().ends_with("/snapshot") {
                response.text = response.text.replace("Nota 2.", "Iets anders");
            }
        }),
        ("resource-unreachable", "/portaal/", |url, response| {
            if url.path().starts_with("/portaal/") && url.path().ends_with("/doc-2") {
                replace_answer(response, 404, "text/html");
            }
        }),
    ];
    for (rule, part, spoil) in cases {
        let rig = documents(3);
        rig.network.tamper(spoil);
        assert_eq!(state(&rig.check(), rule), (1, 0, false), "{rule}");
        answer_where(&rig, move |url| url.path().contains(part), 503, "text/plain");
        let during = rig.check();
        assert_eq!(state(&during, rule), (1, 1, false), "{rule}");
        assert!(
            during.verdict().grade() <= Grade::Concern && rig.status().findings_verdict().grade() <= Grade::Concern
        );
        rig.network.restore();
        assert_eq!(state(&rig.check(), rule), (0, 0, true), "{rule}");
    }
}

#[test]
fn a_failing_feed_is_not_found_sound() {
    let rig = documents(3);
    let checked_at = rig.check().at;
    answer_where(&rig, |_| true, 500, "text/plain");
    rig.time.advance(HOUR);
    rig.sync().unwrap_err();
    let findings = rig.ask(FindingsQuery::default());
    assert_eq!((findings.subject.failing_since, findings.verdict().grade()), (Some(checked_at), Grade::Unknown));
}

#[test]
fn a_lasting_refusal_of_some_live_files_is_a_finding_and_of_all_is_not_checked() {
    for status in [400, 401, 403] {
        let rig = documents(4);
        answer_where(&rig, |url| is_file_of(1, url) || is_file_of(4, url), status, "text/html");
        let findings = rig.check();
        assert_eq!((failed(&findings), result(&findings, "file-unreachable").count), (vec!["file-unreachable"], 2));

        let rig = documents(4);
        answer_where(&rig, |url| url.path().starts_with("/bestanden/"), status, "text/html");
        assert_skips(&rig.check(), "file-unreachable", SkipReason::Inconclusive);
    }
}

#[test]
fn a_line_of_text_is_not_a_pdf() {
    let rig = documents(3);
    rig.publisher().redact(A, "doc-1");
    answer_where(&rig, |url| is_file_of(1, url) || is_file_of(2, url), 200, "text/plain; charset=utf-8");
    let findings = rig.check();
    assert_only(&findings, "file-unreachable");
    assert_eq!(result(&findings, "file-unreachable").examples[0].note, Some(Note::NotTheFile));
    assert_eq!(result(&findings, LEAK).skipped, Some(SkipReason::Inconclusive));
}

#[test]
fn the_sample_moves_on_until_it_has_met_every_file() {
    let rig = documents(60);
    rig.network.requests.take();
    (0..3).for_each(|_| drop(rig.check()));
    let requests = rig.network.requests.take();
    assert_eq!(
        Vec::from_iter((1..=60).filter(|document| !requests.iter().any(|(_, url)| is_file_of(*document, url)))),
        [0; 0]
    );

    answer_where(&rig, |url| is_file_of(37, url), 404, "text/html");
    let counts = Vec::from_iter((0..5).map(|_| result(&rig.check(), "file-unreachable").count));
    assert!(counts.is_sorted() && counts[2] == 1, "once found, it stays: {counts:?}");
}

#[test]
fn own_addresses_that_give_404_are_a_finding() {
    let rig = documents(3);
    answer_where(&rig, |url| url.path().contains("/organisaties/"), 404, "text/html");
    let findings = rig.check();
    assert_eq!(result(&findings, "resource-unreachable").count, 4);
    assert_eq!(result(&findings, "resource-unreachable").examples[0].field.as_deref(), Some("resourceUrl"));
}

#[test]
fn a_resource_without_a_usable_address_is_not_checked() {
    for (spoilt, skipped, coverage) in [("doc-2", None, Some((2, 3))), ("doc-", Some(SkipReason::NoAddresses), None)] {
        let rig = Rig::of_documents(3, 1000);
        rig.network.tamper(move |_, response| {
            edit_json(response, |page| {
                for record in records(page) {
                    if record["resource"]["bronidentificatie"].as_str().is_some_and(|id| id.starts_with(spoilt)) {
                        record["resourceUrl"] = json!("urn:stuk");
                        record["data"]["webpaginalink"] = json!("urn:stuk");
                    }
                }
            });
        });
        let findings = rig.check();
        let rule = result(&findings, "resource-unreachable");
        assert_eq!((&rule.skipped, rule.coverage.map(|seen| (seen.checked, seen.of))), (&skipped, coverage));
    }
}

#[test]
fn a_null_next_from_page_two_on_is_a_finding() {
    for page_size in [2, 1000] {
        let rig = Rig::of_documents(7, page_size);
        add_meeting(&mut rig.publisher(), B);
        rig.network.tamper(|url, response| {
            if url.path().ends_with("/feed")
                && url.query().is_some_and(|query| query.contains("cursor"))
                && response.is_success()
            {
                edit_json(response, |page| page["next"] = Value::Null);
            }
        });
        assert_only(&rig.check(), "next-mismatch");
    }
}
