//! Log: every record, newest first, of which only those in sight are drawn.

use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::check::Tally;
use ori_engine::query::{Filter, List, LogQuery, LogRow, Range, RecordRef};
use ori_feed::Op;
use ori_page_logic::{Geometry, Param};

use super::filters::{FilterSummary, Filters, OrganisationFilter, TypeFilter, current_filter, op_filter};
use super::warnings::Coverage;
use crate::open_feed::open_feed;
use crate::state::{state, t};
use crate::widgets::{
    IdFilter, Tone, answer_state, badge, level_badge, list_export, moment, op_badge, record_number, record_title,
    resource_line,
};
use crate::worker;

#[component]
pub fn LogView() -> impl IntoView {
    let (open, router) = (open_feed(), state().router);
    let filter = current_filter();
    let has_problems = open.watch(|status| status.findings.and_then(Tally::worst).is_some());
    let only_problems =
        move |checked| router.replace(router.current().with(Param::Problems, if checked { "1" } else { "" }));
    view! {
        <h2 class="hidden">{t().log()}</h2>
        <Coverage />
        <Filters>
            <OrganisationFilter />
            <TypeFilter />
            {op_filter(&Op::KNOWN)}
            <IdFilter label=t().id_contains() />
            {move || filter.read().rule.clone().map(|rule| view! {
                <label class="check">
                    <input type="checkbox" checked on:change=move |_| router.replace(router.current().with(Param::Rule, "")) />
                    {t().only_with_rule(rule)}
                </label>
            })}
            <Show when=move || filter.with(|filter| filter.with_problems || (has_problems.get() && filter.rule.is_none()))>
                <label class="check">
                    <input type="checkbox" prop:checked=move || filter.read().with_problems
                        on:change:target=move |event| only_problems(event.target().checked()) />
                    {t().only_with_problems()}
                </label>
            </Show>
        </Filters>
        <RecordList filter />
    }
}

