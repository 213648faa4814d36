//! The options of `screen`. The comments are the text of `--help`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};
use ori_feed::Millis;

use super::Reading;
use super::values::{day, duration};

pub const MEMORY_LIMIT_MB: u32 = 2048;

#[derive(Args)]
pub struct ScreenOptions {
    /// A feed's domain or URL; or files and folders
    #[arg(required = true, value_name = "ADDRESS|PATH", value_hint = ValueHint::AnyPath)]
    pub targets: Vec<PathBuf>,
    /// Also read scans and pictures, with the system's Tesseract in Dutch
    #[arg(long)]
    pub ocr: bool,
    /// Give up on a document after this long [default: 60s; 30m with --ocr]
    #[arg(long, value_name = "TIME", value_parser = |text: &str| duration(text, "s"))]
    pub time_limit: Option<Duration>,
    /// Give up on a document that takes more memory than this; only Linux holds to it
    #[arg(long, value_name = "MB", default_value_t = MEMORY_LIMIT_MB, value_parser = clap::value_parser!(u32).range(128..))]
    pub memory_limit: u32,

    /// Only the documents of this meeting: its key, id or link
    #[arg(long, value_name = "ID", help_heading = "For a feed")]
    pub meeting: Option<String>,
    /// Only documents stored on or after this day, such as 2026-03-29
    #[arg(long, value_name = "DAY", value_parser = day, help_heading = "For a feed")]
    pub since: Option<(Millis, Millis)>,
    /// Only documents stored on or before this day
    #[arg(long, value_name = "DAY", value_parser = day, help_heading = "For a feed")]
    pub until: Option<(Millis, Millis)>,
    /// Mark this document as looked at and harmless, until it changes
    #[arg(long, value_name = "ID", help_heading = "For a feed")]
    pub harmless: Vec<String>,
    /// Take that mark back
    #[arg(long, value_name = "ID", help_heading = "For a feed")]
    pub not_harmless: Vec<String>,
    /// Also fetch the documents that were screened before
    #[arg(long, help_heading = "For a feed")]
    pub again: bool,
    /// Give the results as they stand, without any request
    #[arg(long, help_heading = "For a feed")]
    #[arg(conflicts_with_all = ["again", "ocr", "from_snapshot", "from_start", "accept_disappeared", "start_afresh"])]
    pub offline: bool,
    #[command(flatten, next_help_heading = "For a feed")]
    pub reading: Reading,
}

impl ScreenOptions {
    pub fn needs_feed(&self) -> bool {
        let narrows = self.meeting.is_some() || self.since.or(self.until).is_some();
        narrows || !self.harmless.is_empty() || !self.not_harmless.is_empty() || self.again || self.offline
    }
}
