//! Reads Blobs through a worker of its own, so that their handles can be dropped at will.
//! `public/ori-worker-blob-reader.js` says why.

use futures::future::{Either, select};
use futures::lock::Mutex;
use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Promise, Uint8Array};
use ori_engine::StoreError;
use ori_messages::FatalError;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{MessageEvent, Worker};

use crate::browser::{end_worker, is_withdrawn};

/// Beside the engine's worker.
const SCRIPT: &str = "ori-worker-blob-reader.js";
/// Short, because the tab that erases cannot end the readers of other tabs.
const LIFETIME_MILLIS: u32 = 1_500;
/// Nothing signals that a terminated worker's handles are gone. Chromium needed up to 20 ms; if it takes longer, the
/// file goes two seconds late.
const RELEASE_MILLIS: u32 = 100;

/// A reader that never answers would keep its copy locked for good. The wait doubles, so a slow read still ends.
const FIRST_PATIENCE_MILLIS: u32 = 10_000;
const LONGEST_PATIENCE_MILLIS: u32 = 600_000;

#[derive(Default)]
pub struct BlobReader(Mutex<Option<Worker>>);

impl BlobReader {
    pub async fn read(
        &'static self,
        database: &str,
        store: &str,
        keys: Array,
    ) -> Result<Vec<Option<Vec<u8>>>, StoreError> {
        let unavailable =
            |detail: JsValue| StoreError::Unavailable(detail.as_string().unwrap_or_else(|| SCRIPT.into()));
        let mut running = self.0.lock().await;
        let mut patience = FIRST_PATIENCE_MILLIS;
        let (worker, reply) = loop {
            // Taken out meanwhile: if this read is dropped, its reply must not reach the next one.
            let worker = match running.take() {
                Some(worker) => worker,
                None => Worker::new(SCRIPT).map(|worker| self.retire_later(worker)).map_err(unavailable)?,
            };
            let reply = Promise::new(&mut |resolve, reject| {
                worker.set_onmessage(Some(&resolve));
                worker.set_onerror(Some(&reject));
            });
            worker.post_message(&Array::of3(&database.into(), &store.into(), &keys)).map_err(unavailable)?;
            if let Either::Left((reply, _)) = select(JsFuture::from(reply), TimeoutFuture::new(patience)).await {
                break (worker, reply);
            }
            log::warn!("the Blob reader gave no answer in {patience} ms, and is replaced");
            worker.terminate();
            patience = (patience * 2).min(LONGEST_PATIENCE_MILLIS);
        };
        // Without its reader this tab cannot erase, and must not keep the copy's lock.
        if reply.is_err() && is_withdrawn().await {
            end_worker(FatalError::NewRelease);
        }
        let reply: MessageEvent = reply.map_err(unavailable)?.unchecked_into();
        *running = Some(worker);
        let buffers: Array = reply.data().dyn_into().map_err(unavailable)?;
        Ok(buffers.iter().map(|buffer| (!buffer.is_null()).then(|| Uint8Array::new(&buffer).to_vec())).collect())
    }

    fn retire_later(&'static self, worker: Worker) -> Worker {
        let retiring = worker.clone();
        spawn_local(async move {
            TimeoutFuture::new(LIFETIME_MILLIS).await;
            let mut running = self.0.lock().await;
            running.take_if(|running| *running == retiring);
            retiring.terminate();
        });
        worker
    }

    /// After this, a Blob's file goes with the commit that replaces it.
    pub async fn release(&self) {
        let mut running = self.0.lock().await;
        if let Some(worker) = running.take() {
            worker.terminate();
            TimeoutFuture::new(RELEASE_MILLIS).await;
        }
    }
}
