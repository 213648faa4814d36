//! A table as CSV that Excel opens right.

use std::io::{self, Write};

use crate::{Cell, Header, acts_on_terminal};

/// What Excel expects where the decimal sign is a comma.
pub const DUTCH_DELIMITER: u8 = b';';

/// Excel shows longer numbers as 1,23E+11.
const MAX_PLAIN_DIGITS: usize = 11;
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub struct Csv<W: Write>(csv::Writer<W>);

impl<W: Write> Csv<W> {
    pub fn new(mut writer: W, headers: &[Header], delimiter: u8) -> io::Result<Self> {
        // Without this mark Excel reads the file as Windows-1252.
        writer.write_all("\u{feff}".as_bytes())?;
        let mut csv = Self::continuing(writer, delimiter);
        csv.add(headers.iter().map(|header| Cell::Text(header.text.clone())).collect())?;
        Ok(csv)
    }

    /// For a later part of the same file.
    pub fn continuing(writer: W, delimiter: u8) -> Self {
        Self(csv::WriterBuilder::new().delimiter(delimiter).terminator(csv::Terminator::CRLF).from_writer(writer))
    }

    pub fn add(&mut self, row: Vec<Cell>) -> io::Result<()> {
        let fields = row.into_iter().map(|cell| match cell {
            Cell::Text(text) => guarded(&text),
            other => other.into_plain_text(),
        });
        self.0.write_record(fields).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

/// CSV has no types, so text that a spreadsheet would interpret gets a character in front.
fn guarded(text: &str) -> String {
    let text = without_inner_formulas(&text.replace(acts_on_terminal, " "));
    let is_plain_number =
        text.len() <= MAX_PLAIN_DIGITS && !text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
    let looks_numeric = text.contains(|character: char| character.is_ascii_digit())
        && text.chars().all(|character| character.is_ascii_digit() || " .,-+/:%eE".contains(character));
    if text.trim_start().starts_with(FORMULA_STARTS) {
        format!("'{text}")
    } else if looks_numeric && !is_plain_number && text != "0" {
        // Unlike an apostrophe a tab does not show, and a script that trims gets the id back.
        format!("\t{text}")
    } else {
        text
    }
}

/// A spreadsheet that expects another delimiter splits a field at that one, whatever the quotes.
fn without_inner_formulas(text: &str) -> String {
    // As in "€ 5,- per uur", which calls nothing.
    let is_end_of_amount = |piece: &str| piece.starts_with('-') && !piece.contains(['(', '|']);
    let is_formula =
        |piece: &str| piece.trim_start_matches('"').starts_with(FORMULA_STARTS) && !is_end_of_amount(piece);
    let pieces = text.split_inclusive([',', ';']).enumerate();
    pieces.flat_map(|(index, piece)| [if index > 0 && is_formula(piece) { "'" } else { "" }, piece]).collect()
}
