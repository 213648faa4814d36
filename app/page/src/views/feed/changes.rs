//! What is new, changed and retracted since a date, or since the user last looked.

use leptos::prelude::*;
use ori_engine::query::{
    ChangeFilter, ChangeGroup, ChangeKind, ChangeRow, ChangesQuery, List, Narrowing, OrganisationState, Presence, Since,
};
use ori_page_logic::Param;
use ori_text::{day_bounds, day_of};

use super::filters::{FilterSummary, Filters, OrganisationFilter, TypeFilter, current_narrowing};
use super::warnings::Coverage;
use crate::open_feed::open_feed;
use crate::state::{clock, state, t};
use crate::widgets::{
    RouteDate, Tone, answer_state, badge, changes_in_words, item_summary, list_export, moment, page_range, route_page,
    route_pager, switch_link,
};

pub const WEEK_MILLIS: i64 = 7 * 24 * 3_600_000;
pub const UNSEEN_PERIOD: &str = "visit";
const GROUPS: [(ChangeGroup, &str); 3] =
    [(ChangeGroup::New, "new"), (ChangeGroup::Changed, "changed"), (ChangeGroup::Retracted, "retracted")];

#[derive(Clone, Copy, PartialEq)]
enum Period {
    Week,
    Unseen,
    From(i64),
}

