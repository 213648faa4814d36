//! From a `herkomst` to the feed that it names.

use std::rc::Rc;

use ori_copy::{Entered, NewCopy, StoredCopy};
use ori_feed::{Address, Http, Millis, Service, discover_upstream};
use url::Url;

use crate::basics::{Clock, UpstreamError};
use crate::net::{Patience, PatientHttp};

/// A feed, whether or not the user has a copy of it.
#[derive(Clone)]
pub(crate) struct FoundFeed {
    pub service: Rc<Service>,
    pub service_read_at: Millis,
    pub entered: Entered,
    pub former_addresses: Vec<Url>,
}

impl From<NewCopy> for FoundFeed {
    fn from(NewCopy { service, service_read_at, entered, former_addresses, .. }: NewCopy) -> Self {
        Self { service: service.into(), service_read_at, entered, former_addresses }
    }
}

impl FoundFeed {
    pub fn of<S>(copy: &StoredCopy<S>) -> Self {
        copy.description().into()
    }

    pub fn is_at(&self, address: &str) -> bool {
        Address::parse(address)
            .is_ok_and(|address| self.service.is_at(address.url()) || self.former_addresses.contains(address.url()))
    }

    pub fn is_same_feed(&self, other: &Self) -> bool {
        let has_had =
            |feed: &Self, address: &Url| feed.service.feed_url == *address || feed.former_addresses.contains(address);
        has_had(self, &other.service.feed_url) || has_had(other, &self.service.feed_url)
    }

    pub fn new_copy(&self, organisation: Option<String>) -> NewCopy {
        let whole = NewCopy::of(Service::clone(&self.service), self.service_read_at, self.entered.clone());
        NewCopy { organisation, former_addresses: self.former_addresses.clone(), ..whole }
    }
}

/// Unlike what a user types, it must have its scheme.
pub(crate) fn herkomst_address(herkomst: &str) -> Option<Address> {
    Address::parse(herkomst).ok().filter(|_| herkomst.contains("://"))
}

/// The feed at an address that `from` names. `http` gives the way to an address, by how it was come by.
pub(crate) async fn find_upstream<H: Http>(
    http: impl FnOnce(&Entered) -> H,
    clock: &impl Clock,
    from: &FoundFeed,
    address: &Address,
) -> Result<FoundFeed, UpstreamError> {
    let entered = from.entered.leading_to(address.url());
    let http = PatientHttp { http: &http(&entered), clock, feed: None, patience: Patience::INTERACTIVE };
    let service = discover_upstream(&http, address).await?;
    Ok(FoundFeed { service: Rc::new(service), service_read_at: clock.now(), entered, former_addresses: Vec::new() })
}
