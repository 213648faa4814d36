//! Feeds that are listed without being read: adding them, and looking at them now and then.

use futures::{StreamExt, stream};
use ori_engine::register::Entry;
use ori_engine::{Clock, Entered, NewCopy, Start};
use ori_feed::{Address, Millis};
use ori_messages::OpenError;

use crate::browser::BrowserClock;
use crate::inspector::Inspector;

const HEAD_POLL_INTERVAL: Millis = 15 * 60_000;
const POLLS_AT_ONCE: usize = 4;

impl Inspector {
    /// Every feed at the address. Says whether any of them is new to the list.
    pub async fn register(&'static self, entry: Entry, by_hand: bool) -> Result<bool, OpenError> {
        let address = Address::parse(&entry.address).map_err(OpenError::Address)?;
        let (mut found, entered) =
            self.find(&address, &Entered { address: address.url().clone(), by_hand }, drop).await?;
        // Of several feeds, only those that have the organisation.
        found.sort_by_key(|service| entry.only.as_ref().is_some_and(|code| service.organisation(code).is_none()));
        let mut has_grown = false;
        for (place, service) in found.into_iter().enumerate() {
            let new =
                NewCopy { service, organisation: entry.only.clone(), start: Start::History, entered: entered.clone() };
            match self.check_organisation(&new) {
                Err(error) if place == 0 => return Err(error),
                Ok(()) if !self.has(&new) => {
                    has_grown = true;
                    self.open_or_create(new).await.map_err(OpenError::Store)?.head_poll(0).await;
                }
                _ => {}
            }
        }
        Ok(has_grown)
    }

    pub async fn keep_polling_heads(&'static self) {
        loop {
            // Half, so that a look of a moment ago, in any tab, counts, and that of the last round does not.
            self.poll_heads(HEAD_POLL_INTERVAL / 2).await;
            BrowserClock.sleep(HEAD_POLL_INTERVAL).await;
        }
    }

    pub async fn poll_heads(&self, max_age: Millis) {
        stream::iter(self.sessions())
            .for_each_concurrent(POLLS_AT_ONCE, async |session| session.head_poll(max_age).await)
            .await;
    }
}
