//! Keeps a copy of a feed current, obeys its retractions, and answers questions about it.
//!
//! This crate knows no browser, disk or clock. Its host supplies [`ori_feed::Http`], [`Store`] and [`Clock`].

mod copy;
pub mod query;
mod status;
mod store;
mod sync;

pub use copy::{Counts, Entered, FeedCopy, Jump, JumpCause, NewCopy, SharedCopy, Span, Start};
pub use status::{Activity, Fault, Lag, Status};
pub use store::{Batch, CopyId, Part, Store, StoreError};
pub use sync::{Clock, Command, CursorLag, Syncer, cursor_lag};
