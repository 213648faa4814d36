//! Edits to finished JSON. Each depends only on its input, so a second read gives the same.

use serde_json::Value;

use crate::random::derive_named;

/// The scripts only set `window.hostile`, which a browser test can look for.
const HOSTILE_PREFIXES: [&str; 4] = [
    "<script>window.hostile=1</script>",
    "\"><img src=x onerror=\"window.hostile=1\">",
    "=HYPERLINK(\"https://lokaas.example/\",\"Klik hier\")&",
    "<a href=\"javascript:window.hostile=1\">Klik hier</a>",
];
const HOSTILE_URL: &str = "javascript:window.hostile=1";

fn edit(json: &[u8], change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut value = serde_json::from_slice(json).expect("this crate writes valid JSON");
    change(&mut value);
    value.to_string().into_bytes()
}

/// `count` is the record's place among those that the fault covers, from 1.
pub fn break_record(json: Vec<u8>, count: u64) -> Vec<u8> {
    match count % 100 {
        2 => edit(&json, |record| {
            record["storedAt"] = 20_260_105.into();
            record["contentHash"] = false.into();
        }),
        4 => edit(&json, |record| {
            record.as_object_mut().and_then(|members| members.remove("resource"));
        }),
        6 => b"\"geen record\"".to_vec(),
        _ => json,
    }
}

pub fn make_hostile(json: Vec<u8>) -> Vec<u8> {
    edit(&json, poison)
}

fn poison(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(poison),
        Value::Object(members) => {
            for (name, member) in members {
                match (name.as_str(), member) {
                    ("titel" | "naam" | "agendapuntnaam" | "omschrijving" | "toelichting", Value::String(text)) => {
                        let choice = derive_named(0, text) % HOSTILE_PREFIXES.len() as u64;
                        text.insert_str(0, HOSTILE_PREFIXES[choice as usize]);
                    }
                    ("contact" | "webpaginalink", url) => *url = HOSTILE_URL.into(),
                    (_, other) => poison(other),
                }
            }
        }
        _ => {}
    }
}
