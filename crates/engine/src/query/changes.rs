//! What is new, changed or retracted since a moment: one line for each resource.

use std::cmp::Reverse;
use std::collections::HashMap;

use ori_copy::ledger::{Arrival, Ledger, ResourceId, ResourceStatus, RowId};
use ori_copy::{Store, StoreError, name_hash};
use ori_feed::{DERIVED_MEMBERS, Millis, Op, Order};
use serde::{Deserialize, Serialize};

use super::difference::{self, Change, Titles};
use super::{Item, Narrowing, Query, Range, Window};
use crate::feed_copy::{FeedCopy, IndexedCopy};

/// These change with every version, and say nothing about what did.
const STAMPS: [&str; 2] = ["gewijzigdop", "date_modified"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Since {
    /// By when the feed stored it.
    Published(Millis),
    /// By when this copy first saw it, so that nothing is missed that reached the feed late.
    Seen(Millis),
}

impl Since {
    pub fn moment(self) -> Millis {
        let (Self::Published(moment) | Self::Seen(moment)) = self;
        moment
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ChangeKind {
    New,
    /// The copy lacks the part of the history that would tell which.
    NewOrChanged,
    Republished,
    Changed,
    Retracted,
    Disappeared,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ChangeGroup {
    New,
    Changed,
    Retracted,
}

impl ChangeKind {
    pub fn group(self) -> ChangeGroup {
        match self {
            Self::New | Self::NewOrChanged | Self::Republished => ChangeGroup::New,
            Self::Changed => ChangeGroup::Changed,
            Self::Retracted | Self::Disappeared => ChangeGroup::Retracted,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChangeFilter {
    pub since: Since,
    /// Parts of the list that begin later, since the user has seen more of them.
    pub seen: Vec<SeenPart>,
    pub narrowing: Narrowing,
    pub group: Option<ChangeGroup>,
}

/// A list of changes that the user has looked at, with its filters.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeenPart {
    pub organisation: Option<String>,
    pub resource_type: Option<String>,
    pub group: Option<ChangeGroup>,
    /// Its [`Changes::read_until`].
    pub until: Millis,
}

impl SeenPart {
    fn has(&self, ledger: &Ledger, resource: ResourceId) -> bool {
        self.organisation.as_ref().is_none_or(|code| code == ledger.organisation_of(resource))
            && self.resource_type.as_ref().is_none_or(|name| name == ledger.type_of(resource))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChangesQuery {
    pub filter: ChangeFilter,
    pub range: Range,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Changes {
    /// The latest first.
    pub window: Window<ChangeRow>,
    /// New, changed and retracted, whichever group is chosen.
    pub totals: [u32; 3],
    /// When the copy last read the feed. What it reads later is not in this list.
    pub read_until: Millis,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChangeRow {
    pub item: Item,
    pub kind: ChangeKind,
    pub at: Millis,
    /// None unless it changed and the copy has both versions.
    pub fields: Option<Vec<Change>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    pub kind: ChangeKind,
    pub at: Millis,
    /// The version that it changed from.
    pub(super) before: Option<RowId>,
}

impl Query for ChangesQuery {
    type Answer = Changes;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Changes, StoreError> {
        let copy = copy.load_indexed().await?;
        let mut events = copy.events(&ChangeFilter { group: None, ..self.filter.clone() });
        let mut totals = [0; 3];
        events.iter().for_each(|(.., event)| totals[event.kind.group() as usize] += 1);
        events.retain(|(.., event)| self.filter.group.is_none_or(|group| group == event.kind.group()));
        let window = self.range.of(&events);
        let pairs = window.rows.iter().filter_map(|(_, row, event)| Some([event.before?, *row]));
        let bodies = copy.bodies_of(pairs.flatten()).await?;
        let row = |(resource, row, event): (_, _, Event)| {
            let title = |id: &str| {
                let mut named = copy.ledger().named(name_hash(copy.ledger().organisation_of(resource), id));
                named.find_map(|other| Some(copy.published.entry(other)?.title.as_deref()?.to_owned()))
            };
            let fields = event.fields(row, &bodies, &title);
            ChangeRow { item: copy.item(resource), kind: event.kind, at: event.at, fields }
        };
        Ok(Changes { window: window.map(row), totals, read_until: copy.progress().checked_at.unwrap_or_default() })
    }
}

impl Event {
    pub(super) fn fields(self, row: RowId, bodies: &HashMap<RowId, String>, titles: Titles) -> Option<Vec<Change>> {
        let mut changes = difference::in_words(bodies.get(&self.before?)?, bodies.get(&row)?, titles)?;
        let is_stamp = |change: &Change| {
            STAMPS.contains(&change.path.as_str()) || DERIVED_MEMBERS.iter().any(|name| change.path.starts_with(name))
        };
        if !changes.iter().all(is_stamp) {
            changes.retain(|change| !is_stamp(change));
        }
        Some(changes)
    }
}

impl<S: Store> IndexedCopy<'_, S> {
    /// Each with its resource's latest row.
    pub(super) fn events(&self, filter: &ChangeFilter) -> Vec<(ResourceId, RowId, Event)> {
        let (published, ledger) = (self.published, self.ledger());
        // Only once it has had the whole snapshot does a copy with part of the history know all that exists.
        let lacks_history = !self.progress().unseen(self.service().first_number()).is_empty();
        let last_unsure = ledger.rows.iter().rposition(|row| row.arrival == Arrival::Snapshot);
        let last_unsure = last_unsure.filter(|_| lacks_history && matches!(filter.since, Since::Published(_)));
        let wanted =
            (0..ledger.resources.len() as ResourceId).filter(|resource| filter.narrowing.admits(published, *resource));
        let mut events: Vec<_> = wanted
            .filter_map(|resource| {
                let row = ledger.resource(resource).1.current?;
                let mut event = unseen_event(ledger, resource, row, filter)?;
                if event.kind == ChangeKind::New && Some(ledger.arrivals(resource).last()? as usize) <= last_unsure {
                    event.kind = ChangeKind::NewOrChanged;
                }
                filter.group.is_none_or(|group| group == event.kind.group()).then_some((resource, row, event))
            })
            .collect();
        events.order_by_key(|(_, row, event)| Reverse((event.at, *row)));
        events
    }
}

fn unseen_event(ledger: &Ledger, resource: ResourceId, current: RowId, filter: &ChangeFilter) -> Option<Event> {
    let seen_until = |group: Option<ChangeGroup>| {
        let parts = filter.seen.iter().filter(|part| part.group == group && part.has(ledger, resource));
        parts.map(|part| Since::Seen(part.until)).max_by_key(|since| since.moment())
    };
    let since = seen_until(None).filter(|seen| seen.moment() >= filter.since.moment()).unwrap_or(filter.since);
    let found = event(ledger, resource, current, since)?;
    match seen_until(Some(found.kind.group())) {
        Some(later) if later.moment() >= since.moment() => event(ledger, resource, current, later),
        _ => Some(found),
    }
}

fn event(ledger: &Ledger, resource: ResourceId, current: RowId, since: Since) -> Option<Event> {
    let is_recent = |row| match since {
        Since::Published(moment) => ledger.published_at(row) >= moment,
        Since::Seen(moment) => ledger.page_of(row).seen_at > moment,
    };
    let status = ledger.resource(resource).1.status;
    if status == ResourceStatus::Disappeared {
        let at = ledger.last_seen_at(resource);
        return (at > since.moment()).then_some(Event { kind: ChangeKind::Disappeared, at, before: None });
    }
    if !is_recent(current) {
        return None;
    }
    let mut earlier = ledger.history(resource);
    earlier.retain(|row| ledger.row(*row).op != Op::Unknown && ledger.era().contains(row));
    let before = earlier.iter().rposition(|row| !is_recent(*row));
    let was_retracted = earlier[before.unwrap_or(0)..].iter().any(|row| ledger.row(*row).op.is_retraction());
    let portable = |row: RowId| ledger.row(row).prints().map(|prints| prints.portable);
    let (kind, before) = match before.map(|place| earlier[place]) {
        _ if status == ResourceStatus::Retracted => (ChangeKind::Retracted, None),
        _ if was_retracted => (ChangeKind::Republished, None),
        None => (ChangeKind::New, None),
        Some(before) if portable(before) == portable(current) => return None,
        before => (ChangeKind::Changed, before),
    };
    Some(Event { kind, at: ledger.published_at(current), before })
}
