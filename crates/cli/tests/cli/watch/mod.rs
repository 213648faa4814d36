//! `watch` against real servers.

mod config;
mod outputs;
mod servers;

use std::fs;

use self::servers::*;
use crate::support::{User, now};

const THREE_DAYS: i64 = 3 * 86_400_000;

/// The councils gm0001 and up, in `feeds.txt`.
fn listed<const N: usize>() -> (User, [Council; N]) {
    let (user, councils) = (User::new(), std::array::from_fn(|place| Council::start(&format!("gm000{}", place + 1))));
    let lines = councils.iter().map(|council: &Council| format!("{}\r\n", council.origin));
    fs::write(user.path("feeds.txt"), String::from_iter(lines)).unwrap();
    (user, councils)
}

fn leak(council: &Council, code: &str) {
    let mut server = council.server();
    server.keeps_files = true;
    server.script.redact(code, "bezwaar");
}

#[test_with::path(/usr/lib/python3/dist-packages/aiosmtpd)]
#[test]
fn each_cause_gives_one_opening_and_one_closing_alert_on_every_channel_across_kills() {
    let (user, [behind, leaking, dying]) = listed();
    let (webhook, mut mail) = (Webhook::start(), MailServer::at(user.path("mail")));
    mail.start();
    let config = format!(
        "[mail]\nhost = '127.0.0.1'\nport = {}\nsecurity = 'none'\nfrom = 'Bewaking <ori@example.org>'\n\
         [[recipients]]\nto = 'all@example.org'\n\
         [[recipients]]\nto = 'griffie@example.org'\nlang = 'nl'\norganisations = ['Proefdorp gm0002']\n",
        mail.port
    );
    fs::write(user.path("watch.toml"), config).unwrap();
    let words = format!("watch feeds.txt --config watch.toml --site site --webhook {} --interval 1h", webhook.url);
    // Each round is a process of its own, which is killed once it has published.
    let round = || {
        let mut watch = user.start(&words);
        while !watch.error_line().contains("feeds watched") {}
    };

    round();
    assert_eq!(webhook.alerts(), [""; 0]);
    behind.server().script.set_updated("gm0001", Some(now() - THREE_DAYS));
    leak(&leaking, "gm0002");
    dying.server().is_down = true;
    round();
    assert_eq!(webhook.alerts(), ["opened leak gm0002", "opened organisation-behind gm0001"]);
    (0..2).for_each(|_| round());
    assert_eq!(webhook.alerts()[2..], ["opened feed-failing gm0003"]);

    behind.server().script.set_updated("gm0001", Some(now()));
    leaking.server().keeps_files = false;
    dying.server().is_down = false;
    (0..2).for_each(|_| round());
    let closed = ["closed leak gm0002", "closed organisation-behind gm0001", "closed feed-failing gm0003"];
    assert_eq!(webhook.alerts()[3..], closed);

    let all = mail.mails_to("all@example.org");
    assert_eq!((all.len(), all.concat().matches("New ·").count(), all.concat().matches("Over ·").count()), (3, 3, 3));
    let [opened, closed] = &mail.mails_to("griffie@example.org")[..] else { panic!("not two mails") };
    assert!(
        opened.starts_with("Nieuw: Lek, Proefdorp gm0002") && opened.contains("gm0002/Informatieobject/bezwaar"),
        "{opened}"
    );
    assert!(closed.starts_with("Voorbij: Lek") && !closed.contains("gm0001"), "{closed}");
    let posts = format!("{:?}", webhook.received().posts);
    assert!(!all.concat().contains(TITLE) && !posts.contains(TITLE));
}

