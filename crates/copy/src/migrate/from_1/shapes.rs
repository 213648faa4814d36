//! Holds format 1's types against their shapes in its release. The frozen copies cannot: none has every variant.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use serde_json::json;
use serde_reflection::{ContainerFormat, Format, Tracer, TracerConfig};

use super::{common, findings, summary, traces};
use crate::stored::ledger;

/// Format 2 shares some types with format 1, under other names. If one of them changes, its old form moves here.
const RENAMED: [(&str, &str); 5] = [
    ("SnapshotPresence", "Sighting"),
    (r#"{"kind":{"TYPENAME":"ProblemKind"}}"#, r#"{"flaw":{"TYPENAME":"Flaw"}}"#),
    ("ProblemKind", "Flaw"),
    ("AgendaLinks", "Nest"),
    (r#"[{"name":"STR"},{"field""#, r#"[{"rule":"STR"},{"field""#),
];

#[derive(Default)]
struct Shapes {
    /// One for each struct, and one for each variant with its index.
    lines: BTreeSet<String>,
    enums_met: BTreeSet<String>,
    followed: BTreeSet<String>,
}

impl Shapes {
    /// Takes in the structs that a type holds. Its enums have to be followed in their turn.
    fn follow<T: DeserializeOwned>(&mut self) {
        let valid = TracerConfig::default().default_borrowed_str_value("https://a.example/").default_u64_value(1);
        let mut tracer = Tracer::new(valid);
        let Format::TypeName(own) = tracer.trace_simple_type::<T>().unwrap().0 else { panic!("it has no name") };
        for (name, shape) in tracer.registry_unchecked() {
            match shape {
                ContainerFormat::Enum(variants) if name == own => {
                    self.lines.extend(
                        variants.iter().map(|(index, variant)| format!("{name} {index:02} {}", json!(variant))),
                    );
                }
                ContainerFormat::Enum(_) => self.enums_met.extend((name != "Result").then_some(name)),
                fields => self.lines.extend([format!("{name} {}", json!(fields))]),
            }
        }
        self.followed.insert(own);
    }
}

macro_rules! shapes {
    ($($stored:ty),* $(,)?) => {{
        let mut shapes = Shapes::default();
        $(shapes.follow::<$stored>();)*
        shapes
    }};
}

#[test]
fn the_types_of_format_1_have_their_released_shapes() {
    #[rustfmt::skip]
    let Shapes { lines, enums_met, followed } = shapes![
        summary::Summary, summary::JumpCause, super::Service, super::Protocol, super::Slot,
        common::Failure, common::Fault, common::Obstacle, common::Role, common::StoreError,
        // `Checks` in pieces, since the tracer takes only one kind of `Result` at a time.
        findings::Tried, findings::SecondRead, findings::SnapshotRead, findings::Probing, findings::Run,
        findings::Coverage, findings::Level, findings::Note, findings::Place, findings::Why,
        traces::Trace, traces::EventKind, traces::Ground, traces::Passage, traces::Route, traces::State, traces::Target,
        super::LedgerPage, ledger::SnapshotPresence, ledger::Expected, ledger::ProblemKind, ledger::Op,
        ledger::PageKind, ledger::Reason, ledger::Relation,
    ];
    assert_eq!(Vec::from_iter(enums_met.difference(&followed)), [""; 0], "these are stored, and not in the list");

    let as_released = |line: String| RENAMED.iter().fold(line, |line, (now, then)| line.replace(now, then));
    let now: BTreeSet<String> = lines.into_iter().map(as_released).collect();
    let released = include_str!("../../../tests/released/shapes-1.txt").lines().map(str::to_owned).collect();
    assert_eq!(Vec::from_iter(now.symmetric_difference(&released)), [""; 0]);
}
