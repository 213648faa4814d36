use super::{Pair, USUAL, is_unchanged, tried};
use crate::check::rules::kit::*;
use crate::propagation::is_own_duty;

pub(crate) static RULE: Rule = Rule {
    id: "chain-blind-delete",
    level: Level::Error,
    promise: ["Wat de bron publiceert, wordt hier niet verwijderd", "What the source publishes is not deleted here"],
    wrong: [
        "De aggregator heeft iets verwijderd dat de bron nog publiceert",
        "The aggregator has deleted what its source still publishes",
    ],
    matters: [
        "Alle afnemers wissen een stuk dat gewoon openbaar is.",
        "Every consumer erases a resource that is public.",
    ],
    contract: [
        "Een aggregator publiceert geen delete omdat hij een bron niet kan bereiken. Hij meldt de achterstand in laatstBijgewerkt.",
        "An aggregator publishes no delete because it cannot reach a source. It reports the backlog in laatstBijgewerkt.",
    ],
    fix: [
        "Publiceer het stuk opnieuw, en verwijder alleen op een intrekking van de bron.",
        "Publish the resource again, and delete only on a retraction upstream.",
    ],
    judge,
    ..USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    tried(&RULE, evidence, hits, |hit| is_unchanged(evidence, hit))
}

pub(super) fn find(pair: &Pair) -> Vec<Hit> {
    let (up, upstream) = (pair.up.ledger, pair.upstream);
    let blind = |(id, _): (RowId, &Row)| {
        let (key, deleted_at) = (pair.own.key_of(id)?, pair.own.published_at(id));
        let live = up.live_row(&key)?;
        // A limited history may have dropped the retraction that came before the live version.
        let may_have_returned = upstream.service.has_limited_history() || pair.up.cited_by(pair.own.row(id)).is_some();
        let has_returned = up.history_of(&key).iter().any(|row| up.row(*row).op.is_retraction())
            || (may_have_returned && up.published_at(live) >= deleted_at);
        let may_be_cached = deleted_at + upstream.transport.staleness() > upstream.read_at;
        (!has_returned && !may_be_cached).then(|| pair.hit(id, up.row(live).number()))
    };
    pair.current().filter(|(_, row)| row.op == Op::Delete && !is_own_duty(row)).filter_map(blind).collect()
}
