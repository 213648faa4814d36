//! The key columns of a table, as people save it: under a title, between empty rows, with any separator.

use std::io::Cursor;

use calamine::{Reader, Xlsx};

use super::FileError;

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

const DELIMITERS: [u8; 4] = [b';', b',', b'\t', b'|'];
/// How far down the header is looked for.
const HEADER_ROWS: usize = 50;

/// Each value is trimmed, and empty if the table lacks it.
pub(super) struct TableRow {
    pub number: u32,
    pub id: String,
    pub organisation: String,
    pub resource_type: String,
    pub op: String,
}

type Line = (u32, Vec<String>);

pub(super) fn read_workbook(bytes: &[u8]) -> Result<Vec<TableRow>, FileError> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|_| FileError::OtherFormat)?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        let Ok(mut cells) = workbook.worksheet_cells_reader(&name) else { continue };
        // Cell by cell, since one stray cell in a far corner would make the whole range enormous.
        let mut lines: Vec<Line> = Vec::new();
        while let Some(cell) = cells.next_cell().map_err(|_| FileError::OtherFormat)? {
            let (row, column) = cell.get_position();
            let text = calamine::Data::from(cell.get_value().clone()).to_string();
            if text.is_empty() || column > u32::from(u8::MAX) {
                continue;
            }
            if lines.last().is_none_or(|(number, _)| *number != row + 1) {
                lines.push((row + 1, Vec::new()));
            }
            let (_, line) = lines.last_mut().expect("one was just added");
            line.resize(column as usize, String::new());
            line.push(text);
        }
        sheets.extend(Header::among(&lines).map(|header| (header, lines)));
    }
    // A long list goes on in the next sheet. One with other columns is about something else.
    let best = sheets.iter().map(|(header, _)| header.strength()).max().ok_or(FileError::NoKeys)?;
    let alike = sheets.into_iter().filter(|(header, _)| header.strength() == best);
    Ok(alike.flat_map(|(header, lines)| header.rows(lines)).collect())
}

pub(super) fn read_separated(text: &str) -> Result<Vec<TableRow>, FileError> {
    let lines = |delimiter: u8| {
        let reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let numbered = |record: csv::StringRecord| {
            // The position lies before any empty lines.
            let skipped = |byte: u64| {
                text[byte as usize..]
                    .bytes()
                    .take_while(|byte| b"\r\n".contains(byte))
                    .filter(|byte| *byte == b'\n')
                    .count()
            };
            let number = record.position().map_or(0, |position| position.line() as usize + skipped(position.byte()));
            (number as u32, record.iter().map(str::to_owned).collect())
        };
        reader.into_records().flatten().map(numbered)
    };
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

pub(super) fn letters(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Less what an export puts around a value to keep a spreadsheet from interpreting it.
fn unguarded(cell: Option<&String>) -> String {
    let text = cell.map_or("", |cell| cell.trim());
    let quoted = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    let marked = || {
        text.strip_prefix('\'')
            .filter(|rest| rest.starts_with(|first: char| "=+-@".contains(first) || first.is_ascii_digit()))
    };
    quoted.or_else(marked).unwrap_or(text).to_owned()
}
