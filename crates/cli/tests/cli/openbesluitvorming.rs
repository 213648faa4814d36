//! Recorded answers of OpenBesluitvorming's server, replayed over HTTP. They are someone else's data and not part of
//! the repository, so these tests are ignored where the recording is absent.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::json;
use url::Url;

use crate::support::{User, members, respond, serve};

const EXCHANGES: &str = "openbesluitvorming-exchanges.json";
const TAKEDOWNS: &str = "openbesluitvorming-takedowns.json";

#[derive(Deserialize)]
struct Exchange {
    request: String,
    status: u16,
    headers: BTreeMap<String, String>,
    body: String,
}

/// The recording was made with a small `limit`, which is therefore left out.
fn matched_on(target: &str) -> (String, BTreeMap<String, String>) {
    let url = Url::parse(&format!("http://localhost{target}")).unwrap();
    (url.path().to_owned(), url.query_pairs().into_owned().filter(|(name, _)| name != "limit").collect())
}

/// The server's origin, and the recorded answers. Every address in those leads to a server that has nothing.
fn replay(recording: &str) -> (String, &'static [Exchange]) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(recording);
    let text = std::fs::read_to_string(path).unwrap();
    let exchanges: &[Exchange] = serde_json::from_str::<Vec<_>>(&text).unwrap().leak();
    let [suppliers, storage] =
        [(); 2].map(|()| format!("\"{}/", serve(|_, stream| respond(stream, "404 Not Found", b""))));
    let origin = serve(move |target, stream| {
        let Some(found) = exchanges.iter().find(|exchange| matched_on(&exchange.request) == matched_on(target)) else {
            return respond(stream, "404 Not Found", b"");
        };
        let headers: String = found.headers.iter().map(|(name, value)| format!("\r\n{name}: {value}")).collect();
        let body = found.body.replace("\"http://127.0.0.1:8712", "\"storage:").replace("\"http://", &suppliers);
        let body = body.replace("\"https://", &suppliers).replace("\"storage:", &storage);
        respond(stream, &format!("{} Recorded{headers}", found.status), body.as_bytes())
    });
    (origin, exchanges)
}

/// The names that the recording gives to a source's resources of one type, in the order of their records.
fn recorded_names(exchanges: &[Exchange], source: &str, entity_type: &str) -> Vec<String> {
    let is_page =
        |exchange: &&Exchange| exchange.status == 200 && exchange.request.contains(&format!("changes?source={source}"));
    let records = exchanges.iter().filter(is_page).flat_map(|page| page.body.lines());
    let records = records.map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let of_type = records.filter(|record| record["entity_type"] == entity_type);
    of_type.filter_map(|record| Some(record["payload"]["name"].as_str()?.to_owned())).collect()
}

#[test_with::path(../shared/data)]
#[test]
fn without_an_organisation_it_is_a_directory_of_330_sources() {
    let (origin, _) = replay(EXCHANGES);
    let user = User::new();
    for command in ["status", "sync"] {
        let status = user.json(&format!("{command} {origin}"));
        assert_eq!(members(&status, "rol isDirectory head lag records"), json!(["aggregator", true, null, null, null]));
        assert_eq!(status["organisaties"].as_array().unwrap().len(), 330);
    }
    let text = user.text(&format!("status {origin}"));
    assert!(text.contains("Haarlem") && text.contains("Notubiz") && text.contains("--organisation"), "{text}");
    for command in ["export", "retractions", "export --offline", "status --cursor 2"] {
        assert_eq!(user.error(&format!("{command} {origin}"))["code"], "organisation_needed", "{command}");
    }
}

#[test_with::path(../shared/data)]
#[test]
fn haarlems_deleted_document_is_nowhere() {
    let (origin, exchanges) = replay(EXCHANGES);
    let (user, haarlem) = (User::new(), format!("{origin} --organisation haarlem"));
    let [kept, deleted] = <[String; 2]>::try_from(recorded_names(exchanges, "haarlem", "Document")).unwrap();
    let status = user.json(&format!("sync {haarlem}"));
    assert_eq!(members(&status, "records resources retractions head lag upToDate"), json!([5, 2, 1, 4, 0, true]));
    assert_eq!(user.list(&format!("retractions {haarlem}")).len(), 1);
    assert!(user.cache_holds(&kept) && !user.cache_holds(&deleted));
    for format in ["json", "csv", "text"] {
        let [export, retractions] = ["export", "retractions"]
            .map(|command| user.text(&format!("{command} {haarlem} --offline --format {format}")));
        assert!(export.contains(&kept) && !export.contains(&deleted) && !retractions.contains(&deleted), "{format}");
    }
    let is_up_to_date = |cursor: u8| user.json(&format!("status {haarlem} --cursor {cursor}"))["upToDate"].take();
    assert_eq!([is_up_to_date(2), is_up_to_date(5)], [false, true]);
}

#[test_with::path(../shared/data)]
#[test]
fn alkmaars_motions_are_readable() {
    let (origin, exchanges) = replay(EXCHANGES);
    let table = User::new().text(&format!("export {origin} --organisation Alkmaar --type motion --format text"));
    let names = recorded_names(exchanges, "alkmaar", "Motion");
    assert!(names.len() == 2 && names.iter().all(|name| table.contains(name)), "{table}");
}

