//! Downloads: records as published, one to a line, and documents.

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
    let (failure, left_out) = (RwSignal::new(None), RwSignal::new(0));
    let (caption, noun) = match of {
        Exported::Live => (t().download_resources(), "resources"),
        Exported::Retractions => (t().download_list(), "retractions"),
        Exported::Ledger => (t().download_ledger(), "ledger"),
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
            if let Ok((lines, withheld)) = lines {
                left_out.try_set(withheld);
                save(&lines, &name, &format!("{noun}.ndjson"), "application/x-ndjson").await;
            }
        });
    };
    view! {
        <button type="button" class="link" title=t().export_note() disabled=move || !is_complete.get() on:click=export>
            {move || collected.get().map_or_else(|| caption.clone(), |count| t().collecting(count))}
        </button>
        {move || (left_out.get() > 0).then(|| view! { <p class="detail" role="alert">{t().export_left_out(left_out.get())}</p> })}
        {move || failure.get().map(|error| explanation(Tone::Bad, t().explain_store(&error), ()))}
    }
}

/// Also counts what a feed upstream has retracted.
async fn collect(id: CopyId, mut query: ExportQuery, show_count: impl Fn(usize)) -> Result<(Array, u32), StoreError> {
    let (texts, mut count, mut withheld) = (Array::new(), 0, 0);
    loop {
        let asked = worker::request(|ticket| ToWorker::Ask(ticket, id.clone(), query.clone().into()));
        let batch: Result<ExportBatch, StoreError> = asked.await;
        let ExportBatch { bodies, next, left_out } = batch?;
        withheld += left_out;
        count += bodies.len();
        show_count(count);
        texts.push(&bodies.into_iter().map(|body| body + "\n").collect::<String>().into());
        let Some(next) = next else { return Ok((texts, withheld)) };
        query.from = next;
    }
}

/// `write` gives the file's subject and its text. `suffix` ends in the extension.
pub fn download_button(caption: String, suffix: String, write: impl Fn() -> (String, String) + 'static) -> AnyView {
    let media_type = match suffix.rsplit('.').next() {
        Some("html") => "text/html",
        Some("csv") => "text/csv",
        _ => "application/json",
    };
    let download = move |_| {
        let ((subject, text), suffix) = (write(), suffix.to_lowercase());
        spawn_local(async move { save(&Array::of1(&text.into()), &subject, &suffix, media_type).await });
    };
    view! { <button type="button" on:click=download>{caption}</button> }.into_any()
}

/// Hands the texts to the browser as one file, named after its subject.
async fn save(texts: &Array, subject: &str, suffix: &str, media_type: &str) {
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
