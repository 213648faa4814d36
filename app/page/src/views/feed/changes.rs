//! What is new, changed and retracted since a date, or since the user's last visit.

use leptos::prelude::*;
use ori_engine::query::{
    ChangeFilter, ChangeGroup, ChangeKind, ChangeRow, ChangesQuery, List, Narrowing, Presence, Since,
};
use ori_page_logic::{Param, Visit};
use ori_text::{day_bounds, day_of};

use super::filters::{FilterSummary, OrganisationFilter, TypeFilter, current_narrowing};
use super::warnings::Coverage;
use crate::query::open_feed;
use crate::state::{clock, state, t};
use crate::widgets::{
    RouteDate, Tone, answer_state, badge, changes_table, item_summary, list_export, moment, page_range, route_page,
    route_pager, switch_link,
};

const WEEK_MILLIS: i64 = 7 * 24 * 3_600_000;
const VISIT: &str = "visit";
const GROUPS: [(ChangeGroup, &str); 3] =
    [(ChangeGroup::New, "new"), (ChangeGroup::Changed, "changed"), (ChangeGroup::Retracted, "retracted")];

#[derive(Clone, Copy, PartialEq)]
enum Period {
    Week,
    Visit,
    From(i64),
}

#[component]
pub fn ChangesView() -> impl IntoView {
    let (open, router, page, opened_at) = (open_feed(), state().router, route_page(), clock());
    let period = Memo::new(move |_| match router.route().get(Param::From).and_then(day_bounds) {
        Some((start, _)) => Period::From(start),
        None if router.route().get(Param::Since) == Some(VISIT) => Period::Visit,
        None => Period::Week,
    });
    let week_ago = day_bounds(&day_of(opened_at - WEEK_MILLIS)).map_or(0, |(start, _)| start);
    // None on a first visit.
    let since = Memo::new(move |_| match period.get() {
        Period::Week => Some(Since::Published(week_ago)),
        Period::From(start) => Some(Since::Published(start)),
        Period::Visit => open.visit.get().previous.map(Since::Seen),
    });
    let dated = current_narrowing();
    let narrowing = Memo::new(move |_| Narrowing { from: None, until: None, ..dated.get() });
    let group = Memo::new(move |_| {
        GROUPS.into_iter().find(|(_, name)| router.route().get(Param::Part) == Some(name)).map(|(group, _)| group)
    });
    let filter = Memo::new(move |_| ChangeFilter {
        since: since.get().unwrap_or(Since::Seen(i64::MAX)),
        narrowing: narrowing.get(),
        group: group.get(),
    });
    let answer = open.ask(move || ChangesQuery { filter: filter.get(), range: page_range(page.get()) });
    let changes = open.once_read(answer);
    let total = Memo::new(move |_| Some(changes.read().as_ref()?.window.total));

    let title = move || match since.get() {
        Some(Since::Published(start)) => t().changes_since_date(t().date(start)),
        Some(Since::Seen(at)) => t().changes_since_visit(t().date_time(at)),
        None => t().changes(),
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
    let is_filtered = Signal::derive(move || narrowing.get() != Narrowing::default());
    let is_behind = open.watch(|status| status.stale > 0);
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
        <div class="filters">
            <p class="switch">{period_link(t().since_week(), Period::Week, "")} {period_link(t().since_visit(), Period::Visit, VISIT)}</p>
            <RouteDate param=Param::From label=t().since_date() />
            <OrganisationFilter />
            <TypeFilter />
        </div>
        <Show when=move || since.get().is_some() fallback=|| view! { <p class="empty">{t().first_visit()}</p> }>
            <p class="switch">
                {group_link(t().all(), None)} {group_link(t().change_new(), Some(ChangeGroup::New))}
                {group_link(t().op_edit(), Some(ChangeGroup::Changed))} {group_link(t().presence_retracted(), Some(ChangeGroup::Retracted))}
            </p>
            <div class="list-bar">
                <FilterSummary is_filtered words=Signal::derive(move || total.get().map(|total| t().things_count(total))) />
                <Show when=move || period.get() == Period::Visit>
                    <button type="button" class="small" on:click=move |_| open.visit.set(Visit::all_seen(clock()))>{t().mark_seen()}</button>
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
        </Show>
    }
}

fn row(ChangeRow { item, kind, at, fields }: ChangeRow) -> AnyView {
    let tone = if kind == ChangeKind::Changed { Tone::Busy } else { Tone::Plain };
    let mark = (item.presence == Presence::Live).then(|| badge(tone, t().change(kind, item.presence)));
    let fields = match fields {
        Some(fields) => {
            let names = fields.iter().map(|field| field.path.as_str()).collect::<Vec<_>>().join(", ");
            let table = changes_table(
                format!("{}: {}", t().changed_fields(), t().item_title(&item)),
                [t().before(), t().after()],
                fields,
            );
            view! { <details><summary>{t().changed_fields()} ": " {names}</summary>{table}</details> }.into_any()
        }
        None => {
            (kind == ChangeKind::Changed).then(|| view! { <p class="detail">{t().changed_unknown()}</p> }).into_any()
        }
    };
    view! { <li class="dated"><span class="detail">{moment(Some(at))}</span><div>{item_summary(&item, mark)} {fields}</div></li> }.into_any()
}
