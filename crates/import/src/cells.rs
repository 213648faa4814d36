//! The cells of a table as people save it.

use crate::user_file::Line;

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

/// In lower case and without anything else, so that headings and names match however they are spelled.
pub fn letters(text: &str) -> String {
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
