//! Tracing all the retractions of a period.

use leptos::prelude::*;
use ori_engine::chain::{PeriodProgress, PeriodTrace, Trace};
use ori_feed::Op;
use ori_messages::TracePeriod;
use ori_page_logic::Route;
use ori_report::lists::Table;
use ori_report::trace as report;
use ori_sheet::DUTCH_DELIMITER;

use super::super::filters::{OrganisationFilter, PeriodFilter, current_filter, op_filter, reason_filter};
use super::dossier::dossier_button;
use super::form::{ScopeFields, refusal};
use super::parts::{chart, conclusion_badge};
use crate::open_feed::open_feed;
use crate::state::{State, state, t};
use crate::widgets::{Tone, download_button, gaps_notice, job_state, moment, pager, table_export};

const PAGE_SIZE: u32 = 50;

#[component]
pub fn PeriodSection() -> impl IntoView {
    let (open, State { period: job, period_copy, period_trace_progress, .. }) = (open_feed(), state());
    let (filter, fields) = (current_filter(), ScopeFields::default());
    let is_reversed = move || filter.read().has_reversed_period();
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        if !is_reversed() {
            period_trace_progress.set(None);
            period_copy.set(Some(open.id()));
            job.start(TracePeriod { copy: open.id(), filter: filter.get(), scope: fields.scope() });
        }
    };
    let doing = Signal::derive(move || match period_trace_progress.get() {
        Some(PeriodProgress { organisations_done, organisations, traced }) => {
            t().period_trace_progress(organisations_done, organisations, traced)
        }
        None => t().trace_busy(),
    });
    let outcome = move || {
        job.outcome()
            .map(|outcome| outcome.as_ref().clone().map_or_else(|error| refusal(&error, Route::for_trace), found))
    };
    view! {
        <section>
            <h2>{t().period_trace_title()}</h2>
            <form on:submit=submit>
                <div class="filters">
                    <OrganisationFilter />
                    {reason_filter()}
                    {op_filter(&[Op::Delete, Op::Redact])}
                    <PeriodFilter />
                    <button type="submit">{t().period_trace_start()}</button>
                </div>
                {move || is_reversed().then(|| view! { <p class="signed warning" role="alert">{t().period_reversed()}</p> })}
                {fields.view(false)}
            </form>
            <Show when=move || period_copy.get() == Some(open.id())>{job_state(job, doing)} {outcome}</Show>
        </section>
    }
}

fn found(period: PeriodTrace) -> AnyView {
    let open = open_feed();
    let (tone, gaps) = (Tone::of_verdict(&period.verdict()), gaps_notice(&period.verdict()));
    let (verdict, delays) = (t().period_trace_verdict(&period), report::delay_bars(&period, t()));
    let selection = format!("{}. {}", t().traced_period(&period.filter), t().trace_moment(t().date_time(period.at)));
    let (page, count, period) = (RwSignal::new(1), period.traces.len() as u32, StoredValue::new(period));
    let rows = move || {
        period
            .read_value()
            .traces
            .iter()
            .skip(((page.get() - 1) * PAGE_SIZE) as usize)
            .take(PAGE_SIZE as usize)
            .map(row)
            .collect_view()
    };
    let download = move |caption, extension: &str, write: fn(&PeriodTrace, &str) -> String| {
        download_button(caption, format!("{}.{extension}", t().retractions()), move || {
            let name = open.name();
            let text = write(&period.read_value(), &name);
            (name, text)
        })
    };
    let table =
        move || period.try_with_value(|period| (open.name(), Table::new(report::COLUMNS, report::rows(period, t()))));
    let (dossier, fingerprint) = dossier_button(
        move || period.read_value().traces.clone(),
        move |ledger| {
            period.try_with_value(|period| {
                (open.name(), report::period_dossier(period, &open.name(), ledger, DUTCH_DELIMITER, t()))
            })
        },
    );
    view! {
        <h3 id="swept" class=format!("headline signed {}", tone.class())>{verdict}</h3>
        <p class="intro">{selection}</p>
        {gaps}
        {(count > 0).then(|| view! {
            <table class="stacking" aria-labelledby="swept">
                <thead>
                    <tr>{[t().what(), t().when(), t().period_trace_outcome(), t().span_public(), t().span_delay(), t().period_trace_where()].map(|title| view! { <th scope="col">{title}</th> })}</tr>
                </thead>
                <tbody>{rows}</tbody>
            </table>
        })}
        {pager(page.into(), Memo::new(move |_| Some(count)), PAGE_SIZE, move |next| page.set(next))}
        <div class="narrow">{chart(t().period_trace_delays(), t().period_trace_delays_detail(), delays)}</div>
        <section class="take-away">
            <h3>{t().take_away()}</h3>
            <div class="actions">
                {download(t().download_report(), "html", |period, name| report::period_trace_html(period, name, t()))}
                {download(t().download_report_json(), "json", |period, _| format!("{:#}\n", report::period_trace_json(period, t())))}
                {table_export(t().download_list(), t().trace(), true, table)}
                {dossier}
            </div>
            {fingerprint}
        </section>
    }
    .into_any()
}

fn row(trace: &Trace) -> AnyView {
    let delay = report::delay(trace).map(|delay| delay.words(t()));
    let debtors = t().debtors(trace);
    let label = (!debtors.is_empty()).then(|| t().period_trace_where());
    view! {
        <tr>
            <th scope="row">
                <a href=state().router.current().for_trace(&trace.key).href()>{t().resource(&trace.key)}</a>
                <span class="detail">{t().traced_organisation(&trace.key, &trace.organisation_name)}</span>
            </th>
            <td data-label=t().when()>
                {moment(Some(trace.retraction.at))}
                <span class="detail">{t().op(trace.retraction.op)} " · " {t().reason(trace.retraction.reason)}</span>
            </td>
            <td data-label=t().period_trace_outcome() class="prose">{conclusion_badge(trace)}</td>
            <td data-label=t().span_public()>{report::time_public(trace).1.words(t())}</td>
            <td data-label=delay.is_some().then(|| t().span_delay())>{delay.clone()}</td>
            <td data-label=label class="prose address">{debtors}</td>
        </tr>
    }
    .into_any()
}
