//! A private person's contact details in a title, and words which say that a document is not for the public.

use std::ops::Range;

use crate::{has_bsn, mask_bsn};

/// Mail there is a person's, rather than an organisation's.
const PRIVATE_MAIL: [&str; 14] = [
    "gmail.",
    "hotmail.",
    "outlook.",
    "live.",
    "icloud.",
    "yahoo.",
    "proton",
    "ziggo.",
    "kpnmail.",
    "planet.nl",
    "hetnet.",
    "xs4all.",
    "home.nl",
    "upcmail.",
];
const SALUTATIONS: [&str; 7] = ["dhr", "heer", "mevr", "mevrouw", "mw", "fam", "familie"];
const PAPERS: [&str; 7] =
    ["paspoort", "id", "identiteitsbewijs", "identiteitskaart", "legitimatie", "legitimatiebewijs", "rijbewijs"];
/// Every warning has one of these.
const WARNING_STEMS: [&str; 5] = ["vertrouwelijk", "anonimiseerd", "gelakt", "kopie", "scan"];
const SHORT_WORDS: [&str; 8] = ["en", "in", "te", "op", "of", "om", "de", "is"];
const POSTCODE_DIGITS: usize = 4;

/// Whether it holds contact details, or says that it is confidential, not anonymised or a copy of a passport.
pub fn is_personal(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let may_warn = contains_any::<4>(&text, &WARNING_STEMS);
    !contact_details(&text).is_empty() || (may_warn && has_warning(&words(&text)))
}

/// The same text, with stars for a BSN, a mobile number, a private mail address and a person's postcode.
pub fn mask_personal(text: String) -> String {
    // Every title passes here when the index is made.
    if text.bytes().filter(u8::is_ascii_digit).count() < POSTCODE_DIGITS && !text.contains('@') {
        return text;
    }
    let mut text = if has_bsn(&text) { mask_bsn(text) } else { text };
    for place in contact_details(&text.to_ascii_lowercase()) {
        text.replace_range(place.clone(), &"*".repeat(place.len()));
    }
    text
}

/// In one pass: `str::contains` is slow in wasm. No part may be shorter than `SHORTEST`.
#[inline(always)]
fn contains_any<const SHORTEST: usize>(text: &str, parts: &[&str]) -> bool {
    let bytes = text.as_bytes();
    bytes.array_windows::<SHORTEST>().enumerate().any(|(at, start)| {
        parts
            .iter()
            .map(|part| part.as_bytes())
            .any(|part| part.first_chunk() == Some(start) && bytes[at..].starts_with(part))
    })
}

#[derive(Clone, Copy)]
struct Word<'a> {
    at: usize,
    text: &'a str,
}

impl Word<'_> {
    fn end(self) -> usize {
        self.at + self.text.len()
    }

    fn is_number(self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }
}

fn words(text: &str) -> Vec<Word<'_>> {
    let filled = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    filled.map(|word| Word { at: crate::page::place_in(text, word).start, text: word }).collect()
}

/// `text` is in lower case. Every title of a feed passes here, so few get as far as being split into words.
fn contact_details(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::from_iter(text.match_indices('@').filter_map(|(at, _)| private_mail(text, at)));
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    if digits >= 10 && contains_any::<2>(text, &["06", "31"]) {
        found.extend(mobile_numbers(text, &words(text)));
    }
    if digits >= POSTCODE_DIGITS && contains_any::<2>(text, &SALUTATIONS) {
        found.extend(postcodes_of_people(&words(text)));
    }
    found
}

/// The part before the sign at `at`.
fn private_mail(text: &str, at: usize) -> Option<Range<usize>> {
    let is_private = PRIVATE_MAIL.iter().any(|provider| text[at + 1..].starts_with(provider));
    let before = text[..at].trim_end_matches(|letter: char| letter.is_alphanumeric() || "._+-".contains(letter));
    (is_private && before.len() < at).then_some(before.len()..at)
}

/// Ten digits from 06, however they are grouped.
fn mobile_numbers(text: &str, words: &[Word]) -> Vec<Range<usize>> {
    let is_mobile = |run: &&[Word]| {
        let digits: String = run.iter().map(|word| word.text).collect();
        let rest = ["06", "316", "00316", "3106"].iter().find_map(|start| digits.strip_prefix(start));
        // A date such as 06-01-2026 12 is no number.
        let is_dated = run.len() > 2 && run[1].text.len() == 2 && run[2].text.len() == 4;
        rest.is_some_and(|rest| rest.len() == 8) && !is_dated
    };
    let runs = words.chunk_by(|left, right| {
        left.is_number() && right.is_number() && !text[left.end()..right.at].contains([',', ';'])
    });
    // Beside other numbers its last eight digits must stand together, or a date with a time would pass for one.
    let pieces = words.chunks(1).chain(words.windows(2).filter(|pair| pair[1].text.len() == 8));
    let numbers = runs.chain(pieces).filter(|run| run.iter().all(|word| word.is_number()));
    numbers.filter(is_mobile).map(|run| run[0].at..run[run.len() - 1].end()).collect()
}

