use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "garbled-text",
    level: Level::Advice,
    actor: Actor::Supplier,
    any_protocol: true,
    promise: ["Letters met accenten komen goed door", "Accented letters come through intact"],
    wrong: ["Tekst is verminkt, zoals FinanciÃ«n", "Text is garbled, such as FinanciÃ«n"],
    matters: [
        "Het leest slecht, en wie het woord goed spelt, vindt het stuk niet.",
        "It reads badly, and someone who spells the word right does not find the resource.",
    ],
    contract: ["JSON wordt als UTF-8 verstuurd.", "JSON is sent as UTF-8."],
    fix: [
        "Zoek de stap die UTF-8 als Windows-1252 leest, herstel die, en publiceer de stukken opnieuw.",
        "Find the step that reads UTF-8 as Windows-1252, mend it, and publish the resources again.",
    ],
    on_record: Some(on_record),
    judge: |evidence, hits| evidence.fail_marked_if_live(&RULE, hits),
    ..Rule::USUAL
};

/// What the second byte of a capital with an accent looks like in Windows-1252.
const AFTER_CAPITALS: &str = "€‚ƒ„†‡ˆ‰Š‹ŒŽ˜™š›œžŸ";

fn on_record(record: &Record, _: Millis) -> Option<Mark> {
    let mut texts = record.data.as_object()?.iter().filter_map(|(name, value)| Some((name, value.as_str()?)));
    texts.find(|(_, text)| !text.is_ascii() && is_garbled(text)).map(|(name, _)| RULE.mark(data_path(name)))
}

fn is_garbled(text: &str) -> bool {
    let is_second_byte = |letter: char| ('\u{80}'..='\u{bf}').contains(&letter) || AFTER_CAPITALS.contains(letter);
    text.contains("â€") || text.contains("â‚¬") || text.split('Ã').skip(1).any(|rest| rest.starts_with(is_second_byte))
}
