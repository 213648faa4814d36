//! What screenings leave in a copy: for a document's present version, its file's hash and what came of looking at it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use ori_copy::ledger::{Ledger, ResourceId, RowId};
use ori_copy::{Change, Json, LoadedCopy, Part, Store, StoreError, StoredCopy};
use ori_feed::{Failure, Key, Millis, Record};
use ori_screen::{Screening, State};
use serde::{Deserialize, Serialize};

use crate::check::CheckedCopy;
use crate::propagation::TraceTally;

/// Neighbours in the ledger are screened together, so that storing them rewrites few attachments.
const RESOURCES_PER_BUCKET: u32 = 2048;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stored {
    pub key: Key,
    /// The version that it is about.
    pub row: RowId,
    /// See [`file_print`].
    pub file_print: Option<u64>,
    /// None if no file came.
    pub sha256: Option<String>,
    pub screening: Screening,
    pub failure: Option<Failure>,
    pub reader_version: u32,
    pub had_ocr: bool,
    pub screened_at: Millis,
    pub is_harmless: bool,
}

impl Stored {
    fn needs_a_look(&self) -> bool {
        self.screening.state() == State::Flagged && !self.is_harmless
    }
}

/// How much of the ledger the results have been held against.
#[derive(Default, Serialize, Deserialize)]
struct Tidied {
    pages: u32,
    rows: usize,
    withholdings: usize,
    /// How many documents need a look, by bucket. None until they have been counted.
    #[serde(default)]
    flagged: Option<BTreeMap<u32, u32>>,
}

fn attachment(name: impl std::fmt::Display) -> String {
    format!("{}screenings/{name}", Part::ERASABLE)
}

fn tidied_attachment() -> String {
    attachment("tidied")
}

/// Two versions with the same one have the same file. None without a checksum, since the file may then have changed.
pub(crate) fn file_print(record: &Record, salt: u64) -> Option<u64> {
    let (listing, data) = (&record.listing, &record.data);
    let said = (listing.checksum?, &listing.file_url, data.get("omvang").as_u64(), data.get("bestandsnaam").as_str());
    Some(xxhash_rust::xxh3::xxh3_64_with_seed(&serde_json::to_vec(&said).ok()?, salt))
}

/// The row of a live resource whose content may be shown.
pub(crate) fn shown_row(ledger: &Ledger, key: &Key) -> Option<RowId> {
    ledger.live_row(key).filter(|row| !ledger.row(*row).withheld)
}

/// Those of these resources' present versions, and of their neighbours'.
pub(crate) async fn of(
    copy: LoadedCopy<'_, impl Store>,
    resources: impl Iterator<Item = ResourceId>,
) -> Result<HashMap<RowId, Stored>, StoreError> {
    let mut found = HashMap::new();
    for bucket in BTreeSet::from_iter(resources.map(|resource| resource / RESOURCES_PER_BUCKET)) {
        let is_present = |stored: &Stored| shown_row(copy.ledger(), &stored.key) == Some(stored.row);
        found.extend(in_bucket(&copy, bucket).await?.into_iter().filter(is_present).map(|stored| (stored.row, stored)));
    }
    Ok(found)
}

/// How many documents still need a look, of one organisation or of all.
pub(crate) async fn count_flagged(
    copy: &mut StoredCopy<impl Store>,
    organisation: Option<&str>,
) -> Result<usize, StoreError> {
    let flagged = flagged(copy).await?;
    Ok(flagged.iter().filter(|key| organisation.is_none_or(|code| code == key.organisatiecode)).count())
}

/// The live documents with a signal that nobody has cleared.
pub(crate) async fn flagged(copy: &mut StoredCopy<impl Store>) -> Result<Vec<Key>, StoreError> {
    if !copy.summary().attachments.contains(&tidied_attachment()) {
        return Ok(Vec::new());
    }
    let copy = copy.load().await?;
    let stored =
        of(copy, (0..copy.ledger().resources.len() as ResourceId).step_by(RESOURCES_PER_BUCKET as usize)).await?;
    Ok(stored.into_values().filter(Stored::needs_a_look).map(|stored| stored.key).collect())
}

/// Puts the number of flagged documents in the summary, where a status finds it without the ledger.
pub(super) async fn commit_count(copy: &mut CheckedCopy<impl Store>) -> Result<(), StoreError> {
    let by_bucket = read_tidied(copy).await?.flagged.unwrap_or_default();
    let flagged_documents = by_bucket.into_values().fold(0, u32::saturating_add);
    if flagged_documents == copy.trace_tally().flagged_documents {
        return Ok(());
    }
    let tally = TraceTally { flagged_documents, ..copy.trace_tally().clone() };
    copy.commit_traces(Change::default(), tally).await
}

