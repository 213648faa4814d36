//! A dossier: evidence as a BagIt bag (RFC 8493) in a ZIP. This crate knows no feed, language, disk or clock.

#[cfg(feature = "bag")]
mod archive;
mod fingerprint;
#[cfg(feature = "bag")]
mod layout;
#[cfg(feature = "bag")]
mod pack;
mod summary;
#[cfg(feature = "bag")]
mod verify;

use serde::{Deserialize, Serialize};

pub use self::fingerprint::Fingerprint;
#[cfg(feature = "bag")]
pub use self::pack::pack;
pub use self::summary::{Fact, Grade, Outcome, Summary};
#[cfg(feature = "bag")]
pub use self::verify::{verify_files, verify_zip};

/// Of a ZIP, and of all its files together.
pub const MAX_BYTES: u64 = 512 << 20;
pub const MAX_FILES: usize = 1000;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NamedFile {
    /// With `/` between folders.
    pub path: String,
    pub bytes: Vec<u8>,
}

/// What goes into a dossier.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contents {
    pub summary: Summary,
    /// Such as `2026-03-29`.
    pub day: String,
    pub readme: String,
    /// These go into `data/`.
    pub files: Vec<NamedFile>,
}

/// For a worker that has the feature `bag`, from a program that has only the types.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    Pack(Contents),
    Verify(Vec<u8>, Option<Fingerprint>),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packed {
    pub zip: Vec<u8>,
    pub fingerprint: Fingerprint,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verification {
    /// Of the files as they are now, so a changed dossier never shows the fingerprint of the original.
    pub fingerprint: Fingerprint,
    /// The one that it was held against.
    pub expected: Option<Fingerprint>,
    pub changed: Vec<Difference>,
    /// What Windows and macOS put in any folder.
    pub ignored: Vec<String>,
    /// None unless it is intact: the verdicts of a changed dossier could be anyone's.
    pub summary: Option<Summary>,
}

impl Verification {
    pub fn is_intact(&self) -> bool {
        self.changed.is_empty()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Difference {
    /// From the dossier's own folder. Whoever made the file chose this text.
    pub path: String,
    pub change: Change,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Changed,
    Missing,
    Added,
    /// The ZIP has the name more than once, and programs differ in which they unpack.
    Duplicate,
    /// It cannot be unpacked.
    Unreadable,
    /// The list of checksums is not the one with the expected fingerprint.
    OtherFingerprint,
}

/// Why nothing can be said of a file, or why no dossier was made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Refusal {
    Foreign,
    /// It holds more than one dossier.
    Several,
    Damaged,
    /// Zipped again with a password, or with a rare method.
    Locked,
    TooLarge,
    Newer,
}
