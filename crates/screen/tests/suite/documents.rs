//! Every case of the table of signals, as real producers write it.

use ori_screen::{Reason, State, screen};

use crate::support::*;

fn assert_as_expected(producer: &str) {
    let (mut wrong, mut count) = (Vec::new(), 0);
    for row in EXPECTED.lines().filter(|row| row.starts_with(producer)) {
        let name = row.split('\t').next().unwrap();
        let screening = screened(document(name));
        let found = [name, &signals(&screening), &word(screening.reason())].join("\t");
        wrong.extend((found.trim_end() != row).then(|| format!("expected {row:?}, found {found:?}")));
        assert_eq!(screening.state() == State::Clean, row == name && found.trim_end() == name, "{name}");
        count += 1;
    }
    assert!(count >= 30, "{count}");
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn from_chromium() {
    assert_as_expected("chromium/");
}

#[test]
fn from_ghostscript() {
    assert_as_expected("ghostscript/");
}

#[test]
fn from_libreoffice() {
    assert_as_expected("libreoffice/");
}

#[test]
fn a_column_counts_its_own_numbers_only() {
    for name in ["bsn-column.pdf", "bsn-column.docx", "bsn-column.odt", "bsn-on-second-sheet.xlsx", "bsn-list.csv"] {
        assert_eq!(screened(document(&format!("libreoffice/{name}"))).signals()[0].count, 2, "{name}");
    }
}

#[test]
fn a_scan_among_other_pages_is_named() {
    let scan = "595 0 0 842 0 0 cm BI /W 1/H 2/BPC 8/CS/G/F/AHx ID 80ff> EI";
    let screening = screened(pdf(&[&line("Voorstel"), &format!("q {scan} Q {}", line("Pagina 2")), ""]));
    assert_eq!(screening.state(), State::PartlyRead);
    assert_eq!((screening.reason(), &screening.unread()[0].pages[..]), (Some(Reason::Picture), &[2][..]));
}

#[test]
fn a_scan_that_is_pasted_in_a_letter_is_named_and_a_logo_is_not() {
    let with = |size: &str| {
        let picture = format!("q {size} 72 300 cm BI /W 1/H 2/BPC 8/CS/G/F/AHx ID 80ff> EI Q ");
        screened(pdf(&[&line("Voorstel"), &(picture + &line("Hierbij een kopie van mijn paspoort."))]))
    };
    let passport = with("354 0 0 249");
    assert_eq!((passport.state(), passport.reason()), (State::PartlyRead, Some(Reason::Picture)));
    assert_eq!(passport.unread()[0].pages, [2]);
    assert_eq!(with("170 0 0 70").state(), State::Clean);
}

#[test]
fn invisible_letters_beside_a_picture_are_not_its_text_layer() {
    let with_letters_at = |height: u32| {
        let picture = "q 354 0 0 249 72 300 cm BI /W 1/H 2/BPC 8/CS/G/F/AHx ID 80ff> EI Q";
        let invisible = format!("q BT 3 Tr /F 10 Tf 90 {height} Td (ab) Tj ET Q");
        screened(pdf(&[&format!("{picture} {invisible} {}", line("Hierbij een kopie van mijn paspoort."))])).reason()
    };
    assert_eq!([with_letters_at(100), with_letters_at(400)], [Some(Reason::Picture), None]);
}

#[test]
fn text_keeps_its_place_if_it_is_condensed_or_its_font_is_not_embedded() {
    let page = "BT /F 10 Tf 72 700 Td [(BSN )0(9999)] TJ (90019) Tj ET";
    let widths = format!("/Subtype/TrueType/BaseFont/Smal/FirstChar 32/LastChar 90/Widths[{}]", "300 ".repeat(59));
    let narrow = String::from_utf8(pdf(&[page])).unwrap().replace("/Subtype/Type1/BaseFont/Courier", &widths);
    assert_eq!(signals(&screened(narrow)), "bsn@1");
    assert_eq!(signals(&screened(pdf(&[&format!("50 Tz {page}")]))), "bsn@1");
}

#[test]
fn ocr_is_believed_only_when_it_is_sure() {
    let read = |confidence: Option<u8>| {
        let word = |left, text| Some(format!("5\t1\t1\t1\t1\t1\t{left}\t10\t90\t30\t{}\t{text}\n", confidence?));
        let line = "level\n4\t1\t1\t1\t1\t0\t0\t10\t200\t30\t-1\t\n";
        let ocr = |_: &[u8]| Some([line, &word(0, "BSN")?, &word(100, "999990019")?].concat());
        let screening = screen("foto", b"\x89PNG".to_vec(), Some(&ocr));
        (signals(&screening), screening.reason())
    };
    assert_eq!(read(Some(95)), ("bsn@1".into(), None));
    assert_eq!(read(Some(30)), ("bsn@1".into(), Some(Reason::Picture)));
    assert_eq!(read(None), (String::new(), Some(Reason::OcrFailed)));
}

#[test]
fn a_number_that_ocr_has_guessed_leaves_its_page_unread() {
    let word = |(sure, text): (u8, &str)| format!("5\t1\t1\t1\t1\t1\t0\t10\t90\t30\t{sure}\t{text}\n");
    let words = [(95, "Mijn"), (95, "BSN"), (95, "is"), (0, "9999900109")].map(word).concat();
    let screening = screen("foto", b"\x89PNG".to_vec(), Some(&|_| Some(format!("level\n{words}"))));
    assert_eq!((screening.state(), screening.reason()), (State::PartlyRead, Some(Reason::Picture)));
}

#[test]
fn word_gives_a_page_only_if_the_file_tells_where_they_end() {
    let body = "<w:document><w:p><w:r><w:t>Een</w:t><w:br w:type='page'/></w:r></w:p>\
        <w:p><w:r><w:lastRenderedPageBreak/><w:t>BSN 999990019</w:t></w:r></w:p></w:document>";
    for (pages, expected) in [(2, "bsn@2"), (3, "bsn@-")] {
        let about = format!("<Properties><Pages>{pages}</Pages></Properties>");
        let file = zip(&[("word/document.xml", body.as_bytes()), ("docProps/app.xml", about.as_bytes())]);
        assert_eq!(signals(&screened(file)), expected);
    }
}

#[test]
fn words_marker_hides_automatic_text_and_its_shading_does_not() {
    let with = |look: &str| {
        signals(&screened(docx(&format!("<w:p><w:r><w:rPr>{look}</w:rPr><w:t>Proefsma</w:t></w:r></w:p>"))))
    };
    assert_eq!(with("<w:highlight w:val='black'/>"), "hidden-text@1");
    assert_eq!(with("<w:shd w:val='clear' w:fill='000000'/>"), "");
}

#[test]
fn a_tracked_deletion_is_still_in_the_file() {
    let file = docx("<w:p><w:r><w:t>BSN </w:t></w:r><w:del><w:r><w:delText>999990019</w:delText></w:r></w:del></w:p>");
    assert_eq!(signals(&screened(file)), "bsn@1");
}
