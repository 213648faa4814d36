//! A side that is no copy: a file or a fresh snapshot. It is held in memory, and never stored.

use std::collections::HashMap;

use ori_copy::ledger::{Ledger, RowId};
use ori_feed::{Envelope, Key, Millis, Op, Page, PageKind, Reason, Record, Saved, SavedError};
use ori_import::UserFile;
use ori_import::key_table::{TableRow, read_separated, read_workbook};

use super::{FileError, Kind};

pub(super) struct Transient {
    pub name: String,
    pub kind: Kind,
    pub ledger: Ledger,
    pub bodies: HashMap<RowId, String>,
    pub without_key: u32,
    /// Until the other side has settled their keys.
    pub rows: Vec<TableRow>,
}

impl Transient {
    pub fn new(name: String, kind: Kind) -> Self {
        Self { name, kind, ledger: Ledger::default(), bodies: HashMap::new(), without_key: 0, rows: Vec::new() }
    }

    pub fn of_file(name: String, file: UserFile, now: Millis) -> Result<Self, FileError> {
        let text = match file {
            UserFile::Text(text) if !text.contains('\0') => text,
            UserFile::Text(_) | UserFile::OtherArchive => return Err(FileError::OtherFormat),
            UserFile::Workbook(sheets) => {
                return Self::of_table(name, read_workbook(&sheets).ok_or(FileError::NoKeys)?);
            }
            UserFile::TooManyCells => return Err(FileError::Saved(SavedError::TooManyCells)),
            UserFile::TooLarge => return Err(FileError::Saved(SavedError::TooLarge)),
        };
        if !text.trim_start().starts_with(['{', '[', '<']) && !text.trim().is_empty() {
            return Self::of_table(name, read_separated(&text).ok_or(FileError::NoKeys)?);
        }
        let saved = Saved::parse(text).map_err(|error| match error {
            SavedError::OtherJson => FileError::NoKeys,
            other => FileError::Saved(other),
        })?;
        let mut transient = Self::new(name, Kind::Records);
        let pages = saved.pages.iter().map(|(kind, page)| (Some(*kind), page));
        for (kind, page) in pages.chain(saved.loose.iter().map(|page| (None, page))) {
            transient.take_page(kind, page, now, |_| true);
        }
        if transient.ledger.resources.is_empty() { Err(FileError::NoKeys) } else { Ok(transient) }
    }

    fn of_table(name: String, mut rows: Vec<TableRow>) -> Result<Self, FileError> {
        let all = rows.len();
        rows.retain(|row| !row.id.is_empty());
        let without_key = (all - rows.len()) as u32;
        if rows.is_empty() {
            Err(FileError::NoRows)
        } else {
            Ok(Self { rows, without_key, ..Self::new(name, Kind::Table) })
        }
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

    /// `keys` has one for each row.
    pub fn settle(&mut self, keys: Vec<Key>, now: Millis) {
        self.ledger.begin_transient_page(None, now);
        for (row, key) in std::mem::take(&mut self.rows).into_iter().zip(keys) {
            self.ledger.take_in(Envelope {
                number: None,
                op: Op::from_name(&row.op).unwrap_or(Op::Upsert),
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
    }
}
