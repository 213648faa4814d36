//! Tracing, comparing and drawing the chain.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use futures::future::{AbortHandle, abortable};
use futures::lock::Mutex;
use ori_engine::chain::{map, trace, trace_period};
use ori_engine::compare::{CompareError, Comparison, Input, Sides, compare, compare_with_snapshot};
use ori_engine::query::{Change, STALE_AFTER};
use ori_engine::{CopyId, Entered, NewCopy, Shared, Start};
use ori_feed::{Address, Key, Service, discover};
use ori_messages::{Against, Job, Ticket, ToPage};

use crate::IndexedDb;
use crate::browser::{reply, tell_page};
use crate::inspector::Inspector;

#[derive(Default)]
pub struct Jobs {
    turn: Mutex<()>,
    running: RefCell<HashMap<Ticket, AbortHandle>>,
    /// Of the latest comparison.
    sides: RefCell<Option<Rc<Sides<IndexedDb>>>>,
}

impl Jobs {
    pub fn stop(&self, ticket: Ticket) {
        self.running.borrow().get(&ticket).inspect(|job| job.abort());
    }

    pub async fn fields(&self, key: &Key) -> Option<Vec<Change>> {
        let (_turn, sides) = (self.turn.lock().await, self.sides.borrow().clone());
        sides?.fields(key).await
    }

    pub fn forget_sides(&self) {
        self.sides.take();
    }
}

impl Inspector {
    pub async fn run(&'static self, ticket: Ticket, id: &CopyId, job: Job) {
        let Some(copy) = self.session(id).map(|session| session.copy.clone()) else { return };
        let (work, handle) = abortable(async {
            let _turn = self.jobs.turn.lock().await;
            match job {
                Job::Trace(id, scope) => reply(ticket, &trace(&self, &copy, &id, &scope).await),
                Job::PeriodTrace(filter, scope) => {
                    let show = |progress| tell_page(&ToPage::PeriodProgress(progress));
                    reply(ticket, &trace_period(&self, &copy, &filter, &scope, show).await);
                }
                Job::Compare(against) => reply(ticket, &self.compare(copy, against).await),
            }
        });
        self.jobs.running.borrow_mut().insert(ticket, handle);
        let _ = work.await;
        self.jobs.running.borrow_mut().remove(&ticket);
    }

    /// It locks one copy at a time, so it need not wait for a job.
    pub async fn draw_chain(&'static self, ticket: Ticket, id: &CopyId, asks: bool) {
        let Some(session) = self.session(id) else { return };
        let start = session.copy.lock().await.description();
        reply(ticket, &map(&self, start, STALE_AFTER, asks).await);
    }

    async fn compare(&'static self, copy: Shared<IndexedDb>, against: Against) -> Result<Comparison, CompareError> {
        self.jobs.forget_sides();
        let own = copy.lock().await.description();
        let other = match against {
            Against::Snapshot => None,
            Against::File(name, file) => Some(Input::File { name, file }),
            Against::Address(typed) => Some(Input::Feed(self.counterpart(&own.service, &typed).await?.into())),
        };
        let (comparison, sides) = match other {
            Some(other) => compare(&self, [Input::Feed(own.into()), other]).await?,
            None => compare_with_snapshot(&self, copy).await?,
        };
        self.jobs.sides.replace(Some(sides.into()));
        Ok(comparison)
    }

    /// Of several feeds at one address, another one that shares an organisation.
    async fn counterpart(&'static self, own: &Service, typed: &str) -> Result<NewCopy, CompareError> {
        let address = Address::parse(typed).map_err(CompareError::Address)?;
        let (service, entered) = match self.known_feed(&address).await {
            Some(known) => known,
            None => {
                let entered = Entered { address: address.url().clone(), by_hand: true };
                let found = discover(&self.http_for(&entered), &address, drop).await;
                let mut feeds =
                    found.map_err(|failure| CompareError::Feed(address.url().to_string(), failure.into()))?;
                let suits = |feed: &Service| {
                    feed.feed_url != own.feed_url
                        && own.organisations.iter().any(|entry| feed.organisation(&entry.code).is_some())
                };
                (feeds.remove(feeds.iter().position(suits).unwrap_or_default()), entered)
            }
        };
        Ok(NewCopy { service, organisation: None, start: Start::History, entered })
    }
}
