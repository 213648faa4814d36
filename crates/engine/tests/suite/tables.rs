//! Users' tables: no row or sheet is dropped in silence, and no file is refused for one cell.

use ori_engine::compare::{CompareError, Comparison, FileError, Input, compare};
use ori_engine::{Gap, Grade, RowNote};
use ori_import::UserFile;

use crate::support::world::*;
use crate::support::*;

/// Of Súdwest-Fryslân, 4401 and 4402 are live and 4403 is redacted.
fn compared_with(file: UserFile) -> Result<Comparison, CompareError> {
    let world = World::new();
    world.write(|[source, ..]| ["4401", "4402", "4403"].map(|id| source.upsert(A, id, id)));
    world.write(|[source, ..]| source.redact(A, "4403"));
    world.tamper(|_, response| response.text = response.text.replace("Proefdorp gm0001", "Súdwest-Fryslân"));
    let inputs = [Input::Feed(world.feed(0).into()), Input::File { name: "lijst".into(), file }];
    world.web.time.run(compare(&world, inputs)).map(|(comparison, _)| comparison)
}

fn compared(text: &str) -> Comparison {
    compared_with(UserFile::read(text.as_bytes())).unwrap_or_else(|error| panic!("{text}: {error:?}"))
}

/// How many are equal, retracted but held, only in the feed and only in the file.
fn counts(comparison: &Comparison) -> [usize; 4] {
    [
        comparison.equal as usize,
        comparison.retracted_but_held.len(),
        comparison.only_left.len(),
        comparison.only_right.len(),
    ]
}

fn notes(comparison: &Comparison) -> Vec<(RowNote, Vec<u32>)> {
    comparison.sides[1].read.notes.clone().into_iter().collect()
}

#[test]
fn every_way_to_list_the_three_gives_the_same() {
    let page = |id| format!("https://bron.example/portaal/gm0001/informatieobject/{id}");
    let lists = [
        "id;titel\n4401;\"Nota zonder einde\n4402;Brief\n4403;Bezwaar\n".to_owned(),
        "id;titel\n4401;\"Nota\n4402;\"Brief\n4403;\"Twee\nregels\"\n".into(),
        "ID;Kenmerk\n1;4401\n2;4402\n3;4403".into(),
        "ID;Documentnummer\n1;4401\n2;4402\n3;4403".into(),
        "Kenmerk;Ons nummer\nRV-1;4401\nRV-2;4402\nRV-3;4403".into(),
        "Stukken 2026\n\nStuk;Titel\n4401;Nota\n4402;Brief\n4403;Bezwaar".into(),
        "id;x\n4.401;\n4.402;\n4 403;".into(),
        "id;gemeente\n4401;Sudwest-Fryslan\n4402;Gemeente Súdwest Fryslân\n4403;https://identifier.overheid.nl/tooi/id/gemeente/gm0001".into(),
        "4401\n4402\n4403\n".into(),
        "4401, 4402, 4403".into(),
        "4401\nid\n4402\n4403".into(),
        "[\"4401\", 4402, \"4403\"]".into(),
        r#"{"results": [{"bronidentificatie": "4401"}, {"bronidentificatie": "4402"}, {"bronidentificatie": "4403"}], "hasMore": false}"#.into(),
        "gm0001/Informatieobject/4401\ngm0001/Informatieobject/4402\ngm0001/informatieobject/4403".into(),
        [4401, 4402, 4403].map(page).join("\r\n"),
    ];
    for list in lists {
        assert_eq!(counts(&compared(&list)), [2, 1, 0, 0], "{list}");
    }
}

