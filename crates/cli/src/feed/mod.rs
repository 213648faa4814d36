//! From an address to a copy that is up to date.

mod find;
mod library;
mod progress;
mod update;

pub use self::find::{Copy, Feed, stored_copy};
pub use self::library::Cache;
pub use self::update::Updater;
