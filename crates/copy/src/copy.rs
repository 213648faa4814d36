//! Opening a copy, and keeping up with its store.

use std::cell::RefCell;
use std::collections::BTreeSet;

use futures::{StreamExt, stream};
use ori_feed::{Millis, Service};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::commit::Tail;
use crate::ledger::Ledger;
use crate::read::CatalogueCache;
use crate::stored::service::ServiceDocument;
use crate::stored::{self, Json};
use crate::{
    Batch, CopyId, Counts, Derived, Entered, Jump, JumpCause, LoadedCopy, Part, Progress, Store, StoreError, Summary,
    Upkeep, Versions, migrate,
};

/// Ledger segments read in one request to the store.
const SEGMENTS_PER_READ: usize = 32;
/// A browser fetches the next segments while the last are replayed.
const READS_AHEAD: usize = 3;

/// Where a new copy begins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    #[default]
    History,
    /// Quicker, but blind to earlier retractions.
    Snapshot,
}

#[derive(Debug, Clone)]
pub struct NewCopy {
    pub service: Service,
    pub service_read_at: Millis,
    pub organisation: Option<String>,
    pub start: Start,
    pub entered: Entered,
    /// See [`Summary::former_addresses`].
    pub former_addresses: Vec<Url>,
    pub made_for: Option<CopyId>,
}

impl NewCopy {
    /// Of all its organisations, from the start of its history.
    pub fn of(service: Service, service_read_at: Millis, entered: Entered) -> Self {
        let (organisation, start) = (None, Start::History);
        Self { service, service_read_at, organisation, start, entered, former_addresses: Vec::new(), made_for: None }
    }

    pub fn id(&self) -> CopyId {
        CopyId::of(self.first_feed_url(), self.organisation.as_deref())
    }

    /// It stays the same when the feed moves.
    pub fn first_feed_url(&self) -> &Url {
        self.former_addresses.first().unwrap_or(&self.service.feed_url)
    }

    pub fn is_directory(&self) -> bool {
        self.service.per_organisation && self.organisation.is_none()
    }
}

/// The copy of one feed. Opening it reads only its summary and service document.
///
/// - To read records, [`load`](Self::load) it.
/// - To change it, [`commit`](Self::commit) a [`Change`](crate::Change). Then call [`erase_batch`](Self::erase_batch)
///   and [`derive_batch`](Self::derive_batch) for as long as it needs them.
/// - Only one instance may write to a copy. The others call [`refresh`](Self::refresh).
pub struct StoredCopy<S> {
    pub(crate) store: S,
    pub(crate) id: CopyId,
    pub(crate) summary: Summary,
    pub(crate) service: Service,
    /// The service document's part as last read, to spare parsing it again.
    pub(crate) service_bytes: Vec<u8>,
    /// Taken out during a commit, so that a failed one leaves nothing in memory that the store lacks.
    pub(crate) ledger: Option<Ledger>,
    pub(crate) tail: Option<Tail>,
    pub(crate) catalogues: RefCell<CatalogueCache>,
}

impl<S> StoredCopy<S> {
    pub(crate) fn new(store: S, summary: Summary, service: Service) -> Self {
        Self {
            store,
            id: summary.id(&service),
            summary,
            service,
            service_bytes: Vec::new(),
            ledger: None,
            tail: None,
            catalogues: RefCell::default(),
        }
    }

    pub fn id(&self) -> &CopyId {
        &self.id
    }

    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    pub fn progress(&self) -> &Progress {
        &self.summary.progress
    }

    pub fn service(&self) -> &Service {
        &self.service
    }

    /// The one organisation that this copy is narrowed to.
    pub fn organisation(&self) -> Option<&str> {
        self.summary.organisation.as_deref()
    }

    pub fn entered(&self) -> &Entered {
        &self.summary.entered
    }

