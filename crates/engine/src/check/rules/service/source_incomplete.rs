use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "source-incomplete",
    level: Level::Warning,
    actor: Actor::Aggregator,
    cost: Cost::Light,
    any_protocol: true,
    promise: [
        "De aggregator heeft vrijwel alle stukken van de leverancier",
        "The aggregator has nearly all of the supplier's documents",
    ],
    wrong: [
        "De aggregator mist naar eigen zeggen meer dan 2% van de stukken",
        "By its own account the aggregator lacks over 2% of the documents",
    ],
    matters: [
        "De organisatie heet actueel, maar wie zoekt, vindt niet alles.",
        "The organisation is called current, but whoever searches does not find everything.",
    ],
    contract: [
        "Het contract zegt hier niets over. De telling is die van de aggregator zelf.",
        "The contract does not cover this. The count is the aggregator's own.",
    ],
    fix: ["Lees de ontbrekende stukken alsnog in.", "Import the missing documents."],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.reports_imports()?;
    let mut measured = 0;
    for (entry, coverage) in
        evidence.organisations().filter_map(|entry| Some((entry, entry.import.as_ref()?.coverage?)))
    {
        let hit = Hit::organisation(&entry.code).field("coverage").note(Note::Lacking(coverage));
        hits.extend(coverage.is_incomplete().then_some(hit));
        measured += 1;
    }
    if let Some(failure) = &evidence.page_findings.service_failure {
        hits.leave_open(failure.clone().into());
    }
    share(measured, evidence.organisations().count(), SkipReason::NotMeasured)
}
