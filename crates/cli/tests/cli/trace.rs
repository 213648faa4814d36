//! `trace`, through a bronhouder and two aggregators in a row.

use serde_json::{Value, json};

use crate::erasure::TITLE;
use crate::support::{ExampleChain, Publisher, User, members, respond};

const GONE: &str = "gone gone gone gone gone";

/// The exit code, the conclusion, and for each feed its passage and the state of its five places.
fn summary((code, report): &(i32, Value)) -> Value {
    let hop = |hop: &Value| {
        let states = ["history", "snapshot", "resource", "file", "references"].map(|place| {
            assert!(hop["places"][place]["reason"].as_str().is_some_and(|reason| !reason.is_empty()));
            hop["places"][place]["state"].as_str().unwrap()
        });
        format!("{}: {}", hop["passage"].as_str().unwrap(), states.join(" "))
    };
    json!([code, report["conclusion"], report["hops"].as_array().unwrap().iter().map(hop).collect::<Value>()])
}

/// From the last aggregator, by someone who has no copy yet and knows the file's address.
fn traced(id: &str) -> (i32, Value) {
    let chain = ExampleChain::start();
    let file = file_url(&chain, id);
    User::new().verdict(&format!("trace {} {id} --file {file} --retries 0", chain.national))
}

fn file_url(chain: &ExampleChain, id: &str) -> String {
    let live = User::new().list(&format!("export {} --id blijvend", chain.source));
    live[0]["data"]["bestandsurl"].as_str().unwrap().replace("blijvend", id)
}

#[test]
fn a_redact_that_got_through() {
    let outcome = traced("doorgegeven");
    let hops = ["began", "passed", "passed"].map(|passage| format!("{passage}: {GONE}"));
    assert_eq!(summary(&outcome), json!([0, "gone", hops]));
    let hops = &outcome.1["hops"];
    assert_eq!([&hops[1]["herkomst"], &hops[2]["herkomst"]], [&hops[0]["feedUrl"], &hops[1]["feedUrl"]]);
    assert!((300..2700).contains(&hops[1]["delaySeconds"].as_i64().unwrap()), "{hops}");
    assert_eq!(hops[0]["public"]["estimate"], true, "no copy saw the first record");
}

#[test]
fn a_redact_that_stopped_at_a_hop() {
    let held = "present present present gone gone";
    let hops = [format!("began: {GONE}"), format!("stopped: {held}"), format!("not_told: {held}")];
    assert_eq!(summary(&traced("blijven-hangen")), json!([1, "still_there", hops]));
}

#[test]
fn a_redact_turned_into_a_delete() {
    let kept = "present gone gone gone gone";
    let hops = [format!("began: {GONE}"), format!("weakened: {kept}"), format!("not_told: {kept}")];
    assert_eq!(summary(&traced("afgezwakt")), json!([1, "still_there", hops]));
}

#[test]
fn a_redact_on_its_way() {
    let hops =
        [format!("began: {GONE}"), format!("passed: {GONE}"), "on_its_way: pending pending pending gone gone".into()];
    assert_eq!(summary(&traced("onderweg")), json!([1, "on_its_way", hops]));
}

#[test]
fn a_file_left_behind() {
    let hops = ["began", "passed", "passed"].map(|passage| format!("{passage}: gone gone gone present gone"));
    assert_eq!(summary(&traced("bestand-blijft")), json!([1, "still_there", hops]));
}

#[test]
fn a_login_page_in_the_files_place() {
    let outcome = traced("inlogpagina");
    let hops = ["began", "passed", "passed"].map(|passage| format!("{passage}: gone gone gone unchecked gone"));
    assert_eq!(summary(&outcome), json!([0, "gone_where_checked", hops]));
    assert!(outcome.1["hops"][0]["places"]["file"]["reason"].as_str().unwrap().contains("login page"));
}

#[test]
fn a_deletion_while_blind() {
    let (code, report) = traced("blind");
    assert_eq!((code, &report["conclusion"]), (1, &json!("blind_delete")));
    assert_eq!([0, 1, 2].map(|hop| report["hops"][hop]["passage"].clone()), ["live", "blind_delete", "passed"]);
}

