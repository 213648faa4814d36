//! Feeds that are listed without being read: adding them, and looking at them now and then.

use std::rc::Rc;

use futures::{StreamExt, stream};
use ori_engine::{Clock, Wanted, find_feeds};
use ori_feed::Millis;
use ori_import::feed_list::Entry;
use ori_messages::{OpenError, Registered};

use crate::browser::BrowserClock;
use crate::inspector::Inspector;
use crate::session::Session;

const HEAD_POLL_INTERVAL: Millis = 15 * 60_000;
const POLLS_AT_ONCE: usize = 4;

impl Inspector {
    pub async fn register(&'static self, entry: Entry, by_hand: bool) -> Result<Registered, OpenError> {
        let wanted = Wanted::parse(&entry.address, by_hand, entry.only.as_deref()).map_err(OpenError::Find)?;
        let mut registered = Registered::AlreadyListed;
        for new in find_feeds(&self, &wanted, drop).await.map_err(OpenError::Find)? {
            if self.session(&new.id()).is_none() {
                registered = Registered::Added;
                self.open_or_create(new).await.map_err(OpenError::Store)?.poll_head(0).await;
            }
        }
        Ok(registered)
    }

    pub async fn keep_polling_heads(&'static self) {
        loop {
            // Half, so that a look of a moment ago, in any tab, counts, and that of the last round does not.
            self.poll_heads(HEAD_POLL_INTERVAL / 2).await;
            BrowserClock.sleep(HEAD_POLL_INTERVAL).await;
        }
    }

    /// Asks every feed now, whether it is being read or only listed.
    pub async fn measure_all(&self) {
        let measure = async |session: Rc<Session>| {
            if session.is_waiting_for_next_poll() {
                self.measure(&session.copy).await;
            } else {
                session.poll_head(0).await;
            }
        };
        stream::iter(self.sessions()).for_each_concurrent(POLLS_AT_ONCE, measure).await;
    }

    async fn poll_heads(&self, max_age: Millis) {
        stream::iter(self.sessions())
            .for_each_concurrent(POLLS_AT_ONCE, async |session| session.poll_head(max_age).await)
            .await;
    }
}
