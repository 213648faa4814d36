//! Files and folders on this computer. Nothing is stored of them.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use futures::{StreamExt, stream};
use ori_engine::query::ScreeningTally;
use ori_engine::screen::{Reader, Reason, Screening};
use ori_feed::mask_bsn;
use ori_report::screening::Entry;
use ori_screen::limits::FILE_BYTES;
use walkdir::WalkDir;

use super::{Outcome, show};
use crate::context::Context;
use crate::error::Error;
use crate::feed::Progress;
use crate::interrupt::unless_stopped;

pub async fn screen(context: &Context, files: &[PathBuf], reader: &impl Reader) -> Result<Outcome, Error> {
    let progress = Progress::start(context, context.lang.cli_screening(0, files.len()));
    let read = async |path: &PathBuf| {
        let screening = match bytes_of(path) {
            Ok(bytes) => reader.read(&path.file_name().unwrap_or_default().to_string_lossy(), bytes).await,
            Err(reason) => Screening::not_read(reason),
        };
        Entry::File(path.display().to_string(), screening)
    };
    let screened =
        stream::iter(files).map(read).buffer_unordered(reader.capacity()).enumerate().map(|(done, entry)| {
            show(context, &progress, done + 1, files.len());
            entry
        });
    let mut entries: Vec<Entry> = unless_stopped(screened.collect()).await?;
    entries.sort_by_cached_key(|entry| (entry.screening().gravity(), entry.name()));
    let mut tally = ScreeningTally::default();
    entries.iter().for_each(|entry| tally.add(entry.screening(), false));
    Ok((tally, entries))
}

/// With the folders that cannot be listed, so that those show as not read.
pub fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for path in paths {
        path.metadata().map_err(|error| Error::Input(mask_bsn(path.display().to_string()), error))?;
        files.extend(WalkDir::new(path).follow_links(true).into_iter().filter_map(|entry| match entry {
            Ok(entry) if entry.depth() > 0 && is_housekeeping(&entry.file_name().to_string_lossy()) => None,
            Ok(entry) => (!entry.file_type().is_dir()).then(|| entry.into_path()),
            Err(error) if error.loop_ancestor().is_some() => None,
            Err(error) => Some(error.path().unwrap_or(path).to_owned()),
        }));
    }
    files.sort();
    files.dedup();
    if files.is_empty() { Err(Error::NoFiles) } else { Ok(files) }
}

/// What the system keeps about a folder, and the lock beside a document that is open in Word or LibreOffice.
fn is_housekeeping(name: &str) -> bool {
    [".DS_Store", "Thumbs.db", "desktop.ini"].contains(&name) || name.starts_with("~$") || name.starts_with(".~lock.")
}

/// A pipe or a device may never end.
fn bytes_of(path: &Path) -> Result<Vec<u8>, Reason> {
    let size = path.metadata().ok().filter(|about| about.is_file()).ok_or(Reason::CannotOpen)?.len();
    if size > FILE_BYTES as u64 {
        return Err(Reason::TooLarge);
    }
    let mut bytes = Vec::with_capacity(size as usize);
    let read = File::open(path).and_then(|file| file.take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|_| Reason::CannotOpen)
}
