use super::versions::fail_steps;
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "hash-stale",
    level: Level::Error,
    promise: ["Andere inhoud heeft een andere hash", "Other content has another hash"],
    wrong: ["De inhoud is veranderd, maar de hash niet", "The content has changed, but the hash has not"],
    matters: [
        "Afnemers die op de hash vertrouwen, slaan de wijziging over.",
        "Consumers that rely on the hash skip the change.",
    ],
    contract: ["contentHash staat voor de hele inhoud van data.", "contentHash stands for the whole of data."],
    fix: [
        "Bereken de hash bij elke upsert opnieuw, over alle velden van data.",
        "Compute the hash anew for every upsert, over all fields of data.",
    ],
    judge: |evidence, hits| fail_steps(evidence, hits, |step| step.has_same_hash && !step.has_same_content),
    ..Rule::USUAL
};
