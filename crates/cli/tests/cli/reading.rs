//! `sync`, `status`, `retractions` and `export` on feeds that behave.

use ori_demo::{Fault, FaultKind};
use serde_json::{Value, json};

use crate::support::{Publisher, User, members, respond, serve};

const FIGURES: &str = "head lag upToDate records resources";

fn ids(records: Vec<Value>) -> Value {
    records.iter().map(|record| record["resource"]["bronidentificatie"].clone()).collect()
}

#[test]
fn status_makes_no_copy_and_calls_the_unknown_null() {
    let (user, feed) = (User::new(), Publisher::with_history());
    let status = user.json(&format!("status {}", feed.origin));
    assert_eq!(members(&status, FIGURES), json!([5, null, null, null, null]));
    assert_eq!(members(&status, "feedUrl rol"), json!([format!("{}/ori/v1/feed", feed.origin), "bronhouder"]));
    assert_eq!(members(&status["organisaties"][1], "organisatiecode herkomst"), json!(["gm0002", null]));
    assert!(!user.path("cache").exists());
}

#[test]
fn status_shows_the_lag_that_sync_removes() {
    let (user, feed) = (User::new(), Publisher::with_history());
    let figures = |command: &str| members(&user.json(&format!("{command} {}", feed.origin)), FIGURES);
    assert_eq!(figures("sync"), json!([5, 0, true, 5, 2]));
    feed.script().upsert("gm0001", "d", "New");
    assert_eq!(figures("status"), json!([6, 1, false, 5, 2]));
    assert_eq!(figures("status --offline"), json!([5, null, null, 5, 2]));
    assert_eq!(figures("sync"), json!([6, 0, true, 6, 3]));
}

#[test]
fn a_feed_without_a_head_is_up_to_date_with_an_unknown_lag() {
    let (user, feed) = (User::new(), Publisher::with_history());
    feed.script().set_fault(Some(FaultKind::NoHead.into()));
    assert_eq!(members(&user.json(&format!("sync {}", feed.origin)), FIGURES), json!([null, null, true, 5, 2]));
}

#[test]
fn someone_elses_cursor_has_its_own_lag() {
    let (user, feed) = (User::new(), Publisher::with_history());
    let cursor = User::new().json(&format!("sync {}", feed.origin))["cursor"].as_str().unwrap().to_owned();
    let lag = || members(&user.json(&format!("status {} --cursor {cursor}", feed.origin)), "lag upToDate givenCursor");
    assert_eq!(lag(), json!([0, true, { "expired": false, "next": null }]));
    feed.script().upsert("gm0001", "d", "New");
    assert_eq!(lag(), json!([1, false, { "expired": false, "next": 6 }]));
    feed.script().expire_cursors();
    assert_eq!(lag(), json!([null, null, { "expired": true, "next": null }]));
}

#[test]
fn export_has_the_newest_upserts_and_retractions_the_rest() {
    let (user, feed) = (User::new(), Publisher::with_history());
    let live = user.list(&format!("export {}", feed.origin));
    assert_eq!(members(&live[1], "sequenceNumber op"), json!([4, "upsert"]));
    assert_eq!(live[1]["data"]["titel"], "Second title of a");
    assert_eq!(ids(live), json!(["c", "a"]));
    let retractions = user.list(&format!("retractions {}", feed.origin));
    assert_eq!(members(&retractions[0], "sequenceNumber op verwijderreden"), json!([5, "delete", "ingetrokken"]));
    assert_eq!(ids(retractions), json!(["b"]));
}

#[test]
fn filters_narrow_the_retractions() {
    let (user, feed) = (User::new(), Publisher::with_history());
    feed.script().redact("gm0002", "c");
    for (filter, expected) in [
        ("--op redact", json!(["c"])),
        ("--reason ingetrokken", json!(["b"])),
        ("--id B", json!(["b"])),
        ("--type informatieobject --since 2000-01-01", json!(["b", "c"])),
        ("--type Vergadering", json!([])),
        ("--until 2000-01-01", json!([])),
        ("--organisation GM0002", json!(["c"])),
    ] {
        assert_eq!(ids(user.list(&format!("retractions {} {filter}", feed.origin))), expected, "{filter}");
    }
}

#[test]
fn a_quick_start_admits_what_it_skipped_and_can_read_it_later() {
    let (user, feed) = (User::new(), Publisher::with_history());
    for _ in 0..2 {
        let (list, notes) = user.texts(&format!("retractions {} --from-snapshot --format json", feed.origin));
        assert_eq!(list, "[]\n");
        assert!(notes.contains("earlier retractions are not known"), "{notes}");
    }
    assert_eq!(ids(user.list(&format!("retractions {} --from-start", feed.origin))), json!(["b"]));
    assert_eq!(user.texts(&format!("export {}", feed.origin)).1, "");
}

