//! The stored format. Changing any type that is written here needs a new `FORMAT_VERSION` and a migration.

use std::collections::BTreeSet;
use std::io::{Read, Write};
use std::num::NonZeroU64;

use lz4_flex::frame::{BlockMode, BlockSize, FrameDecoder, FrameEncoder, FrameInfo};
use ori_feed::{AgendaLinks, Envelope, Key, Listing, Millis, PageKind, Record, Relation, Service};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use url::Url;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::lag_sample::{HeadPoll, LagSample};
use super::ledger::RowId;
use super::progress::Progress;
use super::tombstone::Tombstone;
use crate::check::marks_on;
use crate::check::page_findings::PageFindings;
use crate::check::verdict::FailingRules;
use crate::{Entered, Part, StoreError};

pub(super) const FORMAT_VERSION: u32 = 1;

/// Written with every commit, so that a list of feeds needs no ledger.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub organisation: Option<String>,
    pub entered: Entered,
    /// For the hashes that outlive content. It also tells a copy from an earlier one of the same feed.
    pub salt: u64,
    pub revision: u64,
    pub service_read_at: Millis,
    pub progress: Progress,
    pub page_findings: PageFindings,
    pub failing_rules: FailingRules,
    pub counts: Counts,
    pub ledger_pages: u32,
    pub segments: u32,
    /// The summed `LedgerPage::weight` of the last segment.
    pub tail_weight: u32,
    /// Segments that still hold content which the ledger withholds.
    pub unerased: BTreeSet<u32>,
    /// The stored size of all segments, and of the last one alone.
    pub bytes: u64,
    pub tail_bytes: u64,
    pub lag_samples: Vec<LagSample>,
    pub head_poll: Option<HeadPoll>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub records: u32,
    pub live: u32,
    pub retractions: u32,
    /// Resources that a whole snapshot lacked, without a retraction that we saw.
    pub disappeared: u32,
    /// Live resources that a snapshot lacked in such numbers that we wait for confirmation.
    pub doubted: u32,
    /// Records that depart from the contract's shapes.
    pub with_problems: u32,
}

/// What one commit added. The ledger in memory is a replay of these; a segment holds one or more.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct LedgerPage {
    pub seen_at: Millis,
    /// None if no page was read, as for the outcome of a census.
    pub request: Option<PageRequest>,
    pub is_second_read: bool,
    /// The feed's numbers start again after this.
    pub begins_era: bool,
    /// Rows that a second read found repaired, or broken.
    pub amendments: Vec<(RowId, Entry)>,
    pub entries: Vec<Entry>,
    pub presences: Vec<(Key, SnapshotPresence)>,
    /// Versions that a feed upstream turned out to have retracted.
    pub retracted_upstream: Vec<RowId>,
}

impl LedgerPage {
    pub fn weight(&self) -> u32 {
        (self.entries.len() + self.presences.len() + self.amendments.len() + self.retracted_upstream.len()) as u32
    }
}

/// Cursors are opaque, so the stored ones are the only way back to an old number.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PageRequest {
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

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// The record's number; for a record without one, that of the record before it.
    pub rank: u64,
    pub envelope: Envelope,
    pub marks: Vec<Mark>,
    pub links: Vec<Link>,
    /// A salted hash of its file's address.
    pub file: Option<NonZeroU64>,
}

impl Entry {
    pub fn of(record: &Record, rank: u64, salt: u64, now: Millis) -> Self {
        let own = record.envelope.key.as_ref().map_or("", |key| &key.organisatiecode);
        let links = record.references().map(|reference| {
            let organisation = reference.organisation.map(str::to_ascii_lowercase).filter(|code| code != own);
            let target = name_hash(organisation.as_deref().unwrap_or(own), &reference.id);
            Link { relation: reference.relation, target, organisation }
        });

        Self {
            rank,
            envelope: record.envelope.clone(),
            marks: marks_on(record, now),
            links: links.collect(),
            file: record.listing.file_url.as_ref().and_then(|address| file_hash(address, salt)),
        }
    }
}

