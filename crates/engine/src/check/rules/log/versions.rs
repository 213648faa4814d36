//! Two versions of a resource with nothing between them, for the rules on `contentHash`.

use crate::check::rules::kit::*;

pub(super) struct Step<'a> {
    pub earlier: &'a Row,
    pub has_same_hash: bool,
    pub has_same_content: bool,
}

pub(super) fn fail_steps(evidence: &Evidence, hits: &mut Hits, is_wrong: impl Fn(&Step) -> bool) -> RuleOutcome {
    let ledger = evidence.ledger;
    for id in ledger.successors().iter().rev().copied() {
        let Some((earlier, row)) = ledger.predecessor(id).map(|before| (ledger.row(before), ledger.row(id))) else {
            continue;
        };
        let Some((hashes, prints)) = earlier.hash.zip(row.hash).zip(earlier.prints().zip(row.prints())) else {
            continue;
        };
        let step =
            Step { earlier, has_same_hash: hashes.0 == hashes.1, has_same_content: prints.0.exact == prints.1.exact };
        if is_wrong(&step) && evidence.is_served(id) && follows_directly(evidence, earlier, row) {
            hits.add(Hit::row(id).field("contentHash").note(earlier.number().map(Note::Compare)));
        }
    }
    evidence.records()
}

fn follows_directly(evidence: &Evidence, earlier: &Row, row: &Row) -> bool {
    let (ledger, read) = (evidence.ledger, &evidence.progress.read);
    let saw_all_between = read.iter().any(|span| span.contains(earlier.rank) && span.contains(row.rank))
        || (earlier.arrival == Arrival::Snapshot && read.len() == 1);
    let is_between = |number: u64| earlier.rank < number && number < row.rank;
    // A record that came late, or that a redact has removed.
    let lies_between =
        |id: RowId| is_between(ledger.row(id).rank) || ledger.numbers_named_by(id).iter().copied().any(is_between);
    [earlier, row].iter().all(|row| row.is_version())
        && row.arrival == Arrival::Feed
        && earlier.rank < row.rank
        && saw_all_between
        && !row.resource.is_some_and(|resource| ledger.arrivals(resource).take(NEARBY).any(lies_between))
}

/// A resource that is rewritten every minute must not make this quadratic.
const NEARBY: usize = 16;
