//! The stored format. Changing any type that is written here needs a new `FORMAT_VERSION` and a migration.

use std::collections::BTreeSet;
use std::io::{Read, Write};

use lz4_flex::frame::{BlockMode, BlockSize, FrameDecoder, FrameEncoder, FrameInfo};
use ori_feed::{Envelope, Key, Listing, Millis, PageKind, Problem};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::progress::Progress;
use super::remnant::Remnant;
use crate::{Entered, Part, StoreError};

const FORMAT_VERSION: u32 = 1;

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
    pub counts: Counts,
    pub ledger_pages: u32,
    pub segments: u32,
    /// The summed `LedgerPage::weight` of the last segment.
    pub tail_weight: u32,
    /// Segments that still hold content which the ledger withholds.
    pub unswept: BTreeSet<u32>,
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
    pub problems: Vec<Problem>,
    pub entries: Vec<Entry>,
    pub sightings: Vec<(Key, Sighting)>,
}

impl LedgerPage {
    pub fn weight(&self) -> u32 {
        (self.entries.len() + self.sightings.len()) as u32
    }
}

/// Cursors are opaque, so the stored ones are the only way back to an old number.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct PageRequest {
    pub kind: PageKind,
    pub cursor: Option<String>,
    pub limit: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// The record's number; for a record without one, that of the record before it.
    pub rank: u64,
    pub envelope: Envelope,
}

/// What a census learnt about a resource that the copy already held.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Sighting {
    Present,
    Doubted,
    Disappeared,
}

/// One per record in a segment's catalogue.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Slot {
    Held(Listing),
    Erased(Remnant),
}

pub(crate) fn encode_summary(summary: &Summary) -> Vec<u8> {
    serialise(&(FORMAT_VERSION, summary))
}

pub(crate) fn decode_summary(bytes: &[u8]) -> Result<Summary, StoreError> {
    match postcard::take_from_bytes::<u32>(bytes) {
        Ok((FORMAT_VERSION, rest)) => postcard::from_bytes(rest).map_err(|_| damaged(Part::Summary)),
        Ok((version, _)) if version > FORMAT_VERSION => Err(StoreError::NewerFormat),
        _ => Err(damaged(Part::Summary)),
    }
}

/// Every part but the summary is one LZ4 frame with a checksum.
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
    postcard::to_stdvec(value).expect("stored types have no unsized sequences")
}

pub(crate) fn damaged(part: Part) -> StoreError {
    StoreError::Damaged(part.name())
}
