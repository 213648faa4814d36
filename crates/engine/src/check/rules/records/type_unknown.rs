use ori_feed::RESOURCE_TYPES;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "type-unknown",
    level: Level::Warning,
    promise: ["Elk record is van een aangekondigde soort", "Every record is of a declared type"],
    wrong: ["Records zijn van een onbekende soort", "Records are of an unknown type"],
    matters: ["Afnemers rekenen er niet op, en slaan ze over.", "Consumers do not expect them, and skip them."],
    contract: [
        "Er zijn drie soorten, en resourceTypes noemt welke de feed heeft.",
        "There are three types, and resourceTypes lists those that the feed has.",
    ],
    fix: [
        "Noem de soort in resourceTypes, of houd hem uit de feed tot het contract hem kent.",
        "List the type in resourceTypes, or keep it out of the feed until the contract has it.",
    ],
    on_record: Some(on_record),
    judge,
    ..Rule::USUAL
};

/// Draft 0.0.3 has this `dossiertype`, without a `resourceType` for it.
const DRAFT_TYPE: &str = "aanwezigeDeelnemer";

fn on_record(record: &Record, _: Millis) -> Option<Mark> {
    let resource_type = record.envelope.key.as_ref()?.resource_type.as_str();
    if RESOURCE_TYPES.contains(&resource_type) {
        return (record.data.get("dossiertype").as_str() == Some(DRAFT_TYPE)).then(|| RULE.mark("data.dossiertype"));
    }
    (resource_type != ori_feed::ATTENDEE).then(|| RULE.mark("resourceType"))
}

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let (ledger, declared) = (evidence.ledger, &evidence.service.resource_types);
    let has_list = evidence.service.problems.iter().all(|problem| !problem.path.starts_with("resourceTypes"));
    let is_undeclared = |name: &str| {
        (RESOURCE_TYPES.contains(&name) || name == ori_feed::ATTENDEE) && declared.iter().all(|each| each != name)
    };
    if has_list && ledger.resource_types.iter().any(|name| is_undeclared(name)) {
        let rows = evidence.served(|row| row.resource.is_some_and(|resource| is_undeclared(ledger.type_of(resource))));
        hits.extend(rows.map(|(id, _)| Hit::row(id).field("resourceType")));
    }
    evidence.fail_marked(&RULE, hits)
}
