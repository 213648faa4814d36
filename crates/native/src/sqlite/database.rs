//! The database of one copy.

use std::path::Path;
use std::time::Duration;

use ori_copy::{Batch, Part, StoreError};
use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, TransactionBehavior};
use url::Url;

use super::errors::{of_io, of_sqlite};

/// Of the table below; the engine has its own version for what is in it. A database without the table has 0.
const SCHEMA_VERSION: u32 = 1;
const SCHEMA: &str = "CREATE TABLE parts (name TEXT PRIMARY KEY, value BLOB NOT NULL) STRICT";

/// `temp_store` keeps old pages out of temporary files. `NORMAL` may lose the last commits in a power cut, but never
/// half of one.
const WRITER_SETTINGS: &str = "
    PRAGMA page_size = 16384;
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;";

/// Our own readers hold the database for one read at a time, so a longer wait means another program.
const PATIENCE: Duration = Duration::from_secs(3);

pub(super) struct Database {
    connection: Connection,
    has_schema: bool,
    /// Replaced content may still be in the files, until the log is written back and emptied.
    owes_erasure: bool,
}

impl Database {
    pub fn for_writing(path: &Path) -> Result<Self, StoreError> {
        let connection = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE);
        let mut database = Self::new(connection.map_err(of_sqlite)?)?;
        database.connection.execute_batch(WRITER_SETTINGS).map_err(of_sqlite)?;
        // The last writer may have been killed between a commit and its erasure.
        database.erase_replaced()?;
        Ok(database)
    }

    /// None if nothing was ever committed.
    pub fn for_reading(path: &Path) -> Result<Option<Self>, StoreError> {
        if !path.try_exists().map_err(of_io)? {
            return Ok(None);
        }
        // Opened for writing where possible, so that the last to close it tidies the log away.
        let opened = match connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE) {
            Err(error) if cannot_make_log(&error) && !has_log(path) => {
                let url = std::path::absolute(path).ok().and_then(|path| Url::from_file_path(path).ok());
                let url = format!("{}?immutable=1", url.ok_or_else(|| of_sqlite(error))?);
                connect(url.as_ref(), OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI)
            }
            opened => opened,
        };
        Ok(Some(Self::new(opened.map_err(of_sqlite)?)?).filter(|database| database.has_schema))
    }

    fn new((connection, version): (Connection, u32)) -> Result<Self, StoreError> {
        if version > SCHEMA_VERSION {
            return Err(StoreError::NewerFormat);
        }
        Ok(Self { connection, has_schema: version > 0, owes_erasure: false })
    }

    pub fn read(&self, parts: &[Part]) -> Result<Vec<Option<Vec<u8>>>, StoreError> {
        if !self.has_schema {
            return Ok(vec![None; parts.len()]);
        }
        let read_together = || {
            let transaction = self.connection.unchecked_transaction()?;
            let mut select = transaction.prepare("SELECT value FROM parts WHERE name = ?")?;
            let values = parts.iter().map(|part| select.query_row([part.name()], |row| row.get(0)).optional());
            values.collect::<rusqlite::Result<_>>()
        };
        read_together().map_err(of_sqlite)
    }

    pub fn commit(&mut self, batch: &Batch) -> Result<(), StoreError> {
        self.write(batch).map_err(of_sqlite)?;
        self.has_schema = true;
        self.owes_erasure |= batch.replaces_content;
        if self.owes_erasure { self.erase_replaced() } else { Ok(()) }
    }

    fn write(&mut self, batch: &Batch) -> rusqlite::Result<()> {
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if !self.has_schema {
            transaction.execute_batch(SCHEMA)?;
            transaction.pragma_update(None, "user_version", SCHEMA_VERSION)?;
        }
        for (part, value) in &batch.writes {
            transaction.execute("INSERT OR REPLACE INTO parts VALUES (?, ?)", (part.name(), value))?;
        }
        transaction.commit()
    }

    /// Overwrites the old pages in the database with the zeroed ones from the log, and empties the log.
    fn erase_replaced(&mut self) -> Result<(), StoreError> {
        let blocked = self.connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0));
        if blocked.map_err(of_sqlite)? {
            return Err(StoreError::Locked);
        }
        self.owes_erasure = false;
        Ok(())
    }

    #[cfg(test)]
    pub fn connection(&self) -> &Connection {
        &self.connection
    }
}

/// Also gives the schema's version, since only a first read shows whether the file can be used.
fn connect(path: &Path, flags: OpenFlags) -> rusqlite::Result<(Connection, u32)> {
    let connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    connection.busy_timeout(PATIENCE)?;
    let version = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    Ok((connection, version))
}

/// Even a reader needs a log beside the database, unless it is told that the file cannot change.
fn cannot_make_log(error: &rusqlite::Error) -> bool {
    use ErrorCode::{CannotOpen, DiskFull, ReadOnly, SystemIoFailure};
    matches!(error.sqlite_error_code(), Some(ReadOnly | CannotOpen | DiskFull | SystemIoFailure))
}

fn has_log(path: &Path) -> bool {
    path.with_extension("sqlite-wal").metadata().is_ok_and(|log| log.len() > 0)
}
