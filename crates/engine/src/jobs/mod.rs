//! All that needs more than one copy.

pub mod backup;
pub mod by_name;
pub mod case;
pub mod chain;
pub mod compare;
pub(crate) mod library;
pub(crate) mod other_copies;
pub mod screen;
pub mod watch;
