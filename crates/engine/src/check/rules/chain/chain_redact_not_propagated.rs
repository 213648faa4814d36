use super::{Pair, USUAL, has_arrived, tried};
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "chain-redact-not-propagated",
    level: Level::Error,
    is_leak: true,
    promise: ["Een redact van de bron wordt doorgegeven", "A redact upstream is passed on"],
    wrong: [
        "Wat de bron definitief heeft gewist, is hier niet of niet helemaal gewist",
        "A redact upstream was not passed on, or became a plain delete",
    ],
    matters: [
        "De bron heeft de inhoud gewist, maar hier en bij alle afnemers blijft die staan.",
        "The source has erased the content, but it stays here and with every consumer.",
    ],
    contract: [
        "Bij een redact wist de aggregator de inhoud uit zijn eigen geschiedenis, en publiceert hij zelf een redact.",
        "On a redact the aggregator removes the content from its own history, and publishes its own redact.",
    ],
    fix: [
        "Wis de eerdere records van dit stuk, publiceer een redact die ze noemt, en zoek uit waarom dat uitbleef.",
        "Remove this resource's earlier records, publish a redact that names them, and find out why that did not happen.",
    ],
    judge,
    ..USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    tried(&RULE, evidence, hits, |hit| !has_arrived(evidence, hit, |op| op == Op::Redact))
}

pub(super) fn find(pair: &Pair) -> Vec<Hit> {
    pair.lapses.iter().filter(|lapse| lapse.op == Op::Redact && lapse.is_due).map(|lapse| lapse.hit.clone()).collect()
}
