//! Finding and reading the feeds that carry one organisation: up by `herkomst`, and down through the user's own.
//!
//! A feed is read before the one that it reads, so that nothing looks late because of the order of reading.

use ori_feed::{Organisation, Role};

use super::Route;
use crate::chain::MOST_HOPS;
use crate::library::{Found, Shelf};
use crate::{Library, Obstacle, Shared};

pub(super) struct Stop<S> {
    /// As the feed downstream names it.
    pub address: String,
    pub feed: Option<Found>,
    pub copy: Option<Shared<S>>,
    pub route: Route,
    pub obstacle: Option<Obstacle>,
}

impl<S> Stop<S> {
    pub fn feed_url(&self) -> String {
        self.feed.as_ref().map_or_else(|| self.address.clone(), |feed| feed.service.feed_url.to_string())
    }

    pub fn organisation(&self, code: &str) -> Option<&Organisation> {
        self.feed.as_ref()?.service.organisation(code)
    }

    pub fn upstream(&self) -> Option<usize> {
        if let Route::Hop(index) = self.route { Some(index) } else { None }
    }

    fn is(&self, other: &Found) -> bool {
        self.feed.as_ref().is_some_and(|feed| feed.service.feed_url == other.service.feed_url)
    }
}

/// A feed that the user names for this trace: its address, and what was found there.
pub(super) type Added = (String, Result<Found, Obstacle>);

pub(super) struct Chain<S> {
    /// The source first.
    pub stops: Vec<Stop<S>>,
    /// The feed that the user began at. All before it are upstream of it.
    pub start: usize,
}

pub(super) async fn walk<L: Library>(
    shelf: &mut Shelf<'_, L>,
    start: &Shared<L::Store>,
    code: &str,
    added: &[Added],
) -> Chain<L::Store> {
    let mut stops = upwards(shelf, start, code).await;
    let start = stops.len() - 1;
    let mut candidates: Vec<Found> = added.iter().filter_map(|(_, found)| found.clone().ok()).collect();
    candidates.extend(shelf.feeds().cloned());
    let linked = |stops: &[Stop<L::Store>]| {
        candidates.iter().filter(|feed| stops.iter().all(|stop| !stop.is(feed))).find_map(|feed| {
            let herkomst = feed.service.organisation(code)?.herkomst.as_ref()?;
            let is_read = |stop: &Stop<_>| stop.feed.as_ref().is_some_and(|upstream| upstream.is_at(herkomst));
            Some((feed.clone(), stops.iter().position(is_read)?))
        })
    };
    while let Some((feed, upstream)) = linked(&stops) {
        let stop = stop_at(shelf, feed.service.feed_url.to_string(), Ok(feed), code).await;
        stops.push(Stop { route: Route::Hop(upstream), ..stop });
    }
    for (address, found) in added {
        if !found.as_ref().is_ok_and(|feed| stops.iter().any(|stop| stop.is(feed))) {
            let stop = stop_at(shelf, address.clone(), found.clone(), code).await;
            stops.push(Stop { route: route_of(&stop, code).unwrap_or(Route::Elsewhere), ..stop });
        }
    }
    let mut has_read_downstream = false;
    for (index, stop) in stops.iter_mut().enumerate().rev() {
        if let (Some(copy), true) = (&stop.copy, has_read_downstream) {
            shelf.outdate(copy).await;
        }
        has_read_downstream |= read(shelf, stop).await && index > start;
    }
    Chain { stops, start }
}

async fn upwards<L: Library>(shelf: &mut Shelf<'_, L>, start: &Shared<L::Store>, code: &str) -> Vec<Stop<L::Store>> {
    let feed = Found::of(start).await;
    let (address, copy) = (feed.service.feed_url.to_string(), Some(start.clone()));
    let mut next = Stop { address, feed: Some(feed), copy, route: Route::Unknown, obstacle: None };
    let mut passed = Vec::new();
    let top = loop {
        read(shelf, &mut next).await;
        let herkomst = next.organisation(code).and_then(|entry| entry.herkomst.clone());
        let (route, feed) = (route_of(&next, code), next.feed.clone());
        passed.push(next);
        let (Some(herkomst), Some(feed)) = (herkomst, feed) else { break route.unwrap_or(Route::Unknown) };
        if passed.len() == MOST_HOPS {
            break Route::TooLong;
        }
        let found = shelf.upstream(&feed, &herkomst).await;
        if found.as_ref().is_ok_and(|feed| passed.iter().any(|stop| stop.is(feed))) {
            break Route::Loop;
        }
        next = stop_at(shelf, herkomst, found, code).await;
    };
    let routes = [top].into_iter().chain((0..).map(Route::Hop));
    passed.into_iter().rev().zip(routes).map(|(stop, route)| Stop { route, ..stop }).collect()
}

/// None if it has a `herkomst`.
fn route_of<S>(stop: &Stop<S>, code: &str) -> Option<Route> {
    let (Some(feed), Some(entry)) = (&stop.feed, stop.organisation(code)) else { return Some(Route::Unknown) };
    let route =
        if feed.service.role == Some(Role::Aggregator) { Route::Supplier(entry.supplier.clone()) } else { Route::Own };
    entry.herkomst.is_none().then_some(route)
}

async fn stop_at<L: Library>(
    shelf: &mut Shelf<'_, L>,
    address: String,
    found: Result<Found, Obstacle>,
    code: &str,
) -> Stop<L::Store> {
    let copy = match &found {
        Ok(feed) if feed.service.organisations.is_empty() || feed.service.organisation(code).is_some() => {
            shelf.copy_of(feed, Some(code)).await.map_err(Obstacle::from)
        }
        Ok(_) => Err(Obstacle::NotListed),
        Err(obstacle) => Err(obstacle.clone()),
    };
    Stop { address, feed: found.ok(), obstacle: copy.as_ref().err().cloned(), copy: copy.ok(), route: Route::Unknown }
}

/// Says whether that took a request.
async fn read<L: Library>(shelf: &mut Shelf<'_, L>, stop: &mut Stop<L::Store>) -> bool {
    let Some(copy) = &stop.copy else { return false };
    let outcome = shelf.update(copy).await;
    (stop.feed, stop.obstacle) = (Some(Found::of(copy).await), outcome.clone().err().map(Obstacle::from));
    outcome.unwrap_or_default()
}
