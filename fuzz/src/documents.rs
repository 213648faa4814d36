//! A document to screen: plain text, the XML of an office file, or the operators of a PDF's page.
//!
//! The first byte says which. The containers are made here, since they are their libraries' to parse.

#[path = "../../crates/screen/tests/suite/containers.rs"]
mod containers;

use ori_screen::{State, screen};

use self::containers::pdf_of_streams;
pub(crate) use self::containers::zip;

const TEXTS: [&str; 4] = [
    "Naam;BSN/RSIN;Geboortedatum\nK. Proef;999990019;29-02-1980\n\u{c}Zoë;10000021;",
    "GEHEIM - concept\nMevrouw Q. Proefsma\nLindelaan 12\n1234 AB Proefdorp\n06-12345678  NL13 TEST 0123 4567 89 t.n.v. K. Proef",
    "Ik woon aan de Lindelaan 12. Het BSN van de heer Proef is 9999.90.019, geboren op 3 maart 1980.",
    "I<NLDXA00PR0E41<<<<<<<<<<<<<<<\n8002295F3106150NLD<<<<<<<<<<<0",
];
/// Each is both the content and the styles.
const WORD: &str = r#"<d><style styleId="a"><basedOn val="a"/><color val="FFFFFF"/></style><tbl><tr><tc><gridSpan val="2"/><p><pPr><pStyle val="a"/><sectPr/></pPr><r><highlight val="black"/><t>BSN &amp;</t><tab/><br type="page"/><t>999990019</t></r></p></tc></tr></tbl><anchor><wsp/></anchor></d>"#;
const SHEET: &str = r#"<d><si><t>BSN</t></si><fonts><font><color theme="0"/></font></fonts><fills><fill><patternFill patternType="solid"><fgColor rgb="FF000000"/></patternFill></fill></fills><cellXfs><xf fontId="0" fillId="0" numFmtId="14"/></cellXfs><row><c r="B1" t="s"><v>0</v></c></row><row><c r="B2" s="1"><v>9.99990019E8</v></c><c><v>29280</v></c></row></d>"#;
const OPEN_DOCUMENT: &str = r##"<d><style name="a"><text-properties color="#ffffff"/></style><spreadsheet><table><table-column number-columns-repeated="2"/><table-row><table-cell number-columns-repeated="2"><p style-name="a">BSN<tab/>999990019</p><rect/></table-cell></table-row></table></spreadsheet><soft-page-break/></d>"##;
const PAGE: &str = "q 1 0 0 1 72 700 cm BT /F 10 Tf [(BSN) -900 (999990019)] TJ ET -1 -3 60 12 re f 9 w 70 3 m 99 4 l S \
    0 0 m 9 9 l 9 0 l W n 1 g BT (5.1.2e) Tj 3 Tr (Proefsma) ' ET Q 99 0 0 20 72 690 cm BI /W 1/H 1/BPC 8/CS/G ID a EI";

pub fn run(input: &[u8]) {
    let Some((kind, content)) = input.split_first() else { return };
    let file = match kind % 5 {
        0 if content.starts_with(b"PK") || content.windows(4).any(|start| start == b"%PDF") => return,
        0 => content.to_vec(),
        1 => zip(&[("word/document.xml", content), ("word/styles.xml", content)]),
        2 => zip(&[
            ("xl/workbook.xml", br#"<sheet id="a"/>"#),
            ("xl/_rels/workbook.xml.rels", br#"<Relationship Id="a" Target="a.xml"/>"#),
            ("xl/a.xml", content),
            ("xl/styles.xml", content),
            ("xl/sharedStrings.xml", content),
        ]),
        3 => zip(&[("content.xml", content)]),
        _ => pdf_of_streams("", &[("", content)]),
    };
    let screening = screen(&String::from_utf8_lossy(&content[..content.len().min(40)]), file, None);
    assert!(screening.signals().iter().all(|signal| signal.count > 0 && signal.page != Some(0)), "{screening:?}");
    assert!(
        matches!(screening.state(), State::Clean | State::Flagged) || screening.reason().is_some(),
        "{screening:?}"
    );
}

pub fn seeds() -> Vec<Vec<u8>> {
    let seeds = TEXTS.map(|text| (0, text)).into_iter().chain((1..).zip([WORD, SHEET, OPEN_DOCUMENT, PAGE]));
    seeds.map(|(kind, content)| [&[kind], content.as_bytes()].concat()).collect()
}

#[test]
fn a_bare_part_reaches_its_reader() {
    for file in [
        zip(&[("word/document.xml", WORD.as_bytes())]),
        zip(&[("content.xml", OPEN_DOCUMENT.as_bytes())]),
        pdf_of_streams("", &[("", PAGE.as_bytes())]),
    ] {
        assert_eq!(screen("stuk", file, None).state(), State::Flagged);
    }
}
