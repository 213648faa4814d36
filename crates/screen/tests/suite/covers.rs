//! Ways to cover text, and what only looks like one, as editors of PDFs write them.

use ori_screen::Reason;

use crate::support::*;

const BOX: &str = "70 696 300 14 re ";
const RESOURCES: &str = "/ColorSpace<</Spot[/Separation/Zwart/DeviceGray<</FunctionType 2/Domain[0 1]/C0[1]/C1[0]/N 1>>]\
    /Listed[/Indexed/DeviceRGB 1<000000ffffff>]>>\
    /ExtGState<</Faint<</ca 0.3>>/Marker<</BM/Multiply>>>>/XObject<</Box 9 0 R>>/Pattern<</Dense 10 0 R/Sparse 11 0 R>>\
    /Properties<</Off 12 0 R>>";

fn signals_of(page: &str) -> String {
    let tile = "/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 8 8]/XStep 8/YStep 8/Resources<<>>";
    let objects = [
        stream(9, "/Subtype/Form/BBox[0 0 150 7]/Matrix[2 0 0 2 70 696]/Group<</S/Transparency>>", "0 0 150 7 re f"),
        stream(10, tile, "0 0 8 8 re f"),
        stream(11, tile, "0.3 w 0 0 m 8 8 l S"),
        "12 0 obj<</Type/OCG/Name(Uit)>>endobj\n".into(),
    ];
    let file = pdf_with(page, RESOURCES, &objects.concat());
    signals(&screened(file.replace("/Catalog", "/Catalog/OCProperties<</OCGs[12 0 R]/D<</OFF[12 0 R]>>>>")))
}

#[test]
fn what_is_painted_over_a_name_hides_it() {
    let covers = [
        format!("0.1 0.1 0.13 rg {BOX}f"),
        format!("0 0 0 1 k {BOX}B"),
        format!("/Spot cs 1 scn {BOX}f"),
        format!("/Listed cs 1 sc {BOX}f"),
        format!("/Pattern cs /Dense scn {BOX}f"),
        format!("/Marker gs {BOX}f"),
        format!("{BOX}W n 0 0 600 800 re f"),
        "370 710 -300 -14 re f".into(),
        "70 699.5 300 6.5 re f".into(),
        "/Box Do".into(),
        format!(
            "0.7 g {BOX}f {}",
            String::from_iter((70..170).step_by(3).map(|x| format!("{x} 696 m {} 710 l S ", x + 9)))
        ),
        format!("{BOX}f 1 g {}", line("Gegevens van derden")),
    ];
    for cover in covers {
        assert_eq!(signals_of(&(line("Quirine Proefsma") + &cover)), "hidden-text@1", "{cover}");
    }
}

#[test]
fn what_leaves_a_name_legible_does_not() {
    let covers = [
        format!("{BOX}S"),
        format!("/Faint gs {BOX}f"),
        format!("/Marker gs 1 1 0 rg {BOX}f"),
        format!("/Pattern cs /Sparse scn {BOX}f"),
        format!("/OC /Off BDC {BOX}f EMC"),
        "/Faint gs /Box Do".into(),
        format!("{BOX}f 1 g {}", line("Quirine Proefsma")),
        "90 0 1 800 re f".into(),
        "BT /F 30 Tf 7 Tr 300 700 Td (Kop) Tj ET 0 0 600 800 re f".into(),
    ];
    for cover in covers {
        assert_eq!(signals_of(&(line("Quirine Proefsma") + &cover)), "", "{cover}");
    }
}

#[test]
fn an_annotation_that_leaves_its_drawing_to_the_viewer() {
    let with = |members: &str| {
        let annotation = format!("/Annots[<</Rect[70 694 200 712]/C[0]{members}>>]/Contents");
        signals(&screened(pdf_with(&line("Proefsma"), "", "").replace("/Contents", &annotation)))
    };
    assert_eq!(with("/Subtype/Ink/BS<</W 12>>"), "hidden-text@1");
    assert_eq!(with("/Subtype/Square/IC[0]/AP null"), "hidden-text@1");
    assert_eq!(with("/Subtype/Ink/BS<</W 2>>"), "");
    assert_eq!(with("/Subtype/Square/IC[0]/F 2"), "");
}

