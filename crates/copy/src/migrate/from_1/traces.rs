//! A trace in format 1. Each type is written under the names that format 2 gives it.

use ori_feed::Millis;
use serde::{Deserialize, Serialize};

use super::common::{Failure, Obstacle, Role};
use crate::stored::ledger::{Key, Op, Reason};

#[derive(Serialize, Deserialize)]
pub(super) struct Trace {
    key: Key,
    organisation_name: Option<String>,
    at: Millis,
    version: String,
    retraction: Retraction,
    hops: Vec<Hop>,
    requests: Vec<Request>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Retraction {
    hop: u64,
    op: Op,
    reason: Reason,
    number: Option<u64>,
    at: Millis,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Hop {
    feed_url: String,
    role: Option<Role>,
    contact: Option<String>,
    #[serde(rename(serialize = "source"))]
    route: Route,
    key: Key,
    is_renamed: bool,
    updated_at: Option<Millis>,
    read: Option<(Millis, u64)>,
    #[serde(rename(serialize = "outcome"))]
    passage: Passage,
    delay: Option<Millis>,
    events: Vec<Event>,
    public: Option<Spell>,
    #[serde(rename(serialize = "results"))]
    looks: [Look; 5],
}

#[derive(Serialize, Deserialize)]
pub(super) enum Route {
    Own,
    Hop(u64),
    Supplier(Option<String>),
    Loop,
    TooLong,
    Elsewhere,
    Unknown,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Passage {
    Began,
    Blind,
    Passed,
    Weakened,
    Overtaken,
    Stopped,
    NotTold,
    OnItsWay,
    Overdue,
    NeverCarried,
    Live,
    Unseen,
    Unread(Obstacle),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Event {
    at: Millis,
    is_estimate: bool,
    number: Option<u64>,
    kind: EventKind,
}

#[derive(Serialize, Deserialize)]
pub(super) enum EventKind {
    Published,
    Changed,
    Retracted(Op),
    Republished,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Spell {
    from: Millis,
    until: Option<Millis>,
    is_estimate: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Look {
    state: State,
    #[serde(rename(serialize = "reason"))]
    ground: Ground,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum State {
    Present,
    Pending,
    Unchecked,
    Gone,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Ground {
    NeverCarried,
    NotInHistory,
    InHistory(u64),
    KeptAfterDelete(u64),
    KeptByService(u64),
    HistoryNotRead,
    NotListed,
    Listed,
    SnapshotTooLarge,
    Served,
    Status(u16),
    Republished,
    RepublishedUnchanged,
    FileServed(FileMark),
    FileGone(FileMark, u16),
    FileSeenGone(Millis),
    FileIsWebPage(FileMark),
    FileInUse(FileMark),
    FileUnknown,
    NoFile,
    NoReferences,
    Referred { count: u32, by: Key },
    NoSuchPlace,
    OtherProtocol,
    Inconclusive,
    NoAnswer(Failure),
    FeedUnread,
}

#[derive(Serialize, Deserialize)]
pub(super) struct FileMark {
    host: String,
    sha256: [u8; 32],
}

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    target: Target,
    at: Millis,
    status: Result<u16, Failure>,
    sha256: Option<[u8; 32]>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Target {
    Url(String),
    File(FileMark),
}
