//! From format 1 to format 2. Every part of format 1 is postcard, and its types stand here under the names that they had.
//!
//! The bodies and the ledger's entries did not change. What the engine kept in postcard becomes its JSON.

mod common;
mod findings;
#[cfg(test)]
mod shapes;
mod summary;
mod traces;

use ori_feed::Millis;
use serde::Deserialize;

use self::common::{Role, Transport};
pub(super) use self::summary::summary;
use crate::Tombstone;
use crate::stored::catalogue::{AgendaLinks, CatalogueEntry, ListFields};
use crate::stored::ledger::{self, Entry, Key, PageRequest, Problem, SnapshotPresence};
use crate::stored::service::{Sent, ServiceDocument};
use crate::stored::{Json, decode_bulk};

const CHECKS: &str = "checks";
const TRACE_BUCKETS: u32 = 32;

fn attachment_names() -> impl Iterator<Item = String> {
    (0..TRACE_BUCKETS).map(|bucket| format!("traces/{bucket}")).chain([CHECKS.to_owned()])
}

pub(super) fn attachment(name: &str, bytes: &[u8]) -> Option<Json> {
    match name {
        CHECKS => Some(Json::of(&decode_bulk::<findings::Checks>(bytes)?)),
        _ => Some(Json::of(&decode_bulk::<Vec<traces::Trace>>(bytes)?)),
    }
}

pub(super) fn ledger(bytes: &[u8]) -> Option<Vec<ledger::LedgerPage>> {
    let upgrade = |old: LedgerPage| ledger::LedgerPage {
        seen_at: old.seen_at,
        request: old.request,
        head: None,
        is_second_read: old.is_second_read,
        begins_era: old.begins_era,
        amendments: old.amendments,
        entries: old.entries,
        presences: old.sightings,
        retracted_upstream: old.retracted_upstream,
    };
    Some(decode_bulk::<Vec<LedgerPage>>(bytes)?.into_iter().map(upgrade).collect())
}

/// Drops the hash of each erased title.
pub(super) fn catalogue(bytes: &[u8]) -> Option<Vec<CatalogueEntry>> {
    let upgrade = |slot| match slot {
        Slot::Held(Card { title, date, start, gremium, order, nest }) => CatalogueEntry::Held(ListFields {
            title,
            date,
            start,
            gremium,
            order,
            agenda_links: nest,
            checksum: None,
            is_cancelled: false,
        }),
        Slot::Erased(Remnant { addresses, ids, file_url, file_gone_at, .. }) => {
            let file_is_binary = file_url.as_deref().is_some_and(ori_feed::has_binary_extension);
            CatalogueEntry::Erased(Tombstone { addresses, ids, file_url, file_is_binary, file_gone_at })
        }
    };
    Some(decode_bulk::<Vec<Slot>>(bytes)?.into_iter().map(upgrade).collect())
}

/// Drops what was parsed from the text.
pub(super) fn service(bytes: &[u8]) -> Option<ServiceDocument> {
    let Service { url, feed_url, transport, text, .. } = decode_bulk(bytes)?;
    let Transport { has_json_type, max_age, is_deprecated, is_open_to_pages } = transport;
    let transport = Sent { has_json_type, max_age, is_deprecated, is_open_to_pages };
    Some(ServiceDocument { url: url.parse().ok()?, feed_url: feed_url.parse().ok()?, transport, text })
}

#[derive(Deserialize)]
struct LedgerPage {
    seen_at: Millis,
    request: Option<PageRequest>,
    is_second_read: bool,
    begins_era: bool,
    amendments: Vec<(u32, Entry)>,
    entries: Vec<Entry>,
    sightings: Vec<(Key, SnapshotPresence)>,
    retracted_upstream: Vec<u32>,
}

#[derive(Deserialize)]
enum Slot {
    Held(Card),
    Erased(Remnant),
}

#[derive(Deserialize)]
struct Card {
    title: Option<String>,
    date: Option<String>,
    start: Option<String>,
    gremium: Option<String>,
    order: Option<String>,
    nest: Option<Box<AgendaLinks>>,
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "postcard cannot skip a field")]
struct Remnant {
    addresses: Vec<u64>,
    ids: Vec<u64>,
    title_and_date: Option<u64>,
    file_url: Option<String>,
    file_gone_at: Option<Millis>,
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "postcard cannot skip a field")]
struct Service {
    url: String,
    feed_url: String,
    snapshot_url: String,
    stream_url: Option<String>,
    role: Option<Role>,
    protocol: Protocol,
    per_organisation: bool,
    organisations: Vec<Organisation>,
    resource_types: Vec<String>,
    history_from: Option<String>,
    retention: Option<String>,
    contact: Option<String>,
    licence: Option<String>,
    problems: Vec<Problem>,
    transport: Transport,
    text: String,
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "postcard cannot skip a field")]
enum Protocol {
    Ori,
    OpenBesluitvorming { source: Option<String> },
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "postcard cannot skip a field")]
struct Organisation {
    code: String,
    name: Option<String>,
    updated_at: Option<Millis>,
    updated_as_published: Option<String>,
    herkomst: Option<String>,
    supplier: Option<String>,
    discontinued: bool,
}
