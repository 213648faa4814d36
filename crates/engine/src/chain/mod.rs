//! Feeds that read each other: which reads which, and what becomes of a retraction on the way.

mod map;
pub(crate) mod propagation;
pub(crate) mod reading;
mod trace;

pub use self::map::{ChainMap, Link, Via, map};
pub use self::trace::*;

/// No chain is followed further.
pub const MOST_HOPS: usize = 10;
