//! What cannot be read is never clean, and says why.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use ori_screen::{Reason, State, limits, screen};

use crate::support::*;

#[track_caller]
fn assert_gives(bytes: impl Into<Vec<u8>>, state: State, reason: Reason) {
    let screening = screened(bytes);
    assert_eq!((screening.state(), screening.reason()), (state, Some(reason)));
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn what_is_no_document() {
    assert_gives("", State::Unread, Reason::Empty);
    assert_gives(" \n", State::Unread, Reason::Empty);
    assert_gives(pdf(&[""]), State::Unread, Reason::Empty);
    assert_gives("\n<!DOCTYPE html><title>Inloggen</title>", State::Unread, Reason::NotTheFile);
    assert_gives("{\\rtf1 BSN}", State::Unread, Reason::UnknownFormat);
    assert_gives([0, 1, 2, 3], State::Unread, Reason::UnknownFormat);
    assert_gives(*b"\xd0\xcf\x11\xe0 Word", State::Unread, Reason::UnknownFormat);
    assert_gives(zip(&[("stuk.pdf", &pdf(&[&line("Stuk")]))]), State::Unread, Reason::UnknownFormat);
    assert_gives(*b"\xff\xd8\xff foto", State::Unread, Reason::Picture);
    assert_eq!(screen("stuk.pdf", "Geen toegang".into(), None).reason(), Some(Reason::NotTheFile));
}

#[test]
fn a_password() {
    let marker = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes);
    assert_gives(Vec::from_iter(b"\xd0\xcf\x11\xe0".iter().copied().chain(marker)), State::Unread, Reason::Password);
    let manifest = b"<manifest><file-entry><encryption-data><algorithm/></encryption-data></file-entry></manifest>";
    assert_gives(
        zip(&[("META-INF/manifest.xml", manifest), ("content.xml", b"\x01")]),
        State::Unread,
        Reason::Password,
    );
}

#[test]
fn damage() {
    assert_gives("%PDF-1.7\nniets", State::Unread, Reason::Damaged);
    assert_gives(&docx("<w:p/>")[..40], State::Unread, Reason::Damaged);
    assert_gives(docx("<w:p><w:r><w:t>Een</w:t></w:r></w:p><w:p>"), State::PartlyRead, Reason::Damaged);
    assert_gives(docx("<w:p><w:t>&eigen;</w:t></w:p>"), State::Unread, Reason::Damaged);

    let whole = packed(line("Twee").as_bytes());
    let screening =
        screened(pdf_of_streams("", &[("", line("Een").as_bytes()), ("/Filter/FlateDecode", &whole[..12])]));
    assert_eq!((screening.state(), screening.reason()), (State::PartlyRead, Some(Reason::Damaged)));
    assert_eq!(screening.unread()[0].pages, [2]);

    let text = String::from_utf8(pdf(&[&line("Een"), &line("Twee")])).unwrap();
    assert_gives(text.replace("5 0 obj", "9 0 obj"), State::PartlyRead, Reason::Damaged);
    assert_gives(text.replace("6 0 obj", "9 0 obj"), State::PartlyRead, Reason::Damaged);

    assert_gives(text.replace("/Resources", "/Other"), State::PartlyRead, Reason::Damaged);
    assert_gives(text.replace("/Contents 6 0 R", "/Contents 6"), State::PartlyRead, Reason::Damaged);
    assert_gives(text.replace("/Contents 6 0 R", "/Resources<</Font<<>>>>"), State::PartlyRead, Reason::Damaged);
    assert_gives(text.replace("/Contents", "/Annots[9 0 R]/Contents"), State::PartlyRead, Reason::Damaged);
    assert_eq!(screened(text.replace("/Contents 6 0 R", "/Annots[null]")).state(), State::Clean);
}

#[test]
fn a_form_that_is_missing_damaged_or_endless() {
    let with = |form: &str| pdf_with(&(line("Een") + "/X Do"), "/XObject<</X 9 0 R>>", form);
    assert_gives(with(""), State::PartlyRead, Reason::Damaged);
    assert_gives(with(&stream(9, "/Subtype/Form/Filter/FlateDecode", "niets")), State::PartlyRead, Reason::Damaged);
    assert_gives(with(&stream(9, "/Subtype/Form", "/X Do /X Do")), State::PartlyRead, Reason::TooDeep);
    assert_eq!(
        signals(&screened(with(&stream(9, "/Subtype/Form", &format!("1 0 0 1 0 -99 cm {}", line("BSN 999990019")))))),
        "bsn@1"
    );
}

#[test]
fn only_a_field_may_leave_its_font_to_the_viewer() {
    let with = |kind: &str| {
        let file = pdf_with(&line("Een"), "", &stream(9, "/BBox[0 0 90 20]", "BT /Helv 9 Tf 2 5 Td (Ja) Tj ET"));
        screened(
            file.replace("/Contents", &format!("/Annots[<</Subtype/{kind}/Rect[0 0 90 20]/AP<</N 9 0 R>>>>]/Contents")),
        )
        .reason()
    };
    assert_eq!((with("Widget"), with("Stamp")), (None, Some(Reason::Damaged)));
}

#[test]
fn operators_that_cannot_be_followed() {
    for damage in ["1 2 re", "(BSN", "[(BSN)", "BT (BSN) Tk ET", "BT BSN Tj ET", "é", "BI /W 1 ID"] {
        assert_gives(pdf(&[&format!("{}{damage} {}", line("Een"), line("Twee"))]), State::PartlyRead, Reason::Damaged);
    }
    assert_eq!(screened(pdf(&[&(line("Een") + "1e-5 w")])).state(), State::Clean);
}

