use super::{Pair, USUAL, is_unchanged, tried};
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "chain-delete-not-propagated",
    level: Level::Error,
    promise: ["Een delete van de bron wordt doorgegeven", "A delete upstream is passed on"],
    wrong: ["Wat de bron heeft verwijderd, staat hier nog", "A delete upstream was not passed on"],
    matters: [
        "Het stuk is bij de bron ingetrokken, maar hier en bij alle afnemers staat het nog.",
        "The resource is withdrawn at its source, but is still here and with every consumer.",
    ],
    contract: [
        "laatstBijgewerkt zegt tot welk moment de aggregator alles van de bron heeft verwerkt.",
        "laatstBijgewerkt says up to when the aggregator has processed everything upstream.",
    ],
    fix: [
        "Publiceer de delete alsnog, en zoek uit waarom die is overgeslagen.",
        "Publish the delete now, and find out why it was skipped.",
    ],
    judge,
    ..USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    tried(&RULE, evidence, hits, |hit| is_unchanged(evidence, hit))
}

pub(super) fn find(pair: &Pair) -> Vec<Hit> {
    pair.lapses.iter().filter(|lapse| lapse.op == Op::Delete && lapse.is_due).map(|lapse| lapse.hit.clone()).collect()
}
