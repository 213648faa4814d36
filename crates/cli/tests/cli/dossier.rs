//! `trace --format dossier`, and `verify` by a colleague on another computer.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Cursor, Read, Write};
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::erasure::{TITLE, with_title_stored};
use crate::support::{ExampleChain, Publisher, User, members};

/// Gives the exit code and the fingerprint.
fn make(user: &User, words: &str) -> (i32, String) {
    let output = user.run(&format!("trace {words} --retries 0 --output dossier.zip"));
    let stdout = String::from_utf8(output.stdout).unwrap();
    let (_, fingerprint) =
        stdout.split_once(": ").unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    (output.status.code().unwrap(), fingerprint.trim().to_owned())
}

fn files_of(user: &User) -> BTreeMap<String, String> {
    let mut archive = zip::ZipArchive::new(File::open(user.path("dossier.zip")).unwrap()).unwrap();
    let read = |index| {
        let (mut entry, mut text) = (archive.by_index(index).unwrap(), String::new());
        entry.read_to_string(&mut text).unwrap();
        (entry.name().unwrap().into_owned(), text)
    };
    (0..10).map(read).collect()
}

fn ledger_of(user: &User) -> Vec<Value> {
    files_of(user)["data/ledger.ndjson"].lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn unpack(user: &User, folder: &str) {
    zip::ZipArchive::new(File::open(user.path("dossier.zip")).unwrap()).unwrap().extract(user.path(folder)).unwrap();
}

/// With a dossier of one delete, also unpacked in `map`. Also gives its fingerprint.
fn with_dossier() -> (User, String) {
    let (user, feed) = (User::new(), Publisher::with_history());
    let (_, fingerprint) = make(&user, &format!("{} b", feed.origin));
    unpack(&user, "map");
    (user, fingerprint)
}

#[test]
fn a_colleague_sees_the_scope_and_the_verdicts_that_the_maker_saw() {
    let (maker, colleague, chain) = (User::new(), User::new(), ExampleChain::start());
    let (code, fingerprint) = make(&maker, &format!("{} --since 2021-06-15 --lang nl", chain.national));
    assert_eq!(code, 1, "a dossier's exit code is the trace's");
    fs::copy(maker.path("dossier.zip"), colleague.path("bijlage")).unwrap();
    let requests = chain.requests.lock().unwrap().len();

    let verified = colleague.json(&format!("verify bijlage --fingerprint {}", fingerprint.to_uppercase()));
    assert_eq!(members(&verified, "intact fingerprint changed"), json!([true, fingerprint, []]));
    let report: Value = serde_json::from_str(&files_of(&maker)["data/report.json"]).unwrap();
    let outcomes =
        |list: &Value| Vec::from_iter(list.as_array().unwrap().iter().map(|each| members(each, "conclusion verdict")));
    assert_eq!(outcomes(&verified["dossier"]["retractions"]), outcomes(&report["traces"]));
    assert_eq!(members(&verified["dossier"], "language grade verdict"), json!(["nl", "fault", report["verdict"]]));
    let gaps = report["notCovered"].as_array().unwrap().iter().map(|gap| gap["text"].clone());
    assert_eq!(verified["dossier"]["notCovered"], gaps.collect::<Value>());

    let text = colleague.text("verify bijlage");
    let verdict = report["verdict"].as_str().unwrap();
    for part in [verdict, &chain.national, "Vanaf 15 jun 2021", "blijven-hangen", &fingerprint, "It is no signature"] {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert!(text.contains("can also renew those checksums"), "{text}");
    assert!(colleague.text("verify bijlage --lang nl").contains("Het dossier is ongeschonden"));
    assert!(files_of(&maker)["README.txt"].contains("Het is geen handtekening"));
    assert_eq!(chain.requests.lock().unwrap().len(), requests);
    assert!(!colleague.path("cache").exists());
}

#[test_with::file(.tools/bagit-1.9.0/bin/bagit.py)]
#[test]
fn pythons_bagit_accepts_it_until_a_byte_changes() {
    let (user, _) = with_dossier();
    let bagit = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../.tools/bagit-1.9.0/bin");
    let validate = || {
        let mut python = Command::new(bagit.join("python"));
        python.arg(bagit.join("bagit.py")).arg("--validate").arg(user.path("map")).output().unwrap()
    };
    assert!(validate().status.success(), "{:?}", validate());
    let table = user.path("map/data/table.csv");
    fs::write(&table, fs::read_to_string(&table).unwrap().replace("gm0001", "gm0002")).unwrap();
    assert!(String::from_utf8_lossy(&validate().stderr).contains("data/table.csv sha256 validation failed"));
}

#[test]
fn it_has_the_ledger_rows_of_every_feed_and_no_content() {
    let (user, chain) = (User::new(), ExampleChain::start());
    make(&user, &format!("{} blijven-hangen", chain.national));
    let (files, ledger) = (files_of(&user), ledger_of(&user));
    let report: Value = serde_json::from_str(&files["data/report.json"]).unwrap();
    let mut seen = 0;
    for hop in report["hops"].as_array().unwrap() {
        for event in hop["events"].as_array().unwrap().iter().filter(|event| event["estimate"] == false) {
            let wanted = json!([hop["feedUrl"], event["sequenceNumber"], "resource"]);
            assert!(ledger.iter().any(|row| members(row, "feedUrl sequenceNumber bearing") == wanted), "{wanted}");
            seen += 1;
        }
    }
    assert_eq!((seen, ledger.iter().filter(|row| row["bearing"] == "resource").count()), (3, 3));
    assert!(ledger.iter().any(|row| row["bearing"] == "neighbour"), "the source's first record is estimated");
    assert!(ledger.iter().all(|row| row["seenAt"].is_string() && row.get("data").is_none()));
    assert_eq!(files["data/table.csv"].lines().count(), 2);

    make(&user, &format!("{} --all", chain.national));
    for (name, text) in files.into_iter().chain(files_of(&user)) {
        assert!(!text.contains("Voorbeeld (") && !text.contains(".pdf"), "{name}");
    }
}

#[test]
fn the_rows_are_those_of_the_copy_that_was_traced() {
    let (user, feed) = with_title_stored(1);
    feed.script().redact("gm0001", "letter");
    let ops = |words: &str| {
        make(&user, &format!("{} {words}", feed.origin));
        assert!(files_of(&user).values().all(|text| !text.contains(TITLE)));
        Vec::from_iter(ledger_of(&user).iter().filter(|row| row["bearing"] == "resource").map(|row| row["op"].clone()))
    };
    assert_eq!(ops("letter"), ["upsert", "redact"]);
    assert_eq!(ops("letter --organisation gm0001"), ["redact"], "that copy began after the redact");
}

#[test]
fn a_bsn_in_an_id_is_in_no_file() {
    let (user, feed, id) = (User::new(), Publisher::start(), "brief-bsn-999990019");
    feed.script().upsert("gm0001", id, "Brief");
    feed.script().redact("gm0001", id);
    for which in [id, "--all"] {
        make(&user, &format!("{} {which}", feed.origin));
        for (name, text) in files_of(&user) {
            assert!(!text.contains("999990019"), "{name}: {text}");
        }
        assert!(user.text("verify dossier.zip").contains("brief-bsn-*********"));
    }
}

#[test]
fn what_differs_is_named_and_no_verdict_is_shown() {
    let (user, fingerprint) = with_dossier();
    fs::write(user.path("map/.DS_Store"), "x").unwrap();
    let verified = user.json(&format!("verify map --fingerprint {fingerprint} --output -"));
    assert_eq!(members(&verified, "intact fingerprint ignored"), json!([true, fingerprint, [".DS_Store"]]));
    let verdict = verified["dossier"]["verdict"].as_str().unwrap();

    fs::write(user.path("map/data/table.csv"), "saved again").unwrap();
    fs::remove_file(user.path("map/data/ledger.ndjson")).unwrap();
    fs::write(user.path("map/data/notitie.txt"), "").unwrap();
    let (code, verified) = user.verdict(&format!("verify map --fingerprint {fingerprint}"));
    let changed = [("ledger.ndjson", "missing"), ("notitie.txt", "added"), ("table.csv", "changed")]
        .map(|(name, change)| json!({ "path": format!("data/{name}"), "change": change }));
    assert_eq!((code, members(&verified, "intact changed dossier")), (1, json!([false, changed, null])));
    assert_ne!(verified["fingerprint"], json!(fingerprint));
    let text = user.output("verify map");
    assert!(text.contains("Missing  data/ledger.ndjson") && !text.contains(verdict), "{text}");
}

#[test]
fn another_dossier_passes_only_without_the_fingerprint() {
    let ((user, own), (_, other)) = (with_dossier(), with_dossier());
    assert_eq!(user.verdict("verify dossier.zip").0, 0);
    let (code, verified) = user.verdict(&format!("verify dossier.zip --fingerprint {other}"));
    assert_eq!(
        (code, members(&verified, "intact fingerprint expected dossier")),
        (1, json!([false, own, other, null]))
    );
    assert_eq!(user.error(&format!("verify dossier.zip --fingerprint {}", &own[..8]))["code"], "usage");
}

#[test]
fn zipped_again_it_keeps_its_fingerprint_unless_a_name_is_there_twice() {
    let (user, fingerprint) = with_dossier();
    let zip_again = |extra: &str| {
        let mut zip = zip::ZipWriter::new_stream(File::create(user.path("again.zip")).unwrap());
        let files = files_of(&user).into_iter().map(|(name, text)| (format!("map/{name}"), text));
        for (name, text) in [(extra.to_owned(), String::new())].into_iter().chain(files) {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap();
        let (code, verified) = user.verdict(&format!("verify again.zip --fingerprint {fingerprint}"));
        (code, verified["changed"].clone())
    };
    assert_eq!(zip_again("__MACOSX/map/._bagit.txt"), (0, json!([])));
    assert_eq!(
        zip_again("map\\data\\report.html"),
        (1, json!([{ "path": "data/report.html", "change": "duplicate" }]))
    );
}

#[test]
fn what_cannot_be_verified_is_refused_by_its_cause() {
    let (user, feed) = (with_dossier().0, Publisher::with_history());
    let zip = fs::read(user.path("dossier.zip")).unwrap();
    fs::write(user.path("half.zip"), &zip[..zip.len() / 2]).unwrap();
    File::create(user.path("large.zip")).unwrap().set_len(ori_dossier::MAX_BYTES + 1).unwrap();
    user.text(&format!("retractions {} --output list.xlsx", feed.origin));
    for (file, code) in [
        ("half.zip", "dossier_unreadable"),
        ("large.zip", "dossier_too_large"),
        ("list.xlsx", "dossier_foreign"),
        ("map/data/report.html", "dossier_foreign"),
        ("cache", "dossier_foreign"),
        ("absent.zip", "input"),
    ] {
        assert_eq!(user.error(&format!("verify {file}"))["code"], code, "{file}");
    }
}

#[test]
fn on_standard_output_the_fingerprint_goes_beside_it() {
    let (user, feed) = (User::new(), Publisher::with_history());
    let output = user.run(&format!("trace {} --all --format dossier --quiet", feed.origin));
    assert_eq!(zip::ZipArchive::new(Cursor::new(&output.stdout)).unwrap().len(), 10);
    fs::write(user.path("dossier.zip"), output.stdout).unwrap();
    let fingerprint = user.json("verify dossier.zip")["fingerprint"].take();
    assert_eq!(String::from_utf8(output.stderr).unwrap(), format!("Fingerprint: {}\n", fingerprint.as_str().unwrap()));

    assert_eq!(user.run(&format!("export {} --output all.zip", feed.origin)).status.code(), Some(2));
    user.text(&format!("backup {} --output copy.zip", feed.origin));
}
