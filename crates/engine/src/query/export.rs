//! Records as published, a segment at a time, so that an export of any size needs little memory.

use chrono::{DateTime, SecondsFormat};
use ori_copy::ledger::{Ledger, RowId};
use ori_copy::{Store, StoreError};
use ori_feed::{Envelope, Millis};
use serde::{Deserialize, Serialize};

use super::filter::ResolvedFilter;
use super::{Filter, Query};
use crate::feed_copy::FeedCopy;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exported {
    /// The newest upsert of each live resource.
    Live,
    Retractions,
    /// Every record's envelope, with `seenAt`. It holds no content.
    Ledger,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExportQuery {
    pub of: Exported,
    pub filter: Filter,
    /// 0 at first, and then the `next` of the batch before.
    pub from: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExportBatch {
    /// JSON texts of one line each, in the order of arrival.
    pub bodies: Vec<String>,
    /// None on the last batch.
    pub next: Option<u32>,
    /// Live resources that are left out, since their content was retracted elsewhere or under another key.
    pub left_out: u32,
}

impl Query for ExportQuery {
    type Answer = ExportBatch;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<ExportBatch, StoreError> {
        let filter = ResolvedFilter::of(&self.filter, copy).await?;
        let copy = copy.load().await?;
        let (ledger, segments) = (copy.ledger(), copy.summary().segments);
        let wanted = |row: &RowId| self.of.includes(ledger, *row) && filter.passes(ledger, *row);
        let mut candidates =
            (self.from..segments).map(|segment| (segment, ledger.rows_of(segment).filter(wanted).collect::<Vec<_>>()));
        let Some((segment, rows)) = candidates.find(|(_, rows)| !rows.is_empty()) else {
            return Ok(ExportBatch { bodies: Vec::new(), next: None, left_out: 0 });
        };
        let next = Some(segment + 1).filter(|next| *next < segments);
        if self.of == Exported::Ledger {
            let envelopes = copy.envelopes(segment).await?;
            let wanted = rows.iter().filter_map(|row| envelopes.get(ledger.locate(*row).1));
            return Ok(ExportBatch { bodies: wanted.map(ledger_line).collect(), next, left_out: 0 });
        }
        let mut left_out = 0;
        let mut held = copy.bodies(segment).await?;
        let mut bodies = Vec::with_capacity(rows.len());
        for row in rows {
            match held[ledger.locate(row).1].take() {
                Some(body) => bodies.push(on_one_line(body)),
                // A redact may name an earlier delete. That it happened is still part of the history.
                None if self.of == Exported::Retractions => {
                    bodies.push(copy.envelope(row).await?.to_json().to_string())
                }
                None => left_out += 1,
            }
        }
        Ok(ExportBatch { bodies, next, left_out })
    }
}

impl Exported {
    pub(super) fn includes(self, ledger: &Ledger, id: RowId) -> bool {
        match self {
            Self::Ledger => true,
            Self::Retractions => ledger.row(id).op.is_retraction(),
            Self::Live => ledger.row(id).resource.is_some_and(|resource| {
                let resource = ledger.resource(resource).1;
                resource.is_live() && resource.current == Some(id)
            }),
        }
    }
}

pub(super) fn ledger_line((envelope, seen_at): &(Envelope, Millis)) -> String {
    let mut line = envelope.to_json();
    let seen_at = DateTime::from_timestamp_millis(*seen_at);
    line["seenAt"] = seen_at.map(|moment| moment.to_rfc3339_opts(SecondsFormat::Secs, true)).into();
    line.to_string()
}

/// JSON has line breaks only between its tokens.
pub(super) fn on_one_line(json: String) -> String {
    if json.contains('\n') || json.contains('\r') { json.split(['\n', '\r']).map(str::trim).collect() } else { json }
}
