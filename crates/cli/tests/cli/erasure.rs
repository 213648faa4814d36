//! Retracted content leaves the SQLite files, and is in no output.

use crate::support::{Publisher, User, respond};

pub const TITLE: &str = "Bezwaar van J. Zwaluwstaart, Kwikstraat 17";

/// A copy that holds the title among `others` other documents.
pub fn with_title_stored(others: u32) -> (User, Publisher) {
    let (user, feed) = (User::new(), Publisher::start());
    feed.script().upsert("gm0001", "letter", TITLE);
    for number in 0..others {
        feed.script().upsert("gm0001", &format!("other-{number}"), &format!("Stuk {number}"));
    }
    user.text(&format!("sync {}", feed.origin));
    assert!(user.cache_holds(TITLE), "the search must find the title while it is live");
    (user, feed)
}

pub fn is_erased(user: &User) -> bool {
    !["Zwaluwstaart", "Kwikstraat"].iter().any(|word| user.cache_holds(word))
}

#[test]
fn a_delete_or_a_redact_erases_the_title_from_files_and_output() {
    for (others, retract) in
        [(1, ori_demo::Scripted::delete as fn(&mut _, &str, &str) -> _), (1200, ori_demo::Scripted::redact)]
    {
        let (user, feed) = with_title_stored(others);
        retract(&mut feed.script(), "gm0001", "letter");
        user.text(&format!("sync {}", feed.origin));
        assert!(is_erased(&user) && user.cache_holds("Stuk 0"));
        for command in ["export --format json", "export --format csv", "retractions --format json", "retractions"] {
            let (result, notes) = user.texts(&format!("{command} {}", feed.origin));
            assert!(!result.is_empty() && !(result + &notes).contains("Zwaluwstaart"), "{command}");
        }
    }
}

#[test]
fn a_first_sync_keeps_nothing_that_the_history_later_deletes() {
    let (_, feed) = with_title_stored(3);
    feed.script().delete("gm0001", "letter");
    feed.script().set_page_size(2);
    let user = User::new();
    user.text(&format!("sync {}", feed.origin));
    assert!(is_erased(&user) && user.cache_holds("Stuk 0"));
}

#[test]
fn a_follower_erases_while_it_keeps_the_files_open() {
    let (user, feed) = with_title_stored(3);
    let mut follower = user.start(&format!("sync {} --follow --interval 50ms --format json", feed.origin));
    assert_eq!(follower.json_line()["retractions"], 0);
    feed.script().redact("gm0001", "letter");
    assert_eq!(follower.json_line()["retractions"], 1);
    assert!(is_erased(&user));
}

#[test]
fn a_sync_that_fails_halfway_still_erases() {
    let (user, feed) = with_title_stored(1200);
    feed.script().delete("gm0001", "letter");
    feed.script().upsert("gm0001", "later", "Later");
    feed.script().set_page_size(1);
    feed.take_over(1, |stream| respond(stream, "404 Gone", b""));
    assert_eq!(user.error(&format!("sync {}", feed.origin))["code"], "http_status");
    assert!(is_erased(&user));
}

#[test]
fn removing_a_copy_leaves_only_empty_files() {
    let (user, feed) = with_title_stored(3);
    user.text(&format!("remove {}", feed.origin));
    let files = std::fs::read_dir(user.path("cache")).unwrap();
    assert_eq!(files.map(|file| file.unwrap().metadata().unwrap().len()).sum::<u64>(), 0);
}
