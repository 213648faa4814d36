//! Saved pages, as people save them.

use ori_engine::check::check_saved;
use ori_engine::query::STALE_AFTER;
use ori_feed::{Saved, SavedError};

use super::*;

fn fetched(rule: &str, path: &str) -> Value {
    let now = Time::default().now();
    let response =
        Specimen::new(ORIGIN, Breach::named(rule).unwrap(), now).respond(&format!("{ORIGIN}/ori/v1/{path}"), now);
    serde_json::from_slice(&response.unwrap().body).unwrap()
}

fn of(bytes: impl AsRef<[u8]>) -> Findings {
    check_saved(
        &ori_import::UserFile::read(bytes.as_ref()).saved().unwrap(),
        "page.json".into(),
        STALE_AFTER,
        Time::default().now(),
    )
}

fn lines(page: &Value, end: &str) -> String {
    page["records"].as_array().unwrap().iter().map(|record| format!("{record}{end}")).collect()
}

#[test]
fn a_page_shows_what_needs_no_server() {
    let rules = [
        "page-schema",
        "head-behind",
        "sequence-order",
        "no-op-upsert",
        "hash-stale",
        "record-schema",
        "upsert-incomplete",
        "retraction-carries-data",
        "redact-incomplete",
        "redact-wrong-target",
        "personal-data-not-redacted",
        "possible-bsn",
    ];
    for rule in rules {
        assert_only(&of(fetched(rule, "feed").to_string()), rule);
    }
    assert_only(&of(fetched("snapshot-not-upsert", "snapshot").to_string()), "snapshot-not-upsert");
    assert_only(&of(fetched("organisation-stale", "").to_string()), "organisation-stale");
}

#[test]
fn what_needs_a_server_is_not_checked() {
    for path in ["feed", "feed?limit=5", "snapshot", "feed?resourceType=Agendapunt"] {
        let findings = of(fetched("none", path).to_string());
        assert_passes(&findings, "record-schema");
        for rule in ["sequence-gap", "filter-broken", "reference-dangling", "cors-missing", "redacted-still-served"] {
            assert_skips(&findings, rule, SkipReason::NeedsServer);
        }
        assert_skips(&findings, "service-schema", SkipReason::NotInFile);
    }
}

#[test]
fn the_way_of_saving_makes_no_difference() {
    let page = fetched("record-schema", "feed");
    let utf16: Vec<u8> = format!("\u{feff}{page:#}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for variant in [format!("\u{feff}{page:#}\r\n").into(), format!("\n\n[{page}]").into(), utf16] {
        assert_eq!(of(variant), of(page.to_string()));
    }
    let plain = of(lines(&page, "\n"));
    assert_only(&plain, "record-schema");
    for variant in [lines(&page, "\r\n\r\n"), format!("{:#}", page["records"]), lines(&page, "\n").trim().to_owned()] {
        assert_eq!(of(variant), plain);
    }
}

#[test]
fn records_in_another_order_raise_no_alarm() {
    let mut page = fetched("none", "feed");
    page["records"].as_array_mut().unwrap().reverse();
    assert_passes(&of(lines(&page, "\n")), "record-schema");
}

#[test]
fn a_broken_line_is_one_bad_record() {
    let findings = of(lines(&fetched("none", "feed"), "\n") + "{\"sequenceNumber\": 14, \"op\n");
    assert_only(&findings, "record-schema");
    assert_eq!(findings.subject.records, 12);
    assert_eq!(result(&findings, "record-schema").examples[0].note, Some(ori_engine::check::Note::LineNotJson(13)));
}

#[test]
fn what_is_no_page_is_refused_with_its_cause() {
    let page = fetched("none", "feed").to_string();
    let cases = [
        (" \n", SavedError::Empty),
        ("<!doctype html>", SavedError::Html),
        (&format!("HTTP/2 200\n\n{page}"), SavedError::WithHeaders),
        (&page[..900], SavedError::CutOff),
        ("a;b\n1;2", SavedError::NotJson { line: 1, column: 1 }),
        (r#"{"name":"other"}"#, SavedError::OtherJson),
        (r#"{"records":7}"#, SavedError::BrokenPage),
    ];
    for (text, error) in cases {
        assert_eq!(Saved::parse(text.into()).err(), Some(error));
    }
}
