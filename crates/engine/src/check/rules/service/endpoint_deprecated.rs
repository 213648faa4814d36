use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "endpoint-deprecated",
    level: Level::Advice,
    cost: Cost::Light,
    any_protocol: true,
    promise: ["De feed kondigt zijn einde niet aan", "The feed does not announce its end"],
    wrong: ["De feed kondigt aan dat dit adres verdwijnt", "The feed announces that this address will go"],
    matters: ["Wie erop bouwt, moet op tijd overstappen.", "Anyone who builds on it has to move in time."],
    contract: [
        "De headers Deprecation en Sunset melden dat een versie afloopt.",
        "The headers Deprecation and Sunset say that a version is ending.",
    ],
    fix: [
        "Maak het nieuwe adres bekend, en laat /.well-known/ori-feed ernaar wijzen.",
        "Make the new address known, and point /.well-known/ori-feed to it.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.server()?;
    for (url, transport) in evidence.transports() {
        match transport.is_deprecated {
            Some(true) => hits.add(Hit::at(Place::Headers(url)).field("Deprecation, Sunset")),
            Some(false) => {}
            None => hits.leave_open(SkipReason::HiddenByBrowser),
        }
    }
    WHOLLY
}
