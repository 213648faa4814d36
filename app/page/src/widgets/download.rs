//! Hands a file to the browser.

use gloo_timers::future::TimeoutFuture;
use js_sys::Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_feed::mask_bsn;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

/// The browser takes hold of the file some time after the click, and does not say when.
const HANDOVER_MILLIS: u32 = 1_000;

/// `write` gives the file's subject and its text. `suffix` ends in the extension.
pub fn download_button(caption: String, suffix: String, write: impl Fn() -> (String, String) + 'static) -> AnyView {
    let download = move |_| {
        let (subject, text) = write();
        save(&Array::of1(&text.into()), &subject, &suffix).unwrap_throw();
    };
    view! { <button type="button" on:click=download>{caption}</button> }.into_any()
}

/// The parts become one file, named after its subject.
pub fn save(parts: &Array, subject: &str, suffix: &str) -> Result<(), JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(match suffix.rsplit('.').next() {
        Some("html") => "text/html",
        Some("csv") => "text/csv",
        Some("ndjson") => "application/x-ndjson",
        Some("xlsx") => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        Some("zip") => "application/zip",
        Some("txt") => "text/plain",
        Some("json") => "application/json",
        _ => "application/octet-stream",
    });
    let address = Url::create_object_url_with_blob(&Blob::new_with_blob_sequence_and_options(parts, &options)?)?;
    let stem = mask_bsn(subject.to_owned()).replace(|letter: char| !letter.is_alphanumeric(), "-");
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&address);
    link.set_download(&format!("{stem}-{suffix}").replace(' ', "-").to_lowercase());
    link.click();
    spawn_local(async move {
        TimeoutFuture::new(HANDOVER_MILLIS).await;
        let _ = Url::revoke_object_url(&address);
    });
    Ok(())
}
