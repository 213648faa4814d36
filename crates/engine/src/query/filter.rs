//! Narrowing a list by what the ledger holds in memory.

use std::collections::HashSet;

use ori_feed::{Millis, Op, Reason};
use serde::{Deserialize, Serialize};

use crate::copy::ledger::{Ledger, Name, ResourceId, RowId};
use crate::copy::tombstone::Link;
use crate::{FeedCopy, Store, StoreError};

/// A row must meet every condition that is set.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filter {
    pub organisation: Option<String>,
    pub resource_type: Option<String>,
    pub op: Option<Op>,
    pub reason: Option<Reason>,
    /// Part of a `bronidentificatie` in any letter case, or a link to something that was erased.
    pub id: Option<String>,
    pub stored_from: Option<Millis>,
    /// This moment itself is outside.
    pub stored_until: Option<Millis>,
    /// Only records with a finding.
    pub with_problems: bool,
    /// Only records with a finding of this rule.
    pub rule: Option<String>,
}

impl Filter {
    pub fn has_reversed_period(&self) -> bool {
        self.stored_from.zip(self.stored_until).is_some_and(|(from, until)| from >= until)
    }
}

/// A filter, with its names looked up in the ledger.
pub(super) struct ResolvedFilter<'a> {
    filter: &'a Filter,
    /// Some(None) for a name that no record has.
    organisation: Option<Option<usize>>,
    resource_type: Option<Option<usize>>,
    id: Option<&'a str>,
    linked: HashSet<ResourceId>,
    flagged: Option<HashSet<RowId>>,
}

impl ResolvedFilter<'_> {
    pub fn passes(&self, ledger: &Ledger, id: RowId) -> bool {
        let (filter, row) = (self.filter, ledger.row(id));
        let by_name = self.organisation.is_some() || self.resource_type.is_some() || self.id.is_some();
        filter.op.is_none_or(|op| op == row.op)
            && filter.reason.is_none_or(|reason| reason == row.reason && row.op.is_retraction())
            && filter.stored_from.is_none_or(|from| row.stored_at().is_some_and(|at| at >= from))
            && filter.stored_until.is_none_or(|until| row.stored_at().is_some_and(|at| at < until))
            && self.flagged.as_ref().is_none_or(|flagged| flagged.contains(&id))
            && (!by_name
                || row.resource.is_some_and(|resource| self.name_passes(resource, ledger.resource(resource).0)))
    }

    fn name_passes(&self, resource: ResourceId, name: &Name) -> bool {
        self.organisation.is_none_or(|wanted| wanted == Some(name.organisation as usize))
            && self.resource_type.is_none_or(|wanted| wanted == Some(name.resource_type as usize))
            && self.id.is_none_or(|id| contains_ignoring_case(&name.id, id) || self.linked.contains(&resource))
    }
}

impl<S: Store> FeedCopy<S> {
    /// The rows that pass, newest first.
    pub(super) async fn select(&mut self, filter: &Filter) -> Result<Vec<RowId>, StoreError> {
        let resolved_filter = self.resolved_filter(filter).await?;
        let ledger = self.ledger();
        Ok(ledger.newest_first().filter(|row| resolved_filter.passes(ledger, *row)).collect())
    }

    pub(super) async fn resolved_filter<'a>(&mut self, filter: &'a Filter) -> Result<ResolvedFilter<'a>, StoreError> {
        self.load_ledger().await?;
        let id = filter.id.as_deref().map(str::trim).filter(|id| !id.is_empty());
        let linked = match id.filter(|id| id.contains('/')).and_then(|id| Link::parse(id, self.summary().salt)) {
            Some(link) => self.erased_resources_at(&link).await?,
            None => HashSet::new(),
        };
        let mut flagged = None;
        if filter.with_problems || filter.rule.is_some() {
            let verdict = self.verdict().await?;
            let wanted = verdict.failed().filter(|ruling| filter.rule.as_ref().is_none_or(|id| id == ruling.rule.id));
            flagged = Some(wanted.flat_map(|ruling| &ruling.hits.rows).copied().collect());
        }
        let ledger = self.ledger();
        let organisation =
            filter.organisation.as_ref().map(|code| ledger.organisations.get_index_of(&code.to_ascii_lowercase()));
        let resource_type = filter.resource_type.as_ref().map(|name| ledger.resource_types.get_index_of(name));
        Ok(ResolvedFilter { filter, organisation, resource_type, id, linked, flagged })
    }

    /// By the whole address, or failing that by the id in it.
    pub(crate) async fn erased_resources_at(&mut self, link: &Link) -> Result<HashSet<ResourceId>, StoreError> {
        let (mut by_address, mut by_id) = (HashSet::new(), HashSet::new());
        for (row, resource) in withheld_rows(self.ledger()) {
            let tombstone = self.tombstone(row).await?;
            by_address.extend(tombstone.has_address(link).then_some(resource));
            by_id.extend(tombstone.has_id_of(link).then_some(resource));
        }
        Ok(if by_address.is_empty() { by_id } else { by_address })
    }
}

fn withheld_rows(ledger: &Ledger) -> Vec<(RowId, ResourceId)> {
    let withheld = (0..).zip(&ledger.rows).filter(|(_, row)| row.withheld);
    withheld.filter_map(|(id, row)| Some((id, row.resource?))).collect()
}

pub(super) fn contains_ignoring_case(text: &str, part: &str) -> bool {
    text.as_bytes().windows(part.len()).any(|window| window.eq_ignore_ascii_case(part.as_bytes()))
}
