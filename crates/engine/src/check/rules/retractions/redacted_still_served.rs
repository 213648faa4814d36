use super::redact_wrong_target;
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "redacted-still-served",
    level: Level::Error,
    is_leak: true,
    cost: Cost::Requests,
    promise: ["Gewiste inhoud is weg uit de geschiedenis", "Redacted content is gone from the history"],
    wrong: ["Gewiste inhoud staat nog in de feed", "Redacted content is still in the feed"],
    matters: [
        "Iedereen die de feed vanaf het begin leest, krijgt de inhoud alsnog.",
        "Anyone who reads the feed from its start still gets the content.",
    ],
    contract: [
        "Na een redact zijn de genoemde records weg, of staan ze er zonder data.",
        "After a redact the records named are gone, or stand there without data.",
    ],
    fix: [
        "Wis deze records nu, en leeg de caches die voor de feed staan.",
        "Remove these records now, and purge the caches in front of the feed.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.server()?;
    evidence.redacts().map(drop)?;
    let (ledger, read) = (evidence.ledger, evidence.second_read()?);
    evidence.close_cases(&RULE, hits, |case| case.number.is_some_and(|number| read.covers(number)));
    for served in &read.with_content {
        let Some(redact) = ledger.redact_naming(served.number) else { continue };
        if redact_wrong_target::is_wrong(ledger, ledger.row(redact), served.number) {
            continue;
        }
        if evidence.is_due(redact, served.transport, served.at) {
            let hit = Hit { row: ledger.rows_numbered(served.number).next(), ..Hit::number(served.number) };
            let note = ledger.row(redact).number().map(Note::Compare);
            hits.add(hit.shown_at(Place::Page(served.request.clone())).field("data").note(note));
        } else {
            hits.leave_open(SkipReason::OnItsWay);
        }
    }
    // What was redacted after the second read is not covered by it.
    let is_covered = |number: &u64| read.covers(*number) && ledger.redact_naming(*number) < Some(read.rows_before);
    match ledger.named_numbers().count() {
        0 => Err(SkipReason::NoRedacts),
        named => share(ledger.named_numbers().filter(is_covered).count(), named, SkipReason::NotRequested),
    }
}
