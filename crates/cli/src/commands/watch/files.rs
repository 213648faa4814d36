//! What a watch keeps on disk: its state, and the status site. Each file is replaced whole or not at all.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use ori_engine::watch::{STATE_FORMAT, State};
use ori_report::watch::{PAGES_FOLDER, is_page_name};
use serde::Deserialize;

use super::WatchError;

/// One for each list, so that several can share a cache.
pub struct StateFile {
    path: PathBuf,
    _lock: File,
}

impl StateFile {
    /// `list` is what tells this list from others.
    pub fn open(cache: &Path, list: &str) -> Result<(Self, State), WatchError> {
        let path = cache.join(format!("watch-{:016x}.json", xxhash_rust::xxh3::xxh3_64(list.as_bytes())));
        let mut folder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        let lock = folder.recursive(true).create(cache).and_then(|()| File::create(path.with_extension("lock")));
        let lock = lock.map_err(|error| WatchError::Write(cache.into(), error))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(WatchError::AlreadyRunning),
            Err(TryLockError::Error(error)) => return Err(WatchError::Write(cache.into(), error)),
        }
        let state = match fs::read(&path) {
            Ok(bytes) => parse(&bytes, &path)?,
            Err(error) if error.kind() == ErrorKind::NotFound => State::new(fastrand::u64(..)),
            Err(_) => return Err(WatchError::StateDamaged(path)),
        };
        Ok((Self { path, _lock: lock }, state))
    }

    pub fn save(&self, state: &State) -> Result<(), WatchError> {
        let write = || {
            let mut options = File::options();
            // It names the leaking documents.
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            let draft = self.path.with_extension("draft");
            let mut file = options.write(true).create(true).truncate(true).open(&draft)?;
            file.write_all(&serde_json::to_vec(state)?)?;
            file.sync_all()?;
            fs::rename(draft, &self.path)
        };
        write().map_err(|error| WatchError::Write(self.path.clone(), error))
    }
}

fn parse(bytes: &[u8], path: &Path) -> Result<State, WatchError> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    if serde_json::from_slice(bytes).is_ok_and(|Versioned { format }| format > STATE_FORMAT) {
        return Err(WatchError::StateNewer(path.into()));
    }
    serde_json::from_slice(bytes).map_err(|_| WatchError::StateDamaged(path.into()))
}

/// Call it at the start too, so that a wrong folder is refused then.
pub fn make_site_folder(folder: &Path) -> Result<(), WatchError> {
    fs::create_dir_all(folder.join(PAGES_FOLDER)).map_err(|error| WatchError::Write(folder.into(), error))
}

/// Also removes the pages of organisations that are no longer watched, which would stay green for ever.
pub fn write_site(folder: &Path, files: &[(String, String)]) -> Result<(), WatchError> {
    make_site_folder(folder)?;
    let write = || -> io::Result<()> {
        let draft = folder.join(".draft");
        for (name, text) in files {
            fs::write(&draft, text)?;
            fs::rename(&draft, folder.join(name))?;
        }
        let current = HashSet::<_>::from_iter(files.iter().map(|(name, _)| folder.join(name)));
        for entry in fs::read_dir(folder.join(PAGES_FOLDER))? {
            let entry = entry?;
            if entry.file_name().to_str().is_some_and(is_page_name) && !current.contains(&entry.path()) {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    };
    write().map_err(|error| WatchError::Write(folder.into(), error))
}
