//! Tracing each new retraction, and opening a case for one that is not gone.

use ori_copy::{Store, StoreError};
use ori_feed::{Millis, Op, Reason};

use super::feed::{FeedState, Leak};
use crate::basics::{Clock, DAY, Fault};
use crate::feed_copy::case::{Stage, rests_on_refusal};
use crate::feed_copy::traces::{open_traces, traces_of};
use crate::feed_copy::{FeedCopy, cases};
use crate::jobs::case::open_for_trace;
use crate::jobs::chain::{Scope, Trace, TraceError, trace};
use crate::jobs::library::{Library, Shared};

/// In one visit, of new retractions and of cases each. The others wait for the next round.
pub(super) const MOST_TRACES: usize = 100;
/// Of what was retracted before the watch began, it traces the redacts and the personal data of this long.
const RECENT_PAST: Millis = 30 * DAY;

pub(super) async fn trace_new<L: Library>(
    library: &L,
    copy: &Shared<L::Store>,
    feed: &mut FeedState,
) -> Result<(), StoreError> {
    queue_new(&mut *copy.lock().await, feed, library.clock().now()).await?;
    for key in Vec::from_iter(feed.untraced.iter().take(MOST_TRACES).cloned()) {
        let outcome = Box::pin(trace(library, copy, &key.to_string(), &Scope::default())).await;
        // A delete that an aggregator made up leaks nothing, and has a rule of its own.
        let is_left = |stage: Stage| stage.is_open() && stage != Stage::NotRetracted;
        let needs_case = |trace: &&Trace| trace.with_others().map(Stage::of).any(is_left) || rests_on_refusal(trace);
        if let Some(trace) = outcome.as_ref().ok().filter(needs_case) {
            open_for_trace(library, copy, &trace.key).await?;
        }
        let is_worth_another_try = matches!(outcome, Err(TraceError::Fault(_)));
        unless_store_fails(outcome)?;
        feed.untraced.retain(|other| *other != key || is_worth_another_try);
    }
    // Such as those that the user has traced herself.
    let open = open_traces(&*copy.lock().await).await?;
    for trace in open.iter().filter(|trace| !feed.open_cases.contains(&trace.key)) {
        open_for_trace(library, copy, &trace.key).await?;
    }
    Ok(())
}

/// Redacts and personal data go to the front.
async fn queue_new(copy: &mut FeedCopy<impl Store>, feed: &mut FeedState, now: Millis) -> Result<(), StoreError> {
    let records = copy.summary().counts.records;
    let Some((salt, from)) = feed.new_from else { return Ok(()) };
    let owes_recent_past = feed.owes_recent_past && copy.summary().counts.retractions > 0;
    if from == records && !owes_recent_past {
        feed.owes_recent_past = false;
        return Ok(());
    }
    let ledger = copy.load().await?.ledger();
    let is_grave = |row| ledger.row(row).op == Op::Redact || ledger.row(row).reason == Reason::Persoonsgegevens;
    let is_recent = |row| owes_recent_past && is_grave(row) && ledger.published_at(row) > now - RECENT_PAST;
    let new = ledger.retractions().iter().copied().filter(|row| *row >= from || is_recent(*row));
    let (grave, others): (Vec<_>, Vec<_>) = new.partition(|row| is_grave(*row));
    let keys = |rows: Vec<_>| rows.into_iter().filter_map(|row| ledger.key_of(row));
    let all = keys(grave).chain(std::mem::take(&mut feed.untraced)).chain(keys(others));
    feed.untraced = indexmap::IndexSet::<_>::from_iter(all).into_iter().collect();
    feed.new_from = Some((salt, records));
    feed.owes_recent_past = false;
    Ok(())
}

/// An old retraction in which a check has found a leak becomes a case too, so that it is followed in every round.
pub(super) async fn queue_leaking(copy: &mut FeedCopy<impl Store>, feed: &mut FeedState) -> Result<(), StoreError> {
    let cases = if feed.leaks.is_empty() { Vec::new() } else { cases::all(copy).await? };
    for leak in &feed.leaks {
        let Leak::Finding(key, _) = leak else { continue };
        let ledger = copy.load().await?.ledger();
        let is_retracted = ledger.history_of(key).into_iter().any(|row| ledger.row(row).op.is_retraction());
        let is_known = feed.untraced.contains(key) || cases.iter().any(|case| case.key == *key);
        if is_retracted && !is_known && traces_of(copy, key).await?.is_empty() {
            feed.untraced.push(key.clone());
        }
    }
    Ok(())
}

/// A trace that finds nothing to trace leaves its case as it is.
pub(super) fn unless_store_fails<T>(outcome: Result<T, TraceError>) -> Result<(), StoreError> {
    match outcome {
        Err(TraceError::Fault(Fault::Store(error))) => Err(error),
        _ => Ok(()),
    }
}
