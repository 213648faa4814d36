//! Finding and reading the feeds that carry one organisation: the user's own, and up from each by `herkomst`.
//!
//! A feed is read before the one that it reads, so that nothing looks late because of the order of reading.

use ori_feed::{Organisation, Role};

use super::carriers::{Carrier, Carriers, carriers, code_across};
use crate::basics::{LeftOut, LeftOutReason, UpstreamError};
use crate::identity::FoundFeed;
use crate::jobs::library::{JobCopies, Library, Shared};
use crate::propagation::{HopSource, MOST_HOPS};

pub(super) struct ChainFeed<S> {
    /// As the feed downstream names it.
    pub address: String,
    /// By which it knows the organisation.
    pub code: String,
    pub feed: Option<FoundFeed>,
    pub copy: Option<Shared<S>>,
    pub source: HopSource,
    pub error: Option<UpstreamError>,
    /// The user has named it as a feed downstream.
    pub is_added: bool,
}

impl<S> ChainFeed<S> {
    pub fn feed_url(&self) -> String {
        self.feed.as_ref().map_or_else(|| self.address.clone(), |feed| feed.service.feed_url.to_string())
    }

    pub fn organisation(&self) -> Option<&Organisation> {
        self.feed.as_ref()?.service.organisation(&self.code)
    }

    pub fn upstream(&self) -> Option<usize> {
        if let HopSource::Hop(index) = self.source { Some(index) } else { None }
    }

    fn is(&self, other: &FoundFeed) -> bool {
        self.feed.as_ref().is_some_and(|feed| feed.is_same_feed(other))
    }
}

/// A feed that the user names for this trace: its address, and what was found there.
pub(super) type Added = (String, Result<FoundFeed, UpstreamError>);

pub(super) struct Chain<S> {
    /// The source first. A feed comes after the one that it reads.
    pub feeds: Vec<ChainFeed<S>>,
    /// The feed that the user began at.
    pub start: usize,
    pub left_out: Vec<LeftOut>,
}

impl<S> Chain<S> {
    /// The nearest first.
    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        ancestors(&self.feeds, index)
    }

    pub fn unread(&self) -> Vec<(String, UpstreamError)> {
        self.feeds.iter().filter_map(|chain_feed| Some((chain_feed.feed_url(), chain_feed.error.clone()?))).collect()
    }
}

fn ancestors<S>(feeds: &[ChainFeed<S>], index: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(feeds[index].upstream(), |index| feeds[*index].upstream())
}

pub(super) async fn walk<L: Library>(
    copies: &mut JobCopies<'_, L>,
    start: &Shared<L::Store>,
    code: &str,
    added: &[Added],
) -> Chain<L::Store> {
    let own = FoundFeed::of(&*start.lock().await);
    let Carriers { feeds: carriers, mut left_out } = carriers(copies, &own, code).await;
    let mut walker = Walker { copies, carriers: &carriers, feeds: Vec::new() };
    walker.climb_from(own.service.feed_url.to_string(), Ok(own.clone()), code, Some(start.clone())).await;
    for (address, found) in added {
        let is_foreign = |feed: &&FoundFeed| feed.service.capabilities() != own.service.capabilities();
        let across = found.as_ref().ok().filter(is_foreign).and_then(|feed| code_across(&own, code, feed, None));
        let code = across.as_deref().unwrap_or(code);
        if found.as_ref().is_ok_and(|feed| !walker.is_carrier(feed, code)) {
            left_out.push(LeftOut { feed: address.clone(), reason: LeftOutReason::NotListed });
        } else {
            let index = walker.climb_from(address.clone(), found.clone(), code, None).await;
            walker.feeds[index].is_added = true;
        }
    }
    for (feed, code) in &carriers {
        walker.climb_from(feed.service.feed_url.to_string(), Ok(feed.clone()), code, None).await;
    }

    let (mut feeds, start) = in_order(walker.feeds);
    let mut latest_read = 0;
    for chain_feed in feeds.iter_mut().rev() {
        latest_read = latest_read.max(read(copies, chain_feed, latest_read).await);
    }
    left_out.retain(|left_out| feeds.iter().all(|chain_feed| chain_feed.feed_url() != left_out.feed));
    Chain { feeds, start, left_out }
}

struct Walker<'a, 'b, L: Library> {
    copies: &'a mut JobCopies<'b, L>,
    carriers: &'a [Carrier],
    /// In the order in which they were met.
    feeds: Vec<ChainFeed<L::Store>>,
}

impl<L: Library> Walker<'_, '_, L> {
    /// A feed that fails to list its organisations may have any.
    fn is_carrier(&self, feed: &FoundFeed, code: &str) -> bool {
        feed.service.organisations.is_empty()
            || feed.service.organisation(code).is_some()
            || self.carriers.iter().any(|(carrier, _)| carrier.is_same_feed(feed))
    }

