//! Organisations: how current each one is, and by which route its information arrives.

mod line;

use std::cmp::Ordering;

use leptos::prelude::*;
use ori_engine::query::{OrganisationRow, OrganisationsQuery};
use ori_engine::{Status, organisations_called};
use ori_page_logic::{Param, Route, Tab, state_name, totals_by_source, totals_by_state};
use ori_report::lists;

use self::line::OrganisationLine;
use super::warnings::Coverage;
use crate::open_feed::open_feed;
use crate::state::{state, t};
use crate::widgets::{
    RouteSelect, answer_state, fold, freshness_sentences, route_page, route_pager, rows_on_page, set_filter,
    table_export,
};

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    Freshness,
    Updated,
    Route,
    Live,
    Retractions,
    Latest,
}

const COLUMNS: [(Column, &str); 7] = [
    (Column::Name, "name"),
    (Column::Freshness, "freshness"),
    (Column::Updated, "updated"),
    (Column::Route, "route"),
    (Column::Live, "live"),
    (Column::Retractions, "retractions"),
    (Column::Latest, "latest"),
];
/// A clerk who has narrowed the list this far gets it in sentences too.
const MAX_SENTENCES: usize = 3;
/// The columns after these are about records.
const DIRECTORY_COLUMNS: usize = 4;

impl Column {
    fn caption(self) -> String {
        match self {
            Self::Name => t().organisation(),
            Self::Freshness => t().status(),
            Self::Updated => t().current_up_to(),
            Self::Route => t().route(),
            Self::Live => t().live_resources(),
            Self::Retractions => t().retractions(),
            Self::Latest => t().latest_record(),
        }
    }

    fn compare(self, left: &OrganisationRow, right: &OrganisationRow) -> Ordering {
        fn by<K: Ord>(rows: [&OrganisationRow; 2], key: impl Fn(&OrganisationRow) -> K) -> Ordering {
            key(rows[0]).cmp(&key(rows[1]))
        }
        let rows = [left, right];
        match self {
            // The rows are in the order of their names already.
            Self::Name => Ordering::Equal,
            Self::Freshness => by(rows, OrganisationRow::state),
            Self::Updated => by(rows, |row| row.organisation.updated_at),
            Self::Route => by(rows, |row| (row.organisation.supplier.clone(), row.organisation.herkomst.clone())),
            Self::Live => by(rows, |row| row.holdings.map(|held| held.live)),
            Self::Retractions => by(rows, |row| row.holdings.map(|held| held.retractions)),
            Self::Latest => by(rows, |row| row.holdings.map(|held| held.last_stored_at)),
        }
    }
}

/// The column, and whether it descends. Those that are behind come first unless the user says otherwise.
fn sorting(route: &Route) -> (Column, bool) {
    let wanted = route.get(Param::Sort).unwrap_or_default();
    let column = COLUMNS.iter().find(|(_, name)| *name == wanted.trim_start_matches('-'));
    (column.map_or(Column::Freshness, |(column, _)| *column), wanted.starts_with('-'))
}

