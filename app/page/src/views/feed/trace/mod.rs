//! Trace: the way into one retraction or into a period, and what was found.

mod case;
mod case_facts;
mod dossier;
mod evidence;
mod form;
mod location;
mod parts;
mod period;

use leptos::prelude::*;
use ori_engine::chain::{Scope, Trace, TraceError};
use ori_engine::query::TracesQuery;
use ori_feed::Key;
use ori_messages::{Locate, TraceOne};
use ori_page_logic::{Param, Route, Tab};

use self::case::{CaseList, CaseView};
use self::evidence::evidence;
use self::form::{ScopeFields, refusal};
use self::location::{LocateJob, LocationView, location_outcome};
use self::parts::conclusion_badge;
use self::period::PeriodSection;
use crate::job::JobSlot;
use crate::open_feed::open_feed;
use crate::state::{state, t};
use crate::widgets::{answer_state, job_state};

const LOCATE_BUTTON: &str = "locate";

type TraceJob = JobSlot<Result<Trace, TraceError>>;

#[component]
pub fn TraceView() -> impl IntoView {
    let router = state().router;
    let key = Memo::new(move |_| router.route().key());
    let is_for_location = Memo::new(move |_| router.route().is_for_location());
    let is_for_case = Memo::new(move |_| router.route().is_for_case());
    move || match key.get() {
        Some(key) if is_for_case.get() => view! { <CaseView key /> }.into_any(),
        Some(key) if is_for_location.get() => view! { <LocationView key /> }.into_any(),
        Some(key) => view! { <Results key /> }.into_any(),
        None => view! { <CaseList /><Lookup /><PeriodSection /> }.into_any(),
    }
}

fn progress(job: TraceJob) -> AnyView {
    let failure = move || {
        job.outcome().and_then(|outcome| outcome.as_ref().as_ref().err().map(|error| refusal(error, Route::for_trace)))
    };
    view! { {job_state(job, t().trace_busy().into())} {failure} }.into_any()
}

/// A result is stored under the key that this feed has, and that is where it is shown.
fn show_when_done(job: TraceJob) {
    let router = state().router;
    Effect::new(move || {
        if let Some(Ok(trace)) = job.outcome().as_deref() {
            let route = router.current().for_trace(&trace.key);
            if router.current().get(Param::Key).is_some() { router.replace(route) } else { router.go(route) }
        }
    });
}

#[component]
fn Lookup() -> impl IntoView {
    // Kept out of the route, since a pasted link may tell what the document was.
    let (open, job, typed, fields) =
        (open_feed(), TraceJob::new(), RwSignal::new(String::new()), ScopeFields::default());
    let locating = LocateJob::new();
    show_when_done(job);
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let (copy, resource, scope) = (open.id(), typed.get(), fields.scope());
        job.clear();
        locating.clear();
        if event.submitter().is_some_and(|button| button.id() == LOCATE_BUTTON) {
            locating.start(Locate { copy, resource, scope });
        } else {
            job.start(TraceOne { copy, resource, scope });
        }
    };
    view! {
        <h2>{t().trace_one()}</h2>
        <p class="intro">{t().trace_intro()}</p>
        <form class="narrow" on:submit=submit>
            <label for="trace-id">{t().trace_label()}</label>
            <div class="joined">
                <input id="trace-id" type="text" required pattern=".*\\S.*" autocomplete="off" spellcheck="false" bind:value=typed />
                <button type="submit" class="primary">{t().trace()}</button>
            </div>
            <div class="actions"><button type="submit" id=LOCATE_BUTTON>{t().locate()}</button></div>
            {fields.view(true)}
        </form>
        {progress(job)} {location_outcome(locating)}
    }
}

#[component]
fn Results(key: Key) -> impl IntoView {
    let (open, job, fields) = (open_feed(), TraceJob::new(), ScopeFields::default());
    let (title, id) = (t().resource(&key), StoredValue::new(key.to_string()));
    let answer = open.ask(move || TracesQuery(key.clone()));
    let stored = Memo::new(move |_| answer.get().and_then(Result::ok));
    let traces = Memo::new(move |_| stored.get().map(|stored| stored.traces));
    let is_due = Memo::new(move |_| stored.read().as_ref().is_some_and(|stored| stored.is_due));
    let chosen = RwSignal::new(0);
    let start = move |scope| {
        chosen.set(0);
        job.start(TraceOne { copy: open.id(), resource: id.get_value(), scope });
    };
    show_when_done(job);
    Effect::new(move || {
        if is_due.get() && !untrack(|| job.is_busy()) {
            start(Scope::default());
        }
    });
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        start(fields.scope());
    };
    let shown = move || {
        // The verdict of an earlier retraction says nothing of a new one.
        let traces = traces.get().filter(|_| chosen.get() > 0 || !is_due.get())?;
        let (trace, earlier) = traces.get(chosen.get()..)?.split_first()?;
        let notice = (chosen.get() > 0).then(|| view! { <p class="provisional">{t().trace_is_earlier()}</p> });
        Some(view! { {notice} {evidence(trace.clone(), earlier.to_vec())} })
    };
    let result = move |(index, trace): (usize, &Trace)| {
        view! {
            <li>
                <button type="button" class="link" aria-current=move || (chosen.get() == index).then_some("true") on:click=move |_| {
                    chosen.set(index);
                    window().scroll_to_with_x_and_y(0.0, 0.0);
                }>{t().date_time(trace.at)}</button>
                " " {conclusion_badge(trace)}
            </li>
        }
    };
    let all = move || {
        let list = traces.get().filter(|traces| traces.len() > 1)?.iter().enumerate().map(result).collect_view();
        Some(view! { <section><h3>{t().trace_results()}</h3><ul class="choices narrow">{list}</ul></section> })
    };
    view! {
        <p class="back"><a href=state().router.link(|route| route.for_tab(Tab::Trace))>{t().back_to_tracing()}</a></p>
        <h2 class="record-title">{title}</h2>
        <form class="trace-again" on:submit=submit>
            <button type="submit">{t().trace_again()}</button>
            {fields.view(true)}
        </form>
        {answer_state(answer)} {progress(job)} {shown} {all}
    }
}
