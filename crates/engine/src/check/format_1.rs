//! Whatever the rules and traces stored in format 1 reads as today's types, with nothing lost. The values are made at
//! random from the released shapes, since no frozen copy has every variant.

use std::collections::HashMap;
use std::io::Write;

use fastrand::Rng;
use futures::executor::block_on;
use ori_copy::{Batch, CopyId, Part, Store, StoreError, StoredCopy};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{CHECKS, Checks, RuleState};
use crate::propagation::Trace;

const SHAPES: &str = include_str!("../../../copy/tests/released/shapes-1.txt");
const SERVICE: &str = r#"{"rol":"bronhouder","feedUrl":"feed"}"#;

/// Writes postcard.
struct Generator {
    random: Rng,
    bytes: Vec<u8>,
}

fn named(name: &str) -> Value {
    json!({ "TYPENAME": name })
}

/// The list of shapes leaves out `Result`'s parameters, and the two structs around those.
fn unlisted(field: &str) -> Value {
    let result = |ok: Value, error: &str| json!({ "RESULT": [ok, named(error)] });
    match field {
        "status" => result(json!("U16"), "Failure"),
        "judged" => result(json!({ "OPTION": named("Coverage") }), "Why"),
        "feed_from" => result(json!("U64"), "Why"),
        "last_feed_from" => result(json!({ "TUPLE": ["U64", named("PageRequest")] }), "Why"),
        "checks" => {
            let tried = json!({ "MAP": { "KEY": "STR", "VALUE": named("Tried") } });
            let reads = [named("SecondRead"), named("SnapshotRead")].map(|read| result(read, "Why"));
            let probed = json!({ "TUPLE": [named("Probing"), tried, reads[0], reads[1], { "SEQ": "U64" }] });
            json!({ "TUPLE": [{ "OPTION": probed }, { "OPTION": named("Run") }, { "OPTION": named("Run") }] })
        }
        other => panic!("{other} has no shape"),
    }
}

impl Generator {
    fn put(&mut self, value: impl Serialize) {
        self.bytes.extend(postcard::to_stdvec(&value).unwrap());
    }

    /// Gives the count.
    fn put_count(&mut self, most: u32) -> u32 {
        let count = self.random.u32(..=most);
        self.put(count);
        count
    }

    /// `field` is the name that the value has in its struct.
    fn value(&mut self, shape: &Value, field: &str) {
        let (kind, inner) = match shape.as_object() {
            Some(object) => object.iter().next().map(|(kind, inner)| (kind.as_str(), inner)).unwrap(),
            None => (shape.as_str().unwrap(), &Value::Null),
        };
        let number = self.random.u64(..) >> self.random.u8(..64);
        match kind {
            "UNIT" => {}
            "BOOL" => self.put(number % 2 == 1),
            "U8" => self.put(number as u8),
            "U16" => self.put(number as u16),
            "U32" => self.put(number as u32),
            "U64" => self.put(number),
            "I64" => self.put(number as i64),
            "STR" if field == "text" => self.put(SERVICE),
            "STR" => self.put(format!("https://a.example/{number}")),
            "NEWTYPE" => self.value(inner, field),
            "OPTION" => (0..self.put_count(1)).for_each(|_| self.value(inner, field)),
            "SEQ" => (0..self.put_count(2)).for_each(|_| self.value(inner, field)),
            "MAP" => (0..self.put_count(2))
                .for_each(|_| self.value(&json!({ "TUPLE": [inner["KEY"], inner["VALUE"]] }), field)),
            "TUPLE" => inner.as_array().unwrap().iter().for_each(|item| self.value(item, field)),
            "TUPLEARRAY" => (0..inner["SIZE"].as_u64().unwrap()).for_each(|_| self.value(&inner["CONTENT"], field)),
            "RESULT" => {
                let variant = self.put_count(1);
                self.value(&inner[variant as usize], field);
            }
            "STRUCT" => {
                for (name, shape) in inner.as_array().unwrap().iter().flat_map(|member| member.as_object().unwrap()) {
                    self.value(shape, name);
                }
            }
            "TYPENAME" if inner == "Result" => self.value(&unlisted(field), field),
            "TYPENAME" => self.named(inner.as_str().unwrap(), field),
            other => panic!("{other} is no shape"),
        }
    }

