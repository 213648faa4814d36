//! A file that a user brings: a list of feeds, saved pages to check, or a table to compare.

use futures::executor::block_on;
use ori_demo::Breach;
use ori_engine::check::check_saved;
use ori_engine::compare::{Input, compare};
use ori_engine::query::STALE_AFTER;
use ori_engine::{Entered, Fault, Library, NewCopy, Notes, Shared, StoreError};
use ori_feed::{Address, Response};
use ori_import::UserFile;
use ori_import::feed_list::FeedList;
use url::Url;

use crate::documents::zip;
use crate::host::{JumpingClock, Memory, NOW, Server, published};

const TABLE: &str =
    "Register\n\norganisatiecode;type;id;url\ngm0001;document;=\"007\";ris.example\ngm0002;vergadering;b;a.example\n";

const SHEET: &str = r#"<worksheet><sheetData><row r="1"><c r="A1" t="inlineStr"><is><t>id</t></is></c><c r="C1" t="str"><v>url</v></c></row><row r="2"><c r="A2"><v>7</v></c><c r="C2" t="str"><v>ris.example</v></c></row></sheetData></worksheet>"#;

pub fn run(input: &[u8]) {
    // A spoilt archive fails its checksum, so a sheet is taken bare and packed here.
    let packed = input.starts_with(b"<worksheet").then(|| workbook(input));
    let file = UserFile::read(packed.as_deref().unwrap_or(input));
    if let Ok(list) = FeedList::read(&file) {
        assert!(list.entries.iter().all(|entry| Address::parse(&entry.address).is_ok()), "{list:?}");
    }
    if let Ok(saved) = file.clone().saved() {
        check_saved(&saved, "file".into(), STALE_AFTER, NOW);
    }
    let compared_with = |other: UserFile| {
        block_on(compare(&NoCopies, [file.clone(), other].map(|file| Input::File { name: "file".into(), file })))
    };
    let _ = compared_with(UserFile::Text(TABLE.into()));
    if let Ok((same, _)) = compared_with(file.clone()) {
        assert!(same.only_left.is_empty() && same.only_right.is_empty() && same.different.is_empty(), "{same:?}");
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let texts = [
        TABLE,
        SHEET,
        "ris.example only=gm0001\r\n# Dorp\r\nhttps://b.example/",
        r#"[{"feedUrl":"https://a.example/feed"}]"#,
    ];
    let saved =
        ["/ori/v1/", "/ori/v1/feed?limit=3", "/ori/v1/snapshot?limit=2"].map(|path| published(Breach::NONE, path));
    texts.map(Vec::from).into_iter().chain([saved.concat(), workbook(SHEET.as_bytes())]).chain(saved).collect()
}

fn workbook(sheet: &[u8]) -> Vec<u8> {
    let files: [(&str, &[u8]); 4] = [
        ("_rels/.rels", br#"<Relationships><Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>"#),
        ("xl/workbook.xml", br#"<workbook><sheets><sheet name="a" r:id="a"/></sheets></workbook>"#),
        ("xl/_rels/workbook.xml.rels", br#"<Relationships><Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/a.xml"/></Relationships>"#),
        ("xl/worksheets/a.xml", sheet),
    ];
    zip(&files)
}

/// Two files are compared without any.
struct NoCopies;

impl Library for NoCopies {
    type Store = &'static Memory;
    type Http = Server<fn(&Url) -> Option<Response>>;
    type Clock = JumpingClock;

    fn clock(&self) -> &Self::Clock {
        &JumpingClock
    }

    fn http(&self, _: &Entered) -> Self::Http {
        Server(|_| None)
    }

    async fn copies(&self) -> Vec<Shared<Self::Store>> {
        Vec::new()
    }

    async fn unreadable_copies(&self) -> Vec<(ori_engine::CopyId, StoreError)> {
        Vec::new()
    }

    async fn create(&self, _: NewCopy) -> Result<Shared<Self::Store>, StoreError> {
        Err(StoreError::ReadOnly)
    }

    async fn update(&self, _: &Shared<Self::Store>) -> Result<(), Fault> {
        Err(StoreError::ReadOnly.into())
    }

    async fn note(&self, _: &Shared<Self::Store>, _: Notes) -> Result<(), StoreError> {
        Err(StoreError::ReadOnly)
    }
}

#[test]
fn a_bare_sheet_reaches_the_reader() {
    assert_eq!(FeedList::read(&UserFile::read(&workbook(SHEET.as_bytes()))).unwrap().entries.len(), 1);
}
