//! Runs the engine in a Web Worker: its host's side of HTTP, storage, time and locks, and the open feeds.

mod backup;
mod browser;
mod calls;
mod example;
mod fetch;
mod http;
mod inspector;
mod jobs;
mod library;
mod lock;
mod logging;
mod on_demand;
mod open;
mod register;
mod screening;
mod session;
mod store;
mod tabs;

use futures::StreamExt;
use ori_messages::{FatalError, ToPage, ToWorker};

use self::browser::{end_worker, inbox, scope, tell_page};
use self::inspector::Inspector;
pub use self::on_demand::OnDemand;
pub use self::store::IndexedDb;

/// Serves the page until the worker ends.
pub async fn run(load_on_demand: on_demand::Load) {
    logging::start();
    let mut messages = inbox::<ToWorker>(&scope());
    tell_page(&ToPage::Ready);
    let Some((ToWorker::Start(relay), _)) = messages.next().await else { return };
    match Inspector::start(relay, load_on_demand).await {
        Ok(inspector) => {
            while let Some((message, file)) = messages.next().await {
                wasm_bindgen_futures::spawn_local(inspector.handle(message, file));
            }
        }
        Err(error) => end_worker(FatalError::NoStore(error)),
    }
}
