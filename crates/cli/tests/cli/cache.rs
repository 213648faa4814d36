//! The copies on disk: listing, removing, and caches that cannot be used.

use std::fs;

use serde_json::json;

use crate::support::{Publisher, User, members};

fn synced() -> (User, Publisher) {
    let (user, feed) = (User::new(), Publisher::with_history());
    user.text(&format!("sync {}", feed.origin));
    (user, feed)
}

#[test]
fn copies_are_removed_by_address_by_id_or_all_at_once() {
    let (user, feed) = synced();
    for code in ["gm0001", "gm0002"] {
        user.text(&format!("sync {} --organisation {code}", feed.origin));
    }
    let copies =
        || json!(user.list("copies").iter().map(|copy| members(copy, "organisatiecode records")).collect::<Vec<_>>());
    assert_eq!(copies(), json!([[null, 5], ["gm0001", 4], ["gm0002", 1]]));
    user.text(&format!("remove {} --organisation gm0001", feed.origin));
    assert_eq!(copies(), json!([[null, 5], ["gm0002", 1]]));
    let id = user.list("copies")[0]["id"].as_str().unwrap()[..8].to_owned();
    user.text(&format!("remove {id}"));
    assert_eq!(copies(), json!([["gm0002", 1]]));
    assert_eq!(user.error(&format!("remove {id}"))["code"], "no_copy");
    user.text("remove --all");
    assert_eq!(copies(), json!([]));
}

#[test]
fn a_locked_copy_can_be_read_but_not_written() {
    let (user, feed) = synced();
    let mut follower = user.start(&format!("sync {} --follow", feed.origin));
    follower.line();
    for command in ["sync", "export", "remove"] {
        assert_eq!(user.error(&format!("{command} {}", feed.origin))["code"], "cache_locked");
    }
    assert_eq!(user.json(&format!("status {}", feed.origin))["upToDate"], true);
    assert_eq!(user.list(&format!("export {} --offline", feed.origin)).len(), 2);
    drop(follower);
    assert_eq!(user.json(&format!("sync {}", feed.origin))["records"], 5);
}

#[cfg(unix)]
#[test]
fn a_read_only_cache_can_be_read_but_not_written() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    let (user, feed) = synced();
    let set_mode = |name: &str, mode| fs::set_permissions(user.path(name), PermissionsExt::from_mode(mode)).unwrap();
    set_mode("cache", 0o555);
    assert_eq!(user.error(&format!("sync {}", feed.origin))["code"], "cache_read_only");
    assert_eq!(user.list(&format!("export {} --offline", feed.origin)).len(), 2);
    set_mode("cache", 0o755);

    // The system refuses root nothing, so there another user must show what happens when it does refuse.
    if user.path("cache").metadata().unwrap().uid() == 0 {
        set_mode("", 0o755);
        // By another process: a file that this one has had open for writing may be busy in a child of another test.
        let copied = Command::new("cp").arg(env!("CARGO_BIN_EXE_ori-inspector")).arg(user.path("program")).status();
        assert!(copied.unwrap().success());
        let as_nobody = |words: &str| {
            let mut command = Command::new(user.path("program"));
            command.args(words.split(' ')).args([&feed.origin, "--format=json", "--cache"]).arg(user.path("cache"));
            serde_json::from_slice::<serde_json::Value>(&command.uid(65_534).output().unwrap().stdout).unwrap()
        };
        assert_eq!(as_nobody("sync")["error"]["code"], "cache_read_only");
        assert_eq!(as_nobody("status")["records"], 5);
    }
}

#[test]
fn a_newer_cache_is_refused_and_left_as_it_is() {
    for change in ["PRAGMA user_version = 99", "UPDATE parts SET value = x'634f52499c' WHERE name = 'summary'"] {
        let (user, feed) = synced();
        rusqlite::Connection::open(user.database()).unwrap().execute_batch(change).unwrap();
        let before = fs::read(user.database()).unwrap();
        for command in ["sync", "status", "export"] {
            assert_eq!(user.error(&format!("{command} {}", feed.origin))["code"], "cache_newer", "{change}");
        }
        assert!(fs::read(user.database()).unwrap() == before);
    }
}

#[test]
fn a_damaged_copy_hinders_no_other_and_can_be_removed() {
    let (user, feed) = synced();
    fs::write(user.database(), [7; 5000]).unwrap();
    assert_eq!(user.error(&format!("sync {}", feed.origin))["code"], "cache_damaged");
    let listed = user.list("copies").remove(0);
    assert_eq!(members(&listed, "readable records"), json!([false, null]));
    assert_eq!(user.json(&format!("sync {} --organisation gm0002", feed.origin))["records"], 1);
    user.text(&format!("remove {}", listed["id"].as_str().unwrap()));
    assert_eq!(user.json(&format!("sync {}", feed.origin))["records"], 5);
}
