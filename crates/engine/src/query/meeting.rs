//! One meeting with its agenda, and whether all that it refers to is there.

use std::collections::{HashMap, HashSet};

use ori_copy::ledger::ResourceId;
use ori_copy::{Store, StoreError, name_hash};
use ori_feed::{AGENDA_ITEM, Key, Listing, MEETING, RECORDING};
use serde::{Deserialize, Serialize};

use super::item::presence;
use super::{Item, Presence, Query, RecordRef};
use crate::feed_copy::{FeedCopy, IndexedCopy};
use crate::index::{Node, Subject};

/// Each part counts once, however many items it is on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Completeness {
    pub items: u32,
    pub documents: u32,
    /// The meetings that are part of it.
    pub sessions: u32,
    pub missing: u32,
    pub retracted: u32,
    /// Of another organisation, so not checked.
    pub elsewhere: u32,
}

/// Answered with None for a meeting that the copy has never seen.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MeetingQuery(pub Key);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meeting {
    pub item: Item,
    pub listing: Listing,
    pub completeness: Completeness,
    /// In reading order. Empty for a meeting that is not live.
    pub parts: Vec<MeetingPart>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MeetingPart {
    pub depth: u8,
    pub key: Key,
    pub presence: Presence,
    /// None if it is missing, or only a part of the meeting's own record.
    pub record: Option<RecordRef>,
    pub listing: Listing,
}

impl Query for MeetingQuery {
    type Answer = Option<Meeting>;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Self::Answer, StoreError> {
        let copy = copy.load_indexed().await?;
        let published = copy.published;
        let Some(meeting) = published.ledger.find(&self.0).filter(|_| self.0.resource_type == MEETING) else {
            return Ok(None);
        };
        let nodes = if published.entry(meeting).is_some() { published.agenda(meeting) } else { Vec::new() };
        let held =
            nodes.iter().filter_map(|node| if let Subject::Resource(part) = node.subject { Some(part) } else { None });
        let rows = held.chain([meeting]).filter_map(|resource| Some(published.entry(resource)?.row));

        let (mut listings, mut ids) = (HashMap::new(), HashMap::new());
        for (row, body) in copy.bodies_of(rows).await? {
            let record = copy.service().protocol.parse_kept(&body);
            for reference in record.references() {
                let code = reference.organisation.unwrap_or(&self.0.organisatiecode).to_ascii_lowercase();
                ids.insert(name_hash(&code, &reference.id), reference.id.into_owned());
            }
            listings
                .insert(row, copy.service().with_web_page(record.listing, record.envelope.key.as_ref()).for_display());
        }
        let listing = |resource| {
            published.entry(resource).and_then(|entry| listings.get(&entry.row)).cloned().unwrap_or_default()
        };
        let key = |code: Option<&str>, resource_type: &str, id: Option<&str>| Key {
            organisatiecode: code.unwrap_or(&self.0.organisatiecode).to_owned(),
            resource_type: resource_type.to_owned(),
            bronidentificatie: id.unwrap_or_default().to_owned(),
        };
        let part = |&Node { depth, subject }| {
            let (key, record, listing) = match subject {
                Subject::Resource(resource) => {
                    let Item { key, record, .. } = copy.item(resource);
                    (key, record, listing(resource))
                }
                Subject::Nested(item) => {
                    let listing =
                        Listing { title: item.title.clone(), order: item.order.clone(), ..Listing::default() };
                    (key(None, AGENDA_ITEM, item.id.as_deref()), None, listing)
                }
                Subject::Absent { resource_type, hash, id, organisation } => (
                    key(organisation, resource_type, id.or(ids.get(&hash).map(String::as_str))),
                    None,
                    Listing::default(),
                ),
            };
            MeetingPart { depth, key, presence: copy.presence_of(subject), record, listing }
        };
        Ok(Some(Meeting {
            item: copy.item(meeting),
            listing: listing(meeting),
            completeness: copy.tally(&nodes),
            parts: nodes.iter().map(part).collect(),
        }))
    }
}

impl<S: Store> IndexedCopy<'_, S> {
    fn presence_of(&self, subject: Subject) -> Presence {
        match subject {
            Subject::Resource(resource) => presence(self.published, resource),
            Subject::Nested(_) => Presence::Live,
            Subject::Absent { organisation: Some(code), .. }
                if !self.covers(code) || self.service().organisation(code).is_none() =>
            {
                Presence::Elsewhere
            }
            Subject::Absent { .. } => Presence::Missing,
        }
    }

    pub(super) fn completeness(&self, meeting: ResourceId) -> Completeness {
        self.tally(&self.published.agenda(meeting))
    }

    fn tally(&self, nodes: &[Node]) -> Completeness {
        let (mut tally, mut seen) = (Completeness::default(), HashSet::new());
        for &Node { subject, .. } in
            nodes.iter().filter(|node| node.subject.identity().is_none_or(|identity| seen.insert(identity)))
        {
            let resource_type =
                if let Subject::Resource(resource) = subject { self.ledger().type_of(resource) } else { AGENDA_ITEM };
            match (self.presence_of(subject), resource_type) {
                (Presence::Live, AGENDA_ITEM) => tally.items += 1,
                (Presence::Live, MEETING) => tally.sessions += 1,
                (Presence::Live, RECORDING) => {}
                (Presence::Live, _) => tally.documents += 1,
                (Presence::Missing, _) => tally.missing += 1,
                (Presence::Elsewhere, _) => tally.elsewhere += 1,
                _ => tally.retracted += 1,
            }
        }
        tally
    }
}
