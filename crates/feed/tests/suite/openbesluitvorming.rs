//! The adapter, on messages made for these tests.

use ori_feed::{Failure, Op, Page, PageKind, ProblemKind, Record, Role, Service};
use serde_json::{Value, json};

use crate::support::*;

const STATUS: &str = "https://besluiten.example/api/status";

fn status() -> String {
    let status = json!({
        "windowHours": 36,
        "suppliers": [{ "supplier": "ibabs", "label": "iBabs" }],
        "sources": [
            { "sourceKey": "waterdam", "label": "Waterdam", "organizationType": "gemeente", "supplier": "ibabs",
              "cbsId": "GM0001", "state": "ok", "lastSuccessAt": "1970-01-01T00:00:05.000Z" },
            { "sourceKey": "ws-waterdam", "label": "Waterdam", "organizationType": "waterschap", "supplier": "eigen" },
            { "sourceKey": "ouddorp", "label": "Ouddorp", "cbsId": "GM0001", "state": "discontinued" },
        ],
    });
    status.to_string()
}

fn service() -> Service {
    Service::parse(&ok(STATUS, &status())).unwrap()
}

fn page(headers: &[(&str, &str)], body: &str) -> Result<Page, Failure> {
    service().parse_page(response(STATUS, 200, headers, body), PageKind::Feed)
}

fn records(body: &str) -> Vec<Record<'static>> {
    let page = page(&[("X-Has-More", "false"), ("X-Next-Cursor", "9")], body).unwrap();
    page.records().map(owned).collect()
}

fn line(op: &str, entity_type: &str, payload: Value) -> String {
    let record = json!({
        "seq": 0, "op": op, "time": "1970-01-01T00:00:07Z", "entity_id": "e:1", "entity_type": entity_type,
        "source_key": "waterdam", "supplier": "ibabs", "payload": payload,
    });
    record.to_string()
}

#[test]
fn it_is_found_by_its_status_from_any_address_on_any_host() {
    let web = Web::default().with(STATUS, ok(STATUS, &status()));
    let paths =
        [("", 4), ("/zoeken?q=bomen", 7), ("/api/status", 1), ("/api/export/changes?source=waterdam&cursor=5", 1)];
    for (path, requests) in paths {
        let (found, steps) = web.search(&format!("besluiten.example{path}"));
        assert_eq!((found, steps.len()), (Ok(vec![service()]), requests), "{path}");
    }
}