#[test]
fn a_changed_identity() {
    let (code, report) = traced("gm9101/Informatieobject/hernoemd");
    let hops = [0, 1, 2].map(|hop| {
        json!([report["hops"][hop]["key"]["bronidentificatie"], report["hops"][hop]["places"]["snapshot"]["state"]])
    });
    assert_eq!(
        (code, json!(hops)),
        (1, json!([["hernoemd", "gone"], ["eigen-hernoemd", "present"], ["eigen-hernoemd", "present"]]))
    );
}

#[test]
fn a_cleaned_up_republication() {
    let outcome = traced("geschoond");
    let hops = ["began", "passed", "passed"].map(|passage| format!("{passage}: {GONE}"));
    assert_eq!(summary(&outcome), json!([0, "gone", hops]));
    let events = outcome.1["hops"][2]["events"].as_array().unwrap().iter().map(|event| event["event"].clone());
    assert_eq!(Vec::from_iter(events), ["published", "redact", "republished"]);
}

#[test]
fn an_unreachable_hop() {
    let outcome = traced("onbereikbaar");
    let hops = [
        "unread: unchecked unchecked unchecked gone unchecked".into(),
        format!("began: {GONE}"),
        format!("passed: {GONE}"),
    ];
    assert_eq!(summary(&outcome), json!([0, "feed_unread", hops]));
    assert!(outcome.1["hops"][0]["note"].as_str().unwrap().contains("503"));
}

#[test]
fn a_period_lists_the_incomplete_first_and_leaves_no_content() {
    let (user, chain) = (User::new(), ExampleChain::start());
    user.text(&format!("sync {}", chain.national));
    assert!(user.cache_holds("Voorbeeld (blijven-hangen)"));

    let sweep = format!("trace {} --all --retries 0", chain.national);
    let (code, report) = user.verdict(&sweep);
    let complete = Vec::from_iter(report["traces"].as_array().unwrap().iter().map(|trace| trace["complete"] == true));
    assert_eq!((code, complete), (1, [[false; 6].as_slice(), &[true; 5]].concat()));
    let delays = Vec::from_iter(report["delays"].as_array().unwrap().iter().map(|hop| members(hop, "feedUrl lacking")));
    assert_eq!(
        delays,
        [(&chain.regional, 2), (&chain.national, 1)]
            .map(|(origin, lacking)| json!([format!("{origin}/ori/v1/feed"), lacking]))
    );

    let mut outputs =
        Vec::from(["text", "json", "html", "csv"].map(|format| user.output(&format!("{sweep} --format {format}"))));
    outputs.extend(
        ["text", "json", "html", "letter"]
            .map(|format| user.output(&format!("trace {} blijven-hangen --format {format}", chain.national))),
    );
    outputs.push(user.text(&format!("export {} --ledger", chain.national)));
    for output in outputs {
        assert!(
            output.contains("blijven-hangen") && !output.contains("Voorbeeld (") && !output.contains(".pdf"),
            "{output}"
        );
    }
    for id in ["blijven-hangen", "afgezwakt", "hernoemd", "onderweg", "verwijderd"] {
        assert!(!user.cache_holds(&format!("Voorbeeld ({id})")), "{id}");
    }
    let (export, notes) = user.texts(&format!("export {}", chain.national));
    assert!(
        export.contains("(blijvend)")
            && !export.contains("blijven-hangen")
            && notes.contains("3 live resources were left out"),
        "{notes}"
    );

    let requests = chain.requests.lock().unwrap();
    let for_files = Vec::from_iter(requests.iter().filter(|request| request.ends_with(".pdf")));
    assert!(!for_files.is_empty());
    assert!(
        for_files.iter().all(|request| request.starts_with("HEAD ") || request.starts_with("RANGE ")),
        "{for_files:?}"
    );
}

