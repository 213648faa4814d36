//! A copy that the release of format 1 left behind with erasure still due, and this release going on with it.

use fastrand::Rng;
use ori_engine::Part;
use ori_engine::query::{Exported, FindingsQuery, Shown};

use crate::support::*;

/// The parts by name, in postcard. They are frozen: never make them anew.
const FROZEN: &[u8] = include_bytes!("../released/format-1-unerased.bin");
/// Of the ledger as that release exported it.
const LEDGER_HASH: u64 = 0xb800_056c_c62c_dd74;
/// That release had erased these, and had yet to erase those.
const ERASED: [&str; 2] = ["Nota 2.", "Nota 510."];
const DUE: [&str; 2] = ["Nota 1.", "Nota 300."];

/// With the publisher as it was then.
fn released_copy() -> Rig {
    let rig = Rig::of_documents(520, 250);
    rig.publisher().upsert(A, "verminkt", "FinanciÃ«n");
    rig.publisher().redact(A, "doc-2");
    rig.publisher().delete(A, "doc-510");
    for id in ["doc-1", "doc-300"] {
        rig.publisher().redact(A, id);
    }
    rig.time.advance(HOUR);

    let segments = (0..3).flat_map(|segment| [Part::Ledger(segment), Part::Catalogue(segment), Part::Bodies(segment)]);
    let parts = Vec::from_iter(segments.chain([Part::Summary, Part::Service, Part::Attachment("checks".into())]));
    let frozen: Vec<(String, Vec<u8>)> = postcard::from_bytes(FROZEN).unwrap();
    let id = rig.status().id;
    let keyed = |(name, bytes)| ((id.clone(), parts.iter().find(|part| part.name() == name).unwrap().clone()), bytes);
    *rig.store.parts.borrow_mut() = frozen.into_iter().map(keyed).collect();
    rig.store.writes.take();
    rig.restart();
    rig
}

fn released_ledger_hash(rig: &Rig) -> u64 {
    xxhash_rust::xxh3::xxh3_64(serde_json::to_string(&rig.export(Exported::Ledger)[..525]).unwrap().as_bytes())
}

fn parts_in_format_1(rig: &Rig) -> Vec<String> {
    let parts = rig.store.parts.borrow();
    parts.iter().filter(|(_, bytes)| !bytes.starts_with(&HEADER)).map(|((_, part), _)| part.name()).collect()
}

#[test]
fn it_opens_whole_without_a_write() {
    let rig = released_copy();
    assert_eq!(released_ledger_hash(&rig), LEDGER_HASH);
    rig.assert_mirrors_publisher();
    assert_eq!(rig.record(300).row.shown, Shown::Erased);
    let findings = rig.ask(FindingsQuery::default());
    assert_eq!(
        Vec::from_iter(findings.failed().map(|result| (&*result.about.id, result.count))),
        [("organisation-empty", 1), ("garbled-text", 1)]
    );
    assert!(findings.probing.is_some() && findings.passed().any(|result| result.about.id == "inline-content"));
    assert_eq!((rig.status().findings.unwrap().advice, rig.status().complete), (1, false));
    assert_eq!(rig.store.writes.take(), []);
}

#[test]
fn the_first_sync_leaves_no_segment_in_format_1_and_so_no_title_hash() {
    let rig = released_copy().synced();
    assert!(rig.status().complete);
    assert_eq!(Vec::from_iter(parts_in_format_1(&rig).into_iter().filter(|name| name.contains('/'))), [""; 0]);
}

#[test]
fn kills_during_the_first_runs_lose_nothing_and_bring_nothing_back() {
    let mut formats_met = std::collections::BTreeSet::new();
    for seed in 0..40 {
        let (rig, mut random) = (released_copy(), Rng::with_seed(seed));
        rig.publisher().redact(A, "doc-520");
        publish(&mut rig.publisher(), A, 521..=523);
        for _ in 0..3 {
            let mishap = random.choice([Mishap::CommitFails, Mishap::FailsAfterLanding]).unwrap();
            rig.store.mishap.set(random.bool().then(|| (mishap, random.u32(..4))));
            rig.with_syncer(|syncer| run_for_polls(&rig.time, random.usize(1..40), syncer.sync()));
            rig.store.mishap.set(None);
            rig.restart();

            formats_met.insert(parts_in_format_1(&rig));
            assert_eq!(released_ledger_hash(&rig), LEDGER_HASH, "seed {seed}");
            let titles = rig.titles();
            assert!(titles.len() >= 516, "seed {seed}");
            assert!(
                titles.values().all(|title| !DUE.contains(&&**title) && !ERASED.contains(&&**title)),
                "seed {seed}"
            );
        }
        let rig = rig.synced();
        rig.assert_mirrors_publisher();
        let files = rig.store.text();
        assert!(files.contains("Nota 3."), "the search cannot see titles");
        assert!(DUE.iter().chain(&ERASED).chain(&["Nota 520."]).all(|title| !files.contains(title)), "seed {seed}");
    }
    assert!(formats_met.len() >= 4, "the kills must fall at different stages: {formats_met:?}");
}
