//! Rows for a spreadsheet. Text stays text: never a formula, a number or a date.

mod csv;
#[cfg(feature = "xlsx")]
mod xlsx;

use chrono::{DateTime, FixedOffset, NaiveDate, Timelike};
use chrono_tz::Europe::Amsterdam;
use serde::{Deserialize, Serialize};

pub use self::csv::{Csv, DUTCH_DELIMITER};
#[cfg(feature = "xlsx")]
pub use self::xlsx::Xlsx;

/// Excel keeps fifteen digits.
const MAX_EXACT_NUMBER: u64 = 999_999_999_999_999;

pub struct Column {
    pub name: &'static str,
    /// In characters.
    pub width: u8,
}

/// A column as it is written.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Header {
    /// For JSON, in any language.
    pub name: String,
    pub text: String,
    pub width: u8,
}

impl Header {
    pub fn new(name: &str, text: String, width: u8) -> Self {
        Self { name: name.to_owned(), text, width }
    }

    /// Under their own names.
    pub fn of(columns: &[Column]) -> Vec<Self> {
        columns.iter().map(|column| Self::new(column.name, column.name.to_owned(), column.width)).collect()
    }
}

/// What the page tells the worker that writes XLSX. Each is answered with bytes: none but for the last.
#[derive(Serialize, Deserialize)]
pub enum XlsxOrder {
    Begin(Vec<Header>),
    Rows(Vec<Vec<Cell>>),
    Finish,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Cell {
    /// Also for what is unknown.
    Empty,
    Text(String),
    Number(u64),
    Day(NaiveDate),
    /// On Amsterdam's clock, since spreadsheets know no zones.
    Time(DateTime<FixedOffset>),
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
        moment.map_or(Self::Empty, |moment| Self::Time(moment.with_timezone(&Amsterdam).fixed_offset()))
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
            Self::Time(time) => time.with_nanosecond(0).unwrap_or(time).naive_local().to_string(),
        }
    }
}

/// Control characters, and those that reorder the text around them. CSV is also read in terminals.
pub fn acts_on_terminal(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
