use ori_demo::Demo;
use serde_json::Value;

use crate::reader::*;

#[test]
fn each_publisher_points_to_its_service_document_in_its_own_way() {
    let mut demo = Demo::example(EPOCH);
    let mut get = |url: String| demo.respond(&url, EPOCH).unwrap();
    let [json, plain, inline] =
        [AGGREGATOR, WATERDAM, HEIDEBROEK].map(|origin| get(format!("{origin}/.well-known/ori-feed")));
    assert_eq!(body(&json)["servicedocument"], format!("{AGGREGATOR}/ori/v1/"));
    assert_eq!(plain.body, format!("{WATERDAM}/ori/v1/\n").into_bytes());
    assert_eq!(inline, get(format!("{HEIDEBROEK}/ori/v1")));
    assert_eq!(inline, get(format!("{HEIDEBROEK}/ori/v1/")));
}

#[test]
fn other_hosts_are_not_answered() {
    for url in ["https://elders.example/ori/v1/", "https://waterdam.example:8443/ori/v1/", "waterdam"] {
        assert_eq!(Demo::example(EPOCH).respond(url, EPOCH), None);
    }
}

#[test]
fn a_page_has_its_limit_link_and_headers() {
    let mut demo = world(1, 600, 8);
    let mut reader = Reader::new(&mut demo, AGGREGATOR, EPOCH);
    let response = reader.get("feed");
    let page = body(&response);
    assert_eq!(records(&page).len(), 500);
    assert_eq!(response.header("Link"), Some(&*format!("<{}>; rel=\"next\"", text(&page["next"]))));
    assert_eq!(response.header("Cache-Control"), Some("public, max-age=5"));
    assert_eq!(response.header("Access-Control-Allow-Origin"), Some("*"));
    assert!(response.header("Access-Control-Expose-Headers").unwrap().contains("Retry-After"));

    let last = reader.feed_page(&from_cursor(&page));
    assert_eq!(last, reader.message("FeedPage", text(&page["next"])));
    assert_eq!((&last["hasMore"], &last["next"]), (&Value::Bool(false), &Value::Null));
    assert!(records(&reader.feed_page(&from_cursor(&last))).is_empty());
}

#[test]
fn bad_requests_get_a_problem() {
    let mut demo = Demo::example(EPOCH);
    let foreign = from_cursor(&Reader::new(&mut demo, WATERDAM, EPOCH).feed_page("limit=1"));
    let mut reader = Reader::new(&mut demo, AGGREGATOR, EPOCH);
    let queries =
        ["limit=0", "limit=1001", "limit=1&limit=2", "cursor=17", "organisatiecode=é1", "resourceType=Motie", &foreign];
    for query in queries {
        assert_eq!([format!("feed?{query}"), format!("snapshot?{query}")].map(|path| reader.problem(&path)), [400; 2]);
    }
    let huge_id = "organisaties/gm9001/vergaderingen/verg-18446744073709551615";
    for path in ["feed/stream", "organisaties/gm0363/vergaderingen", "organisaties/gm9001/moties", huge_id] {
        assert_eq!(reader.problem(path), 404);
    }
}

#[test]
fn filters_give_exactly_their_records_and_share_the_cursor() {
    let mut demo = world(2, 800, 6);
    for origin in [AGGREGATOR, HEIDEBROEK] {
        let mut reader = Reader::new(&mut demo, origin, EPOCH + DAY);
        let (feed, snapshot) = (reader.feed(""), reader.snapshot(""));
        for code in ["gm9001", "gm9002", "gm9006", "gm0363"] {
            let query = format!("limit=40&organisatiecode={}", code.to_uppercase());
            assert!(reader.feed(&query).iter().eq(feed.iter().filter(|record| key(record).0 == code)));
            assert!(reader.snapshot(&query).iter().eq(snapshot.iter().filter(|record| key(record).0 == code)));
        }
        let meetings = reader.feed("limit=3&resourceType=Vergadering");
        assert!(meetings.iter().eq(feed.iter().filter(|record| record["resourceType"] == "Vergadering")));

        let page = reader.feed_page("limit=2&resourceType=Vergadering&organisatiecode=gm9002");
        let rest = feed.iter().filter(|record| number(record) > number(&page["records"][1]));
        assert!(reader.feed(&from_cursor(&page)).iter().eq(rest));
    }
}

#[test]
fn collections_hold_the_current_state() {
    let mut demo = world(1, 600, 4);
    let mut reader = Reader::new(&mut demo, HEIDEBROEK, EPOCH);
    for (collection, resource_type, shape) in [
        ("vergaderingen", "Vergadering", "VergaderingPage"),
        ("agendapunten", "Agendapunt", "AgendapuntPage"),
        ("informatieobjecten", "Informatieobject", "InformatieObjectPage"),
    ] {
        let pages = reader.pages(shape, &format!("organisaties/gm9002/{collection}?limit=2"));
        let snapshot = reader.snapshot(&format!("resourceType={resource_type}"));
        assert!(pages.len() > 1);
        assert!(pages.iter().flat_map(|page| list(&page["results"])).eq(snapshot.iter().map(|record| &record["data"])));
    }
}

#[test]
fn addresses_answer_only_while_their_resource_is_live() {
    let mut demo = world(1, 900, 4);
    let mut reader = Reader::new(&mut demo, WATERDAM, EPOCH);
    let feed = reader.feed("");
    let live = replay(&feed);
    let mut gone = 0;
    for record in feed.iter().filter(|record| record["op"] == "upsert") {
        let resource = reader.get(text(&record["resourceUrl"]));
        let file_status = record["data"]["bestandsurl"].as_str().map(|url| reader.get(url).status);
        if let Some(latest) = live.get(&key(record)) {
            assert_eq!((&body(&resource), file_status.unwrap_or(200)), (&latest["data"], 200));
        } else {
            assert_eq!((resource.status, file_status), (404, Some(410)));
            gone += 1;
        }
    }
    assert!(gone > 0);
}
