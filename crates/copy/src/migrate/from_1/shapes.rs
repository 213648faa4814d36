//! Holds format 1's types against their shapes in its release.

use std::collections::BTreeSet;

use super::{common, findings, summary, traces};
use crate::migrate::shapes::shapes;
use crate::stored::ledger;

/// Format 2 shares some types with format 1, under other names. If one of them changes, its old form moves here.
const RENAMED: [(&str, &str); 5] = [
    ("SnapshotPresence", "Sighting"),
    (r#"{"kind":{"TYPENAME":"ProblemKind"}}"#, r#"{"flaw":{"TYPENAME":"Flaw"}}"#),
    ("ProblemKind", "Flaw"),
    ("AgendaLinks", "Nest"),
    (r#"[{"name":"STR"},{"field""#, r#"[{"rule":"STR"},{"field""#),
];

#[test]
fn the_types_of_format_1_have_their_released_shapes() {
    #[rustfmt::skip]
    let lines = shapes![
        summary::Summary, summary::JumpCause, super::Service, super::Protocol, super::Slot,
        common::Failure, common::Fault, common::Obstacle, common::Role, common::StoreError,
        // `Checks` in pieces, since the tracer takes only one kind of `Result` at a time.
        findings::Tried, findings::SecondRead, findings::SnapshotRead, findings::Probing, findings::Run,
        findings::Coverage, findings::Level, findings::Note, findings::Place, findings::Why,
        traces::Trace, traces::EventKind, traces::Ground, traces::Passage, traces::Route, traces::State, traces::Target,
        super::LedgerPage, ledger::SnapshotPresence, ledger::Expected, ledger::ProblemKind, ledger::Op,
        ledger::PageKind, ledger::Reason, ledger::Relation,
    ];
    let as_released = |line: String| RENAMED.iter().fold(line, |line, (now, then)| line.replace(now, then));
    let now: BTreeSet<String> = lines.into_iter().map(as_released).collect();
    let released = include_str!("../../../tests/released/shapes-1.txt").lines().map(str::to_owned).collect();
    assert_eq!(Vec::from_iter(now.symmetric_difference(&released)), [""; 0]);
}
