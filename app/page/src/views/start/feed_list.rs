//! The user's feeds at a glance.

use js_sys::Reflect;
use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::{CopyId, StoreError};
use ori_messages::Feed;
use ori_page_logic::Tab;
use wasm_bindgen_futures::JsFuture;

use crate::state::{State, state, t};
use crate::views::feed::{activity_words, feed_badges, findings_words, freshness_words};
use crate::widgets::{Tone, ago, breaking_at_dots, explanation, host_of, remove_button};

#[component]
pub fn FeedList() -> impl IntoView {
    let State { feeds, unreadable, listed, .. } = state();
    let sorted = Memo::new(move |_| {
        let mut all: Vec<_> =
            feeds.read().values().map(|feed| (feed.status.name.to_lowercase(), feed.status.id.clone())).collect();
        all.sort();
        all.into_iter().map(|(_, id)| id).collect::<Vec<_>>()
    });
    view! {
        <section>
            <h2 id="your-feeds">{t().your_feeds()}</h2>
            {move || unreadable.get().into_iter().map(|(id, error)| unreadable_copy(id, &error)).collect_view()}
            <Show when=move || listed.get() && sorted.read().is_empty()><p class="empty">{t().no_feeds_yet()}</p></Show>
            <Show when=move || !sorted.read().is_empty()>
                <table class="stacking feeds" aria-labelledby="your-feeds">
                    <thead>
                        <tr>
                            <th scope="col">{t().feed()}</th>
                            <th scope="col">{t().our_copy()}</th>
                            <th scope="col">{t().organisations()}</th>
                            <th scope="col">{t().findings()}</th>
                            <th scope="col" class="number">{t().lag_label()}</th>
                            <th scope="col" class="number">{t().live_resources()}</th>
                            <th scope="col" class="number">{t().retractions()}</th>
                            <td></td>
                        </tr>
                    </thead>
                    <tbody><For each=move || sorted.get() key=Clone::clone children=feed_row /></tbody>
                </table>
                <StorageUse />
            </Show>
        </section>
    }
}

fn feed_row(id: CopyId) -> Option<AnyView> {
    let State { feeds, router, .. } = state();
    let first: Feed = feeds.read_untracked().get(&id)?.clone();
    let (name, host, badges) = (first.status.name.clone(), host_of(&first.status.service_url), feed_badges(&first));
    let route = router.current().for_feed(&first.status.service_url, first.status.organisation.as_deref());
    let (href, findings) = (route.href(), route.for_tab(Tab::Findings).href());
    let remove = remove_button(id.clone(), name.clone());
    let status = Memo::new(move |_| feeds.read().get(&id).unwrap_or(&first).status.clone());
    let signed =
        |(tone, words): (Tone, String)| view! { <span class=format!("signed {}", tone.class())>{words}</span> };
    let count = move |pick: fn(ori_engine::Counts) -> u32| {
        move || status.read().counts.map_or_else(|| t().unknown(), |counts| t().number(pick(counts)))
    };
    let row = view! {
        <tr>
            <th scope="row">
                <a href=href>{breaking_at_dots(&name)}</a>
                <span class="detail">{(host != name).then_some(host)} " " {badges}</span>
            </th>
            <td data-label=t().our_copy()>
                {move || signed(activity_words(&status.read()))}
                <span class="detail">{move || status.read().checked_at.map(ago)}</span>
            </td>
            <td data-label=t().organisations()>{move || signed(freshness_words(&status.read()))}</td>
            <td data-label=t().findings()><a href=findings>{move || signed(findings_words(&status.read()))}</a></td>
            <td data-label=t().lag_label() class="number">{move || t().lag(status.read().lag)}</td>
            <td data-label=t().live_resources() class="number">{count(|counts| counts.live)}</td>
            <td data-label=t().retractions() class="number">{count(|counts| counts.retractions)}</td>
            <td class="number">{remove}</td>
        </tr>
    };
    Some(row.into_any())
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
