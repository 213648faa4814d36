//! Tables as CSV and XLSX, row by row, to any `Write`. Text stays text: never a formula, a number or a date.

use std::io::{self, Write};

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, Timelike};
use chrono_tz::Europe::Amsterdam;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet, XlsxError};

const ROWS_PER_SHEET: u32 = 1 << 20;
/// Excel counts UTF-16 units.
const MAX_CELL_LENGTH: usize = 32_767;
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

    fn into_plain_text(self) -> String {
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

/// How a sheet is made decides where its rows wait for the end: in memory, or in a temporary file.
pub type AddSheet = fn(&mut Workbook) -> Result<&mut Worksheet, XlsxError>;

/// Goes on in a new sheet when one is full.
pub struct Xlsx<W> {
    writer: W,
    workbook: Workbook,
    columns: &'static [Column],
    add_sheet: AddSheet,
    next_row: u32,
    text: Format,
    number: Format,
    day: Format,
    time: Format,
}

impl<W: Write + Send> Xlsx<W> {
    pub fn new(writer: W, columns: &'static [Column], add_sheet: AddSheet) -> io::Result<Self> {
        let mut xlsx = Self {
            writer,
            workbook: Workbook::new(),
            columns,
            add_sheet,
            next_row: 0,
            // It then stays text when someone edits the cell.
            text: Format::new().set_quote_prefix(),
            number: Format::new().set_num_format("0"),
            day: Format::new().set_num_format("yyyy-mm-dd"),
            time: Format::new().set_num_format("yyyy-mm-dd hh:mm:ss"),
        };
        xlsx.begin_sheet().map_err(io_error)?;
        Ok(xlsx)
    }

    pub fn add(&mut self, row: Vec<Cell>) -> io::Result<()> {
        self.write_row(row).map_err(io_error)
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.end_sheet().and_then(|()| self.workbook.save_to_writer(&mut self.writer)).map_err(io_error)?;
        Ok(self.writer)
    }

    fn begin_sheet(&mut self) -> Result<(), XlsxError> {
        let sheet = (self.add_sheet)(&mut self.workbook)?.set_freeze_panes(1, 0)?;
        for (index, column) in (0..).zip(self.columns) {
            sheet.set_column_width(index, column.width)?;
            sheet.write_string_with_format(0, index, column.name, &Format::new().set_bold())?;
        }
        self.next_row = 1;
        Ok(())
    }

    fn end_sheet(&mut self) -> Result<(), XlsxError> {
        last_sheet(&mut self.workbook).autofilter(0, 0, self.next_row - 1, self.columns.len() as u16 - 1).map(drop)
    }

    fn write_row(&mut self, cells: Vec<Cell>) -> Result<(), XlsxError> {
        if self.next_row == ROWS_PER_SHEET {
            self.end_sheet()?;
            self.begin_sheet()?;
        }
        let (sheet, row) = (last_sheet(&mut self.workbook), self.next_row);
        for (column, cell) in (0..).zip(cells) {
            match (excel_time(&cell), cell) {
                (_, Cell::Empty) => continue,
                (_, Cell::Number(number)) => sheet.write_number_with_format(row, column, number as f64, &self.number),
                (Some(day), Cell::Day(_)) => sheet.write_datetime_with_format(row, column, day, &self.day),
                (Some(time), _) => sheet.write_datetime_with_format(row, column, time, &self.time),
                (None, cell) => sheet.write_string_with_format(row, column, fitted(cell.into_plain_text()), &self.text),
            }?;
        }
        self.next_row += 1;
        Ok(())
    }
}

fn last_sheet(workbook: &mut Workbook) -> &mut Worksheet {
    workbook.worksheets_mut().last_mut().expect("a workbook gets its first sheet when it is made")
}

/// None also for a year that Excel does not know.
fn excel_time(cell: &Cell) -> Option<ExcelDateTime> {
    let time = match cell {
        Cell::Day(day) => NaiveDateTime::from(*day),
        Cell::Time(time) => *time,
        _ => return None,
    };
    let day = ExcelDateTime::from_ymd(time.year().try_into().ok()?, time.month() as u8, time.day() as u8).ok()?;
    day.and_hms(time.hour() as u16, time.minute() as u8, time.second()).ok()
}

fn fitted(mut text: String) -> String {
    if text.encode_utf16().count() > MAX_CELL_LENGTH {
        text.truncate(text.floor_char_boundary(MAX_CELL_LENGTH - 1));
        text.push('…');
    }
    text
}

fn io_error(error: XlsxError) -> io::Error {
    match error {
        XlsxError::IoError(error) => error,
        XlsxError::ZipError(error) => error.into(),
        other => io::Error::other(other),
    }
}
