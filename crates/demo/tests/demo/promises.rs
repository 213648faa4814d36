//! What must hold for any publisher and for the aggregator, as checks that other tests apply.

use std::collections::{BTreeMap, BTreeSet};

use ori_demo::Demo;
use serde_json::Value;

use crate::reader::*;

pub struct Publication {
    pub service: Value,
    pub feed: Vec<Value>,
    pub snapshot: Vec<Value>,
}

pub fn check_publisher(reader: &mut Reader) -> Publication {
    let (service, feed, snapshot) = (reader.service(), reader.feed("limit=333"), reader.snapshot("limit=250"));
    let head = reader.feed_page("limit=1")["head"].as_u64().unwrap();
    let first = if service["historieVanaf"].is_string() { feed.first().map_or(head + 1, number) } else { 1 };
    check_numbering(&feed, first, head);
    check_histories(&feed);

    let live = replay(&snapshot);
    assert_eq!(live.len(), snapshot.len(), "the snapshot holds each resource once, as an upsert");
    let in_history = live.iter().filter(|(_, record)| number(record) >= first);
    assert!(in_history.eq(&replay(&feed)), "the replayed feed is the snapshot");

    let declared: BTreeSet<_> = list(&service["organisaties"]).iter().map(|o| text(&o["organisatiecode"])).collect();
    assert_eq!(declared.len(), list(&service["organisaties"]).len());
    for ((code, id), record) in &live {
        let data = &record["data"];
        assert!(declared.contains(code.as_str()));
        assert_eq!((text(&data["organisatie"]["gemeente"]), text(&data["bronidentificatie"])), (&**code, &**id));
        assert_eq!(text(&data["dossiertype"]), text(&record["resourceType"]).to_lowercase());
        for target in data.as_object().unwrap().values().flat_map(references) {
            assert!(live.contains_key(&(code.clone(), target.into())), "{id} refers to {target}");
        }
    }
    if service["rol"] == "bronhouder" {
        assert!(feed.iter().chain(list(&service["organisaties"])).all(|each| each.get("herkomst").is_none()));
    }
    Publication { service, feed, snapshot }
}

fn references(value: &Value) -> Vec<&str> {
    match value {
        Value::Array(items) => items.iter().flat_map(references).collect(),
        Value::Object(members) if members.contains_key("bronidentificatie") => vec![text(&value["bronidentificatie"])],
        Value::Object(members) => members.values().flat_map(references).collect(),
        _ => Vec::new(),
    }
}

fn removed(record: &Value) -> impl Iterator<Item = u64> {
    list(&record["geredigeerdeSequenceNumbers"]).iter().map(|number| number.as_u64().unwrap())
}

fn check_numbering(feed: &[Value], first: u64, head: u64) {
    assert!(numbers(feed).is_sorted_by(|a, b| a < b));
    assert!(feed.iter().all(|record| removed(record).all(|named| named < number(record))));
    let named: BTreeSet<u64> = feed.iter().flat_map(removed).filter(|&named| named >= first).collect();
    let is_stub = |record: &Value| record["op"] == "upsert" && record.get("data").is_none();
    assert!(feed.iter().filter(|record| is_stub(record)).all(|stub| named.contains(&number(stub))));
    let mut accounted: Vec<u64> = feed.iter().filter(|record| !is_stub(record)).map(number).chain(named).collect();
    accounted.sort_unstable();
    assert!(accounted.into_iter().eq(first..=head), "each number is either served or named by a redact");
}

fn check_histories(feed: &[Value]) {
    let mut histories: BTreeMap<Key, Vec<&Value>> = BTreeMap::new();
    for record in feed {
        let earlier = histories.entry(key(record)).or_default();
        if record["op"] != "upsert" {
            assert!(record.get("data").is_none() && record["verwijderreden"].is_string());
            assert!(record["verwijderreden"] != "overig" || record["toelichting"].is_string());
        }
        if record["op"] == "redact" {
            assert!(earlier.iter().all(|earlier| earlier.get("data").is_none()), "{record} left content behind");
        }
        if record.get("data").is_some() {
            assert!(record["contentHash"].is_string());
            let differs =
                |last: &&Value| last["data"] != record["data"] && last["contentHash"] != record["contentHash"];
            assert!(earlier.last().is_none_or(differs), "{record} changes nothing");
        }
        earlier.push(record);
    }
}

/// Checks all three publishers and the chain. Returns the retractions that the aggregator missed.
pub fn check_world(demo: &mut Demo, now_ms: i64) -> Vec<Value> {
    let [aggregator, bronhouders @ ..] =
        [AGGREGATOR, WATERDAM, HEIDEBROEK].map(|origin| check_publisher(&mut Reader::new(demo, origin, now_ms)));
    for publication in bronhouders.iter().chain([&aggregator]) {
        check_times(publication, now_ms);
    }
    bronhouders.iter().flat_map(|bronhouder| check_chain(&aggregator, bronhouder)).collect()
}

fn check_times(Publication { service, feed, .. }: &Publication, now_ms: i64) {
    let organisations = list(&service["organisaties"]).iter();
    let updated: BTreeMap<_, _> =
        organisations.map(|entry| (text(&entry["organisatiecode"]), moment(&entry["laatstBijgewerkt"]))).collect();
    assert!(updated.values().all(|&moment| moment <= now_ms));
    assert!(feed.is_sorted_by_key(|record| moment(&record["storedAt"])));
    for record in feed {
        assert!(moment(&record["storedAt"]) <= updated[key(record).0.as_str()]);
        assert!(record["data"].get("einde").is_none_or(|end| moment(end) <= moment(&record["storedAt"])), "{record}");
    }
}

fn check_chain(aggregator: &Publication, bronhouder: &Publication) -> Vec<Value> {
    let code = text(&bronhouder.service["organisaties"][0]["organisatiecode"]);
    let entry = list(&aggregator.service["organisaties"]).iter().find(|entry| entry["organisatiecode"] == code);
    assert_eq!(entry.unwrap()["herkomst"], bronhouder.service["feedUrl"]);

    let carried = || aggregator.feed.iter().filter(|record| key(record).0 == code);
    assert!(carried().all(|record| record["herkomst"]["feedUrl"] == bronhouder.service["feedUrl"]));
    let by_upstream: BTreeMap<_, _> = carried().map(|record| (number(&record["herkomst"]), record)).collect();
    let mut missed = Vec::new();
    for original in bronhouder.feed.iter().chain(&bronhouder.snapshot) {
        let Some(copy) = by_upstream.get(&number(original)) else {
            missed.push(original.clone());
            continue;
        };
        for member in ["op", "resource", "resourceType", "resourceUrl", "data", "verwijderreden", "toelichting"] {
            assert_eq!(copy[member], original[member]);
        }
        assert!(moment(&copy["storedAt"]) >= moment(&original["storedAt"]));
    }
    let upstream = replay(&bronhouder.snapshot);
    let extra = replay(carried()).into_keys().filter(|key| !upstream.contains_key(key));
    assert!(extra.eq(missed.iter().map(key)), "only what was missed is live here and not upstream");
    missed
}
