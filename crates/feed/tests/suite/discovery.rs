//! From whatever a user types to the service document.

use futures::executor::block_on;
use ori_feed::{Address, AddressError, Failure, Outcome, discover_upstream, web_link};

use crate::support::*;

const BASE: &str = "https://raad.example/open/v2/";
const WELL_KNOWN: &str = "https://raad.example/.well-known/ori-feed";
const HTML: &str = "<!doctype html><a href=\"/open/v2/\">Welkom</a>";

#[test]
fn addresses_are_tidied_or_refused() {
    let cases = [
        ("Raad.Example", Ok("https://raad.example/")),
        (" <https://raad.example/ori/v1 >\n", Ok("https://raad.example/ori/v1")),
        ("//raad.example/feed?cursor=x&raad=7&limit=5#top", Ok("https://raad.example/feed?raad=7")),
        ("raad.example/?terug=https://elders.example", Ok("https://raad.example/?terug=https://elders.example")),
        ("http://naam:geheim@raad.example", Ok("http://raad.example/")),
        ("raad.example/ori'#top", Ok("https://raad.example/ori'")),
        ("https://raad.example/ori'", Ok("https://raad.example/ori'")),
        ("'raad.example/ori'", Ok("https://raad.example/ori")),
        ("localhost:8080/ori", Ok("http://localhost:8080/ori")),
        ("127.0.0.1:443", Ok("http://127.0.0.1:443/")),
        ("[::1]:8080", Ok("http://[::1]:8080/")),
        ("https://localhost", Ok("https://localhost/")),
        ("testserver:8443", Ok("https://testserver:8443/")),
        (" ", Err(AddressError::Empty)),
        ("Den Haag", Err(AddressError::NoDomain)),
        ("Bergen (N.H.)", Err(AddressError::NoDomain)),
        ("St. Michielsgestel", Err(AddressError::NoDomain)),
        ("javascript:alert(1)", Err(AddressError::NoDomain)),
        ("ftp://raad.example", Err(AddressError::NotWeb)),
    ];
    for (typed, expected) in cases {
        assert_eq!(
            Address::parse(typed).map(|address| address.url().to_string()),
            expected.map(String::from),
            "{typed}"
        );
    }
}

#[test]
fn only_web_and_mail_addresses_become_links() {
    let texts =
        ["https://raad.example", "mailto:griffie@raad.example", " JavaScript:alert(1)", "data:text/html,x", "/pad"];
    assert_eq!(texts.map(|text| web_link(text).is_some()), [true, true, false, false, false]);
}

#[test]
fn every_endpoint_leads_to_its_service_document() {
    let endings = [
        "",
        "/",
        "/?cursor=abc",
        "/feed",
        "/feed/",
        "/feed?cursor=abc&limit=10&organisatiecode=gm0001",
        "/feed/stream",
        "/snapshot?resourceType=Vergadering",
        "/organisaties/gm0001/vergaderingen",
        "/organisaties/gm0001/informatieobjecten/2026%2F17",
        "/organisaties/gm0001/informatieobjecten/feed",
        "/feed?utm_source=mail",
    ];
    for base in [BASE, BASE.trim_end_matches('/')] {
        let web = Web::default().with_feed(base);
        for ending in endings {
            assert_eq!(web.find(&format!(" raad.example/open/v2{ending} ")), Ok(vec![base.into()]), "{base} {ending}");
        }
    }
}

#[test]
fn a_parameter_that_selects_the_council_is_kept() {
    let chosen = format!("{BASE}?raad=7");
    let web = Web::default().with_feed(BASE).with(&chosen, ok(&chosen, &service(BASE).to_string()));
    assert_eq!(web.find("raad.example/open/v2/feed?raad=7&cursor=abc"), Ok(vec![chosen]));
}

