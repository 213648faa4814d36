//! What a release has promised: its stored copies open, and its JSON fields and rule ids stay.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use ori_engine::check::catalogue;
use serde_json::Value;

use crate::support::{ExampleChain, Publisher, User};

const UPDATE: &str = "UPDATE_RELEASED=1 cargo test released";

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)
}

/// An update only adds lines, so it cannot bless a break.
fn assert_keeps(name: &str, now: &BTreeSet<String>) {
    let promised: BTreeSet<String> = fs::read_to_string(released(name)).unwrap().lines().map(str::to_owned).collect();
    // A field that was only seen as null may have shown its type since.
    let has_type_now =
        |line: &&String| now.iter().any(|field| field.split_once(':').is_some_and(|(name, _)| name == *line));
    assert_eq!(
        Vec::from_iter(promised.difference(now).filter(|line| !has_type_now(line))),
        [""; 0],
        "{name} promises these, and they are gone"
    );
    if std::env::var_os("UPDATE_RELEASED").is_some() {
        return fs::write(released(name), now.iter().map(|line| format!("{line}\n")).collect::<String>()).unwrap();
    }
    assert_eq!(Vec::from_iter(now.difference(&promised)), [""; 0], "to promise these for good, run `{UPDATE}`");
}

/// A line for each field, and one for each type that it has when it is known.
fn add_fields(path: &str, value: &Value, fields: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Null => "",
        Value::Bool(_) => ": boolean",
        Value::Number(_) => ": number",
        Value::String(_) => ": string",
        Value::Array(items) => {
            items.iter().for_each(|item| add_fields(&format!("{path}[]"), item, fields));
            ": array"
        }
        Value::Object(members) => {
            members.iter().for_each(|(name, member)| add_fields(&format!("{path}.{name}"), member, fields));
            ": object"
        }
    };
    fields.insert(format!("{path}{kind}"));
}

#[test]
fn rule_ids_stay() {
    assert_keeps("rule-ids.txt", &catalogue().into_iter().flat_map(|(_, rules)| rules).map(|about| about.id).collect());
}

#[test]
fn json_fields_stay() {
    let (user, ExampleChain { national, regional, source, .. }) = (User::new(), ExampleChain::start());
    let (left, right) = (Publisher::with_history(), Publisher::with_history());
    left.script().upsert("gm0001", "left", "Left");
    right.script().upsert("gm0001", "right", "Right");
    right.script().upsert("gm0001", "a", "Another title");
    right.script().redact("gm0002", "c");
    let cursor = user.json(&format!("sync {source}"))["cursor"].take();
    fs::create_dir(user.path("stukken")).unwrap();
    fs::write(user.path("stukken/brief.txt"), "BSN 999990019").unwrap();
    fs::write(user.path("stukken/leeg.txt"), "").unwrap();

    User::new().run(&format!("trace {} b --output {}", left.origin, user.path("dossier.zip").display()));

    User::new().run(&format!("check {regional} --retries 0 --output {}", user.path("baseline.json").display()));

    let mut fields = BTreeSet::new();
    for (name, words) in [
        ("sync", format!("sync {regional}")),
        ("status", format!("status {source} --cursor {}", cursor.as_str().unwrap())),
        ("check", format!("check {regional} --retries 0")),
        ("check", format!("check {regional} --offline --baseline baseline.json --rule chain-redact-not-propagated")),
        ("rules", "rules".to_owned()),
        ("retractions", format!("retractions {regional}")),
        ("ledger", format!("export {regional} --ledger")),
        ("trace", format!("trace {national} blijven-hangen --retries 0")),
        ("sweep", format!("trace {national} --all --retries 0")),
        ("verify", "verify dossier.zip".to_owned()),
        ("verifyOther", format!("verify dossier.zip --fingerprint {}", "0".repeat(64))),
        ("locate", format!("locate {} a", left.origin)),
        ("case", format!("case {} a --reference Z-1 --discovered 2026-03-29T14:30", left.origin)),
        ("watch", format!("watch {regional} --once")),
        ("chain", format!("chain {regional}")),
        ("compare", format!("compare {} {}", left.origin, right.origin)),
        ("screen", format!("screen {}", left.origin)),
        ("screenFiles", "screen stukken".to_owned()),
        ("copies", "copies".to_owned()),
        ("backup", format!("backup {regional} --output copy.oribackup")),
        ("restore", "restore copy.oribackup".to_owned()),
        ("failure", format!("status {source}/nothing --organisation nobody")),
        ("remove", format!("remove {source}")),
    ] {
        let result: Value = serde_json::from_str(&user.output(&format!("{words} --format json"))).unwrap();
        assert_eq!(result.get("error").is_some(), name == "failure", "{words}: {result}");
        add_fields(name, &result, &mut fields);
    }
    // A field that is null here says nothing that its type does not.
    let typed: BTreeSet<String> = fields.iter().filter_map(|field| Some(field.split_once(':')?.0.to_owned())).collect();
    assert_keeps("json-fields.txt", &(&fields - &typed));
}

