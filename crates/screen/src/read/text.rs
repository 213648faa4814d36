//! Plain text, which may be a table with a separator or with spaces.

use crate::layout::{Cell, Line};
use crate::signals::Signals;
use crate::{Reason, limits};

const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];
const SAMPLE_LINES: usize = 200;
const WEB_PAGES: [&str; 4] = ["<!doctype html", "<html", "<head", "<body"];
/// Text in which the words are encoded: RTF, PostScript and XML.
const OTHER_FORMATS: [&str; 3] = ["{\\rtf", "%!", "<?xml"];

/// `should_be_binary` says that the file's name promises a PDF or the like.
pub fn read(bytes: &[u8], should_be_binary: bool, signals: &mut Signals) -> Result<(), Reason> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let start = text[..text.floor_char_boundary(4096)].trim_start().to_lowercase();
    let is_odd =
        |letter: &char| letter.is_control() && !letter.is_whitespace() || *letter == char::REPLACEMENT_CHARACTER;
    let is_binary = start.contains('\0') || start.chars().filter(is_odd).count() > 4 + start.len() / 20;
    match start.as_str() {
        _ if is_binary => return Err(if should_be_binary { Reason::Damaged } else { Reason::UnknownFormat }),
        _ if start.starts_with('<') && WEB_PAGES.iter().any(|tag| start.contains(tag)) => {
            return Err(Reason::NotTheFile);
        }
        _ if OTHER_FORMATS.iter().any(|format| start.starts_with(format)) => return Err(Reason::UnknownFormat),
        _ if should_be_binary => return Err(Reason::NotTheFile),
        _ => {}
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
        for line in lines_of(text, separator) {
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

pub fn lines_of(text: &str, separator: Option<char>) -> impl Iterator<Item = Line> {
    let cells = move |line: &str| match separator.or(line.contains('\t').then_some('\t')) {
        Some(separator) => separated(line, separator),
        None => aligned(line),
    };
    let lines = text.lines().flat_map(|line| line.split('\r')).map(cells).enumerate();
    lines.filter(|(_, cells)| !cells.is_empty()).map(|(number, cells)| Line::row(number, cells))
}

/// The first that parts half of the lines into the same number of cells.
fn separator(text: &str) -> Option<char> {
    let sample = Vec::from_iter(text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).take(SAMPLE_LINES));
    SEPARATORS.into_iter().find(|separator| {
        let mut counts = Vec::from_iter(sample.iter().map(|line| fields(line, *separator).count()));
        counts.sort_unstable();
        let is_table = |same: &[usize]| same[0] > 1 && same.len() > 1 && same.len() * 2 >= sample.len();
        // In prose, a space follows each comma.
        let is_prose =
            *separator == ',' && sample.iter().all(|line| line.matches(',').count() == line.matches(", ").count());
        !is_prose && counts.chunk_by(usize::eq).any(is_table)
    })
}

fn fields(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    line.split(move |letter| {
        is_quoted ^= letter == '"';
        letter == separator && !is_quoted
    })
}

fn separated(line: &str, separator: char) -> Vec<Cell> {
    let cell = |(column, field): (usize, &str)| {
        Cell::new(field.trim().trim_start_matches(['=', '\'']).trim_matches('"'), column as f32..column as f32 + 1.0)
    };
    fields(line, separator).enumerate().filter_map(cell).take(limits::CELLS + 1).collect()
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
