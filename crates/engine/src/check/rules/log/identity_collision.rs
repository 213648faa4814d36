use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "identity-collision",
    level: Level::Warning,
    actor: Actor::Supplier,
    promise: ["Een id hoort bij één soort resource", "An id belongs to one type of resource"],
    wrong: ["Eén id wordt voor twee soorten gebruikt", "One id is used for two types"],
    matters: [
        "Afnemers die alleen op code en id letten, overschrijven of verwijderen het verkeerde.",
        "Consumers that key on code and id alone overwrite or remove the wrong thing.",
    ],
    contract: [
        "Organisatiecode en bronidentificatie wijzen samen één resource aan.",
        "organisatiecode and bronidentificatie together stand for one resource.",
    ],
    fix: [
        "Geef de ids per soort een voorvoegsel, en gebruik bij een intrekking de soort van het stuk zelf.",
        "Prefix the ids of each type, and give a retraction the type of the resource itself.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let ledger = evidence.ledger;
    for resource in ledger.resources.values().rev() {
        let other = resource.namesake.and_then(|namesake| ledger.resource(namesake).1.current);
        if let Some((id, other)) = resource.current.zip(other) {
            hits.add(Hit::row(id).field("resourceType").note(ledger.row(other).number().map(Note::Compare)));
        }
    }
    evidence.records()
}
