use ori_feed::ProblemKind;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "upsert-incomplete",
    level: Level::Error,
    promise: ["Elke upsert heeft inhoud en een hash", "Every upsert has content and a hash"],
    wrong: ["Een upsert mist data of contentHash", "An upsert lacks data or contentHash"],
    matters: [
        "Afnemers vervangen wat ze hadden door niets, of kunnen niet zien of er iets veranderd is.",
        "Consumers replace what they had by nothing, or cannot tell whether anything has changed.",
    ],
    contract: [
        "Een upsert bevat de hele toestand en haar hash. Alleen na een redact mag data ontbreken.",
        "An upsert carries the whole state and its hash. Only after a redact may data be absent.",
    ],
    fix: [
        "Stuur beide velden mee, of noem het record in een redact als de inhoud gewist is.",
        "Send both fields, or name the record in a redact if its content was removed.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    for (id, row) in evidence.served(|row| row.op == Op::Upsert && (!row.has_data() || row.hash.is_none())) {
        let field = if row.has_data() { "contentHash" } else { "data" };
        match evidence.sees_what_follows(row) {
            _ if evidence.ledger.remarks(id).has_problem_at(field) => {}
            // It may be a stub whose redact is still to come.
            Err(why) if !row.has_data() => hits.leave_open(why),
            _ => hits.add(Hit::row(id).field(field).note(Note::Problem(ProblemKind::Missing))),
        }
    }
    evidence.records()
}
