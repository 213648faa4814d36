//! Sends the engine's log to the page, which keeps it also when this worker has crashed.

use log::{LevelFilter, Log, Metadata, Record};
use ori_messages::ToPage;

use crate::browser::tell_page;

struct ToThePage;

impl Log for ToThePage {
    /// Another's crate may log what it was given, and that may be content.
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("ori_")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            tell_page(&ToPage::Log(format!("{:<5} {}", record.level(), record.args())));
        }
    }

    fn flush(&self) {}
}

pub fn start() {
    if log::set_logger(&ToThePage).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
    std::panic::set_hook(Box::new(|panic| {
        // Not its message, which may quote content.
        if let Some(place) = panic.location() {
            log::error!("the worker has panicked at {place}");
        }
        console_error_panic_hook::hook(panic);
    }));
}
