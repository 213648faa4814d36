//! The key columns of a table, as people save it: under a title, between empty rows, with any separator.

use std::cmp::Reverse;

use crate::cells::unguarded;
use crate::header::{Columns, Headings, Table};
use crate::user_file::Line;

/// Each in letters alone, the surest first.
const ID: &[&str] = &[
    "bronidentificatie",
    "resourcebronidentificatie",
    "bronid",
    "entityid",
    "identificatie",
    "documentid",
    "kenmerk",
    "id",
];
const ORGANISATION: &[&str] = &[
    "organisatiecode",
    "resourceorganisatiecode",
    "organisationcode",
    "organizationcode",
    "gemeentecode",
    "sourcekey",
    "organisatie",
    "organisation",
    "organization",
    "gemeente",
];
const TYPE: &[&str] = &["resourcetype", "dossiertype", "entitytype", "type", "soort"];
const OP: &[&str] = &["op"];

/// Each value is trimmed, and empty if the table lacks it.
pub struct TableRow {
    pub number: u32,
    pub id: String,
    pub organisation: String,
    pub resource_type: String,
    pub op: String,
}

/// None if no sheet has a column of ids.
pub fn read_workbook(sheets: &[Vec<Line>]) -> Option<Vec<TableRow>> {
    let tables: Vec<Table<KeyColumns>> = sheets.iter().filter_map(|lines| Table::in_lines(lines)).collect();
    // A long list goes on in the next sheet. One with other columns is about something else.
    let best = tables.iter().map(|table| table.columns.fit()).max()?;
    Some(tables.iter().filter(|table| table.columns.fit() == best).flat_map(rows).collect())
}

/// None if it has no column of ids.
pub fn read_separated(text: &str) -> Option<Vec<TableRow>> {
    Some(rows(&Table::in_text(text)?))
}

struct KeyColumns {
    /// Of the id, the organisation, the type and the operation.
    places: [Option<usize>; 4],
    /// The place of the id's heading in `ID`.
    doubt: usize,
}

impl Columns for KeyColumns {
    type Fit = (usize, Reverse<usize>);

    fn find(headings: &Headings, _: &[Line]) -> Option<Self> {
        let doubt = ID.iter().position(|heading| headings.column(heading).is_some())?;
        Some(Self { places: [ID, ORGANISATION, TYPE, OP].map(|known| headings.columns(known).next()), doubt })
    }

    fn fit(&self) -> Self::Fit {
        (self.places.iter().flatten().count(), Reverse(self.doubt))
    }
}

fn rows(table: &Table<KeyColumns>) -> Vec<TableRow> {
    let values_in = |cells: &[String]| table.columns.places.map(|place| unguarded(place.and_then(|at| cells.get(at))));
    let headings = values_in(&table.header);
    let mut rows = Vec::new();
    for (number, cells) in &table.lines {
        let values = values_in(cells);
        let is_blank = cells.iter().all(|cell| cell.trim().is_empty());
        // Lists that were pasted together repeat their header.
        if !is_blank && values != headings {
            let [id, organisation, resource_type, op] = values;
            rows.push(TableRow { number: *number, id, organisation, resource_type, op });
        }
    }
    rows
}
