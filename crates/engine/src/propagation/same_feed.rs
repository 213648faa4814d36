//! Holding two ledgers of one feed against each other.

use ori_copy::ledger::{Ledger, RowId};
use ori_feed::Op;

use super::portable;

/// The rows of `ledger` that are the same record as this row of `other`.
pub(crate) fn same_records<'a>(ledger: &'a Ledger, other: &'a Ledger, id: RowId) -> impl Iterator<Item = RowId> + 'a {
    let (row, key) = (other.row(id), other.key_of(id));
    // A backup of this very copy has it in the same place, also after a new numbering has taken its rank.
    let in_same_place = ((id as usize) < ledger.rows.len()).then_some(id);
    let by_rank = ledger.rows_ranked(row.rank).take_while(move |_| row.rank > 0);
    in_same_place.into_iter().chain(by_rank).filter(move |candidate| {
        let own = ledger.row(*candidate);
        (own.op, own.stored_at(), portable(own)) == (row.op, row.stored_at(), portable(row))
            && ledger.key_of(*candidate) == key
    })
}

/// Whether `ledger` knows of a retraction of this version in `other`, which `other` has not heard of.
pub(crate) fn is_retracted_in(ledger: &Ledger, other: &Ledger, id: RowId) -> bool {
    let version = other.row(id);
    if version.withheld || version.op != Op::Upsert {
        return false;
    }
    // Numbers alone could be of another numbering.
    let follows = |retraction: RowId| {
        let by_our_clock = (ledger.published_at(retraction), other.published_at(id));
        let (retracted_at, published_at) =
            ledger.row(retraction).stored_at().zip(version.stored_at()).unwrap_or(by_our_clock);
        ledger.standing(retraction) > other.standing(id) && retracted_at >= published_at
    };
    let is_named = |row| {
        let redact = ledger.row(row).number().and_then(|number| ledger.redact_naming(number));
        redact.is_some_and(|redact| ledger.row(redact).stored_at().is_none_or(|at| Some(at) >= version.stored_at()))
    };
    let resource = other.key_of(id).and_then(|key| ledger.find(&key));
    let mut own_rows = resource.into_iter().flat_map(|resource| ledger.arrivals(resource));
    own_rows.any(|row| ledger.row(row).op.is_retraction() && follows(row))
        || same_records(ledger, other, id).any(|same| is_named(same) || ledger.retracted_upstream.contains(&same))
}
