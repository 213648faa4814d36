//! The cells of a table as people save it.

use crate::user_file::Line;

/// A quote that is never closed is taken for a letter, rather than for the start of a cell that swallows other rows.
pub(crate) fn separated_lines(text: &str, delimiter: u8) -> Vec<Line> {
    let reader = |text, quoting| {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true).quoting(quoting).from_reader(str::as_bytes(text))
    };
    let (mut lines, mut rest, mut numbers) = (Vec::new(), text, LineNumbers { rest: text, number: 1 });
    let (mut records, mut record) = (reader(rest, true), csv::StringRecord::new());
    let mut start = 0;
    while records.read_record(&mut record).unwrap_or_default() {
        let end = records.position().byte() as usize;
        let onwards = rest[start..].trim_start_matches(LINE_BREAKS);
        let is_closed = |cell: &str| rest[start..end].contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        if record.iter().all(|cell| !cell.contains(LINE_BREAKS) || is_closed(cell)) {
            start = end;
        } else {
            let (line, after) = onwards.split_at(onwards.find(LINE_BREAKS).unwrap_or(onwards.len()));
            record = reader(line, false).records().flatten().next().unwrap_or_default();
            record = record.iter().map(|cell| cell.trim_matches('"')).collect();
            (rest, records, start) = (after, reader(after, true), 0);
        }
        lines.push((numbers.of(onwards), record.iter().map(str::to_owned).collect()));
    }
    lines
}

const LINE_BREAKS: [char; 2] = ['\r', '\n'];

struct LineNumbers<'a> {
    rest: &'a str,
    number: u32,
}

impl<'a> LineNumbers<'a> {
    /// Of the line with which this end of the text begins. Each is shorter than the one before.
    fn of(&mut self, rest: &'a str) -> u32 {
        let passed = &self.rest[..self.rest.len() - rest.len()];
        self.number += (passed.matches(LINE_BREAKS).count() - passed.matches("\r\n").count()) as u32;
        self.rest = rest;
        self.number
    }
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
