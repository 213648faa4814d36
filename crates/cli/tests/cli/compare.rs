//! `compare`: feeds, snapshots, and files as people save them.

use std::fs;

use rust_xlsxwriter::Workbook;
use serde_json::{Value, json};

use crate::support::{ExampleChain, Publisher, User, members};

/// The exit code, the ids in each list, and how many are equal.
fn summary((code, report): (i32, Value)) -> Value {
    let entry = |key: &Value| {
        [key.get("bronidentificatie"), key.get("heldBy")]
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
            .collect::<Vec<_>>()
            .join(" ")
    };
    let lists = ["retractedButHeld", "different", "onlyLeft", "onlyRight"]
        .map(|list| Vec::from_iter(report[list].as_array().unwrap().iter().map(entry)).join(", "));
    json!([code, lists, report["equal"]])
}

fn with_file(user: &User, feed: &Publisher, name: &str, bytes: impl AsRef<[u8]>) -> String {
    fs::write(user.path(name), bytes).unwrap();
    format!("compare {} {name}", feed.origin)
}

/// Of gm0001, `0042` and `é-7` are live, and `b` is deleted.
fn register() -> Publisher {
    let feed = Publisher::start();
    for (code, id) in [("gm0001", "0042"), ("gm0001", "é-7"), ("gm0001", "b"), ("gm0001", "unlisted"), ("gm0002", "c")]
    {
        feed.script().upsert(code, id, "Stuk");
    }
    feed.script().delete("gm0001", "b");
    feed
}

#[test]
fn two_feeds_by_key_and_then_by_content() {
    let (user, source) = (User::new(), Publisher::with_history());
    let aggregator = Publisher::reading(&source);
    let words = format!("compare {} {}", source.origin, aggregator.origin);
    assert_eq!(summary(user.verdict(&words)), json!([0, ["", "", "", ""], 2]));

    source.script().redact("gm0002", "c");
    source.script().upsert("gm0001", "a", "Third title of a");
    source.script().upsert("gm0001", "new", "New");
    aggregator.script().upsert("gm0002", "own", "Own");
    aggregator.script().upsert("gm0003", "elsewhere", "Of another organisation");
    let outcome = user.verdict(&words);
    assert_eq!(json!([outcome.1["organisaties"], outcome.1["right"]["leftOut"]]), json!([["gm0001", "gm0002"], 1]));
    assert_eq!(summary(outcome), json!([1, ["c right", "a", "new", "own"], 0]));
    let text = user.output(&words);
    assert!(
        text.starts_with("Retracted on one side") && text.contains("is newer. (titel)") && !text.contains("Title of c"),
        "{text}"
    );
    let csv = user.output(&format!("{words} --format csv"));
    assert!(csv.lines().nth(1).unwrap().starts_with("retractedButHeld;gm0002;Informatieobject;c;"), "{csv}");
}

#[test]
fn a_cleaned_up_republication_is_no_difference() {
    let chain = ExampleChain::start();
    let outcome = User::new().verdict(&format!("compare {} {}", chain.source, chain.regional));
    assert_eq!(summary(outcome), json!([1, ["blijven-hangen right, blind left", "", "", "eigen-hernoemd"], 2]));
}

#[test]
fn a_copy_against_a_fresh_snapshot() {
    let (user, feed) = (User::new(), Publisher::with_history());
    let words = format!("compare {}", feed.origin);
    assert_eq!(summary(user.verdict(&words)), json!([0, ["", "", "", ""], 2]));
    feed.edit("Title of c", "Changed in silence");
    assert_eq!(summary(user.verdict(&words)), json!([1, ["", "c", "", ""], 1]));
}

#[test]
fn our_own_exports_compare_equal_until_something_is_retracted() {
    let (user, feed) = (User::new(), register());
    let files = ["all.ndjson", "all.json", "all.csv", "all.xlsx"];
    files.iter().for_each(|file| _ = user.text(&format!("export {} --output {file}", feed.origin)));
    let compared = |file: &str| summary(user.verdict(&format!("compare {file} {}", feed.origin)));
    files.iter().for_each(|file| assert_eq!(compared(file), json!([0, ["", "", "", ""], 4]), "{file}"));
    feed.script().redact("gm0001", "0042");
    files.iter().for_each(|file| assert_eq!(compared(file), json!([1, ["0042 left", "", "", ""], 3]), "{file}"));
}

