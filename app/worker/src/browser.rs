//! The worker's surroundings: its scope, its messages, the time and randomness.

use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use gloo_timers::future::TimeoutFuture;
use js_sys::Uint8Array;
use ori_engine::Clock;
use ori_feed::{Millis, RequestKind};
use ori_messages::{FatalError, Ticket, ToPage, decode, encode};
use ori_worker_line::message;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, EventTarget, MessageEvent};

pub fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// The decoded messages that arrive at `target`, each with any file beside it, for as long as the worker lives.
pub fn inbox<T: DeserializeOwned + 'static>(target: &EventTarget) -> UnboundedReceiver<(T, Option<Blob>)> {
    let (sender, receiver) = unbounded();
    let listener = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        let (bytes, file) = message::unpack(&event.data());
        if let Some(message) = decode(&bytes) {
            let _ = sender.unbounded_send((message, file));
        }
    });
    target.add_event_listener_with_callback("message", listener.into_js_value().unchecked_ref()).unwrap_throw();
    receiver
}

pub fn packed(message: &impl Serialize) -> Uint8Array {
    Uint8Array::from(encode(message).as_slice())
}

pub fn tell_page(message: &ToPage) {
    scope().post_message(&packed(message)).unwrap_throw();
}

/// Ends the worker, which frees its locks for a tab that can go on.
pub fn end_worker(cause: FatalError) {
    tell_page(&ToPage::Ended(cause));
    scope().close();
}

/// Whether the host no longer has this worker's files: a new release has its own in another folder.
pub async fn is_withdrawn() -> bool {
    let Ok(url) = scope().location().href().parse() else { return false };
    crate::fetch::direct(&url, RequestKind::Head).await.is_ok_and(|answer| matches!(answer.status, 403 | 404 | 410))
}

pub fn reply(ticket: Ticket, answer: Vec<u8>, file: Option<&Blob>) {
    scope().post_message(&message::pack(&encode(&ToPage::Reply(ticket, answer)), file)).unwrap_throw();
}

pub fn random() -> u64 {
    let mut bytes = [0; 8];
    scope().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut bytes)).unwrap_throw();
    u64::from_le_bytes(bytes)
}

pub struct BrowserClock;

impl Clock for BrowserClock {
    fn now(&self) -> Millis {
        js_sys::Date::now() as Millis
    }

    fn elapsed(&self) -> Millis {
        scope().performance().unwrap_throw().now() as Millis
    }

    async fn sleep(&self, duration: Millis) {
        // A longer timeout overflows, and fires at once.
        TimeoutFuture::new(duration.clamp(0, i32::MAX.into()) as u32).await;
    }
}
