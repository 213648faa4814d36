//! A list in the chosen format, written as its items come.

use std::borrow::Cow;
use std::io::{self, Write};

use ori_report::lists::masked;
use ori_sheet::{Csv, Header, Xlsx};
use ori_text::Lang;
use rust_xlsxwriter::Workbook;

use super::{Cell, Column, Destination, Heading, inert_json, table};
use crate::arguments::Format;
use crate::context::Context;
use crate::error::Error;

/// A table is measured before it is printed, so a long list becomes several.
const ROWS_PER_TABLE: usize = 2000;

pub trait Item {
    /// For spreadsheets, under the names that the JSON has.
    const COLUMNS: &'static [Column];

    /// For people.
    fn headings(lang: Lang) -> Vec<Heading>;
    /// On one line.
    fn json(&self) -> Cow<'_, str>;
    fn cells(&self) -> Vec<Cell>;
    fn words(&self, lang: Lang) -> Vec<String>;
}

pub struct List {
    form: Form,
    lang: Lang,
    length: usize,
}

enum Form {
    Text { destination: Destination, headings: Vec<Heading>, rows: Vec<Vec<String>> },
    Json(Destination),
    Ndjson(Destination),
    Csv(Box<Csv<Destination>>),
    Xlsx(Box<Xlsx<Destination>>),
}

impl List {
    pub fn new<I: Item>(context: &Context, destination: Destination) -> Result<Self, Error> {
        let form = match context.format {
            // `Format::suits` keeps the reports' formats away from lists.
            Format::Text | Format::Html | Format::Junit | Format::Letter | Format::Dossier | Format::Sqlite => {
                Ok(Form::Text { destination, headings: I::headings(context.lang), rows: Vec::new() })
            }
            Format::Json => Ok(Form::Json(destination)),
            Format::Ndjson => Ok(Form::Ndjson(destination)),
            Format::Csv => {
                Csv::new(destination, &Header::of(I::COLUMNS), context.delimiter).map(|csv| Form::Csv(csv.into()))
            }
            Format::Xlsx => {
                Xlsx::new(destination, Header::of(I::COLUMNS), Workbook::add_worksheet_with_constant_memory)
                    .map(|xlsx| Form::Xlsx(xlsx.into()))
            }
        };
        Ok(Self { form: form.map_err(Error::Output)?, lang: context.lang, length: 0 })
    }

    pub fn write_all<I: Item>(context: &Context, destination: Destination, items: &[I]) -> Result<(), Error> {
        let mut list = Self::new::<I>(context, destination)?;
        items.iter().try_for_each(|item| list.add(item))?;
        list.finish().map(drop)
    }

    pub fn add(&mut self, item: &impl Item) -> Result<(), Error> {
        self.length += 1;
        let written = match &mut self.form {
            Form::Text { destination, headings, rows } => {
                let full = if rows.len() == ROWS_PER_TABLE { std::mem::take(rows) } else { Vec::new() };
                rows.push(item.words(self.lang));
                write_table(destination, headings, &full, "\n\n")
            }
            Form::Json(destination) => {
                write!(destination, "{}\n{}", if self.length == 1 { '[' } else { ',' }, inert_json(&item.json()))
            }
            Form::Ndjson(destination) => writeln!(destination, "{}", inert_json(&item.json())),
            Form::Csv(csv) => csv.add(masked(item.cells())),
            Form::Xlsx(xlsx) => xlsx.add(masked(item.cells())),
        };
        written.map_err(Error::Output)
    }

    /// Gives the number of items.
    pub fn finish(self) -> Result<usize, Error> {
        let destination = match self.form {
            Form::Text { mut destination, headings, rows } => {
                write_table(&mut destination, &headings, &rows, "\n").map(|()| destination)
            }
            Form::Json(mut destination) => {
                writeln!(destination, "{}]", if self.length == 0 { '[' } else { '\n' }).map(|()| destination)
            }
            Form::Ndjson(destination) => Ok(destination),
            Form::Csv(csv) => csv.finish(),
            Form::Xlsx(xlsx) => xlsx.finish(),
        };
        destination.and_then(Destination::finish).map_err(Error::Output)?;
        Ok(self.length)
    }
}

fn write_table(destination: &mut Destination, headings: &[Heading], rows: &[Vec<String>], end: &str) -> io::Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    let text = table(headings, rows, destination.width);
    write!(destination, "{text}{end}")
}

/// For a result that is a list only as CSV or XLSX.
pub fn write_sheet(
    context: &Context,
    destination: Destination,
    columns: &'static [Column],
    mut rows: impl Iterator<Item = Vec<Cell>>,
) -> Result<(), Error> {
    let write = || {
        if context.format == Format::Csv {
            let mut csv = Csv::new(destination, &Header::of(columns), context.delimiter)?;
            rows.try_for_each(|row| csv.add(masked(row)))?;
            return csv.finish();
        }
        let mut xlsx = Xlsx::new(destination, Header::of(columns), Workbook::add_worksheet_with_constant_memory)?;
        rows.try_for_each(|row| xlsx.add(masked(row)))?;
        xlsx.finish()
    };
    write().and_then(Destination::finish).map_err(Error::Output)
}

/// [`Xlsx`] turns those into errors.
pub fn hush_workbook_panics() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|place| place.file().contains("rust_xlsxwriter")) {
            usual(panic);
        }
    }));
}
