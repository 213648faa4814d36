//! The redact history, and apart from it what went missing without a retraction.

use ori_copy::ledger::{Ledger, Name, ResourceStatus, RowId};
use ori_copy::{Store, StoreError};
use ori_feed::Key;
use serde::{Deserialize, Serialize};

use super::filter::select;
use super::{Filter, LogRow, Query, Range, RecordRef, Window};
use crate::basics::reference_to;
use crate::feed_copy::FeedCopy;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct RetractionsQuery {
    pub filter: Filter,
    pub range: Range,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RetractionRow {
    pub record: LogRow,
    /// `geredigeerdeSequenceNumbers`.
    pub redacted_numbers: Vec<u64>,
    /// The resource has been published again since.
    pub republished: bool,
}

impl Query for RetractionsQuery {
    type Answer = Window<RetractionRow>;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Self::Answer, StoreError> {
        let mut selected = select(copy, &self.filter).await?;
        let copy = copy.load_judged().await?;
        selected.retain(|row| copy.ledger().row(*row).op.is_retraction());
        let Window { total, offset, rows: ids } = self.range.of(&selected);
        let records = copy.log_rows(&ids).await?;
        let ledger = copy.ledger();
        let rows = ids.into_iter().zip(records).map(|(id, record)| RetractionRow {
            record,
            redacted_numbers: ledger.numbers_named_by(id).to_vec(),
            republished: ledger.row(id).resource.is_some_and(|resource| ledger.resource(resource).1.is_live()),
        });
        Ok(Window { total, offset, rows: rows.collect() })
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MissingQuery {
    pub organisation: Option<String>,
    pub range: Range,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MissingRow {
    pub key: Key,
    /// Still in the copy, until the user or another snapshot confirms that it is gone.
    pub doubted: bool,
    pub last_record: RecordRef,
}

impl Query for MissingQuery {
    type Answer = Window<MissingRow>;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Self::Answer, StoreError> {
        let copy = copy.load().await?;
        let ledger = copy.ledger();
        let Window { total, offset, rows } =
            self.range.of(&Vec::from_iter(missing(ledger, self.organisation.as_deref())));
        let rows = rows.into_iter().map(|(name, status, current)| MissingRow {
            key: ledger.key(name),
            doubted: status == ResourceStatus::Doubted,
            last_record: reference_to(ledger, current),
        });
        Ok(Window { total, offset, rows: rows.collect() })
    }
}

pub(super) fn missing<'a>(
    ledger: &'a Ledger,
    organisation: Option<&'a str>,
) -> impl Iterator<Item = (&'a Name, ResourceStatus, RowId)> {
    let gone = ledger
        .resources
        .iter()
        .filter(|(_, resource)| matches!(resource.status, ResourceStatus::Doubted | ResourceStatus::Disappeared));
    let is_wanted =
        move |name: &Name| organisation.is_none_or(|code| ledger.organisations[name.organisation as usize] == code);
    gone.filter(move |(name, _)| is_wanted(name))
        .filter_map(|(name, resource)| Some((name, resource.status, resource.current?)))
}
