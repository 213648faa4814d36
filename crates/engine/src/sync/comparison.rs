//! Numbers that are read a second time, against what the ledger has for them.

use std::collections::BTreeSet;

use ori_copy::LoadedCopy;
use ori_copy::ledger::Row;
use ori_feed::{Envelope, Page, PageKind};

/// With nothing to compare, a `head` that is this few numbers behind is taken for a lag.
const NEAR: u64 = 100;

#[derive(Default)]
pub(super) struct Comparison {
    same: BTreeSet<u64>,
    other_version: BTreeSet<u64>,
    /// The copy has another resource there, or has this record under another number.
    displaced: BTreeSet<u64>,
    /// The feed had nothing there, or nothing for this copy.
    inserted: BTreeSet<u64>,
}

impl Comparison {
    /// `position` is the highest number that the copy has read.
    pub fn add<S>(&mut self, copy: LoadedCopy<S>, page: &Page, kind: PageKind, position: u64) {
        for envelope in page.records().map(|record| record.envelope) {
            let Some(number) = envelope.number else { continue };
            if kind == PageKind::Feed && number > position && page.head.is_none_or(|head| number <= head) {
                break;
            }
            if let Some(numbers) = self.class_of(copy, &envelope, number, position) {
                numbers.insert(number);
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

    pub fn confirms_any(&self) -> bool {
        !self.same.is_empty()
    }

    /// One number may be a slip, unless it is the `last` that the copy has: all that follows it is then in doubt.
    pub fn shows_other_numbering(&self, last: Option<u64>) -> bool {
        let [displaced, other_version, inserted] =
            [&self.displaced, &self.other_version, &self.inserted].map(|numbers| numbers - &self.same);
        let differing = displaced.len() + other_version.len() + inserted.len();
        !displaced.is_empty() && (differing > 1 || last.is_some_and(|last| displaced.contains(&last)))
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
