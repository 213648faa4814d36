//! The shape of what a feed holds: by month, type and organisation, with its silences.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use ori_copy::ledger::ResourceId;
use ori_copy::{Store, StoreError};
use ori_feed::{Millis, PageKind, When};
use serde::{Deserialize, Serialize};

use super::{Narrowing, Query};
use crate::check::plain_curl;
use crate::feed_copy::FeedCopy;

/// Other years are placeholders or slips of the pen, and would stretch the chart over millennia.
const PLAUSIBLE_YEARS: RangeInclusive<i16> = 1900..=2100;
/// A summer recess leaves two months empty.
const SHORTEST_SILENCE: u32 = 3;
/// Fewer resources than this, more than so many months before all others, are slips too.
const LEAST_FOR_A_START: u32 = 3;
const LONGEST_GAP_AFTER_STRAYS: u32 = 120;
const EXAMPLE_LIMIT: u32 = 1000;

/// Twelve times the year, plus the month from 0.
pub type Month = u32;

pub fn month_of(when: When) -> Month {
    when.year as Month * 12 + Month::from(when.month) - 1
}

/// Live resources by the month of their own date, or else of their meeting's.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Calendar {
    pub months: BTreeMap<Month, u32>,
    pub undated: u32,
}

impl Calendar {
    pub fn total(&self) -> u32 {
        self.undated + self.months.values().sum::<u32>()
    }

    pub fn reach(&self) -> Option<RangeInclusive<Month>> {
        Some(*self.months.first_key_value()?.0..=*self.months.last_key_value()?.0)
    }

    /// The runs of empty months, from the first filled one until `now`, that are longer than a recess.
    pub fn silences(&self, now: Month) -> impl Iterator<Item = RangeInclusive<Month>> {
        let filled = self.months.keys().copied();
        // What is planned for later leaves no gap behind it yet.
        let gaps = filled.clone().zip(filled.skip(1).chain([now])).map(move |(before, after)| (before, after.min(now)));
        gaps.filter(|(before, after)| after.saturating_sub(*before) > SHORTEST_SILENCE)
            .map(|(before, after)| before + 1..=after - 1)
    }

    fn add(&mut self, month: Option<Month>, count: u32) {
        *month.map_or(&mut self.undated, |month| self.months.entry(month).or_default()) += count;
    }

    fn undate_strays(&mut self) {
        let (mut so_far, mut start) = (0, None);
        for ((month, count), next) in self.months.iter().zip(self.months.keys().skip(1)) {
            so_far += count;
            if so_far < LEAST_FOR_A_START && next - month > LONGEST_GAP_AFTER_STRAYS {
                start = Some(*next);
            }
        }
        while let Some(stray) = self.months.first_entry().filter(|first| Some(*first.key()) < start) {
            self.undated += stray.remove();
        }
    }
}

/// What a system writes for an empty date is none.
fn is_plausible(when: &When) -> bool {
    let is_zero = matches!((when.year, when.month, when.day), (1900 | 1970, 1, 1) | (1969, 12, 31));
    PLAUSIBLE_YEARS.contains(&when.year) && !is_zero
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProfileQuery(pub Narrowing);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub calendar: Calendar,
    /// The largest first, like the organisations. Those that the feed declares are there even if it has none.
    pub types: Vec<(String, u32)>,
    pub organisations: Vec<OrganisationProfile>,
    /// The first and the last `storedAt` in the copy.
    pub stored: Option<(Millis, Millis)>,
    /// `curl` lines: for the first page of the snapshot, for that of the feed, and for what follows this copy.
    pub snapshot_command: String,
    pub history_command: String,
    pub onward_command: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct OrganisationProfile {
    pub code: String,
    pub name: Option<String>,
    pub calendar: Calendar,
}

impl Query for ProfileQuery {
    type Answer = Profile;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Profile, StoreError> {
        let copy = copy.load_indexed().await?;
        let (published, ledger, service, narrowing) = (copy.published, copy.ledger(), copy.service(), &self.0);
        let is_chosen = |chosen: &Option<String>, name: &str| chosen.as_ref().is_none_or(|chosen| chosen == name);
        let declared = service.resource_types.iter().filter(|name| is_chosen(&narrowing.resource_type, name));
        let mut types: BTreeMap<&str, u32> = declared.map(|name| (name.as_str(), 0)).collect();
        let codes = service.organisations.iter().map(|entry| entry.code.as_str());
        let declared = codes.filter(|code| copy.covers(code) && is_chosen(&narrowing.organisation, code));
        let mut organisations: BTreeMap<&str, Calendar> = declared.map(|code| (code, Calendar::default())).collect();
        let live = (0..ledger.resources.len() as ResourceId).filter(|resource| ledger.resource(*resource).1.is_live());
        for resource in live.filter(|resource| narrowing.admits(published, *resource)) {
            let date_of = |dated| published.entry(dated)?.when.filter(is_plausible);
            let month = date_of(resource).or_else(|| date_of(published.meeting_of(resource)?)).map(month_of);
            organisations.entry(ledger.organisation_of(resource)).or_default().add(month, 1);
            *types.entry(ledger.type_of(resource)).or_default() += 1;
        }
        let mut calendar = Calendar::default();
        for own in organisations.values_mut() {
            own.undate_strays();
            calendar.add(None, own.undated);
            own.months.iter().for_each(|(month, count)| calendar.add(Some(*month), *count));
        }
        let mut types: Vec<_> = types.into_iter().map(|(name, count)| (name.to_owned(), count)).collect();
        types.sort_by_key(|(_, count)| Reverse(*count));
        let described = |(code, calendar): (&str, _)| OrganisationProfile {
            code: code.to_owned(),
            name: service.organisation(code).and_then(|entry| entry.name.clone()),
            calendar,
        };
        let mut organisations: Vec<_> = organisations.into_iter().map(described).collect();
        organisations.sort_by_cached_key(|organisation| Reverse(organisation.calendar.total()));
        let stored = ledger.rows.iter().filter_map(|row| row.stored_at());
        let command = |kind, cursor| plain_curl(&service.page_url(kind, cursor, copy.organisation(), EXAMPLE_LIMIT));
        Ok(Profile {
            calendar,
            types,
            organisations,
            stored: stored.clone().min().zip(stored.max()),
            snapshot_command: command(PageKind::Snapshot, None),
            history_command: command(PageKind::Feed, None),
            onward_command: copy
                .progress()
                .bookmark
                .cursor
                .as_deref()
                .map(|cursor| command(PageKind::Feed, Some(cursor))),
        })
    }
}
