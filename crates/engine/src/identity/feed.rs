//! From an address to the copies that it means. Every host takes this way.

use std::cmp::Reverse;
use std::collections::HashSet;

use ori_copy::{Entered, NewCopy, StoredCopy};
use ori_feed::{Address, AddressError, Failure, Http, Order, Organisation, Service, Step, discover, source_in};
use serde::{Deserialize, Serialize};
use url::Url;

use super::organisation::{listed_code, organisations_called, similar};
use crate::basics::Clock;
use crate::net::{Patience, PatientHttp};

/// What the user asks for.
pub struct Wanted {
    pub address: Address,
    /// Typed rather than taken from a link.
    pub by_hand: bool,
    /// A code or a name.
    pub organisation: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum FindError {
    Address(AddressError),
    NoFeed(Failure),
    UnknownOrganisation {
        asked: String,
        similar: Vec<Organisation>,
        /// Each of them goes by it.
        is_ambiguous: bool,
    },
}

impl FindError {
    /// For a caller that has a parsed address and names no organisation.
    pub fn into_failure(self) -> Failure {
        if let Self::NoFeed(failure) = self { failure } else { Failure::NoFeed }
    }
}

/// Whether this address is known to lead to the copy's feed.
pub fn answers_to<S>(copy: &StoredCopy<S>, address: &Address) -> bool {
    let plain = |url: &Url| url.as_str().trim_end_matches('/').to_owned();
    let mut earlier = copy.summary().former_addresses.iter().chain([&copy.entered().address]);
    is_own_address(copy.service(), address) || earlier.any(|earlier| plain(earlier) == plain(address.url()))
}

/// A supplier may tell its councils' feeds apart by the query alone.
fn is_own_address(service: &Service, address: &Address) -> bool {
    let url = address.url();
    (service.is_at(url) && url.query() == service.url.query())
        || [&service.feed_url, &service.snapshot_url].contains(&url)
}

impl Wanted {
    pub fn parse(address: &str, by_hand: bool, organisation: Option<&str>) -> Result<Self, FindError> {
        let address = Address::parse(address).map_err(FindError::Address)?;
        Ok(Self { address, by_hand, organisation: organisation.map(str::to_owned) })
    }

    pub fn entered(&self) -> Entered {
        Entered { address: self.address.url().clone(), by_hand: self.by_hand }
    }

    /// Those that are exactly what is wanted. `known` describes the stored copies that [answer to](answers_to) the
    /// address. A copy counts even if its organisation has left the feed.
    pub fn stored(&self, known: &[NewCopy]) -> Vec<NewCopy> {
        let is_wanted = |copy: &&NewCopy| copy.organisation == self.code_in(&copy.service);
        let mut wanted = Vec::from_iter(known.iter().filter(is_wanted));
        // One that has followed a feed to its new address has seen more than one that was begun there.
        wanted.order_by_key(|copy| copy.former_addresses.is_empty());
        let mut met = HashSet::new();
        wanted.into_iter().filter(|copy| met.insert(&copy.service.feed_url)).map(|copy| self.as_entered(copy)).collect()
    }

    /// At least one copy, stored or to be made; more if the address leads to several feeds. It sends no request when
    /// the user's copies leave no doubt.
    pub async fn find(
        &self,
        known: &[NewCopy],
        http: &impl Http,
        clock: &impl Clock,
        on_step: impl FnMut(Step),
    ) -> Result<Vec<NewCopy>, FindError> {
        let stored = self.stored(known);
        if !stored.is_empty() {
            return Ok(stored);
        }
        // Without an organisation, a domain may lead to more feeds than the user has met.
        let is_sure = |copy: &NewCopy| match self.asked_of(&copy.service) {
            Some(asked) => listed_code(&copy.service, &asked).is_some(),
            None => is_own_address(&copy.service, &self.address),
        };
        let known = self.one_for_each_feed(known);
        if known.iter().any(is_sure) {
            return self.narrow(known);
        }

        let http = PatientHttp { http, clock, feed: None, patience: Patience::INTERACTIVE };
        let former_addresses = |service: &Service| {
            let same = known.iter().find(|copy| copy.service.feed_url == service.feed_url);
            same.map(|copy| copy.former_addresses.clone()).unwrap_or_default()
        };
        let fresh = |service| NewCopy {
            former_addresses: former_addresses(&service),
            ..NewCopy::of(service, clock.now(), self.entered())
        };
        match discover(&http, &self.address, on_step).await {
            Ok(services) => self.narrow(services.into_iter().map(fresh).collect()),
            Err(_) if !known.is_empty() => self.narrow(known),
            Err(failure) => Err(FindError::NoFeed(failure)),
        }
    }

    /// With its latest service document.
    fn one_for_each_feed(&self, known: &[NewCopy]) -> Vec<NewCopy> {
        let mut latest_first = Vec::from_iter(known);
        latest_first.order_by_key(|copy| Reverse(copy.service_read_at));
        let mut met = HashSet::new();
        latest_first.retain(|copy| met.insert(copy.first_feed_url()));
        let mut met = HashSet::new();
        latest_first.retain(|copy| met.insert(&copy.service.feed_url));
        latest_first.into_iter().map(|copy| self.as_entered(copy)).collect()
    }

    /// A link inherits what the user vouched for earlier.
    fn as_entered(&self, known: &NewCopy) -> NewCopy {
        let entered = if self.by_hand { self.entered() } else { known.entered.clone() };
        NewCopy { entered, ..known.clone() }
    }

    /// Keeps the feeds that have the organisation, narrowed to it.
    fn narrow(&self, mut feeds: Vec<NewCopy>) -> Result<Vec<NewCopy>, FindError> {
        if let Some(asked) = &feeds.iter().find_map(|feed| self.asked_of(&feed.service)) {
            let lists_it = |feed: &NewCopy| listed_code(&feed.service, asked).is_some();
            // A feed that fails to list its organisations may still be able to filter on one.
            let lists_none = |feed: &NewCopy| feed.service.organisations.is_empty();
            if feeds.iter().any(lists_it) {
                feeds.retain(lists_it);
            } else if feeds.iter().any(lists_none) {
                feeds.retain(lists_none);
            } else {
                let similar = feeds.iter().flat_map(|feed| similar(&feed.service, asked)).collect();
                let is_ambiguous =
                    feeds.iter().any(|feed| organisations_called(&feed.service.organisations, asked).len() > 1);
                return Err(FindError::UnknownOrganisation { asked: asked.clone(), similar, is_ambiguous });
            }
        }
        Ok(feeds.into_iter().map(|feed| NewCopy { organisation: self.code_in(&feed.service), ..feed }).collect())
    }

    /// What the feed does not list is taken for a code.
    fn code_in(&self, service: &Service) -> Option<String> {
        let asked = self.asked_of(service)?;
        Some(listed_code(service, &asked).unwrap_or_else(|| asked.trim().to_lowercase()))
    }

    /// Where each organisation has a feed of its own, the address may name it.
    fn asked_of(&self, service: &Service) -> Option<String> {
        self.organisation.clone().or_else(|| source_in(self.address.url()).filter(|_| service.per_organisation))
    }
}
