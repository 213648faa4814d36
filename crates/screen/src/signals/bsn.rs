//! `bsn`. The detector is the one for titles. A page adds where a label may stand, and what else it may belong to.

use std::ops::Range;

use ori_feed::{bsns_in, eleven_proof_numbers, last_bsn_label};

use super::{digits, words};
use crate::layout::{Cell, Line, Place, overlap, places};

/// What a word for another number begins or ends with.
const OTHER_NUMBERS: [&str; 20] = [
    "nummer",
    "nr",
    "code",
    "kenmerk",
    "referentie",
    "zaak",
    "dossier",
    "kvk",
    "rsin",
    "btw",
    "iban",
    "rekening",
    "factuur",
    "telefoon",
    "bedrag",
    "totaal",
    "kosten",
    "budget",
    "aantal",
    "bijvoorbeeld",
];
const OTHER_WORDS: [&str; 7] = ["tel", "fax", "ref", "eur", "euro", "bijv", "zoals"];
/// They may follow the label as a part of it.
const NUMBER_WORDS: [&str; 3] = ["nummer", "nummers", "nr"];
/// Before the label, in a field's name.
const LEAD_INS: [&str; 9] = ["uw", "mijn", "het", "met", "naam", "en", "of", "your", "eigen"];
const NO_VALUE: [&str; 5] = ["onbekend", "geen", "n", "nvt", "idem"];
const LONGEST_LABEL: usize = 45;
/// A heading is looked for in no more.
const MOST_COLUMNS: usize = 32;

pub fn count(lines: &[Line], columns: &mut Columns) -> usize {
    columns.turn_page();
    let found = |place: Place| {
        let in_column = columns.follow(place);
        in_column.max(labelled(place))
    };
    places(lines).map(found).sum()
}

/// Those with a label in their own cell, in the one before it, or at the end of the line above.
fn labelled(place: Place) -> usize {
    if !place.text().bytes().any(|byte| byte.is_ascii_digit()) {
        return 0;
    }
    let value = value_at(place);
    let count_after = |label: &str| {
        let text = format!("{} {value}", plain_label(label, &value));
        bsns_in(&text)
            .filter(|number| number.start > text.len() - value.len() - 1 && is_its_label(&text, number))
            .count()
    };
    if eleven_proof_numbers(&value).next().is_none() {
        return 0;
    }
    let starts_with_number = value.trim_start_matches([':', ' ']).starts_with(|first: char| first.is_ascii_digit());
    let has_other_label_above = place.above().is_some_and(|above| {
        let is_aligned = (above.cell().across.start - place.cell().across.start).abs() < place.line().height;
        is_aligned && is_other_label(above.text()) && above.left().is_none_or(|left| digits(left.text()) == 0)
    });
    // Past a colon of its own, and past a stamp that lies over the number.
    let is_between =
        |left: &Place| left.text() == ":" || left.cell().overlap(&place.cell().across) > place.line().height;
    let left = std::iter::successors(place.left(), |left| left.left()).take(3).find(|left| !is_between(left));
    let beside = left.filter(|left| starts_with_number && !has_other_label_above && introduces(left.text(), &value));
    let may_go_on = left.is_none_or(|left| !is_other_label(left.text()) && words(&value).count() > 1);
    let sentence_above = place.above().filter(|above| may_go_on && above.text().split(' ').count() > 4);
    let label = beside.or(sentence_above).map_or("", Place::text);
    count_after(label).max(count_after(""))
}

/// The cell's text, mended where a number is cut in pieces or has lost its leading zero in a spreadsheet.
fn value_at(place: Place) -> String {
    let is_figures = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || b" .-".contains(&byte));
    let figures_at_end = |text: &str| digits(text.rsplit(char::is_alphabetic).next().unwrap_or_default());
    let mut value = place.text().to_owned();
    if value.len() == 8 && digits(&value) == 8 {
        return format!("0{value}");
    }
    let mut next = place.right();
    while let Some(piece) = next.filter(|next| is_figures(next.text()) && (1..9).contains(&figures_at_end(&value))) {
        value = format!("{value} {}", piece.text());
        next = piece.right();
    }
    if figures_at_end(&value) == 9 { plain_label(&value, "") } else { plain_label(place.text(), "") }
}