/// Each with the house number before it.
fn postcodes_of_people(words: &[Word]) -> Vec<Range<usize>> {
    let is_digits = |text: &str| text.len() == POSTCODE_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_letters = |text: &str| text.len() == 2 && text.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_house = |word: &&Word| word.text.starts_with(|letter: char| letter.is_ascii_digit()) && word.text.len() <= 4;
    let postcode_at = |place: usize| {
        let word = words[place];
        let house = words[..place].last().filter(is_house);
        let start = house.map_or(word.at, |house| house.at);
        let (digits, letters) = word.text.split_at_checked(POSTCODE_DIGITS).filter(|(digits, _)| is_digits(digits))?;
        if is_letters(letters) {
            return Some(start..word.end());
        }
        let next = words.get(place + 1).filter(|next| is_letters(next.text) && !SHORT_WORDS.contains(&next.text))?;
        // A year and a short word look the same, but no house number stands before those.
        let may_be_year = (digits.starts_with("20") || digits.starts_with("19")) && house.is_none();
        (letters.is_empty() && !may_be_year).then(|| start..next.end())
    };
    if words.iter().any(|word| SALUTATIONS.contains(&word.text)) {
        (0..words.len()).filter_map(postcode_at).collect()
    } else {
        Vec::new()
    }
}

fn has_warning(words: &[Word]) -> bool {
    let before = |place: usize| words[..place].last().map_or("", |word| word.text);
    words.iter().enumerate().any(|(place, word)| match word.text {
        "vertrouwelijk" => !["niet", "meer", "langer"].contains(&before(place)),
        "ongeanonimiseerd" | "ongeanonimiseerde" | "ongelakt" | "ongelakte" => true,
        "geanonimiseerd" | "geanonimiseerde" | "gelakt" | "gelakte" => before(place) == "niet",
        "kopie" | "scan" => words[place + 1..].iter().take(3).any(|word| PAPERS.contains(&word.text)),
        _ => false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contact_details_count_and_are_masked() {
        for (title, masked) in [
            ("Brief van een inwoner (06-12345678)", "Brief van een inwoner (***********)"),
            ("Reactie +31 6 1234 5678", "Reactie +**************"),
            ("Brief 06 12 34 56 78, 12 maart", "Brief **************, 12 maart"),
            ("Reactie 2026 06-12345678", "Reactie 2026 ***********"),
            ("12 0612345678 2026", "12 ********** 2026"),
            ("Mail van J.Voorbeeld@Gmail.com", "Mail van ***********@Gmail.com"),
            ("Mevr. Ünal, Kerkstraat 12, 1234 AB Proefdorp", "Mevr. Ünal, Kerkstraat *********** Proefdorp"),
            ("fam_Voorbeeld_1234AB.pdf", "fam_Voorbeeld_******.pdf"),
            ("0612345678@gmail.com", "**********@gmail.com"),
        ] {
            assert_eq!((is_personal(title), mask_personal(title.into()).as_str()), (true, masked));
        }
    }

    #[test]
    fn a_warning_counts_and_stays_readable() {
        for title in ["VERTROUWELIJK taxatie", "Zienswijze (niet geanonimiseerd)", "kopie-paspoort.pdf"] {
            assert_eq!((is_personal(title), mask_personal(title.into()).as_str()), (true, title));
        }
    }

    #[test]
    fn a_plans_address_and_an_organisations_details_do_not() {
        for title in [
            "Bestemmingsplan Kerkstraat 12, 1234 AB Proefdorp",
            "Vragen aan griffie@proefdorp.example of 023-5113000",
            "Brief van de heer Voorbeeld over de begroting 2026 en verder",
            "Agenda 06-01-2026 19 uur",
            "scan_2026-06-12_14-30-00.pdf",
            "Protocol vertrouwelijke informatie",
            "Rapport (niet langer vertrouwelijk)",
            "Zienswijze, geanonimiseerd",
            "Tarieven paspoort en rijbewijs",
        ] {
            assert_eq!((is_personal(title), mask_personal(title.into()).as_str()), (false, title));
        }
    }
}
