//! For each rule, a way to break it and no other.

use serde_json::{Value, json};

use super::Breach;
use super::exchange::Exchange;
use super::story::*;
use crate::record::sha256;
use crate::time::{self, DAY};
use crate::{FaultKind, Reason, Response};

pub const ALL: &[Breach] = &[
    // Service and transport
    Breach::on_wire("well-known-missing", |wire| {
        if wire.url.path().starts_with("/.well-known") {
            wire.answer_with(Response::not_found());
        }
    }),
    Breach::on_wire("service-schema", |wire| wire.edit_service(|service| service["retentie"] = json!(7))),
    Breach::on_wire("service-incomplete", |wire| wire.edit_service(|service| remove(service, "licentie"))),
    Breach::on_wire("organisation-listed-twice", |wire| {
        wire.edit_service(|service| {
            let list = &service["organisaties"];
            service["organisaties"] = json!([list[0], list[1], list[1]]);
        });
    }),
    Breach::on_wire("organisation-stale", |wire| shift_update_time(wire, -3 * DAY)),
    Breach::in_status(
        "source-failing",
        || json!({ "state": "failing", "lastErrorMessage": "The supplier refuses this server." }),
    ),
    Breach::in_status("source-incomplete", || json!({ "coverage": { "supplierDocuments": 400, "heldDocuments": 12 } })),
    Breach::on_wire("origin-on-source", |wire| {
        wire.edit_service(|service| service["organisaties"][0]["herkomst"] = service["feedUrl"].clone());
    }),
    Breach::on_wire("timestamp-in-future", |wire| shift_update_time(wire, DAY)),
    Breach::in_story("cors-missing", |story| story.publisher.set_fault(Some(FaultKind::NoCors.into()))),
    Breach::on_wire("insecure-transport", |wire| {
        wire.edit_service(|service| replace(&mut service["feedUrl"], "https://", "http://"));
    }),
    Breach::on_wire("content-type", |wire| feed_header(wire, "content-type", "text/plain")),
    Breach::on_wire("problem-format", |wire| {
        if wire.response.status == 400 {
            wire.answer_with(Response { status: 400, ..Response::json(br#"{"fout":"Ongeldig verzoek"}"#.into()) });
        }
    }),
    Breach::on_wire("retry-after-missing", |wire| {
        if is_start_of_read(wire, 1) {
            wire.answer_with(Response::problem(429, "Te veel verzoeken", "Probeer het straks opnieuw."));
        }
    }),
    Breach::on_wire("cache-too-long", |wire| feed_header(wire, "cache-control", "public, max-age=86400")),
    Breach::on_wire("endpoint-deprecated", |wire| feed_header(wire, "sunset", "Wed, 01 Jan 2031 00:00:00 GMT")),
    // Paging
    Breach::on_wire("page-schema", |wire| wire.edit_feed(|page| remove(page, "head"))),
    Breach::on_wire("limit-exceeded", |wire| {
        if wire.is_feed() {
            wire.answer_without("limit");
        }
    }),
    Breach::in_story("cursor-stalled", |story| story.publisher.set_fault(Some(FaultKind::CursorLoop.into()))),
    Breach::on_wire("head-behind", |wire| wire.edit_feed(|page| page["head"] = json!(MOTIE - 2))),
    Breach::on_wire("ended-early", |wire| wire.edit_feed(|page| page["head"] = json!(MOTIE + 5))),
    Breach::on_wire("feed-restarted", |wire| {
        if is_start_of_read(wire, 2) {
            wire.publisher.renumber();
            wire.answer_without("cursor");
        }
    }),
    Breach::on_wire("bad-cursor-accepted", |wire| {
        if wire.response.status == 400 {
            wire.answer_without("cursor");
        }
    }),
    Breach::on_wire("filter-broken", |wire| {
        if wire.is_feed() {
            wire.answer_without("resourceType");
        }
    }),
    Breach::on_wire("filter-case", |wire| {
        if wire.parameter("organisatiecode").is_some_and(|code| code.starts_with("GM")) {
            wire.records().into_iter().for_each(Vec::clear);
        }
    }),
    Breach::on_wire("cursor-tied-to-filter", |wire| {
        if wire.is_filtered() {
            wire.publisher.swap_cursor_secret();
            wire.answer_without("");
            wire.publisher.swap_cursor_secret();
        }
    }),
    Breach::on_wire("next-mismatch", |wire| {
        let start = json!(wire.url.join("feed").ok());
        wire.edit_feed(|page| page["next"] = if page["hasMore"] == true { start } else { Value::Null });
    }),
    Breach::on_wire("stream-mismatch", |wire| {
        if wire.is_stream() {
            wire.write_events(|number| number + 1);
        }
    }),
    // The log
    Breach::on_wire("sequence-order", |wire| {
        wire.edit_feed(|page| {
            let place = |record: &Value| record["sequenceNumber"].as_u64().map(|n| n + 2 * u64::from(n == FIRST_NOTA));
            page["records"].as_array_mut().into_iter().for_each(|records| records.sort_by_key(place));
        });
    }),
    Breach::on_wire("sequence-gap", |wire| wire.drop_record(FIRST_NOTA)),
    Breach::on_wire("late-insert", |wire| {
        if wire.reads < 2 {
            wire.drop_record(BEGROTING);
        }
    }),
    Breach::on_wire("history-rewritten", |wire| {
        if wire.reads >= 2 {
            wire.edit_record(FIRST_NOTA, |record| record["data"]["titel"] = json!("Nota parkeerbeleid"));
        }
    }),
    Breach::in_story("no-op-upsert", repeat_motie),
    Breach::on_wire("hash-stale", |wire| share_hash(wire, &[FIRST_NOTA, SECOND_NOTA])),
    Breach { rule: "hash-unstable", story: repeat_motie, wire: |wire| share_hash(wire, &[ADDED]), ..Breach::NONE },
    Breach::in_story("identity-churn", |story| {
        story.delete(PROEFDORP, "motie-1", Reason::Correctie);
        story.document(PROEFDORP, "motie-2", MOTIE_TITLE);
    }),
    Breach {
        rule: "identity-collision",
        story: |story| story.item("punt-3", "Motie over de schoolroute", "raad-1", json!({})),
        wire: |wire| {
            wire.edit_record(ADDED, |record| replace(record, "punt-3", "motie-1"));
            if wire.url.path().ends_with("/agendapunten/motie-1") {
                wire.answer_with(Response::json(br#"{"bronidentificatie":"motie-1"}"#.into()));
            }
        },
        ..Breach::NONE
    },
    // Records
    Breach::on_wire("record-schema", |wire| {
        wire.edit_record(MOTIE, |record| record["data"]["datumingediend"] = json!("05-01-2026"));
    }),
    Breach::on_wire("type-unknown", |wire| {
        wire.edit_service(|service| service["resourceTypes"] = json!(["Vergadering", "Informatieobject"]));
    }),
    Breach::on_wire("organisation-undeclared", |wire| {
        wire.edit_service(|service| service["organisaties"] = json!([service["organisaties"][0]]));
    }),
    Breach::on_wire("upsert-incomplete", |wire| wire.edit_record(MOTIE, |record| remove(record, "contentHash"))),
    Breach::on_wire("record-mismatch", |wire| {
        wire.edit_record(VERORDENING, |record| record["data"]["organisatie"]["gemeente"] = json!(PROEFDORP));
    }),
    Breach::in_story("time-order", |story| {
        story
            .meeting("raad-2", json!({ "aanvang": "2026-01-08T19:30:00+01:00", "einde": "2026-01-08T11:00:00+01:00" }));
    }),
    Breach::in_story("reference-dangling", |story| story.item("punt-3", "Rondvraag", "raad-2", json!({}))),
    Breach::in_story("inline-content", |story| {
        story.document_with(PROEFDORP, "verslag-1", "Woordelijk verslag", json!({ "tekst": "woord ".repeat(12_000) }));
    }),
    // Retractions
    Breach::on_wire("retraction-reason-missing", |wire| {
        wire.edit_record(DELETE, |record| remove(record, "verwijderreden"));
    }),
    Breach::on_wire("retraction-carries-data", |wire| {
        let data = wire.published(DELETED_DRAFT)["data"].take();
        wire.edit_record(DELETE, |record| record["data"] = data);
    }),
    Breach::in_story("redact-incomplete", |story| {
        story.document(PROEFDORP, "motie-1", "Motie veilige schoolroute, gewijzigd");
        story.write(|publisher| publisher.redact_naming(PROEFDORP, "motie-1", &[ADDED]));
    }),
    Breach::in_story("redact-wrong-target", |story| {
        story.write(|publisher| publisher.redact_naming(PROEFDORP, "motie-1", &[MOTIE, 999]));
    }),
    Breach {
        rule: "redacted-still-served",
        story: |story| story.write(|publisher| publisher.redact_naming(PROEFDORP, "motie-1", &[])),
        wire: |wire| wire.edit_record(ADDED, |record| record["geredigeerdeSequenceNumbers"] = json!([MOTIE])),
        ..Breach::NONE
    },
    Breach {
        rule: "redacted-republished",
        story: |story| {
            story.publisher.set_stubs(true);
            story.document(PROEFDORP, "brief-1", LETTER);
        },
        wire: |wire| share_hash(wire, &[REDACTED_LETTER, ADDED]),
        ..Breach::NONE
    },
    Breach::on_wire("retracted-in-snapshot", |wire| wire.add_to_snapshot(DELETED_DRAFT)),
    Breach::on_wire("retracted-still-resolves", |wire| {
        if wire.url.path().ends_with("/informatieobjecten/concept-1") {
            let data = wire.published(DELETED_DRAFT)["data"].to_string();
            wire.answer_with(Response::json(data.into()));
        }
    }),
    Breach::on_wire("retracted-file-reachable", |wire| {
        if wire.url.path().ends_with("/concept-1/1.pdf") {
            wire.answer_with(Response::file());
        }
    }),
    Breach::in_story("personal-data-not-redacted", |story| {
        story.delete(PROEFDORP, "motie-1", Reason::Persoonsgegevens)
    }),
    Breach::in_story("retracted-still-named", |story| {
        let related =
            json!({ "rol": "bijlage", "informatieobject": { "bronidentificatie": "concept-1", "titel": "Concept" } });
        story.document_with(PROEFDORP, "motie-1", MOTIE_TITLE, json!({ "gerelateerdinformatieobject": related }));
    }),
    Breach::in_story("mass-delete", |story| {
        let ids = || (1..=25).map(|number| format!("besluit-{number}"));
        ids().for_each(|id| story.document(TOETSVEEN, &id, &format!("Tekst van {id}")));
        story.wait(1);
        ids().for_each(|id| story.delete(TOETSVEEN, &id, Reason::Ingetrokken));
    }),
    // Snapshot
    Breach::on_wire("snapshot-not-upsert", |wire| wire.add_to_snapshot(DELETE)),
    Breach::on_wire("snapshot-cursor-drifts", |wire| {
        if wire.is_snapshot() && wire.parameter("cursor").is_some() {
            wire.body["feedCursor"] = wire.ask("feed?limit=1")["cursor"].take();
        }
    }),
    Breach::on_wire("snapshot-mismatch", |wire| {
        if wire.is_snapshot() {
            wire.drop_record(MOTIE);
        }
    }),
    // What is published
    Breach::in_story("possible-bsn", |story| {
        // A well-known test number.
        story.document(PROEFDORP, "bezwaar-1", "Bezwaarschrift van een inwoner, BSN 111222333");
    }),
    Breach::on_wire("withdrawn-but-held", |wire| {
        wire.edit_service(|service| service["rol"] = json!("aggregator"));
        if wire.url.path().ends_with("/nota-1/1.pdf") {
            wire.answer_with(Response::bad_request("Dit document bestaat niet."));
        }
    }),
    Breach::in_story("personal-details-in-title", |story| {
        story.document(PROEFDORP, "reactie-1", "Reactie van een inwoner (06-00000000)");
    }),
    Breach::in_story("original-beside-anonymised", |story| {
        story.document(PROEFDORP, "zienswijze-1", "Zienswijze Molenweg");
        story.document(PROEFDORP, "zienswijze-2", "Zienswijze Molenweg (geanonimiseerd)");
    }),
    Breach::in_story("organisation-empty", |story| _ = story.publisher.declare_named("gm9103", "Gemeente Leegwater")),
    Breach::in_story("period-missing", |story| {
        story.wait(165);
        (30..36).chain(0..6).for_each(|months_ago| story.old_meeting(months_ago, 1));
    }),
    Breach::in_story("documents-dropped", |story| {
        story.wait(165);
        (0..10).for_each(|months_ago| story.old_meeting(months_ago, if months_ago < 4 { 1 } else { 6 }));
    }),
    Breach::in_story("published-twice", |story| {
        let same_item = json!({ "agendapunten": [{ "bronidentificatie": "punt-2" }] });
        story.document_with(PROEFDORP, "nota-2", "Nota parkeren, tweede versie", same_item);
    }),
    Breach::in_story("date-impossible", |story| {
        story.document_with(PROEFDORP, "nota-2", "Nota fietsen", json!({ "datumingediend": "2206-01-05" }));
    }),
    Breach::in_story("closed-item-has-documents", |story| {
        story.item("punt-2", "Parkeren in het centrum", "raad-1", json!({ "indicatiebesloten": true }));
    }),
    Breach::in_story("meeting-without-documents", |story| {
        story.meeting("raad-2", json!({}));
        story.item("punt-3", "Vaststelling van de woonvisie", "raad-2", json!({}));
    }),
    Breach::in_story("organisation-quiet", |story| {
        for day in 1..=10 {
            story.document(TOETSVEEN, &format!("bericht-{day}"), &format!("Raadsbericht {day}"));
            story.wait(1);
        }
    }),
    Breach::on_wire("file-unreachable", |wire| {
        if wire.url.path().ends_with("/nota-1/1.pdf") {
            wire.answer_with(Response::not_found());
        }
    }),
    Breach::on_wire("resource-unreachable", |wire| {
        if wire.url.path().starts_with("/portaal/") {
            wire.answer_with(Response::not_found());
        }
    }),
    Breach::in_story("garbled-text", |story| story.document(PROEFDORP, "nota-2", "Nota FinanciÃ«n")),
];

fn remove(object: &mut Value, name: &str) {
    object.as_object_mut().map(|members| members.remove(name));
}

fn replace(value: &mut Value, old: &str, new: &str) {
    *value = serde_json::from_str(&value.to_string().replace(old, new)).unwrap_or_default();
}

fn is_start_of_read(wire: &Exchange, read: u32) -> bool {
    wire.is_feed() && wire.parameter("cursor").is_none() && wire.reads == read
}

fn feed_header(wire: &mut Exchange, name: &str, value: &str) {
    if wire.is_feed() {
        wire.set_header(name, value);
    }
}

fn shift_update_time(wire: &mut Exchange, by_ms: i64) {
    let moment = time::timestamp(wire.now_ms + by_ms);
    wire.edit_service(|service| service["organisaties"][1]["laatstBijgewerkt"] = json!(moment));
}

fn share_hash(wire: &mut Exchange, numbers: &[u64]) {
    for number in numbers {
        wire.edit_record(*number, |record| record["contentHash"] = json!(sha256(b"one for all")));
    }
}

fn repeat_motie(story: &mut Story) {
    story.document(PROEFDORP, "motie-1", MOTIE_TITLE);
}
