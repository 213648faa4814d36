use std::collections::BTreeMap;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "closed-item-has-documents",
    level: Level::Advice,
    actor: Actor::Griffie,
    promise: ["Besloten agendapunten hebben geen openbare stukken", "Closed agenda items have no public documents"],
    wrong: ["Een besloten agendapunt heeft openbare stukken", "A closed agenda item has public documents"],
    matters: [
        "Dat kan kloppen, maar het kan ook een geheim stuk zijn dat per ongeluk openbaar is.",
        "That may be right, but it may also be a confidential document made public by mistake.",
    ],
    contract: [
        "indicatiebesloten betekent dat het punt achter gesloten deuren wordt behandeld.",
        "indicatiebesloten means that the item is dealt with behind closed doors.",
    ],
    fix: [
        "Controleer of de stukken openbaar mogen zijn, en trek ze anders in.",
        "Check whether the documents may be public, and withdraw them if not.",
    ],
    on_record: Some(on_record),
    judge,
    ..Rule::USUAL
};

fn on_record(record: &Record, _: Millis) -> Option<Mark> {
    (record.data.get("indicatiebesloten").as_bool() == Some(true)).then(|| RULE.mark("data.indicatiebesloten"))
}

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let ledger = evidence.ledger;
    let closed = evidence.marked(&RULE).filter(|(id, _)| evidence.is_live(*id));
    let mut items: BTreeMap<ResourceId, RowId> =
        closed.filter_map(|(id, _)| Some((ledger.row(id).resource?, id))).collect();
    for (id, document) in evidence.live_of_type(DOCUMENT).take(if items.is_empty() { 0 } else { usize::MAX }) {
        for item in ledger.pointers(id).iter().filter_map(|pointer| items.remove(&ledger.target(pointer)?)) {
            hits.add(Hit::row(item).field("data.indicatiebesloten").note(document.number().map(Note::Compare)));
        }
    }
    evidence.records()
}