    /// Reads a feed and those above it, up to one that was met before. Gives its place.
    async fn climb_from(
        &mut self,
        address: String,
        found: Result<FoundFeed, UpstreamError>,
        code: &str,
        copy: Option<Shared<L::Store>>,
    ) -> usize {
        let (first, is_new) = self.meet(address, found, code, copy).await;
        let mut below = Some(first).filter(|_| is_new);
        while let Some(index) = below.take() {
            let chain_feed = &self.feeds[index];
            let herkomst = chain_feed.organisation().and_then(|entry| entry.herkomst.clone());
            let (Some(herkomst), Some(feed)) = (herkomst, chain_feed.feed.clone()) else {
                self.feeds[index].source = source_of(chain_feed);
                break;
            };
            if index - first + 1 == MOST_HOPS {
                self.feeds[index].source = HopSource::TooLong;
                break;
            }
            let found = self.copies.upstream(&feed, &herkomst).await;
            let found = found
                .and_then(|feed| if self.is_carrier(&feed, code) { Ok(feed) } else { Err(UpstreamError::NotListed) });
            let (above, is_new) = self.meet(herkomst, found, code, None).await;
            let is_loop = above == index || ancestors(&self.feeds, above).any(|ancestor| ancestor == index);
            self.feeds[index].source = if is_loop { HopSource::Loop } else { HopSource::Hop(above) };
            below = is_new.then_some(above);
        }
        first
    }

    /// Gives the feed's place, and whether it is new.
    async fn meet(
        &mut self,
        address: String,
        found: Result<FoundFeed, UpstreamError>,
        code: &str,
        copy: Option<Shared<L::Store>>,
    ) -> (usize, bool) {
        let is_it = |met: &ChainFeed<_>| met.address == address || found.as_ref().is_ok_and(|feed| met.is(feed));
        if let Some(index) = self.feeds.iter().position(is_it) {
            return (index, false);
        }
        let copy = match (copy, &found) {
            (Some(copy), _) => Ok(copy),
            (None, Ok(feed)) => self.copies.copy_of(feed, Some(code)).await.map_err(UpstreamError::from),
            (None, Err(error)) => Err(error.clone()),
        };
        // A job locks all its copies at once, so none may stand in it twice.
        let has_copy = |met: &ChainFeed<_>| {
            met.copy.as_ref().zip(copy.as_ref().ok()).is_some_and(|(met, copy)| Shared::ptr_eq(met, copy))
        };
        if let Some(index) = self.feeds.iter().position(has_copy) {
            return (index, false);
        }
        let (error, source) = (copy.as_ref().err().cloned(), HopSource::Unknown);
        let mut chain_feed = ChainFeed {
            address,
            code: code.to_owned(),
            feed: found.ok(),
            copy: copy.ok(),
            source,
            error,
            is_added: false,
        };
        read(self.copies, &mut chain_feed, 0).await;
        self.feeds.push(chain_feed);
        (self.feeds.len() - 1, true)
    }
}

/// Each feed after the one that it reads. Also gives the place of the one that was met first.
fn in_order<S>(feeds: Vec<ChainFeed<S>>) -> (Vec<ChainFeed<S>>, usize) {
    let from_top = |index: usize| Vec::from_iter([index].into_iter().chain(ancestors(&feeds, index))).into_iter().rev();
    let top_of_start = from_top(0).next().unwrap_or_default();
    // A council's own feed is the source of an aggregator that reads its supplier.
    let has_supplier = matches!(feeds[top_of_start].source, HopSource::Supplier(_));
    let is_later = |top: usize| if has_supplier { feeds[top].source != HopSource::Own } else { top != top_of_start };
    let mut order = Vec::from_iter(0..feeds.len());
    order.sort_by_cached_key(|index| (from_top(*index).next().map(is_later), Vec::from_iter(from_top(*index))));

    let place_of = |met: usize| order.iter().position(|index| *index == met).expect("it is a permutation");
    let mut placed = Vec::from_iter(feeds.into_iter().enumerate().map(|(met, feed)| (place_of(met), feed)));
    placed.sort_by_key(|(place, _)| *place);
    let linked = |(_, feed): (usize, ChainFeed<S>)| match feed.upstream() {
        Some(met) => ChainFeed { source: HopSource::Hop(place_of(met)), ..feed },
        None => feed,
    };
    (placed.into_iter().map(linked).collect(), place_of(0))
}

/// For a feed without a `herkomst`.
fn source_of<S>(chain_feed: &ChainFeed<S>) -> HopSource {
    match (&chain_feed.feed, chain_feed.organisation()) {
        (Some(feed), Some(entry)) if feed.service.role == Some(Role::Aggregator) => {
            HopSource::Supplier(entry.supplier.clone())
        }
        (Some(_), Some(_)) => HopSource::Own,
        _ => HopSource::Unknown,
    }
}

/// Gives its place in the order of reading, or 0 if it was not read.
async fn read<L: Library>(
    copies: &mut JobCopies<'_, L>,
    chain_feed: &mut ChainFeed<L::Store>,
    not_before: usize,
) -> usize {
    let Some(copy) = &chain_feed.copy else { return 0 };
    let outcome = copies.update(copy, not_before).await;
    chain_feed.feed = Some(FoundFeed::of(&*copy.lock().await));
    chain_feed.error = outcome.clone().err().map(UpstreamError::from);
    outcome.unwrap_or_default()
}
