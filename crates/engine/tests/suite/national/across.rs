//! From a council's own feed into the aggregator that reads it.

use ori_engine::chain::{Conclusion, HopOutcome, locate};
use ori_engine::compare::{Input, compare};
use ori_engine::{Activity, Lag, Status, share_retractions};
use serde_json::json;

use super::*;

/// It has a sign that the aggregator does not take over.
const ODD_ID: &str = "a b";
const HASHED_ID: &str = "c8687a08aa5d6ed20443";

/// The user has both copies.
fn both(supplier: &str) -> (World, Rc<RefCell<National>>, Shared<MemoryStore>) {
    let (world, [origin, supplier_origin]) = (World::new(), origins());
    let mut national = National::empty(&origin, &supplier_origin, world.web.time.now());
    national.add_source("Waterdam", "GM0001", supplier, json!({}));
    for (id, there) in [("brief", "brief"), (ODD_ID, HASHED_ID), ("nota", "nota")] {
        world.write(|[source, ..]| source.upsert(A, id, &format!("Zwaluwstaart {id}")));
        national.document(there, &format!("Zwaluwstaart {id}"), None);
    }
    let national = serve(&world, national);
    world.sync(0).unwrap();
    let copy = synced(&world, "waterdam");
    (world, national, copy)
}

#[test]
fn a_redact_is_followed_into_the_source_that_reads_the_feed_from_either_end() {
    for (id, there) in [("brief", "brief"), (ODD_ID, HASHED_ID)] {
        let (world, national, copy) = both("ods");
        world.write(|[source, ..]| source.redact(A, id));
        world.web.time.advance(3 * HOUR);
        for trace in [traced(&world, &world.copy(0), id), traced(&world, &copy, there)] {
            let outcomes = Vec::from_iter(trace.hops.iter().map(|hop| hop.outcome.clone()));
            assert_eq!(
                (outcomes, trace.conclusion()),
                (vec![HopOutcome::Began, HopOutcome::Stopped], Conclusion::StillThere)
            );
            assert_eq!(
                places_that_have_it(&trace, 1),
                [Place::History, Place::Snapshot, Place::Resource, Place::File, Place::Copies]
            );
        }
        assert!(!world.store.text().contains(&format!("Zwaluwstaart {id}")));

        national.borrow_mut().now_ms = world.web.time.now();
        national.borrow_mut().delete(there, Some("removed_at_source"));
        let trace = traced(&world, &world.copy(0), id);
        assert_eq!(
            (&trace.hops[1].outcome, trace.conclusion(), trace.others.len()),
            (&HopOutcome::Passed, Conclusion::KeptInHistory, 0)
        );
    }
}

#[test]
fn an_id_that_a_suppliers_source_lacks_is_no_all_clear() {
    for (supplier, is_complete) in [("ods", true), ("raadsnet", false)] {
        let (world, ..) = both(supplier);
        world.write(|[source, ..]| source.upsert(A, "later", "Later"));
        world.write(|[source, ..]| source.redact(A, "later"));
        let trace = traced(&world, &world.copy(0), "later");
        assert_eq!(
            (trace.conclusion().is_complete(), trace.basis.left_out.is_empty()),
            (is_complete, is_complete),
            "{supplier}"
        );
    }
}

#[test]
fn a_live_document_is_located_in_both() {
    let (world, ..) = both("ods");
    let location = world.web.time.run(locate(&world, &world.copy(0), "nota", &Scope::default())).unwrap();
    assert_eq!(location.holders().count(), 2);
}

#[test]
fn the_two_are_compared_by_the_feeds_keys() {
    let (world, national, _) = both("ods");
    world.write(|[source, ..]| source.redact(A, "brief"));
    national.borrow_mut().document("oud", "Oud", None);
    let waterdam = NewCopy { organisation: Some("waterdam".into()), ..world.feed(AGGREGATOR) };
    let inputs = [waterdam, world.feed(0)].map(|feed| Input::Feed(feed.into()));
    let comparison = world.web.time.run(compare(&world, inputs)).unwrap().0;
    assert_eq!(
        (comparison.equal, &comparison.only_left[..], comparison.only_right.len()),
        (2, &[key(A, "oud")][..], 0)
    );
    assert_eq!(Vec::from_iter(comparison.retracted_but_held.iter().map(|held| &held.key)), [&key(A, "brief")]);
}

#[test]
fn a_redact_leaves_the_users_copy_of_the_source_without_a_trace() {
    for (supplier, is_kept) in [("ods", false), ("raadsnet", true)] {
        let (world, ..) = both(supplier);
        world.write(|[source, ..]| [source.redact(A, "brief"), source.redact(A, ODD_ID)]);
        world.sync(0).unwrap();
        world.web.time.run(share_retractions(&world, &world.copy(0))).unwrap();
        // A supplier's own ids need not be those of its feed.
        let held = ["brief", ODD_ID, "nota"].map(|id| world.store.text().contains(&format!("Zwaluwstaart {id}")));
        assert_eq!(held, [is_kept, is_kept, true], "{supplier}");
    }
}

#[test]
fn a_source_has_a_head_before_and_during_its_first_read() {
    let (world, [origin, supplier_origin]) = (World::new(), origins());
    let mut national = National::empty(&origin, &supplier_origin, world.web.time.now());
    national.add_source("Waterdam", "GM0001", "ods", json!({}));
    (0..1500).for_each(|id| national.document(&id.to_string(), "Nota", None));
    serve(&world, national);
    let (copy, heard) = (source(&world, "waterdam"), RefCell::new(Vec::new()));
    let observer = |status: Status| heard.borrow_mut().push((status.head, status.lag));
    let syncer = Syncer::new(&world.web, &world.web.time, &copy, &observer);

    world.web.time.run(syncer.poll_head()).unwrap();
    assert!(matches!(copy.try_lock().unwrap().status(Activity::Idle).lag, Lag::AtMost(1499..)));
    world.web.time.run(syncer.sync()).unwrap();
    let (during, after) = (heard.borrow()[0], *heard.borrow().last().unwrap());
    assert!(matches!(during, (Some(1499..), Lag::Exactly(500..))), "{during:?}");
    assert_eq!(after, (during.0, Lag::Exactly(0)));
}
