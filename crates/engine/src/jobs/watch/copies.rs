//! The copies as one visit has them. Each visit opens its own, so that none waits for another's job, and a ledger leaves
//! memory when its visit ends.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use futures::lock::Mutex;
use ori_copy::{CopyId, Entered, NewCopy, Store, StoreError};
use ori_feed::{Organisation, Role};
use url::Url;

use super::turns::{Turn, VisitHttp};
use super::{Host, Watcher};
use crate::basics::{Activity, Clock, Fault};
use crate::check::rules::organisation_undeclared;
use crate::feed_copy::{FeedCopy, Notes, SharedCopy, Status};
use crate::identity::{Wanted, is_same_organisation, organisations_called};
use crate::jobs::library::{Library, Shared};
use crate::sync::{Command, Syncer};

/// The next round is the next try.
pub(super) const RETRIES: u32 = 1;

/// What all visits know of the store.
#[derive(Default)]
pub(super) struct Copies {
    listed: RefCell<BTreeMap<CopyId, Result<Listing, StoreError>>>,
    writers: RefCell<HashMap<CopyId, Rc<Mutex<()>>>>,
    /// In this round. A trace does not wait for such a feed again.
    failed: RefCell<HashMap<CopyId, Fault>>,
}

/// Enough of a copy to tell whether a job needs it, since opening hundreds for each visit would cost their square.
struct Listing {
    addresses: Vec<Url>,
    /// Those that it covers.
    organisations: Vec<Organisation>,
    is_narrowed: bool,
    per_organisation: bool,
    /// It may have an organisation that it does not list, or did not when it was last read.
    is_open_ended: bool,
}

impl Listing {
    fn of<S>(copy: &FeedCopy<S>) -> Self {
        let service = copy.service();
        let own = [&copy.entered().address, &service.url, &service.feed_url, &service.snapshot_url];
        let unlisted = |code: &str| Organisation { code: code.to_owned(), ..Organisation::default() };
        let organisations = match copy.organisation() {
            Some(code) => vec![service.organisation(code).cloned().unwrap_or_else(|| unlisted(code))],
            None => service.organisations.clone(),
        };
        let may_have_others = service.role == Some(Role::Aggregator)
            || organisations.is_empty()
            || copy.failing_rules().has(&organisation_undeclared::RULE);
        Self {
            addresses: own.into_iter().chain(&copy.summary().former_addresses).cloned().collect(),
            is_open_ended: copy.organisation().is_none() && may_have_others,
            is_narrowed: copy.organisation().is_some(),
            per_organisation: service.per_organisation,
            organisations,
        }
    }

    fn may_answer_to(&self, Wanted { address, organisation, .. }: &Wanted) -> bool {
        let is_others = |asked: &String| organisations_called(&self.organisations, asked).is_empty();
        if self.is_narrowed && organisation.as_ref().map_or(address.url().query().is_none(), is_others) {
            return false;
        }
        let plain = |url: &Url| url.as_str().trim_end_matches('/').to_owned();
        let is_on_host = |url: &Url| address.is_bare() && url.authority() == address.url().authority();
        self.addresses.iter().any(|url| is_on_host(url) || plain(url) == plain(address.url()))
    }

    fn is_related_to(&self, other: &Self) -> bool {
        let is_same = |one: &Organisation, another: &Organisation| {
            let is_across_protocols = self.per_organisation != other.per_organisation;
            one.code == another.code || (is_across_protocols && is_same_organisation(one, another))
        };
        self.organisations.is_empty()
            || other.is_open_ended
            || self.organisations.iter().any(|one| other.organisations.iter().any(|another| is_same(one, another)))
    }
}

impl Copies {
    /// Other processes may have made or removed copies.
    pub async fn begin_round<S: Store + Clone>(&self, store: &S) {
        self.failed.take();
        let Ok(ids) = store.copies().await else { return };
        self.listed.borrow_mut().retain(|id, listing| listing.is_ok() && ids.contains(id));
        self.writers.borrow_mut().retain(|_, writer| Rc::strong_count(writer) > 1);
        for id in ids {
            if !self.listed.borrow().contains_key(&id) {
                let opened = FeedCopy::open(store.clone(), id.clone()).await.transpose();
                self.listed.borrow_mut().extend(opened.map(|opened| (id, opened.map(|copy| Listing::of(&copy)))));
            }
        }
    }