#[component]
pub fn ChangesView() -> impl IntoView {
    let (open, router, page, opened_at) = (open_feed(), state().router, route_page(), clock());
    let period = Memo::new(move |_| match router.route().get(Param::From).and_then(day_bounds) {
        Some((start, _)) => Period::From(start),
        None if router.route().get(Param::Since) == Some(UNSEEN_PERIOD) => Period::Unseen,
        None => Period::Week,
    });
    let week_ago = day_bounds(&day_of(opened_at - WEEK_MILLIS)).map_or(0, |(start, _)| start);
    let dated = current_narrowing();
    let narrowing = Memo::new(move |_| Narrowing { from: None, until: None, gremium: None, ..dated.get() });
    let group = Memo::new(move |_| {
        GROUPS.into_iter().find(|(_, name)| router.route().get(Param::Part) == Some(name)).map(|(group, _)| group)
    });
    let filter = Memo::new(move |_| {
        let dated = |start| ChangeFilter {
            since: Since::Published(start),
            seen: Vec::new(),
            narrowing: narrowing.get(),
            group: group.get(),
        };
        match period.get() {
            Period::Week => dated(week_ago),
            Period::From(start) => dated(start),
            Period::Unseen => open.seen_note.seen.read().list(narrowing.get(), group.get(), opened_at),
        }
    });
    let answer = open.ask(move || ChangesQuery { filter: filter.get(), range: page_range(page.get()) });
    let changes = open.once_read(answer);
    let total = Memo::new(move |_| Some(changes.read().as_ref()?.window.total));

    let read_until = move || Some(changes.read_untracked().as_ref()?.read_until);
    let is_shown = Memo::new(move |_| open.is_complete.get() && changes.read().is_some());
    // Only when a list is opened: what arrives in a window that is left open has not been looked at.
    Effect::new(move || {
        let _ = (period.get(), narrowing.get(), group.get());
        if let Some(until) = read_until().filter(|_| is_shown.get_untracked() && !document().hidden()) {
            open.seen_note.change(|seen| seen.look(&filter.get_untracked(), until, clock()));
        }
        is_shown.with(|_| ());
    });
    let mark_seen = move |_| {
        if let Some(until) = read_until() {
            open.seen_note.change(|seen| seen.mark(&filter.get_untracked(), until, clock()));
        }
    };

    let title = move || match (period.get(), filter.read().since) {
        (Period::Unseen, Since::Seen(at)) => t().changes_since_visit(t().date_time(at)),
        (Period::Unseen, Since::Published(at)) => t().changes_since_opened(t().date_time(at)),
        (_, since) => t().changes_since_date(t().date(since.moment())),
    };
    let period_link = move |words: String, this: Period, name: &'static str| {
        switch_link(words.into(), Signal::derive(move || period.get() == this), move |route| {
            route.with(Param::From, "").with(Param::Since, name)
        })
    };
    let group_link = move |caption: String, this: Option<ChangeGroup>| {
        let count = move || {
            Some(changes.read().as_ref()?.totals)
                .map(|totals| this.map_or(totals.iter().sum(), |this| totals[this as usize]))
        };
        let words = Signal::derive(move || {
            count().map_or_else(|| caption.clone(), |count| format!("{caption} ({})", t().number(count)))
        });
        let name = this.map_or("", |this| GROUPS[this as usize].1);
        switch_link(words, Signal::derive(move || group.get() == this), move |route| route.with(Param::Part, name))
    };
    let is_filtered = Signal::derive(move || narrowing.read().resource_type.is_some());
    let is_behind = Memo::new(move |_| {
        open.attention.read().as_ref().is_some_and(|said| said.count(OrganisationState::is_trouble) > 0)
    });
    let is_known = open.watch(|status| status.copy_verdict().is_complete());
    let empty = move || match (is_filtered.get() || group.get().is_some(), is_behind.get()) {
        _ if !is_known.get() => t().changes_empty_so_far(),
        (true, _) => t().nothing_matches(),
        (false, true) => format!("{} {}", t().changes_empty(), t().changes_empty_stale()),
        (false, false) => t().changes_empty(),
    };
    let is_complete = open.is_complete;
    view! {
        <h2>{title}</h2>
        <Coverage />
        <Filters>
            <p class="switch">{period_link(t().since_week(), Period::Week, "")} {period_link(t().since_visit(), Period::Unseen, UNSEEN_PERIOD)}</p>
            <RouteDate param=Param::From label=t().since_date() />
            <OrganisationFilter />
            <TypeFilter />
        </Filters>
        <p class="switch">
            {group_link(t().all(), None)} {group_link(t().change_new(), Some(ChangeGroup::New))}
            {group_link(t().op_edit(), Some(ChangeGroup::Changed))} {group_link(t().presence_retracted(), Some(ChangeGroup::Retracted))}
        </p>
        <div class="list-bar">
            <FilterSummary words=Signal::derive(move || total.get().map(|total| t().things_count(total))) />
            <Show when=move || period.get() == Period::Unseen && is_complete.get() && total.get().is_some_and(|total| total != 0)>
                <button type="button" class="small" on:click=mark_seen>{t().mark_seen()}</button>
            </Show>
            {list_export(t().download_list(), t().changes(), move || List::Changes(filter.get_untracked()))}
        </div>
        {answer_state(answer)}
        <Show when=move || total.get() == Some(0) && is_complete.get()><p class="empty">{empty}</p></Show>
        <ul class="items" aria-label=t().changes() hidden=move || total.get().unwrap_or_default() == 0>
            <For each=move || changes.get().map(|all| all.window.rows).unwrap_or_default()
                key=|row| (row.item.clone(), row.kind, row.fields.as_ref().map(|fields| format!("{fields:?}"))) children=row />
        </ul>
        {route_pager(page, total)}
        <Show when=move || period.get() == Period::Unseen><p class="detail">{t().unseen_stays()}</p></Show>
    }
}

fn row(ChangeRow { item, kind, at, fields }: ChangeRow) -> AnyView {
    let tone = if kind == ChangeKind::Changed { Tone::Busy } else { Tone::Plain };
    let mark = (item.presence == Presence::Live).then(|| badge(tone, t().change(kind, item.presence)));
    let fields = match fields {
        Some(fields) => {
            let names = t().field_names(fields.iter().map(|field| field.path.as_str()));
            let table = changes_in_words(format!("{}: {}", t().changed_fields(), t().item_title(&item)), fields);
            view! { <details><summary>{t().changed_fields()} ": " {names}</summary>{table}</details> }.into_any()
        }
        None => {
            (kind == ChangeKind::Changed).then(|| view! { <p class="detail">{t().changed_unknown()}</p> }).into_any()
        }
    };
    view! { <li class="dated"><span class="detail">{moment(Some(at))}</span><div>{item_summary(&item, mark)} {fields}</div></li> }.into_any()
}
