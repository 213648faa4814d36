//! One trace: per feed and per place, in time, and to take away.

use std::sync::Arc;

use leptos::prelude::*;
use ori_engine::chain::{Event, EventKind, Hop, PlaceResult, State, Trace};
use ori_report::{Letter, trace as report};
use ori_sheet::DUTCH_DELIMITER;
use ori_text::{Explanation, Lang, feed_name};

use super::case::case_button;
use super::dossier::dossier_button;
use super::parts::{chart, conclusion_badge, places_table};
use crate::state::t;
use crate::widgets::{Tone, download_button, gaps_notice, letter, outside_link};

/// It opens with the retraction that fared worst.
pub fn evidence(trace: Trace, earlier: Vec<Trace>) -> AnyView {
    let (traces, chosen) = (Arc::new((trace, earlier)), RwSignal::new(0));
    let choice = |(index, trace): (usize, &Trace)| {
        view! {
            <li>
                <button type="button" class="link" aria-current=move || (chosen.get() == index).then_some("true") on:click=move |_| chosen.set(index)>
                    {t().op(trace.retraction.op)} ", " {t().date_time(trace.retraction.at)}
                </button>
                " " {conclusion_badge(trace)}
            </li>
        }
    };
    let choices = (!traces.0.others.is_empty()).then(|| {
        let choices = traces.0.with_others().enumerate().map(choice).collect_view();
        view! { <section><h3>{t().trace_all_retractions()}</h3><ul class="choices narrow">{choices}</ul></section> }
    });
    let is_left = traces.0.with_others().any(|trace| !trace.conclusion().is_complete());
    let case = is_left.then(|| case_button(traces.0.key.clone(), traces.0.basis.also.clone()));
    let (remembered, shown) = (t().remembered(&traces.0), Arc::clone(&traces));
    view! {
        {choices}
        {move || shown.0.with_others().nth(chosen.get()).map(of_one_retraction)}
        {remembered.map(|words| view! { <p class="detail address">{words}</p> })}
        {case}
        {take_away(traces)}
    }
    .into_any()
}

fn of_one_retraction(trace: &Trace) -> AnyView {
    let (Explanation { cause, advice }, verdict) = (t().explain_outcome(trace), trace.verdict());
    let tone = |result: &PlaceResult| match result.state {
        _ if trace.is_wrongly_held(result) => Tone::Bad,
        State::Present | State::Pending => Tone::Warning,
        State::Unchecked => Tone::Plain,
        State::Gone => Tone::Good,
    };
    view! {
        <h3 class=format!("headline signed {}", Tone::of_verdict(&verdict).class())>{cause}</h3>
        <p class="intro">{advice} " " {t().trace_moment(t().date_time(trace.at))}</p>
        <p>{t().traced_organisation(&trace.key, &trace.organisation_name)} " · " {t().origin(trace)}</p>
        {gaps_notice(&verdict)}
        {places_table(&trace.hops, Lang::traced, tone)}
        <div class="columns">
            {chart(t().trace_public(), t().trace_public_detail(), report::public_period_bars(trace, t()))}
            <section>
                <h3 id="timeline">{t().trace_timeline()}</h3>
                <ol class="timeline" aria-labelledby="timeline">{trace.timeline().into_iter().map(event_item).collect_view()}</ol>
            </section>
        </div>
    }
    .into_any()
}

fn event_item((hop, event): (&Hop, &Event)) -> AnyView {
    view! {
        <li class:retracted=matches!(event.kind, EventKind::Retracted(_))>
            <span class="timeline-title"><strong>{t().event(event)}</strong> " · " {feed_name(&hop.feed_url)}</span>
            <span class="detail">{t().event_moment(event)}</span>
        </li>
    }
    .into_any()
}

fn take_away(traces: Arc<(Trace, Vec<Trace>)>) -> AnyView {
    let download = |caption, extension: &str, write: fn(&Trace, &[Trace]) -> String| {
        let traces = Arc::clone(&traces);
        download_button(caption, format!("{}.{extension}", t().trace()), move || {
            (traces.0.key.to_string(), write(&traces.0, &traces.1))
        })
    };
    let (own, for_contents) = (traces.0.clone(), Arc::clone(&traces));
    let (dossier, fingerprint) = dossier_button(
        move || vec![own.clone()],
        move |ledger| {
            let (trace, earlier) = &*for_contents;
            Some((trace.key.to_string(), report::dossier(trace, earlier, ledger, DUTCH_DELIMITER, t())))
        },
    );
    view! {
        <section class="take-away">
            <h3>{t().take_away()}</h3>
            <div class="actions">
                {download(t().download_report(), "html", |trace, earlier| report::html(trace, earlier, t()))}
                {download(t().download_report_json(), "json", |trace, earlier| format!("{:#}\n", report::json(trace, earlier, t())))}
                {dossier}
            </div>
            {fingerprint}
            {report::requests(&traces.0, t()).into_iter().map(|(to, text)| request(to.name, to.contact, text)).collect_view()}
        </section>
    }
    .into_any()
}

/// Folded, under the name of whom it is for.
pub fn request(name: String, contact: Option<&str>, text: Letter) -> AnyView {
    let title = t().request_to(name);
    let recipient = match contact {
        Some(address) => view! { {t().letter_to()} " " {outside_link(address)} }.into_any(),
        None => t().letter_no_contact().into_any(),
    };
    view! { <details><summary>{title.clone()}</summary><p>{recipient}</p>{letter(title, text)}</details> }.into_any()
}
