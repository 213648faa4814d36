//! Where a copy is in its feed. It is part of the summary, so a page and its cursor are one transaction.

use ori_feed::Millis;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub phase: Phase,
    pub bookmark: Bookmark,
    pub history: History,
    pub head: Option<u64>,
    /// When the feed last gave a page.
    pub checked_at: Option<Millis>,
    /// The numbers really read from the feed: sorted and apart.
    pub read: Vec<Span>,
    pub has_whole_snapshot: bool,
    /// Due once the feed has caught up after the snapshot, since what was retracted meanwhile did not disappear.
    pub reconciliation: Option<Reconciliation>,
    /// Retractions may have been missed, and no reconciliation has begun.
    pub owes_reconciliation: bool,
    /// It jumped over numbers that the feed may still have, and looks for them from this moment.
    pub history_due_at: Option<Millis>,
    pub recheck: Option<Recheck>,
    /// The highest position of the bookmarks that were given up.
    pub earlier_position: Option<u64>,
    /// The feed has moved, and the copy has yet to catch up with it there.
    pub is_moving: bool,
}

/// Another snapshot is to follow: soon if the last lacked something or was out of date.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recheck {
    pub after: Millis,
    /// How many snapshots came before it, an hour or more apart.
    pub round: u32,
}

/// What the copy reads next. From any phase it may begin a snapshot, which ends in `Feed`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// The feed has more, or has not been asked.
    #[default]
    Feed,
    /// The last page was the feed's, and had nothing more.
    CaughtUp,
    Snapshot {
        cursor: Option<String>,
    },
}

/// The copy's place in the feed. It is given up as a whole.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    pub cursor: Option<String>,
    /// None until a feed page shows where the cursor is.
    pub position: Option<u64>,
    /// The number of the feed's latest record, and when that was published.
    pub last_number: Option<u64>,
    pub last_published_at: Option<Millis>,
    /// How far the feed's records have got, counting one for each whose number is unusable.
    pub reached: Option<u64>,
    pub short_end: Option<ShortEnd>,
}

/// How the copy came by its bookmark.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum History {
    #[default]
    FromStart,
    Jumped(Jump),
    /// It gave up its cursor to read the history anew. If that proves to be limited, retractions may have been missed.
    Rewound,
}

/// The copy left the feed's history and went on from the snapshot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Jump {
    pub at: Millis,
    pub cause: JumpCause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum JumpCause {
    QuickStart,
    CursorExpired,
}

/// The feed said that it had nothing more, with a `head` above its last record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShortEnd {
    pub head: u64,
    pub reached: u64,
    /// One more poll brought nothing.
    pub is_confirmed: bool,
}

/// A comparison of the copy with a whole snapshot, to find what left while we were not looking.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reconciliation {
    /// A resource that this ledger page or a later one has seen is present.
    pub first_page: u32,
    /// An empty snapshot proves nothing.
    pub snapshot_had_records: bool,
    /// Where in the feed the snapshot was taken.
    pub feed_cursor: Option<String>,
}

/// Sequence numbers, both ends included.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    pub first: u64,
    pub last: u64,
}
