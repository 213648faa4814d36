//! A file that a user brings, from bytes to text or cells. The site does this step in a worker of its own, because the
//! libraries are large.

use std::io::Cursor;

use calamine::{Reader, Xlsx};
use ori_feed::{Saved, SavedError};
use serde::{Deserialize, Serialize};
use zip::ZipArchive;

const ZIP_START: &[u8] = b"PK\x03\x04";
/// A small archive can unpack to anything, and one shared string can fill every cell.
const MAX_CELLS: usize = 8_000_000;
const MAX_TEXT_BYTES: usize = 128 << 20;
const MAX_UNPACKED_BYTES: u64 = 1 << 30;

/// Its cells, after the row number that a spreadsheet shows.
pub type Line = (u32, Vec<String>);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum UserFile {
    Text(String),
    /// The name and the filled lines of each sheet.
    Workbook(Vec<(String, Vec<Line>)>),
    /// An archive that does not open as XLSX.
    OtherArchive,
    TooLarge,
    TooManyCells,
}

impl UserFile {
    /// A whole file is held in memory, several times over.
    pub const MAX_BYTES: usize = 256 << 20;

    pub fn read(bytes: &[u8]) -> Self {
        match bytes {
            _ if bytes.len() > Self::MAX_BYTES => Self::TooLarge,
            _ if bytes.starts_with(ZIP_START) => workbook(bytes).unwrap_or(Self::OtherArchive),
            _ => Self::Text(encoding_rs::UTF_8.decode(bytes).0.into_owned()),
        }
    }

    pub fn saved(self) -> Result<Saved, SavedError> {
        match self {
            Self::Text(text) => Saved::parse(text),
            Self::Workbook(_) | Self::OtherArchive | Self::TooManyCells => {
                Err(SavedError::NotJson { line: 1, column: 1 })
            }
            Self::TooLarge => Err(SavedError::TooLarge),
        }
    }
}

/// By the sizes that the archive states. Calamine holds all but the sheets in memory.
fn unpacks_too_large(bytes: &[u8]) -> Option<bool> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).ok()?;
    let (mut all, mut largest_held) = (0_u64, 0);
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index).ok()?;
        all = all.saturating_add(part.size());
        if !part.name_raw().starts_with(b"xl/worksheets/") {
            largest_held = part.size().max(largest_held);
        }
    }
    Some(all > MAX_UNPACKED_BYTES || largest_held > MAX_TEXT_BYTES as u64)
}

fn workbook(bytes: &[u8]) -> Option<UserFile> {
    if unpacks_too_large(bytes)? {
        return Some(UserFile::TooManyCells);
    }
    let (mut cell_count, mut text_bytes) = (0, 0);
    let mut workbook = Xlsx::new(Cursor::new(bytes)).ok()?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        let Ok(mut cells) = workbook.worksheet_cells_reader(&name) else { continue };
        // Cell by cell, since one stray cell in a far corner would make the whole range enormous.
        let mut lines: Vec<Line> = Vec::new();
        while let Some(cell) = cells.next_cell().ok()? {
            let (row, column) = cell.get_position();
            if column > u32::from(u8::MAX) {
                continue;
            }
            let text = calamine::Data::from(cell.get_value().clone()).to_string();
            if text.is_empty() {
                continue;
            }
            if lines.last().is_none_or(|(number, _)| *number != row + 1) {
                lines.push((row + 1, Vec::new()));
            }
            let (_, line) = lines.last_mut().expect("one was just added");
            cell_count += (column as usize).saturating_sub(line.len()) + 1;
            text_bytes += text.len();
            if cell_count > MAX_CELLS || text_bytes > MAX_TEXT_BYTES {
                return Some(UserFile::TooManyCells);
            }
            line.resize(column as usize, String::new());
            line.push(text);
        }
        sheets.push((name, lines));
    }
    Some(UserFile::Workbook(sheets))
}
