//! Five million records. Reaching the far end in a few requests shows that a page does not cost a scan.

use std::collections::BTreeSet;

use ori_demo::{Demo, Publisher};
use serde_json::Value;

use crate::reader::*;

const RECORDS: u64 = 5_000_000;

/// Where the aggregator's feed stood in a world with fewer records, which signs its cursors alike.
fn cursor_after(number: u64) -> String {
    from_cursor(&Reader::new(&mut world(1, number, 4), AGGREGATOR, EPOCH).feed_page("organisatiecode=gm0000"))
}

fn page_after(demo: &mut Demo, number: u64, query: &str) -> Value {
    Reader::new(demo, AGGREGATOR, EPOCH).feed_page(&format!("{}&{query}", cursor_after(number)))
}

#[test]
fn the_last_page_accounts_for_every_number() {
    for organisations in [8, 400] {
        let page = page_after(&mut world(1, RECORDS, organisations), RECORDS - 1000, "limit=1000");
        assert_eq!((page["head"].as_u64(), page["hasMore"].as_bool()), (Some(RECORDS), Some(false)));
        let named = records(&page).iter().flat_map(|record| list(&record["geredigeerdeSequenceNumbers"]));
        let seen: BTreeSet<_> = named.map(|named| named.as_u64().unwrap()).chain(numbers(records(&page))).collect();
        assert!(seen.range(RECORDS - 999..).copied().eq(RECORDS - 999..=RECORDS));
        assert!((EPOCH - DAY..=EPOCH).contains(&moment(&records(&page).last().unwrap()["storedAt"])));
    }
}

#[test]
fn pages_are_interleaved_and_of_a_realistic_size() {
    let page = page_after(&mut world(1, RECORDS, 400), RECORDS / 2, "limit=1000");
    assert!(records(&page).iter().map(|record| key(record).0).collect::<BTreeSet<_>>().len() > 250);
    assert!((1100..1300).contains(&(page.to_string().len() / 1000)));
}

#[test]
fn about_one_record_in_two_hundred_is_a_retraction() {
    let mut demo = world(1, RECORDS, 300);
    let pages = (1..=10).map(|tenth| page_after(&mut demo, tenth * 450_000, "limit=1000"));
    let retractions: usize =
        pages.map(|page| records(&page).iter().filter(|record| record["op"] != "upsert").count()).sum();
    assert!((30..=70).contains(&retractions), "{retractions} in 10,000");
}

#[test]
fn the_far_end_matches_the_bronhouder() {
    let mut demo = world(1, RECORDS, 400);
    let page = page_after(&mut demo, RECORDS - 40_000, "organisatiecode=gm9002");
    let last = records(&page).last().unwrap();
    assert_eq!(number(&last["herkomst"]), demo.head(Publisher::Heidebroek, EPOCH));
    let live = replay(records(&page));
    assert!(live.len() > 50);
    for record in live.values() {
        assert_eq!(body(&demo.respond(text(&record["resourceUrl"]), EPOCH).unwrap()), record["data"]);
    }
}