/// A form's "BSN/RSIN" is a BSN's label, unless the number is in the range of legal entities.
fn plain_label(text: &str, value: &str) -> String {
    if !text.contains(['/', '(']) && !text.contains(" of ") || digits(text) + digits(value) < 9 {
        return text.to_owned();
    }
    const OTHER: &str = "(?:rsin|kvk|btw|fiscaal)(?:[- ]?(?:nummer|nr))?";
    const OR: &str = r"(?:[- ]?(?:nummer|nr))? ?(?:/|of) ?";
    let either = pattern!("(?i)(?:bsn|burgerservice)", OR, OTHER, "|", OTHER, OR, "(?:bsn|burgerservicenummer)");
    let Some(label) = either.find(text) else { return text.to_owned() };
    let number = text[label.end()..].chars().chain(value.chars()).skip_while(|letter| !letter.is_ascii_digit());
    let is_entity = matches!(Vec::from_iter(number.take(2))[..], ['8', _] | ['0', '0']);
    either.replace(text, if is_entity { "RSIN" } else { "BSN" }).into_owned()
}

/// Whether a cell can be the label of the next one, rather than an item in a table of figures.
fn introduces(label: &str, value: &str) -> bool {
    let is_grouped_as_amount = value.split('.').all(|group| group.len() == 3);
    label.ends_with(':') || is_field_name(label) || !is_grouped_as_amount
}

/// Whether nothing between the label and the number says that the number is something else.
fn is_its_label(text: &str, number: &Range<usize>) -> bool {
    const REACH: usize = 80;
    let before = text[text.floor_char_boundary(number.start.saturating_sub(REACH))..number.start].to_ascii_lowercase();
    let start = number.start - before.len();
    if is_amount_or_code(text, number) {
        return false;
    }
    let is_labelled_after =
        || pattern!(r"(?i)^ ?(\(|is (het|mijn|uw|zijn|haar) )(bsn|burger)").is_match(&text[number.end..]);
    let Some(label) = last_bsn_label(&before) else { return is_labelled_after() };
    let between = text[start + label.end..number.start].trim_start_matches(char::is_alphabetic);
    // An empty field, and then the next one's name.
    let is_next_field = between.split_once(':').is_some_and(|(_, rest)| words(rest).any(|word| word != "nr"));
    let is_next_sentence = pattern!(r"[a-z)]{5}[.?!] ").is_match(between)
        || between.starts_with(". ") && digits(between) == 0 && words(between).count() > 1;
    is_labelled_after() || !(is_next_field || is_next_sentence || is_compound(between) || names_other_number(between))
}

/// Such as "BSN-beleid". `rest` follows the label.
fn is_compound(rest: &str) -> bool {
    let is_joined = rest.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    is_joined && words(rest).next().is_some_and(|word| !NUMBER_WORDS.contains(&word.as_str()))
}

fn is_amount_or_code(text: &str, number: &Range<usize>) -> bool {
    let (before, after) = (&text[..number.start], &text[number.end..]);
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_part = before.strip_suffix(['.', '/', '-']).is_some_and(|before| before.ends_with(is_digit));
    is_part
        || before.trim_end().ends_with(['€', '$'])
        || pattern!(r"^(,(\d\d?\b|-)|\.\d|[ .]?B\d\d| ?(?i:euro?\b|€))").is_match(after)
}

fn names_other_number(text: &str) -> bool {
    let is_other = |word: &str| {
        OTHER_WORDS.contains(&word)
            || OTHER_NUMBERS.iter().any(|other| word.ends_with(other) || (other.len() > 2 && word.starts_with(other)))
    };
    let is_own = |(place, word): &(usize, String)| *place == 0 && NUMBER_WORDS.contains(&word.as_str());
    words(text)
        .enumerate()
        .filter(|word| !is_own(word))
        .any(|(_, word)| is_other(&word) && last_bsn_label(&word).is_none())
}

fn is_other_label(text: &str) -> bool {
    text.len() <= LONGEST_LABEL && digits(text) == 0 && names_other_number(text) && !is_field_name(text)
}

/// Such as "BSN", "Uw burgerservicenummer:" or "BSN van de partner".
fn is_field_name(text: &str) -> bool {
    let may_hold_label = |pair: &[u8]| matches!(&[pair[0] | 0x20, pair[1] | 0x20], b"bs" | b"bu" | b"so" | b"b.");
    if text.len() > LONGEST_LABEL || !text.as_bytes().windows(2).any(may_hold_label) || digits(text) > 3 {
        return false;
    }
    let text = plain_label(text, "999999999").to_ascii_lowercase();
    let Some(label) = last_bsn_label(&text) else { return false };
    let rest = text[label.end..].trim_start_matches(char::is_alphabetic);
    let is_lead_in = |word: String| LEAD_INS.contains(&word.as_str()) || word.starts_with("burger") || word == "bsn";
    words(&text[..label.start]).all(is_lead_in)
        && words(rest).count() <= 4
        && !is_compound(rest)
        && !names_other_number(rest)
}

