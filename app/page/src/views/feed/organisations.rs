//! Organisations: how current each one is, and by which route its information arrives.

use std::cmp::Ordering;

use leptos::prelude::*;
use ori_engine::organisations_called;
use ori_engine::query::{Holdings, OrganisationRow, OrganisationsQuery};
use ori_feed::{ImportState, Organisation, Role, web_link};
use ori_page_logic::{Param, Route, Tab};
use ori_report::lists;

use super::warnings::Coverage;
use crate::query::open_feed;
use crate::state::{state, t};
use crate::widgets::{
    ago, answer_state, fold, freshness_sentences, host_of, moment, standing_badge, successor_link, table_export,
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
            Self::Freshness => by(rows, |row| (!row.is_in_trouble(), row.freshness)),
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
        rows.sort_by_cached_key(|row| fold(row.organisation.name_or_code()));
        rows
    });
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
            router.replace(router.current().with(Param::Sort, format!("{sign}{name}")));
        };
        view! {
            <th scope="col" aria-sort=direction class:number=matches!(column, Column::Live | Column::Retractions)>
                <button type="button" class="sort" on:click=resort>{column.caption()}</button>
            </th>
        }
    };
    let (is_several, role) = (Memo::new(move |_| all.read().len() > 1), open.watch(|status| status.role));
    view! {
        <h2 id="organisations" class="hidden">{t().organisations()}</h2>
        <Coverage />
        <p class="intro">{if is_directory { t().directory_intro() } else { t().organisations_intro() }}</p>
        <Show when=move || is_several.get() && !is_directory>
            <div class="filters">
                <label class="field wide">
                    {t().find_organisation()}
                    <input type="text" autocomplete="off" prop:value=move || search.get().unwrap_or_default()
                        on:input:target=move |event| router.replace(router.current().with(Param::Name, event.target().value())) />
                </label>
            </div>
        </Show>
        {move || Some(shown.get()).filter(|rows| (1..=MAX_SENTENCES).contains(&rows.len())).map(|rows| freshness_sentences(&rows, role.get()))}
        <div class="list-bar">
            <p class="filter-summary"><strong aria-live="polite">{move || answer.read().is_some().then(|| t().organisations_count(shown.read().len()))}</strong></p>
            {table_export(t().download_list(), t().organisations(), open.is_complete, move || Some((open.name(), lists::organisations(&shown.read_untracked()))))}
        </div>
        {answer_state(answer)}
        <table class="stacking sortable" aria-labelledby="organisations">
            <thead><tr>{columns.iter().map(heading).collect_view()}</tr></thead>
            <tbody>
                <For each=move || shown.get() key=|row| row.organisation.code.clone() let:first>
                    <OrganisationLine first all is_several is_directory />
                </For>
            </tbody>
        </table>
    }
}