/// What a rule noticed in a record's content, without the content.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub rule: String,
    pub field: String,
    /// It does not count before this moment.
    pub from: Option<Millis>,
}

/// A reference in a record's `data`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Link {
    pub relation: Relation,
    #[serde(with = "postcard::fixint::le")]
    pub target: u64,
    /// Set if it leads to another organisation.
    pub organisation: Option<String>,
}

pub(crate) fn file_hash(address: &str, salt: u64) -> Option<NonZeroU64> {
    NonZeroU64::new(xxh3_64_with_seed(address.as_bytes(), salt))
}

pub(crate) fn name_hash(code: &str, id: &str) -> u64 {
    xxh3_64_with_seed(id.as_bytes(), xxh3_64(code.as_bytes()))
}

/// What a census learnt about a resource that the copy already held.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum SnapshotPresence {
    Present,
    Doubted,
    Disappeared,
}

/// One per record in a segment's catalogue.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum CatalogueEntry {
    Held(ListFields),
    Erased(Tombstone),
}

/// What lists, search and agendas need of a [`Listing`].
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct ListFields {
    pub title: Option<String>,
    pub date: Option<String>,
    pub start: Option<String>,
    pub gremium: Option<String>,
    pub order: Option<String>,
    pub nest: Option<Box<AgendaLinks>>,
}

impl From<Listing> for ListFields {
    fn from(Listing { title, date, start, gremium, order, nest, .. }: Listing) -> Self {
        Self { title, date, start, gremium, order, nest }
    }
}

/// The version, the summary, and a checksum of both: a flipped bit could otherwise move the cursor unseen.
pub(crate) fn encode_summary(summary: &Summary) -> Vec<u8> {
    let mut bytes = serialise(&(FORMAT_VERSION, summary));
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

pub(crate) fn decode_summary(bytes: &[u8]) -> Result<Summary, StoreError> {
    let is_whole = bytes.split_last_chunk().is_some_and(|(rest, sum)| xxh3_64(rest).to_le_bytes() == *sum);
    match postcard::take_from_bytes::<u32>(bytes) {
        Ok((FORMAT_VERSION, rest)) if is_whole => postcard::from_bytes(rest).map_err(|_| damaged(Part::Summary)),
        Ok((version, _)) if version > FORMAT_VERSION => Err(StoreError::NewerFormat),
        _ => Err(damaged(Part::Summary)),
    }
}

/// One LZ4 frame with a checksum: a part other than the summary, or a pack of bodies.
pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    let plain = serialise(value);
    // Writer and reader both clear a whole block, which would be most of the cost of a small part.
    let block = if plain.len() <= 64 << 10 { BlockSize::Max64KB } else { BlockSize::Max256KB };
    let frame = FrameInfo::new().block_size(block).block_mode(BlockMode::Independent).content_checksum(true);
    let mut encoder = FrameEncoder::with_frame_info(frame, Vec::with_capacity(plain.len() / 3));
    encoder.write_all(&plain).expect("writing to memory cannot fail");
    encoder.finish().expect("writing to memory cannot fail")
}

pub(crate) fn decode<T: DeserializeOwned>(part: Part, stored: Option<Vec<u8>>) -> Result<T, StoreError> {
    let stored = stored.ok_or_else(|| damaged(part))?;
    let mut plain = Vec::with_capacity(stored.len() * 6);
    FrameDecoder::new(stored.as_slice()).read_to_end(&mut plain).map_err(|_| damaged(part))?;
    postcard::from_bytes(&plain).map_err(|_| damaged(part))
}

fn serialise(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, Vec::with_capacity(64 << 10)).expect("stored types have no unsized sequences")
}

pub(crate) fn damaged(part: Part) -> StoreError {
    StoreError::Damaged(part.name())
}
