use chrono::{NaiveDate, NaiveTime};
use ori_feed::Relation;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "meeting-without-documents",
    level: Level::Advice,
    actor: Actor::Griffie,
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

const CANCELLED: [&str; 6] = ["annul", "cancel", "verval", "afgelast", "niet door", "verplaatst"];
const GRACE: Millis = 14 * DAY;

/// Marks a meeting that takes place. Only for one that is not yet old does the mark say when.
fn on_record(record: &Record, now: Millis) -> Option<Mark> {
    record.envelope.key.as_ref().filter(|key| key.resource_type == MEETING)?;
    let status = record.data.get("vergaderstatus").as_str().unwrap_or_default().to_lowercase();
    let day: NaiveDate = record.listing.date.as_deref()?.get(..10)?.parse().ok()?;
    let from = day.and_time(NaiveTime::MIN).and_utc().timestamp_millis() + DAY + GRACE;
    CANCELLED
        .iter()
        .all(|word| !status.contains(word))
        .then(|| Mark { from: (from > now).then_some(from), ..RULE.mark("") })
}

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.comparable()?;
    if evidence.service.resource_types.iter().all(|name| name != DOCUMENT) {
        return Err(SkipReason::NoDocuments);
    }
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
    for (id, _) in evidence.marked(&RULE).filter(|(id, mark)| mark.from <= Some(evidence.now) && evidence.is_live(*id))
    {
        let meeting = ledger.row(id).resource.unwrap_or_default() as usize;
        hits.extend((has_items[meeting] && !has_documents[meeting]).then(|| Hit::row(id)));
    }
    evidence.records()
}
