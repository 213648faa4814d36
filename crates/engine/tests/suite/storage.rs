//! The copy in its store: segments, erasure, and a store that fails.

use ori_copy::store_suite;
use ori_engine::query::{Exported, Filter, Query, RecordQuery, RecordRef, Shown};
use ori_engine::{CopyId, Fault, FeedCopy, NewCopy, Part, Status, StoreError};

use crate::support::*;

/// Three full segments, with a document in each that the publisher has since redacted.
fn with_scattered_redacts() -> Rig {
    let rig = Rig::of_documents(750, 250).synced();
    for id in ["doc-1", "doc-300", "doc-700"] {
        rig.publisher().redact(A, id);
    }
    rig
}

fn redacted_titles_in_store(rig: &Rig) -> usize {
    let text = rig.store.text();
    ["Nota 1.", "Nota 300.", "Nota 700."].iter().filter(|title| text.contains(*title)).count()
}

#[test]
fn the_memory_store_passes_the_suite() {
    run(store_suite(&MemoryStore::default()));
}

#[test]
#[should_panic(expected = "an unknown copy has nothing")]
fn the_suite_names_the_case_that_fails() {
    let store = MemoryStore::default();
    store.mishap.set(Some((Mishap::ReadFails, 0)));
    run(store_suite(&store));
}

#[test]
fn polls_share_a_segment_until_it_is_full() {
    let rig = Rig::of_documents(0, 1000);
    for batch in 0..30 {
        publish(&mut rig.publisher(), A, batch * 10..batch * 10 + 10);
        rig.sync().unwrap();
        if batch % 7 == 0 {
            rig.restart();
        }
    }
    assert_eq!(rig.store.segments(), 2);
    rig.assert_mirrors_publisher();
}

#[test]
fn an_empty_poll_touches_no_segment_and_keeps_the_revision() {
    let rig = Rig::of_documents(3, 10).synced();
    rig.restart();
    rig.store.reads.take();
    rig.with_syncer(|syncer| {
        // The first also reads the service document.
        rig.time.run(syncer.sync()).unwrap();
        let (revision, _) = (rig.status().revision, rig.store.writes.take());
        rig.time.run(syncer.sync()).unwrap();
        assert_eq!((rig.store.writes.take(), rig.status().revision), (vec![Part::Summary], revision));
    });
    assert!(rig.store.reads.take().iter().all(|part| matches!(part, Part::Summary | Part::Service)));
}

#[test]
fn the_first_empty_page_changes_the_revision() {
    let rig = Rig::of_documents(0, 10);
    assert_ne!(rig.status().revision, rig.synced().status().revision);
}

#[test]
fn erasure_rewrites_each_segment_once() {
    let rig = with_scattered_redacts();
    rig.publisher().redact(A, "doc-2");
    rig.publisher().set_page_size(1);
    rig.store.writes.take();
    rig.sync().unwrap();
    assert_eq!(rig.store.writes.take().iter().filter(|part| **part == Part::Bodies(0)).count(), 1);
    assert_eq!(redacted_titles_in_store(&rig), 0);
}

#[test]
fn an_interrupted_erasure_hides_at_once_and_goes_on_without_a_network() {
    let rig = with_scattered_redacts();
    rig.store.mishap.set(Some((Mishap::CommitFails, 2)));
    assert!(matches!(rig.sync(), Err(Fault::Store(_))));
    rig.restart();
    let record = rig.record(300);
    assert_eq!((record.row.shown, record.body, record.listing, record.curl), (Shown::Erased, None, None, None));
    assert_eq!((rig.export(Exported::Live).len(), rig.status().complete), (747, false));
    assert_eq!(redacted_titles_in_store(&rig), 3);
    rig.network.intercept(|_, _| Some(Err(ori_feed::Failure::Offline)));
    assert!(matches!(rig.sync(), Err(Fault::Feed(_))));
    assert_eq!(redacted_titles_in_store(&rig), 0);
}

#[test]
fn a_nearly_full_store_is_erased_a_segment_at_a_time() {
    let rig = with_scattered_redacts();
    rig.store.room.set(Some(4));
    assert_eq!(redacted_titles_in_store(&rig.synced()), 0);
}

#[test]
fn a_full_store_loses_nothing() {
    let rig = Rig::of_documents(3, 2).synced();
    let before = (rig.status(), rig.titles());
    publish(&mut rig.publisher(), A, 4..=8);
    rig.store.room.set(Some(1));
    assert_eq!(rig.sync(), Err(Fault::Store(StoreError::Full)));
    assert_eq!((Status { revision: before.0.revision, ..rig.status() }, rig.titles()), before);
    rig.store.room.set(None);
    rig.synced().assert_mirrors_publisher();
}

#[test]
fn a_commit_that_lands_and_fails_is_not_written_over() {
    let rig = Rig::of_documents(3, 10).synced();
    rig.publisher().redact(A, "doc-1");
    rig.store.mishap.set(Some((Mishap::FailsAfterLanding, 0)));
    assert!(rig.sync().is_err());
    rig.time.advance(HOUR);
    publish(&mut rig.publisher(), A, [4]);
    rig.sync().unwrap();
    rig.restart();
    assert_eq!(rig.numbers(Filter::default()), [5, 4, 3, 2, 1]);
    rig.assert_mirrors_publisher();
}

