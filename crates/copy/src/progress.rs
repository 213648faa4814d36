//! How a copy's progress changes with each page, and what follows from it.

use ori_feed::{Envelope, Page, PageKind, Service};

use crate::{Bookmark, History, Jump, JumpCause, Phase, Progress, Reconciliation, ShortEnd, Span};

/// A `head` may have been taken before its page was, but not by more than a page.
const LONGEST_RUN_PAST_HEAD: u64 = 1_000;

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

    /// Also while the copy is reading the feed anew.
    pub fn highest_position(&self) -> Option<u64> {
        self.position().max(self.earlier_position)
    }

    /// The feed keeps saying that it has nothing more, below its `head`.
    pub fn lasting_short_end(&self) -> Option<ShortEnd> {
        self.bookmark.short_end.filter(|end| end.is_confirmed)
    }

    pub fn last_jump(&self) -> Option<Jump> {
        if let History::Jumped(jump) = self.history { Some(jump) } else { None }
    }

    pub fn owes_snapshot(&self, limited_history: bool) -> bool {
        limited_history && !self.has_whole_snapshot
    }

    pub fn is_complete(&self, limited_history: bool) -> bool {
        let is_reconciled = self.reconciliation.is_none() && !self.owes_reconciliation;
        self.is_caught_up() && is_reconciled && !self.owes_snapshot(limited_history)
    }

    /// Reads the snapshot, and then the feed from the copy's own cursor.
    pub fn begin_snapshot(&mut self) {
        self.phase = Phase::Snapshot { cursor: None };
    }

    /// The same, to see what the copy holds that the feed no longer does.
    pub fn begin_reconciliation(&mut self, ledger_pages: u32) {
        self.begin_snapshot();
        self.reconciliation = Some(Reconciliation { first_page: ledger_pages, ..Reconciliation::default() });
        self.owes_reconciliation = false;
    }

    /// Gives up the bookmark: the snapshot will supply a new cursor.
    pub fn jump(&mut self, jump: Jump, ledger_pages: u32) {
        self.give_up_bookmark();
        self.history = History::Jumped(jump);
        self.begin_reconciliation(ledger_pages);
    }

    /// Gives up the bookmark, to read the feed from its start.
    pub fn rewind(&mut self) {
        self.give_up_bookmark();
        self.phase = Phase::Feed;
        self.history = History::Rewound;
        self.has_whole_snapshot = false;
        // History does not show that a resource is still there.
        self.owes_reconciliation |= self.reconciliation.take().is_some();
    }

    fn give_up_bookmark(&mut self) {
        self.earlier_position = self.highest_position();
        self.bookmark = Bookmark::default();
        self.history_due_at = None;
    }

    pub fn after_snapshot_page(&mut self, page: &Page) {
        if let Some(reconciliation) = &mut self.reconciliation {
            reconciliation.snapshot_had_records |= page.records().len() > 0;
            // The first page's is the only one that was fixed before all the rows were read.
            if reconciliation.feed_cursor.is_none() {
                reconciliation.feed_cursor.clone_from(&page.feed_cursor);
            }
            if self.bookmark.cursor.is_none() && self.history != History::Rewound {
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
        let is_first_page = self.bookmark.cursor.is_none();
        let is_very_start = is_first_page && !service.has_limited_history();
        if is_very_start {
            self.bookmark.reached = Some(0);
        }
        let numbers = self.believable_numbers(page, records);
        self.follow_numbers(page, records, &numbers, is_filtered);

        let (lowest, highest) = (numbers.iter().flatten().min().copied(), numbers.iter().flatten().max().copied());
        let end = page.head.filter(|_| !page.has_more && self.bookmark.short_end.is_none());
        if is_first_page && self.history == History::Rewound {
            self.note_start_of_history(lowest.or(end.map(|head| head + 1)), service);
        }
        let first = match self.position() {
            Some(position) => Some(position + 1),
            None if is_very_start => Some(service.first_number()),
            None => lowest,
        };
        let before_first = first.and_then(|first| first.checked_sub(1));
        // A record whose number is unusable has been read all the same.
        let counted = self.bookmark.short_end.map(|end| end.reached);
        let position = [before_first, highest, counted, end].into_iter().flatten().max();
        if let (Some(first), Some(last)) = (first, position) {
            self.note_read(Span { first, last });
        }
        self.bookmark.position = position;
        self.bookmark.reached = self.bookmark.reached.or(end);
        // Such a cursor may point past the records that the page left out.
        let may_skip = records.is_empty() && self.bookmark.short_end.is_some();
        if page.cursor.is_some() && !may_skip {
            self.bookmark.cursor.clone_from(&page.cursor);
        }
        self.head = page.head;
        self.phase = if page.has_more { Phase::Feed } else { Phase::CaughtUp };
        self.is_moving &= page.has_more;
    }

    /// A history that now starts beyond where the copy was has a hole, in which anything may have been retracted.
    fn note_start_of_history(&mut self, first: Option<u64>, service: &Service) {
        if first.zip(self.earlier_position).is_some_and(|(first, position)| first > position + 1) {
            self.owes_reconciliation = true;
            if service.has_limited_history() {
                let at = self.checked_at.unwrap_or_default();
                self.history = History::Jumped(Jump { at, cause: JumpCause::CursorExpired });
            }
        }
    }

    /// Each record's number, unless it leaps past a `head` that was right so far.
    fn believable_numbers(&self, page: &Page, records: &[impl AsRef<Envelope>]) -> Vec<Option<u64>> {
        let (mut reached, mut previous) = (self.position().unwrap_or_default(), self.position().unwrap_or_default());
        let mut numbers = Vec::with_capacity(records.len());
        for number in records.iter().map(|record| record.as_ref().number) {
            let leaps = |number: u64| {
                let Some(head) = page.head.filter(|head| (reached.max(1)..number).contains(head)) else { return false };
                number > previous.saturating_add(1) || number - head > LONGEST_RUN_PAST_HEAD
            };
            let believed = number.filter(|number| !leaps(*number));
            previous = number.unwrap_or(previous);
            reached = reached.max(believed.unwrap_or_default());
            numbers.push(believed);
        }
        numbers
    }

    fn follow_numbers(
        &mut self,
        page: &Page,
        records: &[impl AsRef<Envelope>],
        numbers: &[Option<u64>],
        is_filtered: bool,
    ) {
        let bookmark = &mut self.bookmark;
        let brings_news = numbers.iter().any(|number| *number > bookmark.position);
        for (envelope, number) in records.iter().map(AsRef::as_ref).zip(numbers) {
            bookmark.last_number = envelope.number.or(bookmark.last_number);
            bookmark.last_published_at = envelope.stored_at.into_iter().chain(self.checked_at).min();
            bookmark.reached = (*number).max(bookmark.reached.map(|reached| reached + 1));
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
            && self.owes_reconciliation == other.owes_reconciliation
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
