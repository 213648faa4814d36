//! A list of ids as people save it: a sheet, separated text or JSON, with a header or without.

use std::cmp::Reverse;
use std::collections::HashMap;

use indexmap::IndexSet;
use serde_json::Value;

use crate::cells::separated_lines;
use crate::header::{Columns, DELIMITERS, Headings, Table};
use crate::user_file::Line;

/// Each in letters alone, the surest first.
const ID: &[&str] = &[
    "bronidentificatie",
    "resourcebronidentificatie",
    "bronid",
    "entityid",
    "identificatie",
    "documentid",
    "kenmerk",
    "documentnummer",
    "stuknummer",
    "id",
];
/// Those that say for themselves that they hold a feed's own ids.
const SURE_IDS: usize = 2;
const ORGANISATION: &[&str] = &[
    "organisatiecode",
    "resourceorganisatiecode",
    "organisationcode",
    "organizationcode",
    "gemeentecode",
    "gemeentecodegm",
    "cbscode",
    "tooi",
    "tooiuri",
    "sourcekey",
    "organisatie",
    "organisatienaam",
    "organisation",
    "organization",
    "gemeente",
    "gemeenten",
    "gemeentenaam",
    "naamgemeente",
    "municipality",
];
const TYPE: &[&str] = &["resourcetype", "dossiertype", "entitytype", "type", "soort"];
const OP: &[&str] = &["op", "operatie", "operation"];
/// An object with more members is no row of a table.
const MOST_MEMBERS: usize = 256;

pub struct Sheet {
    /// None unless it is a workbook's.
    pub name: Option<String>,
    /// None if no row has a heading that is known.
    pub(crate) header: Option<Line>,
    pub(crate) named: NamedColumns,
    pub(crate) above: Vec<Line>,
    pub(crate) lines: Vec<Line>,
}

/// The columns that a heading points to, the surest first. Their values decide.
#[derive(Default)]
pub(crate) struct NamedColumns {
    pub ids: Vec<usize>,
    /// The place of the first one's heading in `ID`.
    doubt: Option<usize>,
    pub organisations: Vec<usize>,
    pub types: Vec<usize>,
    pub op: Option<usize>,
}

impl NamedColumns {
    pub fn sure_id(&self) -> Option<usize> {
        self.ids.first().copied().filter(|_| self.doubt < Some(SURE_IDS))
    }
}

impl Columns for NamedColumns {
    type Fit = (bool, usize, Reverse<Option<usize>>);

    fn find(headings: &Headings, _: &[Line]) -> Option<Self> {
        let [ids, organisations, types] = [ID, ORGANISATION, TYPE].map(|known| headings.columns(known).collect());
        let doubt = ID.iter().position(|heading| headings.column(heading).is_some());
        let named = Self { ids, doubt, organisations, types, op: headings.columns(OP).next() };
        (!named.ids.is_empty() || !named.organisations.is_empty()).then_some(named)
    }

    fn fit(&self) -> Self::Fit {
        let others = [self.organisations.first(), self.types.first(), self.op.as_ref()];
        (!self.ids.is_empty(), others.iter().flatten().count(), Reverse(self.doubt))
    }
}

impl Sheet {
    pub fn of_lines(name: Option<String>, lines: Vec<Line>) -> Self {
        Table::in_lines(&lines)
            .map_or_else(|| Self::headless(name.clone(), lines), |table| Self::of_table(name.clone(), table))
    }

    pub fn of_text(text: &str) -> Self {
        if let Some(table) = Table::in_text(text) {
            return Self::of_table(None, table);
        }
        // The separator that gives most lines the same number of cells.
        let agreement = |lines: &Vec<Line>| {
            let mut counts = HashMap::<usize, usize>::new();
            lines
                .iter()
                .filter(|(_, cells)| cells.len() > 1)
                .for_each(|(_, cells)| *counts.entry(cells.len()).or_default() += 1);
            counts.into_values().max().filter(|count| count * 2 > lines.len())
        };
        let candidates = DELIMITERS.into_iter().rev().map(|delimiter| separated_lines(text, delimiter));
        let lines = match candidates.max_by_key(agreement).unwrap_or_default() {
            // All on one line.
            lines if lines.len() == 1 => lines[0].1.iter().map(|cell| (lines[0].0, vec![cell.clone()])).collect(),
            lines => lines,
        };
        Self::headless(None, lines)
    }

    /// An array of ids or of objects, alone or as the list in an object such as a collection's page. Its items are
    /// numbered from 1.
    pub fn of_json(text: &str) -> Option<Self> {
        let values: Vec<Value> = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>().ok()?;
        let items = Vec::from_iter(values.iter().flat_map(items_in));
        let mut names = IndexSet::new();
        names.extend(items.iter().filter_map(|item| item.as_object()).flat_map(|members| members.keys()));
        names.truncate(MOST_MEMBERS);
        let cells = |item: &Value| match item {
            Value::Object(_) => names.iter().map(|name| cell_of(&item[name.as_str()])).collect(),
            other => vec![cell_of(other)],
        };
        let header = (!names.is_empty()).then(|| (0, names.iter().map(|name| name.to_string()).collect()));
        let lines = header.into_iter().chain((1..).zip(items.iter().map(|item| cells(item))));
        Some(Self::of_lines(None, lines.collect())).filter(|_| !items.is_empty())
    }

    fn of_table(name: Option<String>, Table { columns, above, header, lines }: Table<NamedColumns>) -> Self {
        Self { name, header: Some(header), named: columns, above, lines }
    }

    fn headless(name: Option<String>, lines: Vec<Line>) -> Self {
        Self { name, header: None, named: NamedColumns::default(), above: Vec::new(), lines }
    }

    pub fn is_empty(&self) -> bool {
        self.header.is_none() && self.lines.is_empty()
    }

    /// Whether its headings name every part of a key.
    pub fn has_whole_keys(&self) -> bool {
        [&self.named.ids, &self.named.organisations, &self.named.types].iter().all(|columns| !columns.is_empty())
    }

    /// Whether it may name its resources by their links.
    pub fn may_list_links(&self) -> bool {
        let has_link = |cells: &[String], column: usize| cells.get(column).is_some_and(|cell| cell.contains("://"));
        self.lines.iter().any(|(_, cells)| match self.named.sure_id() {
            Some(column) => has_link(cells, column),
            None => (0..cells.len()).any(|column| has_link(cells, column)),
        })
    }
}

fn items_in(value: &Value) -> &[Value] {
    let is_row =
        |members: &serde_json::Map<_, _>| Headings::of(members.keys()).columns(&ID[..SURE_IDS]).next().is_some();
    match value {
        Value::Array(items) => items,
        Value::Object(members) if !is_row(members) => {
            let lists = members.values().filter_map(Value::as_array);
            lists.max_by_key(|list| list.len()).map_or(std::slice::from_ref(value), Vec::as_slice)
        }
        other => std::slice::from_ref(other),
    }
}

fn cell_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}
