//! Both ends of the line to an extra worker. It says that it is ready, and then answers bytes with bytes, in turn.

pub mod message;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use futures::channel::oneshot;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, Event, MessageEvent, Worker};

/// None once the worker has failed.
type Askers = RefCell<Option<VecDeque<oneshot::Sender<Uint8Array>>>>;

/// The worker ends when this is dropped, and with it all that it held.
pub struct Line {
    worker: Worker,
    askers: Rc<Askers>,
    _listener: Closure<dyn Fn(Event)>,
}

impl Line {
    /// None if the worker cannot be loaded.
    pub async fn start(script: &str) -> Option<Self> {
        let (worker, askers) = (Worker::new(script).ok()?, Rc::new(Askers::new(Some(VecDeque::new()))));
        let waiting = Rc::clone(&askers);
        let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            // Or an error would go on to end the worker that started this one.
            event.prevent_default();
            let Some(message) = event.dyn_ref::<MessageEvent>() else { return drop(waiting.take()) };
            if let Some(asker) = waiting.borrow_mut().as_mut().and_then(VecDeque::pop_front) {
                let _ = asker.send(message.data().unchecked_into());
            }
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        let line = Self { worker, askers, _listener: listener };
        line.next_answer().await?;
        Some(line)
    }

    /// None if the worker has failed.
    pub async fn ask(&self, question: impl Into<Uint8Array>) -> Option<Uint8Array> {
        self.worker.post_message(&question.into()).ok()?;
        self.next_answer().await
    }

    async fn next_answer(&self) -> Option<Uint8Array> {
        let (asker, answer) = oneshot::channel();
        self.askers.borrow_mut().as_mut()?.push_back(asker);
        answer.await.ok()
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

/// The worker's end. A panic reaches the other end as its failure.
pub fn serve(mut answer: impl FnMut(&[u8]) -> Vec<u8> + 'static) {
    let scope = || js_sys::global().unchecked_into::<DedicatedWorkerGlobalScope>();
    let say = move |bytes: &[u8]| scope().post_message(&Uint8Array::from(bytes)).unwrap_throw();
    let listener = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        say(&answer(&event.data().unchecked_into::<Uint8Array>().to_vec()));
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    say(&[]);
}
