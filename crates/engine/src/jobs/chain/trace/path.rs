//! A retraction's path through the chain, as the copies' ledgers tell it.

use std::collections::{BTreeSet, HashSet};

use ori_copy::ledger::{FeedName, Ledger, Row, RowId};
use ori_copy::{LoadedCopy, Store, StoreError};
use ori_feed::{Key, Millis, Op, Transport};

use super::walk::Chain;
use crate::basics::UpstreamError;
use crate::feed_copy::FeedCopy;
use crate::identity::SharedKeys;
use crate::propagation::{
    HopOutcome, HopSource, Propagation, Reach, Rename, Retraction, Side, UpstreamRetraction, is_due, is_own_duty,
    latest_retractions, portable, renames,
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
    /// For each feed, if they do not all have one kind of code.
    shared_keys: Vec<SharedKeys>,
}

pub(super) struct RetractionPath {
    /// As the feed that the user began at has it.
    pub key: Key,
    /// None if the question is where the resource is, rather than what became of a retraction.
    pub retraction: Option<Retraction>,
    pub hops: Vec<HopState>,
}

/// The paths of one resource's retractions.
pub(super) struct ResourcePaths {
    pub paths: Vec<RetractionPath>,
    pub untraced: u32,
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
    /// The retraction should get here.
    pub hears: bool,
    /// The feed's copy has no record with this key.
    pub is_unknown: bool,
}

impl HopState {
    fn blank(key: &Key) -> Self {
        let outcome = HopOutcome::NeverCarried;
        Self {
            key: key.clone(),
            outcome,
            covered: Vec::new(),
            retraction: None,
            delay: None,
            hears: false,
            is_unknown: false,
        }
    }
}

impl<'a, S> Ledgers<'a, S> {
    /// `copies` has one for each feed.
    pub fn new(chain: &'a Chain<S>, copies: &'a [Option<HopCopy<'a, S>>]) -> Self {
        let mut ledgers = Self { chain, copies, renames: Vec::new(), shared_keys: Vec::new() };
        let of_feed = |index: usize| Some(renames(ledgers.side(chain.feeds[index].upstream()?)?, ledgers.side(index)?));
        ledgers.renames = (0..chain.feeds.len()).map(|index| of_feed(index).unwrap_or_default()).collect();
        if chain.feeds.iter().any(|chain_feed| chain_feed.code != chain.feeds[0].code) {
            let of_feed =
                |index: usize| SharedKeys::of(ledgers.side(index).map(|side| side.ledger), &chain.feeds[index].code);
            ledgers.shared_keys = (0..chain.feeds.len()).map(of_feed).collect();
        }
        ledgers
    }

    fn side(&self, index: usize) -> Option<Side<'a>> {
        let (copy, chain_feed) = (self.copies[index].as_ref()?.copy, &self.chain.feeds[index]);
        let names = [FeedName::of(copy.service().feed_url.as_str()), FeedName::of(&chain_feed.address)];
        Some(Side { ledger: copy.ledger(), names, unbroken_from: copy.progress().unbroken_from() })
    }