#[test]
fn white_text_is_white_in_any_colour_space() {
    for (ink, is_white) in [
        ("0 0 0 0 k", true),
        ("/Spot cs 0 scn", true),
        ("/Listed cs 1 sc", true),
        ("/Spot cs 1 scn", false),
        ("/Listed cs 0 sc", false),
    ] {
        assert_eq!(
            signals_of(&format!("{ink} {}", line("Proefsma"))),
            if is_white { "hidden-text@1" } else { "" },
            "{ink}"
        );
    }
}

#[test]
fn a_box_over_what_gives_nothing_away_is_no_failure() {
    let under_box = |text| signals_of(&format!("{}{BOX}f", line(text)));
    let registry = "Case 1:26-cv-00012-AB Document 7-1 Filed 03/04/26 Page 2 of 9 PageID #: 31";
    for text in ["XXX XX XXXX", "3/4/202", "04/2026", "Pagina 2 van 9", "REDACTED", "________, ____", registry] {
        assert_eq!(under_box(text), "", "{text}");
    }
    for text in ["123-45-6789", "06-12345678", "Proefsma, pagina 2", "$12,500"] {
        assert_eq!(under_box(text), "hidden-text@1", "{text}");
    }
}

#[test]
fn text_keeps_its_place_under_every_operator_that_moves_it() {
    // Each puts "Proefsma" at 172 650.
    let texts = [
        "72 700 Td 25 TL T* 100 0 Td (Proefsma) '",
        "72 700 Td 0 -25 TD 100 0 Td 0 0 (Proefsma) \"",
        "72 650 Td [(a) -9400 (Proefsma)] TJ",
        "72 650 Td 44 Tc (ab) Tj 0 Tc (Proefsma) Tj",
        "72 650 Td 88 Tw (a ) Tj (Proefsma) Tj",
        "112 640 Td 10 Ts 1000 Tz (a) Tj 100 Tz (Proefsma) Tj",
        "/F 1 Tf 10 0 0 10 172 650 Tm (Proefsma) Tj",
    ];
    for text in texts {
        // Only the last three letters, so that one letter's width counts.
        assert_eq!(signals_of(&format!("BT /F 10 Tf {text} ET 202 647 18 12 re f")), "hidden-text@1", "{text}");
    }
}

#[test]
fn a_bookmark_keeps_what_was_removed_from_the_page() {
    let bookmarks =
        "9 0 obj<</Title(Inleiding)/Next 10 0 R>>endobj 10 0 obj<</Title(BSN 999990019)/Next 9 0 R>>endobj\n";
    let file = pdf_with(&line("Nota"), "", bookmarks).replace("/Catalog", "/Catalog/Outlines<</First 9 0 R>>");
    assert_eq!(signals(&screened(file)), "bsn@-");
}

#[test]
fn an_earlier_revision_keeps_what_an_editor_replaced() {
    let end = "trailer<</Root 1 0 R>>\nstartxref\n1\n%%EOF\n";
    let saved = |texts: &[&str]| {
        let revisions = texts.iter().map(|text| stream(4, "", &line(text)) + end);
        screened(pdf_with("", "", "") + &String::from_iter(revisions))
    };
    assert_eq!(signals(&saved(&["BSN 999990019", "BSN"])), "bsn@- hidden-text@-");
    assert_eq!(signals(&saved(&["BSN 999990019", "Het BSN 999990019"])), "bsn@1");
    assert_eq!(signals(&saved(&["GEHEIM", "Nota"])), "");
    assert_eq!(saved(&["Nota"; 52]).reason(), Some(Reason::TooComplex));
}
