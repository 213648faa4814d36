//! Narrowing a list by what the ledger holds in memory.

use std::collections::HashSet;

use ori_feed::{Millis, Op, Reason};
use serde::{Deserialize, Serialize};

use crate::copy::ledger::{Ledger, Name, ResourceId, RowId};
use crate::copy::remnant::Link;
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
    pub with_problems: bool,
}

impl<S: Store> FeedCopy<S> {
    /// The rows that pass, newest first.
    pub(super) async fn select(&mut self, filter: &Filter) -> Result<Vec<RowId>, StoreError> {
        self.load_ledger().await?;
        let id = filter.id.as_deref().map(str::trim).filter(|id| !id.is_empty());
        let linked = match id.filter(|id| id.contains('/')).and_then(|id| Link::parse(id, self.summary().salt)) {
            Some(link) => self.erased_resources_at(&link).await?,
            None => HashSet::new(),
        };
        let ledger = self.ledger();
        let organisation = filter.organisation.as_ref().map(|code| ledger.organisations.get_index_of(code));
        let resource_type = filter.resource_type.as_ref().map(|name| ledger.resource_types.get_index_of(name));
        let by_name = organisation.is_some() || resource_type.is_some() || id.is_some();
        let name_passes = |resource: ResourceId, name: &Name| {
            organisation.is_none_or(|wanted| wanted == Some(name.organisation as usize))
                && resource_type.is_none_or(|wanted| wanted == Some(name.resource_type as usize))
                && id.is_none_or(|id| contains_ignoring_case(&name.id, id) || linked.contains(&resource))
        };
        let passes = |id: &RowId| {
            let row = ledger.row(*id);
            filter.op.is_none_or(|op| op == row.op)
                && filter.reason.is_none_or(|reason| reason == row.reason)
                && filter.stored_from.is_none_or(|from| row.stored_at.is_some_and(|at| at >= from))
                && filter.stored_until.is_none_or(|until| row.stored_at.is_some_and(|at| at < until))
                && (row.has_problems || !filter.with_problems)
                && (!by_name || row.resource.is_some_and(|resource| name_passes(resource, ledger.resource(resource).0)))
        };
        Ok(ledger.newest_first().filter(passes).collect())
    }

    /// By the whole address, or failing that by the id in it.
    async fn erased_resources_at(&mut self, link: &Link) -> Result<HashSet<ResourceId>, StoreError> {
        let (mut by_address, mut by_id) = (HashSet::new(), HashSet::new());
        for (row, resource) in withheld_rows(self.ledger()) {
            let remnant = self.remnant(row).await?;
            by_address.extend(remnant.has_address(link).then_some(resource));
            by_id.extend(remnant.has_id_of(link).then_some(resource));
        }
        Ok(if by_address.is_empty() { by_id } else { by_address })
    }
}

fn withheld_rows(ledger: &Ledger) -> Vec<(RowId, ResourceId)> {
    let withheld = (0..).zip(&ledger.rows).filter(|(_, row)| row.withheld);
    withheld.filter_map(|(id, row)| Some((id, row.resource?))).collect()
}

fn contains_ignoring_case(text: &str, part: &str) -> bool {
    text.as_bytes().windows(part.len()).any(|window| window.eq_ignore_ascii_case(part.as_bytes()))
}
