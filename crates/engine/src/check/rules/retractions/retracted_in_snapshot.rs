use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "retracted-in-snapshot",
    level: Level::Error,
    is_leak: true,
    cost: Cost::Requests,
    promise: ["Wat is ingetrokken, staat niet in de snapshot", "What is retracted is not in the snapshot"],
    wrong: ["Een ingetrokken stuk staat nog in de snapshot", "A retracted resource is still in the snapshot"],
    matters: [
        "Elke nieuwe afnemer krijgt het stuk, en hoort nooit dat het is ingetrokken.",
        "Every new consumer gets the resource, and never hears that it was retracted.",
    ],
    contract: ["De snapshot bevat alleen wat nu gepubliceerd is.", "The snapshot holds only what is published now."],
    fix: [
        "Haal het stuk uit de snapshot op het moment dat de intrekking in de feed komt.",
        "Take the resource out of the snapshot at the moment that the retraction enters the feed.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.server()?;
    evidence.retractions().map(drop)?;
    let (ledger, read) = (evidence.ledger, evidence.snapshot()?);
    // A snapshot has no order, so only all of it shows that something has left.
    evidence.close_cases(&RULE, hits, |case| case.row.is_some_and(|id| !evidence.is_latest(id)));
    for listed in &read.unexpected {
        let resource = ledger.find(&listed.key).map(|id| ledger.resource(id).1);
        let retraction = resource
            .filter(|resource| resource.status == ResourceStatus::Retracted)
            .and_then(|resource| resource.current);
        let Some(id) = retraction.filter(|id| *id < read.rows_before) else { continue };
        // A snapshot may be made ahead of time, and then its `feedCursor` leads to the delete. A redact cannot wait.
        if ledger.row(id).op == Op::Delete && ledger.row(id).rank >= read.feed_from.clone()? {
            continue;
        }
        // It may have been published again in a span that the copy skipped.
        let is_unread = |number| evidence.progress.read.iter().all(|span| !span.contains(number));
        if listed.number.is_some_and(|number| number > ledger.row(id).rank && is_unread(number)) {
            hits.leave_open(SkipReason::Inconclusive);
        } else if evidence.is_due(id, read.transport, read.began_at) {
            let hit = Hit { number: listed.number, key: Some(listed.key.clone()), ..Hit::row(id) };
            hits.add(
                hit.shown_at(Place::Page(listed.request.clone())).note(ledger.row(id).number().map(Note::Compare)),
            );
        } else {
            hits.leave_open(SkipReason::OnItsWay);
        }
    }
    read.coverage()
}