/// The columns under a label. A letterhead's field is a column of one value.
#[derive(Default)]
pub struct Columns(Vec<Column>);

struct Column {
    heading: Cell,
    /// The headings beside it.
    neighbours: [Option<Range<f32>>; 2],
    /// A value may be aligned otherwise than its heading, up to here.
    end: f32,
    found: usize,
}

impl Columns {
    /// A table may go on without its heading.
    fn turn_page(&mut self) {
        self.0.retain_mut(|column| std::mem::take(&mut column.found) > 1);
    }

    /// Takes the next cell, and counts its numbers that stand in a column.
    fn follow(&mut self, place: Place) -> usize {
        let mut found = 0;
        self.0.retain_mut(|column| {
            let own = column.numbers_at(place);
            (found, column.found) = (found.max(own), column.found + own);
            own > 0 || !column.ends_at(place.cell())
        });
        let has_value_beside = place.right().is_some_and(|right| digits(right.text()) >= 8);
        if self.0.len() < MOST_COLUMNS && is_field_name(place.text()) && !has_value_beside {
            self.0.retain(|column| !column.holds(&place.cell().across));
            self.0.push(Column::under(place));
        }
        found
    }
}

impl Column {
    fn under(place: Place) -> Self {
        let (heading, across) = (place.cell().clone(), |place: Place| place.cell().across.clone());
        let neighbours = [place.left().map(across), place.right().map(across)];
        let widest = heading.across.end + 4.0 * (heading.across.end - heading.across.start);
        let is_in_table = neighbours.iter().any(Option::is_some) && place.line().height > 1.0;
        let end =
            neighbours[1].as_ref().map_or(if is_in_table { widest } else { heading.across.end }, |next| next.start);
        Self { heading, neighbours, end, found: 0 }
    }

    fn holds(&self, across: &Range<f32>) -> bool {
        let own = self.heading.overlap(across);
        own > 0.0 && self.neighbours.iter().flatten().all(|neighbour| overlap(neighbour, across) < own)
    }

    fn numbers_at(&self, place: Place) -> usize {
        let cell = place.cell();
        let is_within = self.heading.across.start <= cell.across.start && cell.across.end <= self.end;
        if digits(&cell.text) == 0 || !is_within && cell.overlap(&self.heading.across) <= 0.0 {
            return 0;
        }
        let has_own_label = place.left().is_some_and(|left| left.text().ends_with(':') || is_other_label(left.text()));
        if has_own_label && self.found == 0 {
            return 0;
        }
        let value = if digits(&cell.text) == 8 { value_at(place) } else { cell.text.clone() };
        let is_bsn = |number: &Range<usize>| {
            let is_whole_cell = number.len() == value.len();
            let before = &value[value.floor_char_boundary(number.start.saturating_sub(LONGEST_LABEL))..number.start];
            let stands_in_it =
                if is_whole_cell { is_within || self.holds(&cell.across) } else { self.holds(&cell.place_of(number)) };
            // A column of another unit holds the whole cell, also its words.
            let is_sentence =
                words(&value).count() > 6 || (self.found == 0 && !before.is_empty() && self.neighbours == [None, None]);
            let labelled = format!("{} {}", plain_label(&self.heading.text, &value), &value[number.clone()]);
            stands_in_it
                && !is_sentence
                && !is_amount_or_code(&value, number)
                && !before.ends_with(char::is_alphabetic)
                && !names_other_number(before)
                && bsns_in(&labelled).next().is_some()
        };
        eleven_proof_numbers(&value).filter(is_bsn).count()
    }

    /// At the next label. Once it has shown itself to be a table's column, only at one for another number.
    fn ends_at(&self, cell: &Cell) -> bool {
        if cell.overlap(&self.heading.across) <= 0.0 {
            return false;
        }
        let is_text = || {
            let is_no_value = words(&cell.text).next().is_some_and(|word| NO_VALUE.contains(&word.as_str()));
            let is_remark = cell.text.starts_with(char::is_lowercase) && self.neighbours != [None, None];
            words(&cell.text).next().is_some() && !is_no_value && !is_remark && digits(&cell.text) < 8
        };
        is_other_label(&cell.text) || cell.text.ends_with(':') || (self.found < 2 && is_text())
    }
}
