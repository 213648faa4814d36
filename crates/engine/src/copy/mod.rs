//! The copy of one feed: its summary and service document, and its ledger once something needs it.

mod bodies;
mod commit;
mod cores;
mod erase;
pub(crate) mod format;
mod incoming;
mod judge;
mod lag_sample;
pub(crate) mod ledger;
mod notes;
pub(crate) mod progress;
mod read;
mod reconciliation;
mod segment;
#[cfg(test)]
mod shapes;
pub(crate) mod tombstone;

use std::collections::VecDeque;
use std::rc::Rc;

use futures::{StreamExt, stream};
use ori_feed::{Address, Millis, Service, is_loopback};
use serde::{Deserialize, Serialize};
use url::Url;

pub use self::format::Counts;
use self::format::{CatalogueEntry, LedgerPage, Summary};
pub use self::lag_sample::LagSample;
use self::ledger::Ledger;
pub use self::notes::Notes;
use self::progress::Progress;
pub use self::progress::{Jump, JumpCause, Span};
use self::segment::Content;
use crate::published::Index;
use crate::query::STALE_AFTER;
use crate::{Batch, CopyId, Part, Store, StoreError};

/// Ledger segments read in one request to the store.
const SEGMENTS_PER_READ: usize = 32;
/// A browser fetches the next segments while the last are replayed.
const READS_AHEAD: usize = 3;

/// The lock is fair, so queries get their turn between the pages of a sync.
pub type SharedCopy<S> = tokio::sync::Mutex<FeedCopy<S>>;

/// Where a new copy begins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    #[default]
    History,
    /// Quicker, but blind to earlier retractions.
    Snapshot,
}

/// The address that led to a feed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entered {
    pub address: Url,
    /// False if it came in a link, which may not steer native HTTP to a private address.
    pub by_hand: bool,
}

impl Entered {
    pub fn typed_host(&self) -> Option<&str> {
        self.address.host_str().filter(|_| self.by_hand)
    }

    /// An address that this feed names. The user has vouched for it only if it is on the host that they typed.
    pub(crate) fn leading_to(&self, address: &Url) -> Self {
        let is_same_host =
            address.host() == self.address.host() || (is_loopback(address) && is_loopback(&self.address));
        Self { address: address.clone(), by_hand: self.by_hand && is_same_host }
    }
}

#[derive(Debug, Clone)]
pub struct NewCopy {
    pub service: Service,
    pub organisation: Option<String>,
    pub start: Start,
    pub entered: Entered,
}

/// The host must let only one instance write to a copy. Others read, and call [`FeedCopy::refresh`].
pub struct FeedCopy<S> {
    store: S,
    id: CopyId,
    summary: Summary,
    service: Service,
    /// Taken out during a commit, so that a failed one leaves nothing in memory that the store lacks.
    ledger: Option<Ledger>,
    /// The last segment while it is small enough to grow.
    tail: Option<(Vec<LedgerPage>, Content)>,
    /// The catalogues read most recently.
    catalogues: VecDeque<(u32, Rc<[CatalogueEntry]>)>,
    pub(crate) index: Index,
    checks: Option<judge::Checks>,
    verdict: Option<judge::Held>,
    stale_after: Millis,
}

