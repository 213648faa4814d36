//! All the copies in the cache, for a job that reads several feeds.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use ori_engine::{
    Clock, Command, CopyId, Entered, Fault, FeedCopy, Library, NewCopy, Notes, Shared, SharedCopy, Store, StoreError,
    Syncer, share_retractions,
};
use ori_feed::Failure;
use ori_native::{Client, SqliteStore};

use super::Copy;
use super::progress::Progress;
use crate::arguments::Patience;
use crate::clock::SystemClock;
use crate::context::Context;
use crate::error::Error;
use crate::interrupt::unless_stopped;

pub struct Cache<'a> {
    context: &'a Context,
    patience: &'a Patience,
    client: Client,
    /// No copy is synced.
    is_offline: bool,
    pub progress: Progress<'a>,
    open: RefCell<BTreeMap<CopyId, Shared<SqliteStore>>>,
    /// Those whose writer this process is.
    written: RefCell<BTreeSet<CopyId>>,
}

impl<'a> Cache<'a> {
    pub fn open(context: &'a Context, patience: &'a Patience) -> Self {
        let progress = Progress::start(context, context.lang.cli_connecting());
        Self {
            context,
            patience,
            client: context.client(),
            is_offline: false,
            progress,
            open: RefCell::default(),
            written: RefCell::default(),
        }
    }

    /// However the job ends, retracted content is erased first.
    pub async fn run<T>(&self, job: impl Future<Output = T>) -> Result<T, Error> {
        let outcome = unless_stopped(job).await;
        if outcome.is_err() {
            for id in self.written.take() {
                let copy = self.open.borrow()[&id].clone();
                self.as_writer(&copy, async |syncer| syncer.erase().await).await?;
            }
        }
        if outcome.is_ok() {
            for id in self.written.take() {
                let copy = self.open.borrow()[&id].clone();
                if copy.lock().await.has_unshared_rows() {
                    unless_stopped(share_retractions(self, &copy)).await??;
                }
            }
        }
        outcome
    }

    /// Holds a copy whose writer this process is against all others, and lets go of those again.
    pub async fn share_retractions(
        context: &Context,
        copy: &Shared<SqliteStore>,
        is_offline: bool,
    ) -> Result<(), Error> {
        let (patience, id) = (Patience::default(), copy.lock().await.id().clone());
        let cache = Cache { is_offline, ..Cache::open(context, &patience) };
        cache.open.borrow_mut().insert(id.clone(), copy.clone());
        let outcome = cache.run(share_retractions(&cache, copy)).await;
        cache.open.take().into_keys().filter(|other| *other != id).for_each(|other| context.store.unlock(&other));
        Ok(outcome??)
    }

    /// What an earlier run left when it was killed. A copy that cannot be written to now is no reason to stop.
    pub async fn erase_leftovers(context: &Context) {
        for id in context.store.copies().await.unwrap_or_default() {
            if let Ok(Some(copy)) = FeedCopy::open(context.store.clone(), id.clone()).await
                && copy.needs_erasing()
            {
                let patience = Patience::default();
                let cache = Cache::open(context, &patience);
                let _ = cache.as_writer(&cache.adopt(copy), async |syncer| syncer.erase().await).await;
                context.store.unlock(&id);
            }
        }
    }

    async fn as_writer<E: From<StoreError>>(
        &self,
        copy: &Shared<SqliteStore>,
        work: impl AsyncFnOnce(&Syncer<Client, SqliteStore, SystemClock>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (id, http) = {
            let copy = copy.lock().await;
            (copy.id().clone(), self.http(copy.entered()))
        };
        self.context.store.lock(&id)?;
        self.written.borrow_mut().insert(id);
        work(&Syncer::new(&http, &SystemClock, copy, &|status| self.progress.show(&status))).await
    }

    async fn stored(&self, id: CopyId) -> Result<Option<Shared<SqliteStore>>, StoreError> {
        let known = self.open.borrow().get(&id).cloned();
        match known {
            None => Ok(FeedCopy::open(self.context.store.clone(), id).await?.map(|copy| self.adopt(copy))),
            known => Ok(known),
        }
    }

    pub fn adopt(&self, mut copy: Copy) -> Shared<SqliteStore> {
        copy.set_stale_after(self.context.stale_after);
        self.open.borrow_mut().entry(copy.id().clone()).or_insert(SharedCopy::new(copy).into()).clone()
    }
}

impl Library for Cache<'_> {
    type Store = SqliteStore;
    type Http = Client;
    type Clock = SystemClock;

    fn clock(&self) -> &Self::Clock {
        &SystemClock
    }

    fn http(&self, entered: &Entered) -> Client {
        // A restored copy vouches for no host, but the user may have typed it just now.
        let host = entered.address.host_str();
        let is_typed =
            entered.by_hand || self.context.typed_hosts.borrow().iter().any(|typed| Some(typed.as_str()) == host);
        self.client.with_typed_host(if is_typed { host } else { None })
    }

    async fn copies(&self) -> Vec<Shared<SqliteStore>> {
        let mut copies = Vec::new();
        for id in self.context.store.copies().await.unwrap_or_default() {
            copies.extend(self.stored(id).await.ok().flatten());
        }
        copies
    }

    async fn unreadable_copies(&self) -> Vec<(CopyId, StoreError)> {
        let mut unreadable = Vec::new();
        for id in self.context.store.copies().await.unwrap_or_default() {
            unreadable.extend(self.stored(id.clone()).await.err().map(|error| (id, error)));
        }
        unreadable
    }

    async fn create(&self, new: NewCopy) -> Result<Shared<SqliteStore>, StoreError> {
        let (id, store) = (new.id(), &self.context.store);
        if let Some(copy) = self.stored(id.clone()).await? {
            return Ok(copy);
        }
        store.lock(&id)?;
        Ok(self.adopt(FeedCopy::create(store.clone(), new, fastrand::u64(..), SystemClock.now()).await?))
    }

    async fn update(&self, copy: &Shared<SqliteStore>) -> Result<(), Fault> {
        if self.is_offline {
            return Err(Failure::Offline.into());
        }
        let has_jumped = copy.lock().await.status(ori_engine::Activity::Idle).last_jump.is_some();
        self.as_writer(copy, async |syncer| {
            if self.patience.from_start {
                syncer.allow_very_large();
                if has_jumped {
                    syncer.obey(Command::ReadHistory).await?;
                }
            }
            syncer.sync_with_retries(self.patience.retries).await
        })
        .await
    }

    async fn note(&self, copy: &Shared<SqliteStore>, notes: Notes) -> Result<(), StoreError> {
        self.as_writer(copy, async |syncer| syncer.obey(Command::Note(notes)).await).await
    }
}
