//! Where a copy is in its feed, and what it must read next.

use ori_feed::{Envelope, Millis, Page, PageKind, Service};
use serde::{Deserialize, Serialize};

use crate::Lag;

/// Sequence numbers, both ends included.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    pub first: u64,
    pub last: u64,
}

impl Span {
    pub(crate) fn around(records: &[impl AsRef<Envelope>]) -> Option<Self> {
        let numbers = records.iter().filter_map(|record| record.as_ref().number);
        numbers.clone().min().zip(numbers.max()).map(|(first, last)| Self { first, last })
    }

    pub(crate) fn contains(self, number: u64) -> bool {
        (self.first..=self.last).contains(&number)
    }

    pub(crate) fn len(self) -> usize {
        usize::try_from((self.last + 1).saturating_sub(self.first)).unwrap_or(usize::MAX >> 8)
    }

    /// Keeps the spans sorted and apart.
    pub(crate) fn add_to(self, spans: &mut Vec<Self>) {
        if self.first > self.last {
            return;
        }
        spans.push(self);
        spans.sort_unstable();
        spans.dedup_by(|next, kept| {
            let touches = next.first <= kept.last + 1;
            if touches {
                kept.last = kept.last.max(next.last);
            }
            touches
        });
    }
}

/// The feed said that it had nothing more, with a `head` above its last record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ShortEnd {
    pub head: u64,
    pub reached: u64,
    /// One more poll brought nothing.
    pub is_confirmed: bool,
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
pub(crate) struct Reconciliation {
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
    /// The number of the feed's latest record, and when that was published.
    pub last_number: Option<u64>,
    pub last_published_at: Option<Millis>,
    /// How far the feed's records have got, counting one for each whose number is unusable.
    pub reached: Option<u64>,
    pub short_end: Option<ShortEnd>,
    /// The last page was the feed's, and had nothing more.
    pub caught_up: bool,
    pub checked_at: Option<Millis>,
    /// The numbers really read from the feed: sorted and apart.
    pub read: Vec<Span>,
    /// Present while the snapshot is being read.
    pub snapshot: Option<SnapshotRead>,
    pub has_whole_snapshot: bool,
    /// Due once the feed has caught up after the snapshot, since what was retracted meanwhile did not disappear.
    pub reconciliation: Option<Reconciliation>,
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
        self.caught_up && self.reconciliation.is_none() && !self.owes_snapshot(limited_history)
    }

    /// Reads the snapshot, and then the feed from the copy's own cursor.
    pub fn begin_snapshot(&mut self) {
        self.snapshot = Some(SnapshotRead { cursor: None });
        self.caught_up = false;
    }

    /// Gives up the cursor: the snapshot will supply a new one.
    pub fn jump(&mut self, jump: Jump, ledger_pages: u32) {
        self.begin_snapshot();
        self.give_up_cursor();
        self.reconciliation =
            Some(Reconciliation { first_page: ledger_pages, doubted_only: false, snapshot_had_records: false });
        (self.last_jump, self.rewound) = (Some(jump), false);
    }

    pub fn rewind(&mut self) {
        self.give_up_cursor();
        (self.caught_up, self.last_jump) = (false, None);
        (self.rewound, self.has_whole_snapshot) = (true, false);
    }

    fn give_up_cursor(&mut self) {
        (self.cursor, self.position, self.last_number, self.reached, self.short_end) = (None, None, None, None, None);
    }

    pub fn after_snapshot_page(&mut self, page: &Page) {
        // The first page's is the only one that was fixed before all the rows were read.
        if self.cursor.is_none() && self.reconciliation.is_some() {
            self.cursor.clone_from(&page.feed_cursor);
        }
        if let Some(reconciliation) = &mut self.reconciliation {
            reconciliation.snapshot_had_records |= page.records().len() > 0;
        }
        self.snapshot = page.has_more.then(|| SnapshotRead { cursor: page.cursor.clone() });
        self.has_whole_snapshot |= !page.has_more;
    }

    pub fn after_feed_page(
        &mut self,
        page: &Page,
        records: &[impl AsRef<Envelope>],
        service: &Service,
        is_filtered: bool,
    ) {
        self.follow_numbers(page, records, service, is_filtered);
        let numbers = Span::around(records);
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

    fn follow_numbers(&mut self, page: &Page, records: &[impl AsRef<Envelope>], service: &Service, is_filtered: bool) {
        if self.cursor.is_none() && !service.has_limited_history() {
            self.reached = Some(0);
        }
        let brings_news = records.iter().any(|record| record.as_ref().number > self.position);
        for envelope in records.iter().map(AsRef::as_ref) {
            self.last_number = envelope.number.or(self.last_number);
            self.last_published_at = envelope.stored_at.into_iter().chain(self.checked_at).min();
            self.reached = envelope.number.max(self.reached.map(|reached| reached + 1));
        }
        let is_confirmed = !brings_news && self.short_end.is_some();
        let end =
            page.head.zip(self.reached).filter(|(head, reached)| !page.has_more && !is_filtered && head > reached);
        self.short_end = end.map(|(head, reached)| ShortEnd { head, reached, is_confirmed });
    }

    pub fn note_read(&mut self, span: Span) {
        span.add_to(&mut self.read);
    }

    /// Whether queries cannot tell the two apart.
    pub fn answers_like(&self, other: &Self) -> bool {
        let moment = |progress: &Self| progress.checked_at.map(drop);
        (self.head, &self.read, self.caught_up, self.reconciliation, self.short_end, moment(self))
            == (other.head, &other.read, other.caught_up, other.reconciliation, other.short_end, moment(other))
    }

    /// From this number on, the copy has read all that the feed serves.
    pub fn unbroken_from(&self) -> u64 {
        let last = self.read.last().filter(|span| Some(span.last) >= self.position);
        last.map_or(u64::MAX, |span| span.first)
    }

    pub fn has_read(&self, number: u64) -> bool {
        self.read.iter().any(|span| span.contains(number))
    }

    pub fn unseen(&self, first_number: u64) -> Vec<Span> {
        let Some(position) = self.position else { return Vec::new() };
        let firsts = [first_number].into_iter().chain(self.read.iter().map(|span| span.last + 1));
        let ends = self.read.iter().map(|span| span.first.min(position + 1)).chain([position + 1]);
        firsts.zip(ends).filter(|(first, end)| first < end).map(|(first, end)| Span { first, last: end - 1 }).collect()
    }

    /// How many numbers lie between the copy and a `head` that it has just heard of.
    pub fn unread_below(&self, head: Option<u64>) -> Option<u64> {
        Some(head?.saturating_sub(self.position.or(self.cursor.is_none().then_some(0))?))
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