#[test]
fn dates_and_an_operation_narrow_a_period() {
    let (user, chain) = (User::new(), ExampleChain::start());
    let ids = |options: &str| {
        let report = user.verdict(&format!("trace {} --retries 0 {options}", chain.national)).1;
        Vec::from_iter(
            report["traces"].as_array().unwrap().iter().map(|trace| trace["key"]["bronidentificatie"].clone()),
        )
    };
    assert_eq!(ids("--op delete"), ["blind", "verwijderd"]);
    assert_eq!(ids("--until 2001-01-01"), [""; 0]);
}

#[test]
fn upstream_only_the_needed_organisation_is_read() {
    let chain = ExampleChain::start();
    User::new().verdict(&format!("trace {} gm9101/informatieobject/doorgegeven", chain.national));
    let requests = chain.requests.lock().unwrap();
    let pages =
        Vec::from_iter(requests.iter().filter(|request| request.contains("/feed?") && request.contains("limit=1000")));
    assert!(pages.len() >= 3 && pages.iter().all(|page| page.contains("organisatiecode=gm9101")), "{pages:#?}");
}

#[test]
fn downstream_it_goes_through_added_feeds_and_the_users_own() {
    let (user, chain) = (User::new(), ExampleChain::start());
    let passages = |more: &str| {
        let report = user.verdict(&format!("trace {} blijven-hangen{more}", chain.source)).1;
        Vec::from_iter(report["hops"].as_array().unwrap().iter().map(|hop| hop["passage"].clone()))
    };
    assert_eq!(passages(""), ["began"]);
    assert_eq!(passages(&format!(" --also {}", chain.regional)), ["began", "stopped"]);
    user.text(&format!("sync {}", chain.national));
    assert_eq!(passages(""), ["began", "stopped", "not_told"]);
}

#[test]
fn a_request_goes_to_whoever_must_act() {
    let (user, chain) = (User::new(), ExampleChain::start());
    let letters = |words: &str| user.output(&format!("trace {} {words} --format letter", chain.national));
    let addressed = |letters: &str| {
        [&chain.source, &chain.regional, &chain.national]
            .map(|origin| letters.contains(&format!("your feed, {origin}/")))
    };
    assert_eq!(addressed(&letters("blijven-hangen")), [false, true, true]);
    assert_eq!(
        addressed(&letters(&format!("bestand-blijft --file {}", file_url(&chain, "bestand-blijft")))),
        [true, false, false]
    );
    assert!(letters("blind").contains("publish it again"));
    assert_eq!([letters("doorgegeven"), letters("verwijderd"), letters("onderweg")], ["", "", ""]);
}

#[test]
fn a_link_is_traced_after_erasure_and_earlier_results_stay() {
    let (user, source) = (User::new(), Publisher::start());
    source.script().upsert("gm0001", "a", TITLE);
    let aggregator = Publisher::reading(&source);
    let record = user.list(&format!("export {}", aggregator.origin)).remove(0);
    source.script().redact("gm0001", "a");
    let by = |member: &str| {
        user.verdict(&format!("trace {} {}", aggregator.origin, record["data"][member].as_str().unwrap()))
    };
    assert_eq!(by("bestandsurl").0, 1);
    assert!(!user.cache_holds("Zwaluwstaart"));

    aggregator.take_from(&source);
    for (member, earlier) in [("webpaginalink", 1), ("bestandsurl", 2)] {
        let (code, report) = by(member);
        assert_eq!(
            (code, &report["conclusion"], report["earlier"].as_array().unwrap().len()),
            (0, &json!("gone"), earlier)
        );
        assert_eq!(report["earlier"][earlier - 1]["complete"], false);
        assert_eq!(report["hops"][1]["public"]["estimate"], false, "this copy saw it published");
    }
}

