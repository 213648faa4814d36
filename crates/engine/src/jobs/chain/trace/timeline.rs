//! When a resource was published, changed and retracted in one feed.

use ori_copy::Span;
use ori_copy::ledger::{Arrival, Ledger, RowId};
use ori_feed::{Millis, Op};

use super::path::HopState;
use crate::propagation::{Event, EventKind, HopOutcome, PublicPeriod};

/// A redact may name any amount of numbers.
const MOST_ESTIMATED: usize = 50;
/// How far a neighbour is looked for, in numbers.
const NEIGHBOURHOOD: u64 = 100_000;

pub(super) fn events(ledger: &Ledger, hop_state: &HopState) -> Vec<Event> {
    let history = ledger.history_of(&hop_state.key);
    let of_row = |id: &RowId| {
        let row = ledger.row(*id);
        let kind = if row.op.is_retraction() { EventKind::Retracted(row.op) } else { EventKind::Changed };
        // A snapshot gives the latest version, which need not be the first.
        let is_estimate = row.arrival == Arrival::Snapshot;
        (row.op != Op::Unknown)
            .then(|| (row.rank, Event { at: ledger.published_at(*id), is_estimate, number: row.number(), kind }))
    };
    let of_removed = |number: u64| {
        let at = between_neighbours(ledger, number)?;
        Some((number, Event { at, is_estimate: true, number: Some(number), kind: EventKind::Changed }))
    };
    let named = history.iter().flat_map(|id| ledger.numbers_named_by(*id)).copied();
    let removed = named.filter(|number| ledger.rows_numbered(*number).next().is_none()).take(MOST_ESTIMATED);
    let mut ranked: Vec<_> = history.iter().filter_map(of_row).chain(removed.filter_map(of_removed)).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.dedup_by_key(|(_, event)| (event.number, event.kind, event.at));
    let mut before = None;
    let named_by_place = |(_, event): (u64, Event)| {
        let kind = match (before.replace(event.kind), event.kind) {
            (None, EventKind::Changed) => EventKind::Published,
            (Some(EventKind::Retracted(_)), EventKind::Changed) => EventKind::Republished,
            (_, kind) => kind,
        };
        Event { kind, ..event }
    };
    ranked.into_iter().map(named_by_place).collect()
}

/// From the first version to the retraction that ended it. A redact may come long after a delete.
pub(super) fn public_period(
    events: &[Event],
    hop_state: &HopState,
    retracted_at: Option<Millis>,
) -> Option<PublicPeriod> {
    let first = events.first().filter(|event| event.kind == EventKind::Published)?;
    let so_far = events.iter().rev().skip_while(|event| retracted_at.is_some_and(|at| event.at > at));
    let until = so_far
        .skip_while(|event| retracted_at.is_some() && !is_retraction(event))
        .take_while(|event| is_retraction(event));
    let until = until.last().map(|event| event.at);
    let is_known = match hop_state.outcome {
        HopOutcome::NeverCarried | HopOutcome::Overtaken | HopOutcome::Unseen | HopOutcome::Unread(_) => {
            retracted_at.is_some()
        }
        _ => true,
    };
    is_known.then_some(PublicPeriod { from: first.at, until, is_estimate: first.is_estimate })
}

fn is_retraction(event: &Event) -> bool {
    matches!(event.kind, EventKind::Retracted(_))
}

/// In proportion to the numbers on either side.
fn between_neighbours(ledger: &Ledger, number: u64) -> Option<Millis> {
    let point = |id: RowId| (ledger.row(id).rank, ledger.published_at(id));
    let (next, next_at) = point(ledger.rows_within(Span { first: number, last: u64::MAX }).next()?);
    let earlier = ledger.rows_within(Span { first: number.saturating_sub(NEIGHBOURHOOD).max(1), last: number }).last();
    let Some((last, last_at)) = earlier.map(point) else { return Some(next_at) };
    Some(last_at + ((next_at - last_at) as f64 * (number - last) as f64 / (next - last).max(1) as f64) as Millis)
}
