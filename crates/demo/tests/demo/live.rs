//! After the epoch: what the world publishes by itself, and what a test writes.

use ori_demo::{Config, Demo, Publisher, Reason, WriteError};
use serde_json::json;

use crate::promises::check_world;
use crate::reader::*;

fn cursor_at_head(demo: &mut Demo) -> String {
    from_cursor(&Reader::new(demo, AGGREGATOR, EPOCH).feed_page("organisatiecode=gm0000"))
}

#[test]
fn it_is_busy_for_ten_minutes_and_then_calm() {
    let mut demo = Demo::example(EPOCH);
    let heads = [-DAY, 0, 15 * SECOND, 600 * SECOND, 600 * SECOND + DAY];
    assert_eq!(heads.map(|elapsed| demo.head(Publisher::Aggregator, EPOCH + elapsed)), [3000, 3000, 3001, 3040, 3046]);
    assert_eq!(Demo::new(&Config::new(EPOCH)).unwrap().head(Publisher::Aggregator, EPOCH + DAY), 3000);
}

#[test]
fn a_letter_comes_and_is_redacted_within_a_minute() {
    let mut demo = Demo::example(EPOCH);
    let cursor = cursor_at_head(&mut demo);
    let letter = Reader::new(&mut demo, AGGREGATOR, EPOCH + 20 * SECOND).feed(&cursor).remove(0);
    let later = Reader::new(&mut demo, AGGREGATOR, EPOCH + 50 * SECOND).feed(&cursor);
    assert_eq!(numbers(&later), [3002, 3003]);
    assert_eq!((key(&later[1]), &later[1]["geredigeerdeSequenceNumbers"]), (key(&letter), &json!([3001])));
}

#[test]
fn promises_still_hold_months_later() {
    let (mut demo, now_ms) = (world(3, 700, 6), EPOCH + 100 * DAY);
    assert_eq!(check_world(&mut demo, now_ms).len(), 1);
    let service = Reader::new(&mut demo, AGGREGATOR, now_ms).service();
    assert_eq!(moment(&service["organisaties"][2]["laatstBijgewerkt"]), now_ms);
}

#[test]
fn the_bytes_depend_on_the_time_and_not_on_earlier_requests() {
    let mut used = Demo::example(EPOCH);
    let path = format!("feed?{}", cursor_at_head(&mut used));
    for elapsed in [20 * SECOND, 30 * DAY, 30 * SECOND, 31 * DAY] {
        let page = |demo: &mut Demo| Reader::new(demo, AGGREGATOR, EPOCH + elapsed).get(&path);
        assert!(page(&mut used) == page(&mut Demo::example(EPOCH)), "after {elapsed} ms");
    }
}

#[test]
fn writes_pass_through_and_keep_the_promises() {
    let (mut demo, now_ms) = (world(1, 500, 5), EPOCH + 300 * SECOND);
    let snapshot = Reader::new(&mut demo, WATERDAM, now_ms).snapshot("resourceType=Informatieobject");
    let is_agenda = |record: &&serde_json::Value| record["data"]["informatieobjecttype"] == "Agenda";
    let agendas: Vec<_> = snapshot.iter().filter(is_agenda).map(|record| key(record).1).collect();

    assert_eq!(demo.upsert("gm9001", "stuk 1/é", "Een \"titel\"", now_ms), Ok(521));
    assert_eq!(demo.upsert("gm9001", "stuk 1/é", "Een \"titel\"", now_ms), Ok(521));
    assert_eq!(demo.upsert("gm9003", "los", "Via een leverancier", now_ms), Ok(522));
    assert_eq!(demo.delete("gm9001", &agendas[0], Reason::Overig, Some("Waarom"), now_ms), Ok(523));
    assert_eq!(demo.redact("gm9001", &agendas[0], Reason::Persoonsgegevens, None, now_ms), Ok(524));
    // The newest agenda is due for an edit, which must not bring it back.
    let newest = agendas.last().unwrap();
    assert_eq!(demo.redact("gm9001", newest, Reason::Persoonsgegevens, None, now_ms), Ok(525));

    let later_ms = EPOCH + 40 * DAY;
    assert_eq!(check_world(&mut demo, later_ms).len(), 1);
    let mut reader = Reader::new(&mut demo, WATERDAM, later_ms);
    let written = reader.get("organisaties/gm9001/informatieobjecten/stuk%201%2F%C3%A9");
    assert_eq!(body(&written)["titel"], "Een \"titel\"");
    assert_eq!(reader.problem(&format!("organisaties/gm9001/informatieobjecten/{newest}")), 404);
}

#[test]
fn a_write_that_would_break_a_promise_is_refused() {
    let mut demo = Demo::example(EPOCH);
    let meeting = Reader::new(&mut demo, WATERDAM, EPOCH).feed_page("limit=1")["records"][0].take();
    assert_eq!(demo.upsert("gm0363", "a", "A", EPOCH), Err(WriteError::UnknownOrganisation));
    assert_eq!(demo.upsert("gm9008", "a", "A", EPOCH), Err(WriteError::StaleOrganisation));
    assert_eq!(demo.upsert("gm9001", &key(&meeting).1, "A", EPOCH), Err(WriteError::NotADocument));
    assert_eq!(demo.delete("gm9001", "a", Reason::Correctie, None, EPOCH), Err(WriteError::NothingToRetract));
    assert_eq!(
        demo.delete("gm9001", &key(&meeting).1, Reason::Overig, None, EPOCH),
        Err(WriteError::ExplanationNeeded)
    );
    assert_eq!(demo.head(Publisher::Aggregator, EPOCH), 3000);
}
