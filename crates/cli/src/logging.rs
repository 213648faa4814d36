//! `--verbose`: the engine's log on standard error.

use std::io::{self, Write};
use std::time::SystemTime;

use log::{LevelFilter, Log, Metadata, Record};

use crate::output::text_line;

struct ToStandardError;

impl Log for ToStandardError {
    /// Another's crate may log what it was given, such as a file's address.
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("ori_")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            let now = humantime::format_rfc3339_millis(SystemTime::now());
            let _ = writeln!(io::stderr(), "{now} {:<5} {}", record.level(), text_line(&record.args().to_string()));
        }
    }

    fn flush(&self) {}
}

pub fn start() {
    if log::set_logger(&ToStandardError).is_ok() {
        log::set_max_level(LevelFilter::Debug);
    }
}
