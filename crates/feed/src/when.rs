//! A published date or date-time, on Amsterdam's calendar.

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, Timelike};
use chrono_tz::Europe::Amsterdam;
use serde::{Deserialize, Serialize};

use crate::Millis;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct When {
    pub year: i16,
    pub month: u8,
    pub day: u8,
    /// The start of the day, unless it has a time.
    pub at: Millis,
    pub has_time: bool,
}

impl When {
    /// Of a time without a zone only the day counts.
    pub fn parse(text: &str) -> Option<Self> {
        if let Ok(moment) = DateTime::parse_from_rfc3339(text) {
            return Self::at(moment.timestamp_millis());
        }
        Self::on(text.trim().get(..10)?.parse().ok()?)
    }

    pub fn on(date: NaiveDate) -> Option<Self> {
        let start = date.and_time(NaiveTime::MIN).and_local_timezone(Amsterdam).earliest()?;
        Some(Self { has_time: false, ..Self::at(start.timestamp_millis())? })
    }

    pub fn at(at: Millis) -> Option<Self> {
        let date = DateTime::from_timestamp_millis(at)?.with_timezone(&Amsterdam).date_naive();
        Some(Self {
            year: date.year().try_into().ok()?,
            month: date.month() as u8,
            day: date.day() as u8,
            at,
            has_time: true,
        })
    }

    /// Such as `15-01-2026 19:30`, which reads the same in both languages.
    pub fn in_figures(self) -> String {
        let day = format!("{:02}-{:02}-{}", self.day, self.month, self.year);
        let time = DateTime::from_timestamp_millis(self.at).unwrap_or_default().with_timezone(&Amsterdam);
        if self.has_time { format!("{day} {:02}:{:02}", time.hour(), time.minute()) } else { day }
    }

    /// A day without a time lasts until its end.
    pub fn is_past(self, now: Millis) -> bool {
        if self.has_time { self.at <= now } else { Self::at(now).is_some_and(|now| self.date() < now.date()) }
    }

    pub fn date(self) -> NaiveDate {
        NaiveDate::from_ymd_opt(self.year.into(), self.month.into(), self.day.into()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_day_is_that_of_amsterdam() {
        let read = |text| When::parse(text).map(|when| (when.date().to_string(), when.has_time));
        assert_eq!(read("2025-12-31T23:30:00Z"), Some(("2026-01-01".into(), true)));
        assert_eq!(read("2025-12-31T23:30:00"), Some(("2025-12-31".into(), false)));
        assert_eq!(read("2025-12-31"), Some(("2025-12-31".into(), false)));
        assert_eq!([read("voorjaar 2025"), read("2025-02-30"), read("")], [None, None, None]);
    }
}
