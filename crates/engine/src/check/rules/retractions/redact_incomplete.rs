use std::collections::HashSet;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "redact-incomplete",
    level: Level::Error,
    promise: ["Een redact noemt alle eerdere versies", "A redact names every earlier version"],
    wrong: ["Een redact slaat een eerdere versie over", "A redact leaves out an earlier version"],
    matters: [
        "Die versie staat waarschijnlijk nog in de geschiedenis, met de inhoud die weg moest.",
        "That version is probably still in the history, with the content that had to go.",
    ],
    contract: [
        "Bij een redact wist de uitgever de eerdere inhoud, en noemt hij de nummers ervan.",
        "With a redact the publisher removes the earlier content, and names its numbers.",
    ],
    fix: [
        "Wis alle eerdere upserts van het stuk, en noem ze in een nieuwe redact.",
        "Remove all earlier upserts of the resource, and name them in a new redact.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let (ledger, mut seen) = (evidence.ledger, HashSet::new());
    for (id, redact) in evidence.redacts()? {
        let Some(resource) = redact.resource.filter(|resource| seen.insert(*resource)) else { continue };
        let earlier = ledger.arrivals(resource).map(|id| ledger.row(id)).filter(|row| row.rank < redact.rank);
        let in_history = earlier.filter(|row| row.arrival != Arrival::Snapshot && !evidence.is_dropped(row.rank));
        for version in in_history.filter(|row| row.is_version() && row.numbered && !evidence.is_named(row)) {
            // Retention may have got there first.
            let knows_what_is_kept =
                evidence.page_findings.first_kept.is_some_and(|(_, at)| at >= ledger.page_of(id).seen_at);
            let may_be_dropped =
                evidence.file.is_none() && evidence.service.has_limited_history() && !knows_what_is_kept;
            match evidence.sees_what_follows(version) {
                _ if may_be_dropped => hits.leave_open(SkipReason::NotRequested),
                Err(why) if evidence.file.is_none() => hits.leave_open(why),
                _ => hits.add(Hit::row(id).field("geredigeerdeSequenceNumbers").note(Note::Compare(version.rank))),
            }
        }
    }
    evidence.records()
}