#[test_with::path(/usr/lib/python3/dist-packages/aiosmtpd)]
#[test]
fn what_could_not_be_delivered_arrives_later_in_order_and_no_secret_is_logged() {
    let (user, [council]) = listed();
    let (webhook, mut mail) = (Webhook::start(), MailServer::at(user.path("mail")));
    let config = format!(
        "webhook-file = 'hook'\n[mail]\nhost = 'localhost'\nport = {}\nsecurity = 'none'\nfrom = 'ori@example.org'\n\
         [[recipients]]\nto = 'all@example.org'",
        mail.port
    );
    fs::write(user.path("watch.toml"), config).unwrap();
    fs::write(user.path("hook"), format!("{}\n", webhook.url)).unwrap();
    let round = || {
        let output = user.run("watch feeds.txt --once --config watch.toml --verbose");
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    assert_eq!(round().0, 0);
    webhook.received().refuses = true;
    leak(&council, "gm0001");
    let (code, log) = round();
    assert!(
        code == 1 && log.contains("Not delivered to the webhook: HTTP 503") && log.contains("Not delivered to all@"),
        "{log}"
    );
    assert!(!log.contains("t0ken") && !user.cache_holds("t0ken"));
    council.server().keeps_files = false;
    assert_eq!(round().0, 0);

    webhook.received().refuses = false;
    mail.start();
    (0..2).for_each(|_| assert_eq!(round().0, 0));
    assert_eq!(webhook.alerts(), ["opened leak gm0001", "closed leak gm0001"]);
    let [both] = &mail.mails_to("all@example.org")[..] else { panic!("not one mail") };
    assert!(both.find("New ·").unwrap() < both.find("Over ·").unwrap());
}

#[test]
fn a_kill_during_delivery_repeats_the_alert_under_the_same_id() {
    let ((user, [council]), webhook) = (listed(), Webhook::start());
    let words = format!("watch feeds.txt --once --webhook {}", webhook.url);
    user.text(&words);
    leak(&council, "gm0001");
    webhook.received().hangs = true;
    let watch = user.start(&words);
    wait_until(|| !webhook.received().posts.is_empty());
    drop(watch);
    webhook.received().hangs = false;
    (0..2).for_each(|_| assert_eq!(user.run(&words).status.code(), Some(1)));
    let posts = &webhook.received().posts;
    assert!(posts.len() == 2 && posts[0] == posts[1], "{posts:?}");
}

#[cfg(unix)]
#[test]
fn it_goes_on_by_itself_leaves_the_copies_to_others_and_stops_when_asked() {
    let (user, [council]) = listed();
    let mut watch = user.start("watch feeds.txt --interval 1s --format ndjson");
    watch.error_line();
    assert_eq!(user.error("watch feeds.txt --once")["code"], "cache_locked");
    wait_until(|| user.run(&format!("sync {}", council.origin)).status.success());
    leak(&council, "gm0001");
    let alert = watch.json_line();
    assert_eq!((&alert["event"], &alert["key"]["bronidentificatie"]), (&"opened".into(), &"bezwaar".into()));
    council.server().keeps_files = false;
    assert_eq!(watch.json_line()["event"], "closed");
    watch.signal("TERM");
    assert_eq!(watch.end().0, Some(0));
    assert!(!user.cache_holds(TITLE));
}

#[test]
fn removing_the_copy_that_saw_a_leak_does_not_call_it_mended() {
    let (user, [council]) = listed();
    user.text("watch feeds.txt --once");
    leak(&council, "gm0001");
    assert_eq!(user.verdict("watch feeds.txt --once").0, 1);
    user.text("remove --all --with-cases");
    let alerts = &user.verdict("watch feeds.txt --once").1["alerts"];
    assert_eq!((&alerts[0]["event"], &alerts[0]["resolved"]), (&"closed".into(), &false.into()), "{alerts}");
}

#[test]
fn only_the_letter_of_a_case_gives_the_address_of_a_file_that_stayed() {
    let (user, [council]) = listed();
    user.text("watch feeds.txt --once");
    let record = user.list(&format!("export {} --id bezwaar", council.origin)).remove(0);
    let address = record["data"]["bestandsurl"].as_str().unwrap();
    leak(&council, "gm0001");
    let alerts = user.verdict("watch feeds.txt --once --site site").1.to_string();
    let case = |format: &str| user.output(&format!("case {} bezwaar --offline --format {format}", council.origin));
    assert!(case("letter").contains(address), "{}", case("letter"));
    for text in [case("html"), case("json"), alerts, format!("{:?}", outputs::published(&user))] {
        assert!(text.contains("gm0001") && !text.contains(address), "{text}");
    }
}

#[test]
fn a_feed_in_a_comment_is_not_watched() {
    let (user, [watched, paused]) = listed();
    let list = format!("# Our councils\n{0} # was {1}\n#{1}\n  # {1}\n", watched.origin, paused.origin);
    fs::write(user.path("feeds.txt"), list).unwrap();
    assert_eq!(user.verdict("watch feeds.txt --once").1["feeds"].as_array().unwrap().len(), 1);
}

#[test]
fn a_key_in_a_listed_address_is_not_published() {
    let (user, [council]) = listed();
    council.server().is_down = true;
    fs::write(user.path("feeds.txt"), format!("{}/ori/v1/feed?apikey=s3cret", council.origin)).unwrap();
    let logs = [(); 2].map(|()| String::from_utf8(user.run("watch feeds.txt --once --site site -v").stderr).unwrap());
    let published = format!("{:?}", outputs::published(&user));
    assert!(published.contains("feed-failing") && !published.contains("s3cret") && !logs.concat().contains("s3cret"));
}

#[test]
fn a_quiet_round_sends_two_requests() {
    let (user, [council]) = listed();
    user.text("watch feeds.txt --once");
    council.server().requests = 0;
    assert_eq!(user.text("watch feeds.txt --once"), "");
    assert_eq!(council.server().requests, 2);
}

#[test]
fn only_on_request_it_screens_what_is_new_and_the_value_goes_nowhere() {
    let (user, [council]) = listed();
    user.text("watch feeds.txt --once");
    council.server().script.date_new_records(now());
    let members = serde_json::json!({ "titel": "Brief", "bestandsurl": format!("{}/brief.txt", council.origin) });
    council.server().script.publish("gm0001", "Informatieobject", "brief", members);
    council.server().file_text = Some("BSN: 999990019");
    let flagged = |words: &str| {
        let (_, result) = user.verdict(&format!("watch feeds.txt --once --site site{words}"));
        assert!(!result.to_string().contains("999990019"));
        let leaks = result["open"].as_array().unwrap().iter().filter(|alert| alert["kind"] == "leak");
        Vec::from_iter(leaks.map(|alert| alert["key"]["bronidentificatie"].as_str().unwrap().to_owned()))
    };
    assert_eq!(flagged(""), [""; 0]);
    assert_eq!(flagged(" --screen"), ["brief"]);
    assert!(!user.cache_holds("999990019"));
    user.run(&format!("screen {} --harmless brief --offline", council.origin));
    assert_eq!(flagged(" --screen"), [""; 0]);
}
