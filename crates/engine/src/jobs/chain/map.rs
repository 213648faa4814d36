//! Which feed reads which, from service documents alone.

use futures::{StreamExt, stream};
use indexmap::{IndexMap, IndexSet};
use ori_copy::NewCopy;
use ori_feed::{Millis, Organisation, Role};
use serde::{Deserialize, Serialize};

use crate::basics::{Freshness, UpstreamError};
use crate::identity::{FoundFeed, herkomst_address};
use crate::jobs::library::{JobCopies, Library};
use crate::propagation::MOST_HOPS;

/// Sources mostly have servers of their own, so this burdens none.
const AT_ONCE: usize = 6;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChainMap {
    pub feed_url: String,
    pub role: Option<Role>,
    /// What needs attention comes first.
    pub sources: Vec<Link>,
    /// The user's own feeds, and those that lie between.
    pub readers: Vec<Link>,
    /// The user's feeds that carry one of its organisations, and that no `herkomst` links to it.
    pub unlinked: Vec<String>,
}

/// An arrow between two feeds, and what lies at its far end.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// None for a supplier route.
    pub feed_url: Option<String>,
    pub via: Via,
    /// Those that travel along it, as the feed at the arrow's point lists them.
    pub organisations: Vec<Organisation>,
    /// Of the one that is furthest behind.
    pub freshness: Freshness,
    pub updated_at: Option<Millis>,
    pub further: Vec<Link>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Via {
    Feed(Option<Role>),
    NotAsked,
    Unread(UpstreamError),
    /// With the supplier's name, if the feed gives it.
    Supplier(Option<String>),
    /// A feed that these organisations have passed already.
    Loop,
    TooLong,
}

impl Link {
    pub fn needs_attention(&self) -> bool {
        self.freshness == Freshness::Stale
            || matches!(self.via, Via::Unread(_) | Via::Loop | Via::TooLong)
            || self.further.iter().any(Self::needs_attention)
    }

    fn not_asked(&self) -> usize {
        usize::from(self.via == Via::NotAsked) + self.further.iter().map(Self::not_asked).sum::<usize>()
    }
}

impl ChainMap {
    /// How many feeds are named whose service document was not read.
    pub fn not_asked(&self) -> usize {
        self.sources.iter().map(Link::not_asked).sum()
    }
}

/// Without `asks` it sends no request, and draws what the user's copies know.
pub async fn map<L: Library>(library: &L, start: NewCopy, stale_after: Millis, asks: bool) -> ChainMap {
    let (copies, only) = (JobCopies::open(library).await, start.organisation.clone());
    let mut feed = FoundFeed::from(start);
    if asks
        && let Some(address) = herkomst_address(feed.service.url.as_str())
        && let Ok(fresh) = copies.find_afresh(&feed, &address).await
    {
        feed = fresh;
    }
    let codes = feed.service.organisations.iter().map(|entry| entry.code.clone());
    let codes: Vec<String> = codes.filter(|code| only.as_ref().is_none_or(|only| only == code)).collect();
    let known = Vec::from_iter(copies.feeds().cloned());
    let (mut mapper, path) = (Mapper { copies, known, asks, stale_after }, [feed.clone()]);
    let sources = mapper.sources(&path, &codes).await;
    if asks {
        mapper.find_feeds_between(&feed, &sources, &codes).await;
    }
    let readers = mapper.readers(&path, &codes);

    let others = mapper.copies.feeds().filter(|other| !other.is_same_feed(&feed));
    let carriers = others.filter(|other| codes.iter().any(|code| other.service.organisation(code).is_some()));
    let unlinked = carriers.filter(|other| !is_drawn(other, &sources) && !is_drawn(other, &readers));
    let unlinked = IndexSet::<String>::from_iter(unlinked.map(|other| other.service.feed_url.to_string()));
    let (feed_url, role) = (feed.service.feed_url.to_string(), feed.service.role);
    ChainMap { feed_url, role, sources, readers, unlinked: Vec::from_iter(unlinked) }
}

fn is_drawn(feed: &FoundFeed, links: &[Link]) -> bool {
    links.iter().any(|link| link.feed_url.as_ref().is_some_and(|url| feed.is_at(url)) || is_drawn(feed, &link.further))
}

struct Mapper<'a, L: Library> {
    copies: JobCopies<'a, L>,
    /// The user's feeds, and those that were found above them.
    known: Vec<FoundFeed>,
    asks: bool,
    stale_after: Millis,
}

