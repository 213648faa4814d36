//! Holding one ledger against another: what became of a retraction, and of a key. Traces, the chain's rules and
//! comparisons all judge by this.

use std::collections::HashMap;

use ori_copy::ledger::{Arrival, FeedName, Ledger, ResourceId, ResourceStatus, Row, RowId};
use ori_feed::{Key, Millis, Op, Reason, Transport};

/// How far two servers' clocks may differ.
const CLOCK_SKEW: Millis = 3_600_000;

/// Of each resource and operation. The latest covers all that the earlier ones do, so nothing is missed beyond these.
const MOST_RETRACTIONS: usize = 50;

/// Those among `rows` that are worth following, the latest first.
pub(crate) fn latest_retractions(ledger: &Ledger, rows: &[RowId]) -> Vec<RowId> {
    let mut counts = HashMap::new();
    let is_wanted = |id: &RowId| {
        let row = ledger.row(*id);
        let count = counts.entry((row.resource, row.op == Op::Redact)).or_insert(0);
        *count += 1;
        *count <= MOST_RETRACTIONS
    };
    let is_retraction = |id: &RowId| ledger.row(*id).op.is_retraction() && ledger.era().contains(id);
    rows.iter().rev().copied().filter(is_retraction).filter(is_wanted).collect()
}

/// One feed's ledger.
#[derive(Clone, Copy)]
pub(crate) struct Side<'a> {
    pub ledger: &'a Ledger,
    /// Its own address, and the one by which a feed downstream knows it.
    pub names: [FeedName; 2],
    /// From this number on, no record was missed.
    pub unbroken_from: u64,
}

impl Side<'_> {
    pub fn has_skipped(&self) -> bool {
        self.unbroken_from > 1 && self.ledger.rows.iter().any(|row| row.arrival == Arrival::Snapshot)
    }

    /// The number in this feed that a record downstream repeats.
    pub fn cited_by(&self, row: &Row) -> Option<u64> {
        row.cites.filter(|citation| self.names.contains(&citation.feed)).map(|citation| citation.number)
    }

    /// Also for a number that a redact has removed.
    fn resource_at(&self, number: u64) -> Option<(ResourceId, Option<&Row>)> {
        match self.ledger.rows_numbered(number).next().map(|id| self.ledger.row(id)) {
            Some(row) => Some((row.resource?, Some(row))),
            None => Some((self.ledger.row(self.ledger.redact_naming(number)?).resource?, None)),
        }
    }
}

/// A change upstream is due once the aggregator says that it is current past it, and no cache can be to blame.
pub(crate) fn is_due(changed_at: Millis, updated_at: Option<Millis>, answer: Transport, read_at: Millis) -> bool {
    updated_at.is_some_and(|updated_at| updated_at > changed_at) && changed_at + answer.staleness() <= read_at
}

/// An aggregator may have to delete for these reasons, whatever its source does.
pub(crate) fn is_own_duty(delete: &Row) -> bool {
    matches!(delete.reason, Reason::Persoonsgegevens | Reason::NietLangerOpenbaar)
}

/// A retraction, as a feed upstream has it.
pub(crate) struct UpstreamRetraction<'a> {
    side: Side<'a>,
    pub row: RowId,
    /// What must arrive downstream. A feed in between may have weakened it already.
    op: Op,
    before: Vec<&'a Row>,
    /// The versions with which the resource came back.
    after: Vec<&'a Row>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Propagation {
    NeverCarried,
    Passed(RowId),
    /// A redact became this delete.
    Weakened(RowId),
    /// The feed skipped a delete, and has the version that came after it.
    Overtaken,
    Missing,
    /// It may lie in what the copy has not read.
    Unseen,
}

pub(crate) struct Reach {
    pub propagation: Propagation,
    /// The versions downstream that the retraction is about, lowest number first.
    pub covered: Vec<RowId>,
}

impl<'a> UpstreamRetraction<'a> {
    pub fn new(side: Side<'a>, row: RowId, op: Op) -> Self {
        let (ledger, rank) = (side.ledger, side.ledger.row(row).rank);
        let history = ledger.row(row).resource.map(|resource| ledger.history(resource)).unwrap_or_default();
        let versions = history.into_iter().map(|id| ledger.row(id)).filter(|version| version.op == Op::Upsert);
        let (before, after) = versions.partition(|version| version.rank <= rank);
        Self { side, row, op, before, after }
    }

    pub fn at(&self) -> Millis {
        self.side.ledger.published_at(self.row)
    }

