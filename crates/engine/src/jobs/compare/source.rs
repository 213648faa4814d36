//! One side of a comparison, whatever it came from.

use std::collections::BTreeSet;

use ori_copy::ledger::{FeedName, RowId};
use ori_copy::{LoadedCopy, Store};
use ori_feed::{Envelope, Http, Key, Organisation, PageKind};
use tokio::sync::MutexGuard;

use super::transient::Transient;
use super::{CompareError, Compared, FileRead, Kind, failed};
use crate::basics::{Clock, Fault, RowNote};
use crate::feed_copy::FeedCopy;
use crate::identity::FoundFeed;
use crate::jobs::library::{Library, Shared};
use crate::net::{Patience, PatientHttp, read_through};
use crate::propagation::{Side, portable};

pub(super) enum Source<S> {
    Copy(Shared<S>),
    Transient(Box<Transient>),
}

/// A side that nobody can write to meanwhile.
pub(super) enum Locked<'a, S> {
    Copy(MutexGuard<'a, FeedCopy<S>>),
    Transient(&'a Transient),
}

pub(super) enum Opened<'a, S> {
    Copy(LoadedCopy<'a, S>),
    Transient(&'a Transient),
}

impl<S: Store> Locked<'_, S> {
    pub async fn open(&mut self) -> Result<Opened<'_, S>, CompareError> {
        match self {
            Self::Transient(transient) => Ok(Opened::Transient(transient)),
            Self::Copy(copy) => {
                let feed_url = copy.service().feed_url.to_string();
                copy.load().await.map(Opened::Copy).map_err(|error| CompareError::Feed(feed_url, error.into()))
            }
        }
    }
}

impl<S: Store> Source<S> {
    pub async fn lock(&self) -> Locked<'_, S> {
        match self {
            Self::Transient(transient) => Locked::Transient(transient),
            Self::Copy(copy) => Locked::Copy(copy.lock().await),
        }
    }

    /// Of a live resource.
    pub async fn body(&self, key: &Key) -> Option<String> {
        match self.lock().await.open().await.ok()? {
            Opened::Copy(copy) => copy.body(copy.ledger().live_row(key)?).await.ok()?,
            Opened::Transient(transient) => transient.bodies.get(&transient.ledger.live_row(key)?).cloned(),
        }
    }
}

impl<S> Opened<'_, S> {
    pub fn side(&self) -> Side<'_> {
        let (ledger, name) = match self {
            Self::Copy(copy) => (copy.ledger(), copy.service().feed_url.as_str()),
            Self::Transient(transient) => (&transient.ledger, transient.name.as_str()),
        };
        Side { ledger, names: [FeedName::of(name); 2], unbroken_from: 0 }
    }

    /// Those that it covers: a feed's also if it has nothing of them.
    pub fn organisations(&self) -> Vec<Organisation> {
        let mut all = match self {
            Self::Copy(copy) => {
                copy.service().organisations.iter().filter(|entry| copy.covers(&entry.code)).cloned().collect()
            }
            Self::Transient(_) => Vec::new(),
        };
        for code in &self.side().ledger.organisations {
            if all.iter().all(|entry: &Organisation| entry.code != *code) {
                all.push(Organisation { code: code.clone(), ..Organisation::default() });
            }
        }
        all
    }

    pub fn resource_types(&self) -> BTreeSet<String> {
        let declared = if let Self::Copy(copy) = self { copy.service().resource_types.as_slice() } else { &[] };
        declared.iter().chain(&self.side().ledger.resource_types).cloned().collect()
    }

    pub fn about(&self) -> Compared {
        match self {
            Self::Copy(copy) => Compared {
                name: copy.service().feed_url.to_string(),
                kind: Kind::Feed,
                left_out: 0,
                without_key: copy.ledger().rows.iter().filter(|row| row.resource.is_none()).count() as u32,
                lacks_history: copy.service().has_limited_history() || copy.progress().last_jump().is_some(),
                is_in_doubt: copy.progress().lasting_short_end().is_some() || copy.summary().counts.doubted > 0,
                read: FileRead::default(),
            },
            Self::Transient(Transient { name, kind, without_key, read, .. }) => Compared {
                name: name.clone(),
                kind: *kind,
                left_out: read.notes.get(&RowNote::OtherOrganisation).map_or(0, Vec::len) as u32,
                without_key: *without_key,
                lacks_history: false,
                is_in_doubt: false,
                read: read.clone(),
            },
        }
    }
}

/// Also gives how many rows the copy had before.
pub(super) async fn read_snapshot<L: Library>(
    library: &L,
    copy: &Shared<L::Store>,
) -> Result<(Transient, RowId), CompareError> {
    let (FoundFeed { service, entered, .. }, clock) = (FoundFeed::of(&*copy.lock().await), library.clock());
    let (only, rows_before) = {
        let copy = copy.lock().await;
        (copy.organisation().map(str::to_owned), copy.summary().counts.records)
    };
    let (http, mut snapshot) =
        (library.http(&entered), Transient::new(service.snapshot_url.to_string(), Kind::Snapshot));
    let http = PatientHttp { http: &http, clock, feed: Some(&service), patience: Patience::READING };
    let get = async |url: url::Url| http.get(&url).await.map_err(Fault::from);
    let take = async |page| {
        let mut copy = copy.lock().await;
        let ledger = copy.load().await.ok().map(|copy| copy.ledger());
        // A million records fit in memory only without their content.
        let differs = |envelope: &Envelope| {
            let (Some(ledger), Some(key)) = (ledger, &envelope.key) else { return false };
            let print = envelope.fingerprints.map(|prints| prints.portable);
            ledger.live_row(key).is_some_and(|row| portable(ledger.row(row)) != print)
        };
        snapshot.take_page(Some(PageKind::Snapshot), &page, clock.now(), differs);
    };
    match read_through(&service, PageKind::Snapshot, only.as_deref(), get, take).await {
        Ok(()) => Ok((snapshot, rows_before)),
        Err(fault) => Err(failed(copy, fault).await),
    }
}
