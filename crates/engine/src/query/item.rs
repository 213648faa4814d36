//! A resource as the clerk's lists show it, and how those lists are narrowed.

use ori_copy::Store;
use ori_copy::ledger::{ResourceId, ResourceStatus};
use ori_feed::{Key, Millis, Reason, When};
use serde::{Deserialize, Serialize};

use super::RecordRef;
use crate::basics::reference_to;
use crate::feed_copy::IndexedCopy;
use crate::index::Published;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Presence {
    Live,
    Retracted(Reason),
    /// Live in this feed, and erased from the copy because a retraction names it or a feed upstream has retracted it.
    Withheld,
    Disappeared,
    /// Referred to, and not in the feed.
    Missing,
    /// It is of an organisation that this copy does not cover.
    Elsewhere,
}

impl Presence {
    pub fn is_retracted(self) -> bool {
        matches!(self, Self::Retracted(_) | Self::Withheld | Self::Disappeared)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Item {
    pub key: Key,
    pub organisation_name: Option<String>,
    pub presence: Presence,
    /// Its latest record.
    pub record: Option<RecordRef>,
    pub title: Option<String>,
    pub when: Option<When>,
    pub gremium: Option<String>,
    pub is_cancelled: bool,
    /// The meeting that has it on its agenda.
    pub meeting: Option<Box<Item>>,
}

/// A resource must meet every condition that is set.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Narrowing {
    pub organisation: Option<String>,
    pub resource_type: Option<String>,
    /// A [`gremium_id`].
    pub gremium: Option<u32>,
    /// By the resource's own date.
    pub from: Option<Millis>,
    /// This moment itself is outside.
    pub until: Option<Millis>,
}

/// Stands for a body's name in a link, which may hold no content.
pub fn gremium_id(name: &str) -> u32 {
    xxhash_rust::xxh3::xxh3_64(name.as_bytes()) as u32
}

impl Narrowing {
    pub(super) fn admits(&self, published: Published, resource: ResourceId) -> bool {
        let at = || Some(published.entry(resource)?.when?.at);
        self.organisation.as_ref().is_none_or(|code| code == published.ledger.organisation_of(resource))
            && self.resource_type.as_ref().is_none_or(|name| name == published.ledger.type_of(resource))
            && self.from.is_none_or(|from| at().is_some_and(|at| at >= from))
            && self.until.is_none_or(|until| at().is_some_and(|at| at < until))
            && self.gremium.is_none_or(|wanted| published.gremium(resource).map(gremium_id) == Some(wanted))
    }
}

pub(super) fn presence(published: Published, resource: ResourceId) -> Presence {
    let state = published.ledger.resource(resource).1;
    match (state.status, state.current.map(|row| published.ledger.row(row))) {
        (ResourceStatus::Disappeared, _) => Presence::Disappeared,
        (ResourceStatus::Retracted, Some(row)) => Presence::Retracted(row.reason),
        (ResourceStatus::Live | ResourceStatus::Doubted, Some(row)) if row.withheld => Presence::Withheld,
        (ResourceStatus::Live | ResourceStatus::Doubted, _) => Presence::Live,
        _ => Presence::Missing,
    }
}

impl<S: Store> IndexedCopy<'_, S> {
    pub(super) fn item(&self, resource: ResourceId) -> Item {
        let meeting = self.published.meeting_of(resource).map(|meeting| self.lone_item(meeting).into());
        Item { meeting, ..self.lone_item(resource) }
    }

    fn lone_item(&self, resource: ResourceId) -> Item {
        let published = self.published;
        let ((name, state), entry) = (published.ledger.resource(resource), published.entry(resource));
        let key = published.ledger.key(name);
        Item {
            organisation_name: self.service().organisation(&key.organisatiecode).and_then(|entry| entry.name.clone()),
            key,
            presence: presence(published, resource),
            record: state.current.map(|row| reference_to(published.ledger, row)),
            title: entry.and_then(|entry| entry.title.as_deref()).map(str::to_owned),
            when: entry.and_then(|entry| entry.when),
            gremium: published.gremium(resource).map(str::to_owned),
            is_cancelled: entry.is_some_and(|entry| entry.is_cancelled),
            meeting: None,
        }
    }
}
