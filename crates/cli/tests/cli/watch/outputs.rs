//! The folder of `--site`, as other programs read it.

use std::fs::{self, File};
use std::process::Command;

use serde_json::{Value, json};

use super::servers::{Council, PYTHON, TITLE};
use super::{THREE_DAYS, leak, listed};
use crate::support::{User, members, now};

const HOSTILE: &str = "<script>\"\\../&";
const ROUND: &str = "watch feeds.txt --once --site site";

/// One that is behind, one that leaks in two ways, one that is down, and one with an odd organisation.
fn troubled() -> (User, [Council; 4]) {
    let (user, councils) = listed();
    user.text(ROUND);
    let [behind, leaking, dying, odd] = &councils;
    behind.server().script.set_updated("gm0001", Some(now() - THREE_DAYS));
    leak(leaking, "gm0002");
    leaking.server().script.upsert("gm0002", "paspoort", "Brief, BSN 999990019");
    behind.server().script.upsert("gm0001", "brief", "Brief van j.jansen@gmail.com, 06-12345678");
    dying.server().is_down = true;
    odd.server().script.upsert(HOSTILE, "x", "Nota");
    (0..2).for_each(|_| assert_eq!(user.run(ROUND).status.code(), Some(1)));
    (user, councils)
}

pub fn published(user: &User) -> Vec<(String, String)> {
    let files =
        walkdir::WalkDir::new(user.path("site")).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file());
    files.map(|file| (file.file_name().to_string_lossy().into(), fs::read_to_string(file.path()).unwrap())).collect()
}

#[test]
fn the_site_says_how_each_stands_and_never_which_document_leaks() {
    let (user, councils) = troubled();
    let status: Value = serde_json::from_reader(File::open(user.path("site/status.json")).unwrap()).unwrap();
    let rows = status["organisations"].as_array().unwrap();
    let states = Vec::from_iter(rows.iter().take(3).map(|row| members(row, "organisatiecode state")));
    assert_eq!(states, [json!(["gm0002", "leak"]), json!(["gm0003", "feed-failing"]), json!(["gm0001", "behind"])]);
    assert!(rows.iter().all(|row| user.path("site").join(row["page"].as_str().unwrap()).is_file()));
    assert_eq!(members(&rows[2], "findings hasPrivateFindings"), json!([[], true]));
    assert!(status["nextRoundAt"].as_str() > status["madeAt"].as_str());
    for (name, text) in published(&user) {
        for secret in
            ["bezwaar", "paspoort", TITLE, "999990019", "bsn", "BSN", "retracted-file", "personal-details", ".pdf"]
        {
            assert!(!text.contains(secret), "{name} has {secret}");
        }
        assert!(!name.ends_with(".html") || !text.contains("<script"), "{name}");
    }

    fs::write(user.path("site/organisations/own.html"), "").unwrap();
    fs::write(user.path("feeds.txt"), &councils[0].origin).unwrap();
    user.run(ROUND);
    assert_eq!(fs::read_dir(user.path("site/organisations")).unwrap().count(), 2);
}

#[test_with::file(.tools/promtool/usr/bin/promtool)]
#[test]
fn promtool_accepts_the_metrics() {
    let (user, [.., dying, _]) = troubled();
    let metrics = user.path("site/metrics");
    let checked = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../.tools/promtool/usr/bin/promtool"))
        .args(["check", "metrics"])
        .stdin(File::open(&metrics).unwrap())
        .output()
        .unwrap();
    assert!(checked.status.success(), "{}", String::from_utf8_lossy(&checked.stderr));
    let text = fs::read_to_string(metrics).unwrap();
    for line in [
        "ori_alerts_open{kind=\"leak\"} 2".into(),
        format!("ori_feed_up{{feed=\"{}/ori/v1/feed\",only=\"\"}} 0", dying.origin),
    ] {
        assert!(text.lines().any(|sample| sample == line), "{line}: {text}");
    }
}

#[test_with::path(/usr/lib/python3/dist-packages/feedparser)]
#[test]
fn feedparser_accepts_the_atom() {
    const READ: &str = "
import feedparser, json, sys
feed = feedparser.parse(open(sys.argv[1], 'rb').read())
print(json.dumps([feed.bozo, feed.version, len({entry.id for entry in feed.entries}), [entry.tags[0].term for entry in feed.entries]]))";
    let (user, _councils) = troubled();
    let output = Command::new(PYTHON).args(["-c", READ]).arg(user.path("site/alerts.atom")).output().unwrap();
    let read: Value = serde_json::from_slice(&output.stdout).unwrap();
    let kinds = read[3].as_array().unwrap();
    assert_eq!([&read[0], &read[1], &read[2]], [&json!(false), &json!("atom10"), &json!(kinds.len())]);
    assert!(["leak", "feed-failing", "organisation-behind"].iter().all(|kind| kinds.contains(&json!(kind))), "{read}");
}
