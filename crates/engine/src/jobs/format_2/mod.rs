//! Whatever format 2 stored as JSON reads as today's types, with nothing lost. The frozen values have every field and
//! variant, which no frozen copy has.

mod sampler;

use std::collections::BTreeSet;
use std::fs;

use ori_copy::Summary;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::sampler::Sampler;
use super::watch;
use crate::check::{Checks, RuleState, includes};
use crate::feed_copy::{case, given_files, screenings};
use crate::propagation::Trace;

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/format-2-values.ndjson");
const SAMPLES: u64 = 3000;

#[derive(Serialize, Deserialize)]
struct Frozen {
    of: String,
    /// The fields and variants that no earlier value of this type has.
    adds: BTreeSet<String>,
    value: Value,
}

/// Gives the values that are needed for the fields and variants that no frozen one has.
fn check<T: Serialize + DeserializeOwned>(name: &str, frozen: &[Frozen]) -> Vec<Frozen> {
    let mut covered = BTreeSet::new();
    for Frozen { adds, value, .. } in frozen.iter().filter(|frozen| frozen.of == name) {
        let read: T = serde_json::from_str(&value.to_string()).unwrap_or_else(|error| panic!("{error}: {value}"));
        assert!(includes(&json!(read), value), "{name} loses some of {value}");
        covered.extend(adds.iter().cloned());
    }

    let mut needed = Vec::new();
    for seed in 0..SAMPLES {
        let mut sampler = Sampler::new(seed);
        // A few types refuse a made-up value.
        let Ok(sample) = T::deserialize(&mut sampler) else { continue };
        let adds = &sampler.names - &covered;
        if !adds.is_empty() {
            covered.extend(adds.iter().cloned());
            needed.push(Frozen { of: name.to_owned(), adds, value: json!(sample) });
        }
    }
    assert!(!covered.is_empty(), "no sample of {name} could be made");
    needed
}

#[test]
fn every_released_value_reads_as_todays_type() {
    let mut text = fs::read_to_string(FROZEN).unwrap();
    let frozen: Vec<Frozen> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let needed = [
        check::<Summary>("summary", &frozen),
        check::<RuleState>("rule state", &frozen),
        check::<Checks>("checks", &frozen),
        check::<Trace>("trace", &frozen),
        check::<case::Case>("case", &frozen),
        check::<given_files::GivenFile>("given file", &frozen),
        check::<screenings::Stored>("screening", &frozen),
        check::<watch::State>("watch", &frozen),
    ];
    let needed = Vec::from_iter(needed.into_iter().flatten());
    if std::env::var_os("UPDATE_RELEASED").is_some() {
        text.extend(needed.iter().map(|value| serde_json::to_string(value).unwrap() + "\n"));
        return fs::write(FROZEN, text).unwrap();
    }
    let new = Vec::from_iter(needed.iter().flat_map(|value| &value.adds));
    assert_eq!(new, [""; 0], "to promise these for good, run `UPDATE_RELEASED=1 cargo test released`");
}
