use std::collections::BTreeSet;

use ori_demo::{Config, ConfigError, Demo, Publisher};

use crate::promises::check_world;
use crate::reader::*;

#[test]
fn the_example_keeps_every_promise_but_one_redact() {
    let mut demo = Demo::example(EPOCH);
    let missed = check_world(&mut demo, EPOCH);
    let [redact] = &missed[..] else { panic!("missed {missed:?}") };
    assert_eq!((text(&redact["op"]), &*key(redact).0), ("redact", "gm9001"));
    assert!(moment(&redact["storedAt"]) < EPOCH - 2 * DAY);

    let path = format!("organisaties/gm9001/informatieobjecten/{}", key(redact).1);
    assert_eq!(Reader::new(&mut demo, WATERDAM, EPOCH).problem(&path), 404);
    assert_eq!(Reader::new(&mut demo, AGGREGATOR, EPOCH).get(&path).status, 200);
}

#[test]
fn promises_hold_for_other_seeds_and_sizes() {
    for (seed, records, organisations) in [(2, 0, 4), (3, 1, 8), (4, 137, 5), (5, 901, 4), (6, 1203, 7), (7, 1500, 400)]
    {
        let mut demo = world(seed, records, organisations);
        assert_eq!(demo.head(Publisher::Aggregator, EPOCH), records);
        assert!(check_world(&mut demo, EPOCH).len() <= 1, "seed {seed}");
    }
}

#[test]
fn promises_hold_wherever_the_feed_ends_and_whenever_the_epoch_is() {
    for step in 0..12 {
        let epoch_ms = EPOCH + step * (DAY * 5 / 8);
        let config =
            Config { records: 330 + step as u64 * 7, organisations: 4, seed: step as u64, ..Config::new(epoch_ms) };
        assert_eq!(check_world(&mut Demo::new(&config).unwrap(), epoch_ms).len(), 1, "step {step}");
    }
}

#[test]
fn the_example_shows_each_deliberate_case() {
    let mut demo = Demo::example(EPOCH);
    assert!(Reader::new(&mut demo, HEIDEBROEK, EPOCH).service()["historieVanaf"].is_string());
    assert!(number(&Reader::new(&mut demo, HEIDEBROEK, EPOCH).feed_page("limit=1")["records"][0]) > 50);

    let mut reader = Reader::new(&mut demo, AGGREGATOR, EPOCH);
    let (service, feed) = (reader.service(), reader.feed(""));
    let organisations = list(&service["organisaties"]);
    assert_eq!(organisations.iter().filter(|entry| entry.get("herkomst").is_none()).count(), 6);
    assert_eq!(organisations.iter().filter(|entry| moment(&entry["laatstBijgewerkt"]) < EPOCH - 3 * DAY).count(), 1);

    let retractions = || feed.iter().filter(|record| record["op"] != "upsert");
    assert_eq!(retractions().map(|record| text(&record["verwijderreden"])).collect::<BTreeSet<_>>().len(), 5);
    assert!(retractions().all(|record| record["verwijderreden"] != "persoonsgegevens" || record["op"] == "redact"));
    let live = replay(&feed);
    assert!(retractions().any(|record| live.contains_key(&key(record))), "a cleaned-up version returns");
}

#[test]
fn four_hundred_organisations_have_different_names() {
    let service = Reader::new(&mut world(1, 10, 400), AGGREGATOR, EPOCH).service();
    assert_eq!(
        list(&service["organisaties"]).iter().map(|entry| text(&entry["naam"])).collect::<BTreeSet<_>>().len(),
        400
    );
}

#[test]
fn the_seed_decides_the_bytes() {
    let page = |seed| Reader::new(&mut world(seed, 300, 8), AGGREGATOR, EPOCH).get("feed").body;
    assert!(page(1) == page(1) && page(1) != page(2));
}

#[test]
fn an_impossible_configuration_is_refused() {
    let error = |config| Demo::new(&config).err();
    assert_eq!(error(Config { records: 5_000_001, ..Config::new(EPOCH) }), Some(ConfigError::Records));
    assert_eq!(error(Config { organisations: 3, ..Config::new(EPOCH) }), Some(ConfigError::Organisations));
    let origins = ["file:///a", WATERDAM, HEIDEBROEK].map(String::from);
    assert_eq!(error(Config { origins, ..Config::new(EPOCH) }), Some(ConfigError::Origin("file:///a".into())));
}
