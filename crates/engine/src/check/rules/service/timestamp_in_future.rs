use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "timestamp-in-future",
    level: Level::Warning,
    any_protocol: true,
    promise: [
        "Geen tijdstempel van de feed ligt in de toekomst",
        "None of the feed's own timestamps lies in the future",
    ],
    wrong: ["Een tijdstempel ligt meer dan een uur in de toekomst", "A timestamp lies over an hour in the future"],
    matters: [
        "De feed lijkt actueler dan hij is, en niemand kan zeggen hoe lang een stuk openbaar was.",
        "The feed seems more current than it is, and nobody can tell how long a document was public.",
    ],
    contract: [
        "storedAt en laatstBijgewerkt gaan over iets wat al gebeurd is.",
        "storedAt and laatstBijgewerkt are about something that has happened.",
    ],
    fix: [
        "Controleer de klok en de tijdzone van de server. Vaak staat er een Z achter een lokale tijd.",
        "Check the server's clock and time zone. Often a local time has been given a Z.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    for entry in evidence.organisations().filter(|entry| entry.updated_at > Some(evidence.service_read_at + HOUR)) {
        hits.add(Hit::organisation(&entry.code).field("laatstBijgewerkt").note(entry.updated_at.map(Note::Moment)));
    }
    for (id, row) in evidence.served(|row| row.stored_at() > Some(evidence.now + HOUR)) {
        hits.add(Hit::row(id).field("storedAt").note(row.stored_at().map(Note::Moment)));
    }
    evidence.records()
}
