//! Plain text, which may be a table with a separator or with spaces.

use csv::{ReaderBuilder, StringRecord};
use encoding_rs::{UTF_8, WINDOWS_1252};

use crate::layout::{Cell, Line};
use crate::signals::Signals;
use crate::{Reason, limits};

const SEPARATORS: [u8; 4] = *b"\t;|,";
const SAMPLE_BYTES: usize = 64 << 10;
/// The end of an old file, and the start of a terminal's colour.
const HARMLESS_CONTROLS: [char; 2] = ['\x1a', '\x1b'];
const WEB_PAGES: [&str; 4] = ["<!doctype html", "<html", "<head", "<body"];
/// Text in which the words are encoded: RTF, PostScript and XML.
const OTHER_FORMATS: [&str; 3] = ["{\\rtf", "%!", "<?xml"];

/// `should_be_binary` says that the file's name promises a PDF or the like.
pub fn read(bytes: &[u8], should_be_binary: bool, signals: &mut Signals) -> Result<(), Reason> {
    // A byte order mark overrules either.
    let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let (text, _, is_malformed) = encoding.decode(bytes);
    let start = text[..text.floor_char_boundary(4096)].trim_start().to_lowercase();
    let is_odd = |letter: &char| letter.is_control() && !letter.is_whitespace() && !HARMLESS_CONTROLS.contains(letter);
    let is_binary = start.chars().filter(is_odd).count() > 3 + start.len() / 20;
    match start.as_str() {
        _ if is_binary => return Err(if should_be_binary { Reason::Damaged } else { Reason::UnknownFormat }),
        _ if start.starts_with('<') && WEB_PAGES.iter().any(|tag| start.contains(tag)) => {
            return Err(Reason::NotTheFile);
        }
        _ if OTHER_FORMATS.iter().any(|format| start.starts_with(format)) => return Err(Reason::UnknownFormat),
        _ if should_be_binary => return Err(Reason::NotTheFile),
        _ => {}
    }
    if is_malformed || text.chars().any(|letter| is_odd(&letter)) {
        signals.skip(Reason::Damaged, None);
    }
    if text.contains("Content-Transfer-Encoding: base64") {
        signals.skip(Reason::Attachments, None);
    }
    let (separator, mut cells) = (separator(&text), 0);
    for (page, text) in (1..).zip(text.split('\u{c}')) {
        if page as usize > limits::PAGES {
            return Err(Reason::TooManyPages);
        }
        let mut lines = Vec::new();
        let rows: Box<dyn Iterator<Item = Line>> = match separator {
            Some(separator) => Box::new(rows_of(text, separator)),
            None => Box::new(lines_of(text)),
        };
        for line in rows {
            cells += line.cells.len();
            if cells > limits::CELLS {
                signals.read_page(Some(page), &lines);
                return Err(Reason::TooComplex);
            }
            lines.push(line);
        }
        signals.read_page(Some(page), &lines);
    }
    Ok(())
}

pub fn lines_of(text: &str) -> impl Iterator<Item = Line> {
    let cells = |line: &str| if line.contains('\t') { in_columns(line.split('\t')) } else { aligned(line) };
    Line::rows(text.lines().flat_map(|line| line.split('\r')).map(cells))
}

fn rows_of(text: &str, separator: u8) -> impl Iterator<Item = Line> {
    Line::rows(records(text, separator).map(|record| in_columns(record.iter())))
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let reader =
        ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().flatten()
}

/// The first that parts half of the lines into the same number of cells.
fn separator(text: &str) -> Option<u8> {
    SEPARATORS.into_iter().find(|separator| {
        let sample = Vec::from_iter(records(&text[..text.floor_char_boundary(SAMPLE_BYTES)], *separator));
        let mut counts = Vec::from_iter(sample.iter().map(StringRecord::len));
        counts.sort_unstable();
        let is_table = |same: &[usize]| same[0] > 1 && same.len() > 1 && same.len() * 2 >= sample.len();
        // Prose has commas too, but no row of short headings.
        let is_headings = |row: &StringRecord| {
            row.iter().filter(|cell| !cell.is_empty()).count() > 1
                && row.iter().all(|cell| cell.split_whitespace().count() <= 4)
        };
        counts.chunk_by(usize::eq).any(is_table) && (*separator != b',' || sample.iter().any(is_headings))
    })
}

fn in_columns<'a>(fields: impl Iterator<Item = &'a str>) -> Vec<Cell> {
    let cell = |(column, field): (usize, &str)| {
        Cell::new(field.trim().trim_start_matches(['=', '\'']).trim_matches('"'), column as f32..column as f32 + 1.0)
    };
    fields.enumerate().filter_map(cell).take(limits::CELLS + 1).collect()
}

fn aligned(line: &str) -> Vec<Cell> {
    let mut start = 0.0;
    let cell = |part: &str| {
        let across = start..start + part.chars().count() as f32;
        start = across.end + 2.0;
        Cell::new(part, across)
    };
    line.split("  ").filter_map(cell).take(limits::CELLS + 1).collect()
}
