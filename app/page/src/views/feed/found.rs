//! What the search box has found.

use leptos::prelude::*;
use ori_engine::query::{List, Narrowing, Search, SearchQuery};

use super::filters::{FilterSummary, Filters, OrganisationFilter, TypeFilter, current_narrowing};
use super::warnings::Coverage;
use crate::open_feed::open_feed;
use crate::state::{clock, t};
use crate::widgets::{answer_state, item_list, list_export, page_range, route_page, route_pager};

#[component]
pub fn FoundView() -> impl IntoView {
    let (open, narrowing, page) = (open_feed(), current_narrowing(), route_page());
    let search =
        Memo::new(move |_| Search { text: open.search_text.get(), narrowing: narrowing.get(), today: clock() });
    let answer = open.ask(move || SearchQuery { search: search.get(), range: page_range(page.get()) });
    let has_text = Memo::new(move |_| !open.search_text.read().trim().is_empty());
    let found = open.once_read(answer);
    let window = Memo::new(move |_| found.get().filter(|_| has_text.get()).map(|found| found.window));
    let is_guess = move || found.read().as_ref().is_some_and(|found| found.is_guess && found.window.total > 0);
    let total = Memo::new(move |_| Some(window.read().as_ref()?.total));
    let is_filtered = Signal::derive(move || narrowing.get() != Narrowing::default());
    let empty = move || match total.get() {
        _ if !has_text.get() => Some(t().find_hint()),
        Some(0) if search.read().narrowing.resource_type.is_some() => Some(t().nothing_matches()),
        Some(0) if is_filtered.get() => Some(t().found_nothing_of(open.title.get())),
        Some(0) if search.read().is_link() => Some(t().found_no_link()),
        Some(0) => Some(t().found_nothing()),
        _ => None,
    };
    let items = Signal::derive(move || window.get().map(|window| window.rows).unwrap_or_default());
    view! {
        <h2>{t().find_results()}</h2>
        <Coverage />
        <Filters><OrganisationFilter /><TypeFilter /></Filters>
        <div class="list-bar">
            <FilterSummary words=Signal::derive(move || total.get().map(|total| t().found_count(total))) />
            <Show when=move || total.get().is_some_and(|total| total != 0)>
                {list_export(t().download_list(), t().find_results(), move || List::Found(search.get_untracked()))}
            </Show>
        </div>
        {answer_state(answer)}
        {move || empty().map(|words| view! { <p class="empty">{words}</p> })}
        <Show when=is_guess><p class="provisional">{t().gap_guessed()}</p></Show>
        {item_list(t().find_results(), items)}
        {route_pager(page, total)}
    }
}
