//! Reads documents in a worker beside this one, so that a file which hangs or crashes the reader costs only itself.

use std::cell::Cell;
use std::pin::pin;

use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use js_sys::Uint8Array;
use ori_engine::screen::{FILE_BYTES, Reader, Reason, Screening};
use ori_messages::{DocumentToRead, decode};
use ori_worker_line::Line;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use crate::browser::packed;

const SCRIPT: &str = "ori-worker-screen_loader.js";
const TIME_LIMIT_MILLIS: u32 = 60_000;

/// Its worker ends with it, and with that all that it has read.
#[derive(Default)]
pub struct WorkerReader(Cell<Option<Line>>);

impl WorkerReader {
    pub async fn read_file(&self, name: &str, file: &Blob) -> Screening {
        if file.size() > FILE_BYTES as f64 {
            return Screening::not_read(Reason::TooLarge);
        }
        match JsFuture::from(file.array_buffer()).await {
            Ok(buffer) => self.read(name, Uint8Array::new(&buffer).to_vec()).await,
            Err(_) => Screening::not_read(Reason::CannotOpen),
        }
    }

    async fn ask(&self, document: Uint8Array) -> Result<Screening, Reason> {
        let line = match self.0.take() {
            Some(line) => line,
            None => Line::start(SCRIPT).await.ok_or(Reason::CannotOpen)?,
        };
        let screening = match select(pin!(line.ask(document)), TimeoutFuture::new(TIME_LIMIT_MILLIS)).await {
            Either::Left((answer, _)) => answer.and_then(|answer| decode(&answer.to_vec())).ok_or(Reason::Crashed)?,
            Either::Right(_) => return Err(Reason::TimedOut),
        };
        self.0.set(Some(line));
        Ok(screening)
    }
}

impl Reader for WorkerReader {
    fn capacity(&self) -> usize {
        1
    }

    fn has_ocr(&self) -> bool {
        false
    }

    async fn read(&self, name: &str, bytes: Vec<u8>) -> Screening {
        self.ask(packed(&DocumentToRead { name, bytes: &bytes })).await.unwrap_or_else(Screening::not_read)
    }
}
