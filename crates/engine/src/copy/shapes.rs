//! Holds the stored types against their shapes in the released format. The frozen copies cannot: none has every variant.

use std::collections::BTreeSet;
use std::{env, fs};

use serde::de::DeserializeOwned;
use serde_json::json;
use serde_reflection::{ContainerFormat, Format, Tracer, TracerConfig};

use super::format::{self, FORMAT_VERSION};
use crate::check::{self, probe};
use crate::{chain, copy};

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
fn stored_types_keep_their_released_shapes() {
    #[rustfmt::skip]
    let Shapes { lines, enums_met, followed } = shapes![
        format::Summary, format::LedgerPage, format::CatalogueEntry, format::SnapshotPresence, copy::progress::JumpCause,
        crate::Fault, crate::UpstreamError, crate::StoreError,
        // `Checks` in pieces, since the tracer takes only one kind of `Result` at a time.
        probe::Tried, probe::second_read::SecondRead, probe::snapshot::SnapshotRead, check::Probing, check::verdict::Run,
        check::Coverage, check::Level, check::Note, check::hit::Place, check::SkipReason,
        chain::Trace, chain::EventKind, chain::PlaceReason, chain::HopOutcome, chain::HopSource, chain::State, chain::Target,
        ori_feed::Service, ori_feed::Expected, ori_feed::Failure, ori_feed::ProblemKind, ori_feed::Op, ori_feed::PageKind,
        ori_feed::Protocol, ori_feed::Reason, ori_feed::Relation, ori_feed::Role,
    ];
    assert_eq!(Vec::from_iter(enums_met.difference(&followed)), [""; 0], "these are stored, and not in the list");

    let path = format!("{}/tests/released/shapes-{FORMAT_VERSION}.txt", env!("CARGO_MANIFEST_DIR"));
    let released: BTreeSet<String> = fs::read_to_string(&path).unwrap().lines().map(str::to_owned).collect();
    assert_eq!(Vec::from_iter(released.difference(&lines)), [""; 0], "a change to these needs a migration");
    if env::var_os("UPDATE_RELEASED").is_some() {
        return fs::write(path, lines.iter().map(|line| format!("{line}\n")).collect::<String>()).unwrap();
    }
    assert_eq!(
        Vec::from_iter(lines.difference(&released)),
        [""; 0],
        "`UPDATE_RELEASED=1 cargo test released` adds these"
    );
}
