//! Every list as rows for a spreadsheet.

mod exported;
pub mod records;
mod shown;

use chrono::SecondsFormat;
use ori_sheet::{Cell, Column, Header};
use serde_json::{Map, Value};

pub use self::exported::{Line, headers, line};
pub use self::shown::{agenda, fields, findings, months, organisations, register};

/// A list that is at hand as a whole.
pub struct Table {
    pub headers: Vec<Header>,
    pub rows: Vec<Vec<Cell>>,
    /// So many of the last columns say in code what an earlier one says in words.
    pub coded_columns: usize,
}

impl Table {
    pub fn new(columns: &[Column], rows: impl Iterator<Item = Vec<Cell>>) -> Self {
        Self { headers: Header::of(columns), rows: rows.collect(), coded_columns: 0 }
    }

    fn with(headers: Vec<Header>, rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        Self { headers, rows: rows.into_iter().collect(), coded_columns: 0 }
    }

    /// For a spreadsheet, which people read.
    pub fn without_codes(mut self) -> Self {
        let kept = self.headers.len() - std::mem::take(&mut self.coded_columns);
        self.headers.truncate(kept);
        self.rows.iter_mut().for_each(|row| row.truncate(kept));
        self
    }
}

/// A row as one line of JSON.
pub fn json_line(headers: &[Header], cells: Vec<Cell>) -> String {
    let value = |cell| match cell {
        Cell::Empty => Value::Null,
        Cell::Number(number) => number.into(),
        Cell::Time(time) => time.to_rfc3339_opts(SecondsFormat::Secs, true).into(),
        other => other.into_plain_text().into(),
    };
    Value::Object(
        headers.iter().map(|header| header.name.clone()).zip(cells.into_iter().map(value)).collect::<Map<_, _>>(),
    )
    .to_string()
}

/// For a row on its way into a spreadsheet.
pub fn masked(cells: Vec<Cell>) -> Vec<Cell> {
    cells
        .into_iter()
        .map(|cell| if let Cell::Text(text) = cell { Cell::Text(ori_feed::mask_bsn(text)) } else { cell })
        .collect()
}
