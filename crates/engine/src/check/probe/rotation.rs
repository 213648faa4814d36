//! For rules that can ask about only so many things in one check: open cases first, and then on from where the last
//! check stopped.

use std::collections::HashSet;

use ori_copy::ledger::RowId;
use serde::{Deserialize, Serialize};

use super::{Host, Prober};
use crate::check::hit::Hit;
use crate::check::rule::Rule;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Sampled {
    /// The open cases that this check has seen mended.
    pub mended: Vec<Hit>,
    /// The place in the rule's order at which the next check goes on.
    next: u64,
    /// The rows from here on have come since.
    new_from: RowId,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    Open,
    New,
    Due,
    /// It has had its turn in this round.
    Passed,
}

/// An item's turn. Give it to [`Prober::took_turn`] once the item has been asked about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Turn(Priority, u64);

impl Turn {
    /// Next after the open cases.
    pub fn move_ahead(&mut self) {
        self.0 = self.0.min(Priority::New);
    }
}

/// In which order a rule goes round.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    /// So that any stretch of it is spread over the whole copy.
    Spread,
    /// What has come since the last check goes ahead.
    NewestFirst,
}

impl<H: Host> Prober<'_, H> {
    /// Sorted by their turn.
    pub fn in_turn<T>(
        &self,
        rule: &Rule,
        order: Order,
        items: impl Iterator<Item = (RowId, T)>,
    ) -> Vec<(Turn, RowId, T)> {
        let open: HashSet<RowId> = self.open_cases.of(rule).iter().filter_map(|case| case.row).collect();
        let mut samples = self.samples.borrow_mut();
        let sampled = samples.entry(rule.id.to_owned()).or_default();
        let turn = |row: RowId| {
            let place = u64::from(if matches!(order, Order::Spread) { row.reverse_bits() } else { !row });
            let priority = match order {
                _ if open.contains(&row) => Priority::Open,
                Order::NewestFirst if sampled.new_from > 0 && row >= sampled.new_from => Priority::New,
                _ if place >= sampled.next => Priority::Due,
                _ => Priority::Passed,
            };
            Turn(priority, place)
        };
        let mut items = Vec::from_iter(items.map(|(row, item)| (turn(row), row, item)));
        items.sort_by_key(|(turn, ..)| *turn);
        sampled.new_from = items.iter().map(|(_, row, _)| row + 1).fold(sampled.new_from, RowId::max);
        items
    }

    pub fn took_turn(&self, rule: &Rule, Turn(priority, place): Turn) {
        if priority >= Priority::Due {
            self.samples.borrow_mut().entry(rule.id.to_owned()).or_default().next = place + 1;
        }
    }

    /// Closes the open cases that `is_seen_sound` picks.
    pub fn saw_mended(&self, rule: &Rule, is_seen_sound: impl Fn(&Hit) -> bool) {
        let mended = self.open_cases.of(rule).iter().filter(|case| is_seen_sound(case)).cloned();
        self.samples.borrow_mut().entry(rule.id.to_owned()).or_default().mended.extend(mended);
    }
}
