//! SIGKILL, rival processes, a full disk and a damaged segment. The copy must end as if none of it had happened.

#![cfg(unix)]

use std::collections::BTreeMap;
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};

use crate::support::{Publisher, User, members};

const KILLS: u32 = 200;
const DOCUMENTS: u32 = 760;
/// Enough for each page to be a segment of its own.
const PAGE_SIZE: usize = 250;
const SECRET: &str = "Zwaluwstaart";

/// A feed with retractions in every segment, and a user whose copy is from before them.
fn feed_and_earlier_copy() -> (Publisher, User) {
    let (feed, user) = (Publisher::start(), User::new());
    let is_retracted = |number: &u32| number % 120 == 7;
    let publish = |number| {
        let title = if is_retracted(&number) { format!("Bezwaar van {SECRET}") } else { format!("Stuk {number}") };
        feed.script().upsert("gm0001", &format!("doc-{number}"), &title);
    };
    feed.script().set_page_size(PAGE_SIZE);
    (0..DOCUMENTS / 2).for_each(publish);
    user.text(&format!("sync {}", feed.origin));
    assert!(user.cache_holds(SECRET));
    (DOCUMENTS / 2..DOCUMENTS).for_each(publish);
    // A delete leaves the title in the history, so a first sync stores it too.
    for (index, number) in (0..DOCUMENTS).filter(is_retracted).enumerate() {
        let retract = if index == 1 { ori_demo::Scripted::redact } else { ori_demo::Scripted::delete };
        retract(&mut feed.script(), "gm0001", &format!("doc-{number}"));
    }
    (feed, user)
}

/// All that a copy holds once it is synced, apart from when it saw what.
fn synced_copy(user: &User, feed: &Publisher) -> Value {
    let mut ledger = user.list(&format!("export {} --ledger", feed.origin));
    ledger.iter_mut().for_each(|record| drop(record["seenAt"].take()));
    let status = user.json(&format!("status {} --offline", feed.origin));
    let live = user.text(&format!("export {} --offline --format ndjson", feed.origin));
    json!([members(&status, "cursor records resources retractions findings"), ledger, live])
}

fn sync_in_silence(user: &User, feed: &Publisher) -> std::process::Child {
    user.command(&format!("sync {} --quiet", feed.origin)).stdout(Stdio::null()).spawn().unwrap()
}

/// A sync that is left alone.
struct Undisturbed {
    start: User,
    copy: Value,
    /// From its start to the first page, from page to page, and from the last page to its end.
    stages: Vec<Duration>,
}

impl Undisturbed {
    fn of(start: User, feed: &Publisher) -> Self {
        let (user, pages, began) = (start.twin(), feed.pages_from_now(), Instant::now());
        assert!(sync_in_silence(&user, feed).wait().unwrap().success());
        let moments: Vec<_> = [began].into_iter().chain(pages.try_iter()).chain([Instant::now()]).collect();
        let stages = moments.windows(2).map(|pair| pair[1] - pair[0]).collect();
        Self { start, copy: synced_copy(&user, feed), stages }
    }

    /// How far a killed sync had come. A twin is looked at, since opening the files already mends them.
    fn phase_of(&self, killed: &User, feed: &Publisher) -> &'static str {
        let twin = killed.twin();
        let status = twin.output(&format!("status {} --offline --format json", feed.origin));
        if serde_json::from_str::<Value>(&status).unwrap()["records"] != self.copy[0][1] {
            "reading"
        } else if killed.cache_holds(SECRET) {
            "erasing"
        } else {
            "erased"
        }
    }
}

#[test]
fn a_sync_that_is_killed_at_any_moment_resumes_to_the_same_copy() {
    let (feed, earlier) = feed_and_earlier_copy();
    let syncs = [User::new(), earlier].map(|start| Undisturbed::of(start, &feed));
    let (mut random, mut phases) = (fastrand::Rng::with_seed(7), BTreeMap::new());
    for round in 0..KILLS {
        let undisturbed = &syncs[round as usize % syncs.len()];
        // Erasing is a small part of the last stage, so that gets most of the kills.
        let last = undisturbed.stages.len() - 1;
        let stage = if random.bool() { last } else { random.usize(..=last) };
        let (user, pages) = (undisturbed.start.twin(), feed.pages_from_now());
        let mut sync = sync_in_silence(&user, &feed);
        pages.iter().take(stage).for_each(drop);
        thread::sleep(undisturbed.stages[stage].mul_f64(random.f64()));
        sync.kill().and_then(|()| sync.wait()).unwrap();
        *phases.entry(undisturbed.phase_of(&user, &feed)).or_insert(0) += 1;

        assert!(synced_copy(&user, &feed) == undisturbed.copy, "round {round} ends in another copy");
        assert!(!user.cache_holds(SECRET), "round {round} leaves retracted content");
    }
    println!("{phases:?}");
    assert!(phases.contains_key("reading") && phases.contains_key("erasing"), "the kills missed: {phases:?}");
}

