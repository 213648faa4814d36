use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use ori_screen::{Screening, screen};
use serde_json::json;
use zip::write::{SimpleFileOptions, ZipWriter};

pub const EXPECTED: &str = include_str!("../expected.tsv");

pub fn document(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/documents").join(name)).unwrap()
}

/// Without a name that says anything.
pub fn screened(bytes: impl Into<Vec<u8>>) -> Screening {
    screen("stuk", bytes.into(), None)
}

/// As the JSON has it; empty for none.
pub fn word(value: impl serde::Serialize) -> String {
    json!(value).as_str().unwrap_or_default().to_owned()
}

/// Each as `kind@page`.
pub fn signals(screening: &Screening) -> String {
    let page = |page: Option<u32>| page.map_or("-".to_owned(), |page| page.to_string());
    Vec::from_iter(screening.signals().iter().map(|signal| format!("{}@{}", word(signal.kind), page(signal.page))))
        .join(" ")
}

pub fn zip(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive
            .start_file(*name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored))
            .unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn docx(body: &str) -> Vec<u8> {
    zip(&[("word/document.xml", format!("<w:document><w:body>{body}</w:body></w:document>").as_bytes())])
}

/// Each page is a stream's members and its bytes. It has no table of objects, which a reader makes anew.
pub fn pdf_of_streams(catalogue: &str, pages: &[(&str, &[u8])]) -> Vec<u8> {
    let kids = String::from_iter((0..pages.len()).map(|page| format!("{} 0 R ", 3 + 2 * page)));
    let font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>";
    let mut file = format!("%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R{catalogue}>>endobj\n").into_bytes();
    writeln!(file, "2 0 obj<</Type/Pages/Kids[{kids}]/Count {}{font}>>endobj", pages.len()).unwrap();
    for (number, (members, content)) in (3..).step_by(2).zip(pages) {
        writeln!(file, "{number} 0 obj<</Type/Page/Parent 2 0 R/Contents {} 0 R>>endobj", number + 1).unwrap();
        writeln!(file, "{} 0 obj<</Length {}{members}>>stream", number + 1, content.len()).unwrap();
        file.extend([content, b"\nendstream endobj\n".as_slice()].concat());
    }
    file.extend(b"trailer<</Root 1 0 R>>\n%%EOF\n");
    file
}

pub fn pdf(pages: &[&str]) -> Vec<u8> {
    pdf_of_streams("", &Vec::from_iter(pages.iter().map(|content| ("", content.as_bytes()))))
}

pub fn line(text: &str) -> String {
    format!("BT /F 10 Tf 72 700 Td ({text}) Tj ET ")
}
