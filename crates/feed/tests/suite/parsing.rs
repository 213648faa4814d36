//! Broken input gives a value and a list of problems.

use ori_feed::{Expected, Failure, Op, Page, PageKind, Problem, ProblemKind, Reason, Record, Service};
use serde_json::json;

use crate::support::*;

const BASE: &str = "https://raad.example/ori/v1/";
const UPSERT: &str = r#"{"sequenceNumber":7,"op":"upsert","resourceType":"Vergadering",
    "resource":{"organisatiecode":"gm0001","bronidentificatie":"v-1"},"storedAt":"2026-01-05T10:00:00+01:00",
    "data":{"dossiertype":"vergadering","bronidentificatie":"v-1","organisatie":{"gemeente":"gm0001","naam":"Proefdorp"},
    "naam":"Raad","vergaderdatum":"2026-01-08","agendapunten":[{"bronidentificatie":"a-1"},{"bronidentificatie":"a-2"}]}}"#;

fn page(body: &str) -> Result<Page, Failure> {
    Page::parse(ok(BASE, body), PageKind::Feed)
}

/// Reads `text` from between two good records, which it may not harm.
fn record(text: &str) -> Record<'static> {
    let page = page(&format!(r#"{{"records":[{UPSERT},{text},{UPSERT}],"cursor":"c","head":9,"hasMore":false}}"#));
    let page = page.unwrap();
    let [before, record, after] = page.records().collect::<Vec<_>>().try_into().unwrap();
    assert!(page.problems.is_empty() && before.envelope.problems.is_empty() && after.body == UPSERT);
    owned(record)
}

fn changed(from: &str, to: &str) -> String {
    assert!(UPSERT.contains(from));
    UPSERT.replacen(from, to, 1)
}

fn listed(problems: &[Problem]) -> Vec<(&str, ProblemKind)> {
    problems.iter().map(|problem| (problem.path.as_str(), problem.kind)).collect()
}

#[test]
fn a_flawed_record_names_its_field_and_keeps_its_key_and_text() {
    let deep = format!("{}{}", "[".repeat(5000), "]".repeat(5000));
    let cases = [
        (":7,", r#":"7","#, "sequenceNumber", ProblemKind::Not(Expected::PositiveInteger)),
        ("upsert", "UPSERT", "op", ProblemKind::UnknownValue),
        (r#""Vergadering""#, r#""vergadering""#, "resourceType", ProblemKind::UnknownValue),
        ("gm0001", "GM0001", "resource.organisatiecode", ProblemKind::Not(Expected::OrganisationCode)),
        ("gm0001", "", "resource.organisatiecode", ProblemKind::Not(Expected::OrganisationCode)),
        ("v-1", "", "resource.bronidentificatie", ProblemKind::Empty),
        (r#""resource":"#, r#""bron":"#, "resource", ProblemKind::Missing),
        ("+01:00", "", "storedAt", ProblemKind::Not(Expected::DateTime)),
        ("2026-01-08", "2026-02-30", "data.vergaderdatum", ProblemKind::Not(Expected::Date)),
        (r#""a-2""#, r#""a-2","url":"geen adres""#, "data.agendapunten[1].url", ProblemKind::Not(Expected::Uri)),
        ("a-2", "a-1", "data.agendapunten", ProblemKind::Repeated),
        (r#":"vergadering""#, r#":"aanwezigeDeelnemer""#, "data.dossiertype", ProblemKind::UnknownValue),
        ("Raad", r"Raad \ud83d", "data", ProblemKind::Unreadable),
        (r#""Raad""#, &deep, "data", ProblemKind::Unreadable),
        (r#""Raad""#, "1e999", "data", ProblemKind::Unreadable),
        (r#""op""#, r#""extra\udc00":1,"op""#, "", ProblemKind::Unreadable),
    ];
    let key = record(UPSERT).envelope.key;
    for (from, to, path, kind) in cases {
        let text = changed(from, to);
        let Record { envelope, body, .. } = record(&text);
        assert_eq!(listed(&envelope.problems), [(path, kind)], "{from}");
        assert_eq!((envelope.number, envelope.op, &envelope.key), (Some(7), Op::Upsert, &key), "{from}");
        assert!(body == text && envelope.fingerprints.is_some(), "{from}");
    }
}

#[test]
fn half_an_emoji_costs_one_character() {
    let title = record(&changed("Raad", r"é \\ud83d \ud83d\ude00 \ude00\ud83d")).listing.title;
    assert_eq!(title.as_deref(), Some("é \\ud83d 😀 \u{fffd}\u{fffd}"));
}

#[test]
fn what_is_no_object_is_kept_as_it_came() {
    for text in ["null", "17", "\"tekst\"", "[{}]"] {
        let Record { envelope, body, .. } = record(text);
        assert_eq!(listed(&envelope.problems), [("", ProblemKind::Not(Expected::Object))]);
        assert_eq!((envelope.op, envelope.key, &*body), (Op::Unknown, None, text));
    }
}

#[test]
fn data_on_a_retraction_is_dropped_however_broken_the_record() {
    for op in [r#""delete""#, r#""Redact""#, r#""redact","x\ud800":1"#, r#""delete","data":{"naam":"Raad"}"#] {
        let Record { envelope, listing, body, .. } = record(&changed(r#""upsert""#, op));
        assert!(envelope.op.is_retraction() && envelope.key.is_some() && envelope.reason == Reason::Unknown, "{op}");
        assert!(listed(&envelope.problems).contains(&("data", ProblemKind::DataOnRetraction)), "{op}");
        assert!(!format!("{envelope:?}{listing:?}{body}").contains("Raad") && body.contains("storedAt"), "{op}");
    }
}

#[test]
fn what_is_no_page_is_named() {
    let cases = [
        ("\n<!doctype html>", Failure::Html),
        ("", Failure::NotJson),
        ("Service Unavailable", Failure::NotJson),
        (r#"{"records":[{"op":"ups"#, Failure::CutOff),
        (r#"{"records":[]}<b>Warning</b>"#, Failure::NotJson),
        ("[]", Failure::OtherJson),
        (r#"{"records":null,"hasMore":false}"#, Failure::OtherJson),
        (r#"{"records":{}}"#, Failure::OtherJson),
        (r#"{"records":[],"hasMore":true,"cursor":""}"#, Failure::NoCursor),
    ];
    for (body, failure) in cases {
        assert_eq!(page(body).err(), Some(failure), "{body}");
    }
}

#[test]
fn a_flawed_page_is_read_as_far_as_it_goes() {
    let page = page("\u{feff}{\"records\":[{}],\"cursor\":12,\"head\":\"30\",\"extra\":[]}").unwrap();
    assert_eq!((page.cursor.as_deref(), page.head, page.has_more), (Some("12"), Some(30), true));
    assert_eq!(
        listed(&page.problems),
        [
            ("cursor", ProblemKind::Not(Expected::Text)),
            ("head", ProblemKind::Not(Expected::Integer)),
            ("hasMore", ProblemKind::Missing)
        ]
    );
}

#[test]
fn a_flawed_service_document_is_used_as_far_as_it_goes() {
    let text = r#"{"rol":"Aggregator","feedUrl":"","snapshotUrl":"stand?raad=7&limit=5",
        "organisaties":[{"organisatiecode":"GM0001","naam":"Dorp \ud83d"},{"naam":"Zonder code"}]}"#;
    let service = Service::parse(&ok(BASE, text)).unwrap();
    assert_eq!((service.feed_url.as_str(), service.role.is_some()), ("https://raad.example/ori/v1/feed", true));
    assert_eq!(Vec::from_iter(service.organisations.iter().map(|entry| entry.code.as_str())), ["gm0001"]);
    assert!(listed(&service.problems).contains(&("organisaties[1].organisatiecode", ProblemKind::Missing)));
    let url = service.page_url(PageKind::Snapshot, Some("a+b/c="), Some("gm0001"), 10);
    assert_eq!(url.as_str(), format!("{BASE}stand?raad=7&cursor=a%2Bb%2Fc%3D&organisatiecode=gm0001&limit=10"));
}

#[test]
fn an_organisation_with_a_blank_name_goes_by_its_code() {
    let mut document = service(BASE);
    document["organisaties"][0]["naam"] = json!(" ");
    let service = Service::parse(&ok(BASE, &document.to_string())).unwrap();
    assert_eq!((&service.organisations[0].name, service.organisations[0].name_or_code()), (&None, "gm0001"));
}

#[test]
fn history_is_limited_by_a_start_date_or_a_retention() {
    let is_limited = |(name, value): (&str, &str)| {
        let mut document = service(BASE);
        document[name] = json!(value);
        Service::parse(&ok(BASE, &document.to_string())).unwrap().has_limited_history()
    };
    let members = [("extra", ""), ("retentie", "Permanent"), ("retentie", "P2Y"), ("historieVanaf", "2026-01-01")];
    assert_eq!(members.map(is_limited), [false, false, true, true]);
}
