use super::versions::fail_steps;
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "hash-unstable",
    level: Level::Warning,
    promise: ["Dezelfde inhoud heeft dezelfde hash", "The same content has the same hash"],
    wrong: ["De hash is veranderd, maar de inhoud niet", "The hash has changed, but the content has not"],
    matters: [
        "Ongewijzigde stukken lijken gewijzigd, en worden steeds opnieuw gepubliceerd.",
        "Unchanged documents seem changed, and are published again and again.",
    ],
    contract: [
        "contentHash dient om te zien of er iets veranderd is.",
        "contentHash serves to tell whether anything has changed.",
    ],
    fix: [
        "Bereken de hash alleen over data, met de velden in een vaste volgorde.",
        "Compute the hash over data alone, with its fields in a fixed order.",
    ],
    judge: |evidence, hits| fail_steps(evidence, hits, |step| !step.has_same_hash && step.has_same_content),
    ..Rule::USUAL
};
