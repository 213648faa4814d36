use crate::check::rules::kit::*;
use crate::check::rules::sequence_order;

pub(crate) static RULE: Rule = Rule {
    id: "history-rewritten",
    level: Level::Error,
    cost: Cost::Requests,
    promise: ["Een record blijft zoals het gepubliceerd is", "A record stays as it was published"],
    wrong: ["Een oud record is veranderd of verdwenen", "An old record has changed or vanished"],
    matters: [
        "Wie het eerder las, houdt de oude inhoud en hoort nooit van de wijziging.",
        "Whoever read it earlier keeps the old content and never hears of the change.",
    ],
    contract: [
        "Een wijziging is een nieuw record. Alleen een redact of de bewaartermijn haalt iets weg.",
        "A change is a new record. Only a redact or retention removes anything.",
    ],
    fix: [
        "Bewaar records onveranderlijk, en publiceer een wijziging als nieuwe upsert of redact.",
        "Keep records immutable, and publish a change as a new upsert or a redact.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let read = evidence.second_read()?;
    let is_mended = |row: &Row| read.covers(row.rank) || evidence.is_named(row) || evidence.is_dropped(row.rank);
    evidence.close_cases(&RULE, hits, |case| case.row.is_some_and(|id| is_mended(evidence.ledger.row(id))));
    // Out of order, a record may stand on a page that was not read again.
    let may_be_elsewhere = evidence.page_findings.has_cases(&sequence_order::RULE) && read.compared < read.held;
    // The redact for an earlier number may lie in what the copy skipped.
    let is_certain = |id: &&RowId| !may_be_elsewhere && evidence.is_in_last_span(evidence.ledger.row(**id).rank);
    let undecided = read.absent.iter().filter(|id| !is_certain(id)).count();
    let absent = read.absent.iter().filter(is_certain).map(|id| (*id, Note::Absent));
    for (id, note) in read.changed.iter().map(|id| (*id, Note::Different)).chain(absent) {
        let row = evidence.ledger.row(id);
        if !evidence.is_named(row) && !evidence.is_dropped(row.rank) {
            hits.add(Hit::row(id).note(note));
        }
    }
    share(
        read.compared - undecided,
        read.held,
        if read.held == 0 { SkipReason::NoRecords } else { SkipReason::NeverSeen },
    )
}
