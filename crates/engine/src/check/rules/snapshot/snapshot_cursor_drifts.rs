use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "snapshot-cursor-drifts",
    level: Level::Advice,
    cost: Cost::Requests,
    promise: [
        "Alle pagina's van de snapshot noemen hetzelfde beginpunt",
        "All pages of the snapshot give the same starting point",
    ],
    wrong: [
        "feedCursor verschuift tussen de pagina's van de snapshot",
        "feedCursor moves between the pages of the snapshot",
    ],
    matters: [
        "Wie die van de laatste pagina gebruikt, mist wat er tijdens het lezen veranderde.",
        "Someone who uses that of the last page misses what changed during the read.",
    ],
    contract: [
        "feedCursor ligt vast voordat de rijen gelezen worden. Afnemers gebruiken die van de eerste pagina.",
        "feedCursor is fixed before the rows are read. Consumers use that of the first page.",
    ],
    fix: [
        "Geef de feedCursor van de eerste pagina door in de cursor van de snapshot.",
        "Carry the first page's feedCursor along in the snapshot's cursor.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let read = evidence.snapshot()?;
    let (first, (last, request)) = (read.feed_from.clone()?, read.last_feed_from.clone()?);
    if first != last {
        hits.add(Hit::at(Place::Page(request)).field("feedCursor").note(Note::Different));
    }
    WHOLLY
}
