//! From a code or a name, however it is spelled, to an organisation of a feed.

use ori_feed::{ORGANISATION_KINDS, Organisation, Service};

use crate::basics::fold;

const LETTERS_PER_SLIP: usize = 5;
const MOST_SLIPS: usize = 2;
const MAX_SUGGESTIONS: usize = 10;
/// Words that are written in two ways.
const SHORT_FORMS: [(&str, &str); 5] =
    [(" aan den ", " ad "), (" a d ", " ad "), (" sint ", " st "), (" noord holland ", " nh "), (" aas ", " aa ")];
/// An official name, and the one that it goes by.
const OTHER_NAMES: [(&str, &str); 4] = [
    ("sgravenhage", "denhaag"),
    ("shertogenbosch", "denbosch"),
    ("nuenengerwenennederwetten", "nuenen"),
    ("kaagenbrasssem", "kaagenbraassem"),
];
/// These tell namesakes apart, as in "Bergen (NH.)".
const PROVINCE_ENDINGS: [&str; 7] = ["nh", "zh", "l", "o", "z", "gld", "limburg"];

/// A name without case, accents or punctuation, and the kind of organisation that it starts or ends with.
#[derive(PartialEq)]
struct PlainName {
    name: String,
    kind: Option<&'static str>,
}

impl PlainName {
    fn of(text: &str) -> Self {
        let mut words = String::from(" ");
        fold(text, &mut words);
        let words = SHORT_FORMS.iter().fold(words, |words, (long, short)| words.replace(long, short));
        let mut words = Vec::from_iter(words.split_whitespace());
        let is_at_an_end = |kind: &&str| words.len() > 1 && [words.first(), words.last()].contains(&Some(kind));
        let kind = ORGANISATION_KINDS.into_iter().find(is_at_an_end);
        words.retain(|word| Some(*word) != kind);
        let name = words.concat();
        let usual = OTHER_NAMES.iter().find(|(official, _)| *official == name);
        Self { name: usual.map_or(name.clone(), |(_, usual)| (*usual).to_owned()), kind }
    }

    /// Its code counts too, since that may be a name.
    fn all_of(entry: &Organisation) -> impl Iterator<Item = Self> {
        let kind = ORGANISATION_KINDS.into_iter().find(|kind| entry.kind.as_deref() == Some(kind));
        let names = entry.name.iter().chain([&entry.code]).map(|name| Self::of(name));
        names.map(move |plain| Self { kind: kind.or(plain.kind), ..plain })
    }

    fn is_of(&self, entry: &Organisation) -> bool {
        let is_it = |own: Self| own.name == self.name && own.kind.zip(self.kind).is_none_or(|(own, kind)| own == kind);
        !self.name.is_empty() && Self::all_of(entry).any(is_it)
    }

    fn without_province(&self) -> impl Iterator<Item = Self> {
        let shorter = PROVINCE_ENDINGS.iter().filter_map(|ending| self.name.strip_suffix(ending));
        shorter.map(|name| Self { name: name.to_owned(), kind: self.kind })
    }
}

/// A code of the contract, from a TOOI address or a municipality's number too.
fn as_code(text: &str) -> String {
    let end = text.trim().trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    let code = end.replace(' ', "").to_lowercase();
    code.trim_start_matches("gm").parse::<u16>().map_or(code, |number| format!("gm{number:04}"))
}

