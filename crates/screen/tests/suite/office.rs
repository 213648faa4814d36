//! What an office file holds beside its running text, as Word, Excel and LibreOffice write it.

use ori_screen::{Reason, Screening, State, screen};

use crate::support::*;

/// 12.5 by 8.8 cm.
const PASSPORT: &str = "cx='4500000' cy='3168000'";
/// 6 by 2.5 cm.
const LOGO: &str = "cx='2160000' cy='900000'";

/// With a logo's file. Its second page has this run.
fn letter(run: &str, more: &[(&str, &[u8])]) -> Vec<u8> {
    let body = format!(
        "<w:p><w:r><w:t>{}</w:t><w:br w:type='page'/></w:r></w:p>\
        <w:p><w:r>{run}</w:r><w:r><w:t>Proefsma</w:t></w:r></w:p>",
        prose()
    );
    let logo = b"\x89PNG".repeat(2000);
    let mut parts = vec![("word/document.xml", body.as_bytes()), ("word/media/logo.png", logo.as_slice())];
    parts.extend_from_slice(more);
    zip(&parts)
}

fn drawing(size: &str) -> String {
    format!("<w:drawing><wp:inline><wp:extent {size}/><a:blip r:embed='a'/></wp:inline></w:drawing>")
}

/// The pages that are partly read for a picture. None if it is clean.
#[track_caller]
fn pictured(screening: Screening) -> Option<Vec<u32>> {
    if screening.state() == State::Clean {
        return None;
    }
    assert_eq!((screening.state(), screening.reason()), (State::PartlyRead, Some(Reason::Picture)));
    Some(screening.unread()[0].pages.clone())
}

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

#[test]
fn a_scan_that_is_pasted_in_word_is_named_and_a_letterhead_is_not() {
    let (passport, pages) = (drawing(PASSPORT), "<Pages>3</Pages>".as_bytes());
    assert_eq!(pictured(screened(letter(&passport, &[]))), Some(vec![2]));
    assert_eq!(pictured(screened(letter(&passport, &[("docProps/app.xml", pages)]))), Some(vec![]));
    assert_eq!(pictured(screened(letter(&drawing(LOGO), &[]))), None);
    assert_eq!(pictured(screened(letter("", &[("word/header1.xml", passport.as_bytes())]))), None);
}

#[test]
fn ocr_reads_a_pasted_scan_unless_it_cannot_take_its_format() {
    let ocr = |picture: &[u8]| {
        let text = if picture.ends_with(b"scan") { "BSN 999990019" } else { "Gemeente" };
        Some(format!("level\n5\t1\t1\t1\t1\t1\t0\t10\t90\t30\t95\t{text}\n"))
    };
    let with = |file: &[u8]| screen("stuk", letter(&drawing(PASSPORT), &[("word/media/a", file)]), Some(&ocr));
    assert_eq!(signals(&with(b"\x89PNG scan")), "bsn@-");
    assert_eq!(pictured(with(b"\x89PNG foto")), None);
    assert_eq!(pictured(with(b"\x01\0\0\0 EMF")), Some(vec![2]));
}

#[test]
fn a_scan_that_is_pasted_in_an_open_document_is_named_and_a_logo_is_not() {
    let with = |frame: &str| {
        let content = format!(
            "<text:p>{}</text:p><text:soft-page-break/><text:p><draw:frame {frame}><draw:image/></draw:frame></text:p>",
            prose()
        );
        pictured(screened(zip(&[("content.xml", content.as_bytes()), ("Pictures/a.png", &[0; 9000])])))
    };
    assert_eq!(with("svg:width='8.56cm' svg:height='54mm'"), Some(vec![2]));
    assert_eq!(with("svg:width='5in' svg:height='3.5in' text:anchor-page-number='1'"), Some(vec![1]));
    assert_eq!(with("svg:width='6cm' svg:height='2.5cm'"), None);
}

#[test]
fn a_scan_that_is_pasted_in_a_workbook_is_named_and_a_logo_is_not() {
    let with = |anchors: &str| {
        let parts = [
            ("xl/worksheets/_rels/b.xml.rels", "<Relationship Target='../drawings/drawing1.xml'/>".as_bytes()),
            ("xl/drawings/drawing1.xml", anchors.as_bytes()),
            ("xl/media/a.png", [0_u8; 9000].as_slice()),
        ];
        pictured(screened(xlsx("", &parts)))
    };
    let anchor = |content: &str, size: &str| {
        format!("<xdr:twoCellAnchor>{content}<a:xfrm><a:ext {size}/></a:xfrm></xdr:twoCellAnchor>")
    };
    let (picture, no_size) = ("<a:blip><a:extLst><a:ext uri='a'/></a:extLst></a:blip>", "cx='0' cy='0'");
    assert_eq!(with(&anchor(picture, PASSPORT)), Some(vec![2]));
    assert_eq!(with(&anchor(picture, no_size)), Some(vec![2]));
    assert_eq!(with(&(anchor("<xdr:sp/>", PASSPORT) + &anchor(picture, LOGO))), None);
    assert_eq!(
        with(&format!("<xdr:oneCellAnchor><xdr:ext {LOGO}/>{picture}<a:ext {no_size}/></xdr:oneCellAnchor>")),
        None
    );
    let in_cell = [("xl/richData/richValueRel.xml", "<rel/>".as_bytes())];
    assert_eq!(pictured(screened(xlsx("", &in_cell))), Some(vec![]));
}

