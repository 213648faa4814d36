//! From what the user gave, now and earlier, to the chain that is looked through.

use std::collections::HashMap;

use ori_feed::{Address, Key, Millis};

use super::files::Given;
use super::memory::Memory;
use super::subject::identify;
use super::tracer::Tracer;
use super::walk::{Added, Chain, walk};
use super::{Scope, TraceError};
use crate::basics::{Clock, Fault};
use crate::identity::Wanted;
use crate::jobs::library::{JobCopies, Library, Shared, find_feeds};
use crate::propagation::TraceBasis;

/// What a trace, a period and a search for whereabouts all begin with.
pub(super) struct Run<'a, L: Library> {
    copies: JobCopies<'a, L>,
    start: &'a Shared<L::Store>,
    scope: &'a Scope,
    pub memory: Memory,
    /// The feeds that the user gave this time.
    added: Vec<Added>,
    /// Those of earlier traces, by address.
    remembered: HashMap<String, Vec<Added>>,
    began_at: Millis,
    is_guess: bool,
}

impl<'a, L: Library> Run<'a, L> {
    /// Reads the feed that the user began at, and finds those that they added.
    pub async fn begin(library: &'a L, start: &'a Shared<L::Store>, scope: &'a Scope) -> Result<Self, TraceError> {
        if start.lock().await.is_directory() {
            return Err(TraceError::OrganisationNeeded);
        }
        let (began_at, mut copies, mut added) =
            (library.clock().now(), JobCopies::serving(library, start).await, Vec::new());
        for typed in &scope.also {
            added.extend(feeds_at(library, Address::parse(typed).map_err(TraceError::Address)?, true).await);
        }
        if let Err(fault) = copies.update(start, 0).await {
            // A feed that is down is one hop among others, if the copy has read it before.
            if matches!(fault, Fault::Store(_)) || start.lock().await.summary().counts.records == 0 {
                return Err(fault.into());
            }
        }
        let memory = Memory::of(&*start.lock().await, scope.forget).await?;
        Ok(Self { copies, start, scope, memory, added, remembered: HashMap::new(), began_at, is_guess: false })
    }

    pub async fn chain_for(&mut self, id: &str) -> Result<(Chain<L::Store>, Key), TraceError> {
        let (key, is_guess) = identify(&mut self.copies, self.start, id, &self.added).await?;
        self.is_guess = is_guess;
        self.memory.load(&*self.start.lock().await, &key).await?;
        Ok((self.chain_of(&key.organisatiecode).await, key))
    }

    pub async fn chain_of(&mut self, code: &str) -> Chain<L::Store> {
        let [given, mut holders] = self.memory.feeds(code);
        // Removing its copy does not make a leak go away.
        holders.retain(|holder| !self.copies.feeds().any(|feed| feed.is_at(holder)));
        let mut added = self.added.clone();
        for text in given.into_iter().chain(holders) {
            let Ok(address) = Address::parse(&text) else { continue };
            if !self.remembered.contains_key(&text) {
                let by_hand = self.memory.trust_in(address.url()).by_hand;
                self.remembered.insert(text.clone(), feeds_at(self.copies.library, address, by_hand).await);
            }
            added.extend_from_slice(&self.remembered[&text]);
        }
        let chain = walk(&mut self.copies, self.start, code, &added).await;
        self.memory.add_open_traces(&chain).await;
        chain
    }

    pub fn tracer<'b>(&'b self, chain: &'b Chain<L::Store>, given: &'b [Given]) -> Tracer<'b, L> {
        let also = self.added.iter().map(|(address, _)| address.clone()).collect();
        let basis =
            TraceBasis { began_at: Some(self.began_at), also, is_guess: self.is_guess, ..TraceBasis::default() };
        Tracer { library: self.copies.library, chain, memory: &self.memory, given, basis, full: self.scope.full }
    }
}

async fn feeds_at(library: &impl Library, address: Address, by_hand: bool) -> Vec<Added> {
    let wanted = Wanted { address, by_hand, organisation: None };
    match find_feeds(library, &wanted, drop).await {
        Ok(feeds) => feeds.into_iter().map(|feed| (feed.service.feed_url.to_string(), Ok(feed.into()))).collect(),
        Err(error) => vec![(wanted.address.url().to_string(), Err(error.into_failure().into()))],
    }
}
