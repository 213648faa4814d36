//! What an office file holds beside its running text, as Word, Excel and LibreOffice write it.

use crate::support::*;

/// Of two sheets. The second has these rows.
fn xlsx(rows: &str, more: &[(&str, &[u8])]) -> Vec<u8> {
    let first = format!("<row><c t='inlineStr'><is><t>{}</t></is></c></row>", prose());
    let targets = "<Relationship Id='a' Target='worksheets/a.xml'/><Relationship Id='b' Target='worksheets/b.xml'/>";
    let mut parts = vec![
        ("xl/workbook.xml", "<sheet r:id='a'/><sheet r:id='b'/>".as_bytes()),
        ("xl/_rels/workbook.xml.rels", targets.as_bytes()),
        ("xl/worksheets/a.xml", first.as_bytes()),
        ("xl/worksheets/b.xml", rows.as_bytes()),
    ];
    parts.extend_from_slice(more);
    zip(&parts)
}

/// Enough that no picture is taken for the whole document.
fn prose() -> String {
    "Nota ".repeat(99)
}

#[test]
fn a_number_that_is_no_date_keeps_its_digits_in_a_cell_for_dates() {
    let with = |value: &str| {
        let rows = format!("<row><c t='str'><v>BSN</v></c></row><row><c s='1'><v>{value}</v></c></row>");
        let styles = "<cellXfs><xf numFmtId='0'/><xf numFmtId='14'/></cellXfs>";
        signals(&screened(xlsx(&rows, &[("xl/styles.xml", styles.as_bytes())])))
    };
    // The last has lost its leading zero.
    for value in ["999990019", "9.99990019E8", "10000021"] {
        assert_eq!(with(value), "bsn@2", "{value}");
    }
    assert_eq!(with("29280"), "");
}
