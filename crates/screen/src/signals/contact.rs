//! `contact-details`: a private person's name together with a home address, mobile number, date of birth or IBAN.

use std::collections::HashSet;
use std::ops::Range;

use super::{digits, words};
use crate::layout::{Cell, Line, Place, places_in};

const ROLES: &str = r"(?i)\b(wethouder|burgemeester|\w*raads(lid|leden)|statenlid|commissielid|gedeputeerde|dijkgraaf|\w*griffier?|\w*secretaris|\w*voorzitter|fractie\w*|portefeuillehouder|behandeld|behandelaar|contactpersoon|steller|opsteller|auteur|inlichtingen|informatie|\w*ambtenaar|\w*adviseur|\w*medewerk(er|ster)|\w*manager|\w*leider|\w*co.rdinator|directeur|woordvoerder|advocaat|notaris|makelaar|architect|afdeling|team|functie)\b";
const ORGANISATIONS: &str = r"(?i)\b(gemeente|provincie|waterschap|ministerie|stichting|vereniging|\w*bedrijf|\w*bureau|\w*kantoor|b\.?v|v\.?o\.?f|kvk|postbus|\w*(bezoek|post|vestigings)adres|stadhuis|gemeentehuis|t\.a\.v)\b| n\.v\b";
const PLANS: &str = r"(?i)\b(\w*locatie|percee?l\w*|\w*plan|\w*project|\w*vergunning|\w*bouw(en)?|betreft|onderwerp|pand|kadastr\w+|aan|voor|nabij|op)\b";
const DATE: &str = r"(\d\d?[-/. ]\d\d?[-/. ]|\d\d? [a-zA-Z]{3,9}\.? )(19[2-9]|20[0-4])\d\b";
const SURNAME: &str = r"((van|de|den|der|ten|ter|te|het|'t|in|el|al|op) ){0,3}[A-ZÀ-Þ][a-zà-ž]+";
/// A name without a title or initials is known by one of these.
const FIRST_NAMES: &str = "Jan|Piet|Pieter|Peter|Kees|Klaas|Henk|Hans|Johan|Johannes|Willem|Wim|Gerrit|Cornelis|Dirk|Jeroen|Mark|Bas|Daan|Tim|Tom|Thomas|Sander|Erik|Frank|Paul|Rob|Martijn|Joost|Lars|Sem|Bram|Ruben|Mohamed|Mohammed|Ahmed|Mehmet|Ali|Maria|Anna|Anne|Johanna|Elisabeth|Els|Ingrid|Monique|Linda|Sandra|Esther|Marieke|Anouk|Sanne|Lisa|Emma|Sophie|Julia|Eva|Lotte|Femke|Fatima|Karin|Petra|Annemarie|Saskia|Marjan|Laura";
/// How far a name may stand from its detail, in bytes.
const REACH: usize = 160;
const LINES_ABOVE: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Address,
    /// One that is said to be a home.
    Home,
    Other,
}

/// The number of persons.
pub fn count(lines: &[Line]) -> usize {
    let (mut names, mut table, mut rows) = (HashSet::new(), None, 0);
    for (number, line) in lines.iter().enumerate() {
        // A row may have only a unit or a dash.
        let is_row =
            || line.cells.len() > 1 || line.cells.iter().all(|cell| words(&cell.text).all(|word| word.len() <= 3));
        table = People::headed_by(line).or(table.filter(|_| is_row()));
        if let Some(table) = &table {
            rows += usize::from(table.lists_person(line));
            continue;
        }
        if !line.cells.iter().any(|cell| may_hold_detail(&cell.text)) {
            continue;
        }
        for place in places_in(lines, number).filter(|place| may_hold_detail(place.text())) {
            if !details(&with_label(place)).is_empty() || has_postcode(place.text()) {
                names.extend(private_names(&passage(place)));
            }
        }
        if line.cells.len() > 2 {
            names.extend(private_names(&line.text()));
        }
    }
    names.len() + rows
}

/// Much quicker than the patterns, which most lines never meet.
fn may_hold_detail(text: &str) -> bool {
    let count = digits(text);
    let is_postcode = |at: &[u8]| {
        let letters = if at[4] == b' ' { &at[5..7] } else { &at[4..6] };
        at[..4].iter().all(u8::is_ascii_digit) && letters.iter().all(u8::is_ascii_uppercase)
    };
    let has_year = || text.contains("19") || text.contains("20");
    (count > 0 && text.contains("won") | text.contains("woon"))
        || (count >= 4 && format!("{text} ").as_bytes().windows(7).any(is_postcode))
        || (count >= 10 && (text.contains("06") || text.contains("31") || text.contains("NL")))
        || (count >= 5 && has_year() && (text.len() <= 30 || text.contains("eb")))
}

