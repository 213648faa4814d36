//! Each organisation's past meetings, for the rules on what is missing.

use std::collections::BTreeMap;

use chrono::{DateTime, Datelike};
use ori_feed::{Order, When};

use crate::check::rules::kit::*;
use crate::index::{Published, Subject};

/// A longer pause counts as this long.
const LONGEST_COUNTED: usize = 3650;

pub(super) struct PastMeeting {
    pub row: RowId,
    pub when: When,
    pub is_cancelled: bool,
    pub has_agenda: bool,
    /// The live ones.
    pub documents: usize,
}

/// By the organisation's code, the oldest first.
pub(super) fn past_meetings(published: Published<'_>, now: Millis) -> BTreeMap<&str, Vec<PastMeeting>> {
    let (ledger, mut by_organisation) = (published.ledger, BTreeMap::<_, Vec<_>>::new());
    for (meeting, entry) in published.meetings().filter_map(|meeting| Some((meeting, published.entry(meeting)?))) {
        let Some(when) = entry.when.filter(|when| when.at < now) else { continue };
        let types = Vec::from_iter(published.agenda(meeting).into_iter().filter_map(|node| match node.subject {
            Subject::Resource(part) => published.entry(part).map(|_| ledger.type_of(part)),
            Subject::Nested(_) => Some(AGENDA_ITEM),
            Subject::Absent { .. } => None,
        }));
        by_organisation.entry(ledger.organisation_of(meeting)).or_default().push(PastMeeting {
            row: entry.row,
            when,
            is_cancelled: entry.is_cancelled,
            has_agenda: types.contains(&AGENDA_ITEM),
            documents: types.iter().filter(|name| **name == DOCUMENT).count(),
        });
    }
    by_organisation.values_mut().for_each(|meetings| meetings.order_by_key(|meeting| meeting.when));
    by_organisation
}

/// Nine in ten of the pauses between these days are no longer. There must be two.
pub(super) fn usual_pause(days: &[i64]) -> usize {
    let mut pauses: Vec<usize> = days.windows(2).map(|pair| outside_recess(pair[0], pair[1])).collect();
    pauses.order();
    pauses[(pauses.len() - 1) * 9 / 10]
}

/// Councils do not meet in July and August.
pub(super) fn outside_recess(from: i64, to: i64) -> usize {
    let month = |day: i64| DateTime::from_timestamp_millis(day * DAY).map(|moment| moment.month());
    (from..to).take(LONGEST_COUNTED).filter(|day| !matches!(month(*day), Some(7 | 8))).count()
}

/// Since 1970, by Amsterdam's calendar.
pub(super) fn day_of(when: When) -> i64 {
    when.date().and_time(chrono::NaiveTime::MIN).and_utc().timestamp_millis() / DAY
}
