//! The rows of the ledgers that traces rest on.

use std::collections::{BTreeMap, BTreeSet};

use ori_copy::ledger::{Ledger, RowId};
use ori_copy::{CopyId, Store, StoreError};
use ori_feed::{Envelope, Millis};
use serde::{Deserialize, Serialize};

use super::timeline::neighbours;
use crate::feed_copy::FeedCopy;
use crate::jobs::library::Library;
use crate::propagation::{Hop, HopOutcome, PlaceReason, Trace};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LedgerRows {
    /// By feed, and then in the order of arrival.
    pub rows: Vec<LedgerRow>,
    /// Feeds that were read for a trace, and whose copy is gone or cannot be read now.
    pub lacking: BTreeSet<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LedgerRow {
    pub feed_url: String,
    pub envelope: Envelope,
    pub seen_at: Millis,
    pub bearing: Bearing,
}

/// What a row has to do with a trace. The most direct first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Bearing {
    /// It is a record of the traced resource.
    Resource,
    /// It is live, and still points to the resource.
    Referrer,
    /// The time of a record that no copy saw was estimated from it.
    Neighbour,
}

/// For these traces and their `others`. It sends no request.
pub async fn ledger_rows(library: &impl Library, traces: &[Trace]) -> LedgerRows {
    let mut by_copy = BTreeMap::<(&str, Option<&CopyId>), Vec<&Hop>>::new();
    for hop in traces.iter().flat_map(Trace::with_others).flat_map(|trace| &trace.hops) {
        by_copy.entry((&hop.feed_url, hop.copy_id.as_ref())).or_default().push(hop);
    }
    let mut copies = BTreeMap::new();
    for copy in library.copies().await {
        let id = copy.lock().await.id().clone();
        copies.insert(id, copy);
    }
    let mut found = LedgerRows::default();
    for ((feed_url, id), hops) in by_copy {
        let rows = match id.and_then(|id| copies.get(id)) {
            Some(copy) => rows_in(&mut *copy.lock().await, &hops).await.ok(),
            None => None,
        };
        let was_read = |hop: &&Hop| !matches!(hop.outcome, HopOutcome::Unread(_)) || !hop.events.is_empty();
        if rows.is_none() && hops.iter().any(was_read) {
            found.lacking.insert(feed_url.to_owned());
        }
        found.rows.extend(rows.into_iter().flatten());
    }
    found
}

/// `hops` are all of this copy's feed.
async fn rows_in(copy: &mut FeedCopy<impl Store>, hops: &[&Hop]) -> Result<Vec<LedgerRow>, StoreError> {
    let copy = copy.load().await?;
    let mut wanted = Vec::from_iter(hops.iter().flat_map(|hop| rows_behind(copy.ledger(), hop)));
    wanted.sort_unstable();
    wanted.dedup_by_key(|(row, _)| *row);
    let located = Vec::from_iter(wanted.into_iter().map(|(row, bearing)| (copy.ledger().locate(row), bearing)));
    let mut rows = Vec::new();
    for of_segment in located.chunk_by(|((left, _), _), ((right, _), _)| left == right) {
        let ((segment, _), _) = of_segment[0];
        let envelopes = copy.envelopes(segment).await?;
        for ((_, place), bearing) in of_segment {
            let (envelope, seen_at) = envelopes.get(*place).cloned().ok_or(StoreError::Damaged("ledger".into()))?;
            rows.push(LedgerRow { feed_url: hops[0].feed_url.clone(), envelope, seen_at, bearing: *bearing });
        }
    }
    Ok(rows)
}

fn rows_behind(ledger: &Ledger, hop: &Hop) -> Vec<(RowId, Bearing)> {
    let own = ledger.history_of(&hop.key).into_iter().map(|row| (row, Bearing::Resource));
    let referrers = hop.places().filter_map(|(_, result)| match &result.reason {
        PlaceReason::Referred { by, .. } => Some((ledger.live_row(by)?, Bearing::Referrer)),
        _ => None,
    });
    let estimated = hop.events.iter().filter(|event| event.is_estimate).filter_map(|event| event.number);
    let unseen = estimated.filter(|number| ledger.rows_numbered(*number).next().is_none());
    let beside = unseen.flat_map(|number| neighbours(ledger, number)).flatten().map(|row| (row, Bearing::Neighbour));
    own.chain(referrers).chain(beside).collect()
}
