//! An organisation is found by any code or spelling.

use ori_engine::by_name::{Matches, Way, find_organisations};
use ori_engine::organisations_called;
use ori_feed::{Response, Service};
use serde_json::json;

use super::*;

#[test_with::path(../shared/data)]
#[test]
fn every_way_to_name_a_source_leads_to_it_or_to_a_choice() {
    let exchanges = third_party_data("openbesluitvorming-takedowns.json");
    let status = exchanges.as_array().unwrap().iter().find(|exchange| exchange["request"] == "/api/status").unwrap();
    let answer = Response::new(
        "https://a.example/api/status".parse().unwrap(),
        200,
        Vec::new(),
        status["body"].as_str().unwrap().as_bytes(),
    );
    let all = Service::parse(&answer).unwrap().organisations;
    let called = |text: &str| {
        Vec::from_iter(organisations_called(&all, text).into_iter().map(|entry| entry.code.as_str())).join(" ")
    };
    for (text, expected) in [
        ("Haarlem", "haarlem"),
        ("gemeente haarlem", "haarlem"),
        ("GM0392", "haarlem"),
        ("392", "haarlem"),
        ("https://identifier.overheid.nl/tooi/id/gemeente/gm0392", "haarlem"),
        ("GM0363", "amsterdam"),
        ("Sittard-Geleen", "sittard_geleen"),
        ("Súdwest-Fryslân", "sudwest_fryslan"),
        ("'s-Gravenhage", "den_haag"),
        ("’s-Hertogenbosch", "den_bosch"),
        ("Capelle aan den IJssel", "capelle_ad_ijssel"),
        ("Kaag en Braassem", "kaag_en_brasssem"),
        ("Bergen", "bergen bergen_nh"),
        ("Bergen (NH.)", "bergen_nh"),
        ("Bergen (L.)", "bergen"),
        ("Groningen", "groningen"),
        ("Provincie Groningen", "provincie_groningen"),
        ("Limburg", "provincie_limburg waterschap_limburg"),
        ("Waterschap Limburg", "waterschap_limburg"),
        ("WS27", ""),
        ("", ""),
    ] {
        assert_eq!(called(text), expected, "{text}");
    }
    for entry in &all {
        assert_eq!(called(&entry.code), entry.code);
        assert!(entry.cbs_code.as_ref().is_none_or(|code| organisations_called(&all, code).len() == 1), "{entry:?}");
    }
}

#[test]
fn a_name_leads_to_the_best_copy_and_two_that_fit_are_a_choice() {
    let (world, [origin, supplier_origin]) = (World::new(), origins());
    let mut national = National::empty(&origin, &supplier_origin, world.web.time.now());
    for (label, code) in
        [("Bergen (L.)", "GM9301"), ("Bergen (NH.)", "GM9302"), ("Zandwijk aan Zee", "GM9303"), ("Zandwijk", "GM9304")]
    {
        national.add_source(label, code, "raadsnet", json!({}));
    }
    serve(&world, national);
    synced(&world, "zandwijk");
    let found = |text| {
        let Matches { all, is_certain } = world.web.time.run(find_organisations(&world, text));
        (Vec::from_iter(all.into_iter().map(|each| (each.organisation.name.unwrap(), each.way))), is_certain)
    };
    let zandwijk = vec![("Zandwijk".into(), Way::OwnCopy), ("Zandwijk aan Zee".into(), Way::NewCopy)];
    assert_eq!(found("Zantwijk"), (vec![("Zandwijk".into(), Way::OwnCopy)], false));
    assert_eq!(found("gemeente zandwijk"), (zandwijk, true));
    assert_eq!(
        [found("GM9303"), found("bergen"), found("zand"), found("elders")]
            .map(|(all, is_certain)| (all.len(), is_certain)),
        [(1, true), (2, false), (2, false), (0, false)]
    );
}
