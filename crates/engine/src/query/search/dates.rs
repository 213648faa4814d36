//! Dates as Dutch people type them. The day comes before the month, unless the year comes first.

use chrono::{Datelike, NaiveDate};
use ori_feed::When;

const MONTHS: [&[&str]; 12] = [
    &["januari", "january", "jan"],
    &["februari", "february", "feb", "febr"],
    &["maart", "march", "mrt", "mar"],
    &["april", "apr"],
    &["mei", "may"],
    &["juni", "june", "jun"],
    &["juli", "july", "jul"],
    &["augustus", "august", "aug"],
    &["september", "sep", "sept"],
    &["oktober", "october", "okt", "oct"],
    &["november", "nov"],
    &["december", "dec"],
];
/// Before a date these add nothing.
const LEADING: [&str; 23] = [
    "maandag",
    "dinsdag",
    "woensdag",
    "donderdag",
    "vrijdag",
    "zaterdag",
    "zondag",
    "ma",
    "di",
    "wo",
    "do",
    "vr",
    "za",
    "zo",
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
    "van",
    "op",
];
const NEAR_DAYS: [(&str, i64); 7] = [
    ("vandaag", 0),
    ("today", 0),
    ("gisteren", -1),
    ("yesterday", -1),
    ("eergisteren", -2),
    ("morgen", 1),
    ("tomorrow", 1),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct DatePattern {
    year: Option<i16>,
    month: u8,
    day: Option<u8>,
}

impl DatePattern {
    /// The first date in the text, the words that name it, and the other words.
    pub fn within(text: &str, today: When) -> Option<(Self, String, String)> {
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split_whitespace().map(|word| word.trim_matches([',', '.'])).collect();
        let spans = (0..words.len()).flat_map(|start| (1..=3).rev().map(move |length| start..start + length));
        let (pattern, span) =
            spans.into_iter().find_map(|span| Some((Self::of(words.get(span.clone())?, today)?, span)))?;
        let before = words[..span.start].iter().rposition(|word| !LEADING.contains(word)).map_or(0, |place| place + 1);
        Some((pattern, words[span.clone()].join(" "), [&words[..before], &words[span.end..]].concat().join(" ")))
    }

    fn of(words: &[&str], today: When) -> Option<Self> {
        if let Some((_, days)) = NEAR_DAYS.iter().find(|(name, _)| [*name] == words) {
            let date = today.date().checked_add_signed(chrono::Duration::days(*days))?;
            return Some(Self {
                year: Some(date.year() as i16),
                month: date.month() as u8,
                day: Some(date.day() as u8),
            });
        }
        let parts: Vec<&str> = words.iter().flat_map(|word| word.split(['-', '/', '.'])).collect();
        let named = |part: &str| (1..).zip(MONTHS).find(|(_, names)| names.contains(&part)).map(|(month, _)| month);
        let small = |part: &str| part.parse::<u8>().ok().filter(|_| part.len() <= 2);
        let long_year =
            |part: &str| part.parse::<i16>().ok().filter(|year| part.len() == 4 && (1800..2200).contains(year));
        let short_year = |part: &str| {
            small(part).filter(|_| part.len() == 2).map(|year| i16::from(year) + if year < 70 { 2000 } else { 1900 })
        };
        let year = |part: &str| long_year(part).or(short_year(part.trim_start_matches(['\'', '’'])));
        let month = |part: &str| named(part).or(small(part));
        // Two bare numbers are a date only as 14-1 or 14/1: "4.2" and "4 2" are agenda items.
        let is_joined = matches!(words, [word] if !word.contains('.'));
        let pattern = match parts[..] {
            [first, second, third] if long_year(first).is_some() => {
                Self { year: long_year(first), month: month(second)?, day: Some(small(third)?) }
            }
            [first, second, third] => {
                Self { year: Some(year(third)?), month: month(second)?, day: Some(small(first)?) }
            }
            [first, second] if long_year(second).is_some() => {
                Self { year: long_year(second), month: named(first).or(small(first).filter(|_| is_joined))?, day: None }
            }
            [first, second] => Self {
                year: None,
                month: named(second).or(small(second).filter(|_| is_joined))?,
                day: Some(small(first)?),
            },
            _ => return None,
        };
        // A leap year, if none is given.
        NaiveDate::from_ymd_opt(
            pattern.year.unwrap_or(2000).into(),
            pattern.month.into(),
            pattern.day.unwrap_or(1).into(),
        )
        .map(|_| pattern)
    }

    /// The ways in which a title may name it, folded. Two bare numbers may be anything, so they are not among them.
    pub fn spellings(self) -> Vec<String> {
        let padded = |number: u8| {
            if number < 10 { vec![number.to_string(), format!("0{number}")] } else { vec![number.to_string()] }
        };
        let names = MONTHS[usize::from(self.month) - 1].iter().map(|name| name.to_string());
        let (month, mut spellings) = (self.month, Vec::new());
        match (self.day, self.year) {
            (Some(day), Some(year)) => {
                for name in names.chain(padded(month)) {
                    let years = [year.to_string(), format!("{:02}", year % 100)];
                    spellings.extend(
                        padded(day).iter().flat_map(|day| years.clone().map(|year| format!("{day} {name} {year}"))),
                    );
                }
                spellings.extend([format!("{year} {month:02} {day:02}"), format!("{year}{month:02}{day:02}")]);
            }
            (Some(day), None) => {
                spellings.extend(names.flat_map(|name| padded(day).into_iter().map(move |day| format!("{day} {name}"))))
            }
            (None, year) => {
                spellings.extend(year.iter().flat_map(|year| names.clone().map(move |name| format!("{name} {year}"))))
            }
        }
        spellings
    }

    pub fn matches(self, when: When) -> bool {
        self.month == when.month
            && self.year.is_none_or(|year| year == when.year)
            && self.day.is_none_or(|day| day == when.day)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<String> {
        let (DatePattern { year, month, day }, _, rest) =
            DatePattern::within(text, When::parse("2026-03-01").unwrap())?;
        Some(format!("{}-{month}-{} {rest}", year.unwrap_or(0), day.unwrap_or(0)).trim().to_owned())
    }

    #[test]
    fn one_day_has_many_spellings() {
        let spellings = "4-3-2025|04/03/25|4.3.2025|4 3 2025|2025-03-04|4 maart 2025|4 MRT. '25|dinsdag 4 maart 2025|di 4-mrt-25|4 March 2025";
        for typed in spellings.split('|') {
            assert_eq!(read(typed).as_deref(), Some("2025-3-4"), "{typed}");
        }
    }

    #[test]
    fn a_date_may_lack_its_year_or_day_and_stand_among_words() {
        assert_eq!(read("raad van donderdag 29 feb besluiten").as_deref(), Some("0-2-29 raad besluiten"));
        assert_eq!(read("moties mei 2024").as_deref(), Some("2024-5-0 moties"));
        assert_eq!(read("14/1").as_deref(), Some("0-1-14"));
        assert_eq!(read("gisteren").as_deref(), Some("2026-2-28"));
    }

    #[test]
    fn other_numbers_are_no_dates() {
        for typed in ["begroting 2025", "punt 4.2", "bijlage 1 2", "31-2-2025", "2025-2028", "mei", "17249647", ""] {
            assert_eq!(read(typed), None, "{typed}");
        }
    }
}
