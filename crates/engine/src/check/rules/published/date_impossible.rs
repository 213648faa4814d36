use chrono::{NaiveDate, NaiveTime};

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "date-impossible",
    level: Level::Advice,
    actor: Actor::Supplier,
    any_protocol: true,
    promise: ["Datums en tijden kunnen kloppen", "Dates and times can be right"],
    wrong: [
        "Een stuk is gedateerd ver na zijn publicatie, of een tijd staat in de verkeerde tijdzone",
        "A document is dated long after it was published, or a time is in the wrong zone",
    ],
    matters: [
        "Het stuk staat op de verkeerde plek in elke lijst, of bezoekers komen uren te laat.",
        "The document stands in the wrong place in every list, or visitors come hours late.",
    ],
    contract: ["Een tijd heeft een tijdzone, en Z betekent UTC.", "A time has a zone, and Z means UTC."],
    fix: [
        "Verbeter de datum. Geef een Nederlandse kloktijd +01:00 of +02:00 mee, of reken haar om.",
        "Correct the date. Give a time on the Dutch clock +01:00 or +02:00, or convert it.",
    ],
    on_record: Some(on_record),
    judge: |evidence, hits| evidence.fail_marked_if_live(&RULE, hits),
    ..Rule::USUAL
};

const FURTHEST_AHEAD: Millis = 90 * DAY;

/// Of a record, one of its dates, and when it was seen.
type Test = fn(&Record, &str, Millis) -> bool;

fn on_record(record: &Record, seen_at: Millis) -> Option<Mark> {
    let (members, is_impossible): (&[&str], Test) = match record.envelope.key.as_ref()?.resource_type.as_str() {
        DOCUMENT => (&["datumingediend", "date_modified"], is_far_ahead),
        MEETING => {
            (&["aanvang", "geplandeaanvang", "start_date"], |record, start, _| is_clock_time_as_utc(record, start))
        }
        _ => return None,
    };
    let is_wrong =
        |name: &&&str| record.data.get(**name).as_str().is_some_and(|text| is_impossible(record, text, seen_at));
    members.iter().find(is_wrong).map(|name| RULE.mark(data_path(name)))
}

fn is_far_ahead(record: &Record, date: &str, seen_at: Millis) -> bool {
    let day = date.get(..10).and_then(|day| day.parse::<NaiveDate>().ok());
    let latest = record.envelope.stored_at.unwrap_or(seen_at).saturating_add(FURTHEST_AHEAD);
    day.is_some_and(|day| day.and_time(NaiveTime::MIN).and_utc().timestamp_millis() > latest)
}

/// The Dutch clock is never at UTC.
fn is_clock_time_as_utc(record: &Record, start: &str) -> bool {
    let is_utc = start.ends_with('Z') || start.ends_with("+00:00");
    let Some(time) = start.get(11..16).filter(|time| is_utc && *time != "00:00") else { return false };
    let title = record.listing.title.as_deref().unwrap_or_default().replace('.', ":");
    // A title that repeats the whole moment gives no clock time.
    title.split(|letter: char| !letter.is_ascii_digit() && letter != ':' && letter != 'T').any(|part| part == time)
}
