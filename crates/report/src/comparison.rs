//! A comparison for scripts and spreadsheets. The field names are public.

use ori_engine::compare::{Compared, Comparison, Difference, Group, Hand, SheetRead};
use ori_sheet::{Cell, Column};
use ori_text::{Lang, rfc3339};
use serde_json::{Value, json};

use crate::json::key;
use crate::{PRODUCT, VERSION, gaps_json};

pub const COLUMNS: &[Column] = &[
    Column { name: "difference", width: 18 },
    Column { name: "organisatiecode", width: 18 },
    Column { name: "resourceType", width: 18 },
    Column { name: "bronidentificatie", width: 30 },
    Column { name: "heldIn", width: 30 },
    Column { name: "retractedAt", width: 20 },
    Column { name: "note", width: 70 },
];

pub fn json(comparison: &Comparison, lang: Lang) -> Value {
    let side = |side: &Compared| {
        json!({
            "name": side.name,
            "kind": side.kind,
            "leftOut": side.left_out,
            "withoutKey": side.without_key,
            "lacksHistory": side.lacks_history,
            "sheets": side.read.sheets.iter().map(sheet).collect::<Value>(),
            "unreadSheets": side.read.unread_sheets,
            "rowNotes": side.read.notes.iter().map(|(note, rows)| json!({ "note": note, "rows": rows })).collect::<Value>(),
        })
    };
    let mut report = json!({
        "product": PRODUCT,
        "version": VERSION,
        "comparedAt": rfc3339(comparison.at),
        "left": side(&comparison.sides[0]),
        "right": side(&comparison.sides[1]),
        "organisaties": comparison.organisations,
        "resourceTypes": comparison.resource_types,
        "contentCompared": !comparison.is_by_key_only(),
        "verdict": lang.compare_verdict(comparison),
        "notCovered": gaps_json(&comparison.verdict(), lang),
        "equal": comparison.equal,
        "unsettled": comparison.unsettled,
    });
    for group in Group::ALL {
        report[group_name(group)] = comparison.group(group).map(difference_json).collect();
    }
    report
}

fn sheet(sheet: &SheetRead) -> Value {
    json!({
        "name": sheet.name,
        "columns": {
            "bronidentificatie": sheet.id,
            "organisatiecode": sheet.organisation,
            "resourceType": sheet.resource_type,
            "op": sheet.op,
        },
        "rows": sheet.rows,
        "firstRow": sheet.first_row,
        "lastRow": sheet.last_row,
    })
}

fn difference_json(difference: Difference) -> Value {
    let mut entry = key(difference.key());
    if let Difference::Held(held) = difference {
        entry["heldBy"] = json!(held.held_by);
    }
    entry
}

fn group_name(group: Group) -> &'static str {
    match group {
        Group::RetractedButHeld => "retractedButHeld",
        Group::Different => "different",
        Group::Only(Hand::Left) => "onlyLeft",
        Group::Only(Hand::Right) => "onlyRight",
    }
}

/// One for each difference, under [`COLUMNS`].
pub fn rows(comparison: &Comparison, lang: Lang) -> impl Iterator<Item = Vec<Cell>> {
    let row = move |group: Group, difference: Difference| {
        let (key, (holder, retracted_at)) = (
            difference.key(),
            match (difference, group) {
                (Difference::Held(held), _) => (Some(held.held_by), held.retracted_at),
                (_, Group::Only(hand)) => (Some(hand), None),
                _ => (None, None),
            },
        );
        let texts = [group_name(group), &key.organisatiecode, &key.resource_type, &key.bronidentificatie];
        let mut cells = Vec::from(texts.map(|text| Cell::Text(text.into())));
        cells.extend([
            Cell::text(holder.map(|hand| lang.side(hand.of(&comparison.sides)))),
            Cell::moment(retracted_at),
            Cell::Text(lang.difference(comparison, difference)),
        ]);
        cells
    };
    Group::ALL.into_iter().flat_map(move |group| comparison.group(group).map(move |difference| row(group, difference)))
}
