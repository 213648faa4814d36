//! A trace or comparison that the worker runs, and its outcome.

use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_messages::{Call, Request, Ticket, ToWorker};
use serde::de::DeserializeOwned;

use crate::worker;

pub struct JobSlot<T> {
    running: RwSignal<Option<Ticket>>,
    outcome: RwSignal<Option<Arc<T>>>,
}

impl<T> Clone for JobSlot<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for JobSlot<T> {}

impl<T: DeserializeOwned + Send + Sync + 'static> JobSlot<T> {
    /// Its job stops when the view that made it goes.
    pub fn new() -> Self {
        let slot = Self { running: RwSignal::new(None), outcome: RwSignal::new(None) };
        on_cleanup(move || slot.stop());
        slot
    }

    pub fn start(self, job: impl Request<Reply = T> + Into<Call>) {
        self.clear();
        let sent = worker::call(job);
        let ticket = Some(sent.ticket);
        self.running.set(ticket);
        spawn_local(async move {
            let outcome = sent.reply().await;
            if self.running.try_get_untracked() == Some(ticket) {
                self.outcome.set(Some(outcome.into()));
                self.running.set(None);
            }
        });
    }

    pub fn clear(self) {
        self.stop();
        self.outcome.set(None);
    }

    pub fn stop(self) {
        if let Some(ticket) = self.running.try_update(Option::take).flatten() {
            worker::send(ToWorker::Stop(ticket));
        }
    }

    pub fn is_busy(self) -> bool {
        self.running.read().is_some()
    }

    pub fn outcome(self) -> Option<Arc<T>> {
        self.outcome.get()
    }
}
