//! Published: the meetings, one meeting's agenda, and what belongs to no meeting.

mod meeting;
mod meetings;

use leptos::prelude::*;
use ori_engine::query::{List, LooseQuery};
use ori_page_logic::Param;

use self::meeting::MeetingView;
use self::meetings::MeetingList;
use super::filters::{
    FilterSummary, Filters, OrganisationFilter, PeriodFilter, TypeFilter, current_narrowing, skip_empty,
};
use super::warnings::Coverage;
use crate::open_feed::open_feed;
use crate::state::{state, t};
use crate::widgets::{answer_state, item_list, list_export, page_range, route_page, route_pager, switch_link};

const LOOSE: &str = "loose";

#[component]
pub fn PublishedView() -> impl IntoView {
    let router = state().router;
    let key = Memo::new(move |_| router.route().key());
    move || match key.get() {
        Some(key) => view! { <MeetingView key /> }.into_any(),
        None => view! { <Lists /> }.into_any(),
    }
}

#[component]
fn Lists() -> impl IntoView {
    let router = state().router;
    let is_loose = Memo::new(move |_| router.route().get(Param::Part) == Some(LOOSE));
    // Each list has a filter that the other lacks.
    let link = move |words: String, part: &'static str, other_filter: Param| {
        let is_chosen = Signal::derive(move || is_loose.get() == (part == LOOSE));
        switch_link(words.into(), is_chosen, move |route| route.with(Param::Part, part).with(other_filter, ""))
    };
    view! {
        <h2 class="hidden">{t().published()}</h2>
        <Coverage />
        <p class="switch">{link(t().meetings(), "", Param::Type)} {link(t().loose(), LOOSE, Param::Gremium)}</p>
        {move || if is_loose.get() { view! { <LooseList /> }.into_any() } else { view! { <MeetingList /> }.into_any() }}
    }
}

#[component]
fn LooseList() -> impl IntoView {
    let (open, narrowing, page) = (open_feed(), current_narrowing(), route_page());
    let answer = open.ask(move || LooseQuery { narrowing: narrowing.get(), range: page_range(page.get()) });
    let window = open.once_read(answer);
    let total = Memo::new(move |_| Some(window.read().as_ref()?.total));
    view! {
        <p class="intro">{t().loose_intro()}</p>
        <Filters><OrganisationFilter /><TypeFilter /><PeriodFilter /></Filters>
        <div class="list-bar">
            <FilterSummary words=Signal::derive(move || total.get().map(|total| t().things_count(total))) />
            {list_export(t().download_list(), t().loose(), move || List::Loose(narrowing.get_untracked()))}
        </div>
        {answer_state(answer)}
        {skip_empty(total, narrowing, t().loose_empty())}
        {item_list(t().loose(), Signal::derive(move || window.get().map(|window| window.rows).unwrap_or_default()))}
        {route_pager(page, total)}
    }
}
