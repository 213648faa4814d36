//! Finding a table's header: under a title, between empty rows, and with any separator.

use crate::cells::{letters, separated_lines};
use crate::user_file::Line;

/// The likeliest first.
pub(crate) const DELIMITERS: [u8; 4] = [b';', b',', b'\t', b'|'];
/// How far down a header is looked for.
const HEADER_ROWS: usize = 50;

/// A row's cells, in letters alone.
pub(crate) struct Headings(Vec<String>);

impl Headings {
    pub fn of<'a>(cells: impl IntoIterator<Item = &'a String>) -> Self {
        Self(cells.into_iter().map(|cell| letters(cell)).collect())
    }

    pub fn column(&self, heading: &str) -> Option<usize> {
        self.0.iter().position(|name| name == heading)
    }

    /// Of those headings that are there, in their order.
    pub fn columns(&self, headings: &[&str]) -> impl Iterator<Item = usize> {
        headings.iter().filter_map(|heading| self.column(heading))
    }
}

/// Where one kind of table has its values.
pub(crate) trait Columns: Sized {
    type Fit: Ord;

    /// None if this row is no header for the lines below it.
    fn find(headings: &Headings, below: &[Line]) -> Option<Self>;

    /// Of two rows that could be the header, the one with the higher fit is; of two alike, the upper one.
    fn fit(&self) -> Self::Fit;
}

pub(crate) struct Table<C> {
    pub columns: C,
    /// A title, mostly.
    pub above: Vec<Line>,
    pub header: Line,
    /// The lines below the header.
    pub lines: Vec<Line>,
}

impl<C: Columns> Table<C> {
    pub fn in_lines(lines: &[Line]) -> Option<Self> {
        let (place, columns) = find_header(lines)?;
        Some(Self {
            columns,
            above: lines[..place].to_vec(),
            header: lines[place].clone(),
            lines: lines[place + 1..].to_vec(),
        })
    }

    /// Takes the separator under which the header fits best, and then the one that gives it the most cells.
    pub fn in_text(text: &str) -> Option<Self> {
        let with_delimiter = |delimiter| {
            let mut lines = separated_lines(text, delimiter);
            let (place, columns) = find_header(&lines)?;
            let below = lines.split_off(place + 1);
            Some(Self { columns, header: lines.pop()?, above: lines, lines: below })
        };
        let tables = DELIMITERS.into_iter().rev().filter_map(with_delimiter);
        tables.max_by_key(|table: &Self| (table.columns.fit(), table.header.1.len()))
    }
}

/// With its place among the lines.
fn find_header<C: Columns>(lines: &[Line]) -> Option<(usize, C)> {
    let as_header = |place: usize| Some((place, C::find(&Headings::of(&lines[place].1), &lines[place + 1..])?));
    let headers = (0..lines.len().min(HEADER_ROWS)).rev().filter_map(as_header);
    headers.max_by_key(|(_, columns)| columns.fit())
}
