//! The feed's organisations: how current each is, and what the copy holds of it.

use std::collections::{HashMap, HashSet};

use ori_feed::{Millis, Organisation};
use serde::{Deserialize, Serialize};

use super::Query;
use crate::check::verdict::Verdict;
use crate::check::{Level, Tally};
use crate::copy::ledger::Ledger;
use crate::{FeedCopy, Store, StoreError};

/// A nightly import that misses one night by a few hours is not yet behind.
pub const STALE_AFTER: Millis = 36 * 3_600_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Freshness {
    Stale,
    Unknown,
    Current,
    Discontinued,
}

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
    /// None if the copy does not cover it, or has read nothing yet.
    pub holdings: Option<Holdings>,
    pub findings: Tally,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OrganisationsQuery;

impl<S> FeedCopy<S> {
    /// Judged at the moment that the service document was read: our own absence is not the publisher's fault.
    pub fn freshness(&self, organisation: &Organisation) -> Freshness {
        Freshness::of(organisation, self.summary().service_read_at, self.stale_after())
    }
}

impl Freshness {
    pub(crate) fn of(organisation: &Organisation, read_at: Millis, stale_after: Millis) -> Self {
        match organisation.updated_at {
            _ if organisation.discontinued => Self::Discontinued,
            None => Self::Unknown,
            Some(updated_at) if read_at - updated_at > stale_after => Self::Stale,
            Some(_) => Self::Current,
        }
    }
}

/// The level of each finding that concerns an organisation, by its code.
fn levels<'a>(verdict: &'a Verdict, ledger: &'a Ledger) -> HashMap<&'a str, Vec<Level>> {
    let mut levels = HashMap::<_, Vec<_>>::new();
    for ruling in verdict.failed() {
        let resources = ruling.hits.rows.iter().filter_map(|row| ledger.row(*row).resource);
        let named = ruling.hits.organisations.iter().map(String::as_str);
        for code in resources.map(|resource| ledger.organisation_of(resource)).chain(named).collect::<HashSet<_>>() {
            levels.entry(code).or_default().push(ruling.rule.level);
        }
    }
    levels
}

impl Query for OrganisationsQuery {
    type Answer = Vec<OrganisationRow>;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Self::Answer, StoreError> {
        let verdict = copy.verdict().await?;
        let ledger = copy.ledger();
        let levels = levels(&verdict, ledger);
        let mut holdings = vec![Holdings::default(); ledger.organisations.len()];
        for (name, resource) in &ledger.resources {
            holdings[name.organisation as usize].live += u32::from(resource.is_live());
        }
        for (row, resource) in ledger.rows.iter().filter_map(|row| Some((row, row.resource?))) {
            let held = &mut holdings[ledger.resource(resource).0.organisation as usize];
            held.retractions += u32::from(row.op.is_retraction());
            held.last_stored_at = held.last_stored_at.max(row.stored_at());
        }

        let declared = copy.service().organisations.iter().map(|organisation| (organisation.clone(), true));
        let met =
            ledger.organisations.iter().map(|code| (Organisation { code: code.clone(), ..Default::default() }, false));
        let mut codes = HashSet::new();
        let once_each = declared.chain(met).filter(|(organisation, _)| codes.insert(organisation.code.clone()));
        let has_read = copy.summary().progress.checked_at.is_some();
        let rows = once_each.map(|(organisation, declared)| {
            let held = ledger.organisations.get_index_of(&organisation.code).map(|index| holdings[index]);
            OrganisationRow {
                declared,
                findings: levels.get(organisation.code.as_str()).into_iter().flatten().copied().collect(),
                freshness: copy.freshness(&organisation),
                holdings: (has_read && copy.covers(&organisation.code)).then(|| held.unwrap_or_default()),
                organisation,
            }
        });
        Ok(rows.collect())
    }
}
