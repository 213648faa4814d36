//! What a copy's writer is doing, and how far behind it is.

use ori_copy::Progress;
use ori_feed::{Millis, PageKind};
use serde::{Deserialize, Serialize};

use super::Fault;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    /// Nobody is reading this feed.
    Idle,
    Connecting,
    Reading {
        kind: PageKind,
        time_left: Option<Millis>,
    },
    /// Erasing retracted content from the store.
    Erasing,
    /// Reading again what was damaged in the store.
    Repairing,
    /// Showing old records to rules that are new or have changed.
    Examining,
    /// Sending the requests of the rules, of which so many have gone.
    Checking {
        requests: u32,
    },
    UpToDate,
    /// The feed has nothing more to give, though its `head` says that it has.
    EndedEarly,
    Paused,
    Stopped {
        fault: Fault,
        retry_at: Option<Millis>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lag {
    Unknown,
    Exactly(u64),
    /// Some of the numbers in between may not count: they are redacted, or another organisation's.
    AtMost(u64),
    /// The feed gives no `head`, and has nothing more.
    NothingMore,
    /// The feed gives no `head`, and has more.
    MoreToRead,
}

impl Activity {
    /// Whether a sync has just read all that the feed gives.
    pub fn has_read_all(&self) -> bool {
        matches!(self, Self::UpToDate | Self::EndedEarly)
    }
}

impl Lag {
    pub(crate) fn of(progress: &Progress, is_narrowed: bool) -> Self {
        if progress.is_in_snapshot() || progress.checked_at.is_none() {
            return Self::Unknown;
        }
        match (progress.head, progress.position()) {
            (Some(head), Some(position)) if is_narrowed && head > position => Self::AtMost(head - position),
            (Some(head), Some(position)) => Self::Exactly(head.saturating_sub(position)),
            (None, _) if progress.is_caught_up() => Self::NothingMore,
            (None, Some(_)) => Self::MoreToRead,
            (_, None) => Self::Unknown,
        }
    }
}
