//! Overview: what the feed holds, how current it is, and how far behind a copy or a cursor is.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::query::{Exported, Filter, Overview, OverviewQuery};
use ori_engine::{Counts, CursorLag};
use ori_feed::Failure;
use ori_messages::ToWorker;
use ori_page_logic::Tab;
use ori_text::Explanation;

use super::service::service_section;
use super::warnings::Coverage;
use super::{findings_words, freshness_words};
use crate::query::open_feed;
use crate::state::{State, state, t};
use crate::widgets::{ExportButton, Tone, answer_state, explanation, fact, steps_list};
use crate::worker;

#[component]
pub fn OverviewView() -> impl IntoView {
    let (open, State { router, opening, .. }) = (open_feed(), state());
    let answer = open.ask(|| OverviewQuery);
    let overview = Memo::new(move |_| answer.get()?.ok());
    let service = Memo::new(move |_| Some(overview.read().as_ref()?.service.clone()));
    let read_at = Signal::derive(move || Some(overview.read().as_ref()?.service_read_at));
    let (freshness, findings) = (open.watch(freshness_words), open.watch(findings_words));
    let has_records = !open.feed.read_untracked().status.is_directory;
    let steps = Some(opening.steps.get_untracked()).filter(|steps| !steps.is_empty());
    view! {
        <Coverage />
        <div class="cards">
            {has_records.then(|| view! { <Holdings overview /> })}
            <section class="card">
                <h2>{t().how_current()}</h2>
                <p class=move || format!("headline signed {}", freshness.get().0.class())>{move || freshness.get().1}</p>
                <p class="detail">{t().how_current_detail(t().duration(ori_engine::query::STALE_AFTER))}</p>
                <p class="onward"><a href=router.link(|route| route.for_tab(Tab::Organisations))>{t().see_organisations()}</a></p>
            </section>
            {has_records.then(|| view! { <Retracted /> })}
            <section class="card">
                <h2>{t().does_it_keep_promises()}</h2>
                <p class=move || format!("headline signed {}", findings.get().0.class())>{move || findings.get().1}</p>
                <p class="detail">{t().findings_detail()}</p>
                <p class="onward"><a href=router.link(|route| route.for_tab(Tab::Findings))>{t().see_findings()}</a></p>
            </section>
        </div>
        {answer_state(answer)}
        <div class="columns">
            <div>{move || service.get().map(|service| service_section(service, read_at))}</div>
            <div>
                {has_records.then(|| view! { <Position /> <CursorForm /> })}
                {steps.map(|steps| view! { <section><h2>{t().how_found()}</h2>{steps_list(steps)}</section> })}
            </div>
        </div>
    }
}

fn count(pick: fn(Counts) -> u32) -> Memo<Option<u32>> {
    open_feed().watch(move |status| status.counts.map(pick))
}

#[component]
fn Holdings(overview: Memo<Option<Overview>>) -> impl IntoView {
    let router = state().router;
    let live = count(|counts| counts.live);
    let by_type = move || {
        let types = overview.read().as_ref().filter(|_| live.get().is_some())?.live_by_type.clone();
        Some(types.into_iter().map(|(name, live)| fact(t().resource_type(&name), t().number(live))).collect_view())
    };
    view! {
        <section class="card">
            <h2>{t().what_it_holds()}</h2>
            <p class="headline">{move || live.get().map_or_else(|| t().not_yet_known(), |live| t().live_count(live))}</p>
            <dl class="tally">{by_type}</dl>
            <p class="onward"><a href=router.link(|route| route.for_tab(Tab::Log))>{t().see_log()}</a></p>
        </section>
    }
}

#[component]
fn Retracted() -> impl IntoView {
    let router = state().router;
    let (retractions, disappeared) = (count(|counts| counts.retractions), count(|counts| counts.disappeared));
    view! {
        <section class="card">
            <h2>{t().what_was_retracted()}</h2>
            <p class="headline">{move || retractions.get().map_or_else(|| t().not_yet_known(), |seen| t().retractions_count(seen))}</p>
            <p class="detail">
                {t().what_was_retracted_detail()} " "
                {move || disappeared.get().filter(|count| *count > 0).map(|count| t().also_disappeared(count))}
            </p>
            <p class="onward"><a href=router.link(|route| route.for_tab(Tab::Retractions))>{t().see_retractions()}</a></p>
        </section>
    }
}

#[component]
fn Position() -> impl IntoView {
    let open = open_feed();
    let number = |value: Option<u64>| value.map_or_else(|| t().unknown(), |value| t().number(value));
    let records = count(|counts| counts.records);
    let cursor = open.watch(|status| status.cursor.clone().unwrap_or_else(|| t().unknown()));
    view! {
        <section>
            <h2>{t().this_copy()}</h2>
            <dl class="figures">
                {fact(t().head_label(), open.watch(move |status| number(status.head)))}
                {fact(t().position_label(), open.watch(move |status| number(status.position)))}
                {fact(t().lag_label(), open.watch(|status| t().lag(status.lag)))}
            </dl>
            <p class="detail">{t().position_detail()}</p>
            <dl class="facts">
                {fact(t().records_held(), move || number(records.get().map(u64::from)))}
                {fact(t().cursor(), view! { <code>{cursor}</code> })}
            </dl>
            <ExportButton of=Exported::Live filter=Filter::default() />
        </section>
    }
}

#[component]
fn CursorForm() -> impl IntoView {
    let open = open_feed();
    let pasted = RwSignal::new(String::new());
    let outcome = RwSignal::new(None::<Result<CursorLag, Failure>>);
    let is_measuring = RwSignal::new(false);
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        if is_measuring.get() {
            return;
        }
        is_measuring.set(true);
        let reply = worker::request(move |ticket| ToWorker::MeasureCursor(ticket, open.id(), pasted.get()));
        spawn_local(async move {
            outcome.try_set(Some(reply.await));
            is_measuring.try_set(false);
        });
    };
    let result = move || {
        match outcome.get() {
        _ if is_measuring.get() => view! { <p class="signed busy">{t().loading()}</p> }.into_any(),
        None => ().into_any(),
        Some(Ok(CursorLag::Known { lag, next })) => view! {
            <p><strong>{t().cursor_lag(t().lag(lag))}</strong> " " {next.map(|next| t().cursor_next(next.to_string()))}</p>
        }
        .into_any(),
        Some(Ok(CursorLag::Refused)) => {
            explanation(Tone::Warning, Explanation { cause: t().cursor_refused(), advice: t().cursor_refused_advice() }, ())
        }
        Some(Err(failure)) => explanation(Tone::Bad, t().explain_failure(&failure), ()),
    }
    };
    view! {
        <section>
            <h2>{t().your_cursor()}</h2>
            <form on:submit=submit>
                <label for="cursor">{t().cursor_label()}</label>
                <div class="joined">
                    <input id="cursor" type="text" required pattern=".*\\S.*" autocomplete="off" spellcheck="false" bind:value=pasted />
                    <button type="submit">{t().measure()}</button>
                </div>
            </form>
            <div aria-live="polite">{result}</div>
        </section>
    }
}