#[test_with::path(../shared/data)]
#[test]
fn a_delete_is_traced_and_its_history_is_still_there() {
    let (origin, _) = replay(EXCHANGES);
    let (user, haarlem) = (User::new(), format!("{origin} --organisation haarlem"));
    let (code, sweep) = user.verdict(&format!("trace {haarlem} --all"));
    let id = sweep["traces"][0]["key"]["bronidentificatie"].as_str().unwrap();
    let hops = user.verdict(&format!("trace {haarlem} {id}")).1["hops"].take();
    let states = ["history", "snapshot", "resource"].map(|place| hops[0]["places"][place]["state"].clone());
    assert_eq!(
        (code, json!(states), &hops[0]["route"]),
        (1, json!(["present", "gone", "gone"]), &json!("supplier")),
        "{hops:#}"
    );
    assert!(hops[0]["places"]["history"]["reason"].as_str().unwrap().contains("as a delete allows"));
}

#[test_with::path(../shared/data)]
#[test]
fn every_source_is_read_right_after_takedowns_and_a_purge() {
    let (origin, _) = replay(TAKEDOWNS);
    let user = User::new();
    for (source, records_live_retractions) in [
        ("utrecht", [8, 4, 1]),
        ("haarlem", [16, 8, 1]),
        ("alblasserdam", [14, 10, 1]),
        ("apeldoorn", [9, 6, 1]),
        ("waterschap_limburg", [6, 0, 3]),
    ] {
        let status = user.json(&format!("sync {origin} --organisation {source}"));
        assert_eq!(members(&status, "records resources retractions"), json!(records_live_retractions), "{source}");
        assert_eq!(status["upToDate"], true, "{source}");
    }
    let exported = user.text(&format!("export {origin} --organisation haarlem --offline"));
    assert!(exported.contains("haarlem:15000002") && !exported.contains("Bezwaarschrift mevrouw Kanarie"));
    assert!(user.cache_holds("haarlem:15000002") && !user.cache_holds("Bezwaarschrift mevrouw Kanarie"));
}

#[test_with::path(../shared/data)]
#[test]
fn a_takedown_is_traced_by_the_suppliers_id_and_a_check_finds_what_was_withdrawn() {
    let (user, (origin, _)) = (User::new(), replay(TAKEDOWNS));
    let (code, report) = user.verdict(&format!("trace {origin} 15000001 --organisation GM0392"));
    let states = ["resource", "copies", "references"].map(|place| report["hops"][0]["places"][place]["state"].clone());
    assert_eq!((code, json!(states)), (1, json!(["gone", "gone", "present"])), "{report:#}");

    let (code, report) = user.verdict(&format!("check {origin} --organisation Haarlem"));
    let withdrawn =
        report["findings"].as_array().unwrap().iter().find(|finding| finding["rule"] == "withdrawn-but-held");
    assert_eq!((code, &report["findings"][0]["rule"]), (1, &json!("retracted-still-named")));
    assert_eq!(
        withdrawn.unwrap()["examples"][0]["key"]["bronidentificatie"],
        "document:notubiz:gemeente:haarlem:15000002"
    );
}

#[test_with::path(../shared/data)]
#[test]
fn a_whole_id_names_its_source_and_a_purged_document_is_still_served() {
    let (origin, _) = replay(TAKEDOWNS);
    let report = User::new().verdict(&format!("trace {origin} document:ibabs:waterschap:waterschap_limburg:doc-42")).1;
    assert_eq!(report["hops"][0]["places"]["resource"]["state"], "present", "{report:#}");
}

#[test_with::path(../shared/data)]
#[test]
fn its_status_gives_the_reason_the_successor_and_a_choice() {
    let (user, (origin, _)) = (User::new(), replay(TAKEDOWNS));
    let words = |source| {
        Vec::from_iter(user.text(&format!("status {origin} --organisation {source}")).split_whitespace()).join(" ")
    };
    assert!(words("Houten").contains("iBabs blocks requests") && words("Weesp").contains("succeeded by Amsterdam"));
    let dongen = user.error(&format!("sync {origin} --organisation Dongen"));
    assert!(dongen["code"] == "not_imported" && !dongen.to_string().contains("supplier"), "{dongen}");
    let bergen = user.error(&format!("status {origin} --organisation Bergen"));
    assert_eq!(bergen["organisaties"].as_array().unwrap().len(), 2, "{bergen}");
}

#[test_with::path(../shared/data)]
#[test]
fn its_ndjson_and_our_export_of_it_are_checked_as_files() {
    let (user, (origin, exchanges)) = (User::new(), replay(TAKEDOWNS));
    let served = exchanges.iter().find(|exchange| exchange.request == "/api/export/changes?source=haarlem&limit=1000");
    std::fs::write(user.path("served.ndjson"), &served.unwrap().body).unwrap();
    user.text(&format!("export {origin} --organisation haarlem --output ours.ndjson"));
    for (file, records) in [("served.ndjson", 16), ("ours.ndjson", 8)] {
        assert_eq!(members(&user.json(&format!("check {file}")), "records findings"), json!([records, []]), "{file}");
    }
}
