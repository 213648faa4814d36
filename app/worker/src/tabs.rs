//! What the workers of different tabs tell each other. None of it is content.

use futures::{Stream, StreamExt};
use ori_engine::{Activity, Command, CopyId};
use serde::{Deserialize, Serialize};
use wasm_bindgen::UnwrapThrowExt;
use web_sys::BroadcastChannel;

use crate::browser::{inbox, packed};

#[derive(Debug, Serialize, Deserialize)]
pub enum News {
    /// A new tab wants to hear what the writers are doing.
    Hello,
    /// From the writer, after each commit.
    Changed { id: CopyId, activity: Activity, via_relay: bool },
    /// Someone is looking at this feed.
    Watched(CopyId),
    /// For the writer.
    Command(CopyId, Command),
    /// The sender waits for the lock, to remove the copy.
    Removing(CopyId),
}

pub struct Tabs(BroadcastChannel);

impl Tabs {
    pub fn join() -> (Self, impl Stream<Item = News> + Unpin) {
        let channel = BroadcastChannel::new("ori-inspector/2").unwrap_throw();
        let news = inbox(&channel).map(|(news, _)| news);
        (Self(channel), news)
    }

    /// Reaches every tab but this one.
    pub fn tell(&self, news: &News) {
        self.0.post_message(&packed(news)).unwrap_throw();
    }
}
