//! `identity-document`: the machine-readable lines of ICAO 9303, with right check digits.

use super::digits;
use crate::layout::{Line, places};

/// A date of birth, the sex and a date of expiry; each date with its check digit.
const DATES: usize = 15;
/// The document's number and its check digit.
const NUMBER: usize = 10;
const NATIONALITY: usize = 3;
/// On a card, the number follows the kind of document and the country on the line before.
const CARD_NUMBER_START: usize = 5;
const CARD_LINE: usize = 30;

pub fn count(lines: &[Line]) -> usize {
    if !places(lines).any(|place| digits(place.text()) >= 7 && place.text().contains(['<', '«', 'M', 'F'])) {
        return 0;
    }
    let letters = places(lines).flat_map(|place| place.text().chars()).filter(|letter| *letter != ' ');
    let text = Vec::from_iter(letters.map(|letter| u8::try_from(letter).unwrap_or(b'?')));
    let has_number = |dates: usize| {
        let number_before = |distance| dates.checked_sub(distance).is_some_and(|at| is_checked(&text[at..at + NUMBER]));
        let starts_card =
            |at: usize| b"IAC".contains(&text[at]) && is_checked(&text[at + CARD_NUMBER_START..][..NUMBER]);
        // A scan's text may have lost or gained some of the fillers.
        let mut card_starts = dates.saturating_sub(CARD_LINE + 4)..dates.saturating_sub(CARD_NUMBER_START + NUMBER);
        number_before(NUMBER + NATIONALITY) || card_starts.any(starts_card)
    };
    text.windows(DATES).enumerate().filter(|(at, dates)| are_dates(dates) && has_number(*at)).count()
}

fn are_dates(text: &[u8]) -> bool {
    let is_date =
        |date: &[u8]| date.iter().all(u8::is_ascii_digit) && &date[2..4] <= b"12".as_slice() && is_checked(date);
    b"MFX<".contains(&text[7]) && is_date(&text[..7]) && is_date(&text[8..]) && &text[10..12] != b"00"
}

/// Whether it ends in its check digit.
fn is_checked(field: &[u8]) -> bool {
    let value = |letter: u8| match letter {
        b'<' => Some(0),
        b'0'..=b'9' | b'A'..=b'Z' => char::from(letter).to_digit(36),
        _ => None,
    };
    let Some((check, rest)) = field.split_last() else { return false };
    let weighted =
        rest.iter().zip([7, 3, 1].into_iter().cycle()).map(|(letter, weight)| Some(value(*letter)? * weight));
    weighted.sum::<Option<u32>>().is_some_and(|sum| char::from(*check).to_digit(10) == Some(sum % 10))
}
