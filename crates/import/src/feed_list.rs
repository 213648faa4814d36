//! The feeds in a list that someone pasted or saved: as text, CSV, XLSX or JSON.

use indexmap::IndexMap;
use ori_feed::Address;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::Host;

use crate::cells::unguarded;
use crate::header::{Columns, Headings, Table};
use crate::user_file::{Line, UserFile};

pub const MAX_LIST_BYTES: usize = 8 << 20;
pub const MAX_FEEDS: usize = 2_000;

/// Headings in letters alone, the surest first.
const ADDRESS: &[&str] = &[
    "serviceurl",
    "servicedocument",
    "feedurl",
    "feedadres",
    "feed",
    "url",
    "adres",
    "address",
    "link",
    "domein",
    "domeinnaam",
    "domain",
    "website",
    "webadres",
    "internet",
    "site",
];
/// Narrows a feed to one organisation. A column of codes only says whose feed it is.
const ONLY: &str = "only";

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Entry {
    pub address: String,
    pub only: Option<String>,
}

/// As a line that reads back as the same entry.
impl std::fmt::Display for Entry {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.address)?;
        self.only.iter().try_for_each(|code| write!(out, " {ONLY}={code}"))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FeedList {
    /// Each once, in the list's order.
    pub entries: Vec<Entry>,
    /// The rows that hold something, but no address.
    pub skipped: Vec<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ListError {
    TooLarge,
    TooManyCells,
    TooMany,
    /// Neither text nor an XLSX workbook that opens.
    OtherFormat,
    /// With the line.
    BrokenJson(u32),
    /// An address in this row has a letter that is not UTF-8.
    NotUtf8(u32),
    NoAddresses,
}

impl FeedList {
    pub fn read(file: &UserFile) -> Result<Self, ListError> {
        let mut list = Self::default();
        match file {
            UserFile::Text(text) if text.len() <= MAX_LIST_BYTES => list.take_text(text),
            UserFile::Text(_) | UserFile::TooLarge => Err(ListError::TooLarge),
            UserFile::TooManyCells => Err(ListError::TooManyCells),
            UserFile::Workbook(sheets) => sheets.iter().try_for_each(|(_, lines)| list.take_sheet(lines)),
            UserFile::OtherArchive => Err(ListError::OtherFormat),
        }?;
        let once_each: IndexMap<_, _> = list.entries.drain(..).map(|entry| (entry.identity(), entry)).collect();
        list.entries = once_each.into_values().collect();
        match list.entries.len() {
            0 => Err(ListError::NoAddresses),
            1..=MAX_FEEDS => Ok(list),
            _ => Err(ListError::TooMany),
        }
    }

    fn take_text(&mut self, text: &str) -> Result<(), ListError> {
        let start = text.trim_start().chars().take(16).collect::<String>().to_ascii_lowercase();
        if text.contains('\0')
            || ["%pdf", "{\\rtf", "<!doctype", "<html", "<?xml"].iter().any(|mark| start.starts_with(mark))
        {
            return Err(ListError::OtherFormat);
        }
        if start.starts_with(['{', '[']) {
            for value in serde_json::Deserializer::from_str(text).into_iter() {
                self.take_json(&value.map_err(|error| ListError::BrokenJson(error.line() as u32))?);
            }
            // Up to a slash, since JSON may write that with a backslash.
            let mut parts = self.entries.iter().flat_map(|entry| entry.address.split('/'));
            let Some(spoilt) = parts.find(|part| part.contains('\u{fffd}')) else { return Ok(()) };
            let line = (1..).zip(text.lines()).find(|(_, line)| line.contains(spoilt));
            return Err(ListError::NotUtf8(line.map_or(1, |(number, _)| number)));
        }
        if let Some(table) = Table::in_text(text) {
            return self.take_table(&table);
        }
        let text = text.replace("\r\n", "\n");
        self.take_headless(&Vec::from_iter((1..).zip(text.split(['\n', '\r']).map(|line| vec![line.to_owned()]))))
    }

    fn take_sheet(&mut self, lines: &[Line]) -> Result<(), ListError> {
        match Table::in_lines(lines) {
            Some(table) => self.take_table(&table),
            None => self.take_headless(lines),
        }
    }

    fn take_table(&mut self, table: &Table<AddressColumns>) -> Result<(), ListError> {
        let mut rows = table.lines.iter().filter(|(_, cells)| *cells != table.header.1);
        rows.try_for_each(|line| {
            // It is named as skipped, since a table may number its rows so.
            let found = if is_comment(&line.1) { Vec::new() } else { table.columns.entries(&line.1) };
            self.take_row(line, found)
        })
    }

    /// Every address outside a comment counts, wherever it stands.
    fn take_headless(&mut self, lines: &[Line]) -> Result<(), ListError> {
        lines.iter().filter(|line| !is_comment(&line.1)).try_for_each(|line| {
            let text = line.1.join(" ");
            self.take_row(line, entries_in(text.split(" # ").next().unwrap_or_default()))
        })
    }

    fn take_row(&mut self, (number, cells): &Line, found: Vec<Entry>) -> Result<(), ListError> {
        if found.iter().any(|entry| entry.address.contains('\u{fffd}')) {
            return Err(ListError::NotUtf8(*number));
        }
        if found.is_empty() && cells.iter().any(|cell| cell.contains(char::is_alphanumeric)) {
            self.skipped.push(*number);
        }
        self.entries.extend(found);
        Ok(())
    }

    fn take_json(&mut self, value: &Value) {
        match value {
            Value::String(text) => self.entries.extend(entries_in(text)),
            Value::Array(items) => items.iter().for_each(|item| self.take_json(item)),
            Value::Object(members) => {
                let cells: Vec<String> =
                    members.values().map(|value| value.as_str().unwrap_or_default().into()).collect();
                let own = AddressColumns::of(&Headings::of(members.keys())).entries(&cells);
                let is_entry = !own.is_empty();
                self.entries.extend(own);
                // An entry's other members are about it, such as its licence.
                let holds_more = |value: &&Value| !is_entry || value.get(0).is_some_and(Value::is_object);
                members.values().filter(holds_more).for_each(|value| self.take_json(value));
            }
            _ => {}
        }
    }
}

impl Entry {
    fn identity(&self) -> (Option<String>, Option<String>) {
        let address = Address::parse(&self.address).ok();
        (address.map(|address| address.url().as_str().trim_end_matches('/').to_owned()), self.only.clone())
    }
}

struct AddressColumns {
    /// The surest first.
    addresses: Vec<usize>,
    only: Option<usize>,
}

impl Columns for AddressColumns {
    /// The first row will do that names a column with addresses in it.
    type Fit = ();

    fn find(headings: &Headings, below: &[Line]) -> Option<Self> {
        let columns = Self::of(headings);
        let has_address = |(_, cells): &Line| !columns.entries(cells).is_empty();
        (!columns.addresses.is_empty() && below.iter().any(has_address)).then_some(columns)
    }

    fn fit(&self) {}
}

impl AddressColumns {
    fn of(headings: &Headings) -> Self {
        Self { addresses: headings.columns(ADDRESS).collect(), only: headings.column(ONLY) }
    }

    /// From the first column that has one: a council without a feed's address may still have a website.
    fn entries(&self, cells: &[String]) -> Vec<Entry> {
        let only = Some(unguarded(self.only.and_then(|column| cells.get(column))).to_lowercase())
            .filter(|code| !code.is_empty());
        let mut found = self.addresses.iter().map(|column| entries_in(&unguarded(cells.get(*column))));
        let found = found.find(|entries| !entries.is_empty()).unwrap_or_default();
        found.into_iter().map(|entry| Entry { only: entry.only.or(only.clone()), ..entry }).collect()
    }
}

fn is_comment(cells: &[String]) -> bool {
    cells.first().is_some_and(|cell| cell.trim_start().starts_with('#'))
}

/// The addresses among the words of a line.
fn entries_in(text: &str) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for word in text.split(|letter: char| letter.is_whitespace() || ";,|\"<>()".contains(letter)) {
        let word = word.trim_matches(['\'', '.', ':', '\u{feff}', '\u{200b}']);
        match (word.strip_prefix(ONLY).and_then(|rest| rest.strip_prefix('=')), entries.last_mut()) {
            (Some(code), Some(entry)) => entry.only = Some(code.to_lowercase()),
            _ if is_address(word) => entries.push(Entry { address: word.to_owned(), only: None }),
            _ => {}
        }
    }
    entries
}

/// Stricter than the address box, since a list also holds dates, amounts, initials and mail addresses.
fn is_address(word: &str) -> bool {
    let Ok(address) = Address::parse(&word.replace('\u{fffd}', "e")) else { return false };
    let typed_host = word.split(['/', ':', '?']).next().unwrap_or_default();
    match address.url().host() {
        _ if word.contains("://") => true,
        _ if word.contains('@') => false,
        Some(Host::Domain(name)) => {
            let ending = name.rsplit_once('.').map(|(_, ending)| ending);
            name == "localhost"
                || ending
                    .is_some_and(|ending| ending.len() > 1 && ending.bytes().all(|byte| byte.is_ascii_alphabetic()))
        }
        Some(Host::Ipv4(number)) => number.to_string() == typed_host,
        _ => true,
    }
}
