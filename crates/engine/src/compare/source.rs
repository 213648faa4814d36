//! One side of a comparison, whatever it came from.

use std::collections::BTreeSet;

use ori_feed::{Envelope, Http, Key, Organisation, PageKind};
use tokio::sync::MutexGuard;

use super::loose::Transient;
use super::{CompareError, Compared, Kind, failed};
use crate::chain::propagation::{Side, portable};
use crate::chain::reading::read_through;
use crate::copy::ledger::{FeedName, RowId};
use crate::library::Found;
use crate::sync::pace;
use crate::{Clock, Fault, FeedCopy, Library, Shared, Store};

/// How often, and for how long at most, a server that asks for rest is waited for.
const ATTEMPTS: u32 = 4;
const LONGEST_WAIT: i64 = 120_000;

pub(super) enum Source<S> {
    Copy(Shared<S>),
    Transient(Box<Transient>),
}

pub(super) enum Opened<'a, S> {
    Copy(MutexGuard<'a, FeedCopy<S>>),
    Transient(&'a Transient),
}

impl<S: Store> Source<S> {
    pub async fn open(&self) -> Result<Opened<'_, S>, CompareError> {
        match self {
            Self::Transient(loose) => Ok(Opened::Transient(loose)),
            Self::Copy(copy) => {
                let mut copy = copy.lock().await;
                let loaded = copy.load_ledger().await;
                loaded.map_err(|error| CompareError::Feed(copy.service().feed_url.to_string(), error.into()))?;
                Ok(Opened::Copy(copy))
            }
        }
    }

    /// Of a live resource.
    pub async fn body(&self, key: &Key) -> Option<String> {
        match self.open().await.ok()? {
            Opened::Copy(copy) => copy.body(copy.ledger().live_row(key)?).await.ok()?,
            Opened::Transient(loose) => loose.bodies.get(&loose.ledger.live_row(key)?).cloned(),
        }
    }
}

impl<S> Opened<'_, S> {
    pub fn side(&self) -> Side<'_> {
        let (ledger, name) = match self {
            Self::Copy(copy) => (copy.ledger(), copy.service().feed_url.as_str()),
            Self::Transient(loose) => (&loose.ledger, loose.name.as_str()),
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
                lacks_history: copy.service().has_limited_history() || copy.summary().progress.last_jump.is_some(),
            },
            Self::Transient(Transient { name, kind, without_key, .. }) => Compared {
                name: name.clone(),
                kind: *kind,
                left_out: 0,
                without_key: *without_key,
                lacks_history: false,
            },
        }
    }
}

/// Also gives how many rows the copy had before.
pub(super) async fn read_snapshot<L: Library>(
    library: &L,
    copy: &Shared<L::Store>,
) -> Result<(Transient, RowId), CompareError> {
    let (Found { service, entered }, clock) = (Found::of(copy).await, library.clock());
    let (only, rows_before) = {
        let copy = copy.lock().await;
        (copy.organisation().map(str::to_owned), copy.summary().counts.records)
    };
    let (http, mut snapshot) =
        (library.http(&entered), Transient::new(service.snapshot_url.to_string(), Kind::Snapshot));
    let get = async |url: url::Url| {
        for attempt in 1.. {
            pace::take_turn(clock, &url, service.request_interval().unwrap_or_default()).await;
            let answer = http.get(&url).await?;
            match answer.retry_at(clock.now()).filter(|_| !answer.is_success()).map(|moment| moment - clock.now()) {
                Some(wait @ ..=LONGEST_WAIT) if attempt < ATTEMPTS => clock.sleep(wait.max(0)).await,
                _ => return Ok::<_, Fault>(answer),
            }
        }
        unreachable!("the last attempt returns")
    };
    let take = async |page| {
        let mut copy = copy.lock().await;
        let is_loaded = copy.load_ledger().await.is_ok();
        // A million records fit in memory only without their content.
        let differs = |envelope: &Envelope| {
            let row = envelope.key.as_ref().filter(|_| is_loaded).and_then(|key| copy.ledger().live_row(key));
            row.is_some_and(|row| {
                portable(copy.ledger().row(row)) != envelope.fingerprints.map(|prints| prints.portable)
            })
        };
        snapshot.take_page(Some(PageKind::Snapshot), &page, clock.now(), differs);
    };
    match read_through(&service, PageKind::Snapshot, only.as_deref(), get, take).await {
        Ok(()) => Ok((snapshot, rows_before)),
        Err(fault) => Err(failed(copy, fault).await),
    }
}
