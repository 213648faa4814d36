use super::versions::fail_steps;
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "no-op-upsert",
    level: Level::Error,
    promise: ["Een nieuw record betekent een wijziging", "A new record means a change"],
    wrong: ["Records worden opnieuw gepubliceerd zonder wijziging", "Records are published again without a change"],
    matters: [
        "Afnemers verwerken alles opnieuw, en echte wijzigingen raken zoek in de ruis.",
        "Consumers process everything again, and real changes drown in the noise.",
    ],
    contract: [
        "Er komt geen nieuw record als contentHash gelijk is aan die van de vorige toestand.",
        "No new record is written when contentHash equals that of the previous state.",
    ],
    fix: [
        "Vergelijk de hash met die van het laatste record voordat u een upsert schrijft.",
        "Compare the hash with that of the last record before you write an upsert.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    // Snapshot and feed may overlap.
    fail_steps(evidence, hits, |step| {
        step.has_same_hash && step.has_same_content && step.earlier.arrival != Arrival::Snapshot
    })
}
