//! A table as XLSX, row by row. Text stays text: never a formula, a number or a date.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use chrono::{Datelike, NaiveDateTime, Timelike};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet, XlsxError};

use crate::{Cell, Header};

const ROWS_PER_SHEET: u32 = 1 << 20;
/// Excel counts UTF-16 units.
const MAX_CELL_LENGTH: usize = 32_767;

/// How a sheet is made decides where its rows wait for the end: in memory, or in a temporary file.
type AddSheet = fn(&mut Workbook) -> Result<&mut Worksheet, XlsxError>;

/// Goes on in a new sheet when one is full.
pub struct Xlsx<W> {
    writer: W,
    workbook: Workbook,
    columns: Vec<Header>,
    add_sheet: AddSheet,
    next_row: u32,
    text: Format,
    number: Format,
    day: Format,
    time: Format,
}

impl<W: Write + Send> Xlsx<W> {
    pub fn new(writer: W, columns: Vec<Header>, add_sheet: AddSheet) -> io::Result<Self> {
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
        checked(|| xlsx.begin_sheet())?;
        Ok(xlsx)
    }

    pub fn add(&mut self, row: Vec<Cell>) -> io::Result<()> {
        checked(|| self.write_row(row))
    }

    pub fn finish(mut self) -> io::Result<W> {
        checked(|| self.end_sheet().and_then(|()| self.workbook.save_to_writer(&mut self.writer)))?;
        Ok(self.writer)
    }

    fn begin_sheet(&mut self) -> Result<(), XlsxError> {
        let sheet = (self.add_sheet)(&mut self.workbook)?.set_freeze_panes(1, 0)?;
        for (index, column) in (0..).zip(&self.columns) {
            sheet.set_column_width(index, column.width)?;
            sheet.write_string_with_format(0, index, &column.text, &Format::new().set_bold())?;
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
        Cell::Time(time) => time.naive_local(),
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

/// The library panics when it cannot write a temporary file.
fn checked(step: impl FnOnce() -> Result<(), XlsxError>) -> io::Result<()> {
    let no_room = |_| io::Error::new(io::ErrorKind::StorageFull, "no room for the workbook or its temporary files");
    catch_unwind(AssertUnwindSafe(step)).map_err(no_room)?.map_err(io_error)
}

fn io_error(error: XlsxError) -> io::Error {
    match error {
        XlsxError::IoError(error) => error,
        XlsxError::ZipError(error) => error.into(),
        other => io::Error::other(other),
    }
}
