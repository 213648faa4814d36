//! Which feed reads which, from service documents alone.

use futures::{StreamExt, stream};
use indexmap::IndexMap;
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
    /// Among the user's own feeds.
    pub readers: Vec<Link>,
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
    let mapper = Mapper { copies, asks, stale_after };
    let path = [feed.clone()];
    ChainMap {
        feed_url: feed.service.feed_url.to_string(),
        role: feed.service.role,
        sources: mapper.sources(&path, &codes).await,
        readers: mapper.readers(&path, &codes),
    }
}

struct Mapper<'a, L: Library> {
    copies: JobCopies<'a, L>,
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

    fn readers(&self, path: &[FoundFeed], codes: &[String]) -> Vec<Link> {
        let mut links: Vec<Link> = Vec::new();
        for reader in self.copies.feeds().filter(|_| path.len() < MOST_HOPS) {
            let (service, feed_url) = (&reader.service, Some(reader.service.feed_url.to_string()));
            let is_taken = |entry: &&Organisation| {
                entry.herkomst.as_ref().is_some_and(|herkomst| path[path.len() - 1].is_at(herkomst))
                    && codes.contains(&entry.code)
            };
            let taken: Vec<Organisation> = service.organisations.iter().filter(is_taken).cloned().collect();
            let is_drawn = path.iter().any(|passed| passed.service.feed_url == service.feed_url)
                || links.iter().any(|link| link.feed_url == feed_url);
            if !taken.is_empty() && !is_drawn {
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
