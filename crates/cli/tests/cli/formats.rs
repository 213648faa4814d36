//! Results as files, spreadsheets and text.

use std::fs;

use ori_demo::FaultKind;
use ori_sheet::{Cell, Column, Csv, Header, Xlsx};
use serde_json::Value;

use crate::support::{Publisher, User, sheet_xml};

const COLUMNS: &[Column] = &[Column { name: "a", width: 9 }, Column { name: "b", width: 9 }];
const STEERING: &str = "a\u{1b}]0;x\u{7}\u{9b}2J\u{202e}b\r\nc";

fn with_awkward_text() -> (User, Publisher) {
    let feed = Publisher::start();
    feed.script().upsert("gm0001", "00123", "=1+1");
    feed.script().upsert("gm0001", "b", "Café; \"De Zon\"");
    feed.script().upsert("gm0001", "c", STEERING);
    (User::new(), feed)
}

fn workbook(rows: impl Iterator<Item = Vec<Cell>>) -> Vec<u8> {
    let mut xlsx = Xlsx::new(Vec::new(), Header::of(COLUMNS), |workbook| Ok(workbook.add_worksheet())).unwrap();
    rows.for_each(|row| xlsx.add(row).unwrap());
    xlsx.finish().unwrap()
}

#[test]
fn no_format_lets_a_feed_steer_the_terminal() {
    let (user, feed) = with_awkward_text();
    for format in ["text", "json", "ndjson", "csv"] {
        let text = user.text(&format!("export {} --format {format}", feed.origin));
        assert!(text.contains("2J") && !text.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{format}: {text:?}");
    }
    assert_eq!(user.list(&format!("export {}", feed.origin))[2]["data"]["titel"], STEERING);
}

#[test]
fn ndjson_has_the_records_of_the_json() {
    let (user, feed) = with_awkward_text();
    user.text(&format!("export {} --output all.ndjson", feed.origin));
    let lines = fs::read_to_string(user.path("all.ndjson")).unwrap();
    let records: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((records.len(), records), (3, user.list(&format!("export {}", feed.origin))));
}

#[test]
fn csv_suits_dutch_excel() {
    let (user, feed) = with_awkward_text();
    let csv = user.text(&format!("export {} --format csv", feed.origin));
    assert!(csv.starts_with("\u{feff}sequenceNumber;storedAt;organisatiecode;resourceType;bronidentificatie;titel;"));
    assert!(csv.contains(";\t00123;'=1+1;") && csv.contains(";\"Café; \"\"De Zon\"\"\";"), "{csv}");
    assert_eq!(csv.matches("\r\n").count(), 4);
    assert!(user.text(&format!("retractions {} --format csv --delimiter ,", feed.origin)).contains(",op,"));
}

#[test]
fn csv_guards_only_what_a_spreadsheet_would_change() {
    let field = |cell| {
        let mut csv = Csv::new(Vec::new(), &Header::of(COLUMNS), b';').unwrap();
        csv.add(vec![cell, Cell::Empty]).unwrap();
        String::from_utf8(csv.finish().unwrap()).unwrap().replace("\u{feff}a;b\r\n", "").replace(";\r\n", "")
    };
    for (guard, texts) in [
        ("", vec!["123", "0", "doc-007", "Motie 1-2", "e"]),
        ("\t", vec!["007", "1-2", "1e5", "3.10", "123456789012"]),
        ("'", vec!["=A1", "+31 6", "-1", "@x", " =A1"]),
    ] {
        texts.into_iter().for_each(|text| assert_eq!(field(Cell::text(Some(text))), format!("{guard}{text}")));
    }
    assert_eq!(field(Cell::text(Some("€ 5,- per uur,=A1,-SUM(A1)"))), "€ 5,- per uur,'=A1,'-SUM(A1)");
    assert_eq!(field(Cell::published_date(Some("2026-07-01T22:30:00.5Z"))), "2026-07-02 00:30:00");
    assert_eq!(field(Cell::number(None::<u64>)), "");
}

#[test]
fn xlsx_holds_text_as_text() {
    let (user, feed) = with_awkward_text();
    user.text(&format!("export {} --output all.xlsx", feed.origin));
    let sheet = sheet_xml(&fs::read(user.path("all.xlsx")).unwrap(), 1);
    assert!(sheet.contains("<t>00123</t>") && sheet.contains("<t>=1+1</t>") && sheet.contains("<v>3</v>"), "{sheet}");
    assert!(!sheet.contains("<f>") && !sheet.contains('\u{1b}'));
}

#[test]
fn xlsx_takes_what_is_beyond_excels_limits() {
    let awkward = vec![Cell::text(Some("é".repeat(40_000))), Cell::published_date(Some("1850-01-01"))];
    let filling = (2..1 << 20).map(|_| Vec::new());
    let workbook = workbook([awkward].into_iter().chain(filling).chain([vec![Cell::Number(77)]]));
    assert_eq!(sheet_xml(&workbook, 1).matches(r#"t="s""#).count(), 4);
    assert!(sheet_xml(&workbook, 2).contains("<v>77</v>"));
}

#[test]
fn a_failed_export_leaves_the_file_as_it_was() {
    let (user, feed) = with_awkward_text();
    user.text(&format!("export {} --output all.csv", feed.origin));
    let before = fs::read(user.path("all.csv")).unwrap();
    let fails_with =
        |options: &str| user.error(&format!("export {} --output all.csv {options}", feed.origin))["code"].take();
    feed.script().set_fault(Some(FaultKind::ServerError.into()));
    assert_eq!(fails_with("--retries 0"), "http_status");
    rusqlite::Connection::open(user.database())
        .unwrap()
        .execute("DELETE FROM parts WHERE name = 'bodies/0'", [])
        .unwrap();
    assert_eq!(fails_with("--offline"), "cache_damaged");
    assert_eq!(fs::read(user.path("all.csv")).unwrap(), before);
    assert_eq!(fs::read_dir(user.path("")).unwrap().count(), 2, "no draft stays behind");
}

#[test]
fn a_wrong_path_is_noticed_before_the_sync() {
    let (user, feed) = with_awkward_text();
    assert_eq!(user.error(&format!("export {} --output absent/all.json", feed.origin))["code"], "output");
    assert!(!user.path("cache").exists());
}

#[test]
fn the_language_follows_the_option_and_then_the_locale() {
    let (user, feed) = (User::new(), Publisher::with_history());
    let list = format!("retractions {}", feed.origin);
    assert!(user.text(&list).contains("Withdrawn"));
    assert!(user.text(&format!("{list} --lang nl")).contains("Ingetrokken"));
    #[cfg(target_os = "linux")]
    for (locale, word) in [("nl_BE.UTF-8", "Ingetrokken"), ("de_DE.UTF-8", "Withdrawn")] {
        assert!(
            String::from_utf8(user.command(&list).env("LANG", locale).output().unwrap().stdout).unwrap().contains(word)
        );
    }
}

#[test]
fn help_has_examples_and_completions_know_the_options() {
    let user = User::new();
    for command in ["sync", "status", "retractions", "export", "remove", "serve", "demo", "completions"] {
        assert!(user.text(&format!("{command} --help")).contains(&format!("\n  ori-inspector {command}")), "{command}");
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(user.text(&format!("completions {shell}")).contains("stale-after"), "{shell}");
    }
}

#[test]
fn an_unknown_extension_is_refused_unless_the_format_is_given() {
    let (user, feed) = with_awkward_text();
    let refused = user.run(&format!("export {} --output all.parquet", feed.origin));
    assert_eq!((refused.status.code(), user.path("all.parquet").exists()), (Some(2), false));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("'.parquet' after --output is no known format"));
    user.text(&format!("export {} --output all.dat --format ndjson", feed.origin));
    assert_eq!(fs::read_to_string(user.path("all.dat")).unwrap().lines().count(), 3);
}
