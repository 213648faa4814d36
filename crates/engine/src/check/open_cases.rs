//! A finding is a set of open cases. One is closed only when that same case is seen mended, so an outage, a spent budget
//! or another sample changes nothing.

use std::collections::{BTreeMap, HashSet};

use ori_copy::ledger::RowId;
use serde::{Deserialize, Serialize};

use super::hit::{Hit, Hits};
use super::outcome::{RuleOutcome, SkipReason};
use super::rule::{Cost, Rule};

/// By rule. A rule whose cases were all seen mended keeps an empty entry.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct OpenCases(BTreeMap<String, Cases>);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Cases {
    count: u64,
    /// Fewer than `count` if there are very many.
    listed: Vec<Hit>,
}

impl OpenCases {
    pub const NONE: &Self = &Self(BTreeMap::new());

    pub fn of(&self, rule: &Rule) -> &[Hit] {
        self.0.get(rule.id).map_or(&[], |cases| &cases.listed)
    }

    pub fn were_mended(&self, rule: &Rule) -> bool {
        self.0.get(rule.id).is_some_and(|cases| cases.count == 0)
    }

    pub fn rows(&self) -> impl Iterator<Item = RowId> {
        self.0.values().flat_map(|cases| &cases.listed).filter_map(|hit| hit.row)
    }

    /// Adds the open cases that this run has not looked at to its `hits`.
    pub fn carry_over(&self, rule: &Rule, outcome: &RuleOutcome, hits: &mut Hits) {
        let Some(open) = self.0.get(rule.id) else { return };
        let has_seen_all = match outcome {
            Ok(coverage) => hits.mended.is_none() || coverage.is_none_or(|coverage| coverage.checked >= coverage.of),
            Err(why) => why.is_not_applicable() || *why == SkipReason::DidNotArise,
        };
        // Such a rule walks the whole copy, so one that has hits was not stopped short.
        let has_walked = rule.cost != Cost::Requests && hits.count > 0;
        if has_seen_all || has_walked {
            return;
        }
        let settled: HashSet<_> = hits.cases().iter().chain(hits.mended.iter().flatten()).map(Hit::case).collect();
        let unseen =
            Vec::from_iter(open.listed.iter().filter(|hit| hits.takes(hit) && !settled.contains(&hit.case())).cloned());
        if unseen.len() == open.listed.len() && hits.count == 0 && !hits.is_narrowed() {
            hits.count = open.count.saturating_sub(unseen.len() as u64);
            hits.unconfirmed = hits.count;
        }
        hits.unconfirmed += unseen.len() as u64;
        hits.extend(unseen);
    }

    /// `hits` are those after [`carry_over`](Self::carry_over).
    pub fn update(&mut self, rule: &Rule, outcome: &RuleOutcome, hits: &Hits) {
        if hits.count == 0 && *outcome == Err(SkipReason::DidNotArise) {
            self.0.remove(rule.id);
        } else if hits.count > 0 || self.0.contains_key(rule.id) {
            self.0.insert(rule.id.to_owned(), Cases { count: hits.count, listed: hits.cases().to_vec() });
        }
    }
}
