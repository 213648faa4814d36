//! The one search box, above every view of a feed.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::query::{Narrowing, Search, SearchQuery};
use ori_page_logic::{Param, Tab};

use crate::open_feed::open_feed;
use crate::state::{state, t};
use crate::widgets::page_range;
use crate::worker;

/// A directory has nothing but organisations to look for.
#[component]
pub fn SearchBox(is_directory: bool) -> impl IntoView {
    let (open, router) = (open_feed(), state().router);
    let name = router.param(Param::Name);
    // Above another list the text would pass for its filter.
    let is_searching = Memo::new(move |_| router.route().tab() == Tab::Search);
    let text = move || {
        if is_directory { name.get() } else { is_searching.get().then(|| open.search_text.get()) }.unwrap_or_default()
    };
    let show = move |typed: String| {
        let (current, tab) = (router.current(), if is_directory { Tab::Organisations } else { Tab::Search });
        let is_there = current.tab() == tab && current.record().is_none();
        let mut route = if is_there { current.with(Param::Page, "") } else { current.for_tab(tab) };
        if is_directory {
            route = route.with(Param::Name, typed);
        } else {
            open.search_text.set(typed);
        }
        if is_there { router.replace(route) } else { router.go(route) }
    };
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        show(text());
    };
    // The first search reads the titles from the store, which can begin while the user types.
    let warm_up = move |_| {
        let search = Search { text: String::new(), narrowing: Narrowing::default(), today: 0 };
        spawn_local(async move { drop(worker::ask(open.id(), SearchQuery { search, range: page_range(1) }).await) });
    };
    let (label, hint) = if is_directory {
        (t().find_organisation(), t().find_organisation())
    } else {
        (t().find_label(), t().find_placeholder())
    };
    view! {
        <form class="search-box" role="search" on:submit=submit>
            <label for="search" class="hidden">{label}</label>
            <input id="search" type="search" autocomplete="off" spellcheck="false" placeholder=hint prop:value=text
                on:focus=warm_up on:input:target=move |event| show(event.target().value()) />
        </form>
    }
}
