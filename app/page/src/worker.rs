//! The line to the worker.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use futures::channel::oneshot;
use js_sys::{Reflect, Uint8Array};
use leptos::prelude::{document, window};
use ori_engine::query::Query;
use ori_engine::{CopyId, StoreError};
use ori_messages::{Question, Relay, Ticket, ToPage, ToWorker, decode, encode};
use ori_worker_line::Line;
use serde::de::DeserializeOwned;
use url::Url;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};

const SCRIPT_META: &str = "ori-worker";
/// Set by the desktop shell to the address of its native HTTP.
const NATIVE_HTTP_GLOBAL: &str = "oriNativeHttp";

thread_local! {
    static WORKER: RefCell<Option<Worker>> = RefCell::default();
    /// What was said before the worker was ready to hear it.
    static BACKLOG: RefCell<Vec<ToWorker>> = RefCell::default();
    static WAITING: RefCell<HashMap<Ticket, oneshot::Sender<Vec<u8>>>> = RefCell::default();
    static LAST_TICKET: Cell<Ticket> = const { Cell::new(0) };
}

/// Starts the worker. `on_news` gets whatever is not a reply; `on_crash` is called if it fails to load or panics.
pub fn start(on_news: impl Fn(ToPage) + 'static, on_crash: impl Fn() + 'static) {
    let Some(worker) = meta(SCRIPT_META).and_then(|script| Worker::new(&script).ok()) else { return on_crash() };
    let line = worker.clone();
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
        match decode(&Uint8Array::new(&event.data()).to_vec()) {
            Some(ToPage::Ready) => {
                WORKER.set(Some(line.clone()));
                send(ToWorker::Start(relay()));
                BACKLOG.take().into_iter().for_each(send);
            }
            Some(ToPage::Reply(ticket, answer)) => {
                if let Some(asker) = WAITING.with_borrow_mut(|waiting| waiting.remove(&ticket)) {
                    let _ = asker.send(answer);
                }
            }
            Some(news) => on_news(news),
            None => {}
        }
    });
    worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    worker.set_onerror(Some(Closure::<dyn Fn()>::new(on_crash).into_js_value().unchecked_ref()));
}

pub fn send(message: ToWorker) {
    WORKER.with_borrow(|worker| match worker {
        Some(worker) => worker.post_message(&Uint8Array::from(encode(&message).as_slice())).unwrap_throw(),
        None => BACKLOG.with_borrow_mut(|backlog| backlog.push(message)),
    });
}

/// Sends at once. `T` is the type that the message's documentation names.
pub fn request<T: DeserializeOwned, M: FnOnce(Ticket) -> ToWorker>(message: M) -> impl Future<Output = T> + use<T, M> {
    let ticket = LAST_TICKET.get() + 1;
    LAST_TICKET.set(ticket);
    let (asker, answer) = oneshot::channel();
    WAITING.with_borrow_mut(|waiting| waiting.insert(ticket, asker));
    send(message(ticket));
    async { decode(&answer.await.unwrap_throw()).expect("page and worker come from one build") }
}

pub async fn ask<Q: Query + Into<Question>>(id: CopyId, query: Q) -> Result<Q::Answer, StoreError> {
    request(|ticket| ToWorker::Ask(ticket, id, query.into())).await
}

/// One of the programs in `app/extra-workers`, which lie beside the engine's.
pub async fn extra(name: &str) -> Option<Line> {
    Line::start(&meta(SCRIPT_META)?.replace("_loader.js", &format!("-{name}_loader.js"))).await
}

/// The desktop shell's, or the one that `ori-inspector serve` announces in the page.
pub fn relay() -> Option<Relay> {
    let native = Reflect::get(&window(), &NATIVE_HTTP_GLOBAL.into()).ok().and_then(|address| address.as_string());
    let always = native.is_some();
    let page = Url::parse(&window().location().href().ok()?).ok()?;
    Some(Relay { url: page.join(&native.or_else(|| meta("ori-relay"))?).ok()?, always })
}

fn meta(name: &str) -> Option<String> {
    let element = document().query_selector(&format!("meta[name={name}]")).ok()??;
    element.get_attribute("content").filter(|content| !content.is_empty())
}
