//! Copies in a folder, each in a database of its own, so that one damaged file or long sync hinders no other copy.

mod database;
mod errors;
#[cfg(test)]
mod tests;
mod writer;

use std::cell::{RefCell, RefMut};
use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ori_copy::{Batch, CopyId, Part, Store, StoreError};
use url::form_urlencoded;

use self::database::Database;
use self::errors::of_io;
use self::writer::Writer;

/// The write-ahead log goes first: beside a new database, an old one would be taken for its own.
const DATA_EXTENSIONS: [&str; 4] = ["sqlite-wal", "sqlite-shm", "sqlite-journal", "sqlite"];

/// Clones are one writer. Any number of other stores may read meanwhile, also in other processes.
#[derive(Clone)]
pub struct SqliteStore {
    folder: Rc<Path>,
    writers: Rc<RefCell<HashMap<CopyId, Writer>>>,
}

impl SqliteStore {
    /// Touches nothing: the folder is made when there is something to write.
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), writers: Rc::default() }
    }

    /// Becomes the copy's one writer until the last clone is dropped. A commit does so too, but a writer should call
    /// this before it reads what it will build on.
    pub fn lock(&self, copy: &CopyId) -> Result<(), StoreError> {
        self.writer(copy).map(drop)
    }

    /// Lets another process write to it.
    pub fn unlock(&self, copy: &CopyId) {
        self.writers.borrow_mut().remove(copy);
    }

    /// The bytes that a copy takes on disk.
    pub fn size(&self, copy: &CopyId) -> u64 {
        let files = DATA_EXTENSIONS.iter().filter_map(|extension| self.path(copy, extension).metadata().ok());
        files.map(|file| file.len()).sum()
    }

    fn path(&self, copy: &CopyId, extension: &str) -> PathBuf {
        let name: String = form_urlencoded::byte_serialize(copy.0.as_bytes()).collect();
        self.folder.join(format!("{name}.{extension}"))
    }

    fn writer(&self, copy: &CopyId) -> Result<RefMut<'_, Writer>, StoreError> {
        let mut writers = self.writers.borrow_mut();
        if !writers.contains_key(copy) {
            let lock = self.take_lock(copy)?;
            writers.insert(copy.clone(), Writer::new(Database::for_writing(&self.path(copy, "sqlite"))?, lock));
        }
        Ok(RefMut::map(writers, |writers| writers.get_mut(copy).expect("it was just added")))
    }

    /// The system releases the lock when the process ends, however it ends. Its empty file is never removed, or two
    /// writers could each lock a file of that name.
    fn take_lock(&self, copy: &CopyId) -> Result<File, StoreError> {
        if is_marked_read_only(&self.folder) || is_marked_read_only(&self.path(copy, "sqlite")) {
            return Err(StoreError::ReadOnly);
        }
        let mut folder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&self.folder).map_err(of_io)?;
        let file = File::create(self.path(copy, "lock")).map_err(of_io)?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => Err(StoreError::Locked),
            Err(TryLockError::Error(error)) => Err(of_io(error)),
        }
    }
}

/// Root could write all the same, but whoever set the mark meant it. On Windows it means something else for a folder.
fn is_marked_read_only(path: &Path) -> bool {
    cfg!(unix) && path.metadata().is_ok_and(|metadata| metadata.permissions().readonly())
}

impl Store for SqliteStore {
    async fn copies(&self) -> Result<Vec<CopyId>, StoreError> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(of_io)?,
        };
        let mut copies = Vec::new();
        for entry in entries {
            let entry = entry.map_err(of_io)?;
            let file_name = entry.file_name();
            let Some(name) = file_name.to_str().and_then(|name| name.strip_suffix(".sqlite")) else { continue };
            // One that cannot be read is listed, so that it can be removed.
            if !matches!(Database::for_reading(&entry.path()), Ok(None)) {
                copies.extend(form_urlencoded::parse(name.as_bytes()).map(|(id, _)| CopyId(id.into())));
            }
        }
        copies.sort();
        Ok(copies)
    }

    async fn read(&self, copy: &CopyId, parts: &[Part]) -> Result<Vec<Option<Vec<u8>>>, StoreError> {
        if let Some(writer) = self.writers.borrow_mut().get_mut(copy) {
            return writer.database().read(parts);
        }
        // A reader keeps nothing open, so it never holds on to a copy that was removed.
        match Database::for_reading(&self.path(copy, "sqlite"))? {
            Some(database) => database.read(parts),
            None => Ok(vec![None; parts.len()]),
        }
    }

    async fn commit(&self, copy: &CopyId, batch: Batch) -> Result<(), StoreError> {
        let commit = self.writer(copy)?.begin_commit(batch);
        commit.await
    }

    /// Opens nothing, so it also removes a copy that is damaged or of a newer format.
    async fn remove(&self, copy: &CopyId) -> Result<(), StoreError> {
        let writer = self.writers.borrow_mut().remove(copy);
        let _lock = writer.map_or_else(|| self.take_lock(copy), |writer| Ok(writer.lock))?;
        DATA_EXTENSIONS.iter().try_for_each(|extension| match fs::remove_file(self.path(copy, extension)) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(of_io(error)),
            _ => Ok(()),
        })
    }
}
