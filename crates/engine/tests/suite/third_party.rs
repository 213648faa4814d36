//! Feeds that this crate's other tests did not write.

use ori_demo::{Config, Demo, EXAMPLE_ADDRESS, Publisher};
use ori_engine::query::{Filter, RetractionsQuery, Shown};
use ori_engine::{Clock, Lag, Start};
use ori_feed::Op;
use serde_json::{Value, json};

use crate::support::*;

/// The fixture is two pages. This serves their records with a cursor, a limit and filters.
fn eemdal(pages: &Value) -> Network {
    let (network, pages) = (Network::new(Time::default()), pages.clone());
    // Half a day after its last record.
    network.time.advance(1_792_612_800_000 - network.time.now());
    network.intercept(move |url, _| {
        let given = |name| url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned());
        let page = |list: &str| {
            let from: u64 = given("cursor").map_or(Some(0), |cursor| cursor.strip_prefix("c-")?.parse().ok())?;
            let limit = given("limit")?.parse().ok().filter(|limit| *limit > 0)?;
            let mut rest = pages[list]["records"].as_array()?.iter().filter(|record| {
                record["sequenceNumber"].as_u64() >= Some(from)
                    && given("resourceType").is_none_or(|name| record["resourceType"] == name)
            });
            let mut page = pages[list].clone();
            page["records"] = rest.by_ref().take(limit).cloned().collect();
            if let Some(next) = rest.next() {
                (page["hasMore"], page["cursor"]) = (json!(true), json!(format!("c-{}", next["sequenceNumber"])));
                page.as_object_mut()?.remove("next");
            }
            Some(page)
        };
        let is_in_fixture = |path: &str| pages.to_string().contains(&format!("{path}\""));
        let body = match url.path() {
            "/ori/v1/" | "/.well-known/ori-feed" => Ok(json!({
                "rol": "bronhouder",
                "organisaties": [{ "organisatiecode": "gm9999", "naam": "Gemeente Eemdal" }],
                "resourceTypes": ["Vergadering", "Agendapunt", "Informatieobject"],
                "feedUrl": "https://eemdal.example/ori/v1/feed",
                "snapshotUrl": "https://eemdal.example/ori/v1/snapshot",
                "historieVanaf": "2026-10-21",
            })),
            "/ori/v1/snapshot" => page("snapshot").ok_or(400),
            "/ori/v1/feed" => page("feed").ok_or(400),
            // The fixture does not say what a resource's own address or page answers.
            path if is_in_fixture(path) => Err(403),
            _ => Err(404),
        };
        let (status, media_type, body) = match body {
            Ok(body) => (200, "application/json", body),
            Err(status) => (status, "application/problem+json", json!({ "status": status, "title": "No" })),
        };
        Some(answer(url, status, &[("content-type", media_type)], &body.to_string()))
    });
    network
}

/// Its hashes cannot be recomputed, and its meeting is not published again after the delete of om-39.
#[test_with::path(../shared/data)]
#[test]
fn eemdal_has_no_error() {
    let pages = third_party_data("eemdal.json");
    for start in [Start::History, Start::Snapshot] {
        let rig = Rig::on(eemdal(&pages), "eemdal.example", None, start).synced();
        rig.time.advance(HOUR);
        let findings = rig.check();
        let failed = Vec::from_iter(findings.failed().map(|result| result.about.id.as_str()));
        assert_eq!(failed, ["service-incomplete", "cors-missing"], "{:#?}", Vec::from_iter(findings.failed()));
        for rule in ["record-schema", "hash-stale", "reference-dangling", "snapshot-mismatch", "sequence-gap"] {
            assert!(findings.passed().any(|result| result.about.id == rule), "{rule}");
        }
    }
}

#[test_with::path(../shared/data)]
#[test]
fn eemdal_is_read_right() {
    let pages = third_party_data("eemdal.json");
    let snapshot = pages["snapshot"]["records"].as_array().unwrap();
    let retracted = snapshot.iter().find(|record| record["resource"]["bronidentificatie"] == "om-39").unwrap();
    for start in [Start::History, Start::Snapshot] {
        let rig = Rig::on(eemdal(&pages), "eemdal.example", None, start).synced();

        let (status, edit) = (rig.status(), rig.record(16));
        let counts = status.counts.unwrap();
        assert_eq!((counts.live, counts.records, counts.with_problems), (14, 17, 0));
        assert_eq!((status.head, status.lag, status.complete), (Some(17), Lag::Exactly(0), true));
        assert_eq!((edit.row.key, edit.row.is_edit), (Some(key("gm9999", "om-31")), true));
        assert!(edit.changes.unwrap().1.iter().any(|change| change.path == "titel"));
        let retractions = rig.ask(RetractionsQuery { filter: Filter::default(), range: ALL }).rows;
        assert_eq!(Vec::from_iter(retractions.into_iter().map(|row| row.record.key)), [Some(key("gm9999", "om-39"))]);
        assert_eq!(rig.record(retracted["sequenceNumber"].as_u64().unwrap()).row.shown, Shown::Erased);
        assert!(!rig.store.text().contains(retracted["data"]["omschrijving"].as_str().unwrap()));
    }
}

#[test]
fn every_feed_of_the_example_is_read_whole_and_without_problems() {
    let feeds = [
        (Publisher::Aggregator, EXAMPLE_ADDRESS),
        (Publisher::Waterdam, "waterdam.example"),
        (Publisher::Heidebroek, "heidebroek.example"),
    ];
    for (publisher, address) in feeds {
        let network = Network::new(Time::default());
        let now = network.time.now();
        let mut demo = Demo::new(&Config { records: 1500, ..Config::new(now) }).unwrap();
        let (head, live) = (demo.head(publisher, now), demo.live_count(publisher, now));
        network.intercept(move |url, _| Some(Ok(delivered(url, demo.respond(url.as_str(), now)?))));
        let rig = Rig::on(network, address, None, Start::History).synced();
        let counts = rig.status().counts.unwrap();
        assert_eq!((rig.status().position, counts.live as usize, counts.with_problems), (Some(head), live, 0));
        let upserts = rig.log(Filter { op: Some(Op::Upsert), ..Filter::default() });
        assert!(upserts.iter().all(|row| matches!(row.shown, Shown::Title(_) | Shown::Erased)), "{publisher}");
    }
}
