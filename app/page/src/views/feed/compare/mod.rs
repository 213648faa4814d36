//! Compare: this feed against another, against a fresh snapshot, or against the user's own file.

mod outcome;

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_messages::{Against, Compare};
use ori_text::Explanation;
use web_sys::FileList;

use self::outcome::outcome;
use crate::open_feed::open_feed;
use crate::state::{state, t};
use crate::user_file::{self, with_files};
use crate::widgets::{Tone, explanation, file_button, host_of, job_state};

#[component]
pub fn CompareView() -> impl IntoView {
    let (open, typed, file_fault) = (open_feed(), RwSignal::new(String::new()), RwSignal::new(None));
    let start = move |against| {
        file_fault.set(None);
        open.comparison.start(Compare { copy: open.id(), against });
    };
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        start(Against::Address(typed.get()));
    };
    let take = move |files: &FileList| match files.get(0) {
        Some(_) if files.length() > 1 => file_fault.set(Some(t().one_file_only())),
        Some(file) => spawn_local(async move {
            match user_file::read(&file).await {
                _ if file_fault.is_disposed() => {}
                Some(read) => start(Against::File(file.name(), read)),
                None => file_fault.set(Some(t().file_unreadable())),
            }
        }),
        None => {}
    };
    let on_drop = window_event_listener(leptos::ev::drop, move |event| {
        with_files(&event).and_then(|data| data.files()).inspect(take);
    });
    on_cleanup(move || on_drop.remove());

    let (feeds, own) = (state().feeds.read_untracked(), open.feed.get_untracked().status.service_url);
    let others: std::collections::BTreeSet<_> =
        feeds.values().map(|feed| feed.status.service_url.clone()).filter(|url| *url != own).collect();
    let shown = move || match (file_fault.get(), open.comparison.outcome()) {
        (Some(cause), _) => Some(explanation(Tone::Bad, Explanation { cause, advice: t().table_keys_advice() }, ())),
        (None, done) => done.map(|done| {
            done.as_ref().clone().map_or_else(|error| explanation(Tone::Bad, t().explain_compare(&error), ()), outcome)
        }),
    };
    view! {
        <h2>{t().compare_title()}</h2>
        <div class="cards ways">
            <section class="card">
                <h3>{t().compare_with_feed()}</h3>
                <form class="onward" on:submit=submit>
                    <label for="other-feed" class="detail">{t().compare_feed_label()}</label>
                    <div class="joined">
                        <input id="other-feed" type="text" list="other-feeds" required autocomplete="off" spellcheck="false" bind:value=typed />
                        <button type="submit">{t().compare()}</button>
                    </div>
                    <datalist id="other-feeds">
                        {others.into_iter().map(|url| view! { <option label=host_of(&url) value=url.clone()></option> }).collect_view()}
                    </datalist>
                </form>
            </section>
            <section class="card">
                <h3>{t().compare_with_file()}</h3>
                <p class="detail">{t().compare_file_detail()}</p>
                <p class="onward">{file_button(t().choose_file(), take)}</p>
            </section>
            <section class="card">
                <h3>{t().compare_with_snapshot()}</h3>
                <p class="detail">{t().compare_snapshot_detail()}</p>
                <p class="onward"><button type="button" on:click=move |_| start(Against::Snapshot)>{t().compare_snapshot_start()}</button></p>
            </section>
        </div>
        {job_state(open.comparison, t().compare_busy().into())} {shown}
    }
}
