//! `hidden-text`: whether a passage that cannot be seen gives anything away. Each reader finds its own.

use std::collections::BTreeSet;

pub const FEWEST_LETTERS: usize = 3;
/// The grounds of the Woo and the Wob, such as "art. 5.1, lid 2, sub e", "5.1.2e" and "10.2.g".
const GROUND: &str = r"\b(art(ikel)?\.? ?)?(5\.[125]|10|11)([., ]+(lid )?\(?[1-5]\)?|[., ]*(sub |onder )?\(?[a-i]\b\)?){1,3}|\bart(ikel)?\.? ?5\.[125]|\(b\) ?\(\d\)(\([a-f]\))?";
const STAMP_WORDS: &str = r"\b(woo|wob|avg|(weg|zwart)?gelakt|geanonimiseerd|anoniem|verwijderd|persoonsgegevens?|persoonlijke levenssfeer|vertrouwelijk|geheim|buiten (reikwijdte|verzoek)|(name )?re(d(a(c(t(ed?|ion)?)?)?)?)?( and publicly filed)?|confidential|privileged?|sealed)\b|[\[<](naam|adres|bsn|handtekening|telefoon|e-?mail)[a-z ]{0,20}[\]>]";
/// They are painted over when a document joins a bundle: a page's number, and the line that a court's registry adds.
const PAGE_STAMPS: &str = r"\b(pagina|page|blad|blz\.?) ?\d{1,4}( ?(van|of|/) ?\d{1,4})?\b|\bcase:? \S+ +doc(ument)?\W+[\d-]+ +filed\b|\bpage ?id\W+\d+";
const MONTH: &str = r"(jan|feb|maa|mrt|mar|apr|mei|may|jun|jul|aug|sep|okt|oct|nov|dec)[a-z]{0,6}\.?";

pub fn is_telling(text: &str) -> bool {
    if letters(text).count() < FEWEST_LETTERS {
        return false;
    }
    let harmless = pattern!(
        r"(?i)\b(\d\d?[-/.]\d\d?[-/.]\d{1,4}|\d\d?/\d\d?(\d\d)?|\d{4}-\d\d-\d\d|\d\d? ",
        MONTH,
        r" \d{4}|",
        MONTH,
        r" \d\d?, \d{4})\b|",
        PAGE_STAMPS
    );
    let rest = Vec::from_iter(letters(&without_stamps(&harmless.replace_all(text, " "))));
    // "XXXX" has taken the place of what was removed.
    let is_filler = rest.iter().all(|letter| *letter == rest[0] && *letter != char::REPLACEMENT_CHARACTER);
    rest.len() >= FEWEST_LETTERS && !is_filler
}

/// Whether it is what redaction software writes on its boxes.
pub fn is_stamp(text: &str) -> bool {
    letters(text).count() >= FEWEST_LETTERS && letters(&without_stamps(text)).count() < FEWEST_LETTERS
}

/// OCR reads a black box as a few letters over and over, such as "EEN NEE".
pub fn is_more_than_noise(text: &str) -> bool {
    let different = BTreeSet::from_iter(letters(text).flat_map(char::to_lowercase));
    different.len() >= 6 || text.bytes().filter(u8::is_ascii_digit).count() >= 7
}

fn without_stamps(text: &str) -> String {
    pattern!("(?i)", GROUND, "|", STAMP_WORDS).replace_all(text, " ").into_owned()
}

/// A glyph whose letter is unknown can still be drawn again.
pub fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == char::REPLACEMENT_CHARACTER
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|letter| is_letter(*letter))
}
