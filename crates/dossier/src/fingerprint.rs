//! The one value that stands for every byte of a dossier's files.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The SHA-256 of `tagmanifest-sha256.txt`, which has the checksums of the manifest and the other tag files.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(pub(crate) [u8; 32]);

impl Fingerprint {
    /// As people pass it on: in either case, in groups, over several lines, or after `sha256:`.
    pub fn parse(text: &str) -> Option<Self> {
        let plain: String = text.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect();
        let mut bytes = [0; 32];
        hex::decode_to_slice(plain.strip_prefix("sha256").unwrap_or(&plain), &mut bytes).ok()?;
        Some(Self(bytes))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&hex::encode(self.0))
    }
}