#[test]
fn a_newer_or_damaged_summary_is_refused() {
    let damaged = StoreError::Damaged("summary".into());
    let changes: [fn(&mut Vec<u8>); 2] = [|bytes| bytes[..5].copy_from_slice(&NEWER_HEADER), |bytes| bytes.truncate(9)];
    for (change, error) in changes.into_iter().zip([StoreError::NewerFormat, damaged]) {
        let rig = Rig::of_documents(1, 10).synced();
        rig.store.tamper(&Part::Summary, change);
        rig.store.writes.take();
        assert_eq!(run(FeedCopy::open(rig.store.clone(), rig.status().id)).err(), Some(error.clone()));
        assert_eq!((rig.sync(), rig.store.writes.take()), (Err(Fault::Store(error)), vec![]));
    }
}

#[test]
fn any_part_that_a_later_release_wrote_is_refused_as_newer_and_left_alone() {
    for part in [Part::Service, Part::Attachment("checks".into()), Part::Ledger(0), Part::Catalogue(0), Part::Bodies(0)]
    {
        let rig = Rig::of_documents(3, 10).synced();
        let id = rig.status().id;
        rig.store.tamper(&part, |bytes| bytes[..5].copy_from_slice(&NEWER_HEADER));
        let read = async {
            let mut copy = FeedCopy::open(rig.store.clone(), id).await?.unwrap();
            RecordQuery(RecordRef::Number(1)).run(&mut copy).await
        };
        assert_eq!(run(read).err(), Some(StoreError::NewerFormat), "{part:?}");
    }
    let rig = with_scattered_redacts();
    rig.store.tamper(&Part::Bodies(0), |bytes| bytes[..5].copy_from_slice(&NEWER_HEADER));
    assert_eq!(rig.sync(), Err(Fault::Store(StoreError::NewerFormat)));
    rig.store.tamper(&Part::Bodies(0), |bytes| assert!(bytes.starts_with(&NEWER_HEADER)));
}

#[test]
fn every_part_starts_with_its_version() {
    let rig = with_scattered_redacts().synced();
    rig.check();
    let parts = rig.store.parts.borrow();
    assert!(parts.len() > 12 && parts.values().all(|bytes| bytes.starts_with(&HEADER)));
}

#[test]
fn a_damaged_part_is_named() {
    let changes: [fn(&mut Vec<u8>); 3] = [|bytes| bytes[40] ^= 1, |bytes| bytes.truncate(30), Vec::clear];
    for part in [Part::Ledger(0), Part::Catalogue(0), Part::Bodies(0)] {
        for change in changes {
            let rig = Rig::of_documents(3, 10).synced();
            rig.store.tamper(&part, change);
            let answer = run(RecordQuery(RecordRef::Number(1)).run(&mut rig.second_instance()));
            assert_eq!(answer.err(), Some(StoreError::Damaged(part.name())));
        }
    }
}

#[test]
fn no_flipped_bit_in_a_summary_goes_unseen() {
    let rig = Rig::of_documents(1, 10).synced();
    let id = rig.status().id;
    let length = rig.store.parts.borrow()[&(id.clone(), Part::Summary)].len();
    for (byte, bit) in (0..length).flat_map(|byte| (0..8).map(move |bit| (byte, bit))) {
        let flip = |bytes: &mut Vec<u8>| bytes[byte] ^= 1 << bit;
        rig.store.tamper(&Part::Summary, flip);
        assert!(run(FeedCopy::open(rig.store.clone(), id.clone())).is_err(), "bit {bit} of byte {byte}");
        rig.store.tamper(&Part::Summary, flip);
    }
}

#[test]
fn damaged_content_stops_neither_sync_nor_erasure() {
    // Segment 3 is the one that polled records would join.
    for part in [0, 3].into_iter().flat_map(|segment| [Part::Catalogue(segment), Part::Bodies(segment)]) {
        let rig = Rig::of_documents(850, 250).synced();
        rig.store.tamper(&part, |bytes| bytes[40] ^= 1);
        rig.restart();
        for id in ["doc-1", "doc-300", "doc-700", "doc-751"] {
            rig.publisher().redact(A, id);
        }
        rig.sync().unwrap();
        assert_eq!((redacted_titles_in_store(&rig), rig.store.text().contains("Nota 751.")), (0, false), "{part:?}");
        assert_eq!(rig.export(Exported::Ledger).len(), 854);
        assert!(rig.record(301).body.unwrap().contains("Nota 301."));

        let beside_the_damage = if matches!(part, Part::Catalogue(0) | Part::Bodies(0)) { 2 } else { 752 };
        assert!(rig.record(beside_the_damage).body.is_some(), "it is read again: {part:?}");
    }
}

#[test]
fn an_unknown_copy_is_none() {
    assert!(run(FeedCopy::open(MemoryStore::default(), CopyId("0".into()))).unwrap().is_none());
}

#[test]
fn a_fresh_copy_leaves_nothing_of_the_old_one() {
    let rig = Rig::of_documents(3, 10).synced();
    let mut reader = rig.second_instance();
    assert_eq!(titles(&mut reader).len(), 3);
    let (service, entered) = (reader.service().clone(), reader.entered().clone());
    let new = NewCopy::of(service, 0, entered);
    run(FeedCopy::create(rig.store.clone(), new, 8, 0)).unwrap();
    run(reader.refresh()).unwrap();
    assert!(titles(&mut reader).is_empty() && !rig.store.text().contains("Nota"));
}

#[test]
fn large_records_in_small_pages_do_not_pile_up_in_one_segment() {
    let rig = Rig::new(|publisher| {
        publisher.set_page_size(2);
        (0..40).for_each(|document| _ = publisher.upsert(A, &format!("doc-{document}"), &"x".repeat(50_000)));
    });
    assert_eq!(rig.synced().store.segments(), 4);
}
