//! Saves records as published, one to a line.

use gloo_timers::future::TimeoutFuture;
use js_sys::Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::query::{ExportBatch, ExportQuery, Exported, Filter};
use ori_engine::{CopyId, StoreError};
use ori_messages::ToWorker;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

use super::{Tone, explanation};
use crate::query::open_feed;
use crate::state::t;
use crate::worker;

/// The browser takes hold of the file some time after the click, and does not say when.
const HANDOVER_MILLIS: u32 = 1_000;

/// Offered only for a copy that is complete, since a file cannot say that it is provisional.
#[component]
pub fn ExportButton(of: Exported, #[prop(into)] filter: Signal<Filter>) -> impl IntoView {
    let open = open_feed();
    let is_complete = open.watch(|status| status.complete);
    let collected = RwSignal::new(None::<usize>);
    let failure = RwSignal::new(None);
    let (caption, noun) = match of {
        Exported::Live => (t().download_resources(), "resources"),
        Exported::Retractions => (t().download_list(), "retractions"),
    };
    let export = move |_| {
        if collected.get().is_some() {
            return;
        }
        let name = open.feed.read().status.name.clone();
        let (id, query) = (open.id(), ExportQuery { of, filter: filter.get(), from: 0 });
        collected.set(Some(0));
        spawn_local(async move {
            let lines = collect(id, query, |count| collected.try_set(Some(count)).map_or((), drop)).await;
            collected.try_set(None);
            failure.try_set(lines.as_ref().err().cloned());
            if let Ok(lines) = lines {
                save(&lines, &name, &format!("{noun}.ndjson"), "application/x-ndjson").await;
            }
        });
    };
    view! {
        <button type="button" class="link" title=t().export_note() disabled=move || !is_complete.get() on:click=export>
            {move || collected.get().map_or_else(|| caption.clone(), |count| t().collecting(count))}
        </button>
        {move || failure.get().map(|error| explanation(Tone::Bad, t().explain_store(&error), ()))}
    }
}

async fn collect(id: CopyId, mut query: ExportQuery, show_count: impl Fn(usize)) -> Result<Array, StoreError> {
    let (texts, mut count) = (Array::new(), 0);
    loop {
        let asked = worker::request(|ticket| ToWorker::Ask(ticket, id.clone(), query.clone().into()));
        let batch: Result<ExportBatch, StoreError> = asked.await;
        let ExportBatch { bodies, next } = batch?;
        count += bodies.len();
        show_count(count);
        texts.push(&bodies.into_iter().map(|body| body + "\n").collect::<String>().into());
        let Some(next) = next else { return Ok(texts) };
        query.from = next;
    }
}

/// Hands the texts to the browser as one file, named after its subject.
pub async fn save(texts: &Array, subject: &str, suffix: &str, media_type: &str) {
    let stem = subject.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-");
    download(texts, &format!("{stem}-{suffix}"), media_type).await.unwrap_throw();
}

async fn download(texts: &Array, name: &str, media_type: &str) -> Result<(), JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let address = Url::create_object_url_with_blob(&Blob::new_with_str_sequence_and_options(texts, &options)?)?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    TimeoutFuture::new(HANDOVER_MILLIS).await;
    Url::revoke_object_url(&address)
}
