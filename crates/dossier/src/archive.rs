//! Files into a ZIP, and out of one that anybody may have made.

use std::collections::BTreeSet;
use std::io::{Cursor, Read, Write};

use zip::result::{ZipError, ZipResult};
use zip::unstable::read::ZipIterable;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use crate::{MAX_BYTES, MAX_FILES, NamedFile, Refusal};

pub struct Entry {
    pub path: String,
    /// None if it cannot be unpacked.
    pub bytes: Option<Vec<u8>>,
}

pub fn write(files: &[NamedFile], day: &str) -> ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::default().last_modified_time(start_of(day).unwrap_or_default());
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        zip.start_file(&file.path, options)?;
        zip.write_all(&file.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn start_of(day: &str) -> Option<DateTime> {
    let [year, month, day] = Vec::from_iter(day.split('-'))[..] else { return None };
    DateTime::from_date_and_time(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?, 0, 0, 0).ok()
}

/// Without folders. A name that the ZIP repeats is repeated.
pub fn read(zip: &[u8]) -> Result<Vec<Entry>, Refusal> {
    if zip.len() as u64 > MAX_BYTES {
        return Err(Refusal::TooLarge);
    }
    let unopened = if zip.starts_with(b"PK\x03\x04") { Refusal::Damaged } else { Refusal::Foreign };
    let mut archive = ZipArchive::new(Cursor::new(zip)).map_err(|_| unopened)?;
    if archive.len() > MAX_FILES || archive.decompressed_size().is_some_and(|size| size > MAX_BYTES.into()) {
        return Err(Refusal::TooLarge);
    }
    let mut entries = if archive.has_duplicate_names() {
        repetitions(zip).map_err(refusal)?
    } else {
        // Some programs unpack by the headers between the files, and would show other files than the directory names.
        archive.validate_header_consistency().map_err(refusal)?;
        Vec::new()
    };
    // The stated sizes may be untrue.
    let mut room = MAX_BYTES;
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).map_err(refusal)?;
        let (path, is_link, mut bytes) = (file.name().map_err(refusal)?.into_owned(), file.is_symlink(), Vec::new());
        let is_whole = file.by_ref().take(room + 1).read_to_end(&mut bytes).is_ok();
        room = room.checked_sub(bytes.len() as u64).ok_or(Refusal::TooLarge)?;
        if !(file.is_dir() && bytes.is_empty()) {
            entries.push(Entry { path, bytes: (is_whole && !is_link).then_some(bytes) });
        }
    }
    Ok(entries)
}

/// [`ZipArchive`] keeps only the last entry of a name.
fn repetitions(zip: &[u8]) -> ZipResult<Vec<Entry>> {
    let (mut met, mut repeated) = (BTreeSet::new(), BTreeSet::new());
    for entry in ZipIterable::try_new(Cursor::new(zip), Default::default())?.files()? {
        repeated.extend(met.replace(entry?.name()?.into_owned()));
    }
    Ok(repeated.into_iter().map(|path| Entry { path, bytes: None }).collect())
}

fn refusal(error: ZipError) -> Refusal {
    match error {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => Refusal::Locked,
        _ => Refusal::Damaged,
    }
}
