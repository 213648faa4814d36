//! The user's feeds as a register.

use js_sys::Reflect;
use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::{CopyId, Status, StoreError};
use ori_feed::Order;
use ori_messages::PollHeads;
use ori_page_logic::Param;
use ori_report::lists;
use wasm_bindgen_futures::JsFuture;

use super::add_many::{AddMany, ShippedList};
use super::feed_row::feed_row;
use super::own::may_leak;
use super::restore::Restore;
use crate::state::{State, state, t};
use crate::views::feed::is_unread;
use crate::widgets::{
    RemoveWords, Tone, explanation, fold, remove_all_button, remove_button, route_page, route_pager, rows_on_page,
    set_filter, table_export,
};
use crate::worker;

/// A shorter list needs no filter.
const SHORT_LIST: usize = 5;

/// What the list sorts, filters and counts by. It changes far less often than a status.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Listed {
    /// A feed with a leak comes first.
    is_without_leak: bool,
    name: String,
    address: String,
    id: CopyId,
    /// Behind, with errors, failing.
    cases: [bool; 3],
    needs_attention: bool,
    is_unread: bool,
}

impl Listed {
    fn of(status: &Status) -> Self {
        let cases =
            [status.stale > 0, status.findings.is_some_and(|tally| tally.errors > 0), status.failure().is_some()];
        Self {
            is_without_leak: !status.has_leak(),
            name: status.name.to_lowercase(),
            address: status.service_url.clone(),
            id: status.id.clone(),
            cases,
            needs_attention: cases.contains(&true) || may_leak(status) || status.has_import_trouble,
            is_unread: is_unread(status),
        }
    }
}

#[component]
pub fn FeedList() -> impl IntoView {
    let State { feeds, unreadable, listed, .. } = state();
    let all = Memo::new(move |_| {
        let mut all: Vec<_> = feeds.read().values().map(|feed| Listed::of(&feed.status)).collect();
        all.order();
        all
    });
    view! {
        <section id="view" tabindex="-1">
            <h2 id="your-feeds">{t().your_feeds()}</h2>
            <ShippedList />
            {move || unreadable.get().into_iter().map(|(id, error)| unreadable_copy(id, &error)).collect_view()}
            <Show when=move || listed.get() && all.read().is_empty()><p class="empty">{t().no_feeds_yet()}</p></Show>
            <AddMany />
            <Restore />
            <Show when=move || !all.read().is_empty()><Register all /></Show>
        </section>
    }
}

#[component]
fn Register(all: Memo<Vec<Listed>>) -> impl IntoView {
    let State { feeds, router, .. } = state();
    let (name, only_troubled, page) = (router.param(Param::Name), router.param(Param::Problems), route_page());
    let shown = Memo::new(move |_| {
        let (wanted, mut shown) = (fold(&name.get().unwrap_or_default()), all.get());
        shown.retain(|feed| only_troubled.read().is_none() || feed.needs_attention);
        shown.retain(|feed| {
            wanted.is_empty() || [&feed.name, &feed.address].iter().any(|text| fold(text).contains(&wanted))
        });
        shown
    });
    let total = Memo::new(move |_| Some(shown.read().len() as u32));
    let on_page = move || {
        let shown = shown.read();
        rows_on_page(shown.as_slice(), page.get()).iter().map(|feed| feed.id.clone()).collect::<Vec<_>>()
    };
    let table = move || {
        let (feeds, shown) = (feeds.read_untracked(), shown.read_untracked());
        let statuses = shown.iter().filter_map(|feed| Some(&feeds.get(&feed.id)?.status));
        Some(("ORI".to_owned(), lists::register(statuses, t())))
    };
    let unread = Memo::new(move |_| {
        shown.get().into_iter().filter(|feed| feed.is_unread).map(|feed| feed.id).collect::<Vec<_>>()
    });
    let titles = [t().feed(), t().our_copy(), t().organisations(), t().findings()];
    let figures = [t().left_to_read(), t().live_resources(), t().retractions(), t().storage_label()];
    view! {
        <Show when=move || { all.read().len() > SHORT_LIST || name.read().is_some() || only_troubled.read().is_some() }>
            <div class="filters">
                <label class="field wide">
                    {t().find_feed()}
                    <input type="text" autocomplete="off" prop:value=move || name.get().unwrap_or_default()
                        on:input:target=move |event| set_filter(router, Param::Name, event.target().value()) />
                </label>
                <label class="check">
                    <input type="checkbox" prop:checked=move || only_troubled.read().is_some()
                        on:change:target=move |event| set_filter(router, Param::Problems, if event.target().checked() { "1" } else { "" }.into()) />
                    {t().only_attention()}
                </label>
            </div>
        </Show>
        <div class="list-bar">
            <p class="filter-summary"><strong>{move || summary(&shown.read())}</strong></p>
            <MeasureNow />
            {table_export(t().download_list(), t().feeds(), true, table)}
        </div>
        <table class="stacking feeds" aria-labelledby="your-feeds">
            <thead>
                <tr>
                    {titles.map(|title| view! { <th scope="col">{title}</th> })}
                    {figures.map(|title| view! { <th scope="col" class="number">{title}</th> })}
                </tr>
            </thead>
            <tbody><For each=on_page key=Clone::clone children=feed_row /></tbody>
        </table>
        {route_pager(page, total)}
        <StorageUse />
        {move || Some(unread.get()).filter(|ids| !ids.is_empty()).map(unread_note)}
    }
}

