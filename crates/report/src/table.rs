//! Rows for a spreadsheet, and their CSV. Text stays text: never a formula, a number or a date.

use std::io::{self, Write};

use chrono::{DateTime, NaiveDate, NaiveDateTime, Timelike};
use chrono_tz::Europe::Amsterdam;

/// Excel shows longer numbers as 1,23E+11.
const MAX_PLAIN_DIGITS: usize = 11;
/// Excel keeps fifteen digits.
const MAX_EXACT_NUMBER: u64 = 999_999_999_999_999;

const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub struct Column {
    pub name: &'static str,
    /// In characters.
    pub width: u8,
}

pub enum Cell {
    /// Also for what is unknown.
    Empty,
    Text(String),
    Number(u64),
    Day(NaiveDate),
    /// On Amsterdam's clock, since spreadsheets know no zones.
    Time(NaiveDateTime),
}

impl Cell {
    pub fn text(text: Option<impl Into<String>>) -> Self {
        text.map_or(Self::Empty, |text| Self::Text(text.into()))
    }

    pub fn number(number: Option<impl Into<u64>>) -> Self {
        match number.map(Into::into) {
            Some(number @ ..=MAX_EXACT_NUMBER) => Self::Number(number),
            other => Self::text(other.map(|number| number.to_string())),
        }
    }

    pub fn moment(unix_millis: Option<i64>) -> Self {
        let moment = unix_millis.and_then(DateTime::from_timestamp_millis);
        moment.map_or(Self::Empty, |moment| Self::Time(moment.with_timezone(&Amsterdam).naive_local()))
    }

    /// A date or date-time as published, which may be neither.
    pub fn published_date(text: Option<&str>) -> Self {
        match text.map(|text| (text.parse(), DateTime::parse_from_rfc3339(text))) {
            Some((Ok(day), _)) => Self::Day(day),
            Some((_, Ok(moment))) => Self::moment(Some(moment.timestamp_millis())),
            _ => Self::text(text),
        }
    }

    pub fn into_plain_text(self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Text(text) => text,
            Self::Number(number) => number.to_string(),
            Self::Day(day) => day.to_string(),
            Self::Time(time) => time.with_nanosecond(0).unwrap_or(time).to_string(),
        }
    }
}

pub struct Csv<W: Write>(csv::Writer<W>);

impl<W: Write> Csv<W> {
    pub fn new(mut writer: W, columns: &[Column], delimiter: u8) -> io::Result<Self> {
        // Without this mark Excel reads the file as Windows-1252.
        writer.write_all("\u{feff}".as_bytes())?;
        let mut builder = csv::WriterBuilder::new();
        builder.delimiter(delimiter).terminator(csv::Terminator::CRLF);
        let mut csv = Self(builder.from_writer(writer));
        csv.add(columns.iter().map(|column| Cell::Text(column.name.into())).collect())?;
        Ok(csv)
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

impl Csv<Vec<u8>> {
    /// A whole table, as Dutch Excel expects it.
    pub(crate) fn text(columns: &[Column], mut rows: impl Iterator<Item = Vec<Cell>>) -> String {
        let mut write = || {
            let mut csv = Self::new(Vec::new(), columns, b';')?;
            rows.try_for_each(|row| csv.add(row))?;
            csv.finish()
        };
        String::from_utf8_lossy(&write().expect("each row has a cell for each column")).into_owned()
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

/// Control characters, and those that reorder the text around them. CSV is also read in terminals.
pub fn acts_on_terminal(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
