//! All of a user's copies together, for the jobs that need more than one feed.

use std::collections::HashMap;
use std::rc::Rc;

use ori_copy::{CopyId, Entered, NewCopy, Store, StoreError};
use ori_feed::{Address, Http, Order, Step};
use url::Url;

use crate::basics::{Activity, Clock, Fault, UpstreamError};
use crate::feed_copy::{Notes, SharedCopy};
use crate::identity::{FindError, FoundFeed, Wanted, answers_to, find_upstream, herkomst_address};

pub type Shared<S> = Rc<SharedCopy<S>>;

/// What a host offers to trace and compare. It must run one such job at a time, since each locks several copies.
pub trait Library {
    type Store: Store;
    type Http: Http;
    type Clock: Clock;

    fn clock(&self) -> &Self::Clock;

    fn http(&self, entered: &Entered) -> Self::Http;

    /// Those that can be read.
    fn copies(&self) -> impl Future<Output = Vec<Shared<Self::Store>>>;

    /// The others.
    fn unreadable_copies(&self) -> impl Future<Output = Vec<(CopyId, StoreError)>>;

    /// Gives the stored copy if there is one.
    fn create(&self, new: NewCopy) -> impl Future<Output = Result<Shared<Self::Store>, StoreError>>;

    /// Has the copy's writer read the feed to its end, starting now.
    fn update(&self, copy: &Shared<Self::Store>) -> impl Future<Output = Result<(), Fault>>;

    /// Has the copy's writer obey [`Command::Note`](crate::sync::Command::Note).
    fn note(&self, copy: &Shared<Self::Store>, notes: Notes) -> impl Future<Output = Result<(), StoreError>>;
}

/// The copies that an address means, stored or to be made. See [`Wanted::find`].
pub async fn find_feeds(
    library: &impl Library,
    wanted: &Wanted,
    on_step: impl FnMut(Step),
) -> Result<Vec<NewCopy>, FindError> {
    let (mut known, mut on_host) = (Vec::new(), Vec::new());
    for copy in library.copies().await {
        let copy = copy.lock().await;
        if answers_to(&copy, &wanted.address) {
            known.push(copy.description());
        } else if wanted.address.is_bare() && copy.service().url.authority() == wanted.address.url().authority() {
            on_host.push(copy.description());
        }
    }
    let found = wanted.find(&known, &library.http(&wanted.entered()), library.clock(), on_step).await;
    // A server that is down cannot say which feeds it has, but the user's copies can.
    let stored = wanted.stored(&on_host);
    if matches!(found, Err(FindError::NoFeed(_))) && !stored.is_empty() { Ok(stored) } else { found }
}

struct Stored<S> {
    copy: Shared<S>,
    feed: FoundFeed,
    organisation: Option<String>,
    is_complete: bool,
    has_skipped_history: bool,
}

/// The library during one job: no feed is looked for or synced twice.
pub(crate) struct JobCopies<'a, L: Library> {
    pub library: &'a L,
    /// The copy that the job is about. Those that it makes are removed with that one.
    serves: Option<CopyId>,
    /// The latest service document first.
    stored: Vec<Stored<L::Store>>,
    found: HashMap<Url, Result<FoundFeed, UpstreamError>>,
    /// With each one's place in the order of reading.
    updated: HashMap<CopyId, (usize, Result<(), Fault>)>,
    reads: usize,
}

impl<'a, L: Library> JobCopies<'a, L> {
    pub async fn open(library: &'a L) -> Self {
        let mut stored = Vec::new();
        for shared in library.copies().await {
            let copy = shared.lock().await;
            stored.push(Stored {
                copy: Rc::clone(&shared),
                feed: FoundFeed::of(&copy),
                organisation: copy.organisation().map(str::to_owned),
                is_complete: copy.status(Activity::Idle).complete,
                has_skipped_history: copy.progress().last_jump().is_some(),
            });
        }
        stored.order_by_key(|stored| std::cmp::Reverse(stored.feed.service_read_at));
        Self { library, serves: None, stored, found: HashMap::new(), updated: HashMap::new(), reads: 0 }
    }

    pub async fn serving(library: &'a L, start: &Shared<L::Store>) -> Self {
        let serves = Some(start.lock().await.id().clone());
        Self { serves, ..Self::open(library).await }
    }

