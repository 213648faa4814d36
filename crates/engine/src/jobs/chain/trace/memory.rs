//! What earlier traces of a resource pass on to the next: the feeds and files that the user gave, and what was open.

use std::collections::HashMap;

use ori_copy::{Entered, Store, StoreError, StoredCopy};
use ori_feed::Key;

use super::files::Given;
use super::walk::Chain;
use crate::feed_copy::given_files::{self, GivenFile};
use crate::feed_copy::traces::{latest_traces, traces_of};
use crate::propagation::{Hop, Trace};

pub(super) struct Memory {
    latest: HashMap<Key, Trace>,
    files: Vec<GivenFile>,
    /// The other feeds of the chain in hand whose copies have an open trace, by their place in it.
    open_elsewhere: Vec<(Key, usize)>,
    /// Of the copy that it is stored in.
    entered: Entered,
    /// The user wants to begin without what they gave earlier.
    forgets: bool,
}

impl Memory {
    /// Without the traces, which are loaded as needed.
    pub async fn of(copy: &StoredCopy<impl Store>, forgets: bool) -> Result<Self, StoreError> {
        let mut files = given_files::all(copy).await?;
        files.retain(|file| file.was_found || !forgets);
        Ok(Self { latest: HashMap::new(), files, open_elsewhere: Vec::new(), entered: copy.entered().clone(), forgets })
    }

    pub async fn load(&mut self, copy: &StoredCopy<impl Store>, key: &Key) -> Result<(), StoreError> {
        if !self.latest.contains_key(key) {
            self.latest.extend(traces_of(copy, key).await?.into_iter().next().map(|trace| (key.clone(), trace)));
        }
        Ok(())
    }

    pub async fn load_all(&mut self, copy: &StoredCopy<impl Store>) -> Result<(), StoreError> {
        self.latest = latest_traces(copy).await?;
        Ok(())
    }

    /// A leak is no less open for a trace that begins at another feed.
    pub async fn add_open_traces<S: Store>(&mut self, chain: &Chain<S>) {
        self.open_elsewhere.clear();
        for (hop, chain_feed) in chain.feeds.iter().enumerate().filter(|(hop, _)| *hop != chain.start) {
            let Some(copy) = &chain_feed.copy else { continue };
            let copy = copy.lock().await;
            if copy.trace_tally().open() == 0 {
                continue;
            }
            // The trace says so if this copy cannot be read.
            let (Ok(traces), Ok(files)) = (latest_traces(&copy).await, given_files::all(&copy).await) else { continue };
            for (key, trace) in traces.into_iter().filter(|(_, trace)| trace.is_open_leak()) {
                let is_new = |file: &&GivenFile| self.files.iter().all(|own| own.url != file.url);
                let is_wanted = |file: &&GivenFile| file.key == key && (file.was_found || !self.forgets);
                self.files.extend(Vec::from_iter(files.iter().filter(is_wanted).filter(is_new).cloned()));
                self.open_elsewhere.push((key.clone(), hop));
                if self.latest(&key).is_none_or(|own| own.at < trace.at) {
                    self.latest.insert(key, trace);
                }
            }
        }
    }

    pub fn hops_with_open_trace(&self, key: &Key) -> impl Iterator<Item = usize> {
        self.open_elsewhere.iter().filter(move |(open, _)| open == key).map(|(_, hop)| *hop)
    }

    /// The trace whose open places still count.
    pub fn open_from(&self, key: &Key) -> Option<&Trace> {
        self.latest(key).filter(|_| !self.forgets)
    }

    fn latest(&self, key: &Key) -> Option<&Trace> {
        self.latest.get(key)
    }

    /// The feeds that the user added for this resource.
    pub fn added_for(&self, key: &Key) -> &[String] {
        self.open_from(key).map_or(&[], |trace| &trace.basis.also)
    }

    /// The feeds that were added for any loaded resource of this organisation, and those that still had one.
    pub fn feeds(&self, code: &str) -> [Vec<String>; 2] {
        let traces = || self.latest.values().filter(|trace| trace.key.organisatiecode == code && !self.forgets);
        let added = traces().flat_map(|trace| trace.basis.also.iter().cloned());
        let holds = |trace: &Trace, hop: &Hop| hop.places().any(|(_, result)| trace.is_wrongly_held(result));
        let holders = traces()
            .flat_map(Trace::with_others)
            .flat_map(|trace| trace.hops.iter().filter(move |hop| holds(trace, hop)).map(|hop| hop.feed_url.clone()));
        [Vec::from_iter(added), Vec::from_iter(holders)].map(|mut feeds| {
            feeds.sort_unstable();
            feeds.dedup();
            feeds
        })
    }

    /// A backup may have brought the address, so it is trusted no further than the copy's own.
    pub fn trust_in(&self, address: &url::Url) -> Entered {
        self.entered.leading_to(address)
    }

    pub fn files_of(&self, key: &Key) -> impl Iterator<Item = Given> {
        let own = self.files.iter().filter(move |file| file.key == *key);
        own.map(|file| Given {
            entered: self.trust_in(&file.url),
            is_certain: true,
            expires_at: file.expires_at,
            was_found: file.was_found,
        })
    }
}
