//! All of a user's copies together, for the jobs that need more than one feed.

use std::collections::HashMap;
use std::rc::Rc;

use ori_feed::{Address, Failure, Http, Service, discover, discover_upstream};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::{Activity, Clock, CopyId, Entered, Fault, NewCopy, Notes, SharedCopy, Start, Store, StoreError};

pub type Shared<S> = Rc<SharedCopy<S>>;

/// What a host offers to trace and compare. It must run one such job at a time, since each locks several copies.
pub trait Library {
    type Store: Store;
    type Http: Http;

    fn clock(&self) -> &impl Clock;

    fn http(&self, entered: &Entered) -> Self::Http;

    /// Those that can be read.
    fn copies(&self) -> impl Future<Output = Vec<Shared<Self::Store>>>;

    /// Gives the stored copy if there is one.
    fn create(&self, new: NewCopy) -> impl Future<Output = Result<Shared<Self::Store>, StoreError>>;

    /// Has the copy's writer read the feed to its end, starting now.
    fn update(&self, copy: &Shared<Self::Store>) -> impl Future<Output = Result<(), Fault>>;

    /// Has the copy's writer obey [`Command::Note`](crate::Command::Note).
    fn note(&self, copy: &Shared<Self::Store>, notes: Notes) -> impl Future<Output = Result<(), StoreError>>;
}

/// Why a feed in a chain could not be read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum UpstreamError {
    Fault(Fault),
    /// The `herkomst` is no web address.
    NoAddress,
    /// The feed does not list the organisation that is said to come from it.
    NotListed,
}

impl<T: Into<Fault>> From<T> for UpstreamError {
    fn from(fault: T) -> Self {
        Self::Fault(fault.into().without_detail())
    }
}

/// A feed that has been found.
#[derive(Clone)]
pub(crate) struct Found {
    pub service: Rc<Service>,
    pub entered: Entered,
}

impl Found {
    pub async fn of<S>(copy: &Shared<S>) -> Self {
        let copy = copy.lock().await;
        Self { service: Rc::new(copy.service().clone()), entered: copy.entered().clone() }
    }

    pub fn is_at(&self, address: &str) -> bool {
        Address::parse(address).is_ok_and(|address| self.service.is_at(address.url()))
    }
}

struct Stored<S> {
    copy: Shared<S>,
    feed: Found,
    organisation: Option<String>,
    is_complete: bool,
}

/// The library during one job: no feed is looked for or synced twice.
pub(crate) struct JobCopies<'a, L: Library> {
    pub library: &'a L,
    /// The latest service document first.
    stored: Vec<Stored<L::Store>>,
    found: HashMap<Url, Result<Found, UpstreamError>>,
    updated: HashMap<CopyId, Result<(), Fault>>,
}

impl<'a, L: Library> JobCopies<'a, L> {
    pub async fn open(library: &'a L) -> Self {
        let mut stored = Vec::new();
        for copy in library.copies().await {
            let status = copy.lock().await.status(Activity::Idle);
            let read_at = copy.lock().await.summary().service_read_at;
            let feed = Found::of(&copy).await;
            stored.push((
                read_at,
                Stored { copy, feed, organisation: status.organisation, is_complete: status.complete },
            ));
        }
        stored.sort_by_key(|(read_at, _)| std::cmp::Reverse(*read_at));
        let stored = stored.into_iter().map(|(_, stored)| stored).collect();
        Self { library, stored, found: HashMap::new(), updated: HashMap::new() }
    }

    /// A feed occurs once for each of its copies.
    pub fn feeds(&self) -> impl Iterator<Item = &Found> {
        self.stored.iter().map(|stored| &stored.feed)
    }

    pub fn copies(&self) -> impl Iterator<Item = &Shared<L::Store>> {
        self.stored.iter().map(|stored| &stored.copy)
    }

