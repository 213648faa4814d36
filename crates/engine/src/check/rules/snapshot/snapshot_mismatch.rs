use crate::check::probe::snapshot::Listed;
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "snapshot-mismatch",
    level: Level::Error,
    cost: Cost::Requests,
    promise: ["Snapshot en feed komen op hetzelfde uit", "Snapshot and feed come to the same result"],
    wrong: ["De snapshot wijkt af van de feed", "The snapshot differs from the feed"],
    matters: [
        "Wat een afnemer heeft, hangt dan af van waar hij begonnen is.",
        "What a consumer holds then depends on where it started.",
    ],
    contract: [
        "De snapshot, met de feed vanaf zijn feedCursor, geeft dezelfde toestand als de hele feed.",
        "The snapshot, with the feed from its feedCursor, gives the same state as the whole feed.",
    ],
    fix: [
        "Maak de snapshot uit dezelfde records als de feed, en leg feedCursor vooraf vast.",
        "Make the snapshot from the same records as the feed, and fix feedCursor beforehand.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let (ledger, read) = (evidence.ledger, evidence.snapshot()?);
    evidence.close_cases(&RULE, hits, |case| case.row.is_some_and(|id| !evidence.is_live(id)));
    let feed_from = read.feed_from.clone()?;
    let rewritten = evidence.second_read().ok().map(|again| [&again.changed, &again.absent]);
    // The feed overrides the snapshot from its cursor on, and a record that is wrong in the feed is another fault.
    let decides = |id: RowId| {
        let row = ledger.row(id);
        evidence.is_live(id)
            && row.rank < feed_from
            && id < read.rows_before
            && row.has_data()
            && !row.has_problems
            && !rewritten.is_some_and(|lists| lists.iter().any(|rows| rows.contains(&id)))
    };
    let has_read_all = !evidence.service.has_limited_history() && evidence.progress.unseen(1).is_empty();
    for listed in read.unexpected.iter().filter(|listed| !is_lost_in_feed(evidence, listed)) {
        let hit = Hit {
            number: listed.number,
            key: Some(listed.key.clone()),
            ..Hit::at(Place::Page(listed.request.clone()))
        };
        match ledger.find(&listed.key).and_then(|id| ledger.resource(id).1.current) {
            Some(id) if decides(id) => hits.add(Hit { row: Some(id), ..hit }.field("data").note(Note::Different)),
            None if has_read_all => hits.add(hit.note(Note::Unexpected)),
            _ => {}
        }
    }
    for id in read.lacking.iter().copied().filter(|id| decides(*id)) {
        if evidence.is_in_doubt(id) {
            hits.leave_open(SkipReason::NeverSeen)
        } else {
            hits.add(Hit::row(id).note(Note::Absent))
        }
    }
    read.coverage()
}

/// The feed lacks this very record: a gap, an early end, or one too broken to have a key.
fn is_lost_in_feed(evidence: &Evidence, listed: &Listed) -> bool {
    let ledger = evidence.ledger;
    listed.number.is_some_and(|number| {
        evidence.only.is_none()
            && evidence.progress.has_read(number)
            && ledger.redact_naming(number).is_none()
            && ledger
                .rows_numbered(number)
                .all(|id| ledger.row(id).resource.is_none() || ledger.row(id).op == Op::Unknown)
    })
}
