//! What one copy knows about where to look, taken out of it so that no lock is held during a request.

use std::collections::HashMap;
use std::num::NonZeroU64;

use ori_copy::ledger::{Ledger, RowId};
use ori_copy::{LoadedCopy, PageRequest, Store, StoreError, name_hash};
use ori_feed::{DOCUMENT, Key, Millis};

use super::path::{HopState, RetractionPath};
use super::timeline;
use crate::net::FileLink;
use crate::propagation::{Event, HopOutcome, PlaceReason, PlaceResult, State, portable};

pub(super) struct PlacesToCheck {
    pub events: Vec<Event>,
    pub first_seen: Option<Millis>,
    /// The time and number of this feed's retraction.
    pub retracted: Option<(Millis, Option<u64>)>,
    /// The numbers under which the history may still have the content, the gravest first.
    pub suspects: Vec<Suspect>,
    /// If a part of the history was skipped: the number from which none was.
    pub read_from: Option<u64>,
    pub position: Option<u64>,
    /// The fingerprints of what was retracted, and of the version with which the resource came back.
    pub old_prints: Vec<u64>,
    pub new_print: Option<u64>,
    /// The oldest first.
    pub files: Vec<VersionFile>,
    /// Of the hashes in `files`.
    pub salt: u64,
    /// The copy saw every version, and none had a file.
    pub has_no_file: bool,
    /// Of the versions that the retraction is about: how many the copy saw, and how many were redacted before it could.
    pub seen_versions: usize,
    pub unseen_versions: usize,
    pub references: PlaceResult,
    /// Those of the version with which the resource came back.
    pub live_copy_urls: Vec<String>,
    /// How many live resources the copy has.
    pub live: u32,
}

/// The file of one version.
pub(super) struct VersionFile {
    pub row: RowId,
    pub hash: NonZeroU64,
    /// None once the copy has erased its address.
    pub link: Option<FileLink>,
    pub gone_at: Option<Millis>,
    /// Where the feed's history may still have the address.
    pub in_history: Option<(u64, PageRequest)>,
}

pub(super) struct Suspect {
    pub number: u64,
    /// None if the copy never read that part of the feed.
    pub request: Option<PageRequest>,
    /// The contract lets the history keep it.
    pub may_stay: bool,
}

/// The live resources that refer to each one that is traced, by its type and `name_hash`.
type Referrers<'a> = HashMap<(&'a str, u64), Vec<RowId>>;

/// One for each path. This copy is that of `hop`.
pub(super) async fn places_to_check(
    copy: LoadedCopy<'_, impl Store>,
    paths: &[&RetractionPath],
    hop: usize,
) -> Result<Vec<PlacesToCheck>, StoreError> {
    let mut referrers = referrers(copy.ledger(), paths.iter().map(|path| &path.hops[hop].key));
    if !copy.service().capabilities().has_references && !paths.is_empty() {
        add_listers(copy, &mut referrers).await?;
    }
    let mut all = Vec::new();
    for path in paths {
        let hop_state = &path.hops[hop];
        let mut to_check = in_ledger(copy, path, hop_state, &referrers);
        let new_version = copy.ledger().live_row(&hop_state.key).filter(|row| !hop_state.covered.contains(row));
        if let Some(row) = new_version.filter(|_| !copy.service().copy_urls(&hop_state.key).is_empty()) {
            to_check.live_copy_urls =
                copy.body(row).await?.map(|body| copy.listing_in(&body).copy_urls).unwrap_or_default();
        }
        for row in &hop_state.covered {
            let (ledger, row) = (copy.ledger(), *row);
            let Some(hash) = ledger.row(row).file else { continue };
            let tombstone = copy.tombstone(row).await?;
            let number = ledger.row(row).number().filter(|number| ledger.redact_naming(*number).is_none());
            let in_history = number.and_then(|number| Some((number, ledger.request_for(number)?.clone())));
            let (link, gone_at) = (FileLink::of_tombstone(&tombstone), tombstone.file_gone_at);
            to_check.files.push(VersionFile { row, hash, link, gone_at, in_history });
        }
        all.push(to_check);
    }
    Ok(all)
}

