//! How one organisation or a whole feed stands, and what needs attention there.

use ori_copy::{Store, StoreError};
use ori_feed::{Key, Organisation};
use serde::{Deserialize, Serialize};

use super::{CasesQuery, OpenTrace, OpenTracesQuery, Query, Range, Window};
use crate::basics::{Freshness, Gap, Grade, OrganisationState, Seen, Verdict};
use crate::check::judgement::FailingRules;
use crate::check::{About, Tally};
use crate::feed_copy::case::Stage;
use crate::feed_copy::{FeedCopy, Status, screenings};

const MOST_TRACES: u32 = 5;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct AttentionQuery {
    /// None for all that the copy covers.
    pub organisation: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attention {
    /// The query's `organisation`.
    pub chosen: Option<String>,
    /// Set if it is about one organisation.
    pub sole: Option<(Organisation, Freshness)>,
    /// Of each organisation that it is about.
    pub states: Vec<OrganisationState>,
    pub open_traces: Window<OpenTrace>,
    /// The gravest first.
    pub open_cases: Vec<(Key, Stage)>,
    /// Those in which a screening has found a signal, and that nobody has cleared.
    pub flagged_documents: usize,
    /// The rules that fail, the gravest first, each with its number of cases.
    pub findings: Vec<(About, u64)>,
    /// Something was retracted, and a rule on leaks could not be judged.
    pub has_unchecked_retractions: bool,
    rules_unchecked: usize,
    rules_sampled: usize,
}

impl Query for AttentionQuery {
    type Answer = Attention;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Attention, StoreError> {
        let range = Range { offset: 0, count: MOST_TRACES };
        let open_traces = OpenTracesQuery { organisation: self.organisation.clone(), range }.run(copy).await?;
        let cases = CasesQuery { organisation: self.organisation.clone() }.run(copy).await?;
        let open_cases =
            cases.into_iter().filter(|case| case.stage.is_open()).map(|case| (case.key, case.stage)).collect();
        let judgement = copy.judgement_about(self.organisation.as_deref()).await?;
        let flagged_documents = screenings::count_flagged(copy.stored_mut(), self.organisation.as_deref()).await?;
        let mut rules = FailingRules::default();
        rules.update(&judgement);

        let is_leak_unjudged =
            crate::check::RuleSet::all().iter().any(|rule| rule.is_leak && rules.unchecked.contains(rule.id));
        let has_unchecked_retractions = is_leak_unjudged && copy.summary().counts.retractions > 0;
        let service = copy.service();
        let only = self.organisation.as_deref().or(copy.organisation());
        let unlisted = only.map(|code| Organisation { code: code.to_owned(), ..Organisation::default() });
        let entries = match &unlisted {
            Some(unlisted) => vec![service.organisation(&unlisted.code).unwrap_or(unlisted)],
            None => Vec::from_iter(&service.organisations),
        };
        Ok(Attention {
            chosen: self.organisation.clone(),
            sole: if let [sole] = entries[..] { Some((sole.clone(), copy.freshness(sole))) } else { None },
            states: entries.iter().map(|entry| OrganisationState::of(entry, copy.freshness(entry))).collect(),
            open_traces,
            open_cases,
            flagged_documents,
            findings: judgement.failed().map(|failed| (failed.rule.about(service.role), failed.hits.count)).collect(),
            has_unchecked_retractions,
            rules_unchecked: rules.unchecked.len(),
            rules_sampled: rules.sampled.len(),
        })
    }
}

impl Attention {
    pub fn tally(&self) -> Tally {
        self.findings.iter().map(|(about, _)| (about.level, about.is_leak)).collect()
    }

    pub fn has_leak(&self) -> bool {
        self.open_traces.total > 0 || self.tally().leaks > 0
    }

    pub fn count(&self, is_wanted: impl Fn(OrganisationState) -> bool) -> usize {
        self.states.iter().filter(|state| is_wanted(**state)).count()
    }

    /// `status` tells how much of the feed this rests on.
    pub fn verdict(&self, status: &Status) -> Verdict {
        let seen = match self.tally().seen() {
            _ if self.has_leak() || self.flagged_documents > 0 => Seen::Fault,
            _ if self.open_cases.iter().any(|(_, stage)| stage.grade() == Grade::Fault) => Seen::Fault,
            Seen::Nothing if !self.open_cases.is_empty() => Seen::Concern,
            // Advice, such as a gap of years in the archive, is not to end in green.
            Seen::Nothing if !self.findings.is_empty() || self.count(OrganisationState::is_trouble) > 0 => {
                Seen::Concern
            }
            seen => seen,
        };
        let not_given = Gap::counting(self.count(|state| state == OrganisationState::Unknown), Gap::FreshnessNotGiven);
        let gaps = [
            status.freshness_unknown_since.map(Gap::FreshnessUnknownSince).or(not_given),
            Gap::counting(self.rules_unchecked, Gap::RulesUnchecked),
            Gap::counting(self.rules_sampled, Gap::RulesSampled),
        ];
        Verdict::new(seen, status.copy_verdict().gaps().iter().cloned().chain(gaps.into_iter().flatten()))
    }
}