    /// What would lead to this copy.
    pub fn description(&self) -> NewCopy {
        NewCopy {
            service: self.service.clone(),
            service_read_at: self.summary.service_read_at,
            organisation: self.summary.organisation.clone(),
            start: Start::History,
            entered: self.entered().clone(),
            former_addresses: self.summary.former_addresses.clone(),
            made_for: None,
        }
    }

    /// It only lists organisations; their records are read in copies of their own.
    pub fn is_directory(&self) -> bool {
        self.service.per_organisation && self.organisation().is_none()
    }

    pub fn covers(&self, code: &str) -> bool {
        self.organisation().is_none_or(|only| only == code)
    }

    pub fn is_read_whole(&self) -> bool {
        self.is_directory() || self.progress().is_complete(self.service.has_limited_history())
    }

    /// While this stays the same, the ledger only grows, so what was worked out from its rows holds.
    pub fn lineage(&self) -> (u64, u32) {
        (self.summary.salt, self.summary.derived.generation)
    }

    /// In memory only, until the next refresh.
    pub fn assume_service(&mut self, service: Service, read_at: Millis) {
        self.service = service.narrowed_to(self.organisation());
        self.summary.service_read_at = read_at;
        self.service_bytes.clear();
    }

    /// None if that would take reading.
    pub fn loaded(&self) -> Option<LoadedCopy<'_, S>> {
        let ledger = self.ledger.as_ref().filter(|ledger| ledger.pages() >= self.summary.ledger_pages)?;
        Some(LoadedCopy { copy: self, ledger })
    }

    pub(crate) fn forget_content(&mut self) {
        self.tail = None;
        self.catalogues.get_mut().clear();
    }
}

impl<S: Store> StoredCopy<S> {
    /// Stores an empty copy, in place of any earlier one. `salt` must be random.
    pub async fn create(
        store: S,
        new: NewCopy,
        versions: &Versions,
        salt: u64,
        now: Millis,
    ) -> Result<Self, StoreError> {
        // Its segments would stay behind, out of reach of every later retraction.
        if store.read_one(&new.id(), &Part::Summary).await?.is_some() {
            store.remove(&new.id()).await?;
        }
        let mut progress = Progress::default();
        if new.start == Start::Snapshot && !new.is_directory() {
            progress.jump(Jump { at: now, cause: JumpCause::QuickStart }, 0);
        }
        let summary = Summary {
            organisation: new.organisation.map(|code| code.to_ascii_lowercase()),
            entered: new.entered,
            salt,
            revision: 0,
            parts_revision: 0,
            service_read_at: new.service_read_at,
            former_addresses: new.former_addresses,
            made_for: new.made_for,
            progress,
            upkeep: Upkeep::default(),
            counts: Counts::default(),
            ledger_pages: 0,
            segments: 0,
            tail_weight: 0,
            unerased: BTreeSet::new(),
            bytes: 0,
            tail_bytes: 0,
            derived: Derived::by(versions),
            lag_samples: Vec::new(),
            head_poll: None,
            attachments: BTreeSet::new(),
            extra: None,
            is_restoring: false,
        };
        let service = new.service.narrowed_to(summary.organisation.as_deref());
        let writes = vec![(Part::Service, encode_service(&service)), (Part::Summary, summary.encode())];
        let copy = Self::new(store, summary, service);
        copy.store.commit(&copy.id, Batch { writes, replaces_content: false }).await?;
        log::info!("copy {}: made", copy.id);
        Ok(copy)
    }

    /// None if the store has no such copy.
    pub async fn open(store: S, id: CopyId) -> Result<Option<Self>, StoreError> {
        let Some((summary, service_bytes)) = read_head(&store, &id).await? else { return Ok(None) };
        let service = migrate::service(&service_bytes)?.narrowed_to(summary.organisation.as_deref());
        Ok(Some(Self { id, service_bytes, ..Self::new(store, summary, service) }))
    }