    pub fn copies(&self) -> impl Iterator<Item = LoadedCopy<'a, S>> {
        self.copies.iter().flatten().map(|hop| hop.copy)
    }

    /// The feeds that may have a retraction of which their copies know nothing.
    pub fn unread(&self) -> Vec<(String, UpstreamError)> {
        let feeds = self.chain.feeds.iter().enumerate().filter(|(_, chain_feed)| chain_feed.error.is_none());
        let skipped = feeds.filter(|(index, _)| self.side(*index).is_some_and(|side| side.has_skipped()));
        let skipped = skipped.map(|(_, chain_feed)| (chain_feed.feed_url(), UpstreamError::HistorySkipped));
        self.chain.unread().into_iter().chain(skipped).collect()
    }

    pub fn knows(&self, key: &Key) -> bool {
        self.copies().any(|copy| copy.ledger().find(key).is_some())
    }

    /// Each resource of the organisation that any feed has retracted, by its key in the feed that the user began at.
    pub fn retracted(&self) -> BTreeSet<Key> {
        let is_concerned = |key: &Key| self.chain.feeds.iter().any(|feed| feed.code == key.organisatiecode);
        let ledgers = self.copies().map(|copy| copy.ledger());
        let keys = ledgers.flat_map(|ledger| ledger.retractions().iter().filter_map(|row| ledger.key_of(*row)));
        let keys = BTreeSet::from_iter(keys.filter(is_concerned));
        keys.iter().map(|key| self.keys(key).swap_remove(self.chain.start)).collect()
    }

    /// The key in each feed. `key` may be that of any of them.
    fn keys(&self, key: &Key) -> Vec<Key> {
        let upwards = |key, renames: &'_ Vec<Rename>| {
            renames.iter().find(|rename| rename.downstream == key).map_or(key, |rename| rename.upstream.clone())
        };
        let original = self.renames.iter().rev().fold(key.clone(), upwards);
        let mut keys: Vec<Key> = Vec::new();
        for (index, chain_feed) in self.chain.feeds.iter().enumerate() {
            let own = self.shared_keys.get(index).map_or_else(|| original.clone(), |shared| shared.own_key(&original));
            let upstream = chain_feed.upstream().map_or(&own, |upstream| &keys[upstream]);
            let renamed = self.renames[index].iter().rfind(|rename| rename.upstream == *upstream);
            keys.push(renamed.map_or(upstream, |rename| &rename.downstream).clone());
        }
        keys
    }

    /// One for each retraction of the resource that does not repeat another.
    pub fn paths(&self, key: &Key) -> ResourcePaths {
        let (keys, mut paths, mut untraced) = (self.keys(key), Vec::new(), 0);
        let mut repetitions = HashSet::new();
        for (hop, side) in (0..keys.len()).filter_map(|hop| Some((hop, self.side(hop)?))) {
            let history = side.ledger.history_of(&keys[hop]);
            let rows = latest_retractions(side.ledger, &history);
            let is_retraction =
                |row: &&RowId| side.ledger.row(**row).op.is_retraction() && side.ledger.era().contains(row);
            untraced = untraced.max(history.iter().filter(is_retraction).count() - rows.len());
            for row in rows.into_iter().rev() {
                let is_repetition = |row| repetitions.contains(&(hop, row));
                if is_repetition(row) || same_retraction_before(side.ledger, &history, row).is_some_and(is_repetition) {
                    repetitions.insert((hop, row));
                } else if !self.cites_a_retraction(hop, side.ledger.row(row), &keys) {
                    let path = self.path(&keys, hop, side, row);
                    let heard = path.hops.iter().enumerate().filter(|(_, state)| state.hears);
                    repetitions.extend(heard.filter_map(|(index, state)| Some((index, state.retraction?))));
                    paths.push(path);
                }
            }
        }
        ResourcePaths { paths, untraced: untraced as u32 }
    }

    /// Whether a row names one in the feed that it reads, whose own path then shows what became of it.
    fn cites_a_retraction(&self, hop: usize, row: &Row, keys: &[Key]) -> bool {
        let Some(upstream) = self.chain.feeds[hop].upstream() else { return false };
        let Some((side, number)) = self.side(upstream).and_then(|side| Some((side, side.cited_by(row)?))) else {
            return false;
        };
        let is_it =
            |id| side.ledger.row(id).op.is_retraction() && side.ledger.key_of(id).as_ref() == Some(&keys[upstream]);
        side.ledger.rows_numbered(number).any(is_it)
    }

    /// Every version of the resource in every feed.
    pub fn whereabouts(&self, key: &Key) -> RetractionPath {
        let state = |(index, key): (usize, &Key)| match self.side(index) {
            Some(side) => aside(side, key, |_| true),
            None => HopState::blank(key),
        };
        self.path_of(None, self.keys(key).iter().enumerate().map(state).collect())
    }

    fn path(&self, keys: &[Key], hop: usize, origin: Side, row: RowId) -> RetractionPath {
        let (own, at) = (origin.ledger.row(row), origin.ledger.published_at(row));
        let retraction = Retraction { hop, op: own.op, reason: own.reason, number: own.number(), at };
        let before = origin.ledger.history_of(&keys[hop]).into_iter().take_while(|id| *id != row);
        let covered = Vec::from_iter(before.filter(|id| origin.ledger.row(*id).op == Op::Upsert));
        let prints = HashSet::<_>::from_iter(covered.iter().filter_map(|id| portable(origin.ledger.row(*id))));
        let is_undone = own.op == Op::Delete && origin.ledger.live_row(&keys[hop]).is_some();
        // For a feed that does not read this one.
        let is_about = |side: Side, key: &Key, id: RowId| {
            let version = side.ledger.row(id);
            match (side.cited_by(own), version.cites.zip(own.cites)) {
                _ if is_undone && side.ledger.live_row(key) == Some(id) => false,
                (Some(number), _) => version.rank < number,
                (_, Some((its, ours))) if its.feed == ours.feed => its.number < ours.number,
                _ => {
                    side.ledger.published_at(id) <= at || portable(version).is_some_and(|print| prints.contains(&print))
                }
            }
        };
        let mut hops: Vec<HopState> = Vec::new();
        for (index, key) in keys.iter().enumerate() {
            hops.push(match self.side(index) {
                None => HopState::blank(key),
                Some(_) if index == hop => {
                    let outcome = if self.is_blind(own, at, &hops) { HopOutcome::Blind } else { HopOutcome::Began };
                    HopState { outcome, covered: covered.clone(), retraction: Some(row), ..HopState::blank(key) }
                }
                Some(side) if self.hears(index, hop, &hops) => {
                    self.downstream(side, &retraction, &hops, HopState { hears: true, ..HopState::blank(key) })
                }
                Some(side) => aside(side, key, |id| is_about(side, key, id)),
            });
        }
        self.name_quiet_erasers(&mut hops);
        self.path_of(Some(retraction), hops)
    }

    fn path_of(&self, retraction: Option<Retraction>, mut hops: Vec<HopState>) -> RetractionPath {
        for (index, (hop_state, chain_feed)) in hops.iter_mut().zip(&self.chain.feeds).enumerate() {
            hop_state.is_unknown = self.side(index).is_some_and(|side| side.ledger.find(&hop_state.key).is_none());
            if let Some(error) = &chain_feed.error {
                hop_state.outcome = HopOutcome::Unread(error.clone());
            }
        }
        RetractionPath { key: hops[self.chain.start].key.clone(), retraction, hops }
    }

    /// Whether a retraction in `origin` should get here. That is also expected of an aggregator that does not say where
    /// it gets the resource, unless a feed above `origin` contradicts it.
    fn hears(&self, index: usize, origin: usize, earlier: &[HopState]) -> bool {
        if index <= origin || self.chain.ancestors(index).any(|ancestor| ancestor == origin) {
            return index > origin;
        }
        let top = self.chain.ancestors(index).last().unwrap_or(index);
        let is_reader = self.chain.feeds[top].source != HopSource::Own || self.chain.feeds[top].is_added;
        let is_contradicted = self.chain.ancestors(origin).any(|above| earlier[above].outcome == HopOutcome::Live);
        top > origin && is_reader && !is_contradicted
    }

    /// For the retraction of the feed that follows `earlier`.
    fn is_blind(&self, own: &Row, at: Millis, earlier: &[HopState]) -> bool {
        let is_live_upstream = self.chain.feeds[earlier.len()].upstream().is_some_and(|upstream| {
            let is_current = self.copies[upstream].as_ref().is_some_and(|copy| copy.has_settled(at));
            earlier[upstream].outcome == HopOutcome::Live && self.chain.feeds[upstream].error.is_none() && is_current
        });
        is_live_upstream && own.op == Op::Delete && !is_own_duty(own)
    }

    /// A feed that seems never to have carried the resource did, if its reader names the records that it got.
    fn name_quiet_erasers(&self, hops: &mut [HopState]) {
        for reader in 0..hops.len() {
            let Some(upstream) = self.chain.feeds[reader].upstream() else { continue };
            let (Some(up), Some(down)) = (self.side(upstream), self.side(reader)) else { continue };
            let cited = hops[reader].covered.iter().filter_map(|row| up.cited_by(down.ledger.row(*row))).max();
            let is_blank = hops[upstream].hears && hops[upstream].outcome == HopOutcome::NeverCarried;
            let Some(cited) = cited.filter(|_| is_blank && hops[reader].retraction.is_none()) else { continue };
            hops[upstream].outcome =
                if cited >= up.unbroken_from { HopOutcome::ErasedQuietly } else { HopOutcome::Unseen };
            if hops[upstream].outcome == HopOutcome::ErasedQuietly && hops[reader].outcome == HopOutcome::Stopped {
                hops[reader].outcome = HopOutcome::NotTold;
            }
        }
    }

    fn downstream(&self, side: Side, retraction: &Retraction, earlier: &[HopState], blank: HopState) -> HopState {
        let (index, chain_feed) = (earlier.len(), &self.chain.feeds[earlier.len()]);
        let mut nearest_first = self.chain.ancestors(index).chain([retraction.hop]);
        let basis = nearest_first.find_map(|index| Some((index, self.side(index)?, earlier[index].retraction?)));
        let (Some((basis, up, row)), Some(here)) = (basis, &self.copies[index]) else { return blank };
        let upstream_retraction = UpstreamRetraction::new(up, row, retraction.op);
        let Reach { propagation, covered } = upstream_retraction.reach(side, &blank.key);
        let propagation = match propagation {
            // A delete is all that it has.
            Propagation::Weakened(row) if !here.copy.service().capabilities().erases_history => {
                Propagation::Passed(row)
            }
            other => other,
        };
        let upstream = chain_feed.upstream().unwrap_or(basis);
        let read_at = here.copy.progress().checked_at.unwrap_or_default();
        let updated_at = chain_feed.organisation().and_then(|entry| entry.updated_at);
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

/// An earlier retraction that does all that `row` does, since the feed had no version in between.
fn same_retraction_before(ledger: &Ledger, history: &[RowId], row: RowId) -> Option<RowId> {
    let before = history.iter().copied().rev().skip_while(|id| *id != row).skip(1);
    let mut retractions = before.take_while(|id| ledger.row(*id).op.is_retraction());
    let earlier = retractions.find(|id| [Op::Redact, ledger.row(row).op].contains(&ledger.row(*id).op))?;
    let is_version = |number: &u64| !ledger.rows_numbered(*number).any(|id| ledger.row(id).op.is_retraction());
    let mut removed_since = ledger.numbers_named_by(row).iter().filter(|number| **number > ledger.row(earlier).rank);
    (!removed_since.any(is_version)).then_some(earlier)
}

/// A feed that could not have heard of the retraction. `is_covered` picks the versions that it is about.
fn aside(side: Side, key: &Key, is_covered: impl Fn(RowId) -> bool) -> HopState {
    let (ledger, history) = (side.ledger, side.ledger.history_of(key));
    let covered =
        Vec::from_iter(history.iter().copied().filter(|id| ledger.row(*id).op == Op::Upsert && is_covered(*id)));
    let later = history.iter().copied().skip_while(|id| covered.last().is_some_and(|last| last != id));
    let retraction =
        later.filter(|id| ledger.row(*id).op.is_retraction()).min_by_key(|id| ledger.row(*id).op != Op::Redact);
    let outcome = match ledger.live_row(key) {
        Some(live) if covered.contains(&live) => HopOutcome::Live,
        _ if retraction.is_some() => HopOutcome::Retracted,
        _ if covered.is_empty() && !side.has_skipped() => HopOutcome::NeverCarried,
        Some(_) => HopOutcome::Overtaken,
        None => HopOutcome::Unseen,
    };
    HopState { outcome, covered, retraction, ..HopState::blank(key) }
}
