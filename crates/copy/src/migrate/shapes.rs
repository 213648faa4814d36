//! Holds the types that are stored in postcard against their released shapes. No frozen copy has every variant.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use serde_json::json;
use serde_reflection::{ContainerFormat, Format, Tracer, TracerConfig};

use crate::stored::{catalogue, ledger};

#[derive(Default)]
pub(super) struct Shapes {
    /// One for each struct, and one for each variant with its index.
    lines: BTreeSet<String>,
    enums_met: BTreeSet<String>,
    followed: BTreeSet<String>,
}

impl Shapes {
    /// Takes in the structs that a type holds. Its enums have to be followed in their turn.
    pub fn follow<T: DeserializeOwned>(&mut self) {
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

    pub fn into_lines(self) -> BTreeSet<String> {
        let missed = Vec::from_iter(self.enums_met.difference(&self.followed));
        assert_eq!(missed, [""; 0], "these are stored, and not in the list");
        self.lines
    }
}

macro_rules! shapes {
    ($($stored:ty),* $(,)?) => {{
        let mut shapes = crate::migrate::shapes::Shapes::default();
        $(shapes.follow::<$stored>();)*
        shapes.into_lines()
    }};
}

pub(super) use shapes;

#[test]
fn the_types_of_format_2_have_their_released_shapes() {
    #[rustfmt::skip]
    let now = shapes![
        ledger::LedgerPage, ledger::SnapshotPresence, ledger::Expected, ledger::ProblemKind, ledger::Op,
        ledger::PageKind, ledger::Reason, ledger::Relation, catalogue::CatalogueEntry,
    ];
    let released = include_str!("../../tests/released/shapes-2.txt").lines().map(str::to_owned).collect();
    assert_eq!(Vec::from_iter(now.symmetric_difference(&released)), [""; 0]);
}
