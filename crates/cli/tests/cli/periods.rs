//! A period of several organisations, and the two times in its table.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use crate::support::{ExampleChain, Publisher, User, members, now, respond, serve};

const THREE: &str = "--organisation gm0001 --organisation GM0003 --organisation gm0004 --organisation GM0001";

/// All but gm0004 have retracted something, and gm0001 and gm0003 have the id `both`.
fn four_organisations() -> Publisher {
    let feed = Publisher::start();
    for (code, id) in [("gm0001", "both"), ("gm0002", "two"), ("gm0003", "both"), ("gm0003", "three")] {
        feed.script().upsert(code, id, "Stuk");
        feed.script().redact(code, id);
    }
    feed.script().upsert("gm0004", "four", "Stuk");
    feed
}

fn codes(list: &[Value], pointer: &str) -> Vec<String> {
    let mut codes = Vec::from_iter(list.iter().map(|item| item.pointer(pointer).unwrap().as_str().unwrap().to_owned()));
    codes.sort();
    codes
}

#[test]
fn retractions_and_a_period_cover_each_organisation_once() {
    let (user, feed) = (User::new(), four_organisations());
    for offline in ["", " --offline"] {
        let listed = user.list(&format!("retractions {} {THREE}{offline}", feed.origin));
        assert_eq!(codes(&listed, "/resource/organisatiecode"), ["gm0001", "gm0003", "gm0003"]);
    }
    let period = user.json(&format!("trace {} --all {THREE}", feed.origin));
    assert_eq!(codes(period["traces"].as_array().unwrap(), "/key/organisatiecode"), ["gm0001", "gm0003", "gm0003"]);
    let chosen = period["period"]["organisaties"].as_array().unwrap();
    assert_eq!(codes(chosen, "/organisatiecode"), ["gm0001", "gm0003", "gm0004"]);

    let html = user.text(&format!("trace {} --all {THREE} --format html", feed.origin));
    assert!(html.contains(r#"(gm0004)</td><td class="number">0<"#) && !html.contains("gm0002"), "{html}");
    user.text(&format!("trace {} --all {THREE} --output dossier.zip", feed.origin));
    assert!(user.text("verify dossier.zip").contains("(gm0004)"), "also one without retractions is in the scope");
}

#[test]
fn one_resource_is_looked_for_in_each() {
    let (user, feed) = (User::new(), four_organisations());
    assert_eq!(user.json(&format!("trace {} three {THREE}", feed.origin))["key"]["organisatiecode"], "gm0003");
    for (id, code) in [("both", "ambiguous_resource"), ("four", "not_retracted"), ("two", "unknown_resource")] {
        assert_eq!(user.error(&format!("trace {} {id} {THREE}", feed.origin))["code"], code);
    }
}

#[test]
fn no_organisation_is_dropped_silently() {
    let (user, feed) = (User::new(), four_organisations());
    for (words, code) in [
        (format!("export {} {THREE}", feed.origin), "usage"),
        (format!("--organisation gm0002 retractions {} {THREE}", feed.origin), "usage"),
        (format!("trace {} --all {THREE} --organisation nergens", feed.origin), "unknown_organisation"),
    ] {
        assert_eq!(user.error(&words)["code"], code, "{words}");
    }
    assert_eq!(user.json("copies"), json!([]));
}

#[test]
fn the_table_has_the_time_public_and_the_delay_of_the_whole_chain() {
    let (user, chain) = (User::new(), ExampleChain::start());
    let words = format!("trace {} --all --retries 0", chain.national);
    let csv = user.output(&format!("{words} --format csv --delimiter |"));
    let mut lines = csv.lines().map(|line| line.split('|'));
    let header = lines.next().unwrap();
    let rows = Vec::from_iter(lines.map(|line| BTreeMap::from_iter(header.clone().zip(line))));
    let row = |id: &str| rows.iter().find(|row| row["bronidentificatie"] == id).unwrap();
    let report = user.verdict(&words).1;
    let traces = report["traces"].as_array().unwrap();
    let trace = |id: &str| traces.iter().find(|trace| trace["key"]["bronidentificatie"] == id).unwrap();

    let hops = trace("doorgegeven")["hops"].as_array().unwrap();
    let delay: i64 = hops.iter().filter_map(|hop| hop["delaySeconds"].as_i64()).sum();
    let public = hops[0]["public"]["seconds"].as_i64().unwrap() + delay;
    let passed = row("doorgegeven");
    for (column, seconds) in [("delaySeconds", delay), ("publicSeconds", public)] {
        // Each hop's figure is rounded down.
        assert!((0..3).contains(&(passed[column].parse::<i64>().unwrap() - seconds)), "{column}: {passed:?}");
    }
    assert_eq!([passed["publicIs"], passed["delayIs"]], ["estimate", "exact"]);

    let stuck = row("blijven-hangen");
    assert_eq!([stuck["publicUntil"], stuck["publicIs"], stuck["delayIs"]], ["", "estimate ongoing", "ongoing"]);
    assert_eq!(trace("blijven-hangen")["delay"]["is"], json!(["ongoing"]));
    assert_eq!(row("onbereikbaar")["delayIs"], "at_least", "its source cannot be read");
    for format in ["text", "html"] {
        let output = user.output(&format!("{words} --format {format}"));
        assert!(["Public", "Delay", "so far"].iter().all(|word| output.contains(word)), "{output}");
    }
}

#[test]
fn a_time_that_nobody_saw_is_not_zero() {
    let (user, feed) = (User::new(), four_organisations());
    let words = format!("trace {} --all --organisation gm0001", feed.origin);
    let times = members(&user.json(&words)["traces"][0], "public delay");
    assert_eq!(times, json!([{ "seconds": null, "is": ["unknown"] }, null]));
    assert!(user.text(&format!("{words} --format csv")).trim_end().ends_with(";;;;unknown;;no_reader"));
}

#[test]
fn a_file_that_outlasted_its_retraction_counts_up_to_the_last_trace_that_saw_it() {
    const HOUR: i64 = 3_600_000;
    let (user, feed, is_gone) = (User::new(), Publisher::start(), Arc::new(AtomicBool::new(false)));
    let was_removed = Arc::clone(&is_gone);
    let files = serve(move |_, stream| {
        let status = if was_removed.load(Ordering::SeqCst) { "404 Not Found" } else { "200 OK" };
        respond(stream, &format!("{status}\r\nContent-Type: application/pdf"), b"")
    });
    feed.script().upsert("gm0001", "a", "Stuk");
    feed.script().date_new_records(now() - 3 * HOUR);
    user.text(&format!("sync {}", feed.origin));
    feed.script().redact("gm0001", "a");
    feed.script().date_new_records(now() - 2 * HOUR);
    let public = |more: &str| user.verdict(&format!("trace {} a{more}", feed.origin)).1["public"].take();
    assert_eq!(public("")["is"], json!([]));

    let seen = public(&format!(" --file {files}/a.pdf"));
    assert_eq!(seen["is"], json!(["ongoing"]));
    is_gone.store(true, Ordering::SeqCst);
    assert_eq!(public(""), json!({ "seconds": seen["seconds"], "is": ["at_least"] }));
    let csv = user.output(&format!("trace {} --all --format csv", feed.origin));
    assert!(csv.trim_end().ends_with(&format!(";{};at_least;;no_reader", seen["seconds"])), "{csv}");
}