/// Its cells change in place: replacing the row at every page would take the keyboard's focus away.
#[component]
fn OrganisationLine(
    first: OrganisationRow,
    all: Memo<Vec<OrganisationRow>>,
    is_several: Memo<bool>,
    is_directory: bool,
) -> impl IntoView {
    let (router, status) = (state().router, open_feed().feed.get_untracked().status);
    let (code, name, declared) =
        (first.organisation.code.clone(), first.organisation.name_or_code().to_owned(), first.declared);
    let row = Memo::new(move |_| {
        all.read().iter().find(|row| row.organisation.code == first.organisation.code).unwrap_or(&first).clone()
    });
    let organisation = Memo::new(move |_| row.read().organisation.clone());
    let holdings = Memo::new(move |_| row.read().holdings);

    let alone = router.current().for_tab(Tab::Overview).with(Param::Only, code.as_str()).href();
    let can_narrow = declared && is_several.get_untracked() && status.organisation.as_ref() != Some(&code);
    let list = |tab| router.current().for_tab(tab).with(Param::Organisation, code.as_str()).href();
    let count = move |href: String, pick: fn(Holdings) -> u32| {
        move || match holdings.get().map(pick) {
            None => view! { <span class="absent">{t().not_read()}</span> }.into_any(),
            Some(0) => "0".into_any(),
            Some(count) => view! { <a href=href.clone()>{t().number(count)}</a> }.into_any(),
        }
    };
    let updated = move || {
        let Organisation { updated_at, updated_as_published, .. } = organisation.get();
        match updated_at {
            Some(at) => view! { <time title=updated_as_published>{t().date_time(at)}</time><span class="detail">{ago(at)}</span> }.into_any(),
            None => view! { <span class="absent">{updated_as_published.unwrap_or_else(|| t().not_given())}</span> }.into_any(),
        }
    };
    let latest = move || match holdings.get().map(|held| held.last_stored_at) {
        None => view! { <span class="absent">{t().not_read()}</span> }.into_any(),
        Some(None) => view! { <span class="absent">{t().none_seen()}</span> }.into_any(),
        Some(at) => moment(at),
    };
    let tally = Memo::new(move |_| row.read().findings);
    let findings = move || {
        let link = view! { <a href=router.current().for_tab(Tab::Findings).href()>{t().tally(tally.get())}</a> };
        tally.get().worst().map(|_| view! { <span class="detail">{link}</span> })
    };
    let remarks = move || {
        let organisation = organisation.get();
        // The badge says all there is of one that was never imported.
        let is_plain = organisation.import.as_ref().is_some_and(|import| import.state == ImportState::NeverImported);
        let words = t().organisation_remarks(&organisation).filter(|_| !is_plain)?;
        Some(view! { <span class="detail address">{words} " " {successor_link(&organisation)}</span> })
    };
    let record_cells = (!is_directory).then(|| view! {
        <td data-label=t().live_resources() class="number">{count(list(Tab::Log), |held| held.live)}</td>
        <td data-label=t().retractions() class="number">{count(list(Tab::Retractions), |held| held.retractions)}</td>
        <td data-label=t().latest_record()>{latest}</td>
    });
    let (title, narrow) = match (is_directory, can_narrow) {
        (true, _) => (view! { <a href=alone>{name}</a> }.into_any(), None),
        (false, true) => {
            let link =
                view! { " · " <a href=alone aria-label=t().open_alone_named(name.as_str())>{t().open_alone()}</a> };
            (name.into_any(), Some(link))
        }
        (false, false) => (name.into_any(), None),
    };
    view! {
        <tr>
            <th scope="row">{title} <span class="detail">{code.clone()} {narrow} {(!declared).then(|| format!(" · {}", t().undeclared()))}</span></th>
            <td data-label=t().status()>{move || standing_badge(&row.read())} {remarks} {findings}</td>
            <td data-label=t().current_up_to()>{updated}</td>
            <td data-label=t().route()>{move || route_cell(organisation.get(), status.role.filter(|_| declared), router.current())}</td>
            {record_cells}
        </tr>
    }
}

fn route_cell(organisation: Organisation, role: Option<Role>, route: Route) -> AnyView {
    match (organisation.herkomst, organisation.supplier, role) {
        (Some(upstream), ..) if web_link(&upstream).is_some_and(|url| url.has_host()) => {
            let href = route.for_feed(&upstream, None).href();
            view! { {t().route_feed()} <span class="detail"><a href=href title=upstream.clone()>{host_of(&upstream)}</a></span> }.into_any()
        }
        (Some(unusable), ..) => {
            view! { {t().route_unusable()} <span class="detail address">{unusable}</span> }.into_any()
        }
        (None, Some(supplier), _) => view! { {t().route_supplier()} <span class="detail">{supplier}</span> }.into_any(),
        (None, None, Some(Role::Aggregator)) => {
            view! { {t().route_other()} <span class="detail">{t().route_other_detail()}</span> }.into_any()
        }
        (None, None, Some(Role::Bronhouder)) => t().route_own().into_any(),
        (None, None, None) => view! { <span class="absent">{t().unknown()}</span> }.into_any(),
    }
}
