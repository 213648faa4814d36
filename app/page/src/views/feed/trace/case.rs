//! One case: how it stands per holder, the requests, and the fact sheet. And the list of cases.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::StoreError;
use ori_engine::case::{Case, Holder, Stage};
use ori_engine::chain::{Scope, TraceError};
use ori_engine::query::{CasesQuery, TracesQuery};
use ori_feed::Key;
use ori_messages::{CloseCase, OpenCase};
use ori_page_logic::{Route, Tab};

use super::case_facts::FactsForm;
use super::evidence::request;
use super::form::{ScopeFields, refusal};
use crate::job::JobSlot;
use crate::open_feed::open_feed;
use crate::state::{clock, state, t};
use crate::widgets::{Tone, answer_state, badge, breaking_at_dots, download_button, explanation, fact, job_state};
use crate::worker;

type CaseJob = JobSlot<Result<Case, TraceError>>;

fn tone(stage: Stage) -> Tone {
    Tone::of_grade(stage.grade())
}

fn progress(job: CaseJob) -> AnyView {
    let failure = move || Some(refusal(job.outcome()?.as_ref().as_ref().err()?, Route::for_case));
    view! { {job_state(job, t().trace_busy().into())} {failure} }.into_any()
}

#[component]
pub fn CaseList() -> impl IntoView {
    let open = open_feed();
    let answer = open.ask(move || CasesQuery { organisation: open.organisation.get() });
    let line = |case: Case| {
        let reference = case.facts.reference.as_ref().map(|reference| format!(" · {reference}"));
        view! {
            <li>
                <a class="address" href=state().router.current().for_case(&case.key).href()>{t().resource(&case.key)}</a>
                " " {badge(tone(case.stage), t().stage(case.stage))}
                <span class="detail address">{t().traced_organisation(&case.key, &case.organisation_name)} " · " {t().date(case.opened_at)} {reference}</span>
            </li>
        }
    };
    move || {
        let cases = answer.get()?.ok().filter(|cases| !cases.is_empty())?;
        Some(view! {
            <section aria-labelledby="cases">
                <h2 id="cases">{t().cases()}</h2>
                <p class="intro">{t().cases_intro()}</p>
                <ul class="choices narrow">{cases.into_iter().map(line).collect_view()}</ul>
            </section>
        })
    }
}

/// Leads to the resource's case, and opens one if it has none. `also` has the feeds that the user added.
pub fn case_button(key: Key, also: Vec<String>) -> AnyView {
    let (open, router, job, key) = (open_feed(), state().router, CaseJob::new(), StoredValue::new(key));
    let answer = open.ask(CasesQuery::default);
    let has_case = Memo::new(move |_| {
        answer.get().and_then(Result::ok).is_some_and(|cases| cases.iter().any(|case| case.key == *key.read_value()))
    });
    Effect::new(move || {
        if let Some(Ok(case)) = job.outcome().as_deref() {
            router.go(router.current().for_case(&case.key));
        }
    });
    let scope = StoredValue::new(Scope { also, ..Scope::default() });
    let start = move |_| job.start(OpenCase { copy: open.id(), key: key.get_value(), scope: scope.get_value() });
    let button = move || view! { <button type="button" class="primary" on:click=start>{t().case_open()}</button> };
    view! {
        <div class="actions">
            <Show when=move || has_case.get() && !job.is_busy() fallback=button>
                <a class="button" href=router.link(move |route| route.for_case(&key.read_value()))>{t().case_see()}</a>
            </Show>
            <span class="detail">{t().cases_intro()}</span>
        </div>
        {progress(job)}
    }
    .into_any()
}

