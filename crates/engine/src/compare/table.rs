//! The key columns of a table, as people save it: under a title, between empty rows, with any separator.

use super::FileError;
use crate::table_file::{DELIMITERS, HEADER_ROWS, letters, separated_lines, unguarded};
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
pub(super) struct TableRow {
    pub number: u32,
    pub id: String,
    pub organisation: String,
    pub resource_type: String,
    pub op: String,
}

pub(super) fn read_workbook(sheets: Vec<Vec<Line>>) -> Result<Vec<TableRow>, FileError> {
    let sheets: Vec<_> = sheets.into_iter().filter_map(|lines| Some((Header::among(&lines)?, lines))).collect();
    // A long list goes on in the next sheet. One with other columns is about something else.
    let best = sheets.iter().map(|(header, _)| header.strength()).max().ok_or(FileError::NoKeys)?;
    let alike = sheets.into_iter().filter(|(header, _)| header.strength() == best);
    Ok(alike.flat_map(|(header, lines)| header.rows(lines)).collect())
}

pub(super) fn read_separated(text: &str) -> Result<Vec<TableRow>, FileError> {
    let lines = |delimiter| separated_lines(text, delimiter);
    let header_with =
        |delimiter: u8| Some((Header::among(&Vec::from_iter(lines(delimiter).take(HEADER_ROWS)))?, delimiter));
    let headers = DELIMITERS.into_iter().rev().filter_map(header_with);
    let (header, delimiter) = headers.max_by_key(|(header, _)| header.strength()).ok_or(FileError::NoKeys)?;
    Ok(header.rows(lines(delimiter).collect()))
}

struct Header {
    line: usize,
    /// Of the id, the organisation, the type and the operation.
    columns: [Option<usize>; 4],
    /// The place of the id's heading in `ID`.
    doubt: usize,
}

impl Header {
    fn among(lines: &[Line]) -> Option<Self> {
        let of_line = |(line, (_, cells)): (usize, &Line)| {
            let names: Vec<String> = cells.iter().map(|cell| letters(cell)).collect();
            let column = |known: &[&str]| known.iter().find_map(|known| names.iter().position(|name| name == known));
            let doubt = ID.iter().position(|known| names.iter().any(|name| name == known))?;
            Some(Self { line, columns: [ID, ORGANISATION, TYPE, OP].map(column), doubt })
        };
        lines.iter().enumerate().take(HEADER_ROWS).rev().filter_map(of_line).max_by_key(Self::strength)
    }

    fn strength(&self) -> (usize, std::cmp::Reverse<usize>) {
        (self.columns.iter().flatten().count(), std::cmp::Reverse(self.doubt))
    }

    fn rows(&self, lines: Vec<Line>) -> Vec<TableRow> {
        let values =
            |cells: &[String]| self.columns.map(|column| unguarded(column.and_then(|column| cells.get(column))));
        let headings = values(&lines[self.line].1);
        let filled =
            lines.iter().skip(self.line + 1).filter(|(_, cells)| cells.iter().any(|cell| !cell.trim().is_empty()));
        // Lists that were pasted together repeat their header.
        let rows = filled.map(|(number, cells)| (*number, values(cells))).filter(|(_, values)| *values != headings);
        rows.map(|(number, [id, organisation, resource_type, op])| TableRow {
            number,
            id,
            organisation,
            resource_type,
            op,
        })
        .collect()
    }
}
