//! The line to the worker.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::marker::PhantomData;

use futures::channel::oneshot;
use js_sys::{Promise, Reflect};
use leptos::prelude::{document, window};
use ori_engine::query::Query;
use ori_engine::{CopyId, StoreError};
use ori_messages::{Ask, Call, Relay, Request, Ticket, ToPage, ToWorker, decode, encode};
use ori_worker_line::{Line, message};
use serde::de::DeserializeOwned;
use url::Url;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, MessageEvent, Worker};

const SCRIPT_META: &str = "ori-worker";
/// Set by the desktop shell to the address of its native HTTP.
const NATIVE_HTTP_GLOBAL: &str = "oriNativeHttp";

#[wasm_bindgen]
extern "C" {
    /// `app/boot.js` starts the worker beside the page, and gives it here once it has said that it is ready.
    #[wasm_bindgen(thread_local_v2, js_name = oriWorker)]
    static READY_WORKER: Promise;
}

/// With any file beside it.
type EncodedReply = (Vec<u8>, Option<Blob>);

thread_local! {
    static WORKER: RefCell<Option<Worker>> = RefCell::default();
    /// What was said before the worker was ready to hear it.
    static BACKLOG: RefCell<Vec<JsValue>> = RefCell::default();
    static WAITING: RefCell<HashMap<Ticket, oneshot::Sender<EncodedReply>>> = RefCell::default();
    static LAST_TICKET: Cell<Ticket> = const { Cell::new(0) };
}

/// Takes over the worker. `on_news` gets whatever is not a reply; `on_crash` is called if it fails to load or panics.
pub fn start(on_news: impl Fn(ToPage) + 'static, on_crash: impl Fn() + 'static) {
    spawn_local(async {
        let Ok(worker) = JsFuture::from(READY_WORKER.with(Promise::clone)).await else { return on_crash() };
        let worker: Worker = worker.unchecked_into();
        let on_message = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            let (bytes, file) = message::unpack(&event.data());
            match decode(&bytes) {
                Some(ToPage::Reply(ticket, answer)) => {
                    if let Some(asker) = WAITING.with_borrow_mut(|waiting| waiting.remove(&ticket)) {
                        let _ = asker.send((answer, file));
                    }
                }
                Some(news) => on_news(news),
                None => {}
            }
        });
        worker.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
        worker.set_onerror(Some(Closure::<dyn Fn()>::new(on_crash).into_js_value().unchecked_ref()));
        WORKER.set(Some(worker));
        send(ToWorker::Start(relay()));
        BACKLOG.take().into_iter().for_each(post);
    });
}

pub fn send(message: ToWorker) {
    post(message::pack(&encode(&message), None));
}

fn post(message: JsValue) {
    WORKER.with_borrow(|worker| match worker {
        Some(worker) => worker.post_message(&message).unwrap_throw(),
        None => BACKLOG.with_borrow_mut(|backlog| backlog.push(message)),
    });
}

/// A request that has been sent.
pub struct Sent<T> {
    pub ticket: Ticket,
    answer: oneshot::Receiver<EncodedReply>,
    reply: PhantomData<T>,
}

impl<T: DeserializeOwned> Sent<T> {
    pub async fn reply(self) -> T {
        self.reply_with_file().await.0
    }

    pub async fn reply_with_file(self) -> (T, Option<Blob>) {
        let (bytes, file) = self.answer.await.unwrap_throw();
        (decode(&bytes).expect("page and worker come from one build"), file)
    }
}

pub fn call<R: Request + Into<Call>>(request: R) -> Sent<R::Reply> {
    call_with_file(request, None)
}

pub fn call_with_file<R: Request + Into<Call>>(request: R, file: Option<&Blob>) -> Sent<R::Reply> {
    let (ticket, answer) = send_call(request.into(), file);
    Sent { ticket, answer, reply: PhantomData }
}

fn send_call(call: Call, file: Option<&Blob>) -> (Ticket, oneshot::Receiver<EncodedReply>) {
    let ticket = LAST_TICKET.get() + 1;
    LAST_TICKET.set(ticket);
    let (asker, answer) = oneshot::channel();
    WAITING.with_borrow_mut(|waiting| waiting.insert(ticket, asker));
    post(message::pack(&encode(&ToWorker::Call(ticket, call)), file));
    (ticket, answer)
}

pub async fn ask<Q: Query>(id: CopyId, query: Q) -> Result<Q::Answer, StoreError>
where
    Ask<Q>: Into<Call>,
{
    call(Ask(id, query)).reply().await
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

pub fn meta(name: &str) -> Option<String> {
    let element = document().query_selector(&format!("meta[name={name}]")).ok()??;
    element.get_attribute("content").filter(|content| !content.is_empty())
}
