use std::collections::{BTreeMap, HashSet};

use ori_copy::name_hash;
use ori_feed::{AgendaLinks, Role, Service};

use crate::check::rules::kit::*;
use crate::index::{Entry, Published};

pub(crate) static RULE: Rule = Rule {
    id: "withdrawn-but-held",
    level: Level::Warning,
    actor: Actor::Aggregator,
    cost: Cost::Requests,
    any_protocol: true,
    promise: [
        "De aggregator publiceert niets wat de organisatie heeft teruggetrokken",
        "The aggregator publishes nothing that the organisation has withdrawn",
    ],
    wrong: [
        "Een stuk is bij de bron weg of van de agenda gehaald, en staat nog bij de aggregator",
        "A document is gone at its source or off its agenda, and the aggregator still has it",
    ],
    matters: [
        "Een stuk wordt vaak teruggetrokken omdat het niet openbaar had mogen zijn.",
        "A document is often withdrawn because it should never have been public.",
    ],
    contract: [
        "Een aggregator geeft door wat bij de bron verdwijnt.",
        "An aggregator passes on what disappears at the source.",
    ],
    fix: [
        "Ga na waarom het stuk is teruggetrokken, en vraag de aggregator het te verwijderen, met zijn eigen kopieën.",
        "Find out why the document was withdrawn, and ask the aggregator to remove it, with its own copies.",
    ],
    judge,
    ..Rule::USUAL
};

/// The requests are those of [`live_files`](crate::check::probe::live_files).
fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.server()?;
    if !evidence.organisations().any(|entry| reads_supplier(evidence.service, &entry.code)) {
        return Err(SkipReason::NoSupplierRoute);
    }
    evidence.comparable()?;
    let off_agenda = evidence.published.clone().map(off_their_agenda);
    hits.extend(off_agenda.iter().flatten().map(|(id, by)| Hit::row(*id).note(Note::OffTheAgenda(*by))));
    let stands = |hit: &Hit| {
        let is_own_case = |id: RowId| match hit.note {
            Some(Note::OffTheAgenda(_)) => off_agenda.is_err(),
            _ => !off_agenda.as_ref().is_ok_and(|documents| documents.contains_key(&id)),
        };
        hit.row.is_some_and(|id| evidence.is_live(id) && !evidence.is_in_doubt(id) && is_own_case(id))
    };
    evidence.close_cases(&RULE, hits, |case| !stands(case));
    evidence.tried_if(&RULE, hits, stands)
}

/// With a `herkomst`, the chain's rules judge it.
pub(crate) fn reads_supplier(service: &Service, code: &str) -> bool {
    service.role == Some(Role::Aggregator) && service.organisation(code).is_some_and(|entry| entry.herkomst.is_none())
}

/// The documents that nothing lists although the meeting that they name has a later record, with that record's number.
/// A record is the whole state, so a meeting without any list has no documents either.
fn off_their_agenda(published: Published) -> BTreeMap<RowId, Option<u64>> {
    let ledger = published.ledger;
    let linked =
        || published.entries().filter_map(|(resource, entry)| Some((resource, entry, entry.agenda_links.as_deref()?)));
    let listed: HashSet<&str> = linked().flat_map(|(.., links)| links.all_documents()).map(String::as_str).collect();
    let is_unlisted = |document: ResourceId| {
        ledger.type_of(document) == DOCUMENT && !listed.contains(&*ledger.resource(document).0.id)
    };
    let dropped_by = |(document, entry, links): (ResourceId, &Entry, &AgendaLinks)| {
        let parents = links.parents.iter().flat_map(|id| ledger.named(name_hash(ledger.organisation_of(document), id)));
        let meeting =
            parents.filter(|parent| ledger.type_of(*parent) == MEETING).find_map(|meeting| published.entry(meeting))?;
        // A new document may be ahead of its meeting.
        let first = ledger.arrivals(document).map(|id| ledger.row(id).rank).min()?;
        let meeting = ledger.row(meeting.row);
        (meeting.rank > first).then_some((entry.row, meeting.number()))
    };
    linked().filter(|(resource, ..)| is_unlisted(*resource)).filter_map(dropped_by).collect()
}
