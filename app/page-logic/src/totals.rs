//! The organisations of a feed, counted by state and by where their information comes from.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ori_engine::query::{OrganisationRow, OrganisationState};
use ori_feed::{Order, Role};
use ori_text::Lang;

/// With their names in a link.
pub const STATES: [(OrganisationState, &str); 7] = [
    (OrganisationState::ImportFails, "failing"),
    (OrganisationState::Behind, "behind"),
    (OrganisationState::Incomplete, "incomplete"),
    (OrganisationState::NotImported, "not-imported"),
    (OrganisationState::Unknown, "unknown"),
    (OrganisationState::Current, "current"),
    (OrganisationState::Discontinued, "discontinued"),
];

pub fn state_name(state: OrganisationState) -> &'static str {
    STATES.iter().find(|(known, _)| *known == state).map_or("", |(_, name)| name)
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SourceTotal {
    /// A supplier or an upstream feed.
    pub source: String,
    pub organisations: usize,
    pub in_trouble: usize,
}

/// The gravest first, without the states that none is in.
pub fn totals_by_state(rows: &[OrganisationRow]) -> Vec<(OrganisationState, usize)> {
    let count = |state| rows.iter().filter(|row| row.state() == state).count();
    STATES.into_iter().map(|(state, _)| (state, count(state))).filter(|(_, count)| *count > 0).collect()
}

/// The most trouble first, and then the largest.
pub fn totals_by_source(rows: &[OrganisationRow], role: Option<Role>, lang: Lang) -> Vec<SourceTotal> {
    let mut totals = BTreeMap::<String, SourceTotal>::new();
    for row in rows {
        let source = lang.source_of(row, role);
        let total = totals.entry(source.clone()).or_insert_with(|| SourceTotal { source, ..SourceTotal::default() });
        total.organisations += 1;
        total.in_trouble += usize::from(row.state().is_trouble());
    }
    let mut totals = Vec::from_iter(totals.into_values());
    totals.order_by_key(|total| Reverse((total.in_trouble, total.organisations)));
    totals
}
