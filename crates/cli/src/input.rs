//! A file that the user names where an address may stand too.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use ori_import::UserFile;

use crate::error::Error;

const STANDARD_INPUT: &str = "-";
const EXTENSIONS: [&str; 9] = ["json", "ndjson", "jsonl", "txt", "csv", "tsv", "xlsx", "xls", "ods"];

/// A mistyped file name must not be looked up as a domain.
pub fn names_file(text: &str) -> bool {
    let path = Path::new(text);
    let is_saved = |extension: &str| EXTENSIONS.contains(&extension.to_lowercase().as_str());
    let starts_with_host = text.split_once('/').is_some_and(|(first, _)| first.contains(['.', ':']));
    text == STANDARD_INPUT
        || path.is_file()
        || path.is_absolute()
        || text.starts_with('.')
        || (!starts_with_host && text.rsplit_once('.').is_some_and(|(_, extension)| is_saved(extension)))
}

/// With its name, less the folder.
pub fn read_file(name: &str) -> Result<(String, UserFile), Error> {
    let mut bytes = Vec::new();
    let mut read = |source: &mut dyn Read| source.take(UserFile::MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    let outcome = match name {
        STANDARD_INPUT => read(&mut io::stdin()),
        _ => File::open(name).and_then(|mut file| read(&mut file)),
    };
    outcome.map_err(|error| Error::Input(name.to_owned(), error))?;
    Ok((Path::new(name).file_name().unwrap_or_default().to_string_lossy().into(), UserFile::read(&bytes)))
}
