//! Records with a wrong number. The highest number wins, unless the feed itself shows that one cannot be right: then
//! what it gave later does.

use ori_feed::Op;

use super::{Arrival, Ledger, ResourceId, RowId};
use crate::Entry;

const SNAPSHOT_LEAD: u64 = 10_000;

impl Ledger {
    /// A row's place among those of its resource: its number, unless that is wrong.
    pub fn standing(&self, id: RowId) -> u64 {
        self.misnumbered.get(&id).copied().unwrap_or(self.row(id).rank)
    }

    /// For a row that has just arrived.
    pub(super) fn correct_numbers(&mut self, id: RowId, resource: ResourceId) {
        self.put_misnumbered_below(id, resource);
        let row = self.row(id);
        let Some(current) = self.resource(resource).1.current else { return };
        if row.rank > self.standing(current) && self.is_old_with_high_number(id, current) {
            let earlier = self.arrivals(resource).filter(|old| *old != id && self.row(*old).stored_at <= row.stored_at);
            let standing = earlier.map(|old| self.standing(old)).filter(|old| *old < self.standing(current)).max();
            self.misnumbered.insert(id, standing.unwrap_or_default());
            return;
        }
        if row.op == Op::Unknown || row.rank >= self.standing(current) {
            return;
        }
        if self.is_too_high(current, id) {
            let rank = row.rank;
            let too_high: Vec<RowId> = self.arrivals(resource).filter(|old| self.is_too_high(*old, id)).collect();
            self.misnumbered.extend(too_high.into_iter().map(|old| (old, rank)));
            let state = &mut self.resources[resource as usize];
            state.retracted_below = state.retracted_below.min(rank);
        } else if row.arrival == Arrival::Feed && self.is_too_low(id) {
            self.misnumbered.insert(id, self.standing(current));
        }
    }

    /// A wrong number was replaced by a guess, which a retraction that arrives later may show to be too high.
    fn put_misnumbered_below(&mut self, retraction: RowId, resource: ResourceId) {
        let row = self.row(retraction);
        if self.misnumbered.is_empty() || !row.op.is_retraction() {
            return;
        }
        let is_guessed_above = |old: &RowId| self.misnumbered.get(old).is_some_and(|standing| *standing > row.rank);
        let is_older = |old: &RowId| self.is_older(*old, retraction);
        let lowered = Vec::from_iter(
            self.arrivals(resource).filter(is_guessed_above).filter(is_older).map(|old| (old, row.rank)),
        );
        self.misnumbered.extend(lowered);
    }

    /// False unless both say when they were stored.
    fn is_older(&self, id: RowId, other: RowId) -> bool {
        self.row(id).stored_at().zip(self.row(other).stored_at()).is_some_and(|(own, other)| own < other)
    }

    /// Whether a row was above `head`, and is older than `other`. That holds in whichever order the two arrive.
    fn is_old_with_high_number(&self, id: RowId, other: RowId) -> bool {
        let row = self.row(id);
        let is_older = self.is_older(id, other);
        // A snapshot has no `head`, and may be somewhat ahead of the last one.
        let last_head = || Some(self.pages.iter().rev().find_map(|page| page.head)?.saturating_add(SNAPSHOT_LEAD));
        row.op == Op::Upsert && is_older && self.page_of(id).head.or_else(last_head).is_some_and(|head| row.rank > head)
    }

    /// Whether `old` was above the feed's `head` when it came, or still is now that `new` comes.
    fn is_too_high(&self, old: RowId, new: RowId) -> bool {
        let (number, new_number) = (self.standing(old), self.row(new).rank);
        if self.row(new).arrival != Arrival::Feed {
            return number > new_number && self.is_old_with_high_number(old, new);
        }
        // A `head` that is below its own page says nothing.
        let Some(head) = self.page_of(new).head.filter(|head| new_number <= *head) else { return false };
        let was_above_head = self.page_of(old).head.is_some_and(|then| then < new_number);
        // A replica that lags has a low `head` too, but its records are the older ones.
        let is_younger = self.is_older(new, old);
        number > new_number && !is_younger && (number > head || was_above_head)
    }

    /// Whether a row goes back to a number that the feed has given to another resource.
    fn is_too_low(&self, id: RowId) -> bool {
        let (row, page) = (self.row(id), self.page_of(id));
        let before = (id > page.first_row).then(|| self.row(id - 1).rank);
        let reached = before.max(page.request.as_ref().and_then(|request| request.after));
        let is_another = |other: RowId| self.row(other).resource.is_some_and(|other| Some(other) != row.resource);
        let is_taken = self.rows_numbered(row.rank).chain(self.redact_naming(row.rank)).any(is_another);
        row.numbered && Some(row.rank) <= reached && is_taken
    }

    /// Whether a record that was taken for misnumbered now comes in its right place, after `last_number`. So it went
    /// with a `head` that lagged, and it is welcome back.
    pub(crate) fn proves_its_number(&self, entry: &Entry, last_number: Option<u64>) -> bool {
        if self.misnumbered.is_empty() {
            return false;
        }
        let Some(resource) = entry.envelope.key.as_ref().and_then(|key| self.find(key)) else { return false };
        let was_lowered = |id: RowId| self.standing(id) < entry.rank && Some(self.standing(id)) <= last_number;
        let mut same = self.rows_numbered(entry.rank).filter(|id| self.row(*id).resource == Some(resource)).peekable();
        same.peek().is_some() && same.all(was_lowered)
    }
}
