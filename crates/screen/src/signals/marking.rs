//! `marked-confidential`: a marking that stands by itself, as a stamp, a heading or in a file's name.

use super::words;
use crate::layout::{Line, Place, places};

const MARKINGS: [&str; 5] = ["geheim", "vertrouwelijk", "confidentieel", "confidential", "staatsgeheim"];
/// With a kind of document after them.
const ADJECTIVES: [&str; 2] = ["geheime", "vertrouwelijke"];
const DOCUMENTS: [&str; 8] = ["bijlage", "notitie", "nota", "memo", "brief", "rapportage", "besluitenlijst", "notulen"];
/// What else a marking may say.
const QUALIFIERS: [&str; 15] = [
    "zeer",
    "strikt",
    "hoogst",
    "stg",
    "departementaal",
    "persoonlijk",
    "en",
    "concept",
    "intern",
    "strictly",
    "classificatie",
    "rubricering",
    "status",
    "openbaarheid",
    "vertrouwelijkheid",
];
/// With one of these, it is a text about secrecy, a choice on a form, or a marking that no longer holds.
const ABOUT: [&str; 16] = [
    "niet",
    "nee",
    "geen",
    "opheffen",
    "opheffing",
    "opgeheven",
    "voorheen",
    "was",
    "over",
    "omgaan",
    "protocol",
    "beleid",
    "regels",
    "handreiking",
    "openbaar",
    "of",
];
const LONGEST: usize = 120;

pub fn count(lines: &[Line]) -> usize {
    let short = || places(lines).filter(|place| place.text().len() <= LONGEST);
    let count = short().filter(|place| is_marking(*place)).count();
    let says_lifted = |place: Place| {
        let words = Vec::from_iter(words(place.text()));
        words.len() <= 8 && ["geheimhouding", "opgeheven"].iter().all(|word| words.iter().any(|own| own == word))
    };
    if count > 0 && short().any(says_lifted) { 0 } else { count }
}

fn is_marking(place: Place) -> bool {
    let text = place.text();
    let is_spaced = text.len() > 10 && text.split(' ').all(|letter| letter.len() == 1);
    let text = if is_spaced { &text.replace(' ', "") } else { text };
    let lower = text.to_ascii_lowercase();
    if !["geheim", "vertrouwelijk", "confidenti"].iter().any(|stem| lower.contains(stem)) {
        return false;
    }
    let is_answer = |next: Option<Place>| {
        next.is_some_and(|next| ["ja", "nee", "openbaar"].contains(&next.text().to_lowercase().as_str()))
    };
    let is_yes = place.right().is_some_and(|right| right.text().eq_ignore_ascii_case("ja"))
        && !is_answer(place.right().and_then(Place::right));
    let is_question = !is_yes && (is_answer(place.right()) || is_answer(place.below()) || is_answer(place.left()));
    let is_unticked =
        text.contains(['☐', '□', '○', '?']) || place.left().is_some_and(|left| left.text().contains(['☐', '□', '○']));
    // The last word of a paragraph may have a line to itself.
    let has_label = place.left().is_some_and(|left| words(left.text()).all(|word| QUALIFIERS.contains(&word.as_str())));
    let ends_sentence = text.starts_with(char::is_lowercase)
        && (text.ends_with(['.', ',', ';']) || place.above().is_some())
        && !has_label;
    !is_question && !is_unticked && !ends_sentence && !text.ends_with(':') && has_marking(text)
}

fn has_marking(text: &str) -> bool {
    // "Niet voor publicatie" and "niet verspreiden" add to a marking.
    let is_denied = pattern!(r"(?i)\b(nee|opgeheven|opheff\w+|voorheen|niet (meer|langer))\b|openbaar ?/|/ ?openbaar")
        .is_match(text);
    let parts = Vec::from_iter(pattern!(r" - |[:|()\[\]*]").split(text).filter(|part| !part.trim().is_empty()));
    let is_in_sentence = text.ends_with('.') && parts.len() > 1 && text.split(' ').count() > 6;
    let mut ends = parts.first().into_iter().chain(parts.last());
    let is_shouted = |word: &str| word == word.to_uppercase() && MARKINGS.contains(&word.to_lowercase().as_str());
    let has_stamp = text != text.to_uppercase()
        && text.split(' ').next().into_iter().chain(text.rsplit(' ').next()).any(is_shouted);
    let is_about = || words(text).any(|word| ABOUT.contains(&word.as_str()));
    !is_denied && !is_in_sentence && (ends.any(|part| is_only_marking(part)) || (has_stamp && !is_about()))
}

fn is_only_marking(text: &str) -> bool {
    let words = Vec::from_iter(words(text).filter(|word| !QUALIFIERS.contains(&word.as_str())));
    match Vec::from_iter(words.iter().map(String::as_str))[..] {
        [word] => MARKINGS.contains(&word),
        [word, "tot" | "ex" | "art" | "artikel" | "conform", ..] | [word, "op", "grond", ..] => {
            MARKINGS.contains(&word)
        }
        [adjective, document] => ADJECTIVES.contains(&adjective) && DOCUMENTS.contains(&document),
        _ => false,
    }
}

pub fn is_in_file_name(name: &str) -> bool {
    let words = Vec::from_iter(words(name));
    let has = |known: &[&str]| words.iter().any(|word| known.contains(&word.as_str()));
    let names_document = words.windows(2).any(|two| ADJECTIVES.contains(&&*two[0]) && DOCUMENTS.contains(&&*two[1]));
    // "Het geheim van" is no marking, but "taxatie van de grond, geheim" is.
    let is_noun = words.windows(2).any(|two| two == ["geheim", "van"]);
    (has(&MARKINGS) || names_document) && !has(&ABOUT) && !is_noun
}
