//! Numbers, sizes, moments and durations. Times are those of Amsterdam.

use chrono::{DateTime, Datelike, NaiveDate, SecondsFormat, Timelike};
use chrono_tz::Europe::Amsterdam;
use chrono_tz::Tz;
use ori_engine::query::Month;
use ori_feed::{Millis, When};

use crate::Lang;

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;

impl Lang {
    pub fn number(self, number: impl Into<u64>) -> String {
        let digits = number.into().to_string();
        let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        groups.join(&self.thousands_separator())
    }

    /// Never 0% of some, nor 100% of nearly all.
    pub fn share(self, part: u32, whole: u32) -> String {
        match (u64::from(part) * 200 / u64::from(whole.max(1))).div_ceil(2) {
            0 if part > 0 => "<1%".into(),
            100 if part < whole => ">99%".into(),
            percent => format!("{percent}%"),
        }
    }

    /// Such as `a, b and 3 more`.
    pub fn first_few(self, items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
        let more = items.len().saturating_sub(most);
        let named = items.take(most).collect::<Vec<_>>().join(", ");
        if more == 0 { named } else { format!("{named} {}", self.and_more(more)) }
    }

    pub fn size(self, bytes: u64) -> String {
        match bytes {
            ..1_000_000 => format!("{} kB", bytes.div_ceil(1000)),
            _ => format!("{} MB", self.number((bytes + 500_000) / 1_000_000)),
        }
    }

    /// Such as `5 mrt 2026`.
    pub fn date(self, moment: Millis) -> String {
        self.calendar_date(local(moment).date_naive())
    }

    /// A published date or date-time in words, or as it stands if it is neither.
    pub fn published_date(self, text: &str) -> String {
        match (text.parse::<NaiveDate>(), DateTime::parse_from_rfc3339(text)) {
            (Ok(date), _) => self.calendar_date(date),
            (_, Ok(moment)) => self.date_time(moment.timestamp_millis()),
            _ => text.to_owned(),
        }
    }

    fn calendar_date(self, date: NaiveDate) -> String {
        format!("{} {} {}", date.day(), self.month_name(date.month0()), date.year())
    }

    pub fn month_name(self, month: Month) -> String {
        self.month_names().split(' ').nth(month as usize % 12).unwrap_or_default().to_owned()
    }

    /// Such as `mrt 2026`.
    pub fn month(self, month: Month) -> String {
        format!("{} {}", self.month_name(month), month / 12)
    }

    pub fn day(self, when: When) -> String {
        self.calendar_date(when.date())
    }

    /// Such as `donderdag 5 mrt 2026, 19:30`.
    pub fn weekday_and_time(self, when: When) -> String {
        let weekdays = self.weekday_names();
        let weekday =
            weekdays.split(' ').nth(when.date().weekday().num_days_from_monday() as usize).unwrap_or_default();
        format!("{weekday} {}", if when.has_time { self.date_time(when.at) } else { self.day(when) })
    }

    pub fn date_time(self, moment: Millis) -> String {
        let time = local(moment);
        format!("{}, {:02}:{:02}", self.date(moment), time.hour(), time.minute())
    }

    /// In the one unit that suits it, rounded down.
    pub fn duration(self, duration: Millis) -> String {
        match duration.max(0) as u64 / 1000 {
            seconds @ ..MINUTE => self.seconds(seconds),
            seconds @ ..HOUR => self.minutes(seconds / MINUTE),
            seconds if seconds < 2 * DAY => self.hours(seconds / HOUR),
            seconds => self.days(seconds / DAY),
        }
    }

    /// For evidence: with the next unit too, so that 119 minutes are not called an hour.
    pub fn exact_duration(self, duration: Millis) -> String {
        let seconds = duration.max(0) as u64 / 1000;
        let rest = match seconds {
            ..MINUTE => 0,
            MINUTE..HOUR => seconds % MINUTE,
            _ if seconds < 2 * DAY => seconds % HOUR / MINUTE * MINUTE,
            _ => seconds % DAY / HOUR * HOUR,
        };
        match rest {
            0 => self.duration(duration),
            _ => format!("{} {}", self.duration(duration), self.duration(rest as Millis * 1000)),
        }
    }

    pub fn ago(self, moment: Millis, now: Millis) -> String {
        match now - moment {
            // Clocks differ a little.
            -120_000..60_000 => self.just_now(),
            ahead @ ..0 => self.time_ahead(self.duration(-ahead)),
            past => self.time_ago(self.duration(past)),
        }
    }
}

