//! What a trace has seen. It is stored as evidence, so it holds keys, numbers and hashes, and never content.

use ori_feed::{Failure, Key, Millis, Op, Reason, Role};
use serde::{Deserialize, Serialize};

use crate::basics::UpstreamError;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trace {
    pub key: Key,
    pub organisation_name: Option<String>,
    pub at: Millis,
    /// The release that ran it.
    pub version: String,
    pub retraction: Retraction,
    /// The source first. A feed comes after the one that it reads.
    pub hops: Vec<Hop>,
    pub requests: Vec<Request>,
}

/// As the feed nearest to the source has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Retraction {
    pub hop: usize,
    pub op: Op,
    pub reason: Reason,
    pub number: Option<u64>,
    pub at: Millis,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hop {
    pub feed_url: String,
    pub role: Option<Role>,
    pub contact: Option<String>,
    pub source: HopSource,
    /// As this feed has it.
    pub key: Key,
    /// The feed that it reads has another key.
    pub is_renamed: bool,
    /// `laatstBijgewerkt` for the organisation.
    pub updated_at: Option<Millis>,
    /// When the feed was read, and up to which number.
    pub read: Option<(Millis, u64)>,
    pub outcome: HopOutcome,
    /// From the retraction upstream to the one here.
    pub delay: Option<Millis>,
    pub events: Vec<Event>,
    pub public: Option<PublicPeriod>,
    /// In the order of [`Place::ALL`].
    pub results: [PlaceResult; 5],
}

/// Where a feed gets the organisation from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum HopSource {
    Own,
    Hop(usize),
    Supplier(Option<String>),
    /// Its `herkomst` leads back to a feed that was passed already.
    Loop,
    TooLong,
    /// The user added it, and its `herkomst` is outside this chain.
    Elsewhere,
    Unknown,
}

/// What a feed has done with the retraction.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum HopOutcome {
    Began,
    /// It began here, as a delete of what is live upstream.
    Blind,
    Passed,
    /// A redact became a delete.
    Weakened,
    /// It skipped the delete, and has what was published since.
    Overtaken,
    /// It says that it is current, and lacks the retraction.
    Stopped,
    /// The feed that it reads has not passed it on.
    NotTold,
    OnItsWay,
    /// On its way for longer than the staleness threshold.
    Overdue,
    NeverCarried,
    /// It does not read the feed that retracted it, and has it live.
    Live,
    /// The copy missed the part of the feed where it would be.
    Unseen,
    Unread(UpstreamError),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    pub at: Millis,
    /// The record is gone, so the time comes from its neighbours.
    pub is_estimate: bool,
    pub number: Option<u64>,
    pub kind: EventKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum EventKind {
    Published,
    Changed,
    Retracted(Op),
    Republished,
}

/// For how long a feed published the resource.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PublicPeriod {
    pub from: Millis,
    /// None if it still does.
    pub until: Option<Millis>,
    pub is_estimate: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    History,
    Snapshot,
    Resource,
    File,
    References,
}

impl Place {
    pub const ALL: [Self; 5] = [Self::History, Self::Snapshot, Self::Resource, Self::File, Self::References];
}

/// The gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Present,
    Pending,
    Unchecked,
    Gone,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlaceResult {
    pub state: State,
    pub reason: PlaceReason,
}

/// What a state rests on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum PlaceReason {
    NeverCarried,
    NotInHistory,
    InHistory(u64),
    /// A plain delete leaves the history as it was.
    KeptAfterDelete(u64),
    /// The protocol has no redact.
    KeptByService(u64),
    HistoryNotRead,
    NotListed,
    Listed,
    SnapshotTooLarge,
    Served,
    Status(u16),
    /// What is there now is a later version, with other content.
    Republished,
    RepublishedUnchanged,
    FileServed(FileMark),
    FileGone(FileMark, u16),
    FileSeenGone(Millis),
    /// A login page or a notice.
    FileIsWebPage(FileMark),
    FileInUse(FileMark),
    /// The content was gone before any copy saw it, or the user dropped the address.
    FileUnknown,
    NoFile,
    NoReferences,
    Referred {
        count: u32,
        by: Key,
    },
    /// The protocol has no such place.
    NoSuchPlace,
    /// The protocol's references are not followed.
    OtherProtocol,
    Inconclusive,
    NoAnswer(Failure),
    FeedUnread,
}

/// Stands for a file's address, which may tell what the file is.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileMark {
    pub host: String,
    /// Of the whole address, so that whoever has that can prove it.
    pub sha256: [u8; 32],
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    pub target: Target,
    pub at: Millis,
    pub status: Result<u16, Failure>,
    /// Of the body, which for a file is never fetched.
    pub sha256: Option<[u8; 32]>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    Url(String),
    File(FileMark),
}

impl PlaceResult {
    pub(crate) fn gone(reason: PlaceReason) -> Self {
        Self { state: State::Gone, reason }
    }

    pub(crate) fn present(reason: PlaceReason) -> Self {
        Self { state: State::Present, reason }
    }

    pub(crate) fn unchecked(reason: PlaceReason) -> Self {
        Self { state: State::Unchecked, reason }
    }

    /// There is nothing of the kind to check.
    pub fn is_void(&self) -> bool {
        matches!(self.reason, PlaceReason::NoFile | PlaceReason::NoSuchPlace)
    }

    /// Still there, and the contract lets it be.
    pub(crate) fn is_allowed(&self) -> bool {
        matches!(self.reason, PlaceReason::KeptAfterDelete(_))
    }
}

impl Hop {
    pub fn places(&self) -> impl Iterator<Item = (Place, &PlaceResult)> {
        Place::ALL.into_iter().zip(&self.results)
    }
}

impl Trace {
    /// Whether each hop that it points to is there. One that was made here always is.
    pub(crate) fn is_consistent(&self) -> bool {
        let reads_an_earlier_hop =
            |(place, hop): (usize, &Hop)| !matches!(hop.source, HopSource::Hop(read) if read >= place);
        self.retraction.hop < self.hops.len() && self.hops.iter().enumerate().all(reads_an_earlier_hop)
    }
}
