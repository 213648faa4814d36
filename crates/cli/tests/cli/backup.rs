//! `backup` and `restore`.

use std::fs;

use serde_json::json;

use crate::support::{ExampleChain, Publisher, User, members};

fn hand_over(from: &User, to: &User) {
    fs::copy(from.path("copy.oribackup"), to.path("copy.oribackup")).unwrap();
}

#[test]
fn a_colleague_gets_the_same_ledger_findings_and_traces() {
    let (user, colleague, chain) = (User::new(), User::new(), ExampleChain::start());
    let feed = &chain.national;
    let traced = user.verdict(&format!("trace {feed} blijven-hangen --retries 0")).1;
    user.verdict(&format!("check {feed} --retries 0"));
    let (_, warning) = user.texts(&format!("backup {feed} --output copy.oribackup"));
    assert!(warning.contains("A later retraction cannot reach that file"), "{warning}");

    hand_over(&user, &colleague);
    colleague.text("restore copy.oribackup --offline");
    for command in ["export --ledger", "export", "check", "status"] {
        let words = format!("{command} {feed} --offline --format json");
        assert_eq!(colleague.output(&words), user.output(&words), "{command}");
    }
    let again = colleague.verdict(&format!("trace {feed} blijven-hangen --retries 0")).1;
    assert_eq!(again["earlier"][0]["tracedAt"], traced["tracedAt"]);
    assert!(traced["tracedAt"].is_string());
}

#[test]
fn a_copy_that_knows_more_is_replaced_only_on_request_and_its_retractions_hold() {
    let (user, publisher) = (User::new(), Publisher::with_history());
    let feed = &publisher.origin;
    user.text(&format!("sync {feed}"));
    let written = user.json(&format!("backup {feed} -o copy.oribackup"));
    assert_eq!(members(&written, "records resources damagedSegments"), json!([5, 2, 0]));
    assert_eq!(user.json("restore copy.oribackup")["caughtUp"], true);

    publisher.script().redact("gm0002", "c");
    user.text(&format!("sync {feed}"));
    let error = user.error("restore copy.oribackup");
    assert_eq!(error["code"], "copy_knows_more");
    assert!(error["message"].as_str().unwrap().contains("1 record that the backup lacks"), "{error}");
    assert_eq!(user.json(&format!("status {feed} --offline"))["records"], 6);

    let restored = user.json("restore copy.oribackup --replace --offline");
    assert_eq!(members(&restored, "records caughtUp"), json!([5, false]));
    assert!(user.cache_holds("Second title of a") && !user.cache_holds("Title of c"));
    assert_eq!(members(&user.json(&format!("sync {feed}")), "records resources"), json!([6, 1]));
}

#[test]
fn a_restored_copy_obeys_what_was_retracted_since() {
    let (user, colleague, publisher) = (User::new(), User::new(), Publisher::with_history());
    user.text(&format!("sync {}", publisher.origin));
    user.text(&format!("backup {} -o copy.oribackup", publisher.origin));
    publisher.script().redact("gm0002", "c");
    hand_over(&user, &colleague);
    let (said, why) = colleague.texts("restore copy.oribackup");
    assert!(said.contains("is restored") && said.contains("not up to date yet"), "{said}");
    assert!(why.contains("private address"), "a file must not steer to one: {why}");
    assert!(colleague.cache_holds("Title of c"));
    colleague.text(&format!("sync {}", publisher.origin));
    assert!(!colleague.cache_holds("Title of c"));
    assert_eq!(colleague.json("restore copy.oribackup --replace")["caughtUp"], true, "the address was typed meanwhile");
}

#[test]
fn a_bad_file_or_request_is_refused_and_changes_nothing() {
    let (user, publisher) = (User::new(), Publisher::with_history());
    let feed = &publisher.origin;
    assert_eq!(user.error(&format!("backup {feed} -o copy.oribackup"))["code"], "no_copy");
    user.text(&format!("sync {feed}"));
    assert_eq!(user.error(&format!("backup {feed}"))["code"], "usage");
    user.text(&format!("backup {feed} -o copy.oribackup"));

    let whole = fs::read(user.path("copy.oribackup")).unwrap();
    let (mut flipped, mut newer) = (whole.clone(), whole.clone());
    flipped[whole.len() / 2] ^= 1;
    newer[21..26].copy_from_slice(b"\x09ORI\xf6");
    let database = fs::read(user.database()).unwrap();
    for (bytes, code) in [
        (&whole[..whole.len() - 1], "backup_damaged"),
        (&flipped, "backup_damaged"),
        (&newer, "backup_newer"),
        (&database, "backup_foreign"),
    ] {
        fs::write(user.path("bad"), bytes).unwrap();
        assert_eq!(user.error("restore bad --replace")["code"], code);
    }
    assert_eq!(user.error("restore absent")["code"], "input");
    assert_eq!(fs::read(user.database()).unwrap(), database);
}

#[test]
fn a_backup_is_made_beside_a_running_sync_and_a_restore_is_not() {
    let (user, publisher) = (User::new(), Publisher::with_history());
    let mut following = user.start(&format!("sync {} --follow", publisher.origin));
    following.line();
    assert_eq!(user.json(&format!("backup {} -o copy.oribackup", publisher.origin))["records"], 5);
    assert_eq!(user.error("restore copy.oribackup")["code"], "cache_locked");
}