impl<L: Library> Mapper<'_, L> {
    /// Of the last feed on the path.
    async fn sources(&self, path: &[FoundFeed], codes: &[String]) -> Vec<Link> {
        let reader = &path[path.len() - 1];
        let service = &reader.service;
        let mut by_source = IndexMap::<_, Vec<Organisation>>::new();
        for entry in service.organisations.iter().filter(|entry| codes.contains(&entry.code)) {
            if entry.herkomst.is_some() || service.role == Some(Role::Aggregator) {
                by_source.entry((entry.herkomst.clone(), entry.supplier.clone())).or_default().push(entry.clone());
            }
        }
        let links = stream::iter(by_source).map(|((herkomst, supplier), organisations)| async move {
            let link = self.link(reader, organisations, Via::Supplier(supplier));
            match herkomst {
                Some(herkomst) => Box::pin(self.follow(path, herkomst, link)).await,
                None => link,
            }
        });
        let mut links: Vec<Link> = links.buffered(AT_ONCE).collect().await;
        links.sort_by_key(|link| !link.needs_attention());
        links
    }

    async fn follow(&self, path: &[FoundFeed], herkomst: String, link: Link) -> Link {
        let ending = |via| Link { feed_url: Some(herkomst.clone()), via, ..link.clone() };
        let Some(address) = herkomst_address(&herkomst) else { return ending(Via::Unread(UpstreamError::NoAddress)) };
        if path.iter().any(|passed| passed.is_at(&herkomst)) {
            return ending(Via::Loop);
        }
        if path.len() == MOST_HOPS {
            return ending(Via::TooLong);
        }
        let found = match self.copies.feeds().find(|feed| feed.is_at(&herkomst)) {
            stored if self.asks => {
                // The user may have typed this feed's address themselves.
                let from = stored.unwrap_or(&path[path.len() - 1]);
                self.copies.find_afresh(from, &address).await
            }
            Some(stored) => Ok(stored.clone()),
            None => return ending(Via::NotAsked),
        };
        match found {
            Err(error) => ending(Via::Unread(error)),
            Ok(feed) if path.iter().any(|passed| passed.service.feed_url == feed.service.feed_url) => ending(Via::Loop),
            Ok(feed) => {
                let via = Via::Feed(feed.service.role);
                let further = self.sources(&[path, &[feed]].concat(), &codes_of(&link)).await;
                Link { further, ..ending(via) }
            }
        }
    }

    /// Follows `herkomst` up from the user's other feeds, since a feed that she lacks may link them to `own`.
    async fn find_feeds_between(&mut self, own: &FoundFeed, sources: &[Link], codes: &[String]) {
        let is_below = |feed: &FoundFeed| !feed.is_same_feed(own) && !is_drawn(feed, sources);
        let mut lowest = self.known.clone();
        for _ in 0..MOST_HOPS {
            for reader in std::mem::take(&mut lowest).into_iter().filter(is_below) {
                let entries = reader.service.organisations.iter().filter(|entry| codes.contains(&entry.code));
                for herkomst in IndexSet::<&String>::from_iter(entries.filter_map(|entry| entry.herkomst.as_ref())) {
                    if !self.known.iter().chain([own]).any(|feed| feed.is_at(herkomst))
                        && let Some(address) = herkomst_address(herkomst)
                        && let Ok(feed) = self.copies.find_once(&reader, &address).await
                    {
                        self.known.push(feed.clone());
                        lowest.push(feed);
                    }
                }
            }
        }
    }

    fn readers(&self, path: &[FoundFeed], codes: &[String]) -> Vec<Link> {
        let mut links: Vec<Link> = Vec::new();
        for reader in self.known.iter().filter(|_| path.len() < MOST_HOPS) {
            let (service, feed_url) = (&reader.service, Some(reader.service.feed_url.to_string()));
            let is_taken = |entry: &&Organisation| {
                entry.herkomst.as_ref().is_some_and(|herkomst| path[path.len() - 1].is_at(herkomst))
                    && codes.contains(&entry.code)
            };
            let taken: Vec<Organisation> = service.organisations.iter().filter(is_taken).cloned().collect();
            let was_met = path.iter().any(|passed| passed.service.feed_url == service.feed_url)
                || links.iter().any(|link| link.feed_url == feed_url);
            if !taken.is_empty() && !was_met {
                let link = self.link(reader, taken, Via::Feed(service.role));
                let further = self.readers(&[path, std::slice::from_ref(reader)].concat(), &codes_of(&link));
                links.push(Link { feed_url, further, ..link });
            }
        }
        links
    }

    fn link(&self, reader: &FoundFeed, organisations: Vec<Organisation>, via: Via) -> Link {
        let read_at = reader.service_read_at;
        let each =
            organisations.iter().map(|entry| (Freshness::of(entry, read_at, self.stale_after), entry.updated_at));
        let (freshness, updated_at) = each.min().unwrap_or((Freshness::Unknown, None));
        Link { feed_url: None, via, organisations, freshness, updated_at, further: Vec::new() }
    }
}

fn codes_of(link: &Link) -> Vec<String> {
    link.organisations.iter().map(|entry| entry.code.clone()).collect()
}
