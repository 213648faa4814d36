//! The report to file, and the letter to send.

use js_sys::Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::check::Findings;
use ori_report::Letter;

use crate::state::t;
use crate::widgets::{copyable, outside_link, save};

#[component]
pub fn TakeAway(findings: Memo<Findings>) -> impl IntoView {
    let download = move |extension: &'static str, media_type: &'static str, write: fn(&Findings) -> String| {
        move |_| {
            let (name, text) = findings.with(|findings| (findings.subject.name.clone(), write(findings)));
            let suffix = format!("{}.{extension}", t().findings().to_lowercase());
            spawn_local(async move { save(&Array::of1(&text.into()), &name, &suffix, media_type).await });
        }
    };
    let as_html = download("html", "text/html", |findings| ori_report::html(findings, t()));
    let as_json = download("json", "application/json", |findings| format!("{:#}\n", ori_report::json(findings, t())));
    let letter = Memo::new(move |_| Letter::about(&findings.read(), t()));
    let contact = Memo::new(move |_| {
        findings.with(|Findings { subject, .. }| (subject.contact.clone(), subject.feed_url.is_some()))
    });
    let recipient = move || match contact.get() {
        (Some(address), _) => view! { {t().letter_to()} " " {outside_link(&address)} }.into_any(),
        (None, is_feed) => is_feed.then(|| t().letter_no_contact()).into_any(),
    };
    let text = move |Letter { body, mail, .. }| {
        view! {
            <div class="actions">
                <a class="button" href=mail.link>{t().letter_open()}</a>
                {mail.is_shortened.then(|| view! { <span class="detail">{t().letter_shortened()}</span> })}
            </div>
            {copyable(t().letter(), body)}
        }
    };
    view! {
        <section class="take-away">
            <h3>{t().take_away()}</h3>
            <div class="actions">
                <button type="button" on:click=as_html>{t().download_report()}</button>
                <button type="button" on:click=as_json>{t().download_report_json()}</button>
            </div>
            <details hidden=move || letter.read().is_none()>
                <summary>{t().letter()}</summary>
                <p>{t().letter_detail()} " " {recipient}</p>
                {move || letter.get().map(text)}
            </details>
        </section>
    }
}