impl<S> FeedCopy<S> {
    pub fn id(&self) -> &CopyId {
        &self.id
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

    /// What leads a [`Library`](crate::Library) to this copy.
    pub fn description(&self) -> NewCopy {
        NewCopy {
            service: self.service.clone(),
            organisation: self.summary.organisation.clone(),
            start: Start::History,
            entered: self.entered().clone(),
        }
    }

    /// Whether this address is known to lead to this feed, so that the copy opens without the network.
    pub fn answers_to(&self, address: &Address) -> bool {
        let plain = |url: &Url| url.as_str().trim_end_matches('/').to_owned();
        [&self.service.url, &self.service.feed_url, &self.entered().address].map(plain).contains(&plain(address.url()))
    }

    /// Sets how old `laatstBijgewerkt` may be before an organisation counts as stale. It is not stored.
    pub fn set_stale_after(&mut self, threshold: Millis) {
        (self.stale_after, self.verdict) = (threshold, None);
    }

    pub(crate) fn stale_after(&self) -> Millis {
        self.stale_after
    }

    /// In memory only.
    pub(crate) fn assume_service(&mut self, service: Service, read_at: Millis) {
        (self.service, self.summary.service_read_at) = (service.narrowed_to(self.organisation()), read_at);
    }

    pub(crate) fn is_directory(&self) -> bool {
        self.service.per_organisation && self.organisation().is_none()
    }

    pub(crate) fn covers(&self, code: &str) -> bool {
        self.organisation().is_none_or(|only| only == code)
    }

    pub(crate) fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The ledger, after `load_ledger`.
    pub(crate) fn ledger(&self) -> &Ledger {
        self.ledger.as_ref().expect("the ledger is loaded before it is used")
    }
}

impl<S: Store> FeedCopy<S> {
    /// Stores an empty copy, in place of any earlier one. `salt` must be random.
    pub async fn create(store: S, new: NewCopy, salt: u64, now: Millis) -> Result<Self, StoreError> {
        let NewCopy { service, organisation, start, entered } = new;
        let organisation = organisation.map(|code| code.to_ascii_lowercase());
        let service = service.narrowed_to(organisation.as_deref());
        let id = CopyId::of(&service.feed_url, organisation.as_deref());
        // Its segments would stay behind, out of reach of every later retraction.
        if store.read(&id, &[Part::Summary]).await?.pop().flatten().is_some() {
            store.remove(&id).await?;
        }
        let mut progress = Progress::default();
        let is_directory = service.per_organisation && organisation.is_none();
        if start == Start::Snapshot && !is_directory {
            progress.jump(Jump { at: now, cause: JumpCause::QuickStart }, 0);
        }
        let summary = Summary {
            organisation,
            entered,
            salt,
            revision: 0,
            service_read_at: now,
            progress,
            page_findings: Default::default(),
            failing_rules: Default::default(),
            counts: Counts::default(),
            ledger_pages: 0,
            segments: 0,
            tail_weight: 0,
            unerased: Default::default(),
            bytes: 0,
            tail_bytes: 0,
            lag_samples: Vec::new(),
            head_poll: None,
        };
        let writes = vec![(Part::Service, format::encode(&service)), (Part::Summary, format::encode_summary(&summary))];
        store.commit(&id, Batch { writes, replaces_content: false }).await?;
        Ok(Self::new(store, id, summary, service))
    }

    /// None if the store has no such copy.
    pub async fn open(store: S, id: CopyId) -> Result<Option<Self>, StoreError> {
        let stored = read_head(&store, &id).await?;
        Ok(stored.map(|(summary, service)| Self::new(store, id, summary, service)))
    }

    fn new(store: S, id: CopyId, summary: Summary, service: Service) -> Self {
        Self {
            store,
            id,
            summary,
            service,
            ledger: None,
            tail: None,
            catalogues: VecDeque::new(),
            index: Index::default(),
            checks: None,
            verdict: None,
            stale_after: STALE_AFTER,
        }
    }

    /// Catches up with what another instance has written.
    pub async fn refresh(&mut self) -> Result<(), StoreError> {
        let (summary, service) =
            read_head(&self.store, &self.id).await?.ok_or_else(|| format::damaged(Part::Summary))?;
        if summary.salt != self.summary.salt {
            (self.ledger, self.verdict, self.index) = (None, None, Index::default());
        }
        if (summary.salt, &summary.failing_rules) != (self.summary.salt, &self.summary.failing_rules) {
            self.checks = None;
        }
        if (summary.salt, summary.revision) != (self.summary.salt, self.summary.revision) {
            self.tail = None;
            self.catalogues.clear();
        }
        (self.summary, self.service) = (summary, service);
        Ok(())
    }

    /// Replays the stored pages that the ledger in memory lacks.
    pub(crate) async fn load_ledger(&mut self) -> Result<(), StoreError> {
        let ledger = self.ledger.get_or_insert_default();
        let (store, id, summary) = (&self.store, &self.id, &self.summary);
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
                let pages: Vec<LedgerPage> = format::decode(Part::Ledger(segment), stored)?;
                // Another instance may have added pages since our summary was read.
                let wanted = (summary.ledger_pages - ledger.pages()) as usize;
                pages.iter().skip(replayed).take(wanted).for_each(|page| ledger.replay(segment, page));
                replayed = 0;
            }
            ledger.expect_rows(summary.counts.records.into());
        }
        if ledger.pages() < summary.ledger_pages {
            return Err(format::damaged(Part::Ledger(ledger.tail().0)));
        }
        Ok(())
    }
}

async fn read_head(store: &impl Store, id: &CopyId) -> Result<Option<(Summary, Service)>, StoreError> {
    let mut stored = store.read(id, &[Part::Summary, Part::Service]).await?.into_iter();
    let Some(summary) = stored.next().flatten() else { return Ok(None) };
    Ok(Some((format::decode_summary(&summary)?, format::decode(Part::Service, stored.next().flatten())?)))
}
