//! What a trace has seen. It is stored as evidence, so it holds keys, numbers and hashes, and never content.

use std::collections::BTreeMap;

use ori_copy::CopyId;
use ori_feed::{Failure, Key, Millis, Op, Order, Reason, Role};
use serde::{Deserialize, Serialize};

use crate::basics::{LeftOut, UpstreamError};

/// Of one retraction.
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
    #[serde(default)]
    pub basis: TraceBasis,
    /// The resource's other retractions, the latest first. None of them has a graver conclusion.
    #[serde(default)]
    pub others: Vec<Trace>,
}

/// What a run began with.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TraceBasis {
    pub began_at: Option<Millis>,
    /// The feeds that the user has added, now or for an earlier trace.
    pub also: Vec<String>,
    /// How many addresses of the file the user has given.
    pub given_files: u32,
    pub left_out: Vec<LeftOut>,
    /// The resource shares only an id with the link that the user gave.
    pub is_guess: bool,
    /// Old retractions of the resource that were not followed.
    pub untraced: u32,
}

/// What a list of feeds needs of a copy's stored traces, cases and screenings.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TraceTally {
    /// How many resources are still public, for each attachment of traces that has been counted.
    pub open_by_bucket: BTreeMap<String, u32>,
    /// When the first address that the user gave is to be erased.
    pub given_file_expires_at: Option<Millis>,
    #[serde(default)]
    pub open_cases: u32,
    #[serde(default)]
    pub flagged_documents: u32,
}

impl TraceTally {
    pub fn open(&self) -> u32 {
        self.open_by_bucket.values().copied().fold(0, u32::saturating_add)
    }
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
    /// None for a feed that keeps no copies of files.
    #[serde(default)]
    pub copies: Option<PlaceResult>,
    /// The copy whose ledger was read. A feed may have several.
    #[serde(default)]
    pub copy_id: Option<CopyId>,
    /// When an earlier trace last saw this feed wrongly give the content.
    #[serde(default)]
    pub given_earlier_at: Option<Millis>,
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
    /// Only in traces of format 1, which did not follow the `herkomst` of a feed that the user added.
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
    /// The content is gone without a retraction, so its readers were never told.
    ErasedQuietly,
    /// The feed that it reads has not passed it on.
    NotTold,
    OnItsWay,
    /// On its way for longer than the staleness threshold.
    Overdue,
    NeverCarried,
    /// It does not read the feed that retracted it, and has it live.
    Live,
    /// It does not read the feed that retracted it, and has a retraction of its own.
    Retracted,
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
    /// For how long it was retracted in between.
    #[serde(default)]
    pub interrupted: Millis,
}

impl PublicPeriod {
    pub fn duration(self, now: Millis) -> Millis {
        (self.until.unwrap_or(now) - self.from - self.interrupted).max(0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    History,
    Snapshot,
    Resource,
    File,
    References,
    /// An aggregator's own file, text and page images.
    Copies,
}

impl Place {
    pub const ALL: [Self; 6] =
        [Self::History, Self::Snapshot, Self::Resource, Self::File, Self::References, Self::Copies];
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
    /// The protocol has no redact, and this is more than a plain delete.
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
    /// Only in traces of format 1, which did not follow another protocol's references.
    OtherProtocol,
    Inconclusive,
    NoAnswer(Failure),
    FeedUnread,
    /// The file's server gives this for live files too.
    HostFails(FileMark, u16),
    /// It was there then, and could not be checked now.
    SeenEarlier(Millis),
    /// So many of the feed's own copies, of so many.
    CopiesServed(u32, u32),
    CopiesGone(u32),
    /// The server gives other files. Unlike `FileGone`, this is easily undone.
    FileRefused(FileMark, u16),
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

    /// Whether a server that may well have it gave no usable answer. A browser that may not look is no such case.
    pub(crate) fn is_unanswered(&self, place: Place) -> bool {
        match &self.reason {
            PlaceReason::FeedUnread => true,
            PlaceReason::NoAnswer(Failure::Cors) => false,
            PlaceReason::NoAnswer(failure) => place != Place::File || failure.is_passing(),
            PlaceReason::Status(status) => Failure::Status { status: *status, detail: None }.is_passing(),
            _ => false,
        }
    }

    /// Still there, and the contract lets it be.
    pub(crate) fn is_allowed(&self) -> bool {
        matches!(self.reason, PlaceReason::KeptAfterDelete(_))
    }
}

impl Retraction {
    /// Whether the history may keep the content.
    pub(crate) fn is_plain_delete(&self) -> bool {
        self.op == Op::Delete && self.reason != Reason::Persoonsgegevens
    }
}

impl Hop {
    pub fn places(&self) -> impl Iterator<Item = (Place, &PlaceResult)> {
        Place::ALL.into_iter().zip(self.results.iter().chain(&self.copies))
    }
}

impl Trace {
    /// Whether each hop that it points to is there. One that was made here always is.
    pub(crate) fn is_consistent(&self) -> bool {
        let reads_an_earlier_hop =
            |(place, hop): (usize, &Hop)| !matches!(hop.source, HopSource::Hop(read) if read >= place);
        self.retraction.hop < self.hops.len()
            && self.hops.iter().enumerate().all(reads_an_earlier_hop)
            && self.others.iter().all(Self::is_consistent)
    }

    /// This one, and those of the resource's other retractions.
    pub fn with_others(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.others)
    }

    /// Of one resource's retractions, the one with the gravest conclusion; of those, the latest.
    pub(crate) fn gravest(mut traces: Vec<Self>) -> Option<Self> {
        traces.order_by_key(|trace| std::cmp::Reverse((trace.retraction.at, trace.retraction.number)));
        let gravest = (0..traces.len()).min_by_key(|place| traces[*place].conclusion())?;
        let trace = traces.remove(gravest);
        Some(Self { others: traces, ..trace })
    }
}
