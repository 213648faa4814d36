//! What a feed says stays text in every document, and its content stays out.

use std::collections::BTreeMap;

use ori_engine::check::{Findings, Level, check_saved};
use ori_feed::Saved;
use ori_report::{Letter, Run, html, json};
use ori_text::Lang;
use serde_json::{Value, json};
use url::Url;

const NOW: i64 = 1_780_000_000_000;
const HOSTILE: &str = "\"><script>alert(1)</script>]]>&amp;\u{1b}[2J\u{202e}\u{ffff}\r\nBcc: x";
/// The same without what acts on a terminal.
const INERT: &str = "\"><script>alert(1)</script>]]>&amp;\u{fffd}[2J\u{fffd}\u{fffd}\u{fffd}\u{fffd}Bcc: x";

/// It lacks a `contentHash`, and more.
fn record(number: u64, id: &str, data: Value) -> Value {
    let resource = json!({ "organisatiecode": "gm0001", "bronidentificatie": id });
    json!({ "sequenceNumber": number, "op": "upsert", "resourceType": "Informatieobject", "resource": resource, "data": data })
}

fn findings(contact: &str, records: &[Value]) -> Findings {
    let service = json!({
        "rol": "bronhouder",
        "organisaties": [{ "organisatiecode": "gm0001", "naam": "Proefdorp" }],
        "resourceTypes": ["Informatieobject"],
        "feedUrl": "https://proefdorp.example/feed",
        "snapshotUrl": "https://proefdorp.example/snapshot",
        "contact": contact,
        "licentie": "https://proefdorp.example/licentie",
    });
    let saved = Saved::parse(format!("{service}{}", json!(records))).unwrap();
    check_saved(&saved, format!("page{HOSTILE}"), i64::MAX, NOW)
}

fn junit(findings: &Findings, lang: Lang) -> String {
    Run::new(findings.clone(), BTreeMap::new(), &[]).junit(|rule| rule.level == Level::Error, lang)
}

fn letter(findings: &Findings) -> Letter {
    Letter::about(findings, Lang::Nl).unwrap()
}

#[test]
fn hostile_text_stays_text() {
    let findings = findings(HOSTILE, &[record(1, HOSTILE, json!({ HOSTILE: "Ã«" }))]);
    let page = html(&findings, Lang::En);
    assert!(page.contains("&quot;&gt;&lt;script&gt;alert(1)") && !page.contains("<script"), "{page}");
    let report = junit(&findings, Lang::En);
    let tree = roxmltree::Document::parse(&report).unwrap();
    assert!(tree.descendants().any(|node| node.has_tag_name("failure") && node.text().unwrap().contains(INERT)));
    let report = json(&findings, Lang::En);
    let finding = report["findings"].as_array().unwrap().iter().find(|each| each["rule"] == "record-schema").unwrap();
    assert_eq!(finding["examples"][0]["key"]["bronidentificatie"], INERT);
    let Letter { subject, body, .. } = letter(&findings);
    assert!(body.contains(INERT) && !subject.contains(['\r', '\n']));
}

#[test]
fn no_document_holds_content_or_a_bsn() {
    let mut delete = record(3, "b", json!({ "titel": "Meegestuurde titel" }));
    (delete["op"], delete["toelichting"]) = (json!("delete"), json!("Bevatte BSN 123456782"));
    let records = [
        record(1, "bsn-111222333", json!({ "titel": "Brief van Jansen, BSN 111222333" })),
        record(2, "b", json!({ "titel": "Ingetrokken titel Ã«", "datumingediend": "Geheime datum" })),
        delete,
    ];
    let findings = findings("mailto:a@b.example", &records);
    for lang in [Lang::Nl, Lang::En] {
        let Letter { body, mail, .. } = Letter::about(&findings, lang).unwrap();
        let documents = [html(&findings, lang), junit(&findings, lang), json(&findings, lang).to_string(), body];
        assert!(documents.iter().all(|document| document.contains("bsn-*********")));
        for secret in ["111222333", "123456782", "Jansen", "Ingetrokken titel", "Meegestuurde", "Geheime"] {
            assert!(documents.iter().chain([&mail.link]).all(|document| !document.contains(secret)), "{secret}");
        }
    }
}

#[test]
fn a_feed_cannot_add_recipients_or_headers_to_the_mail() {
    let contacts = [
        ("mailto:griffie@proefdorp.example", "griffie@proefdorp.example"),
        ("MAILTO:a+b@c.example?bcc=x@y.example&attach=/etc/passwd", "a+b@c.example"),
        ("mailto:a@b.example,x@y.example", ""),
        ("mailto:a@b.example%0D%0ABcc:x@y.example", ""),
        ("javascript:a@b.example", ""),
        ("https://proefdorp.example/contact", ""),
    ];
    for (contact, recipient) in contacts {
        let link = Url::parse(&letter(&findings(contact, &[record(1, "a&cc=x", json!({}))])).mail.link).unwrap();
        assert_eq!((link.scheme(), link.path()), ("mailto", recipient));
        assert_eq!(Vec::from_iter(link.query_pairs().map(|(name, _)| name)), ["subject", "body"]);
    }
}

#[test]
fn a_long_letter_gets_a_link_that_still_opens() {
    let records: Vec<_> = (1..20).map(|number| record(number, &format!("{number:0>200}"), json!({}))).collect();
    let Letter { body, mail, .. } = letter(&findings("mailto:a@b.example", &records));
    assert!(body.len() > 2000 && mail.link.len() <= 1900 && mail.is_shortened);
    assert!(mail.link.contains("record-schema") && mail.link.contains("bijlage"));
}

#[test]
fn there_is_no_letter_about_what_the_griffie_must_mend() {
    let mut findings = findings("mailto:a@b.example", &[record(1, "a", json!({ "titel": "BSN 111222333" }))]);
    assert!(!letter(&findings).body.contains("possible-bsn"));
    findings.results.retain(|result| result.about.id == "possible-bsn");
    assert_eq!((findings.failed().count(), Letter::about(&findings, Lang::Nl)), (1, None));
}

#[test]
fn junit_passes_only_what_has_passed_and_fails_only_errors() {
    let findings = findings("mailto:a@b.example", &[record(1, "a", json!({ "titel": "BSN 111222333" }))]);
    let report = junit(&findings, Lang::En);
    let tree = roxmltree::Document::parse(&report).unwrap();
    let outcome = |rule| {
        let case = tree.descendants().find(|node| node.attribute("name") == Some(rule)).unwrap();
        case.first_element_child().map(|child| child.tag_name().name())
    };
    let outcomes = ["record-schema", "possible-bsn", "sequence-gap", "service-schema"].map(outcome);
    assert_eq!(outcomes, [Some("failure"), Some("skipped"), Some("skipped"), None]);
    let suite = tree.descendants().find(|node| node.has_tag_name("testsuite")).unwrap();
    for (attribute, tag) in [("tests", "testcase"), ("failures", "failure"), ("skipped", "skipped")] {
        let count = suite.descendants().filter(|node| node.has_tag_name(tag)).count();
        assert_eq!(suite.attribute(attribute).unwrap(), count.to_string());
    }
}