#[component]
fn RecordList(filter: Memo<Filter>) -> impl IntoView {
    let (open, router) = (open_feed(), state().router);
    let (scroller, ruler) = (NodeRef::<html::Div>::new(), NodeRef::<html::Div>::new());
    let geometry = RwSignal::new(Geometry { rows: 0, row_height: 56.0, viewport: 600.0, scroll_top: 0.0 });
    let records = open.watch(|status| status.counts.map(|counts| counts.records));
    // Set while the user is away from the top, so that new records do not push the list along.
    let as_of_records = RwSignal::new(None);
    let marked = RwSignal::new(None);

    let query = move || {
        let (offset, count) = geometry.get().wanted();
        LogQuery {
            filter: filter.get(),
            range: Range { offset, count },
            as_of_records: as_of_records.get(),
            at_number: None,
        }
    };
    let answer = open.ask(query);
    let window = Memo::new(move |_| answer.get()?.ok());
    let total = Memo::new(move |_| Some(window.read().as_ref()?.total));

    let measure = move || {
        let Some((scroller, ruler)) = scroller.get_untracked().zip(ruler.get_untracked()) else { return };
        let scroll_top = f64::from(scroller.scroll_top());
        let (row_height, viewport) =
            (ruler.get_bounding_client_rect().height().max(1.0), f64::from(scroller.client_height()));
        geometry.set(Geometry { rows: total.get_untracked().unwrap_or_default(), row_height, viewport, scroll_top });
        as_of_records.set(as_of_records.get_untracked().or(records.get_untracked()).filter(|_| scroll_top > 0.0));
    };
    // After the next frame, when the list has its new height.
    let scroll_to = move |top: f64| {
        request_animation_frame(move || {
            scroller.try_get_untracked().flatten().inspect(|scroller| scroller.set_scroll_top(top as i32));
        });
    };
    let remember_scroll =
        move || open.log_scroll.set_value((router.current().href(), geometry.get_untracked().scroll_top));
    Effect::new(move |had_rows: Option<bool>| {
        let has_rows = total.get().is_some();
        measure();
        request_animation_frame(move || _ = total.try_get_untracked().inspect(|_| measure()));
        let (left_at, top) = open.log_scroll.get_value();
        if has_rows && had_rows != Some(true) && left_at == router.current().href() {
            scroll_to(top);
        }
        has_rows
    });
    Effect::watch(move || filter.get(), move |_, _, _| scroll_to(0.0), false);
    let resizing = window_event_listener(leptos::ev::resize, move |_| measure());
    on_cleanup(move || resizing.remove());

    // To the row if the list has it; else to the record's own page, which says why not.
    let jump = move |number: u64| {
        let query = LogQuery { at_number: Some(number), range: Range { offset: 0, count: 1 }, ..untrack(query) };
        let reply = worker::ask(open.id(), query);
        spawn_local(async move {
            let found =
                reply.await.ok().filter(|window| window.rows.first().is_some_and(|row| row.number == Some(number)));
            match (found, geometry.try_get_untracked()) {
                (Some(window), Some(geometry)) => {
                    marked.set(Some(number));
                    scroll_to(geometry.scroll_top_for(window.offset.saturating_sub(1)));
                }
                (None, Some(_)) => router.go(router.current().for_record(RecordRef::Number(number))),
                (_, None) => {}
            }
        });
    };

    let newer =
        move || records.get().zip(as_of_records.get()).map_or(0, |(now, then): (u32, u32)| now.saturating_sub(then));
    let offset = move || window.read().as_ref().map_or(0, |window| window.offset);
    let rows = move || (offset()..).zip(window.get().map(|window| window.rows).unwrap_or_default()).collect::<Vec<_>>();
    let empty = move || {
        let words = if filter.get() == Filter::default() { t().log_empty() } else { t().nothing_matches() };
        (total.get() == Some(0) && records.get().is_some()).then(|| view! { <p class="empty">{words}</p> })
    };
    view! {
        <div class="list-bar">
            <FilterSummary words=Signal::derive(move || records.get().and(total.get()).map(|total| t().records_count(total))) />
            <Show when=move || { newer() > 0 }>
                <button type="button" class="small" on:click=move |_| scroll_to(0.0)>{move || t().show_newer(newer())}</button>
            </Show>
            <JumpForm jump />
            {list_export(t().download_list(), t().log(), move || List::Log(filter.get_untracked()))}
        </div>
        {answer_state(answer)}
        {empty}
        <div class="log" class:is-empty=move || total.get().unwrap_or_default() == 0>
            <div class="log-row log-head" aria-hidden="true">
                <span class="log-number">{t().number_label()}</span><span class="log-op">{t().operation()}</span>
                <span class="log-title">{t().record()}</span><span class="log-time">{t().stored_at()}</span>
            </div>
            <div class="log-scroller" node_ref=scroller tabindex="0" role="region" aria-label=t().records_newest_first()
                on:scroll=move |_| { measure(); remember_scroll(); }>
                <div class="log-space" style:height=move || format!("{}px", geometry.get().height())>
                    <div class="log-row log-ruler" node_ref=ruler></div>
                    <ol style:top=move || format!("{}px", geometry.get().top_of(offset()))>
                        <For each=rows key=|(_, row)| row.clone() let((index, row))>
                            <li aria-setsize=total aria-posinset=index + 1>{log_row(row, marked)}</li>
                        </For>
                    </ol>
                </div>
            </div>
        </div>
    }
}

fn log_row(row: LogRow, marked: RwSignal<Option<u64>>) -> AnyView {
    let (reference, number) = (row.reference, row.number);
    let is_marked = move || (number.is_some() && marked.get() == number).then_some("true");
    view! {
        <a class="log-row" href=state().router.link(move |route| route.for_record(reference)) aria-current=is_marked>
            <span class="log-number">{record_number(&row)}</span> " "
            <span class="log-op">{op_badge(&row)}</span> " "
            <span class="log-title">{row.level.map(level_badge)} " " {row.is_former.then(|| badge(Tone::Plain, t().former_numbering()))} " " {record_title(&row)}</span> " "
            <span class="log-resource">{resource_line(&row)}</span> " "
            <span class="log-time">{moment(row.stored_at)}</span>
        </a>
    }
    .into_any()
}

#[component]
fn JumpForm(jump: impl Fn(u64) + 'static) -> impl IntoView {
    let typed = RwSignal::new(String::new());
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        // As it may be copied from this page: with a # or with separators.
        if let Ok(number) = typed.get().chars().filter(char::is_ascii_digit).collect::<String>().parse() {
            jump(number);
        }
    };
    view! {
        <form class="jump" on:submit=submit>
            <label for="jump">{t().jump_label()}</label>
            <div class="joined">
                <input id="jump" type="text" inputmode="numeric" required pattern="\\s*#?\\d[\\d., ]{0,17}" title=t().jump_hint()
                    autocomplete="off" bind:value=typed />
                <button type="submit">{t().jump()}</button>
            </div>
        </form>
    }
}
