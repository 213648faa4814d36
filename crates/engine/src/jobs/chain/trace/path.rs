//! A retraction's path through the chain, as the copies' ledgers tell it.

use std::collections::HashMap;

use ori_copy::ledger::{FeedName, RowId};
use ori_copy::{LoadedCopy, Store, StoreError};
use ori_feed::{Key, Millis, Op, Transport};

use super::walk::Chain;
use crate::feed_copy::FeedCopy;
use crate::propagation::{
    HopOutcome, Propagation, Reach, Rename, Retraction, Side, UpstreamRetraction, is_due, is_own_duty, renames,
};

/// One feed's copy, with what judging a delay needs.
pub(super) struct HopCopy<'a, S> {
    pub copy: LoadedCopy<'a, S>,
    /// How the feed sends its pages.
    transport: Transport,
    stale_after: Millis,
}

impl<'a, S: Store> HopCopy<'a, S> {
    pub async fn load(copy: &'a mut FeedCopy<S>) -> Result<Self, StoreError> {
        let (transport, stale_after) = (copy.page_findings().feed.unwrap_or_default(), copy.stale_after());
        Ok(Self { copy: copy.load().await?, transport, stale_after })
    }
}

impl<S> HopCopy<'_, S> {
    /// Whether it was read so long after a moment that no cache could hide what had happened by then.
    fn has_settled(&self, moment: Millis) -> bool {
        self.copy.progress().checked_at >= Some(moment + self.transport.staleness())
    }
}

/// The ledgers of a chain, held still.
pub(super) struct Ledgers<'a, S> {
    chain: &'a Chain<S>,
    copies: &'a [Option<HopCopy<'a, S>>],
    /// For each feed, against the one that it reads.
    renames: Vec<Vec<Rename>>,
}

pub(super) struct RetractionPath {
    /// As the feed that the user began at has it.
    pub key: Key,
    pub retraction: Retraction,
    pub hops: Vec<HopState>,
}

/// The resource in one feed.
pub(super) struct HopState {
    pub key: Key,
    pub outcome: HopOutcome,
    /// The versions that the retraction is about.
    pub covered: Vec<RowId>,
    /// This feed's own retraction of them.
    pub retraction: Option<RowId>,
    pub delay: Option<Millis>,
}

impl<'a, S> Ledgers<'a, S> {
    /// `copies` has one for each feed.
    pub fn new(chain: &'a Chain<S>, copies: &'a [Option<HopCopy<'a, S>>]) -> Self {
        let mut ledgers = Self { chain, copies, renames: Vec::new() };
        let of_feed = |index: usize| Some(renames(ledgers.side(chain.feeds[index].upstream()?)?, ledgers.side(index)?));
        ledgers.renames = (0..chain.feeds.len()).map(|index| of_feed(index).unwrap_or_default()).collect();
        ledgers
    }

    fn side(&self, index: usize) -> Option<Side<'a>> {
        let (copy, chain_feed) = (self.copies[index].as_ref()?.copy, &self.chain.feeds[index]);
        let names = [FeedName::of(copy.service().feed_url.as_str()), FeedName::of(&chain_feed.address)];
        Some(Side { ledger: copy.ledger(), names, unbroken_from: copy.progress().unbroken_from() })
    }

    pub fn knows(&self, key: &Key) -> bool {
        self.copies.iter().flatten().any(|hop| hop.copy.ledger().find(key).is_some())
    }

    /// Each resource of the organisation that any feed has retracted, once.
    pub fn paths(&self, code: &str) -> Vec<RetractionPath> {
        let mut paths = HashMap::new();
        for ledger in self.copies.iter().flatten().map(|hop| hop.copy.ledger()) {
            let keys = ledger.retractions().iter().filter_map(|row| ledger.key_of(*row));
            let found = keys.filter(|key| key.organisatiecode == code).filter_map(|key| self.path(&key));
            paths.extend(found.map(|path| (path.key.clone(), path)));
        }
        paths.into_values().collect()
    }

