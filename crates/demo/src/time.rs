//! Moments are Unix milliseconds, and are published in UTC.

use chrono::{DateTime, Datelike, SecondsFormat, Utc};

pub const SECOND: i64 = 1000;
pub const MINUTE: i64 = 60 * SECOND;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

pub const OFFICE_DAY: i64 = 9 * HOUR;
const OFFICE_OPENS: i64 = 7 * HOUR;
const A_MONDAY: i64 = 4 * DAY;

fn utc(ms: i64) -> DateTime<Utc> {
    DateTime::from_timestamp_millis(ms).unwrap_or_default()
}

pub fn timestamp(ms: i64) -> String {
    utc(ms).to_rfc3339_opts(SecondsFormat::AutoSi, true)
}

pub fn date(ms: i64) -> String {
    utc(ms).date_naive().to_string()
}

pub fn year(ms: i64) -> i32 {
    utc(ms).year()
}

/// Such as "5 maart 2026".
pub fn dutch_date(ms: i64) -> String {
    #[rustfmt::skip]
    const MONTHS: [&str; 12] = [
        "januari", "februari", "maart", "april", "mei", "juni",
        "juli", "augustus", "september", "oktober", "november", "december",
    ];
    let moment = utc(ms);
    format!("{} {} {}", moment.day(), MONTHS[moment.month0() as usize], moment.year())
}

/// The reading at `ms` of a clock that runs only in office hours, Monday to Friday.
pub fn to_office_clock(ms: i64) -> i64 {
    let (weeks, in_week) = split(ms - A_MONDAY, 7 * DAY);
    let (days, in_day) = split(in_week, DAY);
    let this_week = days * OFFICE_DAY + (in_day - OFFICE_OPENS).clamp(0, OFFICE_DAY);
    weeks * 5 * OFFICE_DAY + this_week.min(5 * OFFICE_DAY)
}

pub fn from_office_clock(reading: i64) -> i64 {
    let (weeks, in_week) = split(reading, 5 * OFFICE_DAY);
    let (days, in_day) = split(in_week, OFFICE_DAY);
    A_MONDAY + (weeks * 7 + days) * DAY + OFFICE_OPENS + in_day
}

/// The last evening from Monday to Thursday that lies before the day of `ms`.
pub fn meeting_evening_before(ms: i64) -> i64 {
    const THURSDAY: i64 = 3;
    let (weeks, in_week) = split(ms - DAY - A_MONDAY, 7 * DAY);
    A_MONDAY + (weeks * 7 + (in_week / DAY).min(THURSDAY)) * DAY + 18 * HOUR
}

fn split(value: i64, unit: i64) -> (i64, i64) {
    (value.div_euclid(unit), value.rem_euclid(unit))
}