#[test]
fn of_rival_processes_one_writes_while_others_read() {
    let (feed, earlier) = feed_and_earlier_copy();
    let undisturbed = Undisturbed::of(earlier, &feed);
    let user = undisturbed.start.twin();
    let commands = ["sync", "export --offline", "sync", "status", "export --offline", "sync"];
    let started = commands.map(|command| {
        let mut command = user.command(&format!("{command} {} --format json", feed.origin));
        command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
    });
    let mut writers = 0;
    for (command, process) in commands.into_iter().zip(started) {
        let result: Value = serde_json::from_slice(&process.wait_with_output().unwrap().stdout).unwrap();
        match result.pointer("/error/code") {
            Some(code) => assert_eq!(json!([command, code]), json!(["sync", "cache_locked"])),
            None => writers += u32::from(command == "sync"),
        }
    }
    assert!(writers > 0 && !user.cache_holds(SECRET));
    assert!(synced_copy(&user, &feed) == undisturbed.copy);
}

/// Runs a script with a disk of that size at `small`, the program as `$0` and the feed as `$1`.
fn on_small_disk(user: &User, feed: &Publisher, kilobytes: u32, script: &str) -> Option<Output> {
    let run = |script: &str| {
        let mut shell = Command::new("unshare");
        let mount = format!("mkdir -p small; mount -t tmpfs -o size={kilobytes}k none small; {script}");
        shell.args(["--map-root-user", "--mount", "sh", "-ec", &mount]).current_dir(user.path(""));
        shell.args([env!("CARGO_BIN_EXE_ori-inspector"), &feed.origin]).output().ok()
    };
    if !run(":").is_some_and(|output| output.status.success()) {
        eprintln!("skipped: this system does not let a test mount a small disk of its own");
        return None;
    }
    run(script)
}

#[test]
fn a_full_disk_stops_the_sync_which_goes_on_once_there_is_room() {
    let (feed, _) = feed_and_earlier_copy();
    let undisturbed = Undisturbed::of(User::new(), &feed);
    for kilobytes in [4, 60, 200, 400] {
        let user = User::new();
        let script = r#""$0" sync "$1" --cache small --format json || cp -r small cache"#;
        let Some(output) = on_small_disk(&user, &feed, kilobytes, script) else { return };
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(result["error"]["code"], "cache_full", "{kilobytes} kB: {result}");
        assert!(synced_copy(&user, &feed) == undisturbed.copy && !user.cache_holds(SECRET), "{kilobytes} kB");
    }
}

#[test]
fn a_damaged_segment_is_named_offline_and_read_again_from_the_feed() {
    let (feed, user) = feed_and_earlier_copy();
    let undisturbed = Undisturbed::of(user.twin(), &feed);
    let cut_short = "UPDATE parts SET value = substr(value, 1, length(value) - 9) WHERE name = 'bodies/0'";
    assert_eq!(rusqlite::Connection::open(user.database()).unwrap().execute(cut_short, []), Ok(1));

    let error = user.error(&format!("export {} --offline --output all.json", feed.origin));
    assert!(error["code"] == "cache_damaged" && error["message"].as_str().unwrap().contains("bodies/0"), "{error}");
    assert!(!fs::exists(user.path("all.json")).unwrap());
    assert!(synced_copy(&user, &feed) == undisturbed.copy && !user.cache_holds(SECRET));
}

#[test]
fn a_damaged_service_document_is_fetched_again() {
    let (feed, user) = feed_and_earlier_copy();
    let undisturbed = Undisturbed::of(user.twin(), &feed);
    let cut_short = "UPDATE parts SET value = substr(value, 1, 20) WHERE name = 'service'";
    assert_eq!(rusqlite::Connection::open(user.database()).unwrap().execute(cut_short, []), Ok(1));
    assert!(synced_copy(&user, &feed) == undisturbed.copy);
}

#[test]
fn on_a_full_disk_a_copy_can_be_read_and_a_workbook_is_refused() {
    let (feed, user) = feed_and_earlier_copy();
    let script = r#"cp cache/* small; cat /dev/zero > small/filler 2> /dev/null || :
        "$0" status "$1" --offline --cache small --lang en
        TMPDIR=small "$0" export "$1" --offline --cache small --lang en --output small/all.xlsx || echo "exit $?"
        TMPDIR=small "$0" export "$1" --offline --cache small --lang en --output all.xlsx || echo "exit $?""#;
    let Some(output) = on_small_disk(&user, &feed, 2000, script) else { return };
    let (said, complaint) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert!(said.contains("380") && said.ends_with("exit 2\nexit 2\n"), "{said}");
    assert!(!complaint.contains("panicked") && !fs::exists(user.path("all.xlsx")).unwrap(), "{complaint}");
}
