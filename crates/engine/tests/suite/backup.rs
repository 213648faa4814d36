//! A copy to a file and back.

use std::io;

use fastrand::Rng;
use ori_copy::StoredCopy;
use ori_copy::backup::Manifest;
use ori_engine::backup::{self, BackupError, Loss, Restore, Source};
use ori_engine::query::{Exported, FindingsQuery};
use ori_engine::{Clock, FeedCopy, Part, Store, StoreError};

use crate::support::*;

struct File(Vec<u8>);

impl Source for File {
    fn size(&self) -> u64 {
        self.0.len() as u64
    }

    async fn read(&self, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        Ok(self.0[offset as usize..][..length].to_vec())
    }
}

fn back_up(rig: &Rig) -> File {
    let mut bytes = Vec::new();
    run(backup::write(&mut rig.second_instance(), &mut bytes, None, rig.time.now())).unwrap();
    File(bytes)
}

fn prepare(file: &File, store: &MemoryStore) -> Restore {
    let mut restore = run(Restore::verify(file)).unwrap();
    run(restore.compare_with_store(store.clone())).unwrap();
    restore
}

fn restore_in_place(rig: &Rig, file: &File) {
    run(prepare(file, &rig.store).run(file, rig.store.clone(), rig.time.now())).unwrap();
    rig.restart();
}

/// Three segments, with a redact and a thorough check.
fn with_history() -> Rig {
    let rig = Rig::of_documents(600, 250).synced();
    rig.publisher().redact(A, "doc-7");
    rig.check();
    rig
}

#[test]
fn a_restored_copy_gives_the_same_answers_and_goes_on() {
    let rig = with_history();
    let answers =
        |rig: &Rig| (rig.export(Exported::Ledger), rig.titles(), rig.ask(FindingsQuery::default()), rig.status());
    let (before, file) = (answers(&rig), back_up(&rig));
    run(rig.store.remove(&rig.status().id)).unwrap();
    assert_eq!(prepare(&file, &rig.store).loss, None);
    restore_in_place(&rig, &file);
    assert_eq!(answers(&rig), before);
    assert!(!rig.copy.try_lock().unwrap().entered().by_hand, "a file vouches for no address");

    rig.publisher().redact(A, "doc-300");
    let rig = rig.synced();
    rig.assert_mirrors_publisher();
    assert!(rig.store.text().contains("Nota 301.") && !rig.store.text().contains("Nota 300."));
}

#[test]
fn a_backup_lacks_what_was_retracted_and_not_yet_erased() {
    let rig = with_history();
    rig.publisher().redact(A, "doc-1");
    rig.store.mishap.set(Some((Mishap::CommitFails, 2)));
    assert!(rig.sync().is_err() && rig.store.text().contains("Nota 1."));
    let text = decompressed(&back_up(&rig).0);
    assert!(text.contains("Nota 2.") && !text.contains("Nota 1.") && !text.contains("Nota 7."));
}

#[test]
fn no_change_to_the_file_goes_unseen() {
    let file = back_up(&Rig::of_documents(3, 10).synced());
    let refusal = |bytes: Vec<u8>| run(Restore::verify(&File(bytes))).err();
    let mut random = Rng::with_seed(1);
    for at in 0..file.0.len() {
        let mut flipped = file.0.clone();
        flipped[at] ^= 1 << random.u8(..8);
        let cause = refusal(flipped);
        assert!(
            matches!(cause, Some(BackupError::Foreign | BackupError::Damaged | BackupError::CutOff)),
            "{at}: {cause:?}"
        );
    }
    for length in (21..file.0.len()).step_by(7) {
        assert_eq!(refusal(file.0[..length].to_vec()), Some(BackupError::CutOff), "{length}");
    }
    assert_eq!(refusal([&file.0[..], b"\n"].concat()), Some(BackupError::Damaged));
    for foreign in [&b""[..], b"{}", b"SQLite format 3\0 and whatever follows it"] {
        assert_eq!(refusal(foreign.to_vec()), Some(BackupError::Foreign));
    }
    assert_eq!(refusal([&file.0[..21], &NEWER_HEADER[..], b"anything"].concat()), Some(BackupError::Newer));
}

