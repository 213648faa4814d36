//! The feed's organisations: how current each is, and what the copy holds of it.

use std::collections::{HashMap, HashSet};

use ori_copy::ledger::Ledger;
use ori_copy::{Store, StoreError};
use ori_feed::{Millis, Organisation};
use serde::{Deserialize, Serialize};

use super::Query;
use crate::basics::{Freshness, OrganisationState};
use crate::check::judgement::Judgement;
use crate::check::{Level, Tally};
use crate::feed_copy::FeedCopy;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Holdings {
    pub live: u32,
    pub retractions: u32,
    pub last_stored_at: Option<Millis>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OrganisationRow {
    pub organisation: Organisation,
    /// False if only records name it.
    pub declared: bool,
    pub freshness: Freshness,
    /// False for the others, in a copy of one organisation.
    pub is_covered: bool,
    /// None if the copy does not cover it, or has read nothing yet.
    pub holdings: Option<Holdings>,
    pub findings: Tally,
}

impl OrganisationRow {
    pub fn state(&self) -> OrganisationState {
        OrganisationState::of(&self.organisation, self.freshness)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OrganisationsQuery;

/// The level of each finding that concerns an organisation, by its code.
fn levels<'a>(judgement: &'a Judgement, ledger: &'a Ledger) -> HashMap<&'a str, Vec<(Level, bool)>> {
    let mut levels = HashMap::<_, Vec<_>>::new();
    for failed in judgement.failed() {
        let resources = failed.hits.rows.iter().filter_map(|row| ledger.row(*row).resource);
        let named = failed.hits.organisations.iter().map(String::as_str);
        for code in resources.map(|resource| ledger.organisation_of(resource)).chain(named).collect::<HashSet<_>>() {
            levels.entry(code).or_default().push((failed.rule.level, failed.rule.is_leak));
        }
    }
    levels
}

impl Query for OrganisationsQuery {
    type Answer = Vec<OrganisationRow>;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Self::Answer, StoreError> {
        let judgement = copy.judgement().await?;
        let entries = copy.service().organisations.iter();
        let declared = Vec::from_iter(entries.map(|entry| (entry.clone(), Some(copy.freshness(entry)))));
        let copy = copy.load().await?;
        let ledger = copy.ledger();
        let levels = levels(&judgement, ledger);
        let mut holdings = vec![Holdings::default(); ledger.organisations.len()];
        for (name, resource) in &ledger.resources {
            holdings[name.organisation as usize].live += u32::from(resource.is_live());
        }
        for (row, resource) in ledger.rows.iter().filter_map(|row| Some((row, row.resource?))) {
            let held = &mut holdings[ledger.resource(resource).0.organisation as usize];
            held.retractions += u32::from(row.op.is_retraction());
            held.last_stored_at = held.last_stored_at.max(row.stored_at());
        }

        let met =
            ledger.organisations.iter().map(|code| (Organisation { code: code.clone(), ..Default::default() }, None));
        let mut codes = HashSet::new();
        let once_each =
            declared.into_iter().chain(met).filter(|(organisation, _)| codes.insert(organisation.code.clone()));
        let has_read = copy.progress().checked_at.is_some();
        let rows = once_each.map(|(organisation, freshness)| {
            let held = ledger.organisations.get_index_of(&organisation.code).map(|index| holdings[index]);
            OrganisationRow {
                declared: freshness.is_some(),
                is_covered: copy.covers(&organisation.code),
                findings: levels.get(organisation.code.as_str()).into_iter().flatten().copied().collect(),
                freshness: freshness.unwrap_or(Freshness::Unknown),
                holdings: (has_read && copy.covers(&organisation.code)).then(|| held.unwrap_or_default()),
                organisation,
            }
        });
        Ok(rows.collect())
    }
}
