//! What a trace has seen. It is stored as evidence, so it holds keys, numbers and hashes, and never content.

use ori_feed::{Failure, Key, Millis, Op, Reason, Role};
use serde::{Deserialize, Serialize};

use crate::Obstacle;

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
    pub route: Route,
    /// As this feed has it.
    pub key: Key,
    /// The feed that it reads has another key.
    pub is_renamed: bool,
    /// `laatstBijgewerkt` for the organisation.
    pub updated_at: Option<Millis>,
    /// When the feed was read, and up to which number.
    pub read: Option<(Millis, u64)>,
    pub passage: Passage,
    /// From the retraction upstream to the one here.
    pub delay: Option<Millis>,
    pub events: Vec<Event>,
    pub public: Option<Spell>,
    /// In the order of [`Place::ALL`].
    pub looks: [Look; 5],
}

/// Where a feed gets the organisation from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Route {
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
pub enum Passage {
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
    Unread(Obstacle),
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
pub struct Spell {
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
pub struct Look {
    pub state: State,
    pub ground: Ground,
}

/// What a state rests on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ground {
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

/// A whole trace in one word, the gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Conclusion {
    /// An aggregator deleted what its source still publishes.
    Blind,
    StillThere,
    OnItsWay,
    /// Some feed could not be read.
    FeedUnread,
    /// It is gone, except from histories that may keep it.
    OnlyInHistory,
    GoneWhereChecked,
    Gone,
}

impl Conclusion {
    /// Whether nobody has anything left to do, as far as is known.
    pub fn is_complete(self) -> bool {
        self >= Self::OnlyInHistory
    }
}

impl Look {
    pub(super) fn gone(ground: Ground) -> Self {
        Self { state: State::Gone, ground }
    }

    pub(super) fn present(ground: Ground) -> Self {
        Self { state: State::Present, ground }
    }

    pub(super) fn unchecked(ground: Ground) -> Self {
        Self { state: State::Unchecked, ground }
    }

    /// There is nothing of the kind to check.
    pub fn is_void(&self) -> bool {
        matches!(self.ground, Ground::NoFile | Ground::NoSuchPlace)
    }

    /// Still there, and the contract lets it be.
    fn is_allowed(&self) -> bool {
        matches!(self.ground, Ground::KeptAfterDelete(_))
    }
}

impl Hop {
    pub fn places(&self) -> impl Iterator<Item = (Place, &Look)> {
        Place::ALL.into_iter().zip(&self.looks)
    }
}

/// What one feed has left to do.
pub struct Duty<'a> {
    pub hop: &'a Hop,
    /// Where the resource must still be removed.
    pub places: Vec<(Place, &'a Look)>,
}

impl Trace {
    /// Every feed's events, oldest first.
    pub fn timeline(&self) -> Vec<(&Hop, &Event)> {
        let mut events: Vec<_> =
            self.hops.iter().flat_map(|hop| hop.events.iter().map(move |event| (hop, event))).collect();
        events.sort_by_key(|(_, event)| event.at);
        events
    }

    /// A file is the duty of the first feed that points to it. After a blind delete nobody need remove anything.
    pub fn duties(&self) -> Vec<Duty<'_>> {
        let mut duties: Vec<Duty> = Vec::new();
        let is_blind = self.conclusion() == Conclusion::Blind;
        for hop in self.hops.iter().filter(|hop| !is_blind || hop.passage == Passage::Blind) {
            let is_assigned = |look: &Look| duties.iter().any(|duty| duty.places.contains(&(Place::File, look)));
            let is_late = |look: &Look| {
                look.state == State::Present || (look.state == State::Pending && hop.passage == Passage::Overdue)
            };
            let places: Vec<_> =
                hop.places().filter(|(_, look)| is_late(look) && !look.is_allowed() && !is_assigned(look)).collect();
            match hop.passage {
                Passage::Blind => duties.push(Duty { hop, places: Vec::new() }),
                Passage::Stopped | Passage::Weakened | Passage::Overdue => duties.push(Duty { hop, places }),
                _ if !places.is_empty() => duties.push(Duty { hop, places }),
                _ => {}
            }
        }
        duties
    }

