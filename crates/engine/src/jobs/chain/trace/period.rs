//! The traces of a period, taken together.

use ori_feed::Millis;
use serde::{Deserialize, Serialize};

use crate::basics::UpstreamError;
use crate::propagation::{HopOutcome, State, Trace};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PeriodTrace {
    pub at: Millis,
    /// Those that are not complete first, and then the newest.
    pub traces: Vec<Trace>,
    /// Retractions that only these feeds have are lacking.
    pub unread: Vec<(String, UpstreamError)>,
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
        self.passed.get(self.passed.len() / 2).copied()
    }

    pub fn longest(&self) -> Option<Millis> {
        self.passed.last().copied()
    }
}

impl PeriodTrace {
    pub fn incomplete(&self) -> usize {
        self.traces.iter().filter(|trace| !trace.conclusion().is_complete()).count()
    }

    /// How many count as complete although a place went unchecked.
    pub fn partly_checked(&self) -> usize {
        let has_gap =
            |trace: &&Trace| trace.results().any(|result| result.state == State::Unchecked && !result.is_void());
        self.traces.iter().filter(|trace| trace.conclusion().is_complete()).filter(has_gap).count()
    }

    /// In the order of the chain.
    pub fn delays(&self) -> Vec<Delays> {
        let mut by_feed = indexmap::IndexMap::<&str, (usize, Delays)>::new();
        for (depth, hop) in self.traces.iter().flat_map(|trace| trace.hops.iter().enumerate()) {
            let lacks = matches!(hop.outcome, HopOutcome::Stopped | HopOutcome::OnItsWay | HopOutcome::Overdue);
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