/// Those that the text may mean.
pub fn organisations_called<'a>(all: &'a [Organisation], asked: &str) -> Vec<&'a Organisation> {
    let those = |is_it: &dyn Fn(&Organisation) -> bool| Vec::from_iter(all.iter().filter(|entry| is_it(entry)));
    let (asked, code, plain) = (asked.trim(), as_code(asked), PlainName::of(asked));
    if let Some(exact) = all.iter().find(|entry| entry.code == asked) {
        return vec![exact];
    }
    let mut by_code =
        those(&|entry| (entry.code == code && entry.kind.is_none()) || entry.cbs_code.as_ref() == Some(&code));
    // A city's districts share its code, and start with its name.
    if let Some(city) =
        by_code.iter().copied().find(|city| by_code.iter().all(|other| other.code.starts_with(&city.code)))
    {
        by_code = vec![city];
    }
    if !by_code.is_empty() {
        return by_code;
    }
    let mut by_name = those(&|entry| plain.is_of(entry));
    if by_name.is_empty() && asked.contains('(') {
        return those(&|entry| plain.without_province().any(|shorter| shorter.is_of(entry)));
    }
    // A province and its capital: the one whose code is that name.
    if by_name.iter().any(|entry| entry.code == code) {
        by_name.retain(|entry| entry.code == code);
    }
    let has_province = |entry: &Organisation| {
        let ending = entry.name.as_deref().and_then(|name| name.rsplit_once([' ', '(']));
        let is_province = |ending: &str| PROVINCE_ENDINGS.contains(&PlainName::of(ending).name.as_str());
        ending.is_some_and(|(start, ending)| is_province(ending) && PlainName::of(start).name == plain.name)
    };
    by_name.extend(those(&has_province));
    by_name
}

/// Takes what only one organisation goes by.
pub(super) fn listed_code(service: &Service, asked: &str) -> Option<String> {
    if let [sole] = organisations_called(&service.organisations, asked)[..] { Some(sole.code.clone()) } else { None }
}

/// Those that it fits, or else those that have it in their name.
pub(super) fn similar(service: &Service, asked: &str) -> Vec<Organisation> {
    let mut found = organisations_called(&service.organisations, asked);
    if found.is_empty() {
        found = organisations_like(&service.organisations, asked);
    }
    found.into_iter().take(MAX_SUGGESTIONS).cloned().collect()
}

/// Those that have the text in their name, first the ones that start with it; or else those that a typing slip fits.
pub(crate) fn organisations_like<'a>(all: &'a [Organisation], asked: &str) -> Vec<&'a Organisation> {
    let wanted = PlainName::of(asked).name;
    let has_it = |entry: &&Organisation| PlainName::all_of(entry).any(|own| own.name.contains(&wanted));
    let starts_so = |entry: &&Organisation| PlainName::all_of(entry).any(|own| own.name.starts_with(&wanted));
    let (first, others): (Vec<_>, Vec<_>) = all.iter().filter(has_it).partition(starts_so);
    let slips = (wanted.len() / LETTERS_PER_SLIP).min(MOST_SLIPS);
    let is_near = |own: PlainName| {
        own.name.len().abs_diff(wanted.len()) <= slips && strsim::osa_distance(&own.name, &wanted) <= slips
    };
    match [first, others].concat() {
        _ if wanted.is_empty() => Vec::new(),
        none if none.is_empty() => all.iter().filter(|entry| PlainName::all_of(entry).any(is_near)).collect(),
        found => found,
    }
}

/// Whether two feeds with different kinds of code mean the same organisation.
pub(crate) fn is_same_organisation(one: &Organisation, other: &Organisation) -> bool {
    let municipality = |entry: &Organisation| {
        entry.cbs_code.clone().or_else(|| {
            (as_code(&entry.code) == entry.code && entry.code.starts_with("gm")).then(|| entry.code.clone())
        })
    };
    match (municipality(one), municipality(other)) {
        _ if one.code == other.code => true,
        (Some(one), Some(other)) => one == other,
        _ => PlainName::all_of(one).any(|name| name.is_of(other)),
    }
}

/// The code by which another feed knows this organisation. Of a city and its districts, the city's.
pub(crate) fn counterpart(entry: &Organisation, others: &[Organisation]) -> Option<String> {
    let codes = others.iter().filter(|other| is_same_organisation(entry, other)).map(|other| &other.code);
    codes.min_by_key(|code| (**code != entry.code, code.len())).cloned()
}