    /// Catches up with what another instance has written.
    pub async fn refresh(&mut self) -> Result<(), StoreError> {
        let (summary, service_bytes) =
            read_head(&self.store, &self.id).await?.ok_or_else(|| Part::Summary.damaged())?;
        if service_bytes != self.service_bytes {
            self.service = migrate::service(&service_bytes)?.narrowed_to(summary.organisation.as_deref());
            self.service_bytes = service_bytes;
        }
        let earlier_lineage = self.lineage();
        let earlier = std::mem::replace(&mut self.summary, summary);
        if self.lineage() != earlier_lineage {
            self.ledger = None;
        }
        if self.lineage() != earlier_lineage || self.summary.revision != earlier.revision {
            self.forget_content();
        }
        Ok(())
    }

    /// Brings the ledger in memory up to date with the summary.
    pub async fn load(&mut self) -> Result<LoadedCopy<'_, S>, StoreError> {
        let ledger = self.ledger.get_or_insert_default();
        replay_missing_pages(&self.store, &self.id, &self.summary, ledger).await?;
        self.loaded().ok_or_else(|| Part::Ledger(self.summary.segments.saturating_sub(1)).damaged())
    }

    /// None if it was never written.
    pub async fn attachment<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, StoreError> {
        let Some(json) = self.attachment_json(name).await? else { return Ok(None) };
        json.parse().map(Some).ok_or_else(|| StoreError::Damaged(name.to_owned()))
    }

    pub(crate) async fn attachment_json(&self, name: &str) -> Result<Option<Json>, StoreError> {
        let stored = self.store.read_one(&self.id, &Part::Attachment(name.to_owned())).await?;
        stored.map(|bytes| migrate::attachment(name, &bytes)).transpose()
    }
}

impl Summary {
    pub(crate) fn id(&self, service: &Service) -> CopyId {
        CopyId::of(self.former_addresses.first().unwrap_or(&service.feed_url), self.organisation.as_deref())
    }
}

pub(crate) fn encode_service(service: &Service) -> Vec<u8> {
    stored::encode_json(&Json::of(&ServiceDocument::of(service)))
}

/// The summary, and the bytes of the service document.
pub(crate) async fn read_head(store: &impl Store, id: &CopyId) -> Result<Option<(Summary, Vec<u8>)>, StoreError> {
    let mut stored = store.read(id, &[Part::Summary, Part::Service]).await?.into_iter();
    let Some(summary) = stored.next().flatten() else { return Ok(None) };
    let summary = migrate::summary(&summary)?;
    if summary.is_restoring {
        return Err(StoreError::HalfRestored);
    }
    Ok(Some((summary, stored.next().flatten().ok_or_else(|| Part::Service.damaged())?)))
}

pub(crate) async fn replay_missing_pages(
    store: &impl Store,
    id: &CopyId,
    summary: &Summary,
    ledger: &mut Ledger,
) -> Result<(), StoreError> {
    if ledger.pages() >= summary.ledger_pages {
        return Ok(());
    }
    let (first_segment, mut replayed) = ledger.tail();
    let reads = (first_segment..summary.segments).step_by(SEGMENTS_PER_READ).map(async |first| {
        let parts: Vec<Part> = (first..summary.segments).take(SEGMENTS_PER_READ).map(Part::Ledger).collect();
        store.read(id, &parts).await.map(|stored| (first..).zip(stored))
    });
    let mut reads = stream::iter(reads).buffered(READS_AHEAD);
    while let Some(segments) = reads.next().await {
        for (segment, stored) in segments? {
            // Another instance may have added pages since our summary was read.
            let wanted = (summary.ledger_pages - ledger.pages()) as usize;
            for page in migrate::ledger(segment, stored)?.into_iter().skip(replayed).take(wanted) {
                ledger.replay(segment, &page.into())?;
            }
            ledger.expect_rows(summary.counts.records.into());
            replayed = 0;
        }
    }
    if ledger.pages() < summary.ledger_pages {
        return Err(Part::Ledger(ledger.tail().0).damaged());
    }
    log::debug!("copy {id}: ledger loaded, {} records", ledger.rows.len());
    Ok(())
}
