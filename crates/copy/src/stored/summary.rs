//! The summary. It is written with every commit, so that a list of feeds needs no ledger.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use ori_feed::Millis;
use serde::{Deserialize, Serialize};
use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use super::progress::Progress;
use super::{HEADER, Json};
use crate::CopyId;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub organisation: Option<String>,
    pub entered: Entered,
    /// For the hashes that outlive content. It also tells a copy from an earlier one of the same feed.
    pub salt: u64,
    /// Rises whenever a query could give another answer.
    pub revision: u64,
    /// Rises whenever a segment or an attachment is written.
    pub parts_revision: u64,
    pub service_read_at: Millis,
    /// Where the feed and its service document were before they moved. The first is the feed's that names the copy.
    pub former_addresses: Vec<Url>,
    /// The copy whose trace made this one, and with which it is removed. None once it has any other use.
    pub made_for: Option<CopyId>,
    pub progress: Progress,
    pub upkeep: Upkeep,
    pub counts: Counts,
    pub ledger_pages: u32,
    pub segments: u32,
    /// The summed weight of the last segment's pages.
    pub(crate) tail_weight: u32,
    /// Segments that still hold content which the ledger withholds.
    pub(crate) unerased: BTreeSet<u32>,
    /// The stored size of all segments, and of the last one alone.
    pub bytes: u64,
    pub(crate) tail_bytes: u64,
    pub derived: Derived,
    /// Oldest first.
    pub lag_samples: Vec<LagSample>,
    pub head_poll: Option<HeadPoll>,
    /// The names of the attachments that may exist.
    pub attachments: BTreeSet<String>,
    /// What the caller needs at hand without a further read.
    pub extra: Option<Json>,
    /// Set until the last part of a backup is in the store.
    pub(crate) is_restoring: bool,
}

/// How far the chores beside reading have got.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Upkeep {
    /// Tombstones of format 1 are still in the store.
    pub has_title_hashes: bool,
    /// The content of some segment is damaged.
    pub needs_refill: bool,
    /// When a damaged part of the ledger was dropped.
    pub ledger_repaired_at: Option<Millis>,
    /// None until the copy has been read whole.
    pub files: Option<FileUpkeep>,
    /// The rows that have been held against the user's other copies.
    pub rows_shared: u32,
}

/// How far the files of withheld versions have been asked for, as places in the ledger's list of those.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileUpkeep {
    pub asked: u32,
    pub expired: u32,
    /// Nothing is to be done until the ledger has more pages than this, or until that moment.
    pub idle_at_pages: u32,
    pub next_expiry: Option<Millis>,
}

/// The address that led to a feed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entered {
    pub address: Url,
    /// False if it came in a link or a backup, which may not steer native HTTP to a private address.
    pub by_hand: bool,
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

/// The version of each thing that looks at records, by its name.
pub type Versions = BTreeMap<String, u32>;

/// What made the data that is derived from bodies: marks, links, problems and the catalogue.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Derived {
    /// Holds for all segments but those of the backlog.
    pub(crate) by: Versions,
    pub(crate) backlog: Option<Backlog>,
    /// For each name whose present version came after the copy's first record.
    pub unexamined: BTreeMap<String, Unexamined>,
    /// Rises when the segments have been derived anew, which outdates any ledger in memory.
    pub generation: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Backlog {
    /// What has changed its version.
    pub names: BTreeSet<String>,
    /// Still to be derived anew.
    pub segments: Range<u32>,
    /// So far.
    pub unexamined: Unexamined,
}

/// What a version did not see when it was published.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unexamined {
    /// How many records the copy had before that version. It never saw the pages that brought them.
    pub earlier: u32,
    /// Those among them that the feed may still serve, and whose content the copy no longer had.
    pub erased: u32,
}

/// The worst that was seen from `at` until the next sample.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LagSample {
    pub at: Millis,
    /// Numbers that the copy had not read. None if the feed gives no `head`.
    pub lag: Option<u64>,
    /// How old the oldest `laatstBijgewerkt` was.
    pub age: Option<Millis>,
}

/// The latest look at a feed that was not read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeadPoll {
    pub at: Millis,
    pub lag: Option<u64>,
}

impl Summary {
    /// The header, the JSON, and a checksum: a flipped bit could otherwise move the cursor unseen.
    pub(crate) fn encode(&self) -> Vec<u8> {
        let mut bytes = HEADER.to_vec();
        serde_json::to_writer(&mut bytes, self).expect("stored maps have text for keys");
        bytes.extend(xxh3_64(&bytes[HEADER.len()..]).to_le_bytes());
        bytes
    }

    /// `bytes` is what follows the header.
    pub(crate) fn decode(bytes: &[u8]) -> Option<Self> {
        serde_json::from_str(str::from_utf8(without_checksum(bytes)?).ok()?).ok()
    }
}

/// None if it does not match.
pub(crate) fn without_checksum(bytes: &[u8]) -> Option<&[u8]> {
    let (rest, checksum) = bytes.split_last_chunk()?;
    (xxh3_64(rest).to_le_bytes() == *checksum).then_some(rest)
}
