//! Which feed reads which, from service documents alone.

use std::collections::HashMap;

use futures::{StreamExt, stream};
use indexmap::IndexMap;
use ori_feed::{Millis, Organisation, Role, Service};
use serde::{Deserialize, Serialize};

use super::MOST_HOPS;
use crate::library::{Found, JobCopies, find_upstream, herkomst_address};
use crate::query::Freshness;
use crate::{Clock, Library, NewCopy, UpstreamError};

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
    let NewCopy { service, organisation: only, entered, .. } = start;
    let (job_copies, mut feed) = (JobCopies::open(library).await, Found { service: service.into(), entered });
    let mut read_at = HashMap::new();
    if let Some(address) = herkomst_address(feed.service.url.as_str()).filter(|_| asks)
        && let Ok(fresh) = find_upstream(library, &feed, &address).await
    {
        read_at.insert(fresh.service.feed_url.to_string(), library.clock().now());
        feed = fresh;
    }
    for copy in job_copies.copies() {
        let copy = copy.lock().await;
        read_at.entry(copy.service().feed_url.to_string()).or_insert(copy.summary().service_read_at);
    }
    let codes = feed.service.organisations.iter().map(|entry| entry.code.clone());
    let codes: Vec<String> = codes.filter(|code| only.as_ref().is_none_or(|only| only == code)).collect();
    let mapper = Mapper { job_copies, asks, stale_after, read_at };
    let path = [feed.clone()];
    ChainMap {
        feed_url: feed.service.feed_url.to_string(),
        role: feed.service.role,
        sources: mapper.sources(&path, &codes, None).await,
        readers: mapper.readers(&path, &codes),
    }
}

struct Mapper<'a, L: Library> {
    job_copies: JobCopies<'a, L>,
    asks: bool,
    stale_after: Millis,
    /// When each stored service document was read, by feed.
    read_at: HashMap<String, Millis>,
}

impl<L: Library> Mapper<'_, L> {
    /// Of the last feed on the path. `read_at` is None for a stored service document.
    async fn sources(&self, path: &[Found], codes: &[String], read_at: Option<Millis>) -> Vec<Link> {
        let service = &path[path.len() - 1].service;
        let mut routes = IndexMap::<_, Vec<Organisation>>::new();
        for entry in service.organisations.iter().filter(|entry| codes.contains(&entry.code)) {
            if entry.herkomst.is_some() || service.role == Some(Role::Aggregator) {
                routes.entry((entry.herkomst.clone(), entry.supplier.clone())).or_default().push(entry.clone());
            }
        }
        let links = stream::iter(routes).map(|((herkomst, supplier), organisations)| async move {
            let link = self.link(service, read_at, organisations, Via::Supplier(supplier));
            match herkomst {
                Some(herkomst) => Box::pin(self.follow(path, herkomst, link)).await,
                None => link,
            }
        });
        let mut links: Vec<Link> = links.buffered(AT_ONCE).collect().await;
        links.sort_by_key(|link| !link.needs_attention());
        links
    }

    async fn follow(&self, path: &[Found], herkomst: String, link: Link) -> Link {
        let ending = |via| Link { feed_url: Some(herkomst.clone()), via, ..link.clone() };
        let Some(address) = herkomst_address(&herkomst) else { return ending(Via::Unread(UpstreamError::NoAddress)) };
        if path.iter().any(|passed| passed.is_at(&herkomst)) {
            return ending(Via::Loop);
        }
        if path.len() == MOST_HOPS {
            return ending(Via::TooLong);
        }
        let (found, read_at) = match self.job_copies.feeds().find(|feed| feed.is_at(&herkomst)) {
            stored if self.asks => {
                // The user may have typed this feed's address themselves.
                let from = stored.unwrap_or(&path[path.len() - 1]);
                (
                    find_upstream(self.job_copies.library, from, &address).await,
                    Some(self.job_copies.library.clock().now()),
                )
            }
            Some(stored) => (Ok(stored.clone()), None),
            None => return ending(Via::NotAsked),
        };
        match found {
            Err(error) => ending(Via::Unread(error)),
            Ok(feed) if path.iter().any(|passed| passed.service.feed_url == feed.service.feed_url) => ending(Via::Loop),
            Ok(feed) => {
                let via = Via::Feed(feed.service.role);
                let further = self.sources(&[path, &[feed]].concat(), &codes_of(&link), read_at).await;
                Link { further, ..ending(via) }
            }
        }
    }

    fn readers(&self, path: &[Found], codes: &[String]) -> Vec<Link> {
        let mut links: Vec<Link> = Vec::new();
        for reader in self.job_copies.feeds().filter(|_| path.len() < MOST_HOPS) {
            let (service, feed_url) = (&reader.service, Some(reader.service.feed_url.to_string()));
            let is_taken = |entry: &&Organisation| {
                entry.herkomst.as_ref().is_some_and(|herkomst| path[path.len() - 1].is_at(herkomst))
                    && codes.contains(&entry.code)
            };
            let taken: Vec<Organisation> = service.organisations.iter().filter(is_taken).cloned().collect();
            let is_drawn = path.iter().any(|passed| passed.service.feed_url == service.feed_url)
                || links.iter().any(|link| link.feed_url == feed_url);
            if !taken.is_empty() && !is_drawn {
                let link = self.link(service, None, taken, Via::Feed(service.role));
                let further = self.readers(&[path, std::slice::from_ref(reader)].concat(), &codes_of(&link));
                links.push(Link { feed_url, further, ..link });
            }
        }
        links
    }

    fn link(&self, reader: &Service, read_at: Option<Millis>, organisations: Vec<Organisation>, via: Via) -> Link {
        let read_at = read_at.or_else(|| self.read_at.get(reader.feed_url.as_str()).copied()).unwrap_or_default();
        let each =
            organisations.iter().map(|entry| (Freshness::of(entry, read_at, self.stale_after), entry.updated_at));
        let (freshness, updated_at) = each.min().unwrap_or((Freshness::Unknown, None));
        Link { feed_url: None, via, organisations, freshness, updated_at, further: Vec::new() }
    }
}

fn codes_of(link: &Link) -> Vec<String> {
    link.organisations.iter().map(|entry| entry.code.clone()).collect()
}
