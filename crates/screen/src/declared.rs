//! `file-differs`: a file against what its record says of it.

use sha2::{Digest, Sha256};

use crate::{Kind, Reason, Screening};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Declared {
    /// `checksum`, as published.
    pub checksum: Option<String>,
    /// `omvang`.
    pub size: Option<u64>,
}

/// In hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

impl Screening {
    /// A checksum that is no SHA-256 cannot be compared, and neither can a login page.
    pub fn compare(&mut self, declared: &Declared, sha256: &str, size: usize) {
        let checksum = declared.checksum.as_deref().map(|checksum| checksum.trim().to_ascii_lowercase());
        let digest = checksum.as_deref().and_then(|checksum| checksum.strip_prefix("sha256:"));
        let differs = digest.is_some_and(|digest| digest.len() == sha256.len() && digest != sha256)
            || declared.size.is_some_and(|declared| declared != size as u64);
        if differs && self.reason() != Some(Reason::NotTheFile) {
            self.flag(Kind::FileDiffers, None, 1);
        }
    }
}