#[test]
fn a_copy_that_knows_more_is_noticed() {
    let rig = with_history();
    let old = back_up(&rig);
    let loss = |file: &File| prepare(file, &rig.store).loss;
    rig.time.advance(HOUR);
    rig.sync().unwrap();
    assert_eq!(loss(&old), None, "a poll that brought nothing is no knowledge");

    publish(&mut rig.publisher(), A, 601..=602);
    rig.check();
    assert_eq!(loss(&old), Some(Loss { records: 2, has_later_check: true, ..Loss::default() }));
    let new = back_up(&rig);
    restore_in_place(&rig, &old);
    assert_eq!(loss(&new), None);

    rig.store.tamper(&Part::Ledger(1), Vec::clear);
    assert_eq!(loss(&new), Some(Loss { is_unreadable: true, ..Loss::default() }));
}

#[test]
fn a_copy_that_was_read_later_knows_less_than_one_that_saw_the_redacted_record() {
    let (early, late) = (Rig::of_documents(5, 10).synced(), Rig::of_documents(5, 10));
    for rig in [&early, &late] {
        rig.publisher().date_new_records(late.time.now());
        rig.publisher().redact(A, "doc-1");
        rig.publisher().date_new_records(late.time.now());
    }
    late.time.advance(HOUR);
    let (early, late) = (early.synced(), late.synced());
    assert_eq!(prepare(&back_up(&early), &late.store).loss, None);
    assert_eq!(prepare(&back_up(&late), &early.store).loss, Some(Loss { records: 6, ..Loss::default() }));
}

#[test]
fn replacing_a_copy_does_not_bring_back_what_it_knew_to_be_retracted() {
    let rig = with_history();
    let old = back_up(&rig);
    rig.publisher().redact(A, "doc-1");
    rig.publisher().delete(A, "doc-600");
    rig.publisher().upsert(A, "doc-1", "Schoon");
    rig.sync().unwrap();

    restore_in_place(&rig, &old);
    let files = rig.store.text();
    assert!(files.contains("Nota 2.") && !files.contains("Nota 1.") && !files.contains("Nota 600."));
    assert!(rig.copy.try_lock().unwrap().entered().by_hand, "what the user vouched for stays so");
    rig.synced().assert_mirrors_publisher();
}

#[test]
fn a_restore_that_is_killed_or_fails_never_passes_for_a_copy() {
    let rig = with_history();
    let id = rig.status().id;
    let (file, titles) = (back_up(&rig), rig.titles());
    let mut half_restored = 0;
    for polls in 1..12 {
        let store = MemoryStore::default();
        run_for_polls(&rig.time, polls, prepare(&file, &store).run(&file, store.clone(), 0));
        match run(FeedCopy::open(store.clone(), id.clone())) {
            Ok(Some(mut copy)) => assert_eq!(crate::support::titles(&mut copy), titles),
            Ok(None) => assert!(store.parts.borrow().is_empty()),
            Err(error) => {
                assert_eq!((error, prepare(&file, &store).loss), (StoreError::HalfRestored, None));
                half_restored += 1;
            }
        }
    }
    assert!(half_restored > 0);

    let store = MemoryStore::default();
    store.mishap.set(Some((Mishap::CommitFails, 1)));
    assert!(run(prepare(&file, &store).run(&file, store.clone(), 0)).is_err());
    assert!(store.parts.borrow().is_empty());
}

#[test]
fn a_copy_with_damaged_content_still_gives_its_ledger() {
    let rig = with_history();
    let ledger = rig.export(Exported::Ledger);
    rig.store.tamper(&Part::Bodies(1), |bytes| bytes[40] ^= 1);
    let written = run(backup::write(&mut rig.second_instance(), io::sink(), None, 0)).unwrap();
    assert_eq!((written.records, written.damaged_segments), (601, 1));
    restore_in_place(&rig, &back_up(&rig));
    assert_eq!(rig.export(Exported::Ledger), ledger);
}

#[test]
fn a_write_by_another_process_spoils_no_backup() {
    let rig = with_history();
    rig.publisher().redact(A, "doc-1");
    let mut reader = rig.second_instance();
    let mut stored = run(StoredCopy::open(rig.store.clone(), rig.status().id)).unwrap().unwrap();
    let begun = run(stored.load()).unwrap();
    rig.sync().unwrap();
    let manifest = Manifest { made_at: 0, release: String::new(), example_epoch: None };
    assert_eq!(run(begun.write_backup(&manifest, io::sink())), Err(BackupError::CopyChanged));
    assert_eq!(run(backup::write(&mut reader, io::sink(), None, 0)).unwrap().records, 602);
}
