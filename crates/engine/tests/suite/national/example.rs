//! Our own example of it.

use ori_engine::case::open_case;
use ori_engine::chain::{Conclusion, PlaceReason};
use ori_engine::check::SkipReason;
use serde_json::json;

use super::*;

fn example() -> (World, Rc<RefCell<National>>) {
    let world = World::new();
    let national = serve(&world, National::example(&origins(), world.web.time.now()));
    (world, national)
}

/// One source, with these documents and no meetings.
fn with_documents(count: u32) -> (World, Rc<RefCell<National>>) {
    let (world, [origin, supplier]) = (World::new(), origins());
    let mut national = National::empty(&origin, &supplier, world.web.time.now() - HOUR);
    national.add_source("Waterdam", "GM0001", "raadsnet", json!({}));
    (0..count).for_each(|number| national.document(&number.to_string(), &format!("Stuk {number}"), None));
    let national = serve(&world, national);
    (world, national)
}

#[test]
fn each_source_has_only_the_findings_that_it_was_given() {
    let (world, _) = example();
    let expected: [(_, &[&str]); 6] = [
        ("gavenhuizen", &[]),
        ("lekkerveen", &["retracted-still-named", "withdrawn-but-held"]),
        ("gatendam", &["source-incomplete", "period-missing"]),
        ("haperen", &["source-failing"]),
        ("wachtum", &["source-failing"]),
        ("oudewaard", &[]),
    ];
    for (key, expected) in expected {
        assert_eq!(failed(&checked(&world, &source(&world, key), false)), expected, "{key}");
    }
}

#[test]
fn a_takedown_that_left_its_page_image_differs_from_a_clean_one_and_from_a_plain_delete() {
    let (world, national) = with_documents(4);
    let copy = synced(&world, "waterdam");
    for (id, reason) in [("0", Some("takedown")), ("1", Some("takedown")), ("2", None)] {
        national.borrow_mut().delete(id, reason);
    }
    national.borrow_mut().leave_page_image("0");
    let [left, clean, plain] = ["0", "1", "2"].map(|id| traced(&world, &copy, id));
    assert_eq!(left.hops[0].copies.as_ref().unwrap().reason, PlaceReason::CopiesServed(1, 3));
    let conclusions = [&left, &clean, &plain].map(|trace| (trace.conclusion(), trace.conclusion().is_complete()));
    assert_eq!(
        conclusions,
        [(Conclusion::StillThere, false), (Conclusion::KeptInHistory, false), (Conclusion::OnlyInHistory, true)]
    );
}

#[test]
fn the_suppliers_file_is_asked_of_the_supplier() {
    let (world, national) = with_documents(2);
    let (before, time) = (national.borrow().clone(), world.web.time.clone());
    national.borrow_mut().delete("0", None);
    world.tamper(move |url, response| {
        let server = if is_on(SUPPLIER, url) { before.clone() } else { national.borrow().clone() };
        *response = delivered(url, server.respond(url.as_str(), time.now()).unwrap());
    });
    let trace = traced(&world, &synced(&world, "waterdam"), "0");
    assert_eq!(Vec::from_iter(trace.duties().iter().map(|duty| duty.file_host)), [Some(HOSTS[SUPPLIER])]);
}

#[test]
fn a_supplier_that_is_down_is_not_seen_without_the_file() {
    let (world, national) = with_documents(2);
    let before = national.borrow().clone();
    national.borrow_mut().delete("0", None);
    let (after, copy) = (national.borrow().clone(), synced(&world, "waterdam"));
    let is_seen_gone = |supplier: Option<National>| {
        let (aggregator, time) = (after.clone(), world.web.time.clone());
        world.tamper(move |url, response| {
            let server = if is_on(SUPPLIER, url) { supplier.as_ref() } else { Some(&aggregator) };
            match server {
                Some(server) => *response = delivered(url, server.respond(url.as_str(), time.now()).unwrap()),
                None => replace_answer(response, 503, "text/plain"),
            }
        });
        world.web.time.advance(HOUR);
        let case = world.web.time.run(open_case(&world, &copy, "0", &Scope::default())).unwrap();
        case.holders.iter().find(|holder| holder.is_file_server).unwrap().gone_at.is_some()
    };
    assert!(!is_seen_gone(Some(before)));
    assert!(!is_seen_gone(None));
}

#[test]
fn a_long_snapshot_is_settled_with_one_request() {
    let (world, national) = with_documents(2500);
    national.borrow_mut().delete("999", None);
    let trace = traced(&world, &synced(&world, "waterdam"), "999");
    assert_eq!(trace.hops[0].results[1].reason, PlaceReason::NotListed);
    assert_eq!(trace.requests.iter().filter(|request| format!("{:?}", request.target).contains("snapshot")).count(), 1);
}

