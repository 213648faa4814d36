use std::collections::HashMap;

use super::documents::{Document, live_documents};
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "published-twice",
    level: Level::Advice,
    actor: Actor::Griffie,
    any_protocol: true,
    promise: ["Geen stuk staat twee keer in de feed", "No document is in the feed twice"],
    wrong: ["Hetzelfde stuk staat onder twee kenmerken in de feed", "The same document is in the feed under two ids"],
    matters: ["Wie het ene intrekt, laat het andere staan.", "Whoever retracts the one leaves the other."],
    contract: [
        "Een stuk heeft één kenmerk, ook als het bij meer agendapunten hoort.",
        "A document has one id, also if it belongs to several agenda items.",
    ],
    fix: ["Trek het dubbele stuk in, met de reden correctie.", "Retract the double, with the reason correctie."],
    judge,
    ..Rule::USUAL
};

/// Many different documents have nothing else for a title.
const STOCK_WORDS: [&str; 18] = [
    "bijlage",
    "bijlagen",
    "bijl",
    "agenda",
    "besluit",
    "besluitenlijst",
    "notulen",
    "verslag",
    "voorstel",
    "raadsvoorstel",
    "raadsbesluit",
    "brief",
    "motie",
    "amendement",
    "presentatie",
    "document",
    "memo",
    "zienswijze",
];

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let documents = live_documents(evidence.all_published()?);
    let (mut by_checksum, mut by_title) = (HashMap::new(), HashMap::new());
    for document in &documents {
        let Document { organisation, entry, place } = *document;
        let same_file = entry.checksum.map(|checksum| *by_checksum.entry((organisation, checksum)).or_insert(entry));
        let words = document.words();
        let is_telling = words.iter().any(|word| !STOCK_WORDS.contains(word) && word.contains(char::is_alphabetic));
        let same_title = (is_telling && matches!(place, Some((_, Some(_)))))
            .then(|| *by_title.entry((words, document.day(), place)).or_insert(entry))
            .filter(|first| first.checksum.is_none() || entry.checksum.is_none());
        if let Some(first) = same_file.into_iter().chain(same_title).find(|first| first.row != entry.row) {
            hits.add(Hit::row(entry.row).note(evidence.ledger.row(first.row).number().map(Note::Compare)));
        }
    }
    evidence.records()
}