fn summary(feeds: &[Listed]) -> String {
    let [behind, with_errors, failing] =
        [0, 1, 2].map(|case| Some(feeds.iter().filter(|feed| feed.cases[case]).count()).filter(|count| *count > 0));
    let parts = [
        Some(t().feeds_count(feeds.len())),
        Some(feeds.iter().filter(|feed| !feed.is_without_leak).count())
            .filter(|count| *count > 0)
            .map(|count| t().feeds_with_leak(count)),
        behind.map(|count| t().feeds_behind(count)),
        with_errors.map(|count| t().feeds_with_errors(count)),
        failing.map(|count| t().feeds_failing(count)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

#[component]
fn MeasureNow() -> impl IntoView {
    let is_busy = RwSignal::new(false);
    let measure = move |_| {
        if !std::mem::replace(&mut *is_busy.write(), true) {
            spawn_local(async move {
                worker::call(PollHeads).reply().await;
                is_busy.try_set(false);
            });
        }
    };
    view! { <button type="button" class="small" on:click=measure>{move || if is_busy.get() { t().loading() } else { t().look_again() }}</button> }
}

fn unread_note(ids: Vec<CopyId>) -> AnyView {
    let words = RemoveWords {
        caption: t().remove_unread(),
        label: t().remove_unread(),
        question: t().remove_unread_question(ids.len()),
        consequence: t().remove_unread_consequence(),
        confirm: t().remove(),
    };
    view! { <p class="detail">{t().feeds_unread_detail()}</p><div>{remove_all_button(ids, words)}</div> }.into_any()
}

fn unreadable_copy(id: CopyId, error: &StoreError) -> AnyView {
    let remove = remove_button(id, t().unreadable_copy());
    explanation(Tone::Bad, t().explain_store(error), view! { <div class="actions">{remove}</div> })
}

#[component]
fn StorageUse() -> impl IntoView {
    let feeds = state().feeds;
    let words = RwSignal::new(None);
    let complete_feeds = Memo::new(move |_| feeds.read().values().map(|feed| feed.status.complete).collect::<Vec<_>>());
    Effect::new(move || {
        complete_feeds.track();
        spawn_local(async move { drop(words.try_set(describe_storage().await)) });
    });
    view! { <p class="detail">{words}</p> }
}

async fn describe_storage() -> Option<String> {
    let storage = window().navigator().storage();
    let estimate = JsFuture::from(storage.estimate().ok()?).await.ok()?;
    let size = t().size(Reflect::get(&estimate, &"usage".into()).ok()?.as_f64()? as u64);
    let persistent = JsFuture::from(storage.persisted().ok()?).await.ok()?.is_truthy();
    Some(if persistent { t().storage_persistent(size) } else { t().storage_evictable(size) })
}
