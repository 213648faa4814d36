//! Input past a stated limit is refused, and input within it takes no more room than it needs.

use std::io::{Cursor, Write};

use rust_xlsxwriter::Workbook;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::support::{Publisher, User};

/// One cell of 30,000 letters, in a sheet that is then replaced by this row, over and over.
fn workbook(row: impl Fn(u32) -> String, rows: u32) -> Vec<u8> {
    let mut small = Workbook::new();
    small.add_worksheet().write(0, 0, "x".repeat(30_000)).unwrap();
    let mut small = ZipArchive::new(Cursor::new(small.save_to_buffer().unwrap())).unwrap();
    let mut large = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..small.len() {
        let part = small.by_index_raw(index).unwrap();
        if !part.name_raw().ends_with(b"sheet1.xml") {
            large.raw_copy_file(part).unwrap();
        }
    }
    large.start_file("xl/worksheets/sheet1.xml", SimpleFileOptions::default()).unwrap();
    write!(large, "<worksheet><sheetData>{}</sheetData></worksheet>", String::from_iter((1..=rows).map(row))).unwrap();
    large.finish().unwrap().into_inner()
}

#[test]
fn a_small_workbook_that_unpacks_to_too_much() {
    let (user, feed) = (User::new(), Publisher::with_history());
    let shares_one_string = workbook(|row| format!(r#"<row r="{row}"><c r="A{row}" t="s"><v>0</v></c></row>"#), 5_000);
    let fills_a_far_column = workbook(|row| format!(r#"<row r="{row}"><c r="IV{row}"><v>1</v></c></row>"#), 40_000);
    for bytes in [shares_one_string, fills_a_far_column] {
        std::fs::write(user.path("keys.xlsx"), bytes).unwrap();
        let error = user.error(&format!("compare {} keys.xlsx", feed.origin));
        assert!(error["message"].as_str().unwrap().contains("too large once it is unpacked"), "{error}");
    }
}

#[test]
fn a_saved_file_of_empty_records() {
    let user = User::new();
    std::fs::write(user.path("all.json"), format!("[{}{{}}]", "{},".repeat(500_000))).unwrap();
    assert!(user.error("check all.json")["message"].as_str().unwrap().contains("more than 500,000 records"));
}

#[test]
fn one_endless_word_does_not_widen_every_row_of_a_table() {
    let (user, feed) = (User::new(), Publisher::with_history());
    feed.script().upsert("gm0001", "long", &"x".repeat(1 << 20));
    let table = user.text(&format!("export {} --format text", feed.origin));
    assert!(table.len() < 10_000 && table.contains("xxx…"));
}

#[test]
fn one_resource_that_is_deleted_and_published_again_over_and_over() {
    let (user, feed) = (User::new(), Publisher::start());
    feed.script().set_page_size(1_000);
    for round in 0..2_500 {
        feed.script().upsert("gm0001", "a", &format!("Title {round} of a"));
        feed.script().delete("gm0001", "a");
    }
    feed.script().upsert("gm0001", "a", "Last title of a");

    assert_eq!(user.json(&format!("sync {}", feed.origin))["records"], 5_001);
    let live = user.text(&format!("export {} --offline --format ndjson", feed.origin));
    assert!(live.lines().count() == 1 && live.contains("Last title of a"), "{live}");
}
