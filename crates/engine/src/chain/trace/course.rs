//! A retraction's course through the chain, as the copies' ledgers tell it.

use std::collections::HashMap;

use ori_feed::{Key, Millis, Op};

use super::walk::Chain;
use super::{Passage, Retraction};
use crate::FeedCopy;
use crate::chain::passage::{Fate, Reach, Rename, Side, Withdrawal, is_due, is_own_duty, renames};
use crate::copy::ledger::{FeedName, RowId};

/// The ledgers of a chain, held still.
pub(super) struct Ledgers<'a, S> {
    chain: &'a Chain<S>,
    copies: Vec<Option<&'a FeedCopy<S>>>,
    /// For each feed, against the one that it reads.
    renames: Vec<Vec<Rename>>,
}

pub(super) struct Course {
    /// As the feed that the user began at has it.
    pub key: Key,
    pub retraction: Retraction,
    pub stages: Vec<Stage>,
}

/// The resource in one feed.
pub(super) struct Stage {
    pub key: Key,
    pub passage: Passage,
    /// The versions that the retraction is about.
    pub covered: Vec<RowId>,
    /// This feed's own retraction of them.
    pub retraction: Option<RowId>,
    pub delay: Option<Millis>,
}

impl<'a, S> Ledgers<'a, S> {
    /// `copies` has one for each stop, with its ledger loaded.
    pub fn new(chain: &'a Chain<S>, copies: Vec<Option<&'a FeedCopy<S>>>) -> Self {
        let mut ledgers = Self { chain, copies, renames: Vec::new() };
        let of_stop = |index: usize| Some(renames(ledgers.side(chain.stops[index].upstream()?)?, ledgers.side(index)?));
        ledgers.renames = (0..chain.stops.len()).map(|index| of_stop(index).unwrap_or_default()).collect();
        ledgers
    }