    fn named(&mut self, name: &str, field: &str) {
        let lines = Vec::from_iter(SHAPES.lines().filter_map(|line| line.strip_prefix(name)?.strip_prefix(' ')));
        if lines[0].starts_with('{') {
            // Two structs were called `SnapshotRead`. The second is the one in the summary.
            let line = if field == "snapshot" { lines[lines.len() - 1] } else { lines[0] };
            return self.value(&serde_json::from_str(line).unwrap(), field);
        }
        let variant = self.put_count(lines.len() as u32 - 1);
        let variant: Value = serde_json::from_str(lines[variant as usize].split_once(' ').unwrap().1).unwrap();
        self.value(variant.as_object().unwrap().values().next().unwrap(), field);
    }

    fn compressed(&mut self, shape: &Value) -> Vec<u8> {
        self.value(shape, "");
        let mut encoder = lz4_flex::frame::FrameEncoder::new(Vec::new());
        encoder.write_all(&std::mem::take(&mut self.bytes)).unwrap();
        encoder.finish().unwrap()
    }

    fn summary(&mut self) -> Vec<u8> {
        self.put(1_u32);
        self.named("Summary", "");
        let checksum = xxhash_rust::xxh3::xxh3_64(&self.bytes);
        [std::mem::take(&mut self.bytes), checksum.to_le_bytes().to_vec()].concat()
    }
}

struct ReadOnly(HashMap<String, Vec<u8>>);

impl Store for ReadOnly {
    async fn copies(&self) -> Result<Vec<CopyId>, StoreError> {
        Ok(Vec::new())
    }

    async fn read(&self, _: &CopyId, parts: &[Part]) -> Result<Vec<Option<Vec<u8>>>, StoreError> {
        Ok(parts.iter().map(|part| self.0.get(&part.name()).cloned()).collect())
    }

    async fn commit(&self, _: &CopyId, _: Batch) -> Result<(), StoreError> {
        Err(StoreError::ReadOnly)
    }

    async fn remove(&self, _: &CopyId) -> Result<(), StoreError> {
        Err(StoreError::ReadOnly)
    }
}

/// Whether `now` has all that `then` has. A later release may add fields.
pub(crate) fn includes(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(name, then)| now.get(name).is_some_and(|now| includes(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| includes(now, then))
        }
        _ => now == then,
    }
}

fn assert_reads_as<T: Serialize + DeserializeOwned>(upgraded: Value, seed: u64) {
    let read: T = serde_json::from_value(upgraded.clone()).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    assert!(includes(&json!(read), &upgraded), "seed {seed} loses some of {upgraded}");
}

#[test]
fn every_released_value_reads_as_todays_type() {
    for seed in 0..600 {
        let mut generator = Generator { random: Rng::with_seed(seed), bytes: Vec::new() };
        let parts = [
            ("summary", generator.summary()),
            ("service", generator.compressed(&named("Service"))),
            (CHECKS, generator.compressed(&unlisted("checks"))),
            ("traces/0", generator.compressed(&json!({ "SEQ": named("Trace") }))),
        ];
        let store = ReadOnly(parts.map(|(name, bytes)| (name.to_owned(), bytes)).into());
        let copy = block_on(StoredCopy::open(store, CopyId(String::new()))).unwrap().unwrap();
        let attachment = |name| block_on(copy.attachment::<Value>(name)).unwrap().unwrap();
        assert_reads_as::<RuleState>(copy.summary().extra.as_ref().unwrap().parse().unwrap(), seed);
        assert_reads_as::<Checks>(attachment(CHECKS), seed);
        assert_reads_as::<Vec<Trace>>(attachment("traces/0"), seed);
    }
}
