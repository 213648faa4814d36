//! All that needs more than one copy.

pub mod backup;
pub mod by_name;
pub mod case;
pub mod chain;
pub mod compare;
#[cfg(test)]
mod format_2;
pub(crate) mod library;
pub(crate) mod other_copies;
pub mod screen;
pub mod watch;