    /// Also if it cannot be read: its visit says so.
    pub fn has(&self, id: &CopyId) -> bool {
        self.listed.borrow().contains_key(id)
    }

    pub fn list<S>(&self, copy: &FeedCopy<S>) {
        self.listed.borrow_mut().insert(copy.id().clone(), Ok(Listing::of(copy)));
    }

    pub fn note_failure(&self, id: &CopyId, fault: &Fault) {
        self.failed.borrow_mut().insert(id.clone(), fault.clone());
    }

    pub async fn erase_leftovers<H: Host>(&self, watcher: &Watcher<'_, H>) {
        let written = Vec::from_iter(self.writers.borrow().keys().cloned());
        for id in written {
            let library = VisitLibrary::new(watcher, Subject::Copy(id.clone()));
            if let Ok(Some(copy)) = library.open(&id).await
                && copy.lock().await.needs_erasing()
            {
                // The next start tries again.
                let _ = library.as_writer(&copy, &drop, async |syncer| syncer.erase().await).await;
            }
        }
    }

    fn matching(&self, is_wanted: impl Fn(&Listing) -> bool) -> Vec<CopyId> {
        let listed = self.listed.borrow();
        listed.iter().filter(|(_, listing)| listing.as_ref().is_ok_and(&is_wanted)).map(|(id, _)| id.clone()).collect()
    }
}

/// What a visit is about. It sees only the copies that may have to do with that.
pub(super) enum Subject<'a> {
    Wanted(&'a Wanted),
    Copy(CopyId),
}

pub(super) struct VisitLibrary<'a, H: Host> {
    pub watcher: &'a Watcher<'a, H>,
    pub turn: Turn,
    subject: Subject<'a>,
    open: RefCell<BTreeMap<CopyId, Shared<H::Store>>>,
}

pub(super) type VisitSyncer<'a, 'b, H> =
    Syncer<'b, VisitHttp<'a, <H as Host>::Http, <H as Host>::Clock>, <H as Host>::Store, <H as Host>::Clock>;

/// Unlocks the copy, also when the work on it is dropped halfway.
struct Writing<'a, H: Host>(&'a H, CopyId);

impl<H: Host> Drop for Writing<'_, H> {
    fn drop(&mut self) {
        self.0.unlock(&self.1);
    }
}

impl<'a, H: Host> VisitLibrary<'a, H> {
    pub fn new(watcher: &'a Watcher<'a, H>, subject: Subject<'a>) -> Self {
        Self { watcher, turn: Turn::default(), subject, open: RefCell::default() }
    }

    pub async fn open(&self, id: &CopyId) -> Result<Option<Shared<H::Store>>, StoreError> {
        let known = self.open.borrow().get(id).cloned();
        match known {
            None => {
                Ok(FeedCopy::open(self.watcher.host.store().clone(), id.clone()).await?.map(|copy| self.adopt(copy)))
            }
            known => Ok(known),
        }
    }

    /// Frees its memory.
    pub fn close(&self, id: &CopyId) {
        self.open.borrow_mut().remove(id);
    }

    fn adopt(&self, mut copy: FeedCopy<H::Store>) -> Shared<H::Store> {
        copy.set_stale_after(self.watcher.settings.stale_after);
        self.watcher.copies.list(&copy);
        Rc::clone(self.open.borrow_mut().entry(copy.id().clone()).or_insert(SharedCopy::new(copy).into()))
    }

    /// No work asks for a second copy's lock, so no two visits can wait for each other.
    async fn locked<T, E: From<StoreError>>(
        &self,
        id: &CopyId,
        work: impl Future<Output = Result<T, E>>,
    ) -> Result<T, E> {
        let writer = Rc::clone(self.watcher.copies.writers.borrow_mut().entry(id.clone()).or_default());
        let _writer = match writer.try_lock() {
            Some(guard) => guard,
            None => {
                self.turn.give_up();
                writer.lock().await
            }
        };
        self.watcher.host.lock(id)?;
        let _writing = Writing(self.watcher.host, id.clone());
        work.await
    }

