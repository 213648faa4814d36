//! The fictional feeds, answered inside the worker.

use std::cell::RefCell;
use std::collections::HashMap;

use ori_demo::{Chain, Demo, Specimen};
use ori_engine::{Clock, StoreError};
use ori_feed::{Failure, Millis, Response};
use url::Url;

use crate::IndexedDb;
use crate::browser::BrowserClock;

/// When the example was first tried. All that it publishes follows from this, so stored copies can go on.
const EPOCH_SETTING: &str = "example-epoch";

/// The `.example` domain is reserved, so no real feed is shadowed.
pub fn is_example(url: &Url) -> bool {
    url.domain().is_some_and(|domain| domain.ends_with(".example"))
}

pub struct Example {
    store: IndexedDb,
    world: RefCell<Option<(Millis, Demo)>>,
    /// By host.
    specimens: RefCell<HashMap<String, Option<Specimen>>>,
    chain: RefCell<Option<Chain>>,
}

impl Example {
    pub fn new(store: IndexedDb) -> Self {
        Self { store, world: RefCell::default(), specimens: RefCell::default(), chain: RefCell::default() }
    }

    pub async fn get(&self, url: &Url) -> Result<Response, Failure> {
        let now = BrowserClock.now();
        // If this cannot be stored, neither can a copy, and that is reported.
        let epoch = self.store.setting_or(EPOCH_SETTING, now as f64).await.map_or(now, |epoch| epoch as Millis);
        let (mut world, mut specimens) = (self.world.borrow_mut(), self.specimens.borrow_mut());
        if world.take_if(|(known, _)| *known != epoch).is_some() {
            specimens.clear();
            self.chain.take();
        }
        let (_, demo) = world.get_or_insert_with(|| (epoch, Demo::example(epoch)));
        let host = url.host_str().unwrap_or_default();
        let answer = match specimens.entry(host.to_owned()).or_insert_with(|| Specimen::at(host, epoch)) {
            Some(specimen) => specimen.respond(url.as_str(), now),
            None if Chain::HOSTS.contains(&host) => {
                let begin = || Chain::new(&Chain::HOSTS.map(|host| format!("https://{host}")), epoch);
                self.chain.borrow_mut().get_or_insert_with(begin).respond(url.as_str(), now)
            }
            None => demo.respond(url.as_str(), now),
        };
        let answer = answer.ok_or(Failure::Unreachable)?;
        Ok(Response::new(url.clone(), answer.status, answer.headers, &answer.body))
    }

    /// Lets the example play from its start again. Only for when no copy of it is left.
    pub async fn reset(&self) -> Result<(), StoreError> {
        self.store.forget_setting(EPOCH_SETTING).await
    }
}
