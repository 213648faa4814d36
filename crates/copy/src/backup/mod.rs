//! A whole copy in one file that every host reads.
//!
//! The file holds a manifest, and then the copy's parts in the present format: the summary, the service document, the
//! attachments, and each segment's ledger, catalogue and bodies. It is written and read a segment at a time.

mod file;
mod restore;
mod write;

use ori_feed::Millis;
use serde::{Deserialize, Serialize};

pub use self::file::Source;
pub use self::restore::Backup;
use crate::StoreError;

pub const EXTENSION: &str = "oribackup";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    pub made_at: Millis,
    /// The release that wrote it.
    pub release: String,
    /// For a copy of the built-in example: when its publishers began, without which they would tell another story.
    pub example_epoch: Option<Millis>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum BackupError {
    /// The file is something else.
    Foreign,
    /// Written by a later release.
    Newer,
    CutOff,
    Damaged,
    /// The file cannot be read or written, in the host's words.
    File(String),
    /// Another tab or process wrote to the copy meanwhile.
    CopyChanged,
    Store(StoreError),
}

impl From<StoreError> for BackupError {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

impl From<std::io::Error> for BackupError {
    fn from(error: std::io::Error) -> Self {
        Self::File(error.to_string())
    }
}
