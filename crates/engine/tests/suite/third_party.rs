//! Feeds that this crate's other tests did not write.

use ori_demo::{Config, Demo, EXAMPLE_ADDRESS, Publisher};
use ori_engine::query::{Filter, RetractionsQuery, Shown};
use ori_engine::{Clock, Lag, Start};
use ori_feed::{Op, Response};
use serde_json::json;

use crate::support::*;

#[test]
fn eemdal_is_read_right() {
    let Some(pages) = third_party_data("eemdal.json") else { return };
    let service = json!({
        "rol": "bronhouder",
        "organisaties": [{ "organisatiecode": "gm9999", "naam": "Gemeente Eemdal" }],
        "resourceTypes": ["Vergadering", "Agendapunt", "Informatieobject"],
        "feedUrl": "https://eemdal.example/ori/v1/feed",
        "snapshotUrl": "https://eemdal.example/ori/v1/snapshot",
        "historieVanaf": "2026-10-21",
    });
    let snapshot = pages["snapshot"]["records"].as_array().unwrap();
    let retracted = snapshot.iter().find(|record| record["resource"]["bronidentificatie"] == "om-39").unwrap();
    let end = json!({ "records": [], "cursor": pages["feed"]["cursor"], "head": 17, "hasMore": false });
    for start in [Start::History, Start::Snapshot] {
        let (network, pages, service, end) =
            (Network::new(Time::default()), pages.clone(), service.clone(), end.clone());
        network.intercept(move |url, _| {
            let at_end = url.query_pairs().any(|(name, value)| name == "cursor" && end["cursor"] == *value);
            let body = match url.path() {
                "/ori/v1/" => &service,
                "/ori/v1/snapshot" => &pages["snapshot"],
                "/ori/v1/feed" if at_end => &end,
                "/ori/v1/feed" => &pages["feed"],
                _ => return Some(answer(url, 404, &[], "")),
            };
            Some(answer(url, 200, &[], &body.to_string()))
        });
        let rig = Rig::on(network, "eemdal.example", None, start).synced();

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
        network.intercept(move |url, _| {
            let mut response = demo.respond(url.as_str(), now)?;
            let mut url = url.clone();
            if let Some(location) = response.header("location") {
                url = url.join(location).unwrap();
                response = demo.respond(url.as_str(), now)?;
            }
            Some(Ok(Response::new(url, response.status, response.headers, &response.body)))
        });
        let rig = Rig::on(network, address, None, Start::History).synced();
        let counts = rig.status().counts.unwrap();
        assert_eq!((rig.status().position, counts.live as usize, counts.with_problems), (Some(head), live, 0));
        let upserts = rig.log(Filter { op: Some(Op::Upsert), ..Filter::default() });
        assert!(upserts.iter().all(|row| matches!(row.shown, Shown::Title(_) | Shown::Erased)), "{publisher}");
    }
}