/// When a day, given as `2026-03-29`, begins, and when the next one does.
pub fn day_bounds(day: &str) -> Option<(Millis, Millis)> {
    let date: NaiveDate = day.parse().ok()?;
    Some((When::on(date)?.at, When::on(date.succ_opt()?)?.at))
}

/// The day of a moment, as [`day_bounds`] takes it.
pub fn day_of(moment: Millis) -> String {
    local(moment).date_naive().to_string()
}

/// A moment on a Dutch clock, as `2026-03-29 14:30` or `29-3-2026 14.30`; or one with its own zone.
pub fn moment_of(text: &str) -> Option<Millis> {
    if let Ok(moment) = DateTime::parse_from_rfc3339(text) {
        return Some(moment.timestamp_millis());
    }
    let (day, time) = text.split_once([' ', 'T'])?;
    let (hour, minute) = time.trim().split_once([':', '.'])?;
    let [first, month, last] = Vec::from_iter(day.split('-'))[..] else { return None };
    // 05-03-26 could be either.
    let (year, day) = match (first.len(), last.len()) {
        (4, _) => (first, last),
        (_, 4) => (last, first),
        _ => return None,
    };
    let date = NaiveDate::from_ymd_opt(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?)?;
    let moment = date.and_hms_opt(hour.parse().ok()?, minute.parse().ok()?, 0)?;
    Some(moment.and_local_timezone(Amsterdam).earliest()?.timestamp_millis())
}

/// As [`moment_of`] and a browser's field take it.
pub fn minute_of(moment: Millis) -> String {
    format!("{}T{:02}:{:02}", day_of(moment), local(moment).hour(), local(moment).minute())
}

fn local(moment: Millis) -> DateTime<Tz> {
    DateTime::from_timestamp_millis(moment).unwrap_or_default().with_timezone(&Amsterdam)
}

pub fn rfc3339(moment: Millis) -> Option<String> {
    Some(DateTime::from_timestamp_millis(moment)?.to_rfc3339_opts(SecondsFormat::Secs, true))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_is_never_rounded_to_all_or_nothing() {
        let shares = [0, 1, 5, 333, 995, 1000].map(|part| Lang::Nl.share(part, 1000));
        assert_eq!(shares, ["0%", "<1%", "1%", "33%", ">99%", "100%"]);
    }

    #[test]
    fn numbers_are_grouped_by_language_also_in_messages() {
        assert_eq!(
            [Lang::Nl.number(1_234_567_u32), Lang::En.number(1000_u32), Lang::En.number(0_u32)],
            ["1.234.567", "1,000", "0"]
        );
        assert_eq!(
            [Lang::Nl.days(1), Lang::Nl.days(1500), Lang::En.days(1500)],
            ["1 dag", "1.500 dagen", "1,500 days"]
        );
    }

    #[test]
    fn a_duration_in_evidence_loses_no_hour() {
        let exact =
            [59, 600, 3870, 7140, 2 * 86_400, 3 * 86_400 - 1].map(|seconds| Lang::En.exact_duration(seconds * 1000));
        assert_eq!(
            exact,
            ["59 seconds", "10 minutes", "1 hour 4 minutes", "1 hour 59 minutes", "2 days", "2 days 23 hours"]
        );
    }

    #[test]
    fn a_long_list_is_cut_short() {
        let listed = |count: u32| Lang::En.first_few((0..count).map(|number| number.to_string()), 2);
        assert_eq!([1, 2, 5].map(listed), ["0", "0, 1", "0, 1 and 3 more"]);
    }

    #[test]
    fn times_are_those_of_amsterdam() {
        assert_eq!(Lang::Nl.published_date("2026-03-04T23:30:00Z"), "5 mrt 2026, 00:30");
        assert_eq!(Lang::En.published_date("2026-10-20T09:00:01Z"), "20 Oct 2026, 11:00");
        assert_eq!(Lang::En.published_date("2026-12-01"), "1 Dec 2026");
        assert_eq!(Lang::En.published_date("voorjaar"), "voorjaar");
    }

    #[test]
    fn the_day_that_summer_time_begins_has_23_hours() {
        let (start, end) = day_bounds("2026-03-29").unwrap();
        assert_eq!((Lang::En.date_time(start).as_str(), end - start), ("29 Mar 2026, 00:00", 23 * 3_600_000));
        assert_eq!(day_bounds("29-03-2026"), None);
    }

    #[test]
    fn a_moment_in_the_future_is_not_called_recent() {
        let ago = |seconds: i64| Lang::En.ago(0, seconds * 1000);
        assert_eq!(
            [ago(-30), ago(90), ago(47 * 3600), ago(-7200)],
            ["just now", "1 minute ago", "47 hours ago", "in 2 hours"]
        );
    }
}