#[test]
fn a_bad_herkomst_is_named_and_the_rest_is_traced() {
    let (source, web_site) =
        (Publisher::with_history(), crate::support::serve(|_, stream| respond(stream, "200 OK", b"<html>")));
    let hangs_up = format!("http://{}/feed", crate::support::listen(|_| Ok(())));
    for (herkomst, expected) in [
        (None, "leads back"),
        (Some(web_site), "No ORI feed"),
        (Some(hangs_up), "cannot be reached"),
        (Some("urn:x".into()), "not a web address"),
    ] {
        let aggregator = Publisher::reading(&source);
        aggregator.edit(&source.feed_url(), &herkomst.unwrap_or(aggregator.feed_url()));
        let hops = User::new().verdict(&format!("trace {} b --retries 0", aggregator.origin)).1["hops"].take();
        assert!(hops[0]["note"].as_str().unwrap().contains(expected), "{hops:#}");
        assert_eq!(hops.as_array().unwrap().last().unwrap()["places"]["snapshot"]["state"], "gone");
    }
}

#[test]
fn an_id_that_is_unknown_ambiguous_or_live_is_refused() {
    let (user, feed) = (User::new(), Publisher::with_history());
    feed.script().upsert("gm0002", "b", "Another b");
    let error = |id: &str| user.error(&format!("trace {} {id}", feed.origin));
    assert_eq!(
        ["nope", "gm0001/Vergadering/b", "a"].map(|id| error(id)["code"].take()),
        ["unknown_resource", "unknown_resource", "not_retracted"]
    );
    assert_eq!(
        members(&error("b"), "code keys"),
        json!(["ambiguous_resource", ["gm0001/Informatieobject/b", "gm0002/Informatieobject/b"]])
    );
    assert_eq!(
        user.verdict(&format!("trace {} b --organisation gm0001", feed.origin)).1["conclusion"],
        "only_in_history"
    );
    assert_eq!(user.error(&format!("trace {}", feed.origin))["code"], "usage");
}

#[test]
fn a_live_document_is_located_in_every_feed_and_by_its_link() {
    let (user, chain) = (User::new(), ExampleChain::start());
    let link = file_url(&chain, "blijvend");
    for id in ["blijvend", &link] {
        let report = user.json(&format!("locate {} {id} --retries 0", chain.national));
        let hops = report["hops"].as_array().unwrap().iter();
        let states = Vec::from_iter(hops.map(|hop| hop["places"]["snapshot"]["state"].as_str().unwrap()));
        assert_eq!((states, &report["guessed"]), (vec!["present"; 3], &json!(false)), "{id}");
    }
    assert_eq!(user.list(&format!("export {} --id {link}", chain.national)).len(), 1);
    assert_eq!(user.error(&format!("locate {} nope", chain.national))["code"], "unknown_resource");
}

#[test]
fn a_given_file_is_remembered_until_the_user_says_to_forget_it() {
    let (user, chain) = (User::new(), ExampleChain::start());
    let file_state = |options: &str| {
        let report = user.verdict(&format!("trace {} bestand-blijft --retries 0{options}", chain.national)).1;
        report["hops"][0]["places"]["file"]["state"].clone()
    };
    assert_eq!(file_state(&format!(" --file {}", file_url(&chain, "bestand-blijft"))), "present");
    assert_eq!(file_state(""), "present");
    assert_eq!(file_state(" --forget"), "unchecked");
    assert_eq!(user.json(&format!("status {} --offline", chain.national))["openTraces"], 0);
}

#[test]
fn every_format_of_a_period_names_it_and_what_was_not_covered() {
    let (user, chain) = (User::new(), ExampleChain::start());
    for format in ["text", "json", "html", "csv"] {
        let words = format!("trace {} --since 2021-06-15 --retries 0 --format {format}", chain.national);
        let output = user.output(&words).split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(output.contains("2021") && output.contains("HTTP 503"), "{format}: {output}");
    }
}

#[test]
fn from_start_reads_the_history_that_a_quick_start_skipped() {
    let (user, chain) = (User::new(), ExampleChain::start());
    user.text(&format!("sync {} --from-snapshot", chain.source));
    let unseen = |options: &str| {
        let report = user.verdict(&format!("trace {} --all --retries 0{options}", chain.source)).1;
        report["unseen"].as_array().unwrap().len()
    };
    assert_eq!([unseen(""), unseen(" --from-start")], [1, 0]);
}
