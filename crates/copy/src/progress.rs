//! How a copy's progress changes with each page, and what follows from it.

use ori_feed::{Envelope, Page, PageKind, Service};

use crate::{Bookmark, History, Jump, Phase, Progress, Reconciliation, ShortEnd, Span};

impl Progress {
    pub fn next_request(&self) -> (PageKind, Option<&str>) {
        match &self.phase {
            Phase::Snapshot { cursor } => (PageKind::Snapshot, cursor.as_deref()),
            Phase::Feed | Phase::CaughtUp => (PageKind::Feed, self.bookmark.cursor.as_deref()),
        }
    }

    pub fn is_caught_up(&self) -> bool {
        self.phase == Phase::CaughtUp
    }

    pub fn is_in_snapshot(&self) -> bool {
        matches!(self.phase, Phase::Snapshot { .. })
    }

    pub fn position(&self) -> Option<u64> {
        self.bookmark.position
    }

    pub fn last_jump(&self) -> Option<Jump> {
        if let History::Jumped(jump) = self.history { Some(jump) } else { None }
    }

    pub fn owes_snapshot(&self, limited_history: bool) -> bool {
        limited_history && !self.has_whole_snapshot
    }

    pub fn is_complete(&self, limited_history: bool) -> bool {
        self.is_caught_up() && self.reconciliation.is_none() && !self.owes_snapshot(limited_history)
    }

    /// Reads the snapshot, and then the feed from the copy's own cursor.
    pub fn begin_snapshot(&mut self) {
        self.phase = Phase::Snapshot { cursor: None };
    }

    /// Gives up the bookmark: the snapshot will supply a new cursor.
    pub fn jump(&mut self, jump: Jump, ledger_pages: u32) {
        self.begin_snapshot();
        self.bookmark = Bookmark::default();
        self.history = History::Jumped(jump);
        self.reconciliation =
            Some(Reconciliation { first_page: ledger_pages, doubted_only: false, snapshot_had_records: false });
    }

    /// Gives up the bookmark, to read the feed from its start.
    pub fn rewind(&mut self) {
        self.phase = Phase::Feed;
        self.bookmark = Bookmark::default();
        self.history = History::Rewound;
        self.has_whole_snapshot = false;
    }

    pub fn after_snapshot_page(&mut self, page: &Page) {
        if let Some(reconciliation) = &mut self.reconciliation {
            reconciliation.snapshot_had_records |= page.records().len() > 0;
            // The first page's is the only one that was fixed before all the rows were read.
            if self.bookmark.cursor.is_none() {
                self.bookmark.cursor.clone_from(&page.feed_cursor);
            }
        }
        self.phase = if page.has_more { Phase::Snapshot { cursor: page.cursor.clone() } } else { Phase::Feed };
        self.has_whole_snapshot |= !page.has_more;
    }

    pub fn after_feed_page(
        &mut self,
        page: &Page,
        records: &[impl AsRef<Envelope>],
        service: &Service,
        is_filtered: bool,
    ) {
        let is_very_start = self.bookmark.cursor.is_none() && !service.has_limited_history();
        if is_very_start {
            self.bookmark.reached = Some(0);
        }
        self.follow_numbers(page, records, is_filtered);

        let numbers = Span::around(records);
        let first = match self.position() {
            Some(position) => Some(position + 1),
            None if is_very_start => Some(service.first_number()),
            None => numbers.map(|numbers| numbers.first),
        };
        let before_first = first.and_then(|first| first.checked_sub(1));
        let end = if page.has_more { None } else { page.head };
        let position = [before_first, numbers.map(|numbers| numbers.last), end].into_iter().flatten().max();
        if let (Some(first), Some(last)) = (first, position) {
            self.note_read(Span { first, last });
        }
        self.bookmark.position = position;
        if page.cursor.is_some() {
            self.bookmark.cursor.clone_from(&page.cursor);
        }
        self.head = page.head;
        self.phase = if page.has_more { Phase::Feed } else { Phase::CaughtUp };
    }

    fn follow_numbers(&mut self, page: &Page, records: &[impl AsRef<Envelope>], is_filtered: bool) {
        let bookmark = &mut self.bookmark;
        let brings_news = records.iter().any(|record| record.as_ref().number > bookmark.position);
        for envelope in records.iter().map(AsRef::as_ref) {
            bookmark.last_number = envelope.number.or(bookmark.last_number);
            bookmark.last_published_at = envelope.stored_at.into_iter().chain(self.checked_at).min();
            bookmark.reached = envelope.number.max(bookmark.reached.map(|reached| reached + 1));
        }
        bookmark.short_end = match (page.head, bookmark.reached) {
            (Some(head), Some(reached)) if head > reached && !page.has_more && !is_filtered => {
                Some(ShortEnd { head, reached, is_confirmed: !brings_news && bookmark.short_end.is_some() })
            }
            _ => None,
        };
    }

    pub fn note_read(&mut self, span: Span) {
        span.add_to(&mut self.read);
    }

    /// Whether queries cannot tell the two apart.
    pub(crate) fn answers_like(&self, other: &Self) -> bool {
        self.head == other.head
            && self.read == other.read
            && self.is_caught_up() == other.is_caught_up()
            && self.reconciliation == other.reconciliation
            && self.bookmark.short_end == other.bookmark.short_end
            && self.checked_at.is_some() == other.checked_at.is_some()
    }

    /// From this number on, the copy has read all that the feed serves.
    pub fn unbroken_from(&self) -> u64 {
        let last = self.read.last().filter(|span| Some(span.last) >= self.position());
        last.map_or(u64::MAX, |span| span.first)
    }

    pub fn has_read(&self, number: u64) -> bool {
        self.read.iter().any(|span| span.contains(number))
    }

    /// The numbers up to the position that were never read from the feed.
    pub fn unseen(&self, first_number: u64) -> Vec<Span> {
        let Some(position) = self.position() else { return Vec::new() };
        let firsts = [first_number].into_iter().chain(self.read.iter().map(|span| span.last + 1));
        let ends = self.read.iter().map(|span| span.first.min(position + 1)).chain([position + 1]);
        firsts.zip(ends).filter(|(first, end)| first < end).map(|(first, end)| Span { first, last: end - 1 }).collect()
    }

    /// How many numbers lie between the copy and a `head` that it has just heard of.
    pub fn unread_below(&self, head: Option<u64>) -> Option<u64> {
        let position = match &self.bookmark {
            Bookmark { position: Some(position), .. } => *position,
            Bookmark { cursor: None, .. } => 0,
            _ => return None,
        };
        Some(head?.saturating_sub(position))
    }
}
