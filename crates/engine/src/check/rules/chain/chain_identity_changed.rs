use super::{Pair, USUAL, is_unchanged, tried};
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "chain-identity-changed",
    level: Level::Error,
    promise: ["Elk stuk houdt het kenmerk van de bron", "Every resource keeps its source's key"],
    wrong: [
        "Een stuk heeft hier een ander kenmerk dan bij de bron",
        "A resource has another key here than at its source",
    ],
    matters: [
        "Afnemers zien hetzelfde stuk dubbel, en een intrekking van de bron vindt het niet terug.",
        "Consumers see the same resource twice, and a retraction by its source does not find it.",
    ],
    contract: ["Een aggregator geeft resource ongewijzigd door.", "An aggregator passes resource through unchanged."],
    fix: [
        "Neem organisatiecode, resourceType en bronidentificatie letterlijk over, en trek de hernoemde stukken in.",
        "Copy organisatiecode, resourceType and bronidentificatie as they are, and retract the renamed resources.",
    ],
    judge,
    ..USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    tried(&RULE, evidence, hits, |hit| is_unchanged(evidence, hit))
}

pub(super) fn find(pair: &Pair) -> Vec<Hit> {
    let live = pair.renames.iter().rev().filter(|rename| pair.own.live_row(&rename.downstream) == Some(rename.row));
    live.map(|rename| pair.hit(rename.row, Some(rename.cited)).field("resource")).collect()
}
