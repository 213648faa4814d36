//! What the ledger holds in memory of a record, a resource and a page.

use std::num::{NonZeroU32, NonZeroU64};

use compact_str::CompactString;
use nonmax::NonMaxU32;
use ori_feed::{Fingerprints, Millis, Op, Origin, Problem, Reason, Relation};

use crate::{Mark, PageRequest};

/// A record's place in the order of arrival. It never changes.
pub type RowId = u32;
pub type ResourceId = u32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    Feed,
    Snapshot,
    /// From the feed, but only on a second read.
    Late,
}

/// Five million must fit in memory, hence flags and stand-ins where an `Option` would double a field.
#[derive(Debug, Clone)]
pub struct Row {
    pub rank: u64,
    pub numbered: bool,
    pub op: Op,
    pub reason: Reason,
    pub arrival: Arrival,
    /// `Millis::MIN` if it has none.
    pub(super) stored_at: Millis,
    pub resource: Option<ResourceId>,
    /// Its content may not be shown, found or stored.
    pub withheld: bool,
    pub has_problems: bool,
    pub has_origin: bool,
    pub cites: Option<Citation>,
    pub(super) has_prints: bool,
    pub(super) prints: Fingerprints,
    /// The start of `contentHash`.
    pub hash: Option<NonZeroU64>,
    /// A salted hash of its file's address.
    pub file: Option<NonZeroU64>,
    pub(super) remarks: u32,
    pub(super) first_link: u32,
    /// The same resource's row that arrived before this one.
    pub(super) previous: Option<NonMaxU32>,
}

const _: () = assert!(size_of::<Row>() <= 96 && size_of::<Resource>() <= 40 && size_of::<Pointer>() <= 20);

impl Row {
    pub fn number(&self) -> Option<u64> {
        self.numbered.then_some(self.rank)
    }

    pub fn stored_at(&self) -> Option<Millis> {
        (self.stored_at != Millis::MIN).then_some(self.stored_at)
    }

    pub fn prints(&self) -> Option<Fingerprints> {
        self.has_prints.then_some(self.prints)
    }

    pub fn has_data(&self) -> bool {
        self.has_prints
    }

    pub fn is_version(&self) -> bool {
        self.op == Op::Upsert && self.has_data()
    }
}

/// The upstream record that a record's `herkomst` names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(Rust, packed(4))]
pub struct Citation {
    pub feed: FeedName,
    pub number: u64,
}

impl Citation {
    pub(super) fn of(origin: Option<&Origin>) -> Option<Self> {
        Some(Self { number: origin?.number?, feed: FeedName::of(&origin?.feed_url) })
    }
}

/// A short hash of a feed's address.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FeedName(NonZeroU32);

impl FeedName {
    pub fn of(address: &str) -> Self {
        Self(NonZeroU32::MIN | xxhash_rust::xxh3::xxh3_64(address.trim().trim_end_matches('/').as_bytes()) as u32)
    }
}

/// What parsing and the rules had to say about a record. Most records share theirs with many others.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Remarks {
    pub problems: Vec<Problem>,
    pub marks: Vec<Mark>,
}

impl Remarks {
    pub fn has_problem_at(&self, path: &str) -> bool {
        self.problems.iter().any(|problem| problem.path == path)
    }
}

/// A reference from one resource to another.
#[derive(Debug, Clone, Copy)]
#[repr(Rust, packed(4))]
pub struct Pointer {
    pub relation: Relation,
    /// The `name_hash` of what it leads to.
    pub target: u64,
    /// Set if it leads to another organisation.
    pub(super) organisation: Option<NonMaxU32>,
    /// The target, if it was there first. It is mostly recent and still in the processor's cache, unlike when rules ask.
    pub(super) found: Option<NonMaxU32>,
}

/// A key with its code and type interned.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Name {
    pub organisation: u32,
    pub resource_type: u32,
    pub id: CompactString,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ResourceStatus {
    /// Only records with an unknown operation so far, or from before the feed's numbers started again.
    Unclear,
    Live,
    /// Live, but a snapshot lacked it.
    Doubted,
    Retracted,
    Disappeared,
}

#[derive(Debug, Clone)]
pub struct Resource {
    pub status: ResourceStatus,
    /// The row with the highest number.
    pub current: Option<RowId>,
    pub first_page: u32,
    /// For one that has disappeared, the page that found it so.
    pub last_seen_page: u32,
    /// An earlier resource with the same code and id, and another type.
    pub namesake: Option<ResourceId>,
    pub(super) last_arrived: Option<NonMaxU32>,
    pub(super) retracted_below: u64,
}

impl Resource {
    pub fn is_live(&self) -> bool {
        matches!(self.status, ResourceStatus::Live | ResourceStatus::Doubted)
    }
}

#[derive(Debug, Clone)]
pub struct PageEntry {
    pub seen_at: Millis,
    pub request: Option<PageRequest>,
    pub(super) head: Option<u64>,
    pub(super) first_row: RowId,
    pub(super) arrival: Arrival,
}

/// When the copy learnt that a row's content must go.
#[derive(Debug, Clone, Copy)]
pub struct Withholding {
    pub row: RowId,
    pub at: Millis,
}