#[test]
fn every_form_of_well_known_is_followed_from_any_page() {
    let body = |text: &str| ok(WELL_KNOWN, text);
    let link = |status, value, text| response(WELL_KNOWN, status, &[("Link", value)], text);
    let forms = [
        ok(BASE, &service(BASE).to_string()),
        ok(&format!("{BASE}feed"), r#"{"records":[{"resourceUrl":"https://elders.example/ori/v1/"}]}"#),
        link(204, "</open/v2/>; rel=\"service-desc\"", ""),
        link(200, "</stijl.css>; rel=preload, <https://raad.example/open/v2>; rel=service", HTML),
        body("https://raad.example/open/v2/\n"),
        body("\u{feff}# de feed\r\n/open/v2/feed\r\n"),
        body(r#""https:\/\/raad.example\/open\/v2""#),
        body(r#"["../open/v2/"]"#),
        body(r#"{"type":"application/json","feeds":[{"naam":"Raad","href":"/open/v2/"}]}"#),
        body(r#"{"licentie":"https://elders.example/cc0","service":"//raad.example/open/v2/"}"#),
        body(r#"{"feedUrl":"/open/v2/feed","snapshotUrl":"/open/v2/snapshot"}"#),
    ];
    for form in forms {
        let shown = format!("{form:?}");
        let web = Web::default().with_feed(BASE).with_feed("https://elders.example/ori/v1/").with(WELL_KNOWN, form);
        for typed in ["raad.example", "https://raad.example/vergaderingen/2026?dag=3", WELL_KNOWN] {
            assert_eq!(web.find(typed), Ok(vec![BASE.into()]), "{typed} {shown}");
        }
    }
}

#[test]
fn well_known_may_be_the_service_document_itself() {
    for body in [service(BASE).to_string(), r#"{"rol":"bronhouder","feedUrl":"/open/v2/feed"}"#.into()] {
        let found = Web::default().with(WELL_KNOWN, ok(WELL_KNOWN, &body)).search("raad.example").0.unwrap();
        assert_eq!(found[0].feed_url.as_str(), format!("{BASE}feed"));
    }
}

#[test]
fn several_feeds_are_offered_once_each_unless_one_was_typed() {
    let other = "https://staten.example/ori/v1/";
    let list = format!(r#"["{BASE}", "{BASE}feed", "https://weg.example/", "{other}"]"#);
    let web = Web::default().with_feed(BASE).with_feed(other).with(WELL_KNOWN, ok(WELL_KNOWN, &list));
    let web = web.failing("https://weg.example/", Failure::Dns);
    assert_eq!(web.find("raad.example"), Ok(vec![BASE.into(), other.into()]));
    assert_eq!(web.find(BASE), Ok(vec![BASE.into()]));
}

#[test]
fn another_council_on_the_same_path_is_not_the_feed_upstream() {
    let [one, two] = [1, 2].map(|council| format!("{BASE}?raad={council}"));
    let web = Web::default().with(&one, ok(&one, &service(BASE).to_string()));
    let web = web.with(WELL_KNOWN, ok(WELL_KNOWN, &format!(r#"["{one}", "{two}"]"#)));
    let find = |herkomst: &str| block_on(discover_upstream(&web, &Address::parse(herkomst).unwrap()));
    assert_eq!(find(&one).unwrap().url.as_str(), one);
    assert!(find(&two).is_err());
}

#[test]
fn a_web_page_at_well_known_is_not_there_and_the_steps_say_so() {
    let usual = "https://raad.example/ori/v1/";
    let web = Web::default().with_feed(BASE).with_feed(usual).with(WELL_KNOWN, ok(WELL_KNOWN, HTML));
    let steps = web.search("raad.example").1;
    assert_eq!(
        Vec::from_iter(steps.iter().map(|step| (step.url.as_str(), step.outcome.clone()))),
        [
            (WELL_KNOWN, Outcome::Failed(Failure::Html)),
            ("https://raad.example/", Outcome::Failed(Failure::Status { status: 404, detail: None })),
            (usual, Outcome::Found { redirected_to: None }),
        ]
    );
}

#[test]
fn the_failure_that_says_most_is_given() {
    assert_eq!(Web::default().find("raad.example"), Err(Failure::NoFeed));
    let referring = Web::default().with(WELL_KNOWN, ok(WELL_KNOWN, BASE));
    assert_eq!(referring.failing(BASE, Failure::Cors).find("raad.example"), Err(Failure::Cors));
    let (outcome, steps) = Web::default().failing(WELL_KNOWN, Failure::Stalled).search("raad.example");
    assert_eq!((outcome, steps.len()), (Err(Failure::Stalled), 1));
}

#[test]
fn references_cannot_keep_the_search_going() {
    let many = Vec::from_iter((0..500).map(|index| format!("/lijst/{index}"))).join("\n");
    let (outcome, steps) = Web::default().with(WELL_KNOWN, ok(WELL_KNOWN, &many)).search("raad.example");
    assert_eq!((outcome, steps.len()), (Err(Failure::NoFeed), 60));
    assert_eq!(Web::default().with(WELL_KNOWN, ok(WELL_KNOWN, WELL_KNOWN)).find("raad.example"), Err(Failure::NoFeed));
}

#[test]
fn the_events_api_is_recognised_from_its_base_or_any_of_its_addresses() {
    const EVENTS: &str = "https://raad.example/ori/v1/events";
    let event = r#"{"eventId":"1","eventType":"CREATE","resourceType":"Vergadering"}"#;
    for events in [event, ""] {
        let list = ok(EVENTS, &format!(r#"{{"results":[{events}],"total":1,"limit":20,"offset":0}}"#));
        let web = Web::default().with(EVENTS, list).with(WELL_KNOWN, response(WELL_KNOWN, 403, &[], ""));
        for path in ["", "/ori/v1", "/ori/v1/events", "/ori/v1/events?offset=20", "/ori/v1/events/stream"] {
            let (outcome, steps) = web.search(&format!("raad.example{path}"));
            assert_eq!(outcome, Err(Failure::EventsApi), "{path}");
            assert!(steps.iter().all(|step| !step.url.contains("stream")));
        }
        assert_eq!(web.with(WELL_KNOWN, ok(WELL_KNOWN, BASE)).with_feed(BASE).find(EVENTS), Ok(vec![BASE.into()]));
    }
}

#[test]
fn an_ordinary_site_is_no_feed_after_a_few_requests() {
    let (calendar, status) = ("https://raad.example/events", "https://raad.example/api/status");
    let web = Web::default()
        .with(calendar, ok(calendar, r#"{"results":[{"title":"Open dag"}],"total":1,"limit":20,"offset":0}"#))
        .with(status, response(status, 403, &[], ""));
    let (outcome, steps) = web.search("raad.example");
    assert_eq!((outcome, steps.len()), (Err(Failure::NoFeed), 6));
}

#[test]
fn a_website_or_portal_suggests_a_name() {
    for (typed, name) in [
        ("www.gemeentezandwijk.example", Some("zandwijk")),
        ("https://zandwijk.raadsinformatie.example/vergadering/1", Some("zandwijk")),
        ("gemeenteraad.bergen-op-zoom.example", Some("bergen op zoom")),
        ("provincie-utrecht.example", Some("provincie utrecht")),
        ("www.gemeente.example", None),
        ("127.0.0.1:8080", None),
    ] {
        assert_eq!(Address::parse(typed).unwrap().suggested_name().as_deref(), name, "{typed}");
    }
    assert_eq!(Address::parse("https://identifier.overheid.nl/tooi/id/gemeente/gm0392"), Err(AddressError::NoDomain));
}

#[test]
fn a_maintenance_page_where_the_feed_should_be_is_not_taken_for_having_none() {
    let web = Web::default().with(WELL_KNOWN, ok(WELL_KNOWN, BASE)).with(BASE, ok(BASE, HTML));
    assert_eq!(web.find("raad.example"), Err(Failure::Html));
    let own = "https://raad.example/ori/v1/";
    let web = Web::default().with(own, ok(own, HTML));
    assert_eq!(web.find("raad.example/ori/v1/feed"), Err(Failure::Html));
    assert_eq!(web.find("raad.example"), Err(Failure::NoFeed));
}
