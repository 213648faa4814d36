//! What the engine needs around it, in memory. Nothing here opens a socket or a file.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use ori_demo::{Breach, Specimen};
use ori_engine::{Batch, Clock, CopyId, Part, Store, StoreError};
use ori_feed::{Failure, Http, Millis, RequestKind, Response};
use url::Url;

pub const NOW: Millis = 1_780_000_000_000;
pub const ORIGIN: &str = "https://proefdorp.example";

/// What the example publisher says at this path.
pub fn published(breach: Breach, path: &str) -> Vec<u8> {
    let answer = Specimen::new(ORIGIN, breach, NOW).respond(&format!("{ORIGIN}{path}"), NOW);
    answer.map(|answer| answer.body).unwrap_or_default()
}

pub struct Server<F>(pub F);

impl<F: Fn(&Url) -> Option<Response>> Http for Server<F> {
    async fn request(&self, url: &Url, _: RequestKind) -> Result<Response, Failure> {
        Ok(self.0(url).unwrap_or_else(|| Response::new(url.clone(), 404, Vec::new(), b"")))
    }
}

/// Sleeping moves it on at once. One per thread, like the engine's memory of when a server may next be asked.
pub struct JumpingClock;

thread_local! {
    static TIME: Cell<Millis> = const { Cell::new(NOW) };
}

impl Clock for JumpingClock {
    fn now(&self) -> Millis {
        TIME.get()
    }

    fn elapsed(&self) -> Millis {
        TIME.get()
    }

    async fn sleep(&self, duration: Millis) {
        TIME.set(TIME.get() + duration);
    }
}

/// Holds one copy.
#[derive(Default)]
pub struct Memory(RefCell<HashMap<Part, Vec<u8>>>);

impl Store for &Memory {
    async fn copies(&self) -> Result<Vec<CopyId>, StoreError> {
        Ok(Vec::new())
    }

    async fn read(&self, _: &CopyId, parts: &[Part]) -> Result<Vec<Option<Vec<u8>>>, StoreError> {
        Ok(parts.iter().map(|part| self.0.borrow().get(part).cloned()).collect())
    }

    async fn commit(&self, _: &CopyId, batch: Batch) -> Result<(), StoreError> {
        self.0.borrow_mut().extend(batch.writes);
        Ok(())
    }

    async fn remove(&self, _: &CopyId) -> Result<(), StoreError> {
        self.0.take();
        Ok(())
    }
}