fn text_box(attributes: &str) -> String {
    let text = "<v:textbox><w:txbxContent><w:p><w:r><w:t>Zie bijlage</w:t></w:r></w:p></w:txbxContent></v:textbox>";
    format!("<v:shape type='#_x0000_t202' style='position:absolute' {attributes}>{text}</v:shape>")
}

#[test]
fn a_shape_with_a_stamp_may_cover_text_and_a_text_box_does_not() {
    let with = |kind: &str, runs: &[&str]| {
        let runs: String = runs.iter().map(|run| format!("<w:r><w:t>{run}</w:t></w:r>")).collect();
        let text = format!("<w:txbxContent><w:p>{runs}</w:p></w:txbxContent>");
        let shape =
            format!("<wp:anchor><wps:wsp><wps:spPr><a:prstGeom prst='{kind}'/></wps:spPr>{text}</wps:wsp></wp:anchor>");
        let old_shape = format!("<v:rect style='position:absolute'><v:textbox>{text}</v:textbox></v:rect>");
        [screened(letter(&shape, &[])).reason(), in_compatibility_mode(&old_shape).reason()]
    };
    assert_eq!(with("rect", &["5.1", ".2e"]), [Some(Reason::FloatingShape); 2]);
    assert_eq!(with("ellipse", &[]), [Some(Reason::FloatingShape); 2]);
    assert_eq!(with("rect", &["Aan de leden van de raad"]), [None; 2]);
}

fn in_compatibility_mode(shape: &str) -> Screening {
    screened(letter(&format!("<w:pict>{shape}</w:pict>"), &[]))
}

#[test]
fn an_old_shape_that_floats_over_the_text_may_cover_it() {
    let shapes = [
        "<v:rect style='position:absolute' fillcolor='black'/>",
        "<v:roundrect style='width:90pt; position: absolute; z-index:2'><w10:wrap anchorx='page'/></v:roundrect>",
        "<v:shape type='#_x0000_t202' style='position:absolute'>\
        <v:textbox><w:txbxContent><w:p/></w:txbxContent></v:textbox></v:shape>",
        "<v:group style='position:absolute'><v:rect fillcolor='black'/><v:rect filled='f'/></v:group>",
        &text_box("fillcolor='black [3213]'"),
    ];
    for shape in shapes {
        let screening = in_compatibility_mode(shape);
        assert_eq!(
            (screening.state(), screening.reason()),
            (State::PartlyRead, Some(Reason::FloatingShape)),
            "{shape}"
        );
    }
}

#[test]
fn an_old_shape_that_hides_nothing_is_left_alone() {
    let shapes = [
        "<v:rect style='width:0;height:1.5pt' o:hr='t' fillcolor='#a0a0a0'/>",
        "<v:rect style='position:absolute;z-index:-251658752' fillcolor='black'/>",
        "<v:rect style='position:absolute'><v:fill on='f'/></v:rect>",
        "<v:rect style='position:absolute' fillcolor='black'><w10:wrap type='square'/></v:rect>",
        "<v:shape type='#_x0000_t32' style='position:absolute' o:connectortype='straight'/>",
        "<v:group style='width:90pt;height:20pt'><v:rect style='position:absolute' fillcolor='black'/></v:group>",
        "<v:group style='position:absolute'><v:rect fillcolor='black'/><w10:wrap type='topAndBottom'/></v:group>",
        &text_box("filled='f' fillcolor='black'"),
        &text_box("fillcolor='white [3212]'"),
        &text_box(""),
    ];
    for shape in shapes {
        assert_eq!(in_compatibility_mode(shape).state(), State::Clean, "{shape}");
    }
    let cover = "<w:pict><v:rect style='position:absolute' fillcolor='silver'/></w:pict>";
    assert_eq!(screened(letter("", &[("word/header1.xml", cover.as_bytes())])).state(), State::Clean);
    let twin = format!("<mc:AlternateContent><mc:Choice/><mc:Fallback>{cover}</mc:Fallback></mc:AlternateContent>");
    assert_eq!(screened(letter(&twin, &[])).state(), State::Clean);
}

#[test]
fn an_old_picture_counts_by_its_size_too() {
    let with = |size: &str| {
        let shape =
            format!("<v:shape type='#_x0000_t75' style='position:absolute;{size}'><v:imagedata r:id='a'/></v:shape>");
        pictured(in_compatibility_mode(&shape))
    };
    assert_eq!(with("width:354pt;height:3.5in"), Some(vec![2]));
    assert_eq!(with("width:170pt;height:70.5pt"), None);
}