#[component]
pub fn OrganisationsView() -> impl IntoView {
    let (open, router) = (open_feed(), state().router);
    let answer = open.ask(|| OrganisationsQuery);
    let (sort, search) = (Memo::new(move |_| sorting(&router.route())), router.param(Param::Name));
    let all = Memo::new(move |_| {
        let mut rows = answer.get().and_then(Result::ok).unwrap_or_default();
        rows.retain(|row| row.is_covered || open.feed.read_untracked().status.is_directory);
        rows.sort_by_cached_key(|row| fold(row.organisation.name_or_code()));
        rows
    });
    let (wanted_state, source, role) =
        (router.param(Param::State), router.param(Param::Source), open.watch(|status| status.role));
    let shown = Memo::new(move |_| {
        let wanted = fold(search.get().unwrap_or_default().to_lowercase().trim().trim_start_matches("gemeente "));
        let mut rows = all.get();
        let organisations = Vec::from_iter(rows.iter().map(|row| row.organisation.clone()));
        let called = organisations_called(&organisations, &search.get().unwrap_or_default());
        let called = Vec::from_iter(called.into_iter().map(|entry| entry.code.clone()));
        rows.retain(|OrganisationRow { organisation, .. }| {
            let texts =
                [organisation.name_or_code(), &organisation.code].into_iter().chain(organisation.cbs_code.as_deref());
            texts.into_iter().any(|text| fold(text).contains(&wanted)) || called.contains(&organisation.code)
        });
        let (wanted_state, source, role) = (wanted_state.get(), source.get(), role.get());
        rows.retain(|row| wanted_state.as_ref().is_none_or(|name| name == state_name(row.state())));
        rows.retain(|row| source.as_ref().is_none_or(|source| *source == t().source_of(row, role)));
        let (column, descends) = sort.get();
        rows.sort_by(|left, right| column.compare(left, right));
        if descends {
            rows.reverse();
        }
        rows
    });
    let is_directory = open.feed.read_untracked().status.is_directory;
    let columns = &COLUMNS[..if is_directory { DIRECTORY_COLUMNS } else { COLUMNS.len() }];
    let heading = move |&(column, name): &(Column, &'static str)| {
        let direction = move || {
            Some(sort.get()).filter(|sort| sort.0 == column).map(|sort| if sort.1 { "descending" } else { "ascending" })
        };
        let resort = move |_| {
            let sign = if sort.get() == (column, false) { "-" } else { "" };
            set_filter(router, Param::Sort, format!("{sign}{name}"));
        };
        view! {
            <th scope="col" aria-sort=direction class:number=matches!(column, Column::Live | Column::Retractions)>
                <button type="button" class="sort" on:click=resort>{column.caption()}</button>
            </th>
        }
    };
    let is_several = Memo::new(move |_| all.read().len() > 1);
    let counted = |name: String, count: usize| format!("{name} ({})", t().number(count as u64));
    let states = Memo::new(move |_| {
        let option = |(state, count)| (state_name(state).to_owned(), counted(t().state(state), count));
        Vec::from_iter(totals_by_state(&all.read()).into_iter().map(option))
    });
    let sources = Memo::new(move |_| {
        let totals = totals_by_source(&all.read(), role.get(), t()).into_iter();
        Vec::from_iter(totals.map(|total| (total.source.clone(), counted(total.source, total.organisations))))
    });
    let (page, total) = (route_page(), Memo::new(move |_| Some(shown.read().len() as u32)));
    let on_page = move || {
        let shown = shown.read();
        rows_on_page(shown.as_slice(), page.get()).to_vec()
    };
    view! {
        <h2 id="organisations" class="hidden">{t().organisations()}</h2>
        <Coverage />
        <Show when=move || is_several.get()>
            <div class="filters">
                <Show when=move || !is_directory>
                    <label class="field wide">
                        {t().find_organisation()}
                        <input type="text" autocomplete="off" prop:value=move || search.get().unwrap_or_default()
                            on:input:target=move |event| set_filter(router, Param::Name, event.target().value()) />
                    </label>
                </Show>
                <RouteSelect param=Param::State label=t().status() options=states />
                <RouteSelect param=Param::Source label=t().route() options=sources />
            </div>
        </Show>
        {move || Some(shown.get()).filter(|rows| (1..=MAX_SENTENCES).contains(&rows.len())).map(|rows| freshness_sentences(&rows, role.get()))}
        <div class="list-bar">
            <p class="filter-summary"><strong aria-live="polite">{move || answer.read().as_ref().is_some_and(Result::is_ok).then(|| t().organisations_count(shown.read().len()))}</strong></p>
            {table_export(t().download_list(), t().organisations(), open.is_complete, move || Some((open.name(), lists::organisations(&shown.read_untracked(), role.get_untracked(), t()))))}
        </div>
        {answer_state(answer)}
        <table class="stacking sortable organisations" aria-labelledby="organisations">
            <thead><tr>{columns.iter().map(heading).collect_view()}</tr></thead>
            <tbody>
                <For each=on_page key=|row| row.organisation.code.clone() let:first>
                    <OrganisationLine first all is_several is_directory />
                </For>
            </tbody>
        </table>
        {route_pager(page, total)}
        <p class="detail">{if is_directory { t().directory_intro() } else { t().organisations_intro() }}</p>
    }
}

/// Within the open copy if that has read it all, or else in a copy of its own.
pub fn link_to_page(code: String) -> impl Fn() -> String + Send + Sync {
    let open = open_feed();
    let Status { organisation, is_directory, .. } = open.feed.get_untracked().status;
    state().router.link(move |route| match organisation {
        Some(_) => route.for_tab(Tab::Overview),
        None if is_directory || !open.is_complete.get() => route.for_copy_of(&code),
        None => route.for_organisation(&code),
    })
}
