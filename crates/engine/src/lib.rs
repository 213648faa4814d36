//! Keeps a copy of a feed current, obeys its retractions, and answers questions about it.
//!
//! This crate knows no browser, disk or clock. Its host supplies [`ori_feed::Http`], [`Store`] and [`Clock`].
//!
//! The modules stand in layers, the lowest first. Each may import only from the layers before its own, which
//! `tests/suite/layers.rs` reads from the list below.

// Layer 1
mod basics;
// Layer 2
mod net;
// Layer 3
mod identity;
// Layer 4
mod index;
mod propagation;
// Layer 5
pub mod check;
// Layer 6
mod feed_copy;
// Layer 7
pub mod query;
mod sync;
// Layer 8
mod jobs;

pub use basics::{
    Activity, Clock, Fault, Gap, Grade, Lag, LeftOut, LeftOutReason, RowNote, Unseen, UpstreamError, Verdict,
};
pub use feed_copy::{FeedCopy, Notes, SharedCopy, Status};
pub use identity::{FindError, Wanted, answers_to, organisations_called};
pub use jobs::library::{Library, Shared, find_feeds};
pub use jobs::other_copies::share_retractions;
pub use jobs::{backup, by_name, case, chain, compare, screen, watch};
pub use ori_copy::{
    Batch, CopyId, Counts, Entered, Jump, JumpCause, LagSample, NewCopy, Part, Span, Start, Store, StoreError,
};
pub use sync::{Check, Command, CursorLag, Syncer, cursor_lag, status_now};
