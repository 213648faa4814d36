//! Holding two ledgers against each other, by key and then by content.

use std::collections::BTreeSet;

use ori_copy::ledger::{Ledger, ResourceId, ResourceStatus, Row, RowId};
use ori_feed::{Key, Op};

use super::{Comparison, Different, Hand, Held};
use crate::propagation::{Side, portable};

/// One resource on one side.
#[derive(Clone, Copy)]
struct Holder<'a> {
    side: Side<'a>,
    resource: Option<ResourceId>,
}

impl<'a> Holder<'a> {
    fn rows(self) -> impl Iterator<Item = &'a Row> {
        let ledger = self.side.ledger;
        self.resource.into_iter().flat_map(|resource| ledger.arrivals(resource)).map(|id| ledger.row(id))
    }

    fn live(self) -> Option<&'a Row> {
        let resource = self.side.ledger.resource(self.resource?).1;
        Some(self.side.ledger.row(resource.current.filter(|_| resource.is_live())?))
    }

    fn retractions(self) -> impl Iterator<Item = &'a Row> {
        self.rows().filter(|row| row.op.is_retraction())
    }

    /// The retraction on this side of the version that `other` has live.
    fn retraction_of(self, other: Self) -> Option<&'a Row> {
        let (retraction, held) = (self.retractions().max_by_key(|row| row.rank)?, other.live()?);
        let is_like = |row: &Row| held.has_data() && portable(row) == portable(held);
        let is_retracted = self.side.ledger.resource(self.resource?).1.status == ResourceStatus::Retracted;
        let is_older = match (self.side.cited_by(held), other.side.cited_by(retraction)) {
            (Some(cited), _) => cited < retraction.rank,
            (_, Some(cited)) => held.rank < cited,
            // The other side has had the retraction too, and what it holds came after it.
            _ if other.retractions().count() >= self.retractions().count() => false,
            _ => {
                let is_from_before = held.stored_at().is_some() && held.stored_at() <= retraction.stored_at();
                is_retracted || is_from_before || self.rows().any(|row| row.rank < retraction.rank && is_like(row))
            }
        };
        (is_older && !self.live().is_some_and(is_like)).then_some(retraction)
    }

    /// Whether this side has had what `other` has live, and has moved on.
    fn is_past(self, other: Self) -> bool {
        let (Some(own), Some(held)) = (self.live(), other.live()) else { return false };
        match (self.side.cited_by(held), other.side.cited_by(own)) {
            (Some(cited), _) => cited < own.rank,
            (_, Some(cited)) => held.rank < cited,
            _ => self.rows().any(|row| row.op == Op::Upsert && portable(row) == portable(held)),
        }
    }
}

pub(super) struct Scope {
    pub organisations: BTreeSet<String>,
    pub resource_types: BTreeSet<String>,
    /// What the left side got from this row on is set aside.
    pub unsettled_from: RowId,
}

impl Scope {
    /// A table's row may lack a part, and is then listed rather than left out.
    fn has(&self, key: &Key) -> bool {
        (key.organisatiecode.is_empty() || self.organisations.contains(&key.organisatiecode))
            && (key.resource_type.is_empty() || self.resource_types.contains(&key.resource_type))
    }
}

/// Fills in the lists and counts.
pub(super) fn pair([left, right]: [Side; 2], scope: &Scope, comparison: &mut Comparison) {
    let mut is_paired = vec![false; right.ledger.resources.len()];
    for (resource, key) in keys(left.ledger) {
        let other = right.ledger.find(&key);
        other.into_iter().for_each(|other| is_paired[other as usize] = true);
        judge(
            key,
            [Holder { side: left, resource: Some(resource) }, Holder { side: right, resource: other }],
            scope,
            comparison,
        );
    }
    for (resource, name) in
        (0..).zip(right.ledger.resources.keys()).filter(|(resource, _)| !is_paired[*resource as usize])
    {
        let holders = [Holder { side: left, resource: None }, Holder { side: right, resource: Some(resource) }];
        judge(right.ledger.key(name), holders, scope, comparison);
    }
    comparison.retracted_but_held.sort_unstable_by(|left, right| left.key.cmp(&right.key));
    comparison.different.sort_unstable_by(|left, right| left.key.cmp(&right.key));
    comparison.only_left.sort_unstable();
    comparison.only_right.sort_unstable();
}

fn keys(ledger: &Ledger) -> impl Iterator<Item = (ResourceId, Key)> {
    (0..).zip(ledger.resources.keys().map(|name| ledger.key(name)))
}

fn judge(key: Key, [left, right]: [Holder; 2], scope: &Scope, comparison: &mut Comparison) {
    if !scope.has(&key) {
        for (side, holder) in comparison.sides.iter_mut().zip([left, right]) {
            side.left_out += u32::from(holder.live().is_some());
        }
        return;
    }
    if left.resource.and_then(|resource| left.side.ledger.arrivals(resource).next()) >= Some(scope.unsettled_from) {
        comparison.unsettled += 1;
        return;
    }
    let on_right = || Some((Hand::Right, left.retraction_of(right)?));
    if let Some((held_by, row)) = right.retraction_of(left).map(|row| (Hand::Left, row)).or_else(on_right) {
        let held = Held { key, held_by, op: row.op, reason: row.reason, retracted_at: row.stored_at() };
        return comparison.retracted_but_held.push(held);
    }
    match (left.live(), right.live()) {
        (None, None) => {}
        (Some(_), None) => comparison.only_left.push(key),
        (None, Some(_)) => comparison.only_right.push(key),
        (Some(one), Some(other)) if comparison.is_by_key_only() || portable(one) == portable(other) => {
            comparison.equal += 1
        }
        (Some(one), Some(other)) => {
            let newer = match (left.is_past(right), right.is_past(left)) {
                (true, false) => Some(Hand::Left),
                (false, true) => Some(Hand::Right),
                _ => None,
            };
            comparison.different.push(Different { key, newer, stored_at: [one.stored_at(), other.stored_at()] });
        }
    }
}
