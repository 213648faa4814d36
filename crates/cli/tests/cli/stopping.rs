//! Ctrl-C, and a reader that has seen enough.

#![cfg(unix)]

use std::sync::mpsc;
use std::{fs, io};

use crate::erasure::{is_erased, with_title_stored};
use crate::support::{Publisher, User};

#[test]
fn ctrl_c_stops_a_sync_with_erasure_done_and_the_old_export_in_place() {
    let (user, feed) = with_title_stored(1200);
    feed.script().delete("gm0001", "letter");
    feed.script().upsert("gm0001", "second", "Second");
    feed.script().upsert("gm0001", "third", "Third");
    feed.script().set_page_size(1);
    // The third page is asked for only after the first, with the delete, is committed. Four pages of known
    // numbers are read in between.
    let (report, asked) = mpsc::channel();
    feed.take_over(6, move |stream| {
        report.send(()).unwrap();
        io::copy(stream, &mut io::sink()).map(drop)
    });
    fs::write(user.path("all.json"), "earlier").unwrap();
    let mut export = user.start(&format!("export {} --output all.json --format json", feed.origin));
    asked.recv().unwrap();
    assert!(!is_erased(&user), "erasure must still be due");
    export.signal("INT");
    assert_eq!(export.json_line()["error"]["code"], "interrupted");
    assert_eq!(export.end().0, Some(2));
    assert!(is_erased(&user));
    assert_eq!(fs::read_to_string(user.path("all.json")).unwrap(), "earlier");
    assert_eq!(fs::read_dir(user.path("")).unwrap().count(), 2, "no draft stays behind");
    feed.recover();
    assert_eq!(user.json(&format!("sync {}", feed.origin))["records"], 1204);
}

#[test]
fn stopping_is_the_normal_end_of_a_follower_or_a_server() {
    let (user, feed) = (User::new(), Publisher::with_history());
    for (command, signal) in [(format!("sync {} --follow", feed.origin), "TERM"), ("demo".to_owned(), "INT")] {
        let mut running = user.start(&format!("{command} --quiet"));
        running.line();
        running.signal(signal);
        assert_eq!(running.end(), (Some(0), String::new()), "{command}");
    }
}

#[test]
fn a_closed_pipe_ends_any_result_in_silence() {
    let (user, feed) = with_title_stored(1200);
    let exports =
        ["text", "json", "ndjson", "csv", "xlsx"].map(|format| format!("export {} --format {format}", feed.origin));
    for command in exports.into_iter().chain([format!("sync {} --follow", feed.origin), "completions bash".into()]) {
        let (_, closed) = io::pipe().unwrap();
        let output = user.command(&command).stdout(closed).output().unwrap();
        assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr)), (Some(0), "".into()), "{command}");
    }
}
