//! From an address to a copy that is up to date.

mod find;
mod progress;
mod update;

pub use self::find::{Copy, Feed, stored_copy};
pub use self::update::Updater;
