//! A ZIP archive that unpacks no more than the limit, whatever sizes it states.

use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::xml::{self, Node, Path};
use crate::{Reason, limits};

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// How much more may be unpacked.
    room: usize,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Reason> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Reason::Damaged)?;
        let mut archive = Self { zip, room: limits::UNPACKED_BYTES };
        // OpenDocument encrypts its parts itself, and says so in the manifest.
        let mut is_encrypted = false;
        archive.walk("META-INF/manifest.xml", |_, path| is_encrypted |= path.last() == Some("encryption-data"))?;
        if is_encrypted { Err(Reason::Password) } else { Ok(archive) }
    }

    pub fn has(&self, name: &str) -> bool {
        self.zip.index_for_name(name).is_some()
    }

    pub fn names(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        self.zip.file_names().flatten().filter(|name| is_wanted(name)).map(String::from).collect()
    }

    /// None if it has no such part.
    pub fn bytes(&mut self, name: &str) -> Result<Option<Vec<u8>>, Reason> {
        let part = match self.zip.by_name(name) {
            Ok(part) => part,
            Err(ZipError::FileNotFound) => return Ok(None),
            Err(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => return Err(Reason::Password),
            Err(_) => return Err(Reason::Damaged),
        };
        if part.size() > self.room as u64 {
            return Err(Reason::UnpacksTooLarge);
        }
        let mut bytes = Vec::new();
        part.take(self.room as u64 + 1).read_to_end(&mut bytes).map_err(|_| Reason::Damaged)?;
        self.room = self.room.checked_sub(bytes.len()).ok_or(Reason::UnpacksTooLarge)?;
        Ok(Some(bytes))
    }

    /// A part that it lacks has no nodes.
    pub fn walk(&mut self, name: &str, visit: impl FnMut(Node, &Path)) -> Result<(), Reason> {
        self.bytes(name)?.map_or(Ok(()), |bytes| xml::walk(&encoding_rs::UTF_8.decode(&bytes).0, visit))
    }
}
