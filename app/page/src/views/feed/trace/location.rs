//! Where a resource is now, before anyone retracts it.

use std::sync::Arc;

use leptos::prelude::*;
use ori_engine::chain::{Location, PlaceResult, State, TraceError};
use ori_feed::Key;
use ori_messages::Locate;
use ori_page_logic::{Route, Tab};
use ori_report::trace as report;
use ori_text::Lang;

use super::case::case_button;
use super::form::{ScopeFields, refusal};
use super::parts::places_table;
use crate::job::JobSlot;
use crate::open_feed::open_feed;
use crate::state::{state, t};
use crate::widgets::{Tone, download_button, gaps_notice, job_state};

pub type LocateJob = JobSlot<Result<Location, TraceError>>;

#[component]
pub fn LocationView(key: Key) -> impl IntoView {
    let (open, job, fields) = (open_feed(), LocateJob::new(), ScopeFields::default());
    let (title, id) = (t().locate_title(t().resource(&key)), StoredValue::new(key.to_string()));
    let start = move || job.start(Locate { copy: open.id(), resource: id.get_value(), scope: fields.scope() });
    start();
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        start();
    };
    view! {
        <p class="back"><a href=state().router.link(|route| route.for_tab(Tab::Trace))>{t().back_to_tracing()}</a></p>
        <h2 class="record-title">{title}</h2>
        <form class="trace-again" on:submit=submit>
            <button type="submit">{t().locate_again()}</button>
            {fields.view(true)}
        </form>
        {location_outcome(job)}
    }
}

pub fn location_outcome(job: LocateJob) -> AnyView {
    let outcome = move || {
        job.outcome()
            .map(|outcome| outcome.as_ref().clone().map_or_else(|error| refusal(&error, Route::for_location), found))
    };
    view! { {job_state(job, t().trace_busy().into())} {outcome} }.into_any()
}

fn found(location: Location) -> AnyView {
    let location = Arc::new(location);
    let download = |caption, extension: &str, write: fn(&Location) -> String| {
        let location = Arc::clone(&location);
        download_button(caption, format!("{}.{extension}", t().trace()), move || {
            (location.key.to_string(), write(&location))
        })
    };
    // Being there is no fault, and not being there no merit.
    let tone = |result: &PlaceResult| if result.state <= State::Pending { Tone::Warning } else { Tone::Plain };
    view! {
        <h3 class="headline">{t().location_verdict(&location)}</h3>
        <p class="intro">{t().locate_detail()} " " {t().locate_moment(t().date_time(location.at))}</p>
        <p>{t().resource(&location.key)} " · " {t().traced_organisation(&location.key, &location.organisation_name)}</p>
        {gaps_notice(&location.verdict())}
        {places_table(&location.hops, Lang::located, tone)}
        {location.holders().next().map(|_| case_button(location.key.clone(), location.basis.also.clone()))}
        <div class="actions">
            {download(t().download_report(), "html", |location| report::location_html(location, t()))}
            {download(t().download_report_json(), "json", |location| format!("{:#}\n", report::location_json(location, t())))}
        </div>
    }
    .into_any()
}
