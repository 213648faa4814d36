//! An aggregator against the feeds that its `herkomst` names.

mod chain_blind_delete;
mod chain_content_changed;
pub(crate) mod chain_delete_not_propagated;
mod chain_identity_changed;
pub(crate) mod chain_loop;
mod chain_missing;
mod chain_redact_not_propagated;
pub(crate) mod chain_retraction_overdue;
mod pair;

use ori_feed::{Organisation, Role, Service};

pub(crate) use self::pair::Pair;
use super::kit::*;
use crate::check::judgement::FailingRules;
use crate::identity::herkomst_address;

pub(super) static CHAIN: &[&Rule] = &[
    &chain_redact_not_propagated::RULE,
    &chain_delete_not_propagated::RULE,
    &chain_retraction_overdue::RULE,
    &chain_blind_delete::RULE,
    &chain_identity_changed::RULE,
    &chain_missing::RULE,
    &chain_content_changed::RULE,
    &chain_loop::RULE,
];

type Find = fn(&Pair) -> Vec<Hit>;

/// The rules that need the records of the feed upstream.
pub(crate) static BY_LEDGER: [(&Rule, Find); 7] = [
    (&chain_redact_not_propagated::RULE, chain_redact_not_propagated::find),
    (&chain_delete_not_propagated::RULE, chain_delete_not_propagated::find),
    (&chain_retraction_overdue::RULE, chain_retraction_overdue::find),
    (&chain_blind_delete::RULE, chain_blind_delete::find),
    (&chain_identity_changed::RULE, chain_identity_changed::find),
    (&chain_missing::RULE, chain_missing::find),
    (&chain_content_changed::RULE, chain_content_changed::find),
];

const USUAL: Rule = Rule { actor: Actor::Aggregator, cost: Cost::Requests, ..Rule::USUAL };

/// The organisations that come from another feed. On a bronhouder a `herkomst` is a fault of its own.
pub(crate) fn taken<'a>(service: &'a Service, only: Option<&'a str>) -> impl Iterator<Item = &'a Organisation> {
    let listed = service.organisations.iter().filter(|_| service.role != Some(Role::Bronhouder));
    listed.filter(move |entry| entry.herkomst.is_some() && only.is_none_or(|only| only == entry.code))
}

/// Whether a redact upstream may have been missed without a finding that says so.
pub(crate) fn is_unchecked(service: &Service, only: Option<&str>, rules: &FailingRules) -> bool {
    let rule = &chain_redact_not_propagated::RULE;
    let has_run = rules.checked_at.is_some() && !rules.unchecked.contains(rule.id) && !rules.sampled.contains(rule.id);
    rule.applies_to(service) && taken(service, only).next().is_some() && !has_run
}

pub(crate) fn is_at(service: &Service, herkomst: &str) -> bool {
    herkomst_address(herkomst).is_some_and(|address| service.is_at(address.url()))
}

/// What the last check found, less the hits that no longer stand.
fn tried(rule: &Rule, evidence: &Evidence, hits: &mut Hits, stands: impl Fn(&Hit) -> bool) -> RuleOutcome {
    evidence.server()?;
    taken(evidence.service, evidence.only).next().ok_or(SkipReason::NoUpstream)?;
    evidence.probed()?;
    evidence.comparable()?;
    evidence.tried_if(rule, hits, stands)
}

/// Whether nothing has happened to the hit's resource since.
fn is_unchanged(evidence: &Evidence, hit: &Hit) -> bool {
    hit.row.is_some_and(|row| evidence.is_latest(row))
}

/// Whether a retraction that suffices has followed the hit's row.
fn has_arrived(evidence: &Evidence, hit: &Hit, suffices: impl Fn(Op) -> bool) -> bool {
    let (ledger, resource) = (evidence.ledger, hit.row.and_then(|row| evidence.ledger.row(row).resource));
    resource.is_some_and(|resource| {
        ledger.arrivals(resource).any(|row| Some(row) > hit.row && suffices(ledger.row(row).op))
    })
}
