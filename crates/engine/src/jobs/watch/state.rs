//! All that a watch must remember across a restart: what it saw, which alerts are open, and who has yet to hear of them.

use std::collections::{BTreeMap, BTreeSet};

use ori_feed::Millis;
use ori_import::feed_list::Entry;
use serde::{Deserialize, Serialize};

use super::Settings;
use super::alerts::{Cause, Event, Happening, causes};
use super::feed::FeedState;

pub const STATE_FORMAT: u32 = 1;
/// So many are kept after everyone has heard of them.
const RECENT_EVENTS: usize = 200;
/// A run without a channel, such as one by hand, costs that channel no alert. After this many it is forgotten.
const MOST_MISSED: u32 = 10_000;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub format: u32,
    /// Tells this watch's events from those of another, or of one that began anew.
    pub id: u64,
    /// By the line of the list, or the id of the copy.
    pub(super) feeds: BTreeMap<String, FeedState>,
    /// Each with the id of the event that opened it.
    open: Vec<(Cause, u64)>,
    /// Oldest first.
    events: Vec<Event>,
    last_event: u64,
    /// By channel.
    outboxes: BTreeMap<String, Outbox>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Outbox {
    waiting: BTreeSet<u64>,
    /// How many events there have been since the channel was last in use.
    missed: Option<u32>,
}

impl State {
    /// `id` must be random.
    pub fn new(id: u64) -> Self {
        Self {
            format: STATE_FORMAT,
            id,
            feeds: BTreeMap::new(),
            open: Vec::new(),
            events: Vec::new(),
            last_event: 0,
            outboxes: BTreeMap::new(),
        }
    }

    /// Names the channels of this run. A new one first hears of the alerts that are open.
    pub fn set_channels(&mut self, channels: &[String]) {
        for outbox in self.outboxes.values_mut() {
            outbox.missed.get_or_insert(0);
        }
        for channel in channels {
            let new = || Outbox { waiting: self.open.iter().map(|(_, id)| *id).collect(), missed: None };
            self.outboxes.entry(channel.clone()).or_insert_with(new).missed = None;
        }
    }

    /// Oldest first.
    pub fn waiting(&self, channel: &str) -> Vec<Event> {
        let ids = self.outboxes.get(channel).into_iter().flat_map(|outbox| &outbox.waiting);
        ids.filter_map(|id| self.event(*id)).cloned().collect()
    }

    pub fn delivered(&mut self, channel: &str, events: &[Event]) {
        if let Some(outbox) = self.outboxes.get_mut(channel) {
            outbox.waiting.retain(|id| events.iter().all(|event| event.id != *id));
        }
    }

    /// Summed over the channels that are in use.
    pub fn undelivered(&self) -> usize {
        self.outboxes.values().filter(|outbox| outbox.missed.is_none()).map(|outbox| outbox.waiting.len()).sum()
    }

    /// The events that opened them, oldest first.
    pub fn open_alerts(&self) -> impl Iterator<Item = &Event> {
        self.open.iter().filter_map(|(_, id)| self.event(*id))
    }

    /// Newest first.
    pub fn recent_events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().rev().take(RECENT_EVENTS)
    }

    fn event(&self, id: u64) -> Option<&Event> {
        self.events.binary_search_by_key(&id, |event| event.id).ok().map(|place| &self.events[place])
    }

    /// Opens and closes alerts by what the visits have seen.
    pub(super) fn conclude(&mut self, list: &[Entry], settings: &Settings, now: Millis) {
        let open = BTreeSet::from_iter(self.open.iter().map(|(cause, _)| cause.clone()));
        let before = causes(&self.feeds, settings, |cause| open.contains(cause));
        self.forget_all_but(list);
        let mut current = causes(&self.feeds, settings, |cause| open.contains(cause));
        for (cause, id) in std::mem::take(&mut self.open) {
            if current.remove(&cause).is_some() {
                self.open.push((cause, id));
            } else if let Some(opening) = self.event(id) {
                let is_dropped =
                    before.contains_key(&cause) || self.feeds.values().any(|feed| feed.has_dropped(&cause));
                let happening = if is_dropped { Happening::Dropped } else { Happening::Closed };
                self.record(Event { at: now, happening, ..opening.clone() });
            }
        }
        for (cause, alert) in current {
            let id = self.record(Event { id: 0, at: now, happening: Happening::Opened, alert });
            self.open.push((cause, id));
        }

        self.outboxes.retain(|_, outbox| outbox.missed.is_none_or(|missed| missed < MOST_MISSED));
        let waiting = self.outboxes.values().flat_map(|outbox| &outbox.waiting);
        let needed = BTreeSet::from_iter(waiting.chain(self.open.iter().map(|(_, id)| id)).copied());
        let first_recent = self.last_event.saturating_sub(RECENT_EVENTS as u64);
        self.events.retain(|event| event.id > first_recent || needed.contains(&event.id));
    }

    /// Gives it its id.
    fn record(&mut self, event: Event) -> u64 {
        self.last_event += 1;
        self.events.push(Event { id: self.last_event, ..event });
        for outbox in self.outboxes.values_mut() {
            outbox.waiting.insert(self.last_event);
            outbox.missed = outbox.missed.map(|missed| missed + 1);
        }
        self.last_event
    }

    fn forget_all_but(&mut self, list: &[Entry]) {
        let (mut next, mut kept) = (Vec::from_iter(list.iter().map(Entry::to_string)), BTreeSet::new());
        // A line that has changed may lead to the same feed, once it has been looked up.
        if !next.iter().all(|line| self.feeds.contains_key(line)) {
            return;
        }
        while let Some(name) = next.pop() {
            if let Some(feed) = self.feeds.get(&name).filter(|_| kept.insert(name.clone())) {
                next.extend(feed.leads_to.iter().map(|id| id.0.clone()));
            }
        }
        self.feeds.retain(|name, _| kept.contains(name));
    }
}

impl FeedState {
    /// Whether the cause has left this feed's sight, without being seen to be over.
    fn has_dropped(&self, cause: &Cause) -> bool {
        match cause {
            Cause::Resource(key) => self.closed_by_user.contains(key) || self.lost.contains(key),
            Cause::Organisation(_, code) => self.unlisted.contains(code),
            _ => false,
        }
    }
}
