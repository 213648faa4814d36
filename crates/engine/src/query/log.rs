//! The log: every record, newest first.

use ori_copy::ledger::RowId;
use ori_copy::{Store, StoreError};
use ori_feed::{Key, Millis, Op, Reason};
use serde::{Deserialize, Serialize};

use super::filter::select;
use super::{Query, Range, Window};
use crate::basics::{Filter, RecordRef, reference_to};
use crate::check::Level;
use crate::feed_copy::{FeedCopy, JudgedCopy};

/// What may be shown of a record's content.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Shown {
    /// For a retraction, its `toelichting`.
    Title(String),
    Untitled,
    /// An upsert without `data`.
    NoData,
    Erased,
    /// Erased from the copy, though this feed has not retracted it.
    RetractedUpstream,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LogRow {
    pub reference: RecordRef,
    pub number: Option<u64>,
    pub op: Op,
    /// An upsert that follows another of the same resource.
    pub is_edit: bool,
    pub reason: Reason,
    pub key: Option<Key>,
    pub organisation_name: Option<String>,
    pub stored_at: Option<Millis>,
    pub shown: Shown,
    /// It is from before the feed's numbers started again.
    pub is_former: bool,
    /// The gravest finding on it.
    pub level: Option<Level>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogQuery {
    pub filter: Filter,
    pub range: Range,
    /// Leaves out what arrived after the copy had this many records, so that a list being read stands still.
    pub as_of_records: Option<u32>,
    /// Starts the window at this number, or the nearest one below it, instead of at the range's offset.
    pub at_number: Option<u64>,
}

impl Query for LogQuery {
    type Answer = Window<LogRow>;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Self::Answer, StoreError> {
        let mut selected = select(copy, &self.filter).await?;
        let copy = copy.load_judged().await?;
        selected.retain(|row| self.as_of_records.is_none_or(|records| *row < records));
        let offset = self.at_number.map_or(self.range.offset, |number| {
            selected.partition_point(|row| copy.ledger().row(*row).rank > number) as u32
        });
        let Window { total, offset, rows } = Range { offset, ..self.range }.of(&selected);
        Ok(Window { total, offset, rows: copy.log_rows(&rows).await? })
    }
}

impl<S: Store> JudgedCopy<'_, S> {
    pub(super) async fn log_rows(&self, ids: &[RowId]) -> Result<Vec<LogRow>, StoreError> {
        let mut rows = Vec::with_capacity(ids.len());
        for id in ids {
            rows.push(self.log_row(*id).await?);
        }
        Ok(rows)
    }

    pub(super) async fn log_row(&self, id: RowId) -> Result<LogRow, StoreError> {
        let level = self.judgement.worst_on(id);
        let title = self.list_fields(id).await?.map(|fields| fields.title);
        let ledger = self.ledger();
        let row = ledger.row(id);
        let key = ledger.key_of(id);
        let organisation = key.as_ref().and_then(|key| self.service().organisation(&key.organisatiecode));
        let is_retracted_here = || {
            let mut others = row.resource.into_iter().flat_map(|resource| ledger.arrivals(resource));
            others.any(|other| ledger.row(other).op.is_retraction() && ledger.row(other).rank > row.rank)
        };
        Ok(LogRow {
            reference: reference_to(ledger, id),
            number: row.number(),
            op: row.op,
            is_edit: row.op == Op::Upsert
                && ledger.row_before(id).is_some_and(|before| ledger.row(before).op == Op::Upsert),
            reason: row.reason,
            organisation_name: organisation.and_then(|organisation| organisation.name.clone()),
            key,
            stored_at: row.stored_at(),
            shown: match title {
                None if ledger.retracted_upstream.contains(&id) && !is_retracted_here() => Shown::RetractedUpstream,
                None => Shown::Erased,
                Some(Some(title)) if !title.trim().is_empty() => Shown::Title(title),
                Some(_) if row.op == Op::Upsert && !row.has_data() => Shown::NoData,
                Some(_) => Shown::Untitled,
            },
            is_former: !ledger.era().contains(&id),
            level,
        })
    }
}
