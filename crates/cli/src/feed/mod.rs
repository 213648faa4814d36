//! From an address to a copy that is up to date.

mod find;
mod library;
mod progress;
mod update;

pub use self::find::{Copy, Feed, open, stored_copy, stored_id};
pub use self::library::Cache;
pub use self::progress::Progress;
pub use self::update::Updater;
