//! Pointing to a record.

use ori_copy::ledger::{Ledger, RowId};
use serde::{Deserialize, Serialize};

/// Points to one record. A number means the same in every copy of the feed, so it is used wherever it can be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum RecordRef {
    Number(u64),
    /// For a record whose number is absent or taken.
    Row(u32),
}

pub(crate) fn reference_to(ledger: &Ledger, id: RowId) -> RecordRef {
    let number = ledger.row(id).number().filter(|number| ledger.rows_numbered(*number).next() == Some(id));
    number.map_or(RecordRef::Row(id), RecordRef::Number)
}
