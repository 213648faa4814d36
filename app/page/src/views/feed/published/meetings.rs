//! The meetings by date and body.

use leptos::prelude::*;
use ori_engine::query::{Completeness, Item, List, MeetingsQuery, gremium_id};
use ori_page_logic::Param;

use crate::open_feed::open_feed;
use crate::state::{clock, state, t};
use crate::views::feed::filters::{
    FilterSummary, Filters, OrganisationFilter, PeriodFilter, current_narrowing, skip_empty,
};
use crate::widgets::{
    PAGE_SIZE, RouteSelect, Tone, answer_state, badge, item_link, list_export, page_range, parts_summary,
    presence_badge, route_pager, trace_link,
};

#[component]
pub fn MeetingList() -> impl IntoView {
    let (open, router, narrowing, now) = (open_feed(), state().router, current_narrowing(), clock());
    let answer = open.ask(move || {
        let page = router.route().page();
        MeetingsQuery {
            narrowing: narrowing.get(),
            range: page_range(page.unwrap_or(1)),
            around: page.is_none().then_some(now),
        }
    });
    let meetings = open.once_read(answer);
    let total = Memo::new(move |_| Some(meetings.read().as_ref()?.window.total));
    let page =
        Signal::derive(move || meetings.read().as_ref().map_or(0, |all| all.window.offset.div_ceil(PAGE_SIZE)) + 1);
    let chosen = router.param(Param::Gremium);
    let gremia = Memo::new(move |_| {
        let names = meetings.get().map(|all| all.gremia).unwrap_or_default();
        let mut options = names.into_iter().map(|name| (gremium_id(&name).to_string(), name)).collect::<Vec<_>>();
        // A link has only the id, which is no caption.
        let unknown = chosen.get().filter(|id| !id.is_empty() && options.iter().all(|(known, _)| known != id));
        options.extend(unknown.map(|id| (id, t().unknown_gremium())));
        options
    });
    let is_complete = open.is_complete;
    view! {
        <Filters>
            <OrganisationFilter />
            <RouteSelect param=Param::Gremium label=t().gremium() options=gremia />
            <PeriodFilter />
        </Filters>
        <div class="list-bar">
            <FilterSummary words=Signal::derive(move || total.get().map(|total| t().meetings_count(total))) />
            {list_export(t().download_list(), t().meetings(), move || List::Meetings(narrowing.get_untracked()))}
        </div>
        {answer_state(answer)}
        {skip_empty(total, narrowing, t().meetings_empty())}
        <Show when=move || total.get().is_some_and(|total| total != 0)>
            <table class="stacking meetings" aria-label=t().meetings()>
                <thead>
                    <tr>{[t().meeting(), t().date_label(), t().gremium(), t().contents()].map(|title| view! { <th scope="col">{title}</th> })}</tr>
                </thead>
                <tbody>
                    <For each=move || meetings.get().map(|all| all.window.rows).unwrap_or_default() key=Clone::clone let((item, parts))>
                        {row(&item, parts, is_complete, now)}
                    </For>
                </tbody>
            </table>
        </Show>
        {route_pager(page, total)}
    }
}

fn row(item: &Item, parts: Completeness, is_complete: Memo<bool>, now: i64) -> AnyView {
    let contents = presence_badge(item.presence).unwrap_or_else(|| parts_summary(parts, is_complete));
    let upcoming =
        item.when.filter(|when| !when.is_past(now) && !item.is_cancelled).map(|_| badge(Tone::Plain, t().upcoming()));
    view! {
        <tr>
            <th scope="row">
                {item_link(item, t().item_title(item))}
                <span class="detail">{item.organisation_name.clone().unwrap_or_else(|| item.key.organisatiecode.clone())}</span>
            </th>
            <td data-label=t().date_label()>{item.when.map_or_else(|| t().undated(), |when| t().weekday_and_time(when))} " " {upcoming}</td>
            <td data-label=item.gremium.is_some().then(|| t().gremium())>{item.gremium.clone()}</td>
            <td class="prose">{contents} " " {trace_link(&item.key, item.presence)}</td>
        </tr>
    }
    .into_any()
}