    /// A feed occurs once for each of its copies.
    pub fn feeds(&self) -> impl Iterator<Item = &FoundFeed> {
        self.stored.iter().map(|stored| &stored.feed)
    }

    pub fn copies(&self) -> impl Iterator<Item = &Shared<L::Store>> {
        self.stored.iter().map(|stored| &stored.copy)
    }

    /// The feed that `from` names as a `herkomst`.
    pub async fn upstream(&mut self, from: &FoundFeed, herkomst: &str) -> Result<FoundFeed, UpstreamError> {
        let address = herkomst_address(herkomst).ok_or(UpstreamError::NoAddress)?;
        let known = self.feeds().find(|feed| feed.is_at(herkomst)).cloned();
        match known {
            Some(known) => Ok(known),
            None => self.find_once(from, &address).await,
        }
    }

    /// As [`find_afresh`](Self::find_afresh), once in a job.
    pub async fn find_once(&mut self, from: &FoundFeed, address: &Address) -> Result<FoundFeed, UpstreamError> {
        if !self.found.contains_key(address.url()) {
            let found = self.find_afresh(from, address).await;
            self.found.insert(address.url().clone(), found);
        }
        self.found[address.url()].clone()
    }

    /// The feed at an address that `from` names, whether or not the user has it.
    pub async fn find_afresh(&self, from: &FoundFeed, address: &Address) -> Result<FoundFeed, UpstreamError> {
        find_upstream(|entered| self.library.http(entered), self.library.clock(), from, address).await
    }

    /// A copy that has this organisation. A new one is of that organisation alone.
    pub async fn copy_of(&mut self, feed: &FoundFeed, code: Option<&str>) -> Result<Shared<L::Store>, StoreError> {
        let service = &feed.service;
        let only = code.filter(|_| service.per_organisation || service.organisations.len() > 1);
        let suits = |stored: &&Stored<L::Store>| match stored.organisation.as_deref() {
            None => only.is_none() || (stored.is_complete && !stored.has_skipped_history && !service.per_organisation),
            organisation => organisation == code,
        };
        let of_feed = self.stored.iter().filter(|stored| stored.feed.service.feed_url == service.feed_url);
        if let Some(stored) = of_feed.filter(suits).min_by_key(|stored| stored.organisation.is_some()) {
            let copy = stored.copy.lock().await;
            let keep = Notes::to_keep(&copy).filter(|_| copy.summary().made_for != self.serves);
            drop(copy);
            if let Some(keep) = keep {
                self.library.note(&stored.copy, keep).await?;
            }
            return Ok(Rc::clone(&stored.copy));
        }
        let organisation = only.map(str::to_owned);
        let copy = self
            .library
            .create(NewCopy { made_for: self.serves.clone(), ..feed.new_copy(organisation.clone()) })
            .await?;
        self.stored.push(Stored {
            copy: Rc::clone(&copy),
            feed: feed.clone(),
            organisation,
            is_complete: false,
            has_skipped_history: false,
        });
        Ok(copy)
    }

    /// Reads the feed unless that was done in this job, at or after that place in the order of reading. One that has
    /// failed is not tried again. Gives its place.
    pub async fn update(&mut self, copy: &Shared<L::Store>, not_before: usize) -> Result<usize, Fault> {
        let id = copy.lock().await.id().clone();
        if self.updated.get(&id).is_none_or(|(place, outcome)| *place < not_before && outcome.is_ok()) {
            self.reads += 1;
            self.updated.insert(id.clone(), (self.reads, self.library.update(copy).await));
        }
        let (place, outcome) = &self.updated[&id];
        outcome.clone().map(|()| *place)
    }
}

/// A copy of the feed. If only one of its organisations is `needed`, a new copy is of that one alone.
pub(crate) async fn copy_for<L: Library>(
    library: &L,
    feed: NewCopy,
    needed: Option<&str>,
) -> Result<Shared<L::Store>, StoreError> {
    match needed.filter(|code| feed.organisation.is_none() && feed.service.organisation(code).is_some()) {
        Some(code) => JobCopies::open(library).await.copy_of(&feed.into(), Some(code)).await,
        None => library.create(feed).await,
    }
}
