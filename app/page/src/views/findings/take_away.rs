//! The report to file, and the letter to send.

use leptos::prelude::*;
use ori_engine::check::Findings;
use ori_report::{Letter, lists};

use crate::state::t;
use crate::widgets::{self, download_button, outside_link, table_export};

#[component]
pub fn TakeAway(findings: Memo<Findings>) -> impl IntoView {
    let download = move |caption, extension: &str, write: fn(&Findings) -> String| {
        let file = move || findings.with(|findings| (findings.subject.name.clone(), write(findings)));
        download_button(caption, format!("{}.{extension}", t().findings()), file)
    };
    let table =
        move || findings.try_with_untracked(|findings| (findings.subject.name.clone(), lists::findings(findings, t())));
    let letter = Memo::new(move |_| Letter::about(&findings.read(), t()));
    let contact = Memo::new(move |_| {
        findings.with(|Findings { subject, .. }| (subject.contact.clone(), subject.feed_url.is_some()))
    });
    let recipient = move || match contact.get() {
        (Some(address), _) => view! { {t().letter_to()} " " {outside_link(&address)} }.into_any(),
        (None, is_feed) => is_feed.then(|| t().letter_no_contact()).into_any(),
    };
    view! {
        <section class="take-away">
            <h3>{t().take_away()}</h3>
            <div class="actions">
                {download(t().download_report(), "html", |findings| ori_report::html(findings, t()))}
                {download(t().download_report_json(), "json", |findings| format!("{:#}\n", ori_report::json(findings, t())))}
                {table_export(t().download_rules(), t().findings(), true, table)}
            </div>
            <details hidden=move || letter.read().is_none()>
                <summary>{t().letter()}</summary>
                <p>{t().letter_detail()} " " {recipient}</p>
                {move || letter.get().map(|text| widgets::letter(t().letter(), text))}
            </details>
        </section>
    }
}
