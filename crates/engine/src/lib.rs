//! Keeps a copy of a feed current, obeys its retractions, and answers questions about it.
//!
//! This crate knows no browser, disk or clock. Its host supplies [`ori_feed::Http`], [`Store`] and [`Clock`].

pub mod chain;
pub mod check;
pub mod compare;
mod copy;
mod library;
mod published;
pub mod query;
pub mod register;
mod status;
mod store;
#[cfg(feature = "store-suite")]
mod store_suite;
mod sync;
mod table_file;
mod user_file;

pub use copy::{Counts, Entered, FeedCopy, Jump, JumpCause, LagSample, NewCopy, Notes, SharedCopy, Span, Start};
pub use library::{Library, Shared, UpstreamError};
pub use status::{Activity, Fault, Lag, Status};
pub use store::{Batch, CopyId, Part, Store, StoreError};
#[cfg(feature = "store-suite")]
pub use store_suite::store_suite;
pub use sync::{Check, Clock, Command, CursorLag, Syncer, cursor_lag};
pub use user_file::UserFile;