#[test]
fn another_status_is_no_feed_but_a_busy_one_is_not_ruled_out() {
    for body in [r#"{"status":"ok"}"#, r#"{"sources":[{"key":"a"}]}"#, r#"{"windowHours":1,"sources":[{"id":1}]}"#] {
        assert_eq!(Web::default().with(STATUS, ok(STATUS, body)).find("besluiten.example"), Err(Failure::NoFeed));
    }
    let busy = Web::default().with(STATUS, response(STATUS, 429, &[], r#"{"error":"Rustig aan"}"#));
    assert_eq!(busy.find("besluiten.example"), Err(Failure::Status { status: 429, detail: Some("Rustig aan".into()) }));
}

#[test]
fn sources_are_organisations_with_a_feed_each() {
    let service = service();
    assert_eq!((service.role, service.per_organisation, service.problems.len()), (Some(Role::Aggregator), true, 0));
    let sources = service.organisations.iter().map(|source| {
        let name = source.name.as_deref().unwrap();
        (source.code.as_str(), name, source.supplier.as_deref(), source.updated_at, source.discontinued)
    });
    assert_eq!(
        Vec::from_iter(sources),
        [
            ("waterdam", "Waterdam (gemeente)", Some("iBabs"), Some(5000), false),
            ("ws-waterdam", "Waterdam (waterschap)", Some("eigen"), None, false),
            ("ouddorp", "Ouddorp", None, None, true),
        ]
    );
    let url = service.narrowed_to(Some("ouddorp")).page_url(PageKind::Snapshot, Some("e:1"), None, 5);
    assert_eq!(url.as_str(), "https://besluiten.example/api/export/snapshot?cursor=e%3A1&source=ouddorp&limit=5");
}

#[test]
fn a_meeting_gets_the_contracts_envelope_and_keeps_only_the_ids_of_its_documents() {
    let document = |id| json!({ "id": id, "name": "Geheim", "original_url": "https://geheim.example" });
    let sub_item = json!({ "name": "Wonen", "documents": [document("d:2"), { "name": "Geheim" }] });
    let agenda = json!([{ "documents": [document("d:1")], "agenda_items": [sub_item] }]);
    let payload = json!({ "name": "Raad", "agenda": agenda, "attachment": ["d:1", document("d:3")] });
    let record = records(&line("upsert", "Meeting", payload)).remove(0);
    let expected = json!({
        "sequenceNumber": 0, "op": "upsert", "storedAt": "1970-01-01T00:00:07Z", "resourceType": "Vergadering",
        "resource": { "organisatiecode": "waterdam", "bronidentificatie": "e:1" }, "supplier": "ibabs",
        "data": {
            "name": "Raad",
            "agenda": [{ "documents": ["d:1"], "agenda_items": [{ "name": "Wonen", "documents": ["d:2", null] }] }],
            "attachment": ["d:1", "d:3"],
        },
    });
    assert_eq!(serde_json::from_str::<Value>(&record.body).unwrap(), expected);
    let envelope = record.envelope;
    assert_eq!((envelope.number, envelope.stored_at, envelope.problems), (Some(0), Some(7000), vec![]));
}

#[test]
fn every_type_has_its_title_date_and_file() {
    let cases = [
        ("Meeting", json!({ "name": "t", "start_date": "d", "last_discussed_at": "x" }), "Vergadering", None),
        (
            "Document",
            json!({ "file_name": "t", "date_modified": "d", "original_url": "f" }),
            "Informatieobject",
            Some("f"),
        ),
        ("Motion", json!({ "name": "t", "date": "d" }), "Motion", None),
        ("Recording", json!({ "name": "t", "start_date": "d", "media_url": "f" }), "Recording", Some("f")),
    ];
    for (theirs, payload, ours, file) in cases {
        let Record { envelope, listing, .. } = records(&line("upsert", theirs, payload)).remove(0);
        assert_eq!(envelope.key.unwrap().resource_type, ours);
        let texts = [&listing.title, &listing.date, &listing.file_url].map(Option::as_deref);
        assert_eq!(texts, [Some("t"), Some("d"), file], "{theirs}");
    }
}

#[test]
fn a_bad_line_costs_neither_its_page_nor_a_retracted_name() {
    let secret = || json!({ "documents": [{ "id": "d:1", "name": "Geheim" }], "x": 0 });
    let meeting = line("upsert", "Meeting", secret());
    let lines = [
        meeting[..meeting.len() - 9].to_owned(),
        meeting.replace("\"x\":0", "\"x\":1e999"),
        format!("[{meeting}]"),
        line("delete", "Document", json!({ "name": "Geheim" })),
        meeting.replace("\"x\":0", r#""name":"Raad \ud83d""#),
    ];
    let records = records(&(lines.join("\r\n\n") + "\n"));
    assert!(!format!("{records:?}").contains("Geheim"));
    let read = records.iter().map(|Record { envelope, .. }| {
        (envelope.op, envelope.key.is_some(), envelope.problems.first().map(|problem| problem.kind))
    });
    assert_eq!(
        Vec::from_iter(read),
        [
            (Op::Unknown, false, Some(ProblemKind::Unreadable)),
            (Op::Upsert, true, Some(ProblemKind::Unreadable)),
            (Op::Unknown, false, Some(ProblemKind::Unreadable)),
            (Op::Delete, true, Some(ProblemKind::DataOnRetraction)),
            (Op::Upsert, true, None),
        ]
    );
}

#[test]
fn only_its_headers_make_an_answer_a_page() {
    let whole = [("x-has-more", "false"), ("x-next-cursor", "2")];
    assert!(page(&whole, "").unwrap().is_empty_end());
    assert_eq!(page(&whole, "{}\n{\"seq\":1,\"op").err(), Some(Failure::CutOff));
    assert_eq!(page(&[], "").err(), Some(Failure::NoCursor));
    assert_eq!(page(&[], "<html>").err(), Some(Failure::Html));
    assert_eq!(page(&[("x-has-more", "true"), ("x-next-cursor", "")], "{}\n").err(), Some(Failure::NoCursor));
}
