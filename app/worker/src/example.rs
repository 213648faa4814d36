//! The fictional feeds, answered by a worker beside this one.

use futures::lock::Mutex;
use ori_engine::{Clock, StoreError};
use ori_feed::{Failure, Millis, RequestKind, Response};
use ori_messages::{ExampleAnswer, ExampleRequest, decode};
use ori_worker_line::Line;
use url::Url;

use crate::IndexedDb;
use crate::browser::{BrowserClock, packed};

const SCRIPT: &str = "ori-worker-example_loader.js";
/// When the example was first tried. All that it publishes follows from this, so stored copies can go on.
const EPOCH_SETTING: &str = "example-epoch";

/// The `.example` domain is reserved, so no real feed is shadowed.
pub fn is_example(url: &Url) -> bool {
    url.domain().is_some_and(|domain| domain.ends_with(".example"))
}

pub struct Example {
    store: IndexedDb,
    publishers: Mutex<Option<Line>>,
}

impl Example {
    pub fn new(store: IndexedDb) -> Self {
        Self { store, publishers: Mutex::default() }
    }

    pub async fn get(&self, url: &Url, request_kind: RequestKind) -> Result<Response, Failure> {
        let mut publishers = self.publishers.lock().await;
        if publishers.is_none() {
            *publishers = Line::start(SCRIPT).await;
        }
        let epoch = self.epoch().await;
        let request = packed(&ExampleRequest { url: url.clone(), epoch, now: BrowserClock.now() });
        let Some(answer) = publishers.as_ref().ok_or(Failure::Unreachable)?.ask(request).await else {
            publishers.take();
            return Err(Failure::Unreachable);
        };
        let ExampleAnswer { status, headers, body } = decode(&answer.to_vec()).flatten().ok_or(Failure::Unreachable)?;
        Ok(Response::to(request_kind, url.clone(), status, headers, body))
    }

    pub async fn epoch(&self) -> Millis {
        let now = BrowserClock.now();
        // If this cannot be stored, neither can a copy, and that is reported.
        self.store.setting_or(EPOCH_SETTING, now as f64).await.map_or(now, |epoch| epoch as Millis)
    }

    /// Lets the example go on from where a restored copy knew it. Only for when there is no other copy of it.
    pub async fn set_epoch(&self, epoch: Millis) -> Result<(), StoreError> {
        self.reset().await?;
        self.store.setting_or(EPOCH_SETTING, epoch as f64).await.map(drop)
    }

    /// Lets the example play from its start again. Only for when no copy of it is left.
    pub async fn reset(&self) -> Result<(), StoreError> {
        self.store.forget_setting(EPOCH_SETTING).await
    }
}
