//! The feed's organisations: how current each is, and what the copy holds of it.

use std::collections::HashSet;

use ori_feed::{Millis, Organisation};
use serde::{Deserialize, Serialize};

use super::Query;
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
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OrganisationsQuery;

impl<S> FeedCopy<S> {
    /// Judged at the moment that the service document was read: our own absence is not the publisher's fault.
    pub fn freshness(&self, organisation: &Organisation) -> Freshness {
        match organisation.updated_at {
            _ if organisation.discontinued => Freshness::Discontinued,
            None => Freshness::Unknown,
            Some(updated_at) if self.summary().service_read_at - updated_at > self.stale_after() => Freshness::Stale,
            Some(_) => Freshness::Current,
        }
    }
}

impl Query for OrganisationsQuery {
    type Answer = Vec<OrganisationRow>;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Self::Answer, StoreError> {
        copy.load_ledger().await?;
        let ledger = copy.ledger();
        let mut holdings = vec![Holdings::default(); ledger.organisations.len()];
        for (name, resource) in &ledger.resources {
            holdings[name.organisation as usize].live += u32::from(resource.is_live());
        }
        for (row, resource) in ledger.rows.iter().filter_map(|row| Some((row, row.resource?))) {
            let held = &mut holdings[ledger.resource(resource).0.organisation as usize];
            held.retractions += u32::from(row.op.is_retraction());
            held.last_stored_at = held.last_stored_at.max(row.stored_at);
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
                freshness: copy.freshness(&organisation),
                holdings: (has_read && copy.covers(&organisation.code)).then(|| held.unwrap_or_default()),
                organisation,
            }
        });
        Ok(rows.collect())
    }
}
