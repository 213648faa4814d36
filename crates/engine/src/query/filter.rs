//! Narrowing a list by what the ledger holds in memory.

use std::collections::{BTreeSet, HashSet};

use ori_copy::ledger::{Ledger, Name, ResourceId, RowId};
use ori_copy::{Store, StoreError};
use serde::{Deserialize, Serialize};

use super::Query;
use crate::basics::Filter;
use crate::feed_copy::FeedCopy;
use crate::identity::contains_ignoring_case;

/// A filter, with its names looked up in the ledger.
pub(super) struct ResolvedFilter<'a> {
    filter: &'a Filter,
    organisation: NameFilter,
    resource_type: NameFilter,
    id: Option<&'a str>,
    linked: BTreeSet<ResourceId>,
    flagged: Option<HashSet<RowId>>,
}

#[derive(Clone, Copy, PartialEq)]
enum NameFilter {
    Any,
    /// By its index in the ledger.
    Only(usize),
    /// No record has the name.
    Nothing,
}

impl NameFilter {
    fn of(name: Option<&str>, index_of: impl FnOnce(&str) -> Option<usize>) -> Self {
        name.map_or(Self::Any, |name| index_of(name).map_or(Self::Nothing, Self::Only))
    }

    fn passes(self, index: u32) -> bool {
        self == Self::Any || self == Self::Only(index as usize)
    }
}

impl<'a> ResolvedFilter<'a> {
    pub async fn of(filter: &'a Filter, copy: &mut FeedCopy<impl Store>) -> Result<Self, StoreError> {
        let mut flagged = None;
        if filter.with_problems || filter.rule.is_some() {
            let judgement = copy.judgement().await?;
            let wanted = judgement.failed().filter(|failed| filter.rule.as_ref().is_none_or(|id| id == failed.rule.id));
            flagged = Some(wanted.flat_map(|failed| &failed.hits.rows).copied().collect());
        }
        let id = filter.id.as_deref().map(str::trim).filter(|id| !id.is_empty());
        let linked = match id {
            Some(id) => copy.resolve(id).await?.resources,
            None => BTreeSet::new(),
        };
        let copy = copy.load().await?;
        let Ledger { organisations, resource_types, .. } = copy.ledger();
        let organisation = NameFilter::of(filter.organisation.as_deref(), |code| {
            organisations.get_index_of(&code.to_ascii_lowercase())
        });
        let resource_type = NameFilter::of(filter.resource_type.as_deref(), |name| resource_types.get_index_of(name));
        Ok(Self { filter, organisation, resource_type, id, linked, flagged })
    }

    pub fn passes(&self, ledger: &Ledger, id: RowId) -> bool {
        let (filter, row) = (self.filter, ledger.row(id));
        let by_name =
            self.organisation != NameFilter::Any || self.resource_type != NameFilter::Any || self.id.is_some();
        filter.op.is_none_or(|op| op == row.op)
            && filter.reason.is_none_or(|reason| reason == row.reason && row.op.is_retraction())
            && filter.stored_from.is_none_or(|from| row.stored_at().is_some_and(|at| at >= from))
            && filter.stored_until.is_none_or(|until| row.stored_at().is_some_and(|at| at < until))
            && self.flagged.as_ref().is_none_or(|flagged| flagged.contains(&id))
            && (!by_name
                || row.resource.is_some_and(|resource| self.name_passes(resource, ledger.resource(resource).0)))
    }

    fn name_passes(&self, resource: ResourceId, name: &Name) -> bool {
        self.organisation.passes(name.organisation)
            && self.resource_type.passes(name.resource_type)
            && self.id.is_none_or(|id| contains_ignoring_case(&name.id, id) || self.linked.contains(&resource))
    }
}

/// The rows that pass, newest first.
pub(super) async fn select(copy: &mut FeedCopy<impl Store>, filter: &Filter) -> Result<Vec<RowId>, StoreError> {
    let filter = ResolvedFilter::of(filter, copy).await?;
    let ledger = copy.load().await?.ledger();
    Ok(ledger.newest_first().filter(|row| filter.passes(ledger, *row)).collect())
}

/// Whether what [`Filter::id`] finds for this text shares only an id with it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct IsGuessQuery(pub String);

impl Query for IsGuessQuery {
    type Answer = bool;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<bool, StoreError> {
        let text = self.0.trim();
        Ok(!text.is_empty() && copy.resolve(text).await?.is_guess)
    }
}
