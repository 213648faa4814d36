use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "redact-wrong-target",
    level: Level::Error,
    promise: [
        "Een redact noemt alleen eerdere records van zijn eigen stuk",
        "A redact names only earlier records of its own resource",
    ],
    wrong: ["Een redact noemt een verkeerd nummer", "A redact names a wrong number"],
    matters: [
        "Afnemers wissen een ander stuk, terwijl het bedoelde misschien blijft staan.",
        "Consumers erase another resource, while the intended one may stay.",
    ],
    contract: [
        "geredigeerdeSequenceNumbers zijn eerdere records van dezelfde resource, in deze feed.",
        "geredigeerdeSequenceNumbers are earlier records of the same resource, in this feed.",
    ],
    fix: [
        "Gebruik de nummers van deze feed; een aggregator vertaalt die van de bron naar de zijne.",
        "Use this feed's own numbers; an aggregator translates the source's into its own.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let ledger = evidence.ledger;
    for (id, redact) in evidence.redacts()?.filter(|(id, _)| evidence.is_served(*id)) {
        let wrong = ledger.numbers_named_by(id).iter().copied().filter(|number| is_wrong(ledger, redact, *number));
        hits.extend(wrong.map(|number| Hit::row(id).field("geredigeerdeSequenceNumbers").note(Note::Compare(number))));
    }
    evidence.records()
}

pub(super) fn is_wrong(ledger: &Ledger, redact: &Row, number: u64) -> bool {
    let owners: Vec<ResourceId> = ledger.rows_numbered(number).filter_map(|id| ledger.row(id).resource).collect();
    redact.number().is_some_and(|own| number >= own)
        || redact.resource.is_some_and(|own| !owners.is_empty() && !owners.contains(&own))
}
