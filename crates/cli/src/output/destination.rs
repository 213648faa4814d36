//! Where a result goes. A file appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::terminal_width;
use crate::arguments::Format;
use crate::context::Context;
use crate::error::Error;

const BUFFER_BYTES: usize = 64 << 10;

pub struct Destination {
    writer: BufWriter<Box<dyn Write + Send>>,
    draft: Option<Draft>,
    /// Of the terminal, if that is where it goes.
    pub width: Option<u16>,
}

/// Removed when dropped.
struct Draft {
    file: File,
    path: TempPath,
    target: PathBuf,
}

impl Destination {
    /// Open it before the work, so that a wrong path does not cost a whole sync.
    pub fn open(context: &Context) -> Result<Self, Error> {
        match &context.output {
            Some(path) => Self::file(path).map_err(Error::Output),
            None if matches!(context.format, Format::Xlsx | Format::Dossier) && io::stdout().is_terminal() => {
                Err(Error::FileNeeded)
            }
            None => Ok(Self::standard_output()),
        }
    }

    pub fn standard_output() -> Self {
        Self { width: terminal_width(&console::Term::stdout()), ..Self::new(io::stdout(), None) }
    }

    /// Whether nothing is seen of it before it is finished, so that one can begin again.
    pub fn is_draft(&self) -> bool {
        self.draft.is_some()
    }

    /// Of the draft and of the file that it will replace, for a writer that opens the draft itself.
    pub fn paths(&self) -> Option<(&Path, &Path)> {
        self.draft.as_ref().map(|draft| (&*draft.path, &*draft.target))
    }

    fn new(writer: impl Write + Send + 'static, draft: Option<Draft>) -> Self {
        Self { writer: BufWriter::with_capacity(BUFFER_BYTES, Box::new(writer)), draft, width: None }
    }

    fn file(path: &Path) -> io::Result<Self> {
        let existing = path.metadata().ok();
        // A device or a pipe cannot be replaced.
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Self::new(File::create(path)?, None));
        }
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        // A link stays a link.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        let draft =
            tempfile::Builder::new().prefix(".ori-inspector-").make_in(folder, |path| File::create_new(path))?;
        let (file, path) = draft.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self::new(file.try_clone()?, Some(Draft { file, path, target })))
    }

    pub fn finish(self) -> io::Result<()> {
        self.writer.into_inner()?.flush()?;
        let Some(Draft { file, path, target }) = self.draft else { return Ok(()) };
        file.sync_all()?;
        drop(file);
        Ok(path.persist(target)?)
    }

    pub fn finish_with(mut self, text: &str) -> Result<(), Error> {
        writeln!(self, "{text}").and_then(|()| self.finish()).map_err(Error::Output)
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
