use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "snapshot-not-upsert",
    level: Level::Error,
    cost: Cost::Requests,
    promise: ["De snapshot bevat alleen upserts", "The snapshot holds only upserts"],
    wrong: ["De snapshot bevat een delete of redact", "The snapshot holds a delete or a redact"],
    matters: [
        "Afnemers nemen alles in de snapshot als bestaand op, en tonen dan een leeg of ingetrokken stuk.",
        "Consumers take all of the snapshot as existing, and then show an empty or retracted resource.",
    ],
    contract: [
        "De snapshot is de laatste toestand van elke bestaande resource, als upsert.",
        "The snapshot is the latest state of every live resource, as upserts.",
    ],
    fix: [
        "Laat resources waarvan het laatste record een intrekking is uit de snapshot weg.",
        "Leave resources whose last record is a retraction out of the snapshot.",
    ],
    on_page: Some(on_page),
    judge,
    ..Rule::USUAL
};

fn on_page(seen: &PageAnswer) -> Vec<Hit> {
    let others = seen.records.iter().filter(|(_, op)| op.is_retraction() && seen.request.kind == PageKind::Snapshot);
    others.map(|(number, _)| Hit { number: *number, ..Hit::default() }.field("op")).collect()
}

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.add_page_cases(&RULE, hits);
    match evidence.file {
        Some(_) => evidence.page_findings.snapshot.ok_or(SkipReason::NotInFile).and(WHOLLY),
        None => evidence.snapshot()?.coverage(),
    }
}
