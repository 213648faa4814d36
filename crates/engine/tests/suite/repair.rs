//! What is damaged in the store is read again from the feed.

use ori_engine::query::Exported;
use ori_engine::{Command, Part};

use crate::support::*;

fn damaged(part: &Part) -> Rig {
    let rig = Rig::of_documents(900, 300).synced();
    rig.publisher().redact(A, "doc-400");
    let rig = rig.synced();
    rig.store.tamper(part, |bytes| bytes.truncate(bytes.len() / 2));
    rig.restart();
    rig.time.advance(HOUR);
    rig
}

#[test]
fn damaged_content_comes_back_and_the_ledger_stays() {
    for (part, cursors_expire) in [(Part::Bodies(1), false), (Part::Bodies(1), true), (Part::Catalogue(1), false)] {
        let rig = damaged(&part);
        let ledger = rig.export(Exported::Ledger);
        if cursors_expire {
            rig.publisher().drop_history_through(500);
        }
        rig.command(Command::Repair);
        rig.assert_mirrors_publisher();
        assert_eq!(rig.export(Exported::Ledger), ledger, "{part:?}");
        assert!(!rig.store.text().contains("Nota 400."));
    }
}

#[test]
fn a_retraction_in_a_damaged_part_blanks_nothing_else() {
    for part in [Part::Bodies(1), Part::Ledger(1), Part::Ledger(0), Part::Ledger(3)] {
        let rig = damaged(&part);
        rig.publisher().redact(A, "doc-401");
        let rig = rig.synced();
        rig.restart();
        rig.assert_mirrors_publisher();
        assert!(["Nota 400.", "Nota 401."].iter().all(|title| !rig.store.text().contains(title)), "{part:?}");
        assert_eq!(rig.status().ledger_repaired_at.is_some(), !part.is_content());
        assert_eq!(rig.check().failed().find(|result| result.about.id == "sequence-gap"), None);
    }
}

#[test]
fn the_rest_of_a_damaged_ledger_keeps_when_it_saw_its_records() {
    let rig = damaged(&Part::Ledger(1));
    let damaged_at = ori_engine::Clock::now(&rig.time);
    rig.command(Command::Repair);
    assert_eq!([1, 301, 900].map(|number| rig.record(number).seen_at < damaged_at), [true, false, true]);
}