/// Without its counts it is as good as none, so that every bucket is gone through.
async fn read_tidied(copy: &StoredCopy<impl Store>) -> Result<Tidied, StoreError> {
    if !copy.summary().attachments.contains(&tidied_attachment()) {
        return Ok(Tidied::default());
    }
    let tidied: Tidied = read_or_default(copy, &tidied_attachment()).await?;
    Ok(if tidied.flagged.is_some() { tidied } else { Tidied::default() })
}

/// A damaged one is as good as empty: its documents are screened again.
async fn in_bucket(copy: &StoredCopy<impl Store>, bucket: u32) -> Result<Vec<Stored>, StoreError> {
    read_or_default(copy, &attachment(bucket)).await
}

async fn read_or_default<T: Default + serde::de::DeserializeOwned>(
    copy: &StoredCopy<impl Store>,
    name: &str,
) -> Result<T, StoreError> {
    match copy.attachment(name).await {
        Err(StoreError::Damaged(_)) => Ok(T::default()),
        outcome => Ok(outcome?.unwrap_or_default()),
    }
}

/// Drops the results of documents that have changed or were retracted.
pub(crate) async fn tidy(copy: &mut StoredCopy<impl Store>) -> Result<(), StoreError> {
    store(copy, Vec::new()).await
}

/// Stores these in place of their documents' earlier ones, and [tidies](tidy).
pub(crate) async fn store(stored_copy: &mut StoredCopy<impl Store>, new: Vec<Stored>) -> Result<(), StoreError> {
    let has_any = stored_copy.summary().attachments.contains(&tidied_attachment());
    let tidied = read_tidied(stored_copy).await?;
    if new.is_empty() && (!has_any || tidied.pages == stored_copy.summary().ledger_pages) {
        return Ok(());
    }
    let copy = stored_copy.load().await?;
    let ledger = copy.ledger();
    let bucket_of = |stored: &Stored| Some(ledger.find(&stored.key)? / RESOURCES_PER_BUCKET);
    let mut buckets =
        BTreeSet::from_iter(changed_since(&tidied, ledger).map(|resource| resource / RESOURCES_PER_BUCKET));
    buckets.retain(|bucket| copy.summary().attachments.contains(&attachment(bucket)));
    buckets.extend(new.iter().filter_map(bucket_of));

    let (mut attachments, mut flagged) = (Vec::new(), tidied.flagged.unwrap_or_default());
    for bucket in buckets {
        let earlier = in_bucket(&copy, bucket).await?;
        let others = earlier.iter().filter(|earlier| new.iter().all(|new| new.key != earlier.key));
        let mut kept: Vec<Stored> = Vec::new();
        for stored in others.chain(new.iter().filter(|new| bucket_of(new) == Some(bucket))) {
            kept.extend(row_with_same_file(copy, stored).await?.map(|row| Stored { row, ..stored.clone() }));
        }
        flagged.insert(bucket, kept.iter().filter(|stored| stored.needs_a_look()).count() as u32);
        attachments.extend((kept != earlier || earlier.is_empty()).then(|| (attachment(bucket), Json::of(&kept))));
    }
    let affects_queries = !attachments.is_empty();
    let tidied = Tidied {
        pages: ledger.pages(),
        rows: ledger.rows.len(),
        withholdings: ledger.withholdings().len(),
        flagged: Some(flagged),
    };
    attachments.push((tidied_attachment(), Json::of(&tidied)));
    stored_copy.commit(Change { attachments, affects_queries, ..Change::default() }).await
}

fn changed_since(tidied: &Tidied, ledger: &Ledger) -> impl Iterator<Item = ResourceId> {
    // A ledger that was repaired may be shorter than it was.
    let new_rows = ledger.rows.get(tidied.rows..).unwrap_or(&ledger.rows);
    let withheld = ledger.withholdings().get(tidied.withholdings..).unwrap_or(ledger.withholdings());
    new_rows.iter().chain(withheld.iter().map(|withheld| ledger.row(withheld.row))).filter_map(|row| row.resource)
}

/// The document's present row, if the result still holds for it.
async fn row_with_same_file(copy: LoadedCopy<'_, impl Store>, stored: &Stored) -> Result<Option<RowId>, StoreError> {
    let was_retracted = copy.ledger().rows.get(stored.row as usize).is_none_or(|row| row.withheld);
    let Some(row) = shown_row(copy.ledger(), &stored.key).filter(|_| !was_retracted) else { return Ok(None) };
    if row == stored.row {
        return Ok(Some(row));
    }
    let body = match copy.body(row).await {
        Err(StoreError::Damaged(_)) => None,
        body => body?,
    };
    let print = body.and_then(|body| file_print(&copy.service().protocol.parse_kept(&body), copy.summary().salt));
    Ok((print.is_some() && print == stored.file_print).then_some(row))
}
