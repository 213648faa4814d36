//! What earlier traces of a resource pass on to the next: the feeds and files that the user gave, and what was open.

use std::collections::HashMap;

use ori_copy::{Entered, Store, StoreError, StoredCopy};
use ori_feed::Key;

use super::files::Given;
use crate::feed_copy::given_files::{self, GivenFile};
use crate::feed_copy::traces::{latest_traces, traces_of};
use crate::propagation::{Hop, Trace};

pub(super) struct Memory {
    latest: HashMap<Key, Trace>,
    files: Vec<GivenFile>,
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
        Ok(Self { latest: HashMap::new(), files, entered: copy.entered().clone(), forgets })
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

    pub fn latest(&self, key: &Key) -> Option<&Trace> {
        self.latest.get(key)
    }

    /// The feeds that the user added for this resource.
    pub fn added_for(&self, key: &Key) -> &[String] {
        self.latest(key).filter(|_| !self.forgets).map_or(&[], |trace| &trace.basis.also)
    }

    /// The feeds that were added for any loaded resource of this organisation, and those that still had one.
    pub fn feeds(&self, code: &str) -> [Vec<String>; 2] {
        let traces = || self.latest.values().filter(|trace| trace.key.organisatiecode == code && !self.forgets);
        let added = traces().flat_map(|trace| trace.basis.also.iter().cloned());
        let holds = |trace: &Trace, hop: &Hop| hop.results.iter().any(|result| trace.is_wrongly_held(result));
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
