//! The files that every dossier has, and the form of its manifests.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub const DECLARATION: &str = "bagit.txt";
pub const INFO: &str = "bag-info.txt";
pub const README: &str = "README.txt";
pub const MANIFEST: &str = "manifest-sha256.txt";
pub const TAG_MANIFEST: &str = "tagmanifest-sha256.txt";
pub const SUMMARY: &str = "data/dossier.json";

pub const PRODUCT: &str = "ORI Inspector";
/// The start of a line in [`INFO`].
pub const AGENT: &str = "Bag-Software-Agent: ORI Inspector";
pub const FORMAT: u32 = 1;

/// What [`SUMMARY`] holds.
#[derive(Serialize, Deserialize)]
pub struct Stamped<T> {
    pub product: String,
    pub format: u32,
    pub summary: T,
}

pub type Checksum = [u8; 32];

pub fn checksum(bytes: &[u8]) -> Checksum {
    Sha256::digest(bytes).into()
}

/// As `sha256sum` writes and reads it.
pub fn manifest<'a>(files: impl IntoIterator<Item = (&'a str, Checksum)>) -> String {
    let mut files = Vec::from_iter(files);
    files.sort_unstable();
    files.iter().map(|(path, checksum)| format!("{}  {path}\n", hex::encode(checksum))).collect()
}

/// The lines that can be read, also after an editor has saved it.
pub fn listed_in(manifest: &[u8]) -> BTreeMap<String, Checksum> {
    let entry = |line: &str| {
        let (digits, path) = line.trim_start_matches('\u{feff}').split_once(' ')?;
        Some((path.trim().to_owned(), hex::decode(digits).ok()?.try_into().ok()?))
    };
    String::from_utf8_lossy(manifest).lines().take(crate::MAX_FILES).filter_map(entry).collect()
}
