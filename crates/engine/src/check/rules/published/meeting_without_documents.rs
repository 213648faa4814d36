use std::collections::HashSet;

use chrono::{NaiveDate, NaiveTime};
use ori_feed::Relation;

use super::meetings::past_meetings;
use super::{documents_dropped, organisation_empty};
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "meeting-without-documents",
    level: Level::Advice,
    actor: Actor::Griffie,
    may_be_passed_on: true,
    any_protocol: true,
    promise: ["Gehouden vergaderingen hebben stukken", "Past meetings have documents"],
    wrong: [
        "Een gehouden vergadering heeft een agenda, maar geen enkel stuk",
        "A past meeting has an agenda, but not one document",
    ],
    matters: [
        "Meestal zijn de stukken er wel, maar komen ze niet in de feed.",
        "Usually the documents exist, but are not reaching the feed.",
    ],
    contract: [
        "Een stuk verwijst naar zijn agendapunt of vergadering.",
        "A document refers to its agenda item or meeting.",
    ],
    fix: [
        "Vergelijk met uw eigen portaal. Staan de stukken daar wel, meld het dan aan de leverancier.",
        "Compare with your own portal. If the documents are there, tell the supplier.",
    ],
    on_record: Some(on_record),
    judge,
    ..Rule::USUAL
};

const GRACE: Millis = 14 * DAY;

/// Marks a meeting that takes place. Only for one that is not yet old does the mark say when.
fn on_record(record: &Record, now: Millis) -> Option<Mark> {
    record.envelope.key.as_ref().filter(|key| key.resource_type == MEETING)?;
    let day: NaiveDate = record.listing.date.as_deref()?.get(..10)?.parse().ok()?;
    let from = day.and_time(NaiveTime::MIN).and_utc().timestamp_millis() + DAY + GRACE;
    (!record.listing.is_cancelled()).then(|| Mark { from: (from > now).then_some(from), ..RULE.mark("") })
}

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.comparable()?;
    if evidence.service.resource_types.iter().all(|name| name != DOCUMENT) {
        return Err(SkipReason::NoDocuments);
    }
    let past = evidence.published.clone().map(|published| past_meetings(published, evidence.now));
    let mut bare = if evidence.service.capabilities().has_references {
        bare_by_references(evidence)
    } else {
        let meetings = past.as_ref().map_err(SkipReason::clone)?.values().flatten();
        meetings.filter(|meeting| meeting.has_agenda && meeting.documents == 0).map(|meeting| meeting.row).collect()
    };
    if !bare.is_empty() {
        // Another rule names the cause of these.
        let without_any = organisation_empty::without_documents(evidence);
        for (code, meetings) in past.iter().flatten() {
            let low = documents_dropped::low_periods(meetings).unwrap_or_default();
            let is_explained = |at| without_any.contains(code) || low.iter().any(|period| period.contains(&at));
            meetings
                .iter()
                .filter(|meeting| is_explained(meeting.when.at))
                .for_each(|meeting| _ = bare.remove(&meeting.row));
        }
    }
    let is_due = |(id, mark): &(RowId, &Mark)| mark.from <= Some(evidence.now) && bare.contains(id);
    hits.extend(evidence.marked(&RULE).filter(is_due).map(|(id, _)| Hit::row(id)));
    evidence.records()
}

/// The live meetings that have items and no documents. It needs no index, so it works for a copy of any size.
fn bare_by_references(evidence: &Evidence) -> HashSet<RowId> {
    let ledger = evidence.ledger;
    let targets =
        |id: RowId| ledger.pointers(id).iter().filter_map(|pointer| Some((pointer.relation, ledger.target(pointer)?)));
    let (mut has_documents, mut has_items) = (vec![false; ledger.resources.len()], vec![false; ledger.resources.len()]);
    for (_, target) in evidence.live_of_type(DOCUMENT).flat_map(|(id, _)| targets(id)) {
        has_documents[target as usize] = true;
    }
    // From items to their meetings, and then between the parts of one meeting.
    for (id, row) in evidence.live_of_type(AGENDA_ITEM).chain(evidence.live_of_type(MEETING)) {
        let own = row.resource.unwrap_or_default() as usize;
        for (relation, target) in targets(id).map(|(relation, target)| (relation, target as usize)) {
            match relation {
                Relation::Vergadering => {
                    (has_items[target], has_documents[target]) = (true, has_documents[target] || has_documents[own])
                }
                Relation::Agendapunten => {
                    (has_items[own], has_documents[own]) = (true, has_documents[own] || has_documents[target])
                }
                Relation::Hoofdvergadering | Relation::Deelvergaderingen
                    if has_documents[own] || has_documents[target] =>
                {
                    (has_documents[own], has_documents[target]) = (true, true);
                }
                _ => {}
            }
        }
    }
    let is_bare = |meeting: ResourceId| has_items[meeting as usize] && !has_documents[meeting as usize];
    evidence.live_of_type(MEETING).filter(|(_, row)| row.resource.is_some_and(is_bare)).map(|(id, _)| id).collect()
}
