//! The copy of one feed in a store: the ledger of what the feed has published, the content that may be kept, and
//! erasure of what may not.
//!
//! This crate knows no network, rule, trace or search index. Its caller hands it finished rows, and data of its own that
//! is written in the same transaction and never read here.

pub mod backup;
mod commit;
mod copy;
mod derive;
mod entered;
mod entry;
mod erase;
pub mod ledger;
mod migrate;
pub mod parallel;
mod progress;
mod read;
mod repair;
mod segment;
mod span;
mod store;
#[cfg(feature = "store-suite")]
mod store_suite;
mod stored;
mod tombstone;

pub use commit::{Change, NewPage};
pub use copy::{NewCopy, Start, StoredCopy};
pub use derive::{Marker, PARSING};
pub use entry::{Detached, Entry, Incoming, LedgerPage, Link, PageRequest, file_hash, name_hash};
pub use read::{ListFields, LoadedCopy};
pub use store::{Batch, CopyId, Part, Store, StoreError};
#[cfg(feature = "store-suite")]
pub use store_suite::store_suite;
pub use stored::Json;
pub use stored::catalogue::Tombstone;
pub use stored::ledger::{Mark, SnapshotPresence};
pub use stored::progress::{
    Bookmark, History, Jump, JumpCause, Phase, Progress, Recheck, Reconciliation, ShortEnd, Span,
};
pub use stored::summary::{
    Counts, Derived, Entered, FileUpkeep, HeadPoll, LagSample, Summary, Unexamined, Upkeep, Versions,
};
pub use tombstone::{HashedLink, ids_in};
