//! The views that showing a feed does not take. The build moves all that only they reach into a file of its own.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::query::RecordRef;
use ori_page_logic::Tab;
use ori_text::Explanation;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use super::file::FileView;
use super::help::HelpView;
use super::own_documents::OwnDocumentsView;
use super::verify::VerifyView;
use super::{feed, reload_button};
use crate::state::t;
use crate::widgets::{Tone, explanation};

#[derive(Clone, Copy)]
pub struct Views {
    pub file: fn() -> AnyView,
    pub help: fn() -> AnyView,
    pub own_documents: fn() -> AnyView,
    pub verify: fn() -> AnyView,
    pub tab: fn(Tab) -> AnyView,
    pub record: fn(RecordRef) -> AnyView,
}

#[wasm_split(views, fallible)]
fn load() -> Result<Views, SplitLoaderError> {
    Ok(Views {
        file: || view! { <FileView /> }.into_any(),
        help: || view! { <HelpView /> }.into_any(),
        own_documents: || view! { <OwnDocumentsView /> }.into_any(),
        verify: || view! { <VerifyView /> }.into_any(),
        tab: feed::tab_view,
        record: feed::record_view,
    })
}

thread_local! {
    static LOADED: ArcRwSignal<Option<Views>> = ArcRwSignal::new(None);
}

/// For a reactive closure, which runs again once the views have come.
pub fn on_demand(draw: impl FnOnce(Views) -> AnyView) -> AnyView {
    LOADED.with(|loaded| loaded.get()).map_or_else(wait_for_views, draw)
}

fn wait_for_views() -> AnyView {
    let has_failed = RwSignal::new(false);
    spawn_local(async move {
        match load().await {
            Ok(views) => LOADED.with(|loaded| loaded.maybe_update(|held| held.replace(views).is_none())),
            Err(_) => drop(has_failed.try_set(true)),
        }
    });
    let failure = || {
        explanation(
            Tone::Bad,
            Explanation { cause: t().view_not_loaded(), advice: t().reload_advice() },
            reload_button(),
        )
    };
    view! { <Show when=move || !has_failed.get() fallback=failure><p class="loading">{t().loading()}</p></Show> }
        .into_any()
}
