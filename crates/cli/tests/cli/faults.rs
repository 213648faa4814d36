//! SIGKILL, rival processes, a full disk and a damaged segment. The copy must end as if none of it had happened.

#![cfg(unix)]

use std::collections::BTreeMap;
use std::process::{Command, Stdio};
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
        } else if twin.cache_holds(SECRET) {
            "sweeping"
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
    assert!(phases.contains_key("reading") && phases.contains_key("sweeping"), "the kills missed: {phases:?}");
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

#[test]
fn a_full_disk_stops_the_sync_which_goes_on_once_there_is_room() {
    const IN_OWN_NAMESPACE: [&str; 4] = ["--map-root-user", "--mount", "sh", "-ec"];
    const MOUNT: &str = "mkdir -p small; mount -t tmpfs -o size=\"$SIZE\" none small";
    let (feed, _) = feed_and_earlier_copy();
    let undisturbed = Undisturbed::of(User::new(), &feed);
    let on_small_disk = |user: &User, kilobytes: u32, script: &str| {
        let mut shell = Command::new("unshare");
        shell.args(IN_OWN_NAMESPACE).arg(format!("{MOUNT}; {script}")).current_dir(user.path(""));
        shell.args([env!("CARGO_BIN_EXE_ori-inspector"), &feed.origin]).env("SIZE", format!("{kilobytes}k"));
        shell.output().ok().filter(|output| output.status.success())
    };
    if on_small_disk(&User::new(), 4, ":").is_none() {
        return eprintln!("skipped: this system does not let a test mount a small disk of its own");
    }
    for kilobytes in [4, 60, 200, 400] {
        let user = User::new();
        let output =
            on_small_disk(&user, kilobytes, r#""$0" sync "$1" --cache small --format json || cp -r small cache"#);
        let result: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
        assert_eq!(result["error"]["code"], "cache_full", "{kilobytes} kB: {result}");
        assert!(synced_copy(&user, &feed) == undisturbed.copy && !user.cache_holds(SECRET), "{kilobytes} kB");
    }
}

#[test]
fn a_damaged_segment_is_named_and_erased_and_the_ledger_can_still_be_exported() {
    let (feed, user) = feed_and_earlier_copy();
    let undisturbed = Undisturbed::of(user.twin(), &feed);
    let cut_short = "UPDATE parts SET value = substr(value, 1, length(value) - 9) WHERE name = 'bodies/0'";
    assert_eq!(rusqlite::Connection::open(user.database()).unwrap().execute(cut_short, []), Ok(1));

    let error = user.error(&format!("export {} --output all.json", feed.origin));
    assert!(error["code"] == "cache_damaged" && error["message"].as_str().unwrap().contains("bodies/0"), "{error}");
    assert!(!user.cache_holds(SECRET) && !fs::exists(user.path("all.json")).unwrap());
    assert_eq!(json!(user.list(&format!("export {} --ledger", feed.origin)).len()), undisturbed.copy[0][1]);
}