#[test]
fn a_full_check_finds_every_withdrawn_document_and_goes_on_where_it_stopped() {
    let (world, national) = with_documents(450);
    ["7", "260", "449"].iter().for_each(|id| national.borrow_mut().withdraw_file(id));
    let (copy, asked, time) = (synced(&world, "waterdam"), Rc::new(RefCell::new(Vec::new())), world.web.time.clone());
    let log = Rc::clone(&asked);
    world.tamper(move |url, response| {
        log.borrow_mut().push((is_on(AGGREGATOR, url), time.now()));
        *response = delivered(url, national.borrow().respond(url.as_str(), time.now()).unwrap());
    });
    let syncer = Syncer::new(&world.web, &world.web.time, &copy, &drop);
    let check = Box::pin(syncer.check(Check { entered: origins()[0].parse().unwrap(), full: true }, 0));
    let has_asked_enough = std::future::poll_fn(|_| {
        if asked.borrow().len() > 330 { std::task::Poll::Ready(()) } else { std::task::Poll::Pending }
    });
    drop(world.web.time.run(futures::future::select(check, has_asked_enough)));

    let before = asked.borrow().len();
    let findings = checked(&world, &copy, true);
    assert_eq!(
        (failed(&findings), cases(&findings, "withdrawn-but-held")),
        (vec!["withdrawn-but-held"], ["7", "260", "449"].map(String::from).into())
    );
    assert_eq!(result(&findings, "withdrawn-but-held").coverage.map(|coverage| coverage.checked), Some(450));
    assert!((150..175).contains(&(asked.borrow().len() - before)), "{}", asked.borrow().len() - before);

    let moments = Vec::from_iter(asked.borrow().iter().filter(|(is_own, _)| *is_own).map(|(_, at)| *at));
    assert!(moments.windows(2).all(|pair| pair[1] - pair[0] >= 1000));
}

#[test]
fn a_meeting_that_comes_again_without_any_list_has_dropped_its_documents() {
    let (world, national) = with_documents(0);
    national.borrow_mut().meeting("raad", &[("nota", "Nota")], json!({}));
    national.borrow_mut().document("nota", "Nota", Some("raad"));
    national.borrow_mut().upsert("Meeting", "raad", json!({ "name": "Gemeenteraad" }));
    assert_eq!(cases(&checked(&world, &source(&world, "waterdam"), false), "withdrawn-but-held"), ["nota"]);
}

#[test]
fn a_supplier_that_refuses_every_file_shows_no_withdrawal() {
    let (world, national) = with_documents(5);
    (0..5).for_each(|id| national.borrow_mut().withdraw_file(&id.to_string()));
    let findings = checked(&world, &source(&world, "waterdam"), false);
    assert_eq!(
        (failed(&findings), &result(&findings, "withdrawn-but-held").skipped),
        (vec![], &Some(SkipReason::Inconclusive))
    );
}

#[test]
fn one_failed_run_and_a_failed_count_are_no_findings() {
    let (world, [origin, supplier]) = (World::new(), origins());
    let mut national = National::empty(&origin, &supplier, world.web.time.now());
    let recently = chrono::DateTime::from_timestamp_millis(world.web.time.now() - 20 * HOUR).unwrap().to_rfc3339();
    let coverage = json!({ "supplierDocuments": 100, "heldDocuments": 3, "error": "timeout" });
    national.add_source(
        "Waterdam",
        "GM0001",
        "raadsnet",
        json!({ "state": "failing", "lastSuccessAt": recently, "coverage": coverage }),
    );
    national.add_source("Heidebroek", "GM0002", "raadsnet", json!({ "coverage": { "supplierDocuments": null } }));
    serve(&world, national);
    let findings = checked(&world, &world.web.time.run(world.create(world.feed(AGGREGATOR))).unwrap(), false);
    assert_eq!((failed(&findings), &result(&findings, "source-failing").skipped), (vec![], &None));
    assert_eq!(result(&findings, "source-incomplete").skipped, Some(SkipReason::NotMeasured));
}

#[test]
fn a_motion_stands_on_the_agenda_with_its_document() {
    use ori_engine::query::MeetingQuery;
    let (world, national) = with_documents(0);
    let id = |kind: &str, id: &str| format!("{kind}:raadsnet:gemeente:waterdam:{id}");
    national.borrow_mut().meeting("raad", &[], json!({}));
    national.borrow_mut().upsert("Motion", "m1", json!({ "name": "Motie", "agenda_item": id("agenda_item", "raad") }));
    national.borrow_mut().upsert("Document", "d1", json!({ "name": "Motie", "is_referenced_by": id("motion", "m1") }));
    let meeting = ori_feed::Key { resource_type: "Vergadering".into(), ..key("waterdam", &id("meeting", "raad")) };
    let parts = ask(&mut synced(&world, "waterdam").try_lock().unwrap(), MeetingQuery(meeting)).unwrap().parts;
    let parts = Vec::from_iter(parts.iter().map(|part| (part.depth, part.key.resource_type.as_str())));
    assert_eq!(parts, [(0, "Agendapunt"), (1, "Motion"), (2, "Informatieobject")]);
}