fn has_postcode(text: &str) -> bool {
    pattern!(r"\b[1-9]\d{3} ?[A-Z]{2}\b").is_match(text)
}

/// A form has its labels in a column of their own.
fn with_label(place: Place) -> String {
    let is_label = |left: &Place| {
        let is_known = || {
            pattern!(
                r"(?i)naam|adres|straat|postcode|plaats|geboor|tel|mobiel|iban|rekening|functie|door|persoon|locatie"
            )
            .is_match(left.text())
        };
        left.text().len() <= 30 && digits(left.text()) == 0 && (left.text().ends_with(':') || is_known())
    };
    match place.left().filter(is_label) {
        Some(label) => format!("{}: {}", label.text().trim_end_matches(':'), place.text()),
        None => place.text().to_owned(),
    }
}

/// The block of lines that the cell is in, down to the next line.
fn passage(place: Place) -> String {
    let mut block = Vec::from_iter(std::iter::successors(Some(place), |place| place.above()).take(LINES_ABOVE + 1));
    block.reverse();
    Vec::from_iter(block.into_iter().chain(place.below()).map(with_label)).join("\n")
}

fn details(text: &str) -> Vec<(Detail, Range<usize>)> {
    let has = |parts: &[&str]| parts.iter().any(|part| text.contains(part));
    let mut found = Vec::new();
    let mut add = |detail, pattern: &regex_lite::Regex, is_real: fn(&str) -> bool| {
        found.extend(pattern.find_iter(text).filter(|each| is_real(each.as_str())).map(|each| (detail, each.range())));
    };
    if text.as_bytes().windows(2).any(|two| two.iter().all(u8::is_ascii_uppercase)) {
        const POSTCODE: &str =
            r"\b\d{1,4}[- ]?[a-zA-Z]?[,\s]+(\(|te |in |(?i:postcode)[a-z /]*:? )?[1-9]\d{3} ?[A-Z]{2}\b";
        add(Detail::Address, pattern!(POSTCODE), |_| true);
    }
    if has(&["won", "woon", "Woon"]) {
        add(
            Detail::Home,
            pattern!(r"\b(?i:wonende?|woonachtig|woont?|woonadres)\b[^\d.;]{0,40}[A-Z][a-zà-ž]+ \d{1,4}"),
            |_| true,
        );
    }
    if has(&["06", "31"]) {
        let is_no_date = |number: &str| !pattern!(r"^06[-. ]\d\d[-. ](19|20)\d\d[-. ]").is_match(number);
        add(Detail::Other, pattern!(r"(\+31|\b0031|\b0)[- ]?(\(0\) ?)?6\)?( - |[- .])?(\d[- .]?){7}\d\b"), is_no_date);
    }
    if has(&["NL"]) {
        add(Detail::Other, pattern!(r"\bNL ?\d\d ?[A-Z]{4}( ?\d){10}\b"), is_private_account);
    }
    if has(&["geb", "Geb"]) {
        add(Detail::Other, pattern!(r"\b[Gg]eb(oren|oortedatum|\.)[^\d]{0,35}", DATE), |_| true);
    }
    found
}

/// By its check digits. The two banks of the public sector have no private clients.
fn is_private_account(iban: &str) -> bool {
    let iban = iban.replace(' ', "");
    let values = iban[4..].chars().chain(iban[..4].chars()).filter_map(|letter| letter.to_digit(36));
    let rest = values.fold(0, |rest, value| (rest * if value < 10 { 10 } else { 100 } + value) % 97);
    rest == 1 && !["BNGH", "NWAB"].contains(&&iban[4..8])
}

fn names(text: &str) -> impl Iterator<Item = Range<usize>> {
    const INITIALS: &str = r"([A-Z]\. ?){1,4}";
    const TITLE: &str = r"\b(?i:de heer|heer|dhr\.?|mevrouw|mevr\.?|mw\.?|fam\.|familie|ondergetekende,?|(achter|voor)?naam( [a-z ]{1,20})?:)\s";
    let name =
        pattern!("(", TITLE, "(", INITIALS, r"|[A-Z][a-z]+ )?|\b", INITIALS, r"|\b(", FIRST_NAMES, ") )", SURNAME);
    // Streets are named after people, and "B.V." looks like initials.
    let is_person =
        |name: &str| !pattern!(r"(straat|laan|weg|plein|singel|kade|park|school)$|^[BN]\.V\.").is_match(name);
    name.find_iter(text).filter(move |name| is_person(name.as_str())).map(|name| name.range())
}

