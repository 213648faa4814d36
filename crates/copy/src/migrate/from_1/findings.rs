//! What the rules kept in format 1. Each type is written under the names that format 2 gives it.

use std::collections::{BTreeMap, BTreeSet};

use ori_feed::Millis;
use serde::{Deserialize, Serialize};

use super::common::{Failure, Fault, Obstacle, Span, Transport};
use crate::stored::ledger::{Key, PageRequest, ProblemKind};

#[derive(Serialize, Deserialize)]
pub(super) struct Watch {
    #[serde(rename(serialize = "cases"))]
    troubles: BTreeMap<String, Trouble>,
    feed: Option<Transport>,
    snapshot: Option<Transport>,
    service_failure: Option<Failure>,
    throttle: Option<Throttle>,
    highest_head: Option<(u64, Millis)>,
    first_kept: Option<(u64, Millis)>,
    fault: Option<Fault>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Throttle {
    at: Millis,
    url: String,
    status: u16,
    has_retry_after: Option<bool>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Trouble {
    pages: Vec<BadPage>,
    earlier: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct BadPage {
    request: PageRequest,
    at: Millis,
    count: u64,
    examples: Vec<Hit>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Standings {
    failing: BTreeMap<String, Level>,
    basis: Option<(u32, bool)>,
    checked_at: Option<Millis>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Level {
    Error,
    Warning,
    Advice,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Checks {
    probed: Option<Probed>,
    baseline: Option<Run>,
    last: Option<Run>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Run {
    at: Millis,
    counts: BTreeMap<String, u64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Probed {
    probing: Probing,
    tried: BTreeMap<String, Tried>,
    second_read: Result<SecondRead, Why>,
    snapshot: Result<SnapshotRead, Why>,
    gone_files: BTreeSet<u64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Probing {
    at: Millis,
    requests: u32,
    full: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Tried {
    #[serde(rename(serialize = "outcome"))]
    judged: Result<Option<Coverage>, Why>,
    hits: Vec<Hit>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Coverage {
    checked: u64,
    of: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SecondRead {
    rows_before: u32,
    spans: Vec<Span>,
    compared: u64,
    held: u64,
    absent: Vec<u32>,
    changed: Vec<u32>,
    replaced: u64,
    with_content: Vec<StillServed>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StillServed {
    number: u64,
    request: PageRequest,
    transport: Transport,
    at: Millis,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SnapshotRead {
    began_at: Millis,
    rows_before: u32,
    transport: Transport,
    feed_from: Result<u64, Why>,
    last_feed_from: Result<(u64, PageRequest), Why>,
    is_whole: bool,
    listed: u64,
    live: u64,
    unexpected: Vec<Listed>,
    lacking: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Listed {
    key: Key,
    number: Option<u64>,
    request: PageRequest,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Hit {
    row: Option<u32>,
    number: Option<u64>,
    key: Option<Key>,
    organisation: Option<String>,
    field: Option<String>,
    note: Option<Note>,
    place: Option<Place>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Note {
    #[serde(rename(serialize = "Problem"))]
    Flaw(ProblemKind),
    Compare(u64),
    ComesAfter(u64),
    MissingThrough(u64),
    Head(u64),
    Moment(Millis),
    Since(Millis),
    CachedFor(Millis),
    Status(u16),
    Answer(Failure),
    Share(u64, u64),
    Limit {
        asked: u32,
        given: u32,
    },
    Absent,
    Unexpected,
    Different,
    File {
        host: String,
        hash: u64,
    },
    MaskedNumber,
    Upstream(u64),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Place {
    Service,
    Page(PageRequest),
    Listing(String),
    Headers(String),
    HeadersForWebPage(String),
    Stream(String),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Why {
    NotRequested,
    NeedsServer,
    NotInFile,
    NothingRead,
    NoSourceChosen,
    NotUpToDate,
    OnItsWay,
    HiddenByBrowser,
    BudgetSpent,
    NoAnswer(Failure),
    Inconclusive,
    DidNotArise,
    TooFewRecords,
    ExplainedBy(String),
    NoUpdateTimes,
    NoHead,
    NoResourceEndpoint,
    NeverSeen,
    CopyUnreadable,
    Upstream(Obstacle),
    OtherProtocol,
    OwnAddressEntered,
    Loopback,
    Aggregator,
    OneOrganisation,
    NoStream,
    NoNext,
    NoRecords,
    NoRetractions,
    NoRedacts,
    NoFiles,
    NoDocuments,
    NoUpstream,
}