    /// Whether a place holds what it should not. After a blind delete the resource belongs where it is.
    pub fn is_wrongly_held(&self, look: &Look) -> bool {
        look.state == State::Present && !look.is_allowed() && self.conclusion() != Conclusion::Blind
    }

    pub fn looks(&self) -> impl Iterator<Item = &Look> {
        self.hops.iter().flat_map(|hop| &hop.looks)
    }

    pub fn conclusion(&self) -> Conclusion {
        let of_look = |look: &Look| match look.state {
            _ if look.is_void() => Conclusion::Gone,
            _ if look.is_allowed() => Conclusion::OnlyInHistory,
            State::Present => Conclusion::StillThere,
            State::Pending => Conclusion::OnItsWay,
            State::Unchecked if look.ground == Ground::FeedUnread => Conclusion::FeedUnread,
            State::Unchecked => Conclusion::GoneWhereChecked,
            State::Gone => Conclusion::Gone,
        };
        // Even with nothing left in this feed, its own readers never hear what they must do.
        let of_hop = |hop: &Hop| match hop.passage {
            Passage::Blind => Conclusion::Blind,
            Passage::Stopped | Passage::Weakened => Conclusion::StillThere,
            Passage::OnItsWay | Passage::Overdue => Conclusion::OnItsWay,
            _ => Conclusion::Gone,
        };
        self.looks().map(of_look).chain(self.hops.iter().map(of_hop)).min().unwrap_or(Conclusion::Gone)
    }
}

/// The traces of a period.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sweep {
    pub at: Millis,
    /// Those that are not complete first, and then the newest.
    pub traces: Vec<Trace>,
    /// Retractions that only these feeds have are lacking.
    pub unread: Vec<(String, Obstacle)>,
}

/// How long retractions took to get into one feed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Delays {
    pub feed_url: String,
    /// Ascending.
    pub passed: Vec<Millis>,
    /// How many it should have, and lacks.
    pub lacking: u32,
}

impl Delays {
    pub fn median(&self) -> Option<Millis> {
        self.passed.get(self.passed.len() / 2).copied()
    }

    pub fn longest(&self) -> Option<Millis> {
        self.passed.last().copied()
    }
}

impl Sweep {
    pub fn incomplete(&self) -> usize {
        self.traces.iter().filter(|trace| !trace.conclusion().is_complete()).count()
    }

    /// How many count as complete although a place went unchecked.
    pub fn partly_checked(&self) -> usize {
        let has_gap = |trace: &&Trace| trace.looks().any(|look| look.state == State::Unchecked && !look.is_void());
        self.traces.iter().filter(|trace| trace.conclusion().is_complete()).filter(has_gap).count()
    }

    /// In the order of the chain.
    pub fn delays(&self) -> Vec<Delays> {
        let mut by_feed = indexmap::IndexMap::<&str, (usize, Delays)>::new();
        for (depth, hop) in self.traces.iter().flat_map(|trace| trace.hops.iter().enumerate()) {
            let lacks = matches!(hop.passage, Passage::Stopped | Passage::OnItsWay | Passage::Overdue);
            if lacks || hop.delay.is_some() {
                let blank = || (depth, Delays { feed_url: hop.feed_url.clone(), passed: Vec::new(), lacking: 0 });
                let (deepest, delays) = by_feed.entry(&hop.feed_url).or_insert_with(blank);
                *deepest = depth.max(*deepest);
                delays.passed.extend(hop.delay);
                delays.lacking += u32::from(lacks);
            }
        }
        by_feed.values_mut().for_each(|(_, delays)| delays.passed.sort_unstable());
        by_feed.sort_by_key(|_, (depth, _)| *depth);
        by_feed.into_values().map(|(_, delays)| delays).collect()
    }
}
