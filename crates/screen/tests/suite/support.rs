use std::fs;
use std::path::Path;

use ori_screen::{Screening, screen};
use serde_json::json;

pub use crate::containers::{pdf_of_streams, zip};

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

pub fn docx(body: &str) -> Vec<u8> {
    zip(&[("word/document.xml", format!("<w:document><w:body>{body}</w:body></w:document>").as_bytes())])
}

pub fn pdf(pages: &[&str]) -> Vec<u8> {
    pdf_of_streams("", &Vec::from_iter(pages.iter().map(|content| ("", content.as_bytes()))))
}

pub fn line(text: &str) -> String {
    format!("BT /F 10 Tf 72 700 Td ({text}) Tj ET ")
}

/// One page, with more resources, and more objects from number 9 on.
pub fn pdf_with(page: &str, resources: &str, objects: &str) -> String {
    let file = String::from_utf8(pdf(&[page])).unwrap();
    file.replace("/Resources<<", &format!("/Resources<<{resources}")).replace("trailer", &format!("{objects}trailer"))
}

pub fn stream(number: u8, members: &str, content: &str) -> String {
    format!("{number} 0 obj<</Length {}{members}>>stream\n{content}\nendstream endobj\n", content.len())
}
