//! Values as text. What comes from a feed stays text, and becomes a link only if it is a safe one.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_feed::mask_bsn;
use ori_feed::{Millis, web_link};
use ori_report::Letter;
use wasm_bindgen_futures::JsFuture;

use crate::state::{state, t};

/// A term and its value in a description list.
pub fn fact(term: String, value: impl IntoView + 'static) -> AnyView {
    view! { <div><dt>{term}</dt><dd>{value}</dd></div> }.into_any()
}

pub fn not_given() -> AnyView {
    view! { <span class="absent">{t().not_given()}</span> }.into_any()
}

/// In Amsterdam's time, with the exact moment at hand.
pub fn moment(at: Option<Millis>) -> AnyView {
    // Beyond this a JavaScript date throws.
    let Some(at) = at.filter(|at| at.abs() < 8_640_000_000_000_000) else { return t().unknown().into_any() };
    let exact = String::from(js_sys::Date::new(&(at as f64).into()).to_iso_string());
    view! { <time datetime=exact.clone() title=exact.clone()>{t().date_time(at)}</time> }.into_any()
}

pub fn ago(at: Millis) -> AnyView {
    let now = state().roughly_now;
    (move || t().ago(at, now.get())).into_any()
}

/// A long host name should not break in the middle of a word.
pub fn breaking_at_dots(name: &str) -> AnyView {
    name.split_inclusive('.').map(|part| view! { {part.to_owned()} <wbr /> }).collect_view().into_any()
}

pub fn host_of(address: &str) -> String {
    web_link(address).map_or_else(|| address.to_owned(), |url| url.authority().to_owned())
}

pub fn outside_link(address: &str) -> AnyView {
    let text = address.strip_prefix("mailto:").unwrap_or(address).to_owned();
    let text = mask_bsn(text);
    match destination(address) {
        Some(href) => {
            view! { <a class="address" href=href target="_blank" rel="noopener noreferrer">{text}</a> }.into_any()
        }
        None => view! { <span class="address">{text}</span> }.into_any(),
    }
}

/// A short link, such as "Bestand", to where `title` is published.
pub fn source_link(kind: String, title: &str, address: &str) -> AnyView {
    let (label, href, address) =
        (t().link_to(kind.as_str(), title), destination(address), mask_bsn(address.to_owned()));
    match href {
        Some(href) => view! { <a class="aside source" href=href aria-label=label title=address target="_blank" rel="noopener noreferrer">{kind}</a> }.into_any(),
        None => view! { <span class="aside source" title=address>{kind}</span> }.into_any(),
    }
}

/// A page's number, which opens the file there if it has an address.
pub fn page_link(page: u32, file: Option<&str>) -> AnyView {
    let words = t().page_short(page);
    match file.and_then(destination) {
        Some(href) => {
            let href = format!("{}#page={page}", href.split('#').next().unwrap_or_default());
            view! { <a class="aside" href=href target="_blank" rel="noopener noreferrer">{words}</a> }.into_any()
        }
        None => view! { <span class="aside">{words}</span> }.into_any(),
    }
}

/// The example's hosts lead nowhere, so they stay text too.
fn destination(address: &str) -> Option<String> {
    web_link(address).filter(|url| !url.domain().unwrap_or(url.path()).ends_with(".example")).map(String::from)
}

/// A block of code with a button that copies it.
pub fn copyable(label: String, code: String) -> AnyView {
    let outcome = RwSignal::new(None);
    let text = code.clone();
    let copy = move |_| {
        let written = JsFuture::from(window().navigator().clipboard().write_text(&text));
        spawn_local(async move { _ = outcome.try_set(Some(written.await.is_ok())) });
    };
    let caption = move || match outcome.get() {
        None => t().copy_text(),
        Some(true) => t().copied(),
        Some(false) => t().copy_failed(),
    };
    view! {
        <div class="code">
            <pre tabindex="0" role="region" aria-label=label><code>{code}</code></pre>
            <button type="button" class="small" aria-live="polite" on:click=copy>{caption}</button>
        </div>
    }
    .into_any()
}

pub fn letter(label: String, Letter { body, mail, .. }: Letter) -> AnyView {
    view! {
        <div class="actions">
            <a class="button" href=mail.link>{t().letter_open()}</a>
            {mail.is_shortened.then(|| view! { <span class="detail">{t().letter_shortened()}</span> })}
        </div>
        {copyable(label, body)}
    }
    .into_any()
}

/// For matching names without regard to case, accents or punctuation.
pub fn fold(text: &str) -> String {
    let decomposed = String::from(js_sys::JsString::from(text).normalize("NFD").to_lower_case());
    decomposed.chars().filter(char::is_ascii_alphanumeric).collect()
}
