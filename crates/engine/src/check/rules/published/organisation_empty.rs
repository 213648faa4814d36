use std::collections::BTreeSet;

use super::meetings::past_meetings;
use crate::basics::Freshness;
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "organisation-empty",
    level: Level::Advice,
    actor: Actor::Griffie,
    any_protocol: true,
    promise: ["Elke actuele organisatie heeft iets in de feed", "Every current organisation has something in the feed"],
    wrong: [
        "Een organisatie heet actueel, maar heeft niets in de feed, of geen enkel stuk",
        "An organisation is called current, but has nothing in the feed, or not one document",
    ],
    matters: [
        "Wie hier zoekt, denkt dat er niets te vinden is.",
        "Whoever searches here thinks that there is nothing to find.",
    ],
    contract: [
        "laatstBijgewerkt belooft dat alles tot dat moment in de feed staat.",
        "laatstBijgewerkt promises that everything up to that moment is in the feed.",
    ],
    fix: [
        "Vergelijk met uw eigen portaal, en meld wat ontbreekt aan de beheerder van de feed.",
        "Compare with your own portal, and tell whoever runs the feed what is lacking.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.comparable()?;
    let ledger = evidence.ledger;
    let mut has_any = vec![false; ledger.organisations.len()];
    for (name, _) in ledger.resources.iter().filter(|(_, resource)| resource.is_live()) {
        has_any[name.organisation as usize] = true;
    }
    let without_documents = without_documents(evidence);
    let mut current = 0;
    for entry in evidence.organisations().filter(|entry| evidence.freshness(entry) == Freshness::Current) {
        let is_empty = ledger.organisations.get_index_of(&entry.code).is_none_or(|index| !has_any[index]);
        if is_empty {
            hits.add(Hit::organisation(&entry.code).note(Note::NoResources));
        } else if without_documents.contains(entry.code.as_str()) {
            hits.add(Hit::organisation(&entry.code).note(Note::NoDocuments));
        }
        current += 1;
    }
    if let (0, Err(why)) = (hits.count, &evidence.published) {
        return Err(why.clone());
    }
    share(current, evidence.organisations().filter(|entry| !entry.discontinued).count(), SkipReason::NoUpdateTimes)
}

/// The current organisations that have held meetings with agendas, and have no document at all.
pub(super) fn without_documents<'a>(evidence: &Evidence<'a>) -> BTreeSet<&'a str> {
    let has_type = evidence.service.resource_types.iter().any(|name| name == DOCUMENT);
    let (Ok(published), true) = (evidence.published.clone(), has_type) else { return BTreeSet::new() };
    let documents = evidence.live_of_type(DOCUMENT).filter_map(|(_, row)| row.resource);
    let with_documents = BTreeSet::from_iter(documents.map(|document| evidence.ledger.organisation_of(document)));
    let current = evidence.organisations().filter(|entry| evidence.freshness(entry) == Freshness::Current);
    let mut codes =
        BTreeSet::from_iter(current.map(|entry| entry.code.as_str()).filter(|code| !with_documents.contains(code)));
    if !codes.is_empty() {
        let meetings = past_meetings(published, evidence.now);
        codes.retain(|code| {
            meetings.get(code).is_some_and(|own| own.iter().any(|meeting| meeting.has_agenda && !meeting.is_cancelled))
        });
    }
    codes
}
