//! Our shapes against an independent validator, on example messages with one value changed.

use fastrand::Rng;
use jsonschema::Validator;
use ori_demo::Demo;
use ori_feed::{Page, PageKind, Problem, ProblemKind, Service};
use serde_json::{Value, json};

use crate::support::ok;

const SCHEMA: &str = include_str!("../../../demo/tests/ori-feed.schema.json");
const BASE: &str = "https://raadsinformatie.example/ori/v1/";
const NOW: i64 = 1_780_000_000_000;
const TEXTS: [&str; 22] = [
    "",
    "tekst",
    "2026-01-05",
    "2026-1-5",
    "2026-02-29",
    "2026-01-05T10:00:00Z",
    "2026-01-05t10:00:00.123+01:00",
    "2026-01-05T10:00:00",
    "2026-01-05 10:00:00Z",
    "2026-01-05T10:00:60Z",
    "2026-01-05T10:00:00\u{2212}01:00",
    "https://raad.example/a%20b?c#d",
    "https://raad.example/a b",
    "https://raad.example/é",
    "/pad",
    "urn:nl:raad:1",
    "gm0001",
    "pv0001",
    "ws0654",
    "agendapunt",
    "redact",
    "sha256:00",
];

fn schema() -> Value {
    serde_json::from_str(SCHEMA).unwrap()
}

fn validator(definition: &str) -> Validator {
    let mut schema = schema();
    schema["$ref"] = json!(format!("#/$defs/{definition}"));
    jsonschema::options().should_validate_formats(true).build(&schema).unwrap()
}

fn example(path: &str) -> Value {
    serde_json::from_slice(&Demo::example(NOW).respond(&format!("{BASE}{path}"), NOW).unwrap().body).unwrap()
}

fn field_names(schema: &Value, names: &mut Vec<String>) {
    names.extend(schema["properties"].as_object().into_iter().flat_map(|fields| fields.keys().cloned()));
    schema.as_object().into_iter().flat_map(|members| members.values()).for_each(|inner| field_names(inner, names));
}

/// Removes, replaces or adds one value, at any depth.
fn mutate(value: &mut Value, names: &[String], random: &mut Rng) {
    let others = [json!(null), json!(true), json!(0), json!(-1), json!(2.0), json!(2.5), json!([]), json!({})];
    let other = if random.bool() { json!(random.choice(TEXTS)) } else { random.choice(others).unwrap() };
    match value {
        Value::Object(members) if !members.is_empty() => {
            let name = if members.contains_key("data") && random.bool() {
                "data".into()
            } else {
                random.choice(members.keys()).unwrap().clone()
            };
            match random.u8(..8) {
                0 => _ = members.remove(&name),
                1 => members[&name] = other,
                2 | 3 => _ = members.insert(random.choice(names).unwrap().clone(), other),
                _ => mutate(&mut members[&name], names, random),
            }
        }
        Value::Array(items) if !items.is_empty() => match random.u8(..4) {
            0 => items.push(items[0].clone()),
            _ => mutate(&mut items[0], names, random),
        },
        _ => *value = other,
    }
}

fn check_agreement(
    definition: &str,
    examples: &[Value],
    rounds: usize,
    problems: impl Fn(&Value) -> Option<Vec<Problem>>,
) {
    let (validator, mut random, mut names) = (validator(definition), Rng::with_seed(1), Vec::new());
    field_names(&schema(), &mut names);
    let mut invalid = 0;
    for example in examples.iter().cycle().take(rounds) {
        let mut message = example.clone();
        mutate(&mut message, &names, &mut random);
        let ours = problems(&message);
        let theirs = validator.validate(&message).err();
        assert_eq!(ours.as_ref().is_some_and(Vec::is_empty), theirs.is_none(), "{ours:?} {theirs:?} {message}");
        // The validator stops at `data`, since it cannot tell which of the three shapes was meant.
        if let (Some(ours), Some(theirs)) = (ours, &theirs) {
            let pointer = format!("/{}", ours[0].path.replace(['.', '['], "/").replace(']', ""));
            let places = || validator.iter_errors(&message).map(|error| error.instance_path.to_string());
            assert!(places().any(|place| pointer.starts_with(&place)), "{ours:?} {theirs:?}");
        }
        invalid += usize::from(theirs.is_some());
    }
    assert!((rounds / 10..rounds * 9 / 10).contains(&invalid), "{invalid} of {rounds} say little");
}

#[test]
fn records() {
    let page = example("feed?limit=600");
    check_agreement("FeedRecord", page["records"].as_array().unwrap(), 6000, |record| {
        let page = Page::parse(ok(BASE, &json!({ "records": [record] }).to_string()), PageKind::Feed).unwrap();
        let mut problems = page.records().next().unwrap().envelope.problems;
        // The contract forbids this in prose only.
        problems.retain(|problem| problem.kind != ProblemKind::DataOnRetraction);
        Some(problems)
    });
}

#[test]
fn service_documents() {
    check_agreement("Servicedocument", &[example("")], 1000, |document| {
        Service::parse(&ok(BASE, &document.to_string())).ok().map(|service| service.problems)
    });
}

#[test]
fn pages() {
    for (definition, path, kind) in
        [("FeedPage", "feed", PageKind::Feed), ("SnapshotPage", "snapshot", PageKind::Snapshot)]
    {
        let mut page = example(&format!("{path}?limit=1"));
        (page["records"], page["hasMore"]) = (json!([]), json!(false));
        check_agreement(definition, &[page], 500, |page| {
            Page::parse(ok(BASE, &page.to_string()), kind).ok().map(|page| page.problems)
        });
    }
}