#[test]
fn a_table_gives_the_same_however_it_is_saved() {
    let clean = "organisatiecode,resourceType,bronidentificatie\ngm0001,Informatieobject,0042\ngm0001,Informatieobject,é-7\ngm0001,Informatieobject,b\ngm0001,Informatieobject,extra\n";
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "Toelichting").unwrap();
    let sheet = workbook.add_worksheet().write(0, 1, "Stukken 2026").unwrap().write(2, 1, "Kenmerk").unwrap();
    sheet.write(3, 1, 42).unwrap().write_column(5, 1, ["é-7", "b", "extra"]).unwrap();
    let texts = [
        clean.to_owned(),
        format!("\u{feff}{}", clean.replace(',', ";").replace('\n', "\r\n")),
        clean.replace(',', "\t").replace('\n', "\r"),
        format!("sep=,\nStukken van de raad, 2026\n\n{}", clean.replace('\n', "\n,,\n\n")),
        clean
            .replace(',', " , ")
            .replace("gm0001", "GM0001")
            .replace("Informatieobject", "document")
            .replace("bronid", "Bron Id"),
        clean.replace("gm0001", "Proefdorp gm0001").replace("0042", "42"),
        "ID\n0042\né-7\nb\nextra".to_owned(),
        "Titel;Id\n\"Een; twee\ndrie\";0042\nx;é-7\nx;é-7\nx;b\nx;extra\n".to_owned(),
    ];
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (user, feed) = (User::new(), register());
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, workbook.save_to_buffer().unwrap()]) {
        let outcome = user.verdict(&with_file(&user, &feed, "list.csv", &bytes));
        assert_eq!(members(&outcome.1, "organisaties contentCompared"), json!([["gm0001"], false]));
        assert_eq!(
            summary(outcome),
            json!([1, ["b right", "", "unlisted", "extra"], 2]),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_file_that_cannot_be_compared_is_refused_with_its_cause() {
    let (user, feed) = (User::new(), register());
    feed.script().upsert("gm0002", "0042", "Same id");
    let cases: [(&[u8], &str); 7] = [
        (b"titel;datum\nNota;2026-01-01\n", "no keys"),
        (b"[{\"titel\": \"Nota\"}]", "no keys"),
        (b"", "empty"),
        (b"id\n", "no rows"),
        (b"id\n\xe9-7\n", "UTF-8"),
        (b"\xd0\xcf\x11\xe0\0\0", "neither UTF-8 text nor an XLSX"),
        (b"id,gemeente\nc,gm0999\n", "nothing in common"),
    ];
    for (bytes, cause) in cases {
        let error = user.error(&with_file(&user, &feed, "list.csv", bytes));
        assert!(error["message"].as_str().unwrap().contains(cause), "{cause}: {error}");
    }
    let codes = ["absent.xlsx".to_owned(), feed.origin.clone()]
        .map(|right| user.error(&format!("compare {} {right}", feed.origin))["code"].take());
    assert_eq!(codes, ["input", "usage"]);
}

#[test]
fn a_row_that_cannot_be_compared_is_named_and_costs_no_other() {
    let (user, feed) = (User::new(), register());
    feed.script().upsert("gm0002", "0042", "Same id");
    for (bytes, cause) in
        [("id\nc\n\n0042\n", "Row 4: left out, since the id fits"), ("id;x\nc;\n1,23E+11;\n", "rounded")]
    {
        let (code, report) = user.verdict(&with_file(&user, &feed, "list.csv", bytes.as_bytes()));
        assert!(code == 1 && report["notCovered"][0]["text"].as_str().unwrap().contains(cause), "{report}");
    }
}

#[test]
fn a_bsn_in_a_key_is_masked_in_text() {
    let (user, left, right) = (User::new(), Publisher::with_history(), Publisher::with_history());
    left.script().upsert("gm0001", "bsn-111222333", "Bezwaar");
    let text = user.output(&format!("compare {} {}", left.origin, right.origin));
    assert!(text.contains("/bsn-*********") && !text.contains("111222333"), "{text}");
}
