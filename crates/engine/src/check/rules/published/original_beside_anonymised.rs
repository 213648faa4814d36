use std::collections::HashMap;
use std::hash::Hash;

use super::documents::{Document, live_documents};
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "original-beside-anonymised",
    level: Level::Advice,
    actor: Actor::Griffie,
    any_protocol: true,
    promise: [
        "Naast een geanonimiseerd stuk staat niet ook het origineel",
        "No original stands beside its anonymised version",
    ],
    wrong: ["Een stuk staat naast zijn geanonimiseerde versie", "A document stands beside its anonymised version"],
    matters: [
        "Wat in de ene versie is weggelakt, is in de andere waarschijnlijk te lezen.",
        "What was blacked out in one version can probably be read in the other.",
    ],
    contract: [
        "Onrechtmatig gepubliceerde persoonsgegevens worden gewist met een redact.",
        "Personal data that was published unlawfully is removed with a redact.",
    ],
    fix: [
        "Open het origineel. Hoort het niet openbaar te zijn, laat het dan wissen met een redact.",
        "Open the original. If it should not be public, have it redacted.",
    ],
    judge,
    ..Rule::USUAL
};

const MARKERS: [&str; 7] =
    ["geanonimiseerd", "geanonimiseerde", "geannonimiseerd", "gelakt", "gelakte", "zwartgelakt", "weggelakt"];
/// Words by which the two titles may differ besides.
const LABELS: [&str; 6] = ["versie", "origineel", "originele", "niet", "ongeanonimiseerd", "ongelakt"];

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let published = evidence.all_published()?;
    let has_marker = |words: &str| MARKERS.iter().any(|marker| words.contains(marker));
    if !published.entries().any(|(_, entry)| has_marker(&entry.words)) {
        return evidence.records();
    }
    let documents = live_documents(published);
    let (anonymised, others): (Vec<_>, Vec<_>) =
        documents.iter().partition(|document| is_anonymised(&document.words()));
    let twins: HashMap<_, _> =
        anonymised.into_iter().map(|document| (likeness(document), document.entry.row)).collect();
    for original in others.into_iter().rev().filter(|document| !likeness(document).0.is_empty()) {
        if let Some(twin) = twins.get(&likeness(original)) {
            hits.add(Hit::row(original.entry.row).note(evidence.ledger.row(*twin).number().map(Note::Compare)));
        }
    }
    evidence.records()
}

fn is_anonymised(words: &[&str]) -> bool {
    let marker = words.iter().position(|word| MARKERS.contains(word));
    marker.is_some_and(|place| place == 0 || words[place - 1] != "niet")
}

fn likeness<'a>(document: &Document<'a>) -> (Vec<&'a str>, impl Hash + Eq + use<>) {
    let mut words = document.words();
    words.retain(|word| !MARKERS.contains(word) && !LABELS.contains(word));
    (words, (document.organisation, document.day(), document.place))
}
