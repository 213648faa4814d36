//! Taking turns at the jobs that lock several copies, and comparing.

use std::cell::RefCell;
use std::rc::Rc;

use futures::lock::{Mutex, MutexGuard};
use ori_engine::compare::{CompareError, Comparison, Input, Sides, compare, compare_with_snapshot};
use ori_engine::query::Change;
use ori_engine::{NewCopy, Shared, Wanted, find_feeds};
use ori_feed::{Address, Key, Service};
use ori_messages::Against;

use crate::IndexedDb;
use crate::inspector::Inspector;

#[derive(Default)]
pub struct Jobs {
    turn: Mutex<()>,
    /// Of the latest comparison.
    sides: RefCell<Option<Rc<Sides<IndexedDb>>>>,
}

impl Jobs {
    pub async fn take_turn(&self) -> MutexGuard<'_, ()> {
        self.turn.lock().await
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
    pub async fn compare(&'static self, copy: Shared<IndexedDb>, against: Against) -> Result<Comparison, CompareError> {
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
        let wanted = Wanted {
            address: Address::parse(typed).map_err(CompareError::Address)?,
            by_hand: true,
            organisation: None,
        };
        let found = find_feeds(&self, &wanted, drop).await;
        let mut feeds =
            found.map_err(|error| CompareError::Feed(wanted.address.url().to_string(), error.into_failure().into()))?;
        let suits = |NewCopy { service: feed, .. }: &NewCopy| {
            feed.feed_url != own.feed_url
                && own.organisations.iter().any(|entry| feed.organisation(&entry.code).is_some())
        };
        Ok(feeds.remove(feeds.iter().position(suits).unwrap_or_default()))
    }
}
