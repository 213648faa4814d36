//! The aggregator's ledger beside that of one feed that it reads.

use std::collections::HashMap;

use ori_copy::LoadedCopy;
use ori_copy::ledger::FeedName;
use ori_feed::{Key, Service, Transport};

use crate::check::probe::upstream::Upstream;
use crate::check::rules::kit::*;
use crate::propagation::{Propagation, Reach, Rename, Side, UpstreamRetraction, is_due, latest_retractions, renames};

pub(crate) struct Pair<'a> {
    pub own: &'a Ledger,
    pub service: &'a Service,
    pub up: Side<'a>,
    pub upstream: &'a Upstream,
    pub renames: Vec<Rename>,
    /// Each retraction upstream that has not arrived as it should.
    pub lapses: Vec<Lapse>,
    pub read_at: Millis,
    pub stale_after: Millis,
    transport: Transport,
}

pub(crate) struct Lapse {
    pub op: Op,
    pub at: Millis,
    pub is_due: bool,
    /// On the delete that a redact became, or else on the version that stayed.
    pub hit: Hit,
    pub is_weakened: bool,
    covered: Vec<RowId>,
}

impl<'a> Pair<'a> {
    /// `transport` is how the aggregator sends its pages.
    pub fn new<S>(copy: &'a LoadedCopy<S>, transport: Transport, stale_after: Millis, upstream: &'a Upstream) -> Self {
        let (progress, own) = (copy.progress(), copy.ledger());
        let names = [FeedName::of(upstream.service.feed_url.as_str()), FeedName::of(&upstream.address)];
        let up = Side { ledger: &upstream.ledger, names, unbroken_from: 0 };
        let down = Side { ledger: own, unbroken_from: progress.unbroken_from(), ..up };
        let mut pair = Self {
            own,
            service: copy.service(),
            up,
            upstream,
            renames: renames(up, down),
            lapses: Vec::new(),
            read_at: progress.checked_at.unwrap_or_default(),
            stale_after,
            transport,
        };
        let renamed: HashMap<&Key, &Key> =
            pair.renames.iter().map(|rename| (&rename.upstream, &rename.downstream)).collect();
        let lapse = |row: &RowId| {
            let key = up.ledger.key_of(*row)?;
            pair.lapse(*row, down, renamed.get(&key).copied().unwrap_or(&key))
        };
        let mut lapses: Vec<Lapse> =
            latest_retractions(up.ledger, up.ledger.retractions()).iter().filter_map(lapse).collect();
        // A delete and the redact that followed it are one lapse.
        let mut rows = std::collections::HashSet::new();
        lapses.retain(|lapse| rows.insert((lapse.hit.row, lapse.is_due)));
        pair.lapses = lapses;
        pair
    }

    fn lapse(&self, row: RowId, down: Side, key: &Key) -> Option<Lapse> {
        let op = self.up.ledger.row(row).op;
        let upstream_retraction = UpstreamRetraction::new(self.up, row, op);
        let Reach { propagation, covered } = upstream_retraction.reach(down, key);
        let own = match propagation {
            Propagation::Weakened(delete) => delete,
            Propagation::Missing => *covered.last()?,
            Propagation::NeverCarried | Propagation::Passed(_) | Propagation::Overtaken | Propagation::Unseen => {
                return None;
            }
        };
        let (at, is_weakened) = (upstream_retraction.at(), matches!(propagation, Propagation::Weakened(_)));
        let is_due = is_weakened || self.is_due(&key.organisatiecode, at);
        Some(Lapse { op, at, is_due, hit: self.hit(own, self.up.ledger.row(row).number()), is_weakened, covered })
    }

    pub fn is_due(&self, code: &str, changed_at: Millis) -> bool {
        let updated_at = self.service.organisation(code).and_then(|entry| entry.updated_at);
        is_due(changed_at, updated_at, self.transport, self.read_at)
    }

    pub fn hit(&self, row: RowId, upstream_number: Option<u64>) -> Hit {
        let organisation = self.own.key_of(row).map(|key| key.organisatiecode);
        Hit { organisation, ..Hit::row(row) }.note(upstream_number.map(Note::Upstream))
    }

    /// The latest row of each resource that comes from this feed.
    pub fn current(&self) -> impl Iterator<Item = (RowId, &'a Row)> {
        let is_taken = Vec::from_iter(self.own.organisations.iter().map(|code| self.upstream.codes.contains(code)));
        let taken = self.own.resources.iter().rev().filter(move |(name, _)| is_taken[name.organisation as usize]);
        taken.filter_map(|(_, resource)| Some((resource.current?, self.own.row(resource.current?))))
    }

    /// The versions that the aggregator still has of what was retracted.
    pub fn retracted_upstream(self) -> Vec<RowId> {
        self.lapses.into_iter().filter(|lapse| !lapse.is_weakened).flat_map(|lapse| lapse.covered).collect()
    }
}