#[test]
fn every_sheet_with_ids_is_read_and_the_result_says_what_was_used() {
    let sheet = |name: &str, rows: &[&[&str]]| {
        (
            name.to_owned(),
            (1..).zip(rows.iter().map(|cells| cells.iter().map(|cell| cell.to_string()).collect())).collect(),
        )
    };
    let sheets = vec![
        sheet("Uitleg", &[&["Stukken van de raad"]]),
        sheet("2025", &[&["Nr", "Kenmerk", "Gemeente"], &["1", "4401", "gm0001"], &["2", "4402", "gm0001"]]),
        sheet("2026", &[&["id"], &["4403"]]),
    ];
    let comparison = compared_with(UserFile::Workbook(sheets)).unwrap();
    assert_eq!(counts(&comparison), [2, 1, 0, 0]);
    let read = comparison.sides[1]
        .read
        .sheets
        .iter()
        .map(|sheet| (sheet.name.as_deref(), sheet.id.as_deref(), sheet.first_row, sheet.last_row));
    assert_eq!(Vec::from_iter(read), [(Some("2025"), Some("Kenmerk"), 2, 3), (Some("2026"), Some("id"), 2, 2)]);
    assert_eq!(comparison.verdict().gaps(), [Gap::SheetUnread("Uitleg".into())]);
}

#[test]
fn another_councils_row_is_left_out() {
    for list in ["id;GemeentecodeGM\n4401;GM0001\n4402;GM0363", "id;Gemeentenaam\n4401;Súdwest-Fryslân\n4402;Amsterdam"]
    {
        let comparison = compared(list);
        assert_eq!((counts(&comparison), comparison.sides[1].left_out), ([1, 0, 1, 0], 1), "{list}");
    }
}

#[test]
fn a_row_may_say_in_dutch_that_it_is_retracted() {
    let comparison = compared("id;op\n4401;\n4402;Verwijderd\n4403;verwijderd\n4404;misschien");
    assert_eq!((counts(&comparison), notes(&comparison)), ([1, 1, 0, 1], vec![(RowNote::UnknownOp, vec![5])]));
}

#[test]
fn a_row_that_cannot_be_used_is_counted_aloud() {
    let comparison =
        compared("id;Soort;Gemeente\n4401;Raadsvoorstel;gm0001\n4402;;gm0001\n77;;Littenseradiel\n1,23E+11;;gm0001");
    let expected =
        [(RowNote::RoundedId, vec![5]), (RowNote::OtherOrganisation, vec![4]), (RowNote::UnknownType, vec![2])];
    assert_eq!((counts(&comparison), notes(&comparison)), ([2, 0, 0, 0], expected.into()));
    assert_eq!(comparison.verdict().grade(), Grade::Unknown);
}

#[test]
fn a_list_of_municipalities_gives_those_that_the_feed_lacks() {
    for list in [
        "Gemeentenaam;Inwoners\nSúdwest-Fryslân;4401\nHarlingen;16000\nWaadhoeke;47000",
        "Harlingen\nSudwest Fryslan\nWaadhoeke",
    ] {
        let comparison = compared(list);
        let lacking = Vec::from_iter(comparison.only_right.iter().map(|key| key.organisatiecode.as_str()));
        assert_eq!(
            (comparison.equal, lacking, comparison.only_left.len()),
            (1, vec!["Harlingen", "Waadhoeke"], 0),
            "{list}"
        );
    }
}

#[test]
fn windows_1252_is_named_as_the_cause() {
    let error = compared_with(UserFile::read(b"id;gemeente\n4401;gm0001\n4402;S\xfadwest-Frysl\xe2n")).unwrap_err();
    assert_eq!(error, CompareError::File("lijst".into(), FileError::NotUtf8(3)));
}

#[test]
fn a_line_that_is_not_json_is_named() {
    let record = |id: u32| {
        format!(
            r#"{{"sequenceNumber":{id},"op":"delete","resourceType":"Informatieobject","resource":{{"organisatiecode":"gm0001","bronidentificatie":"{id}"}}}}"#
        )
    };
    let comparison = compared(&[record(1), String::new(), record(2), "{\"sequenceNu".into(), record(3)].join("\n"));
    assert_eq!(notes(&comparison), [(RowNote::NotJson, vec![4])]);
}
