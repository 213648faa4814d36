//! The meetings by date, and what belongs to none of them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use ori_copy::ledger::ResourceId;
use ori_copy::{Store, StoreError};
use ori_feed::{Millis, Order};
use serde::{Deserialize, Serialize};

use super::{Completeness, Item, Narrowing, Query, Range, Window, gremium_id};
use crate::feed_copy::FeedCopy;
use crate::index::Published;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MeetingsQuery {
    pub narrowing: Narrowing,
    pub range: Range,
    /// Gives the page that has the last meeting before this moment, whatever the range's offset. A council may have
    /// planned a whole year ahead.
    pub around: Option<Millis>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meetings {
    /// The latest first, and those without a date last.
    pub window: Window<(Item, Completeness)>,
    /// The bodies of the chosen organisation, and the chosen body.
    pub gremia: BTreeSet<String>,
}

impl Query for MeetingsQuery {
    type Answer = Meetings;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Meetings, StoreError> {
        let copy = copy.load_indexed().await?;
        let published = copy.published;
        let (selected, mut range) = (meetings(published, &self.narrowing), self.range);
        if let Some(moment) = self.around {
            let is_later = |meeting: &ResourceId| {
                published.entry(*meeting).and_then(|entry| entry.when).is_some_and(|when| when.at > moment)
            };
            let place = selected.partition_point(is_later).min(selected.len().saturating_sub(1)) as u32;
            range.offset = place - place % range.count.max(1);
        }
        let of_organisation = Narrowing { organisation: self.narrowing.organisation.clone(), ..Narrowing::default() };
        let theirs = published.meetings().filter(|meeting| of_organisation.admits(published, *meeting));
        let mut gremia: BTreeSet<&str> = theirs.filter_map(|meeting| published.gremium(meeting)).collect();
        let is_chosen = |name: &&str| Some(gremium_id(name)) == self.narrowing.gremium;
        let others = published.meetings().filter(|_| self.narrowing.gremium.is_some());
        gremia.extend(others.filter_map(|meeting| published.gremium(meeting)).find(is_chosen));
        Ok(Meetings {
            window: range.of(&selected).map(|meeting| (copy.item(meeting), copy.completeness(meeting))),
            gremia: gremia.into_iter().map(str::to_owned).collect(),
        })
    }
}

/// The last meeting that was held, and the next one.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NearestMeetingsQuery {
    pub organisation: Option<String>,
    pub now: Millis,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NearestMeetings {
    pub last: Option<(Item, Completeness)>,
    pub next: Option<(Item, Completeness)>,
}

impl Query for NearestMeetingsQuery {
    type Answer = NearestMeetings;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<NearestMeetings, StoreError> {
        let copy = copy.load_indexed().await?;
        let published = copy.published;
        let narrowing = Narrowing { organisation: self.organisation.clone(), ..Narrowing::default() };
        let dated =
            published.meetings().filter(|meeting| narrowing.admits(published, *meeting)).filter_map(|meeting| {
                let when = published.entry(meeting).filter(|entry| !entry.is_cancelled)?.when?;
                // A session is shown through the meeting that it is part of.
                (!published.is_session(meeting)).then_some((when, meeting))
            });
        let (past, coming): (Vec<_>, Vec<_>) = dated.partition(|(when, _)| when.is_past(self.now));
        let shown = |(_, meeting)| (copy.item(meeting), copy.completeness(meeting));
        Ok(NearestMeetings { last: past.into_iter().max().map(shown), next: coming.into_iter().min().map(shown) })
    }
}

/// The live resources that are on no live meeting's agenda, the latest first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LooseQuery {
    pub narrowing: Narrowing,
    pub range: Range,
}

impl Query for LooseQuery {
    type Answer = Window<Item>;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Self::Answer, StoreError> {
        let copy = copy.load_indexed().await?;
        Ok(self.range.of(&loose(copy.published, &self.narrowing)).map(|resource| copy.item(resource)))
    }
}

pub(super) fn meetings(published: Published, narrowing: &Narrowing) -> Vec<ResourceId> {
    latest_first(published, narrowing, published.meetings())
}

pub(super) fn loose(published: Published, narrowing: &Narrowing) -> Vec<ResourceId> {
    let resources = published.entries().map(|(resource, _)| resource);
    latest_first(published, narrowing, resources.filter(|resource| published.is_loose(*resource)))
}

fn latest_first(
    published: Published,
    narrowing: &Narrowing,
    resources: impl Iterator<Item = ResourceId>,
) -> Vec<ResourceId> {
    let mut selected: Vec<_> = resources.filter(|resource| narrowing.admits(published, *resource)).collect();
    selected.order_by_key(|resource| Reverse((published.entry(*resource).and_then(|entry| entry.when), *resource)));
    selected
}
