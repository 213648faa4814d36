//! Numbers that are read a second time, against what the ledger has for them.

use std::collections::BTreeSet;

use ori_copy::ledger::{Ledger, Row};
use ori_copy::{LoadedCopy, Span};
use ori_feed::{Envelope, Millis, Page, PageKind};

/// With nothing to compare, a `head` that is this few numbers behind is taken for a lag.
const NEAR: u64 = 100;
/// A record that was slow to commit may be this much younger than the one with the next number.
const SLOW_COMMIT: Millis = 60_000;

#[derive(Default)]
pub(super) struct Comparison {
    same: BTreeSet<u64>,
    other_version: BTreeSet<u64>,
    /// The copy has another resource there, or has this record under another number.
    displaced: BTreeSet<u64>,
    /// The feed had nothing there, or nothing for this copy.
    inserted: BTreeSet<u64>,
    /// Stored well after the copy's next record.
    too_young: BTreeSet<u64>,
    /// Younger than a record of the same resource that the copy has under a higher number.
    reversed: BTreeSet<u64>,
}

impl Comparison {
    /// `position` is the highest number that the copy has read.
    pub fn add<S>(&mut self, copy: LoadedCopy<S>, page: &Page, kind: PageKind, position: u64) {
        for envelope in page.records().map(|record| record.envelope) {
            let Some(number) = envelope.number else { continue };
            if kind == PageKind::Feed && number > position && page.head.is_none_or(|head| number <= head) {
                break;
            }
            let Some(numbers) = self.class_of(copy, &envelope, number, position) else { continue };
            numbers.insert(number);
            // In the feed, a new record under a number that is taken may be a slip.
            if self.inserted.contains(&number) || (kind == PageKind::Snapshot && self.displaced.contains(&number)) {
                self.compare_times(copy.ledger(), &envelope, Span { first: number.saturating_add(1), last: position });
            }
        }
    }

    fn class_of<S>(
        &mut self,
        copy: LoadedCopy<S>,
        envelope: &Envelope,
        number: u64,
        position: u64,
    ) -> Option<&mut BTreeSet<u64>> {
        let (ledger, key) = (copy.ledger(), envelope.key.as_ref().filter(|key| copy.covers(&key.organisatiecode))?);
        let held = ledger.rows_numbered(number).map(|id| ledger.row(id)).filter(|row| row.resource.is_some());
        // By the id alone: a publisher may mend a type or a code in place.
        let has_id = |row: &&Row| row.resource.is_some_and(|id| ledger.resource(id).0.id == key.bronidentificatie);
        let (own, others): (Vec<&Row>, Vec<&Row>) = held.partition(has_id);
        if own.iter().any(|row| is_same(row, envelope)) {
            return Some(&mut self.same);
        }
        if !own.is_empty() {
            return Some(&mut self.other_version);
        }
        if !others.is_empty() {
            return Some(&mut self.displaced);
        }
        let is_new_here = copy.progress().has_read(number) && ledger.redact_naming(number).is_none();
        if !is_new_here || envelope.fingerprints.is_none() {
            return None;
        }
        let mut versions = ledger.find(key).into_iter().flat_map(|id| ledger.arrivals(id)).map(|id| ledger.row(id));
        let was_elsewhere =
            versions.any(|row| row.numbered && row.has_data() && row.rank <= position && is_same(row, envelope));
        Some(if was_elsewhere { &mut self.displaced } else { &mut self.inserted })
    }

    /// `above` has the numbers that the copy has read after this record's.
    fn compare_times(&mut self, ledger: &Ledger, envelope: &Envelope, above: Span) {
        let is_older_by = |row: &Row, margin: Millis| {
            row.stored_at().zip(envelope.stored_at).is_some_and(|(held, served)| held + margin < served)
        };
        let mut own = envelope.key.iter().flat_map(|key| ledger.history_of(key)).map(|id| ledger.row(id));
        if own.any(|row| above.contains(row.rank) && is_older_by(row, 0)) {
            self.reversed.extend(envelope.number);
        }
        if ledger.rows_within(above).next().is_some_and(|next| is_older_by(ledger.row(next), SLOW_COMMIT)) {
            self.too_young.extend(envelope.number);
        }
    }

    /// Whether the feed has a record at this number, where it had none.
    pub fn is_inserted(&self, number: Option<u64>) -> bool {
        number.is_some_and(|number| self.inserted.contains(&number))
    }

    pub fn confirms_any(&self) -> bool {
        !self.same.is_empty()
    }

    /// One number may be a slip, unless it is the `last` that the copy has: all that follows it is then in doubt.
    pub fn shows_other_numbering(&self, last: Option<u64>) -> bool {
        let [displaced, other_version, inserted] =
            [&self.displaced, &self.other_version, &self.inserted].map(|numbers| numbers - &self.same);
        let differing = displaced.len() + other_version.len() + inserted.len();
        let has_moved_records =
            !displaced.is_empty() && (differing > 1 || last.is_some_and(|last| displaced.contains(&last)));
        has_moved_records || !self.reversed.is_empty() || self.too_young.len() > 1
    }

    /// Whether a feed with this `head` may be the one that the copy has read up to `position`, at an earlier moment.
    pub fn allows_lag(&self, head: u64, position: u64) -> bool {
        let has_differences = !self.other_version.is_empty() || !self.displaced.is_empty();
        let is_near = head > 0 && (head > position / 2 || position - head < NEAR);
        self.confirms_any() || (is_near && !has_differences)
    }
}

/// A stub counts.
fn is_same(row: &Row, envelope: &Envelope) -> bool {
    let prints = row.prints().zip(envelope.fingerprints);
    row.op == envelope.op && prints.is_none_or(|(held, served)| held.portable == served.portable)
}
