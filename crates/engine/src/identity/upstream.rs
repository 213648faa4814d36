//! From a `herkomst` to the feed that it names.

use std::rc::Rc;

use ori_copy::{Entered, NewCopy, Start, StoredCopy};
use ori_feed::{Address, Http, Millis, Service, discover_upstream};

use crate::basics::{Clock, UpstreamError};
use crate::net::{Patience, PatientHttp};

/// A feed, whether or not the user has a copy of it.
#[derive(Clone)]
pub(crate) struct FoundFeed {
    pub service: Rc<Service>,
    pub service_read_at: Millis,
    pub entered: Entered,
}

impl From<NewCopy> for FoundFeed {
    fn from(NewCopy { service, service_read_at, entered, .. }: NewCopy) -> Self {
        Self { service: service.into(), service_read_at, entered }
    }
}

impl FoundFeed {
    pub fn of<S>(copy: &StoredCopy<S>) -> Self {
        copy.description().into()
    }

    pub fn is_at(&self, address: &str) -> bool {
        Address::parse(address).is_ok_and(|address| self.service.is_at(address.url()))
    }

    pub fn new_copy(&self, organisation: Option<String>) -> NewCopy {
        NewCopy {
            service: Service::clone(&self.service),
            service_read_at: self.service_read_at,
            organisation,
            start: Start::History,
            entered: self.entered.clone(),
        }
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
    Ok(FoundFeed { service: Rc::new(service), service_read_at: clock.now(), entered })
}
