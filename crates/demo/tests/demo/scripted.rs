use std::collections::BTreeMap;

use ori_demo::Scripted;
use serde_json::Value;

use crate::promises::check_publisher;
use crate::reader::*;

const CODES: [&str; 2] = ["gm9101", "gm9102"];

pub fn with_documents(count: usize) -> Scripted {
    let mut scripted = Scripted::new(SCRIPTED, &CODES);
    for index in 0..count {
        scripted.upsert(CODES[index * 2 / count], &format!("d{index}"), "Titel");
    }
    scripted
}

fn write_at_random(scripted: &mut Scripted, rng: &mut fastrand::Rng) {
    let (code, id) = (CODES[rng.usize(..2)], format!("d{}", rng.u8(..8)));
    match rng.u8(..6) {
        0 => scripted.delete(code, &id),
        1 => scripted.redact(code, &id),
        _ => Some(scripted.upsert(code, &id, &format!("Titel {}", rng.u8(..3)))),
    };
}

fn titles<'a>(records: impl IntoIterator<Item = &'a Value>) -> BTreeMap<Key, String> {
    replay(records).into_iter().map(|(key, record)| (key, text(&record["data"]["titel"]).to_owned())).collect()
}

#[test]
fn any_script_keeps_the_promises() {
    for seed in 0..30 {
        let (mut scripted, mut rng) = (with_documents(0), fastrand::Rng::with_seed(seed));
        (0..60).for_each(|_| write_at_random(&mut scripted, &mut rng));
        scripted.set_stubs(rng.bool());
        scripted.set_page_size(rng.usize(1..20));
        scripted.drop_history_through(if rng.bool() { rng.u64(..70) } else { 0 });
        let publication = check_publisher(&mut Reader::scripted(&mut scripted));
        assert_eq!(titles(&publication.snapshot), scripted.live(), "seed {seed}");
    }
}

#[test]
fn a_snapshot_with_writes_between_its_pages_is_completed_by_the_feed() {
    for seed in 0..30 {
        let (mut scripted, mut rng) = (with_documents(12), fastrand::Rng::with_seed(seed));
        scripted.set_page_size(2);
        let mut pages = vec![Reader::scripted(&mut scripted).message("SnapshotPage", "snapshot")];
        while let Some(next) = pages.last().unwrap()["next"].as_str() {
            (0..3).for_each(|_| write_at_random(&mut scripted, &mut rng));
            pages.push(Reader::scripted(&mut scripted).message("SnapshotPage", next));
        }
        assert!(pages.iter().all(|page| page["feedCursor"] == pages[0]["feedCursor"]));
        let feed = Reader::scripted(&mut scripted).feed(&format!("cursor={}", text(&pages[0]["feedCursor"])));
        assert_eq!(titles(pages.iter().flat_map(records).chain(&feed)), scripted.live(), "seed {seed}");
    }
}

#[test]
fn the_snapshot_is_not_in_sequence_order() {
    assert!(!numbers(&Reader::scripted(&mut with_documents(12)).snapshot("")).is_sorted());
}

#[test]
fn only_a_real_change_gets_a_number() {
    let (mut scripted, code) = (with_documents(0), CODES[0]);
    assert_eq!((scripted.delete(code, "a"), scripted.redact(code, "a")), (None, None));
    assert_eq!(["A", "A", "B"].map(|title| scripted.upsert(code, "a", title)), [1, 1, 2]);
    assert_eq!((scripted.delete(code, "a"), scripted.delete(code, "a")), (Some(3), None));
    assert_eq!((scripted.redact(code, "a"), scripted.redact(code, "a")), (Some(4), None));
    assert_eq!(numbers(&Reader::scripted(&mut scripted).feed("")), [3, 4]);
    scripted.set_stubs(true);
    assert_eq!(numbers(&Reader::scripted(&mut scripted).feed("")), [1, 2, 3, 4]);
}

#[test]
fn a_filter_gives_short_and_empty_pages() {
    let mut scripted = with_documents(8);
    scripted.set_page_size(3);
    let pages = Reader::scripted(&mut scripted).pages("FeedPage", "feed?organisatiecode=gm9102");
    assert_eq!(pages.iter().map(|page| records(page).len()).collect::<Vec<_>>(), [0, 2, 2]);
}

#[test]
fn retention_expires_only_the_cursors_before_it() {
    let mut scripted = with_documents(6);
    let [before, at] =
        ["limit=2", "limit=3"].map(|query| from_cursor(&Reader::scripted(&mut scripted).feed_page(query)));
    scripted.drop_history_through(3);
    let mut reader = Reader::scripted(&mut scripted);
    assert_eq!(reader.service()["historieVanaf"], "2026-03-11");
    assert_eq!(reader.problem(&format!("feed?{before}")), 400);
    assert_eq!([&*at, ""].map(|query| numbers(&reader.feed(query))), [[4, 5, 6]; 2]);
}

#[test]
fn expired_cursors_are_refused_and_new_ones_work() {
    let mut scripted = with_documents(6);
    let old = ["feed?limit=2", "snapshot?limit=2"].map(|path| body(&Reader::scripted(&mut scripted).get(path)));
    scripted.expire_cursors();
    let mut reader = Reader::scripted(&mut scripted);
    assert_eq!(old.map(|page| reader.problem(text(&page["next"]))), [400; 2]);
    assert_eq!(reader.feed("limit=2").len(), 6);
}
