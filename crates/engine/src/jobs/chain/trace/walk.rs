//! Finding and reading the feeds that carry one organisation: up by `herkomst`, and down through the user's own.
//!
//! A feed is read before the one that it reads, so that nothing looks late because of the order of reading.

use ori_feed::{Organisation, Role};

use crate::basics::UpstreamError;
use crate::identity::FoundFeed;
use crate::jobs::library::{JobCopies, Library, Shared};
use crate::propagation::{HopSource, MOST_HOPS};

pub(super) struct ChainFeed<S> {
    /// As the feed downstream names it.
    pub address: String,
    pub feed: Option<FoundFeed>,
    pub copy: Option<Shared<S>>,
    pub source: HopSource,
    pub error: Option<UpstreamError>,
}

impl<S> ChainFeed<S> {
    pub fn feed_url(&self) -> String {
        self.feed.as_ref().map_or_else(|| self.address.clone(), |feed| feed.service.feed_url.to_string())
    }

    pub fn organisation(&self, code: &str) -> Option<&Organisation> {
        self.feed.as_ref()?.service.organisation(code)
    }

    pub fn upstream(&self) -> Option<usize> {
        if let HopSource::Hop(index) = self.source { Some(index) } else { None }
    }

    fn is(&self, other: &FoundFeed) -> bool {
        self.feed.as_ref().is_some_and(|feed| feed.service.feed_url == other.service.feed_url)
    }
}

/// A feed that the user names for this trace: its address, and what was found there.
pub(super) type Added = (String, Result<FoundFeed, UpstreamError>);

pub(super) struct Chain<S> {
    /// The source first.
    pub feeds: Vec<ChainFeed<S>>,
    /// The feed that the user began at. All before it are upstream of it.
    pub start: usize,
}

pub(super) async fn walk<L: Library>(
    copies: &mut JobCopies<'_, L>,
    start: &Shared<L::Store>,
    code: &str,
    added: &[Added],
) -> Chain<L::Store> {
    let mut feeds = upwards(copies, start, code).await;
    let start = feeds.len() - 1;
    let mut candidates: Vec<FoundFeed> = added.iter().filter_map(|(_, found)| found.clone().ok()).collect();
    candidates.extend(copies.feeds().cloned());
    let linked = |feeds: &[ChainFeed<L::Store>]| {
        candidates.iter().filter(|feed| feeds.iter().all(|chain_feed| !chain_feed.is(feed))).find_map(|feed| {
            let herkomst = feed.service.organisation(code)?.herkomst.as_ref()?;
            let is_read =
                |chain_feed: &ChainFeed<_>| chain_feed.feed.as_ref().is_some_and(|upstream| upstream.is_at(herkomst));
            Some((feed.clone(), feeds.iter().position(is_read)?))
        })
    };
    while let Some((feed, upstream)) = linked(&feeds) {
        let chain_feed = chain_feed_at(copies, feed.service.feed_url.to_string(), Ok(feed), code).await;
        feeds.push(ChainFeed { source: HopSource::Hop(upstream), ..chain_feed });
    }
    for (address, found) in added {
        if !found.as_ref().is_ok_and(|feed| feeds.iter().any(|chain_feed| chain_feed.is(feed))) {
            let chain_feed = chain_feed_at(copies, address.clone(), found.clone(), code).await;
            feeds
                .push(ChainFeed { source: source_of(&chain_feed, code).unwrap_or(HopSource::Elsewhere), ..chain_feed });
        }
    }
    let mut has_read_downstream = false;
    for (index, chain_feed) in feeds.iter_mut().enumerate().rev() {
        if let (Some(copy), true) = (&chain_feed.copy, has_read_downstream) {
            copies.outdate(copy).await;
        }
        has_read_downstream |= read(copies, chain_feed).await && index > start;
    }
    Chain { feeds, start }
}

async fn upwards<L: Library>(
    copies: &mut JobCopies<'_, L>,
    start: &Shared<L::Store>,
    code: &str,
) -> Vec<ChainFeed<L::Store>> {
    let feed = FoundFeed::of(&*start.lock().await);
    let (address, copy) = (feed.service.feed_url.to_string(), Some(start.clone()));
    let mut next = ChainFeed { address, feed: Some(feed), copy, source: HopSource::Unknown, error: None };
    let mut passed = Vec::new();
    let top = loop {
        read(copies, &mut next).await;
        let herkomst = next.organisation(code).and_then(|entry| entry.herkomst.clone());
        let (source, feed) = (source_of(&next, code), next.feed.clone());
        passed.push(next);
        let (Some(herkomst), Some(feed)) = (herkomst, feed) else { break source.unwrap_or(HopSource::Unknown) };
        if passed.len() == MOST_HOPS {
            break HopSource::TooLong;
        }
        let found = copies.upstream(&feed, &herkomst).await;
        if found.as_ref().is_ok_and(|feed| passed.iter().any(|chain_feed| chain_feed.is(feed))) {
            break HopSource::Loop;
        }
        next = chain_feed_at(copies, herkomst, found, code).await;
    };
    let routes = [top].into_iter().chain((0..).map(HopSource::Hop));
    passed.into_iter().rev().zip(routes).map(|(chain_feed, source)| ChainFeed { source, ..chain_feed }).collect()
}

/// None if it has a `herkomst`.
fn source_of<S>(chain_feed: &ChainFeed<S>, code: &str) -> Option<HopSource> {
    let (Some(feed), Some(entry)) = (&chain_feed.feed, chain_feed.organisation(code)) else {
        return Some(HopSource::Unknown);
    };
    let source = if feed.service.role == Some(Role::Aggregator) {
        HopSource::Supplier(entry.supplier.clone())
    } else {
        HopSource::Own
    };
    entry.herkomst.is_none().then_some(source)
}

async fn chain_feed_at<L: Library>(
    copies: &mut JobCopies<'_, L>,
    address: String,
    found: Result<FoundFeed, UpstreamError>,
    code: &str,
) -> ChainFeed<L::Store> {
    let copy = match &found {
        Ok(feed) if feed.service.organisations.is_empty() || feed.service.organisation(code).is_some() => {
            copies.copy_of(feed, Some(code)).await.map_err(UpstreamError::from)
        }
        Ok(_) => Err(UpstreamError::NotListed),
        Err(error) => Err(error.clone()),
    };
    ChainFeed {
        address,
        feed: found.ok(),
        error: copy.as_ref().err().cloned(),
        copy: copy.ok(),
        source: HopSource::Unknown,
    }
}

/// Says whether that took a request.
async fn read<L: Library>(copies: &mut JobCopies<'_, L>, chain_feed: &mut ChainFeed<L::Store>) -> bool {
    let Some(copy) = &chain_feed.copy else { return false };
    let outcome = copies.update(copy).await;
    (chain_feed.feed, chain_feed.error) =
        (Some(FoundFeed::of(&*copy.lock().await)), outcome.clone().err().map(UpstreamError::from));
    outcome.unwrap_or_default()
}
