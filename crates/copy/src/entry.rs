//! What goes into the ledger: a page, and an entry for each of its records.

use std::borrow::Cow;
use std::num::NonZeroU64;

use ori_feed::{Envelope, Key, Millis, PageKind, Record, Relation, Service};
use serde::{Deserialize, Serialize};
use url::Url;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::ledger::RowId;
use crate::{ListFields, Mark, SnapshotPresence};

/// What one commit added. The ledger in memory is a replay of these; a segment holds one or more.
#[derive(Debug, Clone, Default)]
pub struct LedgerPage {
    pub seen_at: Millis,
    /// None if no page was read, as for the outcome of a reconciliation.
    pub request: Option<PageRequest>,
    /// As that page gave it.
    pub head: Option<u64>,
    pub is_second_read: bool,
    /// The feed's numbers start again after this.
    pub begins_era: bool,
    /// Rows that a second read found repaired, or broken.
    pub amendments: Vec<(RowId, Entry)>,
    pub entries: Vec<Entry>,
    pub presences: Vec<(Key, SnapshotPresence)>,
    /// Versions that this feed has not retracted, and that are known from elsewhere to be retracted.
    pub retracted_upstream: Vec<RowId>,
}

impl LedgerPage {
    pub fn at(seen_at: Millis) -> Self {
        Self { seen_at, ..Self::default() }
    }

    /// What it adds to the cost of rewriting its segment.
    pub(crate) fn weight(&self) -> u32 {
        let items = self.entries.len() + self.presences.len() + self.amendments.len() + self.retracted_upstream.len();
        items.max(1) as u32
    }
}

/// Cursors are opaque, so the stored ones are the only way back to an old number.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PageRequest {
    pub kind: PageKind,
    pub cursor: Option<String>,
    pub limit: u32,
    /// The last number that the feed gave before this cursor.
    pub after: Option<u64>,
}

impl PageRequest {
    pub fn url(&self, service: &Service, organisation: Option<&str>) -> Url {
        service.page_url(self.kind, self.cursor.as_deref(), organisation, self.limit)
    }

    pub fn asks_the_same(&self, other: &Self) -> bool {
        (self.kind, &self.cursor, self.limit) == (other.kind, &other.cursor, other.limit)
    }
}

#[derive(Debug, Clone)]
pub struct Entry {
    /// The record's number; for a record without one, that of the record before it.
    pub rank: u64,
    pub envelope: Envelope,
    pub marks: Vec<Mark>,
    pub links: Vec<Link>,
    /// A salted hash of its file's address.
    pub file: Option<NonZeroU64>,
}

impl Entry {
    pub fn of(record: &Record, marks: Vec<Mark>, rank: u64, salt: u64) -> Self {
        let own = record.envelope.key.as_ref().map_or("", |key| &key.organisatiecode);
        let links = record.references().map(|reference| {
            let organisation = reference.organisation.map(str::to_ascii_lowercase).filter(|code| code != own);
            let target = name_hash(organisation.as_deref().unwrap_or(own), &reference.id);
            Link { relation: reference.relation, target, organisation }
        });
        Self {
            rank,
            envelope: record.envelope.clone(),
            marks,
            links: links.collect(),
            file: record.listing.file_url.as_ref().and_then(|address| file_hash(address, salt)),
        }
    }
}

/// A reference in a record's `data`.
#[derive(Debug, Clone)]
pub struct Link {
    pub relation: Relation,
    /// The [`name_hash`] of what it leads to.
    pub target: u64,
    /// Set if it leads to another organisation.
    pub organisation: Option<String>,
}

/// A record on its way into the copy. Letting go of each parsed record at once keeps the next one in the processor's
/// cache.
pub struct Incoming<'a> {
    /// Its rank is settled when it joins the ledger.
    pub(crate) entry: Entry,
    pub(crate) list_fields: ListFields,
    pub(crate) body: Cow<'a, str>,
}

impl<'a> Incoming<'a> {
    pub fn of(record: Record<'a>, marks: Vec<Mark>, salt: u64) -> Self {
        Self { entry: Entry::of(&record, marks, 0, salt), list_fields: record.listing.into(), body: record.body }
    }

    /// `text` is what it was parsed from.
    pub fn detach(self, text: &str) -> Detached {
        let other_body = (!std::ptr::eq(&*self.body, text)).then(|| self.body.into_owned());
        Detached { entry: self.entry, list_fields: self.list_fields, other_body }
    }
}

/// An [`Incoming`] that does not borrow its page, so that the two can wait for their turn together.
pub struct Detached {
    entry: Entry,
    list_fields: ListFields,
    other_body: Option<String>,
}

impl Detached {
    pub fn attach(self, text: &str) -> Incoming<'_> {
        Incoming {
            entry: self.entry,
            list_fields: self.list_fields,
            body: self.other_body.map_or(text.into(), Cow::Owned),
        }
    }
}

impl AsRef<Envelope> for Incoming<'_> {
    fn as_ref(&self) -> &Envelope {
        &self.entry.envelope
    }
}

pub fn file_hash(address: &str, salt: u64) -> Option<NonZeroU64> {
    NonZeroU64::new(xxh3_64_with_seed(address.as_bytes(), salt))
}

pub fn name_hash(code: &str, id: &str) -> u64 {
    xxh3_64_with_seed(id.as_bytes(), xxh3_64(code.as_bytes()))
}
