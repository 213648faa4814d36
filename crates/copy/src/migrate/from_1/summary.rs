//! The summary of format 1: its version, the summary, and a checksum of both.

use std::collections::BTreeSet;

use ori_feed::Millis;
use serde::{Deserialize, Serialize};

use super::common::Span;
use super::findings::{Standings, Watch};
use crate::stored::Json;
use crate::stored::summary::without_checksum;
use crate::{Bookmark, Derived, History, PARSING, Phase};

/// What looked at records and pages in format 1. Each counts as its own first version.
const EXAMINERS: &[&str] = &[
    PARSING,
    "cache-too-long",
    "closed-item-has-documents",
    "cursor-stalled",
    "feed-restarted",
    "garbled-text",
    "head-behind",
    "identity-churn",
    "inline-content",
    "meeting-without-documents",
    "next-mismatch",
    "page-schema",
    "possible-bsn",
    "record-mismatch",
    "retraction-reason-missing",
    "sequence-order",
    "snapshot-not-upsert",
    "time-order",
    "type-unknown",
];

pub(in crate::migrate) fn summary(bytes: &[u8]) -> Option<crate::Summary> {
    let (1_u32, old): (_, Summary) = postcard::from_bytes(without_checksum(bytes)?).ok()? else { return None };
    let Counts { records, live, retractions, disappeared, doubted, with_problems } = old.counts;
    let lag_sample = |Pulse { at, lag, age }| crate::LagSample { at, lag, age };
    Some(crate::Summary {
        organisation: old.organisation,
        entered: crate::Entered { address: old.entered.address.parse().ok()?, by_hand: old.entered.by_hand },
        salt: old.salt,
        revision: old.revision,
        // Format 1 raised this with nearly every part that it wrote.
        parts_revision: old.revision,
        service_read_at: old.service_read_at,
        former_addresses: Vec::new(),
        made_for: None,
        progress: crate::Progress {
            // Format 1 took one snapshot's word for what had disappeared.
            recheck: (disappeared > 0 || doubted > 0).then_some(crate::Recheck { after: 0, round: 0 }),
            ..progress(old.progress)
        },
        upkeep: crate::Upkeep { has_title_hashes: records > 0, ..Default::default() },
        counts: crate::Counts { records, live, retractions, disappeared, doubted, with_problems },
        ledger_pages: old.ledger_pages,
        segments: old.segments,
        tail_weight: old.tail_weight,
        unerased: old.unswept,
        bytes: old.bytes,
        tail_bytes: old.tail_bytes,
        derived: Derived { by: EXAMINERS.iter().map(|name| (name.to_string(), 1)).collect(), ..Derived::default() },
        lag_samples: old.pulses.into_iter().map(lag_sample).collect(),
        head_poll: old.glance.map(|Glance { at, lag }| crate::HeadPoll { at, lag }),
        attachments: super::attachment_names().collect(),
        extra: Some(Json::of(&Extra { page_findings: old.watch, failing_rules: old.standings })),
        is_restoring: false,
    })
}

fn progress(old: Progress) -> crate::Progress {
    let phase = match old.snapshot {
        Some(SnapshotRead { cursor }) => Phase::Snapshot { cursor },
        None if old.caught_up => Phase::CaughtUp,
        None => Phase::Feed,
    };
    let history = match old.last_jump {
        Some(Jump { at, cause: JumpCause::QuickStart }) => {
            History::Jumped(crate::Jump { at, cause: crate::JumpCause::QuickStart })
        }
        Some(Jump { at, cause: JumpCause::CursorExpired }) => {
            History::Jumped(crate::Jump { at, cause: crate::JumpCause::CursorExpired })
        }
        None if old.rewound => History::Rewound,
        None => History::FromStart,
    };
    let short_end = |ShortEnd { head, reached, is_confirmed }| crate::ShortEnd { head, reached, is_confirmed };
    let reconciliation = |Census { first_page, snapshot_had_records, .. }| crate::Reconciliation {
        first_page,
        snapshot_had_records,
        feed_cursor: None,
    };
    crate::Progress {
        phase,
        bookmark: Bookmark {
            cursor: old.cursor,
            position: old.position,
            last_number: old.last_number,
            last_published_at: old.last_published_at,
            reached: old.reached,
            short_end: old.short_end.map(short_end),
        },
        history,
        head: old.head,
        checked_at: old.checked_at,
        read: old.read.into_iter().map(|Span { first, last }| crate::Span { first, last }).collect(),
        has_whole_snapshot: old.has_whole_snapshot,
        reconciliation: old.census.map(reconciliation),
        history_due_at: matches!(history, History::Jumped(crate::Jump { cause: crate::JumpCause::CursorExpired, .. }))
            .then_some(0),
        ..Default::default()
    }
}

/// What the engine keeps in a summary of format 2.
#[derive(Serialize)]
struct Extra {
    page_findings: Watch,
    failing_rules: Standings,
}

#[derive(Deserialize)]
pub(super) struct Summary {
    organisation: Option<String>,
    entered: Entered,
    salt: u64,
    revision: u64,
    service_read_at: Millis,
    progress: Progress,
    watch: Watch,
    standings: Standings,
    counts: Counts,
    ledger_pages: u32,
    segments: u32,
    tail_weight: u32,
    unswept: BTreeSet<u32>,
    bytes: u64,
    tail_bytes: u64,
    pulses: Vec<Pulse>,
    glance: Option<Glance>,
}

#[derive(Deserialize)]
pub(super) struct Entered {
    address: String,
    by_hand: bool,
}

#[derive(Deserialize)]
pub(super) struct Counts {
    records: u32,
    live: u32,
    retractions: u32,
    disappeared: u32,
    doubted: u32,
    with_problems: u32,
}

#[derive(Deserialize)]
pub(super) struct Pulse {
    at: Millis,
    lag: Option<u64>,
    age: Option<Millis>,
}

#[derive(Deserialize)]
pub(super) struct Glance {
    at: Millis,
    lag: Option<u64>,
}

#[derive(Deserialize)]
pub(super) struct Progress {
    cursor: Option<String>,
    position: Option<u64>,
    head: Option<u64>,
    last_number: Option<u64>,
    last_published_at: Option<Millis>,
    reached: Option<u64>,
    short_end: Option<ShortEnd>,
    caught_up: bool,
    checked_at: Option<Millis>,
    read: Vec<Span>,
    snapshot: Option<SnapshotRead>,
    has_whole_snapshot: bool,
    census: Option<Census>,
    last_jump: Option<Jump>,
    rewound: bool,
}

#[derive(Deserialize)]
pub(super) struct ShortEnd {
    head: u64,
    reached: u64,
    is_confirmed: bool,
}

#[derive(Deserialize)]
pub(super) struct SnapshotRead {
    cursor: Option<String>,
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "postcard cannot skip a field")]
pub(super) struct Census {
    first_page: u32,
    doubted_only: bool,
    snapshot_had_records: bool,
}

#[derive(Deserialize)]
pub(super) struct Jump {
    at: Millis,
    cause: JumpCause,
}

#[derive(Deserialize)]
pub(super) enum JumpCause {
    QuickStart,
    CursorExpired,
}
