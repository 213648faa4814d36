use std::collections::HashMap;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "identity-churn",
    level: Level::Warning,
    actor: Actor::Supplier,
    promise: ["Een stuk houdt zijn id", "A resource keeps its id"],
    wrong: ["Hetzelfde stuk komt terug onder een nieuw id", "The same thing returns under a new id"],
    matters: [
        "Links en verwijzingen breken, en de geschiedenis van het stuk gaat verloren.",
        "Links and references break, and the resource's history is lost.",
    ],
    contract: [
        "Een resource wordt blijvend aangeduid met organisatiecode en bronidentificatie.",
        "A resource is identified for good by organisatiecode and bronidentificatie.",
    ],
    fix: [
        "Houd bronidentificatie gelijk bij een wijziging, een herimport of een migratie.",
        "Keep bronidentificatie the same through an edit, a re-import or a migration.",
    ],
    on_record: Some(on_record),
    judge,
    ..Rule::USUAL
};

const STOCK_TITLES: [&str; 14] = [
    "opening",
    "sluiting",
    "rondvraag",
    "mededeling",
    "vaststell",
    "ingekomen",
    "insprek",
    "spreekrecht",
    "pauze",
    "agenda",
    "besluitenlijst",
    "notulen",
    "verslag",
    "bijlage",
];

/// Marks what has nothing to recognise it by: a stock title, and no meeting or item that it belongs to.
fn on_record(record: &Record, _: Millis) -> Option<Mark> {
    let title = record.listing.title.as_deref().unwrap_or_default().trim();
    let starts_with = |stock: &&str| title.get(..stock.len()).is_some_and(|start| start.eq_ignore_ascii_case(stock));
    let is_stock = title.is_empty() || (STOCK_TITLES.iter().any(starts_with) && title.split_whitespace().count() <= 3);
    (record.data.is_object() && is_stock && record.references().next().is_none()).then(|| RULE.mark(""))
}

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let ledger = evidence.ledger;
    let likeness = |row: &Row| {
        let name = ledger.resource(row.resource?).0;
        Some((name.organisation, name.resource_type, row.prints().filter(|_| row.is_version())?.likeness))
    };
    let mut deleted = HashMap::new();
    for (id, delete) in evidence.retractions()?.filter(|(id, row)| row.op == Op::Delete && evidence.is_latest(*id)) {
        let version = ledger.row_before(id).filter(|version| evidence.mark_on(*version, &RULE).is_none());
        deleted
            .extend(version.and_then(|version| Some((likeness(ledger.row(version))?, (ledger.row(version), delete)))));
    }
    for id in ledger.era().rev().filter(|id| ledger.predecessor(*id).is_none()) {
        let row = ledger.row(id);
        let Some((version, delete)) = likeness(row).and_then(|likeness| deleted.get(&likeness)) else { continue };
        // A double that was cleared away later is no change of id.
        let is_with_delete = row.stored_at().zip(delete.stored_at()).is_some_and(|(new, gone)| gone - new <= HOUR);
        let is_live = row.resource.is_some_and(|resource| ledger.resource(resource).1.is_live());
        if is_live && row.rank > version.rank && (row.rank > delete.rank || is_with_delete) {
            hits.add(Hit::row(id).field("resource.bronidentificatie").note(delete.number().map(Note::Compare)));
        }
    }
    evidence.records()
}
