//! How a meeting, an agenda item or a document is named in the clerk's lists.

use leptos::prelude::*;
use ori_engine::query::{Completeness, Item, Presence};
use ori_feed::{Key, MEETING};

use super::{Tone, badge};
use crate::state::{state, t};

/// None for what is simply there.
pub fn presence_badge(presence: Presence) -> Option<AnyView> {
    let tone = match presence {
        Presence::Live => return None,
        Presence::Missing | Presence::Withheld => Tone::Bad,
        Presence::Elsewhere => Tone::Plain,
        Presence::Retracted(_) | Presence::Disappeared => Tone::Warning,
    };
    Some(badge(tone, t().presence(presence)))
}

/// For what was retracted, in this feed or upstream.
pub fn trace_link(key: &Key, presence: Presence) -> Option<AnyView> {
    let (label, key) = (format!("{} {}", t().is_it_gone(), t().resource(key)), key.clone());
    let href = state().router.link(move |route| route.for_trace(&key));
    matches!(presence, Presence::Retracted(_) | Presence::Withheld)
        .then(|| view! { <a class="aside" href=href aria-label=label>{t().is_it_gone()}</a> }.into_any())
}

/// A meeting leads to its agenda, anything else to its record.
pub fn item_link(item: &Item, words: String) -> AnyView {
    let (router, key) = (state().router, item.key.clone());
    match item.record {
        _ if key.resource_type == MEETING && item.presence == Presence::Live => {
            view! { <a href=router.link(move |route| route.for_meeting(&key))>{words}</a> }.into_any()
        }
        Some(record) => view! { <a href=router.link(move |route| route.for_record(record))>{words}</a> }.into_any(),
        None => words.into_any(),
    }
}

/// Its title, how it stands, and on a second line what and whose it is. `mark` says more than that it is retracted.
pub fn item_summary(item: &Item, mark: Option<AnyView>) -> AnyView {
    let organisation = item.organisation_name.as_ref().unwrap_or(&item.key.organisatiecode);
    let kind = item.title.is_some().then(|| t().resource_type(&item.key.resource_type));
    let facts: Vec<_> =
        [kind, item.when.map(|when| t().day(when)), Some(organisation.clone())].into_iter().flatten().collect();
    let meeting = item
        .meeting
        .as_ref()
        .map(|meeting| view! { " · " {t().in_meeting()} " " {item_link(meeting, t().dated_title(meeting))} });
    view! {
        <p class="item-title">
            {item_link(item, t().item_title(item))} " " {mark.or_else(|| presence_badge(item.presence))} " " {trace_link(&item.key, item.presence)}
        </p>
        <p class="detail">{facts.join(" · ")} {meeting}</p>
    }
    .into_any()
}

pub fn item_list(label: String, items: Signal<Vec<Item>>) -> AnyView {
    view! {
        <ul class="items" aria-label=label hidden=move || items.read().is_empty()>
            <For each=move || items.get() key=Clone::clone let:item><li>{item_summary(&item, None)}</li></For>
        </ul>
    }
    .into_any()
}

/// What a meeting holds and lacks. What has not been read yet is not missing.
pub fn parts_summary(parts: Completeness, is_complete: Memo<bool>) -> AnyView {
    let missing =
        move || (parts.missing > 0 && is_complete.get()).then(|| badge(Tone::Bad, t().parts_missing(parts.missing)));
    let retracted = (parts.retracted > 0).then(|| badge(Tone::Warning, t().parts_retracted(parts.retracted)));
    view! { {t().parts_held(parts)} " " {missing} " " {retracted} }.into_any()
}