#[test]
fn a_font_whose_table_of_letters_is_damaged() {
    let with = |table: &str| pdf_with(&line("Een"), "", table).replace("/Courier", "/Courier/ToUnicode 9 0 R");
    assert_gives(with(""), State::PartlyRead, Reason::Damaged);
    assert_gives(with(&stream(9, "/Filter/FlateDecode", "niets")), State::PartlyRead, Reason::Damaged);
}

#[test]
fn a_number_in_a_font_that_does_not_tell_its_letters() {
    let font = "/Font<</G<</Subtype/Type0/Encoding/Identity-H/DescendantFonts[<</Subtype/CIDFontType2>>]>>";
    let with = |shown: &str| {
        let page = format!("{}BT /F 10 Tf 72 600 Td {shown} Tj ET", line(&"Nota ".repeat(20)));
        screened(pdf_with(&page, "", "").replace("/Font<<", font)).reason()
    };
    assert_eq!(with(&format!("/G 10 Tf <{}>", "001c".repeat(9))), Some(Reason::UnknownLetters));
    // These have no outlines either.
    assert_eq!(with(&format!("/G 10 Tf <{}>", "7001".repeat(9))), Some(Reason::UnknownLetters));
    assert_eq!(with("(99999) Tj /G 10 Tf <0013> Tj /F 10 Tf (019)"), Some(Reason::UnknownLetters));
    assert_eq!(with("/G 10 Tf <001c001c001c001c> Tj /F 10 Tf (.90.019)"), Some(Reason::UnknownLetters));
    assert_eq!(with("(999990019) Tj /G 10 Tf <0013>"), None);
}

#[test]
fn a_text_with_bytes_that_no_text_has() {
    assert_gives("BSN: 99999001\u{8}", State::PartlyRead, Reason::Damaged);
    assert_gives(*b"\xef\xbb\xbfBSN: 99999001\xbe", State::PartlyRead, Reason::Damaged);
    assert_eq!(screened(*b"Caf\xe9\r\n\x1a").state(), State::Clean);
}

#[test]
fn what_a_file_holds_beside_its_pages() {
    let with = |catalogue| pdf_of_streams(catalogue, &[("", line("Een").as_bytes())]);
    assert_gives(with("/Names<</EmbeddedFiles<</Names[(a) 9 0 R]>>>>"), State::PartlyRead, Reason::Attachments);
    assert_gives(with("/OCProperties<</D<</OFF[9 0 R]>>>>"), State::PartlyRead, Reason::HiddenLayers);
    assert_gives(with("/NeedsRendering true"), State::PartlyRead, Reason::UnknownFormat);
    let body = b"<w:p><w:t>Een</w:t></w:p>";
    assert_gives(
        zip(&[("word/document.xml", body), ("word/embeddings/a.xlsx", b"")]),
        State::PartlyRead,
        Reason::Attachments,
    );
    assert_gives(
        zip(&[("word/document.xml", body), ("word/media/a.png", &[0; 9000])]),
        State::PartlyRead,
        Reason::Picture,
    );
}

#[test]
fn a_picture_that_fills_a_page_of_a_long_text() {
    let with = |part: &str, picture: &str| {
        let xml = format!("<p><t>{}</t>{picture}</p>", "Nota ".repeat(99));
        screened(zip(&[(part, xml.as_bytes()), ("Pictures/a.png", &[0; 9000])])).reason()
    };
    assert_eq!(with("word/document.xml", "<extent cx='6000000' cy='9000000'/><blip/>"), Some(Reason::Picture));
    assert_eq!(with("word/document.xml", "<extent cx='900000' cy='900000'/><blip/>"), None);
    assert_eq!(with("content.xml", "<frame width='17cm' height='9.5in'><image/></frame>"), Some(Reason::Picture));
}

#[test]
fn too_large_or_too_deep() {
    assert_gives(vec![b'a'; limits::FILE_BYTES + 1], State::Unread, Reason::TooLarge);
    assert_gives("a\u{c}".repeat(limits::PAGES + 1), State::PartlyRead, Reason::TooManyPages);
    assert_gives(docx(&"<w:tbl>".repeat(100_000)), State::Unread, Reason::TooDeep);
    let pages = "<w:p><w:t>a</w:t><w:br w:type='page'/></w:p>".repeat(limits::PAGES + 1);
    assert_gives(docx(&pages), State::PartlyRead, Reason::TooManyPages);
}

#[test]
fn an_archive_that_states_a_huge_size_is_not_unpacked() {
    let mut file = docx("<w:p/>");
    let entry = file.windows(4).rposition(|start| start == b"PK\x01\x02").unwrap();
    file[entry + 24..entry + 28].copy_from_slice(&(1_u32 << 31).to_le_bytes());
    assert_gives(file, State::Unread, Reason::UnpacksTooLarge);
}

#[test]
fn a_page_that_unpacks_hugely_costs_only_itself() {
    // After a flush, the same bytes give the same spaces again.
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    let mut add_spaces = || {
        encoder.write_all(&[b' '; 1 << 20]).and_then(|()| encoder.flush()).unwrap();
        std::mem::take(encoder.get_mut())
    };
    let bomb = [add_spaces(), add_spaces().repeat(2048)].concat();
    let screening =
        screened(pdf_of_streams("", &[("/Filter/FlateDecode", &bomb), ("", line("BSN 999990019").as_bytes())]));
    assert_eq!((signals(&screening).as_str(), screening.reason()), ("bsn@2", Some(Reason::UnpacksTooLarge)));
}
