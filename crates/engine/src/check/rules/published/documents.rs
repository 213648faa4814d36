//! The live documents with their place on an agenda, for the rules on twins.

use std::collections::HashMap;

use crate::check::rules::kit::*;
use crate::index::{Entry, Published, Subject};

/// A meeting, and the place in its agenda of an item; None for the meeting as a whole.
pub(super) type AgendaPlace = (ResourceId, Option<usize>);

pub(super) struct Document<'a> {
    pub organisation: u32,
    pub entry: &'a Entry,
    pub place: Option<AgendaPlace>,
}

impl<'a> Document<'a> {
    /// Of its title, without a file's extension.
    pub fn words(&self) -> Vec<&'a str> {
        let mut words = Vec::from_iter(self.entry.words.split_whitespace());
        words.pop_if(|last| ["pdf", "doc", "docx"].contains(last));
        words
    }

    pub fn day(&self) -> Option<(i16, u8, u8)> {
        self.entry.when.map(|when| (when.year, when.month, when.day))
    }
}

/// The oldest first.
pub(super) fn live_documents(published: Published<'_>) -> Vec<Document<'_>> {
    let (ledger, mut places) = (published.ledger, HashMap::new());
    for meeting in published.meetings() {
        // The item at each depth above the present node.
        let mut above: Vec<usize> = Vec::new();
        for (place, node) in published.agenda(meeting).into_iter().enumerate() {
            above.truncate(node.depth.into());
            if let Subject::Resource(part) = node.subject {
                places.entry(part).or_insert((meeting, above.last().copied()));
            }
            above.push(place);
        }
    }
    let documents = published.entries().filter(|(resource, _)| ledger.type_of(*resource) == DOCUMENT);
    let document = |(resource, entry)| Document {
        organisation: ledger.resource(resource).0.organisation,
        entry,
        place: places.get(&resource).copied(),
    };
    documents.map(document).collect()
}