    /// The key in each feed. `key` may be that of any of them.
    fn keys(&self, key: &Key) -> Vec<Key> {
        let upwards = |key, renames: &'_ Vec<Rename>| {
            renames.iter().find(|rename| rename.downstream == key).map_or(key, |rename| rename.upstream.clone())
        };
        let original = self.renames.iter().rev().fold(key.clone(), upwards);
        let mut keys: Vec<Key> = Vec::new();
        for (index, chain_feed) in self.chain.feeds.iter().enumerate() {
            let upstream = chain_feed.upstream().map_or(&original, |upstream| &keys[upstream]);
            let renamed = self.renames[index].iter().rfind(|rename| rename.upstream == *upstream);
            keys.push(renamed.map_or(upstream, |rename| &rename.downstream).clone());
        }
        keys
    }

    /// Of the resource's latest retraction. None if no feed has one.
    pub fn path(&self, key: &Key) -> Option<RetractionPath> {
        let keys = self.keys(key);
        let (hop, row) = keys.iter().enumerate().find_map(|(index, key)| {
            let ledger = self.side(index)?.ledger;
            let is_retraction = |row: &RowId| ledger.row(*row).op.is_retraction() && ledger.era().contains(row);
            Some((index, ledger.history_of(key).into_iter().rfind(is_retraction)?))
        })?;
        let ledger = self.side(hop)?.ledger;
        let (own, at) = (ledger.row(row), ledger.published_at(row));
        let retraction = Retraction { hop, op: own.op, reason: own.reason, number: own.number(), at };
        let mut hops: Vec<HopState> = Vec::new();
        for (index, key) in keys.into_iter().enumerate() {
            let blank =
                HopState { key, outcome: HopOutcome::NeverCarried, covered: Vec::new(), retraction: None, delay: None };
            hops.push(match self.side(index) {
                None => blank,
                Some(side) if index == hop => self.beginning(side, row, &hops, blank),
                Some(side) if self.hears(index, hop) => self.downstream(side, &retraction, &hops, blank),
                Some(side) => aside(side, blank),
            });
        }
        for (hop_state, chain_feed) in hops.iter_mut().zip(&self.chain.feeds) {
            chain_feed.error.clone().into_iter().for_each(|error| hop_state.outcome = HopOutcome::Unread(error));
        }
        Some(RetractionPath { key: hops[self.chain.start].key.clone(), retraction, hops })
    }

    fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.chain.feeds[index].upstream(), |index| self.chain.feeds[*index].upstream())
    }

    /// Whether a retraction in `origin` should get here. The user expects that of a feed that they added.
    fn hears(&self, index: usize, origin: usize) -> bool {
        let is_added = index > self.chain.start && self.chain.feeds[index].upstream().is_none();
        index > origin && (is_added || self.ancestors(index).any(|ancestor| ancestor == origin))
    }

    fn beginning(&self, side: Side, row: RowId, earlier: &[HopState], blank: HopState) -> HopState {
        let own = side.ledger.row(row);
        let before = side.ledger.history_of(&blank.key).into_iter().take_while(|id| *id != row);
        let covered = before.filter(|id| side.ledger.row(*id).op == Op::Upsert).collect();
        let is_live_upstream = self.chain.feeds[earlier.len()].upstream().is_some_and(|upstream| {
            let is_current =
                self.copies[upstream].as_ref().is_some_and(|copy| copy.has_settled(side.ledger.published_at(row)));
            earlier[upstream].outcome == HopOutcome::Live && self.chain.feeds[upstream].error.is_none() && is_current
        });
        let is_blind = is_live_upstream && own.op == Op::Delete && !is_own_duty(own);
        HopState {
            outcome: if is_blind { HopOutcome::Blind } else { HopOutcome::Began },
            covered,
            retraction: Some(row),
            ..blank
        }
    }

    fn downstream(&self, side: Side, retraction: &Retraction, earlier: &[HopState], blank: HopState) -> HopState {
        let (index, chain_feed) = (earlier.len(), &self.chain.feeds[earlier.len()]);
        let mut nearest_first = self.ancestors(index).chain([retraction.hop]);
        let basis = nearest_first.find_map(|index| Some((index, self.side(index)?, earlier[index].retraction?)));
        let (Some((basis, up, row)), Some(here)) = (basis, &self.copies[index]) else { return blank };
        let upstream_retraction = UpstreamRetraction::new(up, row, retraction.op);
        let Reach { propagation, covered } = upstream_retraction.reach(side, &blank.key);
        let upstream = chain_feed.upstream().unwrap_or(basis);
        let read_at = here.copy.progress().checked_at.unwrap_or_default();
        let updated_at = chain_feed.organisation(&blank.key.organisatiecode).and_then(|entry| entry.updated_at);
        let outcome = match (propagation, &earlier[upstream].outcome) {
            (Propagation::NeverCarried, _) => HopOutcome::NeverCarried,
            (Propagation::Passed(_), _) => HopOutcome::Passed,
            (Propagation::Overtaken, _) => HopOutcome::Overtaken,
            (Propagation::Unseen, _) => HopOutcome::Unseen,
            // Until a feed that could not be read has been heard, nobody downstream of it is to blame.
            (Propagation::Missing, _) if upstream != basis && self.chain.feeds[upstream].error.is_some() => {
                HopOutcome::NotTold
            }
            (_, HopOutcome::Stopped | HopOutcome::NotTold | HopOutcome::Weakened) => HopOutcome::NotTold,
            (Propagation::Weakened(_), _) => HopOutcome::Weakened,
            (Propagation::Missing, waiting @ (HopOutcome::OnItsWay | HopOutcome::Overdue)) => waiting.clone(),
            _ if is_due(upstream_retraction.at(), updated_at, here.transport, read_at) => HopOutcome::Stopped,
            _ if read_at - upstream_retraction.at() > here.stale_after => HopOutcome::Overdue,
            _ => HopOutcome::OnItsWay,
        };
        let own =
            if let Propagation::Passed(row) | Propagation::Weakened(row) = propagation { Some(row) } else { None };
        let delay = own.map(|row| (side.ledger.published_at(row) - upstream_retraction.at()).max(0));
        HopState { outcome, covered, retraction: own, delay, ..blank }
    }
}

/// A feed that could not have heard of the retraction.
fn aside(side: Side, blank: HopState) -> HopState {
    let mut covered = side.ledger.history_of(&blank.key);
    covered.retain(|row| side.ledger.row(*row).op == Op::Upsert);
    let outcome = match side.ledger.live_row(&blank.key) {
        Some(_) => HopOutcome::Live,
        None if covered.is_empty() => HopOutcome::NeverCarried,
        None => HopOutcome::Unseen,
    };
    HopState { outcome, covered, ..blank }
}