/// Whether `now` has all that `then` has. A later release may add fields.
fn includes(now: &Value, then: &Value) -> bool {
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

/// The order of findings is no promise, and a later rule may find more.
fn by_rule(mut answer: Value) -> Value {
    if let Some(Value::Array(findings)) = answer.get_mut("findings") {
        findings.retain(|finding| finding["rule"] != "organisation-empty");
        findings.sort_by_key(|finding| finding["rule"].to_string());
    }
    answer
}

fn assert_answers_as_then(user: &User, command: &str, then: &Value) {
    let now = user.output(&format!("{command} --offline --format json"));
    assert!(includes(&by_rule(serde_json::from_str(&now).unwrap()), &by_rule(then.clone())), "{command}: {now}");
}

#[test]
fn a_copy_of_format_1_opens_whole() {
    let frozen: Value = serde_json::from_slice(&fs::read(released("format-1.json")).unwrap()).unwrap();
    let (user, text) = (User::new(), |name: &str| frozen[name].as_str().unwrap());
    fs::create_dir(user.path("cache")).unwrap();
    fs::copy(released("format-1.sqlite"), user.path(&format!("cache/{}.sqlite", text("id")))).unwrap();
    let answers = frozen["answers"].as_object().unwrap();
    assert!(!answers.is_empty());
    let assert_answers = || {
        for (command, then) in answers {
            assert_answers_as_then(&user, &format!("{command} {}", text("address")), then);
        }
    };
    assert_answers();

    // This leaves every part in the present format.
    user.text(&format!("backup {} --output copy.oribackup", text("address")));
    user.text("remove --all");
    user.text("restore copy.oribackup --offline");
    assert_answers();
}

/// Holds the user's answers against those that the release of format 2 gave.
fn assert_answers_of_format_2(user: &User) {
    let answers: Value = serde_json::from_slice(&fs::read(released("format-2/answers.json")).unwrap()).unwrap();
    assert!(!answers.as_object().unwrap().is_empty());
    for (command, then) in answers.as_object().unwrap() {
        assert_answers_as_then(user, command, then);
    }
}

#[test]
fn a_copy_of_format_2_opens_whole() {
    let user = User::new();
    fs::create_dir(user.path("cache")).unwrap();
    for file in fs::read_dir(released("format-2/cache")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), user.path("cache").join(file.file_name())).unwrap();
    }
    assert_answers_of_format_2(&user);
}

#[test]
fn a_backup_of_format_2_restores_whole() {
    let user = User::new();
    fs::copy(released("format-2/copy.oribackup"), user.path("copy.oribackup")).unwrap();
    user.text("restore copy.oribackup --offline");
    assert_answers_of_format_2(&user);
}

#[test]
fn a_released_dossier_verifies() {
    let user = User::new();
    fs::copy(released("format-2/dossier.zip"), user.path("dossier.zip")).unwrap();
    let fingerprint = fs::read_to_string(released("format-2/fingerprint.txt")).unwrap();
    user.text(&format!("verify dossier.zip --fingerprint {}", fingerprint.trim()));
}