    fn side(&self, index: usize) -> Option<Side<'a>> {
        let (copy, stop) = (self.copies[index]?, &self.chain.stops[index]);
        let names = [FeedName::of(copy.service().feed_url.as_str()), FeedName::of(&stop.address)];
        Some(Side { ledger: copy.ledger(), names, unbroken_from: copy.summary().progress.unbroken_from() })
    }

    pub fn knows(&self, key: &Key) -> bool {
        self.copies.iter().flatten().any(|copy| copy.ledger().find(key).is_some())
    }

    /// Each resource of the organisation that any feed has retracted, once.
    pub fn courses(&self, code: &str) -> Vec<Course> {
        let mut courses = HashMap::new();
        for ledger in self.copies.iter().flatten().map(|copy| copy.ledger()) {
            let keys = ledger.retractions().iter().filter_map(|row| ledger.key_of(*row));
            let found = keys.filter(|key| key.organisatiecode == code).filter_map(|key| self.course(&key));
            courses.extend(found.map(|course| (course.key.clone(), course)));
        }
        courses.into_values().collect()
    }

    /// The key in each feed. `key` may be that of any of them.
    fn keys(&self, key: &Key) -> Vec<Key> {
        let upwards = |key, renames: &'_ Vec<Rename>| {
            renames.iter().find(|rename| rename.downstream == key).map_or(key, |rename| rename.upstream.clone())
        };
        let original = self.renames.iter().rev().fold(key.clone(), upwards);
        let mut keys: Vec<Key> = Vec::new();
        for (index, stop) in self.chain.stops.iter().enumerate() {
            let upstream = stop.upstream().map_or(&original, |upstream| &keys[upstream]);
            let renamed = self.renames[index].iter().rfind(|rename| rename.upstream == *upstream);
            keys.push(renamed.map_or(upstream, |rename| &rename.downstream).clone());
        }
        keys
    }

    /// Of the resource's latest retraction. None if no feed has one.
    pub fn course(&self, key: &Key) -> Option<Course> {
        let keys = self.keys(key);
        let (hop, row) = keys.iter().enumerate().find_map(|(index, key)| {
            let ledger = self.side(index)?.ledger;
            let is_retraction = |row: &RowId| ledger.row(*row).op.is_retraction() && ledger.era().contains(row);
            Some((index, ledger.history_of(key).into_iter().rfind(is_retraction)?))
        })?;
        let ledger = self.side(hop)?.ledger;
        let (own, at) = (ledger.row(row), ledger.published_at(row));
        let retraction = Retraction { hop, op: own.op, reason: own.reason, number: own.number(), at };
        let mut stages: Vec<Stage> = Vec::new();
        for (index, key) in keys.into_iter().enumerate() {
            let blank =
                Stage { key, passage: Passage::NeverCarried, covered: Vec::new(), retraction: None, delay: None };
            stages.push(match self.side(index) {
                None => blank,
                Some(side) if index == hop => self.beginning(side, row, &stages, blank),
                Some(side) if self.hears(index, hop) => self.downstream(side, &retraction, &stages, blank),
                Some(side) => aside(side, blank),
            });
        }
        for (stage, stop) in stages.iter_mut().zip(&self.chain.stops) {
            stop.obstacle.clone().into_iter().for_each(|obstacle| stage.passage = Passage::Unread(obstacle));
        }
        Some(Course { key: stages[self.chain.start].key.clone(), retraction, stages })
    }

    fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.chain.stops[index].upstream(), |index| self.chain.stops[*index].upstream())
    }

    /// Whether a retraction in `origin` should get here. The user expects that of a feed that they added.
    fn hears(&self, index: usize, origin: usize) -> bool {
        let is_added = index > self.chain.start && self.chain.stops[index].upstream().is_none();
        index > origin && (is_added || self.ancestors(index).any(|ancestor| ancestor == origin))
    }

    fn beginning(&self, side: Side, row: RowId, earlier: &[Stage], blank: Stage) -> Stage {
        let own = side.ledger.row(row);
        let before = side.ledger.history_of(&blank.key).into_iter().take_while(|id| *id != row);
        let covered = before.filter(|id| side.ledger.row(*id).op == Op::Upsert).collect();
        let is_live_upstream = self.chain.stops[earlier.len()].upstream().is_some_and(|upstream| {
            let is_current = self.copies[upstream].is_some_and(|copy| has_settled(copy, side.ledger.published_at(row)));
            earlier[upstream].passage == Passage::Live && self.chain.stops[upstream].obstacle.is_none() && is_current
        });
        let is_blind = is_live_upstream && own.op == Op::Delete && !is_own_duty(own);
        Stage {
            passage: if is_blind { Passage::Blind } else { Passage::Began },
            covered,
            retraction: Some(row),
            ..blank
        }
    }

    fn downstream(&self, side: Side, retraction: &Retraction, earlier: &[Stage], blank: Stage) -> Stage {
        let (index, stop) = (earlier.len(), &self.chain.stops[earlier.len()]);
        let mut nearest_first = self.ancestors(index).chain([retraction.hop]);
        let basis = nearest_first.find_map(|index| Some((index, self.side(index)?, earlier[index].retraction?)));
        let (Some((basis, up, row)), Some(copy)) = (basis, self.copies[index]) else { return blank };
        let withdrawal = Withdrawal::new(up, row, retraction.op);
        let Reach { fate, covered } = withdrawal.reach(side, &blank.key);
        let (summary, upstream) = (copy.summary(), stop.upstream().unwrap_or(basis));
        let read_at = summary.progress.checked_at.unwrap_or_default();
        let updated_at = stop.organisation(&blank.key.organisatiecode).and_then(|entry| entry.updated_at);
        let passage = match (fate, &earlier[upstream].passage) {
            (Fate::NeverCarried, _) => Passage::NeverCarried,
            (Fate::Passed(_), _) => Passage::Passed,
            (Fate::Overtaken, _) => Passage::Overtaken,
            (Fate::Unseen, _) => Passage::Unseen,
            // Until a feed that could not be read has been heard, nobody downstream of it is to blame.
            (Fate::Missing, _) if upstream != basis && self.chain.stops[upstream].obstacle.is_some() => {
                Passage::NotTold
            }
            (_, Passage::Stopped | Passage::NotTold | Passage::Weakened) => Passage::NotTold,
            (Fate::Weakened(_), _) => Passage::Weakened,
            (Fate::Missing, waiting @ (Passage::OnItsWay | Passage::Overdue)) => waiting.clone(),
            _ if is_due(withdrawal.at(), updated_at, summary.watch.feed.unwrap_or_default(), read_at) => {
                Passage::Stopped
            }
            _ if read_at - withdrawal.at() > copy.stale_after() => Passage::Overdue,
            _ => Passage::OnItsWay,
        };
        let own = if let Fate::Passed(row) | Fate::Weakened(row) = fate { Some(row) } else { None };
        let delay = own.map(|row| (side.ledger.published_at(row) - withdrawal.at()).max(0));
        Stage { passage, covered, retraction: own, delay, ..blank }
    }
}

/// A feed that could not have heard of the retraction.
fn aside(side: Side, blank: Stage) -> Stage {
    let mut covered = side.ledger.history_of(&blank.key);
    covered.retain(|row| side.ledger.row(*row).op == Op::Upsert);
    let passage = match side.ledger.live_row(&blank.key) {
        Some(_) => Passage::Live,
        None if covered.is_empty() => Passage::NeverCarried,
        None => Passage::Unseen,
    };
    Stage { passage, covered, ..blank }
}

/// Whether the copy was read so long after a moment that no cache could hide what had happened by then.
fn has_settled<S>(copy: &FeedCopy<S>, moment: Millis) -> bool {
    let summary = copy.summary();
    summary.progress.checked_at >= Some(moment + summary.watch.feed.unwrap_or_default().staleness())
}
