//! The traces of a period, taken together.

use std::cmp::Reverse;

use ori_copy::ledger::{Arrival, RowId};
use ori_copy::{JumpCause, LoadedCopy, Span};
use ori_feed::{Millis, When};
use serde::{Deserialize, Serialize};

use crate::basics::{Filter, Gap, Grade, LeftOut, Seen, Unseen, UpstreamError, Verdict};
use crate::propagation::{Conclusion, HopOutcome, Trace};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PeriodTrace {
    pub at: Millis,
    /// The feed that the user began at.
    pub feed_url: String,
    /// Empty if it is of all that the feed has.
    pub organisations: Vec<Chosen>,
    /// Which retractions were asked for.
    pub filter: Filter,
    /// One for each retraction: those that are not complete first, and then the newest.
    pub traces: Vec<Trace>,
    /// Retractions that only these feeds have are lacking.
    pub unread: Vec<(String, UpstreamError)>,
    pub left_out: Vec<LeftOut>,
    /// And so are those of these times.
    pub unseen: Vec<Unseen>,
}

/// An organisation that a period was narrowed to.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Chosen {
    pub code: String,
    pub name: Option<String>,
}

/// How long retractions took to get into one feed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Delays {
    pub feed_url: String,
    /// Ascending.
    pub passed: Vec<Millis>,
    /// How many it should have, and lacks.
    pub lacking: u32,
}

impl Delays {
    pub fn median(&self) -> Option<Millis> {
        let [low, high] = [self.passed.len().checked_sub(1)?, self.passed.len()].map(|end| self.passed[end / 2]);
        Some(low.midpoint(high))
    }

    pub fn longest(&self) -> Option<Millis> {
        self.passed.last().copied()
    }
}

impl PeriodTrace {
    /// With the same period of another organisation of the feed.
    pub fn join(mut self, other: Self) -> Self {
        self.at = self.at.max(other.at);
        self.filter.organisation = None;
        self.organisations.extend(other.organisations);
        self.traces.extend(other.traces);
        self.unread.extend(other.unread);
        self.unseen.extend(other.unseen);
        self.left_out.extend(Vec::from_iter(other.left_out.into_iter().filter(|feed| !self.left_out.contains(feed))));
        self.in_order()
    }

    pub(super) fn in_order(mut self) -> Self {
        self.organisations.sort();
        self.unread.sort_by(|(left, _), (right, _)| left.cmp(right));
        self.unread.dedup();
        self.unseen.sort();
        self.unseen.dedup();
        self.traces.sort_by_cached_key(|trace| {
            let conclusion = Some(trace.conclusion()).filter(|conclusion| !conclusion.is_complete());
            (conclusion.unwrap_or(Conclusion::Gone), Reverse(trace.retraction.at), trace.key.clone())
        });
        self
    }

    pub fn incomplete(&self) -> usize {
        self.traces.iter().filter(|trace| !trace.conclusion().is_complete()).count()
    }

    pub fn verdict(&self) -> Verdict {
        let grades = Vec::from_iter(self.traces.iter().map(|trace| trace.verdict().grade()));
        let seen = match grades.iter().min() {
            Some(Grade::Fault) => Seen::Fault,
            Some(Grade::Concern | Grade::Unknown) => Seen::Concern,
            _ => Seen::Nothing,
        };
        let unread = self.unread.iter().map(|(feed_url, error)| Gap::FeedUnread(feed_url.clone(), error.clone()));
        let gaps = unread
            .chain(self.left_out.iter().cloned().map(Gap::FeedLeftOut))
            .chain(self.unseen.iter().cloned().map(Gap::HistoryUnseen))
            .chain(Gap::counting(grades.iter().filter(|grade| **grade == Grade::Partial).count(), Gap::TracesPartly));
        Verdict::new(seen, gaps)
    }

    /// In the order of the chain.
    pub fn delays(&self) -> Vec<Delays> {
        let mut by_feed = indexmap::IndexMap::<&str, (usize, Delays)>::new();
        for (depth, hop) in self.traces.iter().flat_map(|trace| trace.hops.iter().enumerate()) {
            let lacks = matches!(
                hop.outcome,
                HopOutcome::Stopped | HopOutcome::ErasedQuietly | HopOutcome::OnItsWay | HopOutcome::Overdue
            );
            if lacks || hop.delay.is_some() {
                let blank = || (depth, Delays { feed_url: hop.feed_url.clone(), passed: Vec::new(), lacking: 0 });
                let (deepest, delays) = by_feed.entry(&hop.feed_url).or_insert_with(blank);
                *deepest = depth.max(*deepest);
                delays.passed.extend(hop.delay);
                delays.lacking += u32::from(lacks);
            }
        }
        by_feed.values_mut().for_each(|(_, delays)| delays.passed.sort_unstable());
        by_feed.sort_by_key(|_, (depth, _)| *depth);
        by_feed.into_values().map(|(_, delays)| delays).collect()
    }
}

/// The parts of the filter's period of which this copy has not read the feed's history.
pub(super) fn unseen_in<S>(copy: LoadedCopy<S>, filter: &Filter) -> Vec<Unseen> {
    let (ledger, progress, service) = (copy.ledger(), copy.progress(), copy.service());
    let from_feed = |id: &RowId| ledger.row(*id).arrival != Arrival::Snapshot;
    let times_of = |span: Span| {
        let earlier =
            ledger.rows_within(Span { first: 0, last: span.first.saturating_sub(1) }).filter(from_feed).last();
        let later = ledger.rows_within(Span { first: span.last + 1, last: u64::MAX }).find(from_feed);
        // A quick start has all that came after it, and a limited history all since its own start.
        let quick_start = progress.last_jump().filter(|jump| jump.cause == JumpCause::QuickStart).map(|jump| jump.at);
        let history_from = service.history_from.as_deref().and_then(When::parse).map(|when| when.at);
        let known_end = if progress.last_jump().is_none() { history_from } else { quick_start };
        let ends = [later.map(|id| ledger.published_at(id)), known_end, progress.checked_at];
        (earlier.map(|id| ledger.published_at(id)), ends.into_iter().flatten().min())
    };
    let unread_end = progress.lasting_short_end().map(|_| (progress.bookmark.last_published_at, None));
    let times = progress.unseen(service.first_number()).into_iter().map(times_of).chain(unread_end);
    let within_period = |(from, until): (Option<Millis>, Option<Millis>)| {
        let (from, until) = (from.max(filter.stored_from), until.into_iter().chain(filter.stored_until).min());
        let is_empty = from.zip(until).is_some_and(|(from, until)| {
            from > until || Some(until) == filter.stored_from || Some(from) == filter.stored_until
        });
        (!is_empty).then(|| Unseen { feed_url: service.feed_url.to_string(), from, until })
    };
    times.filter_map(within_period).collect()
}
