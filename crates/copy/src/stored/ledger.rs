//! A segment's ledger. These types mirror the working ones, so that those can change without changing the format.

use std::num::NonZeroU64;

use ori_feed::Millis;
use serde::{Deserialize, Serialize};

use super::convert::{convert, convert_all, convert_pairs, convert_some, mirror};
use crate::entry;

mirror!(Op: Upsert, Delete, Redact, Unknown);
mirror!(Reason: Ingetrokken, Correctie, NietLangerOpenbaar, Persoonsgegevens, Overig, Unknown);
mirror!(PageKind: Feed, Snapshot);
mirror!(
    Relation: Vergadering, Vergaderingen, Hoofdvergadering, Deelvergaderingen, Agendapunten, Hoofdagendapunt,
    Subagendapunten, Gerelateerd
);
mirror!(
    Expected: Object, List, Text, Integer, PositiveInteger, Boolean, Uri, Date, DateTime, OrganisationCode, Sha256,
    Organisation
);

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct LedgerPage {
    pub seen_at: Millis,
    pub request: Option<PageRequest>,
    pub head: Option<u64>,
    pub is_second_read: bool,
    pub begins_era: bool,
    pub amendments: Vec<(u32, Entry)>,
    pub entries: Vec<Entry>,
    pub presences: Vec<(Key, SnapshotPresence)>,
    pub retracted_upstream: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PageRequest {
    kind: PageKind,
    cursor: Option<String>,
    limit: u32,
    after: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Entry {
    rank: u64,
    envelope: Envelope,
    marks: Vec<Mark>,
    links: Vec<Link>,
    file: Option<NonZeroU64>,
}

/// What the caller noticed in a record's content, without the content.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mark {
    /// Who left it: a name in the caller's [`Versions`](crate::Versions).
    pub name: String,
    pub field: String,
    /// It does not count before this moment.
    pub from: Option<Millis>,
}

/// What a reconciliation learnt about a resource that the copy already held.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum SnapshotPresence {
    Present,
    Doubted,
    Disappeared,
}

#[derive(Serialize, Deserialize)]
struct Envelope {
    number: Option<u64>,
    op: Op,
    key: Option<Key>,
    stored_at: Option<Millis>,
    content_hash: Option<[u8; 32]>,
    fingerprints: Option<Fingerprints>,
    reason: Reason,
    redacted_numbers: Vec<u64>,
    origin: Option<Origin>,
    problems: Vec<Problem>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Key {
    organisatiecode: String,
    resource_type: String,
    bronidentificatie: String,
}

/// Little-endian, like every hash here: a varint would take ten bytes.
#[derive(Serialize, Deserialize)]
struct Fingerprints {
    exact: [u8; 8],
    portable: [u8; 8],
    likeness: [u8; 8],
}

#[derive(Serialize, Deserialize)]
struct Origin {
    feed_url: String,
    number: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Problem {
    path: String,
    kind: ProblemKind,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum ProblemKind {
    Missing,
    Not(Expected),
    UnknownValue,
    Empty,
    Repeated,
    Unreadable,
    DataOnRetraction,
}

#[derive(Serialize, Deserialize)]
struct Link {
    relation: Relation,
    target: [u8; 8],
    organisation: Option<String>,
}

convert!(
    LedgerPage = entry::LedgerPage {
        seen_at,
        request: convert_some,
        head,
        is_second_read,
        begins_era,
        amendments: convert_pairs,
        entries: convert_all,
        presences: convert_pairs,
        retracted_upstream,
    }
);
convert!(PageRequest = entry::PageRequest { kind: Into::into, cursor, limit, after });
convert!(Entry = entry::Entry { rank, envelope: Into::into, marks, links: convert_all, file });
convert!(
    Envelope = ori_feed::Envelope {
        number,
        op: Into::into,
        key: convert_some,
        stored_at,
        content_hash,
        fingerprints: convert_some,
        reason: Into::into,
        redacted_numbers,
        origin: convert_some,
        problems: convert_all,
    }
);
convert!(Key = ori_feed::Key { organisatiecode, resource_type, bronidentificatie });
convert!(Origin = ori_feed::Origin { feed_url, number });
convert!(Problem = ori_feed::Problem { path, kind: Into::into });
convert!(@from ori_feed::Fingerprints => Fingerprints {
    exact: u64::to_le_bytes, portable: u64::to_le_bytes, likeness: u64::to_le_bytes
});
convert!(@from Fingerprints => ori_feed::Fingerprints {
    exact: u64::from_le_bytes, portable: u64::from_le_bytes, likeness: u64::from_le_bytes
});
convert!(@from entry::Link => Link { relation: Into::into, target: u64::to_le_bytes, organisation });
convert!(@from Link => entry::Link { relation: Into::into, target: u64::from_le_bytes, organisation });

impl From<ori_feed::ProblemKind> for ProblemKind {
    fn from(kind: ori_feed::ProblemKind) -> Self {
        use ori_feed::ProblemKind::*;
        match kind {
            Missing => Self::Missing,
            Not(expected) => Self::Not(expected.into()),
            UnknownValue => Self::UnknownValue,
            Empty => Self::Empty,
            Repeated => Self::Repeated,
            Unreadable => Self::Unreadable,
            DataOnRetraction => Self::DataOnRetraction,
        }
    }
}

impl From<ProblemKind> for ori_feed::ProblemKind {
    fn from(kind: ProblemKind) -> Self {
        use ProblemKind::*;
        match kind {
            Missing => Self::Missing,
            Not(expected) => Self::Not(expected.into()),
            UnknownValue => Self::UnknownValue,
            Empty => Self::Empty,
            Repeated => Self::Repeated,
            Unreadable => Self::Unreadable,
            DataOnRetraction => Self::DataOnRetraction,
        }
    }
}
