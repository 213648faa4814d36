//! The system's and SQLite's errors, in the store's terms.

use std::io::{self, ErrorKind};

use ori_copy::StoreError;
use rusqlite::ErrorCode;

pub(super) fn of_io(error: io::Error) -> StoreError {
    match error.kind() {
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => StoreError::ReadOnly,
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => StoreError::Full,
        _ => StoreError::Unavailable(error.to_string()),
    }
}

pub(super) fn of_sqlite(error: rusqlite::Error) -> StoreError {
    // Growing the log's index is the first write that a full disk refuses, and is not reported as such.
    if error.sqlite_error().is_some_and(|cause| cause.extended_code.get() == rusqlite::ffi::SQLITE_IOERR_SHMSIZE) {
        return StoreError::Full;
    }
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => StoreError::Full,
        Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => StoreError::ReadOnly,
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => StoreError::Locked,
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => StoreError::Damaged("database".into()),
        _ => StoreError::Unavailable(error.to_string()),
    }
}