/// Their surnames.
fn private_names(text: &str) -> Vec<String> {
    let details = details(text);
    if details.is_empty() {
        return Vec::new();
    }
    let names = Vec::from_iter(names(text));
    let owner = |(detail, at): (Detail, Range<usize>)| {
        let before = names.iter().rfind(|name| name.end <= at.start && at.start - name.end <= REACH);
        // "IBAN ... t.n.v. J. Jansen", and "Ik woon aan ...", which is signed below.
        let is_named_after = |name: &&Range<usize>| {
            let between = text.get(at.end..name.start);
            between.is_some_and(|between| {
                detail == Detail::Home || between.contains("t.n.v") || between.contains("name van")
            })
        };
        let name =
            names.iter().find(is_named_after).filter(|_| detail != Detail::Home || before.is_none()).or(before)?;
        is_private(text, name, detail, &at)
            .then(|| text[name.clone()].rsplit(' ').next().unwrap_or_default().to_owned())
    };
    details.into_iter().filter_map(owner).collect()
}

fn is_private(text: &str, name: &Range<usize>, detail: Detail, at: &Range<usize>) -> bool {
    let between = &text[name.end.min(at.end)..name.start.max(at.start)];
    let line_start = text[..name.start].rfind('\n').map_or(0, |at| at + 1);
    let lead_in = &text[text.floor_char_boundary(name.start.saturating_sub(35)).max(line_start)..name.start];
    let lead_in = lead_in.rsplit(". ").next().unwrap_or_default();
    // In a block of short lines, the one above the name says whose it is.
    let above = text[..line_start].lines().next_back().filter(|above| above.len() <= 45 && lead_in.len() <= 12);
    let after = text[name.end.max(at.end)..].split(['\n', '.']).next().unwrap_or_default();
    let after = &after[..after.floor_char_boundary(30)];
    let says = |pattern: &regex_lite::Regex, parts: &[&str]| parts.iter().any(|part| pattern.is_match(part));
    let is_official = says(pattern!(ROLES), &[lead_in, between, above.unwrap_or_default(), after]);
    let is_organisation = says(pattern!(ORGANISATIONS), &[between, above.unwrap_or_default()])
        || text[line_start..name.start].to_lowercase().contains("t.a.v");
    let is_elsewhere = detail == Detail::Address && (says(pattern!(PLANS), &[between]) || words(between).count() > 8);
    !is_official && (detail == Detail::Home || !is_organisation) && !is_elsewhere
}

/// A table with a column of names.
struct People {
    are_private: bool,
    /// Where the heading over the dates of birth stands.
    births: Option<Range<f32>>,
    has_addresses: bool,
}

impl People {
    fn headed_by(line: &Line) -> Option<Self> {
        let is_heading =
            line.cells.len() > 1 && line.cells.iter().all(|cell| cell.text.len() <= 30 && digits(&cell.text) == 0);
        if !is_heading || !line.cells.iter().any(|cell| cell.text.contains("aam") || cell.text.contains("AAM")) {
            return None;
        }
        let headings = Vec::from_iter(line.cells.iter().flat_map(|cell| words(&cell.text)));
        let has = |known: &[&str]| headings.iter().any(|word| known.iter().any(|known| word.starts_with(known)));
        let is_birth = |cell: &&Cell| pattern!(r"(?i)\bgeb(oorte(d|\b)|oren|\.? ?dat)").is_match(&cell.text);
        let births = line.cells.iter().find(is_birth).map(|cell| cell.across.clone());
        let has_addresses = has(&["adres", "woonadres", "postcode"]);
        let has_details = births.is_some() || has_addresses || has(&["tel", "mobiel", "iban", "rekening"]);
        let are_private = !has(&[
            "functie",
            "rol",
            "fractie",
            "partij",
            "afdeling",
            "organisatie",
            "bedrijf",
            "kvk",
            "locatie",
            "plan",
            "project",
        ]);
        (has(&["naam", "achternaam"]) && has_details).then_some(Self { are_private, births, has_addresses })
    }

    /// A row of a list of schools has an address too, so only a date of birth does without a person's name.
    fn lists_person(&self, line: &Line) -> bool {
        // Also a date without separators, or as a spreadsheet's count of days.
        let is_date_under =
            |heading| line.cells.iter().any(|cell| cell.overlap(heading) > 0.0 && digits(&cell.text) >= 5);
        let has_birth_in_column = line.cells.len() > 1 && self.births.as_ref().is_some_and(is_date_under);
        if !self.are_private || !(has_birth_in_column || line.cells.iter().any(|cell| may_hold_detail(&cell.text))) {
            return false;
        }
        let text = line.text();
        let has_birth = has_birth_in_column
            || (self.births.is_some() && pattern!(DATE, r"|\b(19[2-9]|20[0-4])\d-\d\d-\d\d").is_match(&text));
        let has_address = self.has_addresses && has_postcode(&text);
        let has_other = details(&text).iter().any(|(detail, _)| *detail == Detail::Other);
        let is_person = !pattern!(ROLES).is_match(&text) && !pattern!(ORGANISATIONS).is_match(&text);
        is_person && (has_birth || ((has_address || has_other) && names(&text).next().is_some()))
    }
}
