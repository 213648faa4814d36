//! An organisation is found by any code or spelling.

use ori_engine::organisations_called;
use ori_feed::{Response, Service};

use crate::support::*;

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