#[component]
pub fn CaseView(key: Key) -> impl IntoView {
    let (open, router, job, fields) = (open_feed(), state().router, CaseJob::new(), ScopeFields::default());
    let (title, key) = (t().case_title(t().resource(&key)), StoredValue::new(key));
    let (answer, traces) = (open.ask(CasesQuery::default), open.ask(move || TracesQuery(key.get_value())));
    let case = Memo::new(move |_| answer.get()?.ok()?.into_iter().find(|case| case.key == *key.read_value()));
    let latest = Memo::new(move |_| traces.get()?.ok()?.traces.into_iter().next());
    let is_open = Memo::new(move |_| case.read().as_ref().map(|case| case.stage.is_open()));
    let look = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        job.start(OpenCase { copy: open.id(), key: key.get_value(), scope: fields.scope() });
    };
    let close_error = RwSignal::new(None::<StoreError>);
    let close = move |_| {
        let sent = worker::call(CloseCase(open.id(), key.get_value()));
        spawn_local(async move { drop(close_error.try_set(sent.reply().await.err())) });
    };
    let caption = move || match case.read().as_ref().map(|case| case.stage) {
        None => t().case_open(),
        Some(Stage::ClosedByUser) => t().case_reopen(),
        Some(_) => t().locate_again(),
    };
    // Apart from the case, so that a look that changes nothing leaves an unfolded request alone.
    let letters = Memo::new(move |_| {
        let (case, stored) = (case.get().filter(|case| case.stage.is_open())?, traces.get().and_then(Result::ok));
        let requests = ori_report::case::requests(&case, stored.as_ref(), t());
        Some(Vec::from_iter(requests.into_iter().map(|(to, letter)| (to.name, to.contact.map(str::to_owned), letter))))
    });
    let requests = move || {
        let letters = letters.get().filter(|letters| !letters.is_empty())?;
        let letters = letters.into_iter().map(|(name, contact, letter)| request(name, contact.as_deref(), letter));
        Some(view! {
            <section class="take-away"><h3>{t().case_requests()}</h3><p class="detail">{t().case_requests_detail()}</p>{letters.collect_view()}</section>
        })
    };
    let fact_sheet = download_button(t().fact_sheet_download(), format!("{}.html", t().fact_sheet()), move || {
        let sheet = case.get_untracked().map(|case| ori_report::case::fact_sheet(&case, clock(), t()));
        (key.read_value().to_string(), sheet.unwrap_or_default())
    });
    let evidence =
        move || match case.read().as_ref().is_some_and(|case| case.whereabouts.is_empty()) && latest.read().is_some() {
            true => router.route().for_trace(&key.read_value()).href(),
            false => router.route().for_location(&key.read_value()).href(),
        };
    let is_absent = move || answer.read().as_ref().is_some_and(Result::is_ok) && is_open.get().is_none();
    view! {
        <p class="back"><a href=router.link(|route| route.for_tab(Tab::Trace))>{t().back_to_tracing()}</a></p>
        <h2 class="record-title">{title}</h2>
        <form class="trace-again" on:submit=look>
            <button type="submit">{caption}</button>
            <Show when=move || is_open.get() == Some(true)><button type="button" on:click=close>{t().case_close()}</button></Show>
            {fields.view(true)}
        </form>
        {answer_state(answer)} {progress(job)}
        {move || close_error.get().map(|error| explanation(Tone::Bad, t().explain_store(&error), ()))}
        <Show when=is_absent><p>{t().case_absent()}</p></Show>
        <div aria-live="polite">{move || case.get().map(|case| view! { <h3 class=format!("headline signed {}", tone(case.stage).class())>{t().stage(case.stage)}</h3> })}</div>
        {requests}
        {move || case.get().map(standing)}
        <div class="actions" hidden=move || is_open.get().is_none()>{fact_sheet} <a href=evidence>{t().case_see_trace()}</a></div>
        <Show when=move || is_open.get().is_some()><FactsForm case /></Show>
    }
}

fn standing(case: Case) -> AnyView {
    let facts =
        |facts: Vec<(String, String)>| facts.into_iter().map(|(label, value)| fact(label, value)).collect_view();
    let holder = |holder: &Holder| {
        view! {
            <section class="card">
                <h4>{breaking_at_dots(&t().holder(holder))}</h4>
                <dl class="facts">{facts(t().holder_facts(&case, holder))}</dl>
            </section>
        }
    };
    let remark = match case.stage {
        Stage::GoneWhereChecked => Some(t().fact_sheet_partly()),
        stage => stage.is_open().then(|| t().cases_intro()),
    };
    view! {
        {remark.map(|words| view! { <p class="intro">{words}</p> })}
        <dl class="facts narrow address">{facts(t().case_summary(&case))}</dl>
        <h3>{t().case_holders()}</h3>
        <div class="cards holders">{case.holders.iter().map(holder).collect_view()}</div>
    }
    .into_any()
}
