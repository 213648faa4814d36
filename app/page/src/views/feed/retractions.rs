//! Retractions: every delete and redact, and apart from them what went missing without one.

use leptos::prelude::*;
use ori_engine::query::{
    Exported, Filter, List, MissingQuery, MissingRow, RetractionRow, RetractionsQuery, Shown, Window,
};
use ori_feed::Op;

use super::attention::OpenLeaks;
use super::filters::{
    FilterSummary, Filters, OrganisationFilter, PeriodFilter, chosen_only, current_filter, op_filter, reason_filter,
};
use super::warnings::Coverage;
use crate::open_feed::open_feed;
use crate::state::{state, t};
use crate::widgets::{
    IdFilter, PAGE_SIZE, Tone, answer_state, badge, list_export, moment, op_badge, page_range, pager, record_number,
    route_page, route_pager,
};

const MAX_NUMBERS_NAMED: usize = 4;

#[component]
pub fn RetractionsView() -> impl IntoView {
    let (open, filter, page) = (open_feed(), current_filter(), route_page());
    let answer = open.ask(move || RetractionsQuery { filter: filter.get(), range: page_range(page.get()) });
    let window = open.once_read(answer);
    let total = Memo::new(move |_| Some(window.read().as_ref()?.total));
    let empty = move || {
        let words = match filter.get() {
            filter if filter.has_reversed_period() => t().period_reversed(),
            filter if filter == Filter::default() => t().retractions_empty(),
            _ => t().nothing_matches(),
        };
        (total.get() == Some(0)).then(|| view! { <p class="empty">{words}</p> })
    };
    view! {
        <h2 id="retractions" class="hidden">{t().retractions()}</h2>
        <OpenLeaks />
        <Coverage />
        <p class="intro">{t().retractions_intro()}</p>
        <Filters>
            <OrganisationFilter />
            {reason_filter()}
            {op_filter(&[Op::Delete, Op::Redact])}
            <PeriodFilter />
            <IdFilter label=t().id_or_link() />
        </Filters>
        <div class="list-bar">
            <FilterSummary words=Signal::derive(move || total.get().map(|total| t().retractions_count(total))) />
            {list_export(t().download_list(), t().retractions(), move || List::Records(Exported::Retractions, filter.get_untracked()))}
        </div>
        {answer_state(answer)}
        {empty}
        <Show when=move || total.get().is_some_and(|total| total != 0)>
            <table class="stacking" aria-labelledby="retractions">
                <thead>
                    <tr>
                        <th scope="col">{t().what()}</th>
                        <th scope="col">{t().when()}</th>
                        <th scope="col">{t().operation()}</th>
                        <th scope="col">{t().reason_label()}</th>
                        <th scope="col">{t().numbers_removed()}</th>
                        <th scope="col"><span class="hidden">{t().trace()}</span></th>
                    </tr>
                </thead>
                <tbody>
                    <For each=move || window.get().map(|window| window.rows).unwrap_or_default() key=Clone::clone children=retraction_row />
                </tbody>
            </table>
        </Show>
        {route_pager(page, total)}
        <Missing />
        <section class="take-away">{list_export(t().download_ledger(), t().noun_ledger(), move || List::Records(Exported::Ledger, chosen_only(open)))}</section>
    }
}

fn retraction_row(RetractionRow { record, redacted_numbers, republished }: RetractionRow) -> AnyView {
    let reference = record.reference;
    let (what, organisation) = match &record.key {
        Some(key) => {
            (t().resource(key), record.organisation_name.clone().unwrap_or_else(|| key.organisatiecode.clone()))
        }
        None => (t().no_key(), String::new()),
    };
    let trace = record.key.clone().map(|key| {
        let label = t().trace_named(t().resource(&key));
        view! { <a href=state().router.link(move |route| route.for_trace(&key)) title=label>{t().trace()}</a> }
    });
    let explanation = match &record.shown {
        Shown::Title(explanation) => Some(view! { <span class="detail">{explanation.clone()}</span> }),
        _ => None,
    };
    let numbers = redacted_numbers.iter().map(|number| format!("#{number}"));
    let removed = match record.op {
        Op::Redact if !redacted_numbers.is_empty() => t().first_few(numbers, MAX_NUMBERS_NAMED).into_any(),
        _ => view! { <span class="absent">{t().none_removed()}</span> }.into_any(),
    };
    view! {
        <tr>
            <th scope="row">
                <a href=state().router.link(move |route| route.for_record(reference))>{what}</a>
                <span class="detail">{organisation} " " {republished.then(|| badge(Tone::Plain, t().republished()))}</span>
            </th>
            <td data-label=t().when()>{moment(record.stored_at)}<span class="detail">{record_number(&record)}</span></td>
            <td data-label=t().operation()>{op_badge(&record)}</td>
            <td data-label=t().reason_label() class="prose">{t().reason(record.reason)} {explanation}</td>
            <td data-label=t().numbers_removed()>{removed}</td>
            <td>{trace}</td>
        </tr>
    }
    .into_any()
}

#[component]
fn Missing() -> impl IntoView {
    let router = state().router;
    let page = RwSignal::new(1);
    let organisation = open_feed().organisation;
    let answer =
        open_feed().ask(move || MissingQuery { organisation: organisation.get(), range: page_range(page.get()) });
    let window: Memo<Option<Window<MissingRow>>> = Memo::new(move |_| answer.get()?.ok());
    let total = Memo::new(move |_| Some(window.read().as_ref()?.total));
    let item = move |MissingRow { key, doubted, last_record }| {
        let what = t().resource(&key);
        let status = if doubted { t().missing_doubted() } else { t().missing_erased() };
        view! {
            <li>
                <a href=router.link(move |route| route.for_record(last_record))>{what}</a>
                <span class="detail">{key.organisatiecode} " · " {status}</span>
            </li>
        }
    };
    view! {
        <Show when=move || total.get().is_some_and(|total| total != 0)>
            <section>
                <h2>{move || t().missing_title(total.get().unwrap_or_default())}</h2>
                <p class="intro">{t().missing_intro()}</p>
                {list_export(t().download_missing(), t().presence_disappeared(), move || List::Missing(organisation.get_untracked()))}
                <ul class="choices">
                    <For each=move || window.get().map(|window| window.rows).unwrap_or_default() key=Clone::clone children=item />
                </ul>
                {pager(page.into(), total, PAGE_SIZE, move |next| page.set(next))}
            </section>
        </Show>
    }
}
