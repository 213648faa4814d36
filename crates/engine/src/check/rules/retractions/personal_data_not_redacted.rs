use ori_feed::Reason;

use std::collections::HashMap;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "personal-data-not-redacted",
    level: Level::Warning,
    is_leak: true,
    promise: ["Persoonsgegevens worden met een redact gewist", "Personal data is removed with a redact"],
    wrong: ["Persoonsgegevens zijn ingetrokken, maar niet gewist", "Personal data was withdrawn, but not redacted"],
    matters: [
        "Een delete laat de oude records staan, dus de gegevens zijn nog in de geschiedenis te lezen.",
        "A delete leaves the old records in place, so the data can still be read in the history.",
    ],
    contract: [
        "Bij de reden persoonsgegevens hoort normaal een redact.",
        "The reason persoonsgegevens normally goes with a redact.",
    ],
    fix: [
        "Wis de eerdere records van het stuk, en publiceer een redact die ze noemt.",
        "Remove the resource's earlier records, and publish a redact that names them.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let ledger = evidence.ledger;
    let mut last_redacts = HashMap::new();
    for redact in ledger
        .retractions()
        .iter()
        .map(|id| ledger.row(*id))
        .filter(|row| row.op == Op::Redact && row.resource.is_some())
    {
        let rank = last_redacts.entry(redact.resource).or_insert(redact.rank);
        *rank = redact.rank.max(*rank);
    }
    for (id, delete) in
        evidence.retractions()?.filter(|(_, row)| row.op == Op::Delete && row.reason == Reason::Persoonsgegevens)
    {
        let follows_redact = ledger.row_before(id).is_some_and(|before| ledger.row(before).op == Op::Redact);
        let is_redacted = follows_redact || last_redacts.get(&delete.resource).is_some_and(|rank| *rank > delete.rank);
        match evidence.sees_what_follows(delete) {
            _ if is_redacted || !evidence.is_served(id) => {}
            Ok(()) => hits.add(Hit::row(id).field("op")),
            Err(why) => hits.leave_open(why),
        }
    }
    evidence.records()
}
