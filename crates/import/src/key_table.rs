//! The key columns of a sheet. Headings point the way, and the values that the other side knows decide.

use std::cmp::Reverse;
use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::cells::unguarded;
pub use crate::sheet::Sheet;
use crate::user_file::Line;

/// What the other side of a comparison knows.
pub trait Known {
    fn has_resource(&self, cell: &str) -> bool;
    /// Whether it is a code, or the name of one of its organisations.
    fn is_organisation(&self, cell: &str) -> bool;
    fn is_type(&self, cell: &str) -> bool;
}

/// Each value is trimmed, and empty if the table lacks it.
pub struct TableRow {
    pub number: u32,
    pub id: String,
    pub organisation: String,
    pub resource_type: String,
    pub op: String,
}

/// What was read of a sheet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SheetRead {
    pub name: Option<String>,
    /// Each by its heading, or else by its letter. Without a column of ids it is a list of organisations.
    pub id: Option<String>,
    pub organisation: Option<String>,
    pub resource_type: Option<String>,
    pub op: Option<String>,
    /// How many, and the numbers of the first and the last.
    pub rows: u32,
    pub first_row: u32,
    pub last_row: u32,
}

pub struct KeyTable {
    pub read: SheetRead,
    pub rows: Vec<TableRow>,
}

impl Sheet {
    /// None if it has neither ids nor organisations.
    pub fn keys(&self, known: &impl Known) -> Option<KeyTable> {
        let id = self.id_column(known);
        let organisation = self.organisation_column(known, id);
        let resource_type =
            self.best_of(self.named.types.iter().copied(), |cell| known.is_type(cell)).map(|(column, _)| column);
        let places = [id, organisation, resource_type, self.named.op];
        let (header, lines) = match (id, organisation) {
            (Some(column), _) => self.split(column, |cell| known.has_resource(cell)),
            (None, column) => self.split(column?, |cell| known.is_organisation(cell)),
        };

        let values_in = |cells: &[String]| places.map(|place| unguarded(place.and_then(|at| cells.get(at))));
        let headings = header.map(|(_, cells)| values_in(cells));
        let mut rows = Vec::new();
        for (number, cells) in lines {
            let values = values_in(cells);
            let is_blank = cells.iter().all(|cell| cell.trim().is_empty());
            // Lists that were pasted together repeat their header.
            if !is_blank && headings.as_ref() != Some(&values) {
                let [id, organisation, resource_type, op] = values;
                rows.push(TableRow { number: *number, id, organisation, resource_type, op });
            }
        }
        let name_of = |column: usize| {
            Some(unguarded(header.and_then(|(_, cells)| cells.get(column))))
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| letter_of(column))
        };
        let [id, organisation, resource_type, op] = places.map(|place| place.map(name_of));
        let [first_row, last_row] = [rows.first(), rows.last()].map(|row| row.map_or(0, |row| row.number));
        let read = SheetRead {
            name: self.name.clone(),
            id,
            organisation,
            resource_type,
            op,
            rows: rows.len() as u32,
            first_row,
            last_row,
        };
        Some(KeyTable { read, rows })
    }

    fn width(&self) -> usize {
        self.lines.iter().map(|(_, cells)| cells.len()).max().unwrap_or_default()
    }

    fn values(&self, column: usize) -> impl Iterator<Item = String> {
        self.lines.iter().map(move |(_, cells)| unguarded(cells.get(column))).filter(|value| !value.is_empty())
    }

    /// The column with the most different values that are known, and how many those are. Of two alike, the first.
    fn best_of(&self, columns: impl Iterator<Item = usize>, is_known: impl Fn(&str) -> bool) -> Option<(usize, usize)> {
        let count = |column| HashSet::<_>::from_iter(self.values(column).filter(|value| is_known(value))).len();
        columns.map(|column| (column, count(column))).min_by_key(|(_, count)| Reverse(*count))
    }

    fn id_column(&self, known: &impl Known) -> Option<usize> {
        let matching = |columns: Vec<usize>| {
            self.best_of(columns.into_iter(), |cell| known.has_resource(cell)).filter(|(_, count)| *count > 0)
        };
        // A council's number may well be a document's too.
        let others = (0..self.width())
            .filter(|column| !self.named.ids.contains(column) && !self.named.organisations.contains(column));
        // Beside a column of organisations, a number that happens to be an id is more likely a province's code.
        let is_list_of_organisations = |(_, count): &(usize, usize)| {
            self.named.ids.is_empty() && !self.named.organisations.is_empty() && count * 2 < self.lines.len()
        };
        let best = matching(Vec::from_iter(self.named.sure_id()))
            .or_else(|| matching(self.named.ids.iter().copied().chain(others).collect()))
            .filter(|best| !is_list_of_organisations(best));
        best.map(|(column, _)| column).or(self.named.ids.first().copied())
    }

    fn organisation_column(&self, known: &impl Known, id: Option<usize>) -> Option<usize> {
        let recognised = |column: &usize| self.values(*column).filter(|value| known.is_organisation(value)).count();
        let named = self.named.organisations.iter().copied().min_by_key(|column| Reverse(recognised(column)));
        // Without a heading, a number may be anything.
        let is_telling = |column: &usize| {
            let named =
                self.values(*column).filter(|value| value.parse::<u64>().is_err() && known.is_organisation(value));
            // A list of organisations alone may have few that the feed knows.
            let needed = if id.is_some() { self.values(*column).count().div_ceil(2) } else { 1 };
            Some(*column) != id && named.count() >= needed.max(1)
        };
        named.or_else(|| (0..self.width()).find(is_telling))
    }

    /// The header, and the lines that hold values. A line that `is_known` in this column is never taken for a title.
    fn split(&self, column: usize, is_known: impl Fn(&str) -> bool) -> (Option<&Line>, Vec<&Line>) {
        let value = |(_, cells): &Line| unguarded(cells.get(column));
        if self.header.is_some() {
            let strays = self.above.iter().filter(|line| is_known(&value(line)));
            return (self.header.as_ref(), strays.chain(&self.lines).collect());
        }
        let has_digit = |text: &str| text.contains(|letter: char| letter.is_ascii_digit());
        let example = self.lines.iter().map(value).find(|value| is_known(value)).unwrap_or_default();
        let is_title = |line: &&Line| {
            let value = value(line);
            let is_unlike =
                (has_digit(&example) && !has_digit(&value)) || (value.contains(' ') && !example.contains(' '));
            !is_known(&value) && (value.is_empty() || is_unlike)
        };
        let (titles, lines) = self.lines.split_at(self.lines.iter().take_while(is_title).count());
        (titles.last(), lines.iter().collect())
    }
}

/// As a spreadsheet names it.
fn letter_of(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.to_string() } else { format!("{}{last}", letter_of(column / 26 - 1)) }
}
