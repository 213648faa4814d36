//! A backup's framing: a title, the format's header, values that each follow their length, and a checksum of all that.

use std::io::{self, Write};

use xxhash_rust::xxh3::Xxh3Default;

use super::BackupError;
use crate::stored::{self, FORMAT_VERSION, HEADER};

const TITLE: &[u8] = b"ORI Inspector backup\n";
/// Far above any segment, and within what a browser can hold.
const MAX_VALUE_BYTES: u32 = 512 << 20;

/// A file to read a backup from.
pub trait Source {
    fn size(&self) -> u64;
    /// Exactly these bytes, which lie within the size.
    fn read(&self, offset: u64, length: usize) -> impl Future<Output = io::Result<Vec<u8>>>;
}

pub(super) struct Writer<W> {
    out: W,
    checksum: Xxh3Default,
}

impl<W: Write> Writer<W> {
    pub fn begin(out: W) -> io::Result<Self> {
        let mut writer = Self { out, checksum: Xxh3Default::new() };
        writer.put(TITLE)?;
        writer.put(&HEADER)?;
        Ok(writer)
    }

    pub fn value(&mut self, value: &[u8]) -> io::Result<()> {
        self.put(&(value.len() as u32).to_le_bytes())?;
        self.put(value)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.out.write_all(&self.checksum.digest128().to_le_bytes())
    }

    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.checksum.update(bytes);
        self.out.write_all(bytes)
    }
}

pub(super) struct Reader<'a, F> {
    file: &'a F,
    offset: u64,
    checksum: Xxh3Default,
}

impl<'a, F: Source> Reader<'a, F> {
    pub async fn begin(file: &'a F) -> Result<Self, BackupError> {
        let mut reader = Self { file, offset: 0, checksum: Xxh3Default::new() };
        if file.size() < TITLE.len() as u64 || reader.take(TITLE.len()).await? != TITLE {
            return Err(BackupError::Foreign);
        }
        match stored::split_header(&reader.take(HEADER.len()).await?) {
            Some((version, _)) if version > FORMAT_VERSION => Err(BackupError::Newer),
            Some(_) => Ok(reader),
            None => Err(BackupError::Damaged),
        }
    }

    pub async fn value(&mut self) -> Result<Vec<u8>, BackupError> {
        let length = u32::from_le_bytes(self.take_array().await?);
        if length > MAX_VALUE_BYTES {
            return Err(BackupError::Damaged);
        }
        self.take(length as usize).await
    }

    /// Gives the checksum.
    pub async fn finish(mut self) -> Result<u128, BackupError> {
        let checksum = self.checksum.digest128();
        if u128::from_le_bytes(self.take_array().await?) != checksum || self.offset != self.file.size() {
            return Err(BackupError::Damaged);
        }
        Ok(checksum)
    }

    async fn take_array<const N: usize>(&mut self) -> Result<[u8; N], BackupError> {
        self.take(N).await?.try_into().map_err(|_| BackupError::CutOff)
    }

    async fn take(&mut self, length: usize) -> Result<Vec<u8>, BackupError> {
        if self.offset + length as u64 > self.file.size() {
            return Err(BackupError::CutOff);
        }
        let bytes = self.file.read(self.offset, length).await?;
        self.offset += length as u64;
        self.checksum.update(&bytes);
        Ok(bytes)
    }
}