#[test]
fn a_very_large_feed_needs_consent() {
    let (user, feed) = (User::new(), Publisher::start());
    let page = |more: bool| json!({ "records": [{ "sequenceNumber": 1 + u8::from(!more) }], "cursor": more.to_string(), "hasMore": more, "head": 2_000_000 });
    let asked = std::sync::atomic::AtomicU32::new(0);
    feed.take_over(0, move |stream| {
        let is_first_page = asked.fetch_add(1, std::sync::atomic::Ordering::Relaxed) < 2;
        respond(stream, "200 OK", page(is_first_page).to_string().as_bytes())
    });
    assert_eq!(user.error(&format!("sync {}", feed.origin))["code"], "very_large");
    assert_eq!(user.error(&format!("export {} --offline", feed.origin))["code"], "no_copy");
    assert_eq!(user.json(&format!("sync {} --from-start", feed.origin))["records"], 2);
}

#[test]
fn the_loss_of_a_whole_organisation_waits_for_confirmation() {
    let (user, feed) = (User::new(), Publisher::with_history());
    user.text(&format!("sync {}", feed.origin));
    let last = feed.script().delete("gm0002", "c").unwrap();
    feed.script().drop_history_through(last);
    let figures =
        |options: &str| members(&user.json(&format!("sync {}{options}", feed.origin)), "resources doubted disappeared");
    assert_eq!(figures(""), json!([2, 1, 0]));
    assert_eq!(figures(" --accept-disappeared"), json!([1, 0, 1]));
}

#[test]
fn a_passing_failure_is_tried_again() {
    let (user, feed) = (User::new(), Publisher::with_history());
    feed.script().set_fault(Some(Fault::new(FaultKind::ServerError).times(2)));
    assert_eq!(
        members(&user.error(&format!("sync {} --retries 0", feed.origin)), "code status"),
        json!(["http_status", 500])
    );
    let (_, progress) = user.texts(&format!("sync {}", feed.origin));
    assert!(progress.contains("HTTP 500). Trying again"), "{progress}");
}

#[test]
fn several_feeds_are_candidates() {
    let (user, feeds) = (User::new(), [Publisher::with_history(), Publisher::start()]);
    feeds[1].script().upsert("gm0003", "z", "Only here");
    let urls = feeds.each_ref().map(|feed| format!("{}/ori/v1/", feed.origin));
    let listing = json!(urls).to_string();
    let domain = serve(move |_, stream| respond(stream, "200 OK", listing.as_bytes()));
    let error = user.error(&format!("sync {domain}"));
    assert_eq!(error["code"], "several_feeds");
    assert_eq!([0, 1].map(|index| error["candidates"][index]["serviceUrl"].as_str().unwrap().to_owned()), urls);
    assert_eq!(ids(user.list(&format!("export {domain} --organisation gm0003"))), json!(["z"]));
}

#[test]
fn mistakes_have_their_codes() {
    let (user, feed) = (User::new(), Publisher::start());
    let empty = serve(|_, stream| respond(stream, "404 Not Found", b""));
    for (command, code) in [
        ("sync waterdam".to_owned(), "bad_address"),
        ("sync".to_owned(), "usage"),
        ("watch feeds.txt --output alerts.json".to_owned(), "usage"),
        (format!("retractions {} --since 05-03-26", feed.origin), "usage"),
        (format!("sync {} --organisation gm9999", feed.origin), "unknown_organisation"),
        (format!("status {} --offline", feed.origin), "no_copy"),
        (format!("sync {empty}"), "no_feed"),
    ] {
        assert_eq!(user.error(&command)["code"], code, "{command}");
    }
    assert_eq!(user.error(&format!("sync {empty}"))["steps"][0]["url"], format!("{empty}/.well-known/ori-feed"));
}

#[test]
fn the_demo_can_be_synced_and_has_one_stale_organisation() {
    let user = User::new();
    let mut demo = user.start("demo --port 0 --records 600");
    let address = demo.line().replace("http://127.0.0.1", "localhost");
    assert_eq!(members(&user.json(&format!("sync {address}")), "rol head upToDate"), json!(["aggregator", 600, true]));
    let stale =
        |options: &str| user.text(&format!("status {address} --format csv{options}")).matches(";stale;").count();
    assert_eq!((stale(""), stale(" --stale-after 30d")), (1, 0));
    assert_eq!(user.json(&format!("status {address} --organisation Waterdam"))["organisatiecode"], "gm9001");
}

#[test]
fn an_export_says_that_the_feed_has_started_again() {
    let (user, feed) = (User::new(), Publisher::with_history());
    user.text(&format!("sync {}", feed.origin));
    feed.script().renumber();
    for id in ["d", "e", "f", "g", "h"] {
        feed.script().upsert("gm0001", id, "New");
    }
    assert_eq!(user.error(&format!("sync {}", feed.origin))["code"], "feed_restarted");
    assert!(user.texts(&format!("export {} --offline", feed.origin)).1.contains("--start-afresh"));
    assert_eq!(user.json(&format!("sync {} --start-afresh", feed.origin))["resources"], 7);
}
