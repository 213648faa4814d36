//! Chain: a drawing of which feed reads which.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::chain::{ChainMap, Link, Via};
use ori_messages::DrawChain;
use ori_page_logic::Tab;
use ori_text::feed_name;

use crate::open_feed::open_feed;
use crate::state::{state, t};
use crate::widgets::{Tone, breaking_at_dots, freshness_badge};
use crate::worker;

/// More servers than this are asked only at the user's word.
const ASKED_UNBIDDEN: usize = 12;
/// Of one feed's sources. The rest are folded away, and those that need attention come first.
const DRAWN: usize = 8;

#[component]
pub fn ChainView() -> impl IntoView {
    let id = StoredValue::new(open_feed().id());
    let (chain, is_asking) = (RwSignal::new(None::<ChainMap>), RwSignal::new(false));
    let draw = move |asks: bool| {
        let sent = id.try_get_value().map(|copy| worker::call(DrawChain { copy, asks }));
        is_asking.try_set(asks);
        async move {
            let drawn = sent?.reply().await?;
            let not_asked = drawn.not_asked();
            chain.try_set(Some(drawn));
            is_asking.try_set(false);
            Some(not_asked)
        }
    };
    spawn_local(async move {
        if draw(false).await.is_some_and(|not_asked| not_asked <= ASKED_UNBIDDEN) {
            draw(true).await;
        }
    });
    let asking = move || {
        match chain.read().as_ref().map(ChainMap::not_asked) {
        Some(0) if !is_asking.get() => None,
        Some(count) if !is_asking.get() => {
            Some(view! { <p><button type="button" on:click=move |_| spawn_local(async move { _ = draw(true).await })>{t().chain_ask(count)}</button></p> }.into_any())
        }
        _ => Some(view! { <p class="signed busy">{t().trace_busy()}</p> }.into_any()),
    }
    };
    view! {
        <h2 class="hidden">{t().chain()}</h2>
        <p class="intro">{t().chain_intro()}</p>
        {move || chain.get().map(drawing)}
        {asking}
    }
}

fn drawing(ChainMap { feed_url, role, sources, readers, unlinked }: ChainMap) -> AnyView {
    let notes = [
        sources.is_empty().then(|| t().chain_no_sources()),
        readers.is_empty().then(|| t().chain_no_readers()),
        t().unlinked_feeds(&unlinked),
    ];
    let half = |class: &'static str, title: String, links: Vec<Link>| {
        (!links.is_empty()).then(|| view! { <div class=class><h3>{title}</h3>{branches(links)}</div> })
    };
    view! {
        <div class="chain" tabindex="0" role="region" aria-label=t().chain()>
            <div class="node own">
                <strong>{breaking_at_dots(&feed_name(&feed_url))}</strong>
                <span class="detail">{t().chain_this()} " · " {t().role(role)}</span>
            </div>
            {half("sources", t().chain_sources(), sources)}
            {half("readers", t().chain_readers(), readers)}
        </div>
        {notes.map(|note| note.map(|note| view! { <p class="detail">{note}</p> }))}
    }
    .into_any()
}

fn branches(mut links: Vec<Link>) -> Option<AnyView> {
    let folded = if links.len() > DRAWN + 1 { links.split_off(DRAWN) } else { Vec::new() };
    let (is_unfolded, troubled) = (RwSignal::new(false), folded.iter().filter(|link| link.needs_attention()).count());
    let rest = move || {
        match folded.len() {
        _ if is_unfolded.get() => folded.iter().cloned().map(branch).collect_view().into_any(),
        0 => ().into_any(),
        count => view! {
            <li>
                <div class="arrow"></div>
                <div class="node">
                    <button type="button" class="link" on:click=move |_| is_unfolded.set(true)>{t().chain_more(count)}</button>
                    <span class="detail">{t().chain_troubled(troubled)}</span>
                </div>
            </li>
        }
        .into_any(),
    }
    };
    (!links.is_empty()).then(|| view! { <ul>{links.into_iter().map(branch).collect_view()}{rest}</ul> }.into_any())
}

fn branch(link: Link) -> AnyView {
    let name = breaking_at_dots(&t().link_name(&link));
    let name = match (&link.via, &link.feed_url) {
        (Via::Feed(_) | Via::NotAsked, Some(feed_url)) => {
            view! { <a href=state().router.current().for_feed(feed_url, None).for_tab(Tab::Chain).href()>{name}</a> }
                .into_any()
        }
        _ => name,
    };
    let (class, kind) = match link.via {
        Via::Feed(_) | Via::NotAsked => ("node", "detail".to_owned()),
        Via::Supplier(_) => ("node supplier", "detail".to_owned()),
        Via::Unread(_) | Via::Loop | Via::TooLong => ("node broken", format!("detail signed {}", Tone::Bad.class())),
    };
    view! {
        <li>
            <div class="arrow">
                {freshness_badge(link.freshness)}
                <span class="detail">{link.updated_at.map(|moment| t().date_time(moment))}</span>
            </div>
            <div class=class>
                <strong>{name}</strong>
                <span class="detail">{t().link_cargo(&link)}</span>
                <span class=kind>{t().link_kind(&link)}</span>
            </div>
            {branches(link.further)}
        </li>
    }
    .into_any()
}
