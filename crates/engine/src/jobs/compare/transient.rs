//! A side that is no copy: a file or a fresh snapshot. It is held in memory, and never stored.

use std::collections::{BTreeMap, HashMap};

use ori_copy::ledger::{Ledger, RowId};
use ori_feed::{Envelope, Millis, Op, Page, PageKind, Reason, Record, Saved, SavedError};
use ori_import::UserFile;
use ori_import::key_table::{KeyTable, Sheet, TableRow};

use super::keys::{Reference, RowNotes};
use super::{FileError, FileRead, Kind};
use crate::basics::RowNote;

pub(super) struct Transient {
    pub name: String,
    pub kind: Kind,
    pub ledger: Ledger,
    pub bodies: HashMap<RowId, String>,
    pub without_key: u32,
    /// Until the other side has settled their keys.
    pub sheets: Vec<Sheet>,
    pub read: FileRead,
    /// For a list of organisations: each by its code, or else as the list has it, and whether the other side covers it.
    pub organisations: BTreeMap<String, bool>,
}

impl Transient {
    pub fn new(name: String, kind: Kind) -> Self {
        Self {
            name,
            kind,
            ledger: Ledger::default(),
            bodies: HashMap::new(),
            without_key: 0,
            sheets: Vec::new(),
            read: FileRead::default(),
            organisations: BTreeMap::new(),
        }
    }

    pub fn of_file(name: String, file: UserFile, now: Millis) -> Result<Self, FileError> {
        let text = match file {
            UserFile::Text(text) if !text.contains('\0') => text,
            UserFile::Text(_) | UserFile::OtherArchive => return Err(FileError::OtherFormat),
            UserFile::Workbook(sheets) => {
                let sheets = sheets.into_iter().map(|(name, lines)| Sheet::of_lines(Some(name), lines));
                return Ok(Self::of_sheets(name, sheets.filter(|sheet| !sheet.is_empty()).collect()));
            }
            UserFile::TooManyCells => return Err(FileError::Saved(SavedError::TooManyCells)),
            UserFile::TooLarge => return Err(FileError::Saved(SavedError::TooLarge)),
        };
        if !text.trim_start().starts_with(['{', '[', '<']) && !text.trim().is_empty() {
            return Ok(Self::of_sheets(name, vec![Sheet::of_text(&text)]));
        }
        let saved = match Saved::parse(text.clone()) {
            Ok(saved) => saved,
            Err(SavedError::OtherJson) => {
                return Ok(Self::of_sheets(name, vec![Sheet::of_json(&text).ok_or(FileError::NoKeys)?]));
            }
            // A collection is paged as a feed is.
            Err(SavedError::BrokenPage) if !text.contains("\"records\"") => {
                let sheet = Sheet::of_json(&text).ok_or(FileError::Saved(SavedError::BrokenPage))?;
                return Ok(Self::of_sheets(name, vec![sheet]));
            }
            Err(error) => return Err(FileError::Saved(error)),
        };
        let mut transient = Self::new(name, Kind::Records);
        if !saved.broken_lines.is_empty() {
            transient.read.notes.insert(RowNote::NotJson, saved.broken_lines.clone());
        }
        let pages = saved.pages.iter().map(|(kind, page)| (Some(*kind), page));
        for (kind, page) in pages.chain(saved.loose.iter().map(|page| (None, page))) {
            transient.take_page(kind, page, now, |_| true);
        }
        if transient.ledger.resources.is_empty() { Err(FileError::NoKeys) } else { Ok(transient) }
    }

    fn of_sheets(name: String, sheets: Vec<Sheet>) -> Self {
        Self { sheets, ..Self::new(name, Kind::Table) }
    }

    /// `is_needed` picks the records whose fields may be asked for.
    pub fn take_page(
        &mut self,
        kind: Option<PageKind>,
        page: &Page,
        now: Millis,
        is_needed: impl Fn(&Envelope) -> bool,
    ) {
        self.ledger.begin_transient_page(kind, now);
        for Record { envelope, body, .. } in page.records() {
            self.without_key += u32::from(envelope.key.is_none() || envelope.op == Op::Unknown);
            let body = is_needed(&envelope).then(|| body.into_owned());
            self.bodies.extend(self.ledger.take_in(envelope).zip(body));
        }
    }

    /// Reads its sheets by what the other side knows.
    pub fn settle(&mut self, reference: &Reference, now: Millis) -> Result<(), FileError> {
        let sheets = std::mem::take(&mut self.sheets);
        let tables = Vec::from_iter(sheets.iter().map(|sheet| sheet.keys(reference)));
        let has_ids = tables.iter().flatten().any(|table| table.read.id.is_some());
        let mut rows = Vec::new();
        for (sheet, table) in sheets.into_iter().zip(tables) {
            match table.filter(|table| table.read.id.is_some() == has_ids) {
                Some(KeyTable { read, rows: own }) => {
                    self.read.sheets.push(read);
                    rows.extend(own);
                }
                None => self.read.unread_sheets.extend(sheet.name),
            }
        }
        let is_spoilt = |row: &&TableRow| {
            [&row.id, &row.organisation].iter().any(|cell| cell.contains(char::REPLACEMENT_CHARACTER))
        };
        match rows.iter().find(is_spoilt) {
            _ if self.read.sheets.is_empty() => Err(FileError::NoKeys),
            Some(row) => Err(FileError::NotUtf8(row.number)),
            None if has_ids => self.take_rows(rows, reference, now),
            None => self.take_organisations(rows, reference),
        }
    }

    fn take_rows(&mut self, mut rows: Vec<TableRow>, reference: &Reference, now: Millis) -> Result<(), FileError> {
        let all = rows.len();
        rows.retain(|row| row.id.contains(char::is_alphanumeric));
        self.without_key = (all - rows.len()) as u32;
        let keys = reference.keys(&rows, &mut self.read.notes);
        if keys.is_empty() {
            return Err(nothing_usable(&self.read.notes));
        }
        self.ledger.begin_transient_page(None, now);
        for (key, op) in keys {
            self.ledger.take_in(Envelope {
                number: None,
                op,
                key: Some(key),
                stored_at: None,
                content_hash: None,
                fingerprints: None,
                reason: Reason::Unknown,
                redacted_numbers: Vec::new(),
                origin: None,
                problems: Vec::new(),
            });
        }
        Ok(())
    }

    fn take_organisations(&mut self, rows: Vec<TableRow>, reference: &Reference) -> Result<(), FileError> {
        self.kind = Kind::Organisations;
        for TableRow { organisation, .. } in rows {
            if organisation.is_empty() {
                self.without_key += 1;
            } else {
                let code = reference.code(&organisation).unwrap_or(organisation);
                self.organisations.insert(code.clone(), reference.covers(&code));
            }
        }
        if self.organisations.is_empty() { Err(FileError::NoRows) } else { Ok(()) }
    }
}

/// By what became of the first row.
fn nothing_usable(notes: &RowNotes) -> FileError {
    let error = |(note, rows): (&RowNote, &Vec<u32>)| match note {
        RowNote::RoundedId => Some(FileError::RoundedId(rows[0])),
        RowNote::Ambiguous => Some(FileError::Ambiguous(rows[0])),
        RowNote::OtherOrganisation | RowNote::MayBeRetracted => Some(FileError::UnknownOrganisation(rows[0])),
        _ => None,
    };
    notes.iter().find_map(error).unwrap_or(FileError::NoRows)
}
