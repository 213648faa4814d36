//! Screening: which of the feed's documents need a look, the gravest first.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::query::{DocumentScope, MeetingQuery, ScreenedDocument, ScreeningQuery, ScreeningTally};
use ori_engine::screen::{Reason, ScreenError, State as DocumentState};
use ori_feed::Key;
use ori_messages::{MarkHarmless, Screen};
use ori_page_logic::{Param, Route};
use ori_report::lists::Table;
use ori_report::screening::{COLUMNS, Entry};
use ori_text::day_of;

use super::changes::WEEK_MILLIS;
use super::filters::{Filters, OrganisationFilter, PeriodFilter, current_filter};
use super::warnings::Coverage;
use crate::open_feed::open_feed;
use crate::state::{State, clock, state, t};
use crate::widgets::{
    Tone, answer_state, awaited_table_export, explanation, page_range, progress_row, route_page, route_pager,
    screening_badge, screening_details, screening_verdict, source_link, switch_link,
};
use crate::worker;

#[component]
pub fn ScreeningView() -> impl IntoView {
    let (open, router, filter, page) = (open_feed(), state().router, current_filter(), route_page());
    let meeting = Memo::new(move |_| router.route().key());
    let scope = Memo::new(move |_| {
        let filter = filter.get();
        DocumentScope {
            organisation: filter.organisation,
            meeting: meeting.get(),
            stored_from: filter.stored_from,
            stored_until: filter.stored_until,
        }
    });
    let answer = open.ask(move || ScreeningQuery { scope: scope.get(), range: Some(page_range(page.get())) });
    let screened = open.once_read(answer);
    let tally = Memo::new(move |_| Some(screened.read().as_ref()?.tally.clone()));
    // Those that were not screened yet are only counted, and come last.
    let total = Memo::new(move |_| {
        tally.read().as_ref().map(|tally| tally.total() - count(tally, |reason| reason == Reason::NotScreenedYet))
    });
    let documents = move || {
        let rows = screened.get().map(|screened| screened.documents.rows).unwrap_or_default();
        Vec::from_iter(rows.into_iter().filter(|document| document.screened_at.is_some()))
    };
    let table = move || {
        let (name, reply) =
            (open.name(), worker::ask(open.id(), ScreeningQuery { scope: scope.get_untracked(), range: None }));
        async move {
            let entries = Vec::from_iter(
                reply.await.ok()?.documents.rows.into_iter().map(|document| Entry::Document(document.into())),
            );
            Some((name, Table::new(COLUMNS, entries.iter().flat_map(|entry| entry.rows(t())))))
        }
    };
    view! {
        <Coverage />
        {move || meeting.get().map_or_else(|| view! { <Period /> }.into_any(), of_meeting)}
        {answer_state(answer)}
        {move || tally.read().as_ref().map(screening_verdict)}
        <Run scope tally />
        <Show when=move || total.get().is_some_and(|total| total != 0)>
            <div class="list-bar">
                <p class="filter-summary"><strong>{move || t().screened_count(total.get().unwrap_or_default())}</strong></p>
                {awaited_table_export(t().download_list(), t().screening(), open.is_complete, table)}
            </div>
            <ul class="items" aria-label=t().documents()>
                <For each=documents key=|document| format!("{document:?}") children=line />
            </ul>
        </Show>
        {route_pager(page, total)}
        <p class="divider"><a href=router.link(Route::for_own_documents)>{t().screen_own()}</a></p>
    }
}

fn count(tally: &ScreeningTally, is_wanted: fn(Reason) -> bool) -> u32 {
    tally.reasons.iter().filter(|(reason, _)| is_wanted(*reason)).map(|(_, count)| count).sum()
}

#[component]
fn Period() -> impl IntoView {
    let from = state().router.param(Param::From);
    let link = move |words: String, day: String| {
        let own = day.clone();
        let is_chosen = Signal::derive(move || from.get().unwrap_or_default() == own);
        switch_link(words.into(), is_chosen, move |route| route.with(Param::From, day.as_str()).with(Param::To, ""))
    };
    view! {
        <Filters>
            <p class="switch">{link(t().all(), String::new())} {link(t().since_week(), day_of(clock() - WEEK_MILLIS))}</p>
            <OrganisationFilter /><PeriodFilter />
        </Filters>
    }
}

fn of_meeting(key: Key) -> AnyView {
    let (router, href) = (state().router, state().router.current().for_meeting(&key).href());
    let answer = open_feed().ask(move || MeetingQuery(key.clone()));
    let title = move || Some(t().dated_title(&answer.get()?.ok()??.item));
    view! { <p>{t().screening_of_meeting()} " " <a href=href>{title}</a> " · " <a href=router.link(Route::without_filters)>{t().all_documents()}</a></p> }.into_any()
}

/// No file is fetched before the user asks for it here.
#[component]
fn Run(scope: Memo<DocumentScope>, tally: Memo<Option<ScreeningTally>>) -> impl IntoView {
    let (open, State { screening: job, screening_copy, screening_progress, .. }) = (open_feed(), state());
    let due = Memo::new(move |_| tally.read().as_ref().map_or(0, |tally| count(tally, Reason::is_passing)));
    let is_ours = move || screening_copy.get() == Some(open.id());
    let start = move |_| {
        screening_progress.set(None);
        screening_copy.set(Some(open.id()));
        job.start(Screen { copy: open.id(), scope: scope.get() });
    };
    let failure = move || {
        let error = job.outcome().filter(|_| is_ours())?.as_ref().clone().err()?;
        Some(explanation(Tone::Bad, t().explain_store(&error), ()))
    };
    let offer = move || {
        view! {
            <div class="check-form" hidden=move || due.get() == 0>
                <button type="button" class="primary" on:click=start>{move || t().screen_now(due.get())}</button>
                <div><p class="detail">{t().screen_now_detail()}</p></div>
            </div>
        }
    };
    view! {
        <div class="screening-run">
            <Show when=move || job.is_busy() && is_ours() fallback=offer>
                {progress_row(screening_progress.into(), |done, total| t().screening_progress(done, total), move || job.stop())}
            </Show>
            {failure}
        </div>
    }
}

fn line(document: ScreenedDocument) -> AnyView {
    let ScreenedDocument { key, title, link, screening, failure, sha256, is_harmless, .. } = document;
    let (open, refusal, title) =
        (open_feed(), RwSignal::new(None::<ScreenError>), title.unwrap_or_else(|| t().resource(&key)));
    let location = state().router.current().for_location(&key).href();
    let mark = move |_| {
        let request =
            MarkHarmless { copy: open.id(), key: key.clone(), sha256: sha256.clone(), is_harmless: !is_harmless };
        let reply = worker::call(request).reply();
        spawn_local(async move { _ = refusal.try_set(reply.await.err()) });
    };
    let actions = (screening.state() == DocumentState::Flagged).then(|| {
        let caption = if is_harmless { t().mark_not_harmless() } else { t().screened_harmless() };
        view! {
            <div class="actions">
                <button type="button" class="small" aria-label=format!("{caption}: {title}") on:click=mark>{caption.clone()}</button>
                <a href=location>{t().locate()}</a>
            </div>
        }
    });
    view! {
        <li>
            <p class="item-title">
                <strong>{title.clone()}</strong> " " {screening_badge(screening.state(), is_harmless)} " "
                {link.as_deref().map(|link| source_link(t().file(), &title, link))}
            </p>
            {screening_details(&screening, failure.as_ref(), link.as_deref())}
            {actions}
            {move || refusal.get().map(|error| explanation(Tone::Bad, t().explain_screen(&error), ()))}
        </li>
    }
    .into_any()
}
