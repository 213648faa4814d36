use std::collections::BTreeMap;

use ori_feed::Order;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "mass-delete",
    level: Level::Warning,
    any_protocol: true,
    promise: [
        "Er verdwijnt niet ineens een groot deel van een organisatie",
        "No large part of an organisation vanishes at once",
    ],
    wrong: [
        "Meer dan de helft van een organisatie is binnen een uur verwijderd",
        "Over half of an organisation was deleted within an hour",
    ],
    matters: [
        "Dat is zelden een besluit en meestal een storing, maar afnemers wissen het allemaal.",
        "That is seldom a decision and usually an outage, but consumers erase it all.",
    ],
    contract: [
        "Een delete betekent dat de bron het stuk intrekt, niet dat de bron onbereikbaar is.",
        "A delete means that the source withdraws a resource, not that the source is unreachable.",
    ],
    fix: [
        "Ga na of dit de bedoeling was. Publiceer de stukken anders opnieuw, en verwijder niets bij een storing.",
        "Find out whether this was intended. If not, publish the resources again, and delete nothing in an outage.",
    ],
    judge,
    ..Rule::USUAL
};

const AT_LEAST: usize = 20;

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.settled()?;
    let ledger = evidence.ledger;
    let mut deletes = BTreeMap::<u32, Vec<(Millis, RowId)>>::new();
    for (id, row) in evidence.retractions()?.filter(|(id, row)| row.op == Op::Delete && evidence.is_latest(*id)) {
        if let Some((resource, at)) = row.resource.zip(row.stored_at()) {
            deletes.entry(ledger.resource(resource).0.organisation).or_default().push((at, id));
        }
    }
    let bursts: BTreeMap<u32, Vec<RowId>> =
        deletes.into_iter().filter_map(|(code, deletes)| Some((code, busiest_hour(deletes)?))).collect();
    let began = |burst: &[RowId]| burst.iter().map(|id| ledger.row(*id).rank).min().unwrap_or_default();
    let mut before: BTreeMap<u32, (u64, usize)> =
        bursts.iter().map(|(code, burst)| (*code, (began(burst), 0))).collect();
    for (id, (name, _)) in (0..).zip(&ledger.resources) {
        if let Some((rank, count)) = before.get_mut(&name.organisation) {
            *count += usize::from(was_live(ledger, id, *rank));
        }
    }
    for (burst, (_, held)) in bursts.values().zip(before.values()).filter(|(burst, (_, held))| burst.len() * 2 > *held)
    {
        hits.add(Hit::row(burst[0]).note(Note::Share(burst.len() as u64, burst.len().max(*held) as u64)));
        hits.rows.extend(burst);
    }
    WHOLLY
}

fn busiest_hour(mut deletes: Vec<(Millis, RowId)>) -> Option<Vec<RowId>> {
    deletes.order();
    let hour_from = |start: usize| &deletes[start..deletes.partition_point(|(at, _)| *at <= deletes[start].0 + HOUR)];
    let busiest = (0..deletes.len()).map(hour_from).max_by_key(|hour| hour.len())?;
    (busiest.len() >= AT_LEAST).then(|| busiest.iter().map(|(_, id)| *id).collect())
}

/// What the copy first met in the snapshot, or at its retraction, is taken to have been there.
fn was_live(ledger: &Ledger, resource: ResourceId, rank: u64) -> bool {
    let rows = || ledger.arrivals(resource).map(|id| ledger.row(id));
    match rows().filter(|row| row.rank < rank).max_by_key(|row| row.rank) {
        Some(last) => last.op == Op::Upsert,
        None => rows()
            .min_by_key(|row| row.rank)
            .is_some_and(|first| first.op.is_retraction() || first.arrival == Arrival::Snapshot),
    }
}