    /// The feed that `from` names as a `herkomst`.
    pub async fn upstream(&mut self, from: &Found, herkomst: &str) -> Result<Found, UpstreamError> {
        let address = herkomst_address(herkomst).ok_or(UpstreamError::NoAddress)?;
        if let Some(known) = self.feeds().find(|feed| feed.service.is_at(address.url())) {
            return Ok(known.clone());
        }
        if !self.found.contains_key(address.url()) {
            let found = find_upstream(self.library, from, &address).await;
            self.found.insert(address.url().clone(), found);
        }
        self.found[address.url()].clone()
    }

    /// The feeds at an address that the user typed.
    pub async fn typed(&self, address: &Address) -> Result<Vec<Found>, Failure> {
        let is_there = |feed: &&Found| feed.service.is_at(address.url()) || feed.entered.address == *address.url();
        if let Some(known) = self.feeds().find(is_there) {
            return Ok(vec![known.clone()]);
        }
        let entered = Entered { address: address.url().clone(), by_hand: true };
        let services = discover(&self.library.http(&entered), address, drop).await?;
        Ok(services.into_iter().map(|service| Found { service: Rc::new(service), entered: entered.clone() }).collect())
    }

    /// A copy that has this organisation. A new one is of that organisation alone.
    pub async fn copy_of(&mut self, feed: &Found, code: Option<&str>) -> Result<Shared<L::Store>, StoreError> {
        let service = &feed.service;
        let only = code.filter(|_| service.per_organisation || service.organisations.len() > 1);
        let suits = |stored: &&Stored<L::Store>| match stored.organisation.as_deref() {
            None => only.is_none() || (stored.is_complete && !service.per_organisation),
            organisation => organisation == code,
        };
        let of_feed = self.stored.iter().filter(|stored| stored.feed.service.feed_url == service.feed_url);
        if let Some(stored) = of_feed.filter(suits).min_by_key(|stored| stored.organisation.is_some()) {
            return Ok(Rc::clone(&stored.copy));
        }
        let organisation = only.map(str::to_owned);
        let new = NewCopy {
            service: Service::clone(service),
            organisation: organisation.clone(),
            start: Start::History,
            entered: feed.entered.clone(),
        };
        let copy = self.library.create(new).await?;
        self.stored.push(Stored { copy: Rc::clone(&copy), feed: feed.clone(), organisation, is_complete: false });
        Ok(copy)
    }

    /// Says whether the feed was read just now, rather than earlier in this job.
    pub async fn update(&mut self, copy: &Shared<L::Store>) -> Result<bool, Fault> {
        let id = copy.lock().await.id().clone();
        if let Some(outcome) = self.updated.get(&id) {
            return outcome.clone().map(|()| false);
        }
        let outcome = self.library.update(copy).await;
        self.updated.insert(id, outcome.clone());
        outcome.map(|()| true)
    }

    /// The next update reads the feed again, unless it has failed.
    pub async fn outdate(&mut self, copy: &Shared<L::Store>) {
        let id = copy.lock().await.id().clone();
        self.updated.retain(|updated, outcome| *updated != id || outcome.is_err());
    }
}

/// A copy of the feed. If only one of its organisations is `needed`, a new copy is of that one alone.
pub(crate) async fn copy_for<L: Library>(
    library: &L,
    feed: NewCopy,
    needed: Option<&str>,
) -> Result<Shared<L::Store>, StoreError> {
    match needed.filter(|code| feed.organisation.is_none() && feed.service.organisation(code).is_some()) {
        Some(code) => {
            let found = Found { service: feed.service.into(), entered: feed.entered };
            JobCopies::open(library).await.copy_of(&found, Some(code)).await
        }
        None => library.create(feed).await,
    }
}

/// Unlike what a user types, it must have its scheme.
pub(crate) fn herkomst_address(herkomst: &str) -> Option<Address> {
    Address::parse(herkomst).ok().filter(|_| herkomst.contains("://"))
}

pub(crate) async fn find_upstream(
    library: &impl Library,
    from: &Found,
    address: &Address,
) -> Result<Found, UpstreamError> {
    let entered = from.entered.leading_to(address.url());
    let service = discover_upstream(&library.http(&entered), address).await?;
    Ok(Found { service: Rc::new(service), entered })
}