fn in_ledger<S>(
    copy: LoadedCopy<S>,
    path: &RetractionPath,
    hop_state: &HopState,
    referrers: &Referrers,
) -> PlacesToCheck {
    let (ledger, progress) = (copy.ledger(), copy.progress());
    let live = ledger.live_row(&hop_state.key).filter(|row| !hop_state.covered.contains(row));
    let covered = || hop_state.covered.iter().map(|row| ledger.row(*row));
    let is_unseen = |number: &u64| !ledger.rows_numbered(*number).any(|row| ledger.row(row).has_data());
    let is_retraction = |number| ledger.rows_numbered(number).any(|row| ledger.row(row).op.is_retraction());
    let removed = hop_state.retraction.map_or(&[][..], |row| ledger.numbers_named_by(row));
    PlacesToCheck {
        events: timeline::events(ledger, hop_state),
        first_seen: timeline::first_seen(ledger, hop_state),
        retracted: hop_state.retraction.map(|row| (ledger.published_at(row), ledger.row(row).number())),
        suspects: suspects(copy, path, hop_state),
        read_from: progress.last_jump().map(|_| progress.unbroken_from()),
        position: progress.position(),
        old_prints: covered().filter_map(portable).collect(),
        new_print: live.and_then(|row| portable(ledger.row(row))),
        files: Vec::new(),
        seen_versions: covered().filter(|row| row.has_data()).count(),
        unseen_versions: removed.iter().filter(|number| is_unseen(number) && !is_retraction(**number)).count(),
        live_copy_urls: Vec::new(),
        live: ledger.counts.live,
        salt: copy.summary().salt,
        has_no_file: covered().count() > 0
            && covered().all(|row| row.has_data() && row.file.is_none())
            && !named_numbers(ledger, &hop_state.key).iter().any(is_unseen),
        references: match referrers[&target(&hop_state.key)].as_slice() {
            [] => PlaceResult::gone(PlaceReason::NoReferences),
            _ if live.is_some() => PlaceResult::gone(PlaceReason::Republished),
            rows @ [first, ..] => {
                let by = ledger.key_of(*first).expect("a live row has a key");
                let is_waiting = matches!(hop_state.outcome, HopOutcome::OnItsWay | HopOutcome::Overdue);
                let state = if is_waiting { State::Pending } else { State::Present };
                PlaceResult { state, reason: PlaceReason::Referred { count: rows.len() as u32, by } }
            }
        },
    }
}

/// Each version that the copy has seen served. Of those that it has seen to be absent, one is looked at again.
fn suspects<S>(copy: LoadedCopy<S>, path: &RetractionPath, hop_state: &HopState) -> Vec<Suspect> {
    let (ledger, progress) = (copy.ledger(), copy.progress());
    let is_plain_delete = path.retraction.is_some_and(|retraction| retraction.is_plain_delete());
    let suspect = |number: u64| Suspect {
        number,
        request: ledger.request_for(number).filter(|_| progress.has_read(number)).cloned(),
        may_stay: is_plain_delete
            && (hop_state.retraction.is_some() || hop_state.outcome == HopOutcome::Overtaken)
            && ledger.redact_naming(number).is_none(),
    };
    let seen = hop_state.covered.iter().map(|row| ledger.row(*row)).filter(|row| row.has_data());
    let mut numbers: Vec<u64> = seen.filter_map(|row| row.number()).collect();
    let mut named = named_numbers(ledger, &hop_state.key);
    // What a later redact names has a trace of its own.
    let own_rank = hop_state.retraction.filter(|_| path.retraction.is_some()).map(|row| ledger.row(row).rank);
    named.retain(|number| !numbers.contains(number) && own_rank.is_none_or(|rank| *number < rank));
    numbers.extend(named.iter().max());
    numbers.extend(named.iter().find(|number| !progress.has_read(**number)));
    let mut suspects: Vec<Suspect> = numbers.into_iter().map(suspect).collect();
    suspects.sort_by_key(|suspect| (suspect.may_stay, std::cmp::Reverse(suspect.number)));
    suspects
}

fn named_numbers(ledger: &Ledger, key: &Key) -> Vec<u64> {
    ledger.history_of(key).into_iter().flat_map(|row| ledger.numbers_named_by(row)).copied().collect()
}

fn target(key: &Key) -> (&str, u64) {
    (&key.resource_type, name_hash(&key.organisatiecode, &key.bronidentificatie))
}

fn referrers<'a>(ledger: &Ledger, keys: impl Iterator<Item = &'a Key>) -> Referrers<'a> {
    let mut referrers: Referrers = keys.map(|key| (target(key), Vec::new())).collect();
    for row in ledger.live_rows() {
        for pointer in ledger.pointers(row) {
            if let Some(rows) = referrers.get_mut(&(pointer.relation.target_type(), pointer.target))
                && rows.last() != Some(&row)
            {
                rows.push(row);
            }
        }
    }
    referrers
}

/// The live meetings and motions that list a document, in a protocol without references.
async fn add_listers(copy: LoadedCopy<'_, impl Store>, referrers: &mut Referrers<'_>) -> Result<(), StoreError> {
    let ledger = copy.ledger();
    for segment in 0..copy.summary().segments {
        for (row, fields) in copy.list_fields_in(segment..segment + 1).await? {
            let Some((links, key)) = fields.agenda_links.zip(ledger.key_of(row)) else { continue };
            for id in links.all_documents().filter(|_| ledger.live_row(&key) == Some(row)) {
                if let Some(rows) = referrers.get_mut(&(DOCUMENT, name_hash(&key.organisatiecode, id)))
                    && rows.last() != Some(&row)
                {
                    rows.push(row);
                }
            }
        }
    }
    Ok(())
}