    fn own(&self) -> &'a Row {
        self.side.ledger.row(self.row)
    }

    /// Whether a version downstream is what was retracted, rather than what was published since.
    fn covers(&self, version: &Row, is_current: bool) -> bool {
        let is_like = |other: &&Row| version.has_data() && portable(other) == portable(version);
        // Deleted and put back unchanged: a feed that saw only the outcome is right to keep what it has.
        if self.op == Op::Delete && is_current && self.after.iter().any(is_like) {
            return false;
        }
        if let Some(number) = self.side.cited_by(version) {
            return number < self.own().rank;
        }
        let came_back_first = self.after.first().is_some_and(|back| back.stored_at() <= version.stored_at());
        match (self.before.iter().any(is_like), self.after.iter().any(is_like)) {
            (true, false) => true,
            (false, true) => false,
            _ => !came_back_first,
        }
    }

    /// Whether a retraction downstream is the repetition of this one.
    fn is_repeated_by(&self, row: &Row) -> bool {
        self.side.cited_by(row).map_or(row.stored_at() >= self.own().stored_at(), |number| number == self.own().rank)
    }

    pub fn reach(&self, down: Side, key: &Key) -> Reach {
        let (ledger, history, live) = (down.ledger, down.ledger.history_of(key), down.ledger.live_row(key));
        let is_covered =
            |id: &RowId| ledger.row(*id).op == Op::Upsert && self.covers(ledger.row(*id), live == Some(*id));
        let covered: Vec<RowId> = history.iter().copied().filter(is_covered).collect();
        let last_covered = covered.last().map(|id| ledger.row(*id).rank);
        let later = || history.iter().copied().filter(|id| Some(ledger.row(*id).rank) >= last_covered);
        let suffices = |id: &RowId| ledger.row(*id).op == Op::Redact || ledger.row(*id).op == self.op;
        let repeats = |id: &RowId| ledger.row(*id).op.is_retraction() && self.is_repeated_by(ledger.row(*id));
        // A delete that follows a newer version is about that one, unless it says otherwise.
        let newer = later().find(|id| ledger.row(*id).op == Op::Upsert && !covered.contains(id));
        let weakens = |id: &RowId| {
            let is_in_time = newer.is_none_or(|newer| ledger.row(*id).rank < ledger.row(newer).rank);
            repeats(id) && (is_in_time || self.side.cited_by(ledger.row(*id)).is_some())
        };
        let passed = later().filter(suffices).find(repeats).or_else(|| later().find(suffices));
        let has_disappeared =
            ledger.find(key).is_some_and(|id| ledger.resource(id).1.status == ResourceStatus::Disappeared);
        let propagation = match (passed, later().find(weakens), last_covered) {
            (Some(row), ..) => Propagation::Passed(row),
            (_, Some(row), _) => Propagation::Weakened(row),
            (.., None) => Propagation::NeverCarried,
            _ if live.is_some() && live == covered.last().copied() => Propagation::Missing,
            _ if live.is_some() && self.op == Op::Delete => Propagation::Overtaken,
            (.., Some(rank)) if has_disappeared || rank < down.unbroken_from => Propagation::Unseen,
            _ => Propagation::Missing,
        };
        Reach { propagation, covered }
    }
}

pub(crate) fn portable(row: &Row) -> Option<u64> {
    row.prints().map(|prints| prints.portable)
}

/// A record downstream with another key than the one that it cites.
pub(crate) struct Rename {
    pub row: RowId,
    pub cited: u64,
    pub upstream: Key,
    pub downstream: Key,
}

pub(crate) fn renames(up: Side, down: Side) -> Vec<Rename> {
    let rename = |id: RowId| {
        let row = down.ledger.row(id);
        let (resource, cited) = (row.resource?, up.cited_by(row)?);
        let (original, cited_row) = up.resource_at(cited)?;
        let name = |ledger: &'_ Ledger, id| {
            let text = (ledger.organisation_of(id), ledger.type_of(id), &ledger.resource(id).0.id);
            std::hash::BuildHasher::hash_one(&xxhash_rust::xxh3::Xxh3DefaultBuilder, text)
        };
        if name(up.ledger, original) == name(down.ledger, resource) {
            return None;
        }
        // The number is off rather than the key, as after a feed upstream has numbered itself anew.
        let downstream = down.ledger.key_of(id)?;
        let has_it = |other: RowId| !row.has_data() || portable(up.ledger.row(other)) == portable(row);
        let times = cited_row.and_then(|cited| cited.stored_at()).zip(row.stored_at());
        let is_misnumbered = up.ledger.history_of(&downstream).into_iter().any(has_it)
            || times.is_some_and(|(upstream, here)| upstream > here + CLOCK_SKEW);
        let upstream = up.ledger.key(up.ledger.resource(original).0);
        (!is_misnumbered).then_some(Rename { row: id, cited, upstream, downstream })
    };
    down.ledger.era().filter_map(rename).collect()
}
