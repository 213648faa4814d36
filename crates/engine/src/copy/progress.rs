//! Where a copy is in its feed, and what it must read next.

use ori_feed::{Millis, Page, PageKind, Service};
use serde::{Deserialize, Serialize};

use crate::Lag;

/// Sequence numbers, both ends included.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    pub first: u64,
    pub last: u64,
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

/// A comparison of the copy with a whole snapshot, to find what left while we were not looking.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Census {
    /// The ledger's first page that counts as a sighting.
    pub first_page: u32,
    /// Only settles what an earlier census left in doubt.
    pub doubted_only: bool,
    /// An empty snapshot proves nothing.
    pub snapshot_had_records: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SnapshotRead {
    pub cursor: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub cursor: Option<String>,
    /// None until a feed page shows where the cursor is.
    pub position: Option<u64>,
    pub head: Option<u64>,
    /// The last page was the feed's, and had nothing more.
    pub caught_up: bool,
    pub checked_at: Option<Millis>,
    /// The numbers really read from the feed: sorted and apart.
    pub read: Vec<Span>,
    /// Present while the snapshot is being read.
    pub snapshot: Option<SnapshotRead>,
    pub has_whole_snapshot: bool,
    /// Due once the feed has caught up after the snapshot, since what was retracted meanwhile did not disappear.
    pub census: Option<Census>,
    pub last_jump: Option<Jump>,
    /// The copy gave up its cursor to read the history. If that proves to be limited, retractions may have been missed.
    pub rewound: bool,
}

impl Progress {
    pub fn next_request(&self) -> (PageKind, Option<&str>) {
        match &self.snapshot {
            Some(read) => (PageKind::Snapshot, read.cursor.as_deref()),
            None => (PageKind::Feed, self.cursor.as_deref()),
        }
    }

    pub fn owes_snapshot(&self, limited_history: bool) -> bool {
        limited_history && !self.has_whole_snapshot
    }

    pub fn is_complete(&self, limited_history: bool) -> bool {
        self.caught_up && self.census.is_none() && !self.owes_snapshot(limited_history)
    }

    /// Reads the snapshot, and then the feed from the copy's own cursor.
    pub fn begin_snapshot(&mut self) {
        self.snapshot = Some(SnapshotRead { cursor: None });
        self.caught_up = false;
    }

    /// Gives up the cursor: the snapshot will supply a new one.
    pub fn jump(&mut self, jump: Jump, ledger_pages: u32) {
        self.begin_snapshot();
        (self.cursor, self.position) = (None, None);
        self.census = Some(Census { first_page: ledger_pages, doubted_only: false, snapshot_had_records: false });
        (self.last_jump, self.rewound) = (Some(jump), false);
    }

    pub fn rewind(&mut self) {
        (self.cursor, self.position, self.caught_up, self.last_jump) = (None, None, false, None);
        (self.rewound, self.has_whole_snapshot) = (true, false);
    }

    pub fn after_snapshot_page(&mut self, page: &Page) {
        // The first page's is the only one that was fixed before all the rows were read.
        if self.cursor.is_none() && self.census.is_some() {
            self.cursor.clone_from(&page.feed_cursor);
        }
        if let Some(census) = &mut self.census {
            census.snapshot_had_records |= page.records().len() > 0;
        }
        self.snapshot = page.has_more.then(|| SnapshotRead { cursor: page.cursor.clone() });
        self.has_whole_snapshot |= !page.has_more;
    }

    /// `numbers` spans the page's records.
    pub fn after_feed_page(&mut self, page: &Page, numbers: Option<Span>, service: &Service) {
        let first = match self.position {
            Some(position) => Some(position + 1),
            None if self.cursor.is_none() && !service.has_limited_history() => Some(service.first_number()),
            None => numbers.map(|numbers| numbers.first),
        };
        let end = if page.has_more { None } else { page.head };
        let before_first = first.and_then(|first| first.checked_sub(1));
        self.position = before_first.max(numbers.map(|numbers| numbers.last)).max(end);
        if let (Some(first), Some(last)) = (first, self.position) {
            self.note_read(Span { first, last });
        }
        self.cursor = page.cursor.clone().or(self.cursor.take());
        self.head = page.head;
        self.caught_up = !page.has_more;
    }

    fn note_read(&mut self, span: Span) {
        if span.first > span.last {
            return;
        }
        self.read.push(span);
        self.read.sort_unstable();
        self.read.dedup_by(|next, kept| {
            let touches = next.first <= kept.last + 1;
            if touches {
                kept.last = kept.last.max(next.last);
            }
            touches
        });
    }

    /// Whether queries cannot tell the two apart.
    pub fn answers_like(&self, other: &Self) -> bool {
        self.head == other.head && self.read == other.read && self.checked_at.is_some() == other.checked_at.is_some()
    }

    pub fn has_read(&self, number: u64) -> bool {
        self.read.iter().any(|span| (span.first..=span.last).contains(&number))
    }

    pub fn unseen(&self, first_number: u64) -> Vec<Span> {
        let Some(position) = self.position else { return Vec::new() };
        let firsts = [first_number].into_iter().chain(self.read.iter().map(|span| span.last + 1));
        let ends = self.read.iter().map(|span| span.first.min(position + 1)).chain([position + 1]);
        firsts.zip(ends).filter(|(first, end)| first < end).map(|(first, end)| Span { first, last: end - 1 }).collect()
    }

    pub fn lag(&self, narrowed: bool) -> Lag {
        if self.snapshot.is_some() || self.checked_at.is_none() {
            return Lag::Unknown;
        }
        match (self.head, self.position) {
            (Some(head), Some(position)) if narrowed && head > position => Lag::AtMost(head - position),
            (Some(head), Some(position)) => Lag::Exactly(head.saturating_sub(position)),
            (None, _) if self.caught_up => Lag::NothingMore,
            (None, Some(_)) => Lag::MoreToRead,
            (_, None) => Lag::Unknown,
        }
    }
}
