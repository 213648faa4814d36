//! Judging every rule, and remembering the outcome from one run to the next.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use ori_copy::ledger::RowId;
use ori_feed::{Millis, Order};
use serde::{Deserialize, Serialize};

use super::evidence::Evidence;
use super::hit::{Hits, OneOrganisation};
use super::open_cases::OpenCases;
use super::outcome::{RuleOutcome, SkipReason};
use super::rule::{Cost, Level, Rule};
use super::rules;
use crate::basics::Seen;

/// How many rules fail, by level.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tally {
    /// Each counts under its level too.
    pub leaks: u32,
    pub errors: u32,
    pub warnings: u32,
    pub advice: u32,
}

impl Tally {
    pub fn worst(self) -> Option<Level> {
        self.by_level().find(|(_, count)| *count > 0).map(|(level, _)| level)
    }

    pub(crate) fn seen(self) -> Seen {
        match self {
            Self { leaks: 0, errors: 0, warnings: 0, .. } => Seen::Nothing,
            Self { leaks: 0, errors: 0, .. } => Seen::Concern,
            _ => Seen::Fault,
        }
    }

    pub fn by_level(self) -> impl Iterator<Item = (Level, u32)> {
        [(Level::Error, self.errors), (Level::Warning, self.warnings), (Level::Advice, self.advice)].into_iter()
    }
}

/// Of each rule's level, and whether it is a leak.
impl FromIterator<(Level, bool)> for Tally {
    fn from_iter<T: IntoIterator<Item = (Level, bool)>>(rules: T) -> Self {
        let mut tally = Self::default();
        for (level, is_leak) in rules {
            tally.leaks += u32::from(is_leak);
            *match level {
                Level::Error => &mut tally.errors,
                Level::Warning => &mut tally.warnings,
                Level::Advice => &mut tally.advice,
            } += 1;
        }
        tally
    }
}

pub(crate) struct RuleJudgement {
    pub rule: &'static Rule,
    pub outcome: RuleOutcome,
    /// With its rows sorted.
    pub hits: Hits,
}

impl RuleJudgement {
    fn of(rule: &'static Rule, evidence: &Evidence, only: Option<Rc<OneOrganisation>>) -> Self {
        let hits = if rule.cost == Cost::Requests { Hits::keeping_all() } else { Hits::default() };
        let mut hits = hits.narrowed_to(only);
        let outcome = if rule.applies_to(evidence.service) {
            (rule.judge)(evidence, &mut hits)
        } else {
            Err(SkipReason::OtherProtocol)
        };
        let outcome = outcome.and_then(|coverage| hits.undecided.take().map_or(Ok(coverage), Err));
        let outcome = outcome.and_then(|coverage| evidence.limit_to_examined(rule, coverage));
        evidence.open_cases.carry_over(rule, &outcome, &mut hits);
        hits.rows.sort_unstable();
        hits.rows.dedup();
        Self { rule, outcome, hits }
    }

    /// None if it was not checked.
    fn count(&self) -> Option<u64> {
        let is_decided = self.hits.count > 0 || self.outcome.as_ref().err().is_none_or(SkipReason::is_not_applicable);
        is_decided.then_some(self.hits.count)
    }

    pub fn flags(&self, row: RowId) -> bool {
        self.hits.rows.binary_search(&row).is_ok()
    }
}

/// In the order of importance.
pub(crate) struct Judgement(Vec<RuleJudgement>);

impl Judgement {
    pub fn of(evidence: &Evidence) -> Self {
        Self::about(None, evidence)
    }

    /// Without the cases that concern only other organisations.
    pub fn about(organisation: Option<&str>, evidence: &Evidence) -> Self {
        let only = organisation.map(|code| Rc::new(OneOrganisation::new(code, evidence.ledger)));
        let mut by_rule: Vec<_> =
            evidence.rules.iter().map(|rule| RuleJudgement::of(rule, evidence, only.clone())).collect();
        by_rule.order_by_key(|RuleJudgement { rule, .. }| (!rule.is_leak, rule.level));
        Self(by_rule)
    }

    /// Only of the rules that need no ledger.
    pub fn light(evidence: &Evidence) -> Self {
        Self(
            evidence
                .rules
                .iter()
                .filter(|rule| rule.cost == Cost::Light)
                .map(|rule| RuleJudgement::of(rule, evidence, None))
                .collect(),
        )
    }

    pub fn by_rule(&self) -> &[RuleJudgement] {
        &self.0
    }

    pub fn failed(&self) -> impl Iterator<Item = &RuleJudgement> {
        self.0.iter().filter(|judgement| judgement.hits.count > 0)
    }

    pub fn worst_on(&self, row: RowId) -> Option<Level> {
        self.failed().filter(|judgement| judgement.flags(row)).map(|judgement| judgement.rule.level).min()
    }

    pub fn update(&self, open_cases: &mut OpenCases) {
        self.0.iter().for_each(|judged| open_cases.update(judged.rule, &judged.outcome, &judged.hits));
    }

    pub fn run(&self, at: Millis) -> Run {
        Run {
            at,
            counts: self
                .0
                .iter()
                .filter_map(|judgement| Some((judgement.rule.id.into(), judgement.count()?)))
                .collect(),
        }
    }
}

/// The number of hits of each rule that was checked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Run {
    pub at: Millis,
    pub counts: BTreeMap<String, u64>,
}

/// What is kept with every commit, so that a list of feeds needs no ledger.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FailingRules {
    /// The level of each rule that fails.
    failing: BTreeMap<String, Level>,
    /// The rules without a finding that were not checked, and those that saw only a part.
    #[serde(default)]
    pub unchecked: BTreeSet<String>,
    #[serde(default)]
    pub sampled: BTreeSet<String>,
    /// The ledger's pages, and whether the copy was complete, when every rule was last judged.
    pub basis: Option<(u32, bool)>,
    /// The fingerprint of the rules of that time. None if some had not seen all records.
    pub judged_by: Option<u64>,
    pub checked_at: Option<Millis>,
}

impl FailingRules {
    pub fn update(&mut self, judgement: &Judgement) {
        for judged @ RuleJudgement { rule, hits, outcome } in judgement.by_rule() {
            let is_sample = matches!(outcome, Ok(Some(coverage)) if coverage.checked < coverage.of);
            for (rules, is_among) in [(&mut self.unchecked, judged.count().is_none()), (&mut self.sampled, is_sample)] {
                if is_among {
                    rules.insert(rule.id.into());
                } else {
                    rules.remove(rule.id);
                }
            }
            match hits.count {
                0 => self.failing.remove(rule.id),
                _ => self.failing.insert(rule.id.into(), rule.level),
            };
        }
    }

    pub fn has(&self, rule: &Rule) -> bool {
        self.failing.contains_key(rule.id)
    }

    /// Whether the judgement fails other rules than those that are stored.
    pub fn differs_from(&self, judgement: &Judgement) -> bool {
        judgement.by_rule().iter().any(|judged| (judged.hits.count > 0) != self.has(judged.rule))
    }

    pub fn tally(&self) -> Option<Tally> {
        let is_leak = |id: &str| rules::all().any(|rule| rule.is_leak && rule.id == id);
        self.basis.map(|_| self.failing.iter().map(|(id, level)| (*level, is_leak(id))).collect())
    }
}
