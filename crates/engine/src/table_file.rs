//! The cells of a workbook or of separated text, by the row numbers that a spreadsheet shows.

use std::io::Cursor;

use calamine::{Reader, Xlsx};

pub(crate) const ZIP_START: &[u8] = b"PK\x03\x04";
pub(crate) const DELIMITERS: [u8; 4] = [b';', b',', b'\t', b'|'];
/// How far down a header is looked for.
pub(crate) const HEADER_ROWS: usize = 50;

pub(crate) type Line = (u32, Vec<String>);

/// None unless it is an XLSX workbook that opens.
pub(crate) fn sheets(bytes: &[u8]) -> Option<Vec<Vec<Line>>> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).ok()?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        let Ok(mut cells) = workbook.worksheet_cells_reader(&name) else { continue };
        // Cell by cell, since one stray cell in a far corner would make the whole range enormous.
        let mut lines: Vec<Line> = Vec::new();
        while let Some(cell) = cells.next_cell().ok()? {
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
        sheets.push(lines);
    }
    Some(sheets)
}

pub(crate) fn separated_lines(text: &str, delimiter: u8) -> impl Iterator<Item = Line> {
    let reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    // The position lies before any empty lines.
    let skipped = |byte: u64| {
        text[byte as usize..].bytes().take_while(|byte| b"\r\n".contains(byte)).filter(|byte| *byte == b'\n').count()
    };
    reader.into_records().flatten().map(move |record| {
        let number = record.position().map_or(0, |position| position.line() as usize + skipped(position.byte()));
        (number as u32, record.iter().map(str::to_owned).collect())
    })
}

pub(crate) fn letters(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Less what an export puts around a value to keep a spreadsheet from interpreting it.
pub(crate) fn unguarded(cell: Option<&String>) -> String {
    let text = cell.map_or("", |cell| cell.trim());
    let quoted = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    let marked = || {
        text.strip_prefix('\'')
            .filter(|rest| rest.starts_with(|first: char| "=+-@".contains(first) || first.is_ascii_digit()))
    };
    quoted.or_else(marked).unwrap_or(text).to_owned()
}
