//! A file that a user brings, from bytes to text or cells. The site does this step in a worker of its own, because the
//! libraries are large.

use std::io::Cursor;

use calamine::{Reader, Xlsx};
use ori_feed::{Saved, SavedError};
use serde::{Deserialize, Serialize};

const ZIP_START: &[u8] = b"PK\x03\x04";

/// Its cells, after the row number that a spreadsheet shows.
pub type Line = (u32, Vec<String>);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum UserFile {
    Text(String),
    /// The filled lines of each sheet.
    Workbook(Vec<Vec<Line>>),
    /// An archive that does not open as XLSX.
    OtherArchive,
    TooLarge,
}

impl UserFile {
    /// A whole file is held in memory, several times over.
    pub const MAX_BYTES: usize = 256 << 20;

    pub fn read(bytes: &[u8]) -> Self {
        match bytes {
            _ if bytes.len() > Self::MAX_BYTES => Self::TooLarge,
            _ if bytes.starts_with(ZIP_START) => sheets(bytes).map_or(Self::OtherArchive, Self::Workbook),
            _ => Self::Text(encoding_rs::UTF_8.decode(bytes).0.into_owned()),
        }
    }

    pub fn saved(self) -> Result<Saved, SavedError> {
        match self {
            Self::Text(text) => Saved::parse(text),
            Self::Workbook(_) | Self::OtherArchive => Err(SavedError::NotJson { line: 1, column: 1 }),
            Self::TooLarge => Err(SavedError::TooLarge),
        }
    }
}

fn sheets(bytes: &[u8]) -> Option<Vec<Vec<Line>>> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).ok()?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        let Ok(mut cells) = workbook.worksheet_cells_reader(&name) else { continue };
        // Cell by cell, since one stray cell in a far corner would make the whole range enormous.
        let mut lines: Vec<Line> = Vec::new();
        while let Some(cell) = cells.next_cell().ok()? {
            let (row, column) = cell.get_position();
            let text = calamine::Data::from(cell.get_value().clone()).to_string();
            if text.is_empty() || column > u32::from(u8::MAX) {
                continue;
            }
            if lines.last().is_none_or(|(number, _)| *number != row + 1) {
                lines.push((row + 1, Vec::new()));
            }
            let (_, line) = lines.last_mut().expect("one was just added");
            line.resize(column as usize, String::new());
            line.push(text);
        }
        sheets.push(lines);
    }
    Some(sheets)
}
