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

/// When the copy has seen the resource in this feed for the first time. It cannot have been published later upstream.
pub(super) fn first_seen(ledger: &Ledger, hop_state: &HopState) -> Option<Millis> {
    let versions = ledger.history_of(&hop_state.key).into_iter().filter(|id| ledger.row(*id).op == Op::Upsert);
    versions.map(|id| ledger.published_at(id)).min()
}

/// Moves a publication that was only estimated back to when a reader of this feed had the resource.
pub(super) fn no_later_than(events: &mut Vec<Event>, at: Millis) {
    match events.first_mut() {
        Some(first) if first.kind == EventKind::Published && first.is_estimate => first.at = first.at.min(at),
        Some(first) if is_retraction(first) && at < first.at => {
            events.insert(0, Event { at, is_estimate: true, number: None, kind: EventKind::Published })
        }
        _ => {}
    }
}

/// From the first version to the retraction that ended it, less the times in between at which it was retracted.
/// `retracted` is the time and number of this feed's retraction.
pub(super) fn public_period(
    events: &[Event],
    outcome: &HopOutcome,
    retracted: Option<(Millis, Option<u64>)>,
) -> Option<PublicPeriod> {
    let first = events.first().filter(|event| event.kind == EventKind::Published)?;
    let own = events.iter().position(|event| is_retraction(event) && Some((event.at, event.number)) == retracted);
    let mut period = PublicPeriod { from: first.at, until: None, is_estimate: first.is_estimate, interrupted: 0 };
    for event in &events[..own.map_or(events.len(), |own| own + 1)] {
        match (is_retraction(event), period.until) {
            (true, None) => period.until = Some(event.at),
            (false, Some(until)) => {
                period.interrupted += (event.at - until).max(0);
                period.is_estimate |= event.is_estimate;
                period.until = None;
            }
            // A redact may come long after a delete.
            _ => {}
        }
    }
    use HopOutcome::{ErasedQuietly, NeverCarried, Overtaken, Unread, Unseen};
    let has_known_end =
        retracted.is_some() || !matches!(outcome, ErasedQuietly | NeverCarried | Overtaken | Unseen | Unread(_));
    // Without a neighbour before it, the estimate is the retraction's own moment.
    let has_known_start = !first.is_estimate || period.until.is_none_or(|until| until > first.at);
    (has_known_end && has_known_start).then_some(period)
}

fn is_retraction(event: &Event) -> bool {
    matches!(event.kind, EventKind::Retracted(_))
}

/// The rows before and after a number that has none.
pub(super) fn neighbours(ledger: &Ledger, number: u64) -> [Option<RowId>; 2] {
    let earlier = ledger.rows_within(Span { first: number.saturating_sub(NEIGHBOURHOOD).max(1), last: number }).last();
    [earlier, ledger.rows_within(Span { first: number, last: u64::MAX }).next()]
}

/// In proportion to the numbers on either side.
fn between_neighbours(ledger: &Ledger, number: u64) -> Option<Millis> {
    let point = |id: RowId| (ledger.row(id).rank, ledger.published_at(id));
    let [earlier, later] = neighbours(ledger, number);
    let (next, next_at) = point(later?);
    let Some((last, last_at)) = earlier.map(point) else { return Some(next_at) };
    Some(last_at + ((next_at - last_at) as f64 * (number - last) as f64 / (next - last).max(1) as f64) as Millis)
}
