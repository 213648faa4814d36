use ori_demo::{Fault, FaultKind, Publisher};
use serde_json::Value;
use strum::VariantArray;

use crate::reader::*;
use crate::scripted::with_documents;

/// Whether the fault's symptom can be seen.
fn shows(kind: FaultKind, reader: &mut Reader, origin: &str) -> bool {
    let response = reader.get("feed?limit=8");
    let page: Value = serde_json::from_slice(&response.body).unwrap_or_default();
    let mut follow = || reader.get(&format!("feed?limit=8&{}", from_cursor(&page)));
    let asks_to_wait = response.header("retry-after").is_some_and(|seconds| seconds.parse::<u32>().is_ok());
    match kind {
        FaultKind::NoCors => response.header("access-control-allow-origin").is_none(),
        FaultKind::NoWellKnown => reader.get(&format!("{origin}/.well-known/ori-feed")).status == 404,
        FaultKind::HtmlForJson => response.status == 200 && response.body.starts_with(b"<!doctype html>"),
        FaultKind::CutOff => response.body.starts_with(b"{\"records\":[") && page.is_null(),
        FaultKind::BadRecord => records(&page).iter().filter(|record| !fits("FeedRecord", record)).count() == 3,
        FaultKind::CursorLoop => page["hasMore"] == true && body(&follow())["cursor"] == page["cursor"],
        FaultKind::RateLimited => response.status == 429 && asks_to_wait,
        FaultKind::Unavailable => response.status == 503 && asks_to_wait,
        FaultKind::ServerError => response.status == 500,
        FaultKind::ExpiredCursors => follow().status == 400,
        FaultKind::EmptySnapshot => reader.snapshot("").is_empty() && !records(&page).is_empty(),
        FaultKind::NoHead => page.get("head").is_none(),
        FaultKind::HostileText => {
            let feed = serde_json::to_string(&reader.feed("")).unwrap();
            text(&reader.service()["contact"]).starts_with("javascript:")
                && ["\"<script>", "onerror=", "\"=HYPERLINK(", "\"javascript:"].iter().all(|sign| feed.contains(sign))
        }
        FaultKind::Slow => response.delay_ms > 0,
    }
}

#[test]
fn each_fault_shows_only_where_and_while_it_is_on() {
    let (mut demo, mut scripted) = (world(1, 100, 4), with_documents(10));
    for index in 0..20 {
        scripted.upsert("gm9101", "wisselend", &format!("Titel {index}"));
    }
    for &kind in FaultKind::VARIANTS {
        for fault in [Some(Fault::new(kind)), None] {
            demo.set_fault(Publisher::Aggregator, fault);
            scripted.set_fault(fault);
            assert_eq!(
                shows(kind, &mut Reader::new(&mut demo, AGGREGATOR, EPOCH), AGGREGATOR),
                fault.is_some(),
                "{kind}"
            );
            assert_eq!(shows(kind, &mut Reader::scripted(&mut scripted), SCRIPTED), fault.is_some(), "{kind}");
            assert!(!shows(kind, &mut Reader::new(&mut demo, WATERDAM, EPOCH), WATERDAM), "{kind}");
        }
    }
}

#[test]
fn a_counted_fault_is_spent_only_by_pages() {
    let mut scripted = with_documents(4);
    scripted.set_fault(Some(Fault::new(FaultKind::Unavailable).times(2)));
    let mut reader = Reader::scripted(&mut scripted);
    assert_eq!(["", "feed", "", "snapshot", "feed"].map(|path| reader.get(path).status), [200, 503, 200, 503, 200]);
}

#[test]
fn a_fault_beyond_a_number_spares_everything_up_to_it() {
    let mut scripted = with_documents(10);
    scripted.set_fault(Some(Fault::new("server-error".parse().unwrap()).beyond(4).times(2)));
    let mut reader = Reader::scripted(&mut scripted);
    let page = reader.feed_page("");
    assert_eq!(numbers(records(&page)), [1, 2, 3, 4]);
    assert_eq!([text(&page["next"]), "snapshot"].map(|address| reader.problem(address)), [500; 2]);
    assert_eq!(numbers(&reader.feed(&from_cursor(&page))), [5, 6, 7, 8, 9, 10]);
}
