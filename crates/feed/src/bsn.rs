//! Finding a citizen service number (BSN) in text: nine digits that pass its test, beside a word for it.

use std::ops::Range;

const WORDS: [&str; 10] = [
    "bsn",
    "b.s.n",
    "burgerservicen",
    "burgerservice n",
    "burgerservice-n",
    "burger service n",
    "sofinummer",
    "sofinr",
    "sofi-n",
    "sofi nummer",
];
/// One in eleven of these passes the test too.
const OTHER_NUMBERS: [&str; 9] = ["zaak", "dossier", "kenmerk", "kvk", "rsin", "rekening", "iban", "factuur", "btw"];
/// How many bytes the word may stand before the number, and after it.
const BEFORE: usize = 50;
const AFTER: usize = 25;
const ENCODED_SPACE: &[u8] = b"%20";
/// As an address and JSON write them.
const ESCAPED_SPACES: [&str; 4] = ["%20", "\\n", "\\r", "\\t"];

/// The same text, with stars for the digits of what may be a BSN.
pub fn mask_bsn(mut text: String) -> String {
    let digits = |number: Range<usize>| number.filter(|at| is_digit(text.as_bytes(), *at));
    for at in Vec::from_iter(bsns_in(&text).flat_map(digits)) {
        text.replace_range(at..=at, "*");
    }
    text
}

pub fn has_bsn(text: &str) -> bool {
    // Every text of a feed passes here. A BSN needs a label, and every label has one of these letters.
    let has_letter = text.bytes().any(|byte| matches!(byte.to_ascii_lowercase(), b'b' | b'f'));
    has_letter && text.bytes().filter(u8::is_ascii_digit).count() >= 9 && bsns_in(text).next().is_some()
}

/// Whether a member such as `"bsn": "111222333"` holds one, with its name for a label.
pub fn is_bsn_member(name: &str, value: &str) -> bool {
    eleven_proof(value.as_bytes(), 0).is_some() && has_bsn(&format!("{name}: {value}"))
}

/// A member's value, masked with its name for a label.
pub fn mask_bsn_in_member(name: &str, value: &str) -> String {
    mask_bsn(format!("{name}: {value}")).split_off(name.len() + ": ".len())
}

/// Not those of a space in an address.
fn is_digit(bytes: &[u8], at: usize) -> bool {
    bytes[at].is_ascii_digit() && !(1..=2).any(|back| at >= back && bytes[at - back..].starts_with(ENCODED_SPACE))
}

/// Where they stand.
pub fn bsns_in(text: &str) -> impl Iterator<Item = Range<usize>> {
    eleven_proof_numbers(text).filter(|number| is_called_bsn(text.as_bytes(), number))
}

/// With a label or without.
pub fn eleven_proof_numbers(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.as_bytes();
    let starts =
        (0..bytes.len().saturating_sub(8)).filter(|at| is_digit(bytes, *at) && (*at == 0 || !is_digit(bytes, at - 1)));
    starts.filter_map(|start| eleven_proof(bytes, start))
}

/// As far as it is needed to know the word. `text` is in lower case.
pub fn last_bsn_label(text: &str) -> Option<Range<usize>> {
    let places = WORDS.iter().flat_map(|word| text.match_indices(word)).map(|(at, word)| at..at + word.len());
    // So that "clubsnack" is no label.
    places.filter(|label| !text[..label.start].ends_with(char::is_alphabetic)).max_by_key(|label| label.start)
}

/// Nine digits, which may be grouped as in 1112.22.333.
fn eleven_proof(bytes: &[u8], start: usize) -> Option<Range<usize>> {
    let (mut at, mut sum) = (start, 0);
    for weight in [9, 8, 7, 6, 5, 4, 3, 2, -1] {
        if at > start && !bytes.get(at)?.is_ascii_digit() {
            let separators = [b".".as_slice(), b" ", b"-", ENCODED_SPACE];
            at += separators.iter().find(|each| bytes[at..].starts_with(each)).map_or(0, |each| each.len());
        }
        sum += weight * i32::from(bytes.get(at).filter(|byte| byte.is_ascii_digit())? - b'0');
        at += 1;
    }
    (sum > 0 && sum % 11 == 0 && !bytes.get(at).is_some_and(u8::is_ascii_digit)).then_some(start..at)
}

/// The label nearest before the number decides, and failing that one after it.
fn is_called_bsn(bytes: &[u8], number: &Range<usize>) -> bool {
    let lower = |part: &[u8]| {
        let text = String::from_utf8_lossy(part).to_ascii_lowercase();
        ESCAPED_SPACES.iter().fold(text, |text, space| text.replace(space, " "))
    };
    let before = lower(&bytes[number.start.saturating_sub(BEFORE)..number.start]);
    let after = lower(&bytes[number.end..bytes.len().min(number.end + AFTER)]);
    let last_label = |text: &str| last_bsn_label(text).map(|label| label.start);
    let other = OTHER_NUMBERS.iter().filter_map(|word| before.rfind(word)).max();
    let is_in_iban = before.as_bytes().last().is_some_and(u8::is_ascii_alphabetic)
        && !["bsn", "nr", "nummer"].iter().any(|label| before.ends_with(label));
    !is_in_iban && (last_label(&before) > other || (other.is_none() && last_label(&after).is_some()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bsn_is_masked_however_it_is_written() {
        for (text, masked) in [
            ("Bezwaar (BSN 111222333)", "Bezwaar (BSN *********)"),
            ("burgerservicenummer: 1112.22.333.", "burgerservicenummer: ****.**.***."),
            ("brief_bsn111222333.pdf", "brief_bsn*********.pdf"),
            ("brief_sofinr111222333.pdf", "brief_sofinr*********.pdf"),
            (r#""Bezwaar\nBSN:\t111222333""#, r#""Bezwaar\nBSN:\t*********""#),
            ("brief%20bsn%20111%20222%20333.pdf", "brief%20bsn%20***%20***%20***.pdf"),
            ("Zaak 2026-12, Sofinummer 111 222 333", "Zaak 2026-12, Sofinummer *** *** ***"),
            ("111222333 is het BSN van mevrouw Ünal", "********* is het BSN van mevrouw Ünal"),
        ] {
            assert_eq!(mask_bsn(text.into()), masked);
        }
    }

    #[test]
    fn a_members_name_is_a_label() {
        for (name, value, masked) in [
            ("bsn", "111222333", "*********"),
            ("Burgerservicenummer", "1112.22.333", "****.**.***"),
            ("zaaknummer", "111222333", "111222333"),
            ("bsn", "111222334", "111222334"),
        ] {
            assert_eq!((is_bsn_member(name, value), mask_bsn_in_member(name, value)), (masked != value, masked.into()));
        }
    }

    #[test]
    fn every_label_is_found() {
        for word in WORDS {
            assert!(has_bsn(&format!("{} 111222333", word.to_uppercase())), "{word}");
        }
    }

    #[test]
    fn other_numbers_are_left_alone() {
        for text in [
            "Zaaknummer 111222333",
            "Gebruik van het BSN, zaaknummer 111222333",
            "RSIN 111222333 (geen BSN)",
            "BSN-beleid, KvK 111222333",
            "BSN en NL91ABNA111222333",
            "BSN 111222334",
            "BSN 1112223330",
            "BSN 000000000",
            "Clubsnack 111222333",
            "Besluit 111222333",
        ] {
            assert_eq!(mask_bsn(text.into()), text);
        }
    }
}
