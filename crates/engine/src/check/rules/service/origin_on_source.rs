use ori_feed::Role;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "origin-on-source",
    level: Level::Error,
    promise: ["Een bronhouder verwijst niet naar een andere feed", "A bronhouder names no upstream feed"],
    wrong: ["Een bronhouder stuurt herkomst mee", "A bronhouder sends herkomst"],
    matters: [
        "Wie een intrekking natrekt, zoekt naar een bron die er niet is.",
        "Anyone who follows a retraction looks for a source that does not exist.",
    ],
    contract: [
        "Alleen een aggregator stuurt herkomst, in het servicedocument of in een record.",
        "Only an aggregator sends herkomst, in the service document or in a record.",
    ],
    fix: [
        "Laat herkomst weg, of noem de rol aggregator als de feed van anderen overneemt.",
        "Leave herkomst out, or give the role as aggregator if the feed copies from others.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    match evidence.service_document()?.role {
        Some(Role::Bronhouder) => {}
        Some(Role::Aggregator) => return Err(SkipReason::Aggregator),
        None => return Err(SkipReason::ExplainedBy(super::service_schema::RULE.id.into())),
    }
    let with_origin = evidence.organisations().filter(|entry| entry.herkomst.is_some());
    hits.extend(with_origin.map(|entry| Hit::organisation(&entry.code).field("herkomst")));
    hits.extend(evidence.served(|row| row.has_origin).map(|(id, _)| Hit::row(id).field("herkomst")));
    evidence.records()
}
