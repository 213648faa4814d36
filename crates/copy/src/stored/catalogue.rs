//! A segment's catalogue: one entry for each of its records.

use ori_feed::Millis;
use serde::{Deserialize, Serialize};

use super::convert::{convert, convert_all, convert_boxed};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum CatalogueEntry {
    Held(ListFields),
    Erased(Tombstone),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ListFields {
    pub title: Option<String>,
    pub date: Option<String>,
    pub start: Option<String>,
    pub gremium: Option<String>,
    pub order: Option<String>,
    pub agenda_links: Option<Box<AgendaLinks>>,
    pub checksum: Option<u64>,
    pub is_cancelled: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct AgendaLinks {
    parents: Vec<String>,
    committee: Option<String>,
    agenda: Vec<NestedItem>,
    documents: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
struct NestedItem {
    depth: u8,
    id: Option<String>,
    title: Option<String>,
    order: Option<String>,
    documents: Vec<String>,
}

/// What stays of an erased record's listing: enough to recognise a pasted link, and nothing to read.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tombstone {
    /// Salted hashes of its addresses, with and without their host, and of the ids in them.
    pub(crate) addresses: Vec<u64>,
    pub(crate) ids: Vec<u64>,
    /// The one readable remainder: without it nobody can check that the file is gone too.
    pub file_url: Option<String>,
    pub file_is_binary: bool,
    /// When the file was seen to be gone, and its address dropped.
    pub file_gone_at: Option<Millis>,
}

convert!(
    ListFields =
        crate::ListFields { title, date, start, gremium, order, agenda_links: convert_boxed, checksum, is_cancelled }
);
convert!(AgendaLinks = ori_feed::AgendaLinks { parents, committee, agenda: convert_all, documents });
convert!(NestedItem = ori_feed::NestedItem { depth, id, title, order, documents });