    pub async fn as_writer<T, E: From<StoreError>>(
        &self,
        copy: &Shared<H::Store>,
        observer: &dyn Fn(Status),
        work: impl AsyncFnOnce(&VisitSyncer<'a, '_, H>) -> Result<T, E>,
    ) -> Result<T, E> {
        let (id, http) = {
            let copy = copy.lock().await;
            (copy.id().clone(), self.http(copy.entered()))
        };
        let observer = |status: Status| {
            if matches!(status.activity, Activity::Stopped { .. }) {
                self.turn.give_up();
            }
            observer(status);
        };
        let syncer = Syncer::new(&http, self.clock(), copy, &observer);
        // Whoever lists a feed to be watched wants all of it.
        syncer.allow_very_large();
        // The state of a sync or a check is large, and every caller would have it on the stack.
        self.locked(&id, Box::pin(work(&syncer))).await
    }
}

impl<'a, H: Host> Library for VisitLibrary<'a, H> {
    type Store = H::Store;
    type Http = VisitHttp<'a, H::Http, H::Clock>;
    type Clock = H::Clock;

    fn clock(&self) -> &H::Clock {
        self.watcher.host.clock()
    }

    fn http(&self, entered: &Entered) -> Self::Http {
        let Watcher { host, turns, .. } = self.watcher;
        VisitHttp { http: host.http(entered), clock: host.clock(), turns, turn: self.turn.clone() }
    }

    async fn copies(&self) -> Vec<Shared<H::Store>> {
        let copies = &self.watcher.copies;
        let ids = match &self.subject {
            Subject::Wanted(wanted) => copies.matching(|listing| listing.may_answer_to(wanted)),
            Subject::Copy(id) => match copies.listed.borrow().get(id) {
                Some(Ok(own)) => copies.matching(|other| own.is_related_to(other)),
                _ => Vec::new(),
            },
        };
        for id in ids {
            if let Err(error) = self.open(&id).await {
                copies.listed.borrow_mut().insert(id, Err(error));
            }
        }
        let open = Vec::from_iter(self.open.borrow().values().cloned());
        for copy in &open {
            // Another visit may have written to it. One that fails now is found out when it is used.
            let _ = copy.lock().await.refresh().await;
        }
        open
    }

    async fn unreadable_copies(&self) -> Vec<(CopyId, StoreError)> {
        let listed = self.watcher.copies.listed.borrow();
        listed.iter().filter_map(|(id, listing)| Some((id.clone(), listing.as_ref().err()?.clone()))).collect()
    }

    async fn create(&self, new: NewCopy) -> Result<Shared<H::Store>, StoreError> {
        let (id, host) = (new.id(), self.watcher.host);
        if let Some(copy) = self.open(&id).await? {
            return Ok(copy);
        }
        let create = async {
            // Another visit may have made it meanwhile.
            match self.open(&id).await? {
                Some(copy) => Ok(copy),
                None => {
                    Ok(self.adopt(FeedCopy::create(host.store().clone(), new, host.salt(), host.clock().now()).await?))
                }
            }
        };
        self.locked(&id, create).await
    }

    async fn update(&self, copy: &Shared<H::Store>) -> Result<(), Fault> {
        let (id, copies) = (copy.lock().await.id().clone(), &self.watcher.copies);
        let sync = async |syncer: &VisitSyncer<'a, '_, H>| {
            let failed = copies.failed.borrow().get(&id).cloned();
            match failed {
                Some(fault) => Err(fault),
                None => syncer.sync_with_retries(RETRIES).await.inspect_err(|fault| copies.note_failure(&id, fault)),
            }
        };
        self.as_writer(copy, &drop, sync).await
    }

    async fn note(&self, copy: &Shared<H::Store>, notes: Notes) -> Result<(), StoreError> {
        self.as_writer(copy, &drop, async |syncer| syncer.obey(Command::Note(notes)).await).await
    }
}
