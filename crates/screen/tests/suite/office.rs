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

#[test]
fn a_chart_is_read() {
    let title = |text: &str| {
        format!("<c:title><c:tx><c:rich><a:p><a:r><a:t>{text}</a:t></a:r></a:p></c:rich></c:tx></c:title>")
    };
    let series = |name: &str, category: &str, value: &str| {
        let [name, category, value] = [name, category, value].map(|text| format!("<c:pt><c:v>{text}</c:v></c:pt>"));
        format!("<c:ser><c:tx>{name}</c:tx><c:cat>{category}</c:cat><c:val>{value}</c:val></c:ser>")
    };
    let charts = [
        ("charts/chart1.xml", title("BSN 9999</a:t></a:r><a:r><a:t>90019"), "bsn@-"),
        ("charts/chart1.xml", series("Uren", "BSN 999990019", "12"), "bsn@-"),
        ("charts/chart1.xml", series("BSN", "Noord", "999990019"), "bsn@-"),
        ("charts/chart1.xml", title("BSN") + &series("Begroting", "Noord", "999990019"), ""),
        ("charts/chartEx1.xml", "<cx:lvl><cx:pt>BSN 999990019</cx:pt><cx:pt>12</cx:pt></cx:lvl>".to_owned(), "bsn@-"),
        // A text box on a chart.
        ("drawings/drawing1.xml", "<a:p><a:r><a:t>BSN 999990019</a:t></a:r></a:p>".to_owned(), "bsn@-"),
    ];
    for (name, chart, expected) in charts {
        for (main, folder) in [("word/document.xml", "word"), ("xl/workbook.xml", "xl")] {
            let part = format!("{folder}/{name}");
            let screening = screened(zip(&[(main, "<empty/>".as_bytes()), (part.as_str(), chart.as_bytes())]));
            assert_eq!((signals(&screening).as_str(), screening.reason()), (expected, None), "{part}: {chart}");
        }
    }
}
