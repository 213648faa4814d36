//! One trace: per feed and per place, in time, and to take away.

use std::sync::Arc;

use leptos::prelude::*;
use ori_engine::chain::{Event, EventKind, Hop, Place, PlaceResult, State, Trace};
use ori_report::trace as report;
use ori_text::{Explanation, feed_name};

use super::parts::{chart, tone_of};
use crate::state::t;
use crate::widgets::{Tone, breaking_at_dots, download_button, letter, outside_link};

pub fn evidence(trace: Trace, earlier: Vec<Trace>) -> AnyView {
    let Explanation { cause, advice } = t().explain_conclusion(trace.conclusion());
    let headings = Place::ALL.map(|place| view! { <th scope="col">{t().place(place)}</th> });
    view! {
        <h3 class=format!("headline signed {}", tone_of(trace.conclusion()).class())>{cause}</h3>
        <p class="intro">{advice} " " {t().trace_moment(t().date_time(trace.at))}</p>
        <p>{t().traced_organisation(&trace)} " · " {t().origin(&trace)}</p>
        <table class="stacking places" aria-label=t().evidence_places()>
            <thead><tr><th scope="col">{t().feed()}</th>{headings}</tr></thead>
            <tbody>{(0..trace.hops.len()).map(|index| hop_row(&trace, index)).collect_view()}</tbody>
        </table>
        <p class="detail">{t().trace_limit()}</p>
        <div class="columns">
            {chart(t().trace_public(), t().trace_public_detail(), report::public_period_bars(&trace, t()))}
            <section>
                <h3 id="timeline">{t().trace_timeline()}</h3>
                <ol class="timeline" aria-labelledby="timeline">{trace.timeline().into_iter().map(event_item).collect_view()}</ol>
            </section>
        </div>
        {take_away(Arc::new((trace, earlier)))}
    }
    .into_any()
}

fn hop_row(trace: &Trace, index: usize) -> AnyView {
    let hop = &trace.hops[index];
    let cell = |(place, result): (Place, &PlaceResult)| {
        let tone = match result.state {
            _ if trace.is_wrongly_held(result) => Tone::Bad,
            State::Present | State::Pending => Tone::Warning,
            State::Unchecked => Tone::Plain,
            State::Gone => Tone::Good,
        };
        view! {
            <td data-label=t().place(place)>
                <strong class=format!("signed {}", tone.class())>{t().place_result(result)}</strong>
                <span class="detail">{t().place_reason(&result.reason)}</span>
            </td>
        }
    };
    view! {
        <tr>
            <th scope="row">{breaking_at_dots(&feed_name(&hop.feed_url))}<span class="detail">{t().hop_story(trace, index)}</span></th>
            {hop.places().map(cell).collect_view()}
        </tr>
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
    let request = |(hop, text): (&Hop, _)| {
        let title = t().request_to(feed_name(&hop.feed_url));
        let recipient = match &hop.contact {
            Some(address) => view! { {t().letter_to()} " " {outside_link(address)} }.into_any(),
            None => t().letter_no_contact().into_any(),
        };
        view! { <details><summary>{title.clone()}</summary><p>{recipient}</p>{letter(title, text)}</details> }
    };
    view! {
        <section class="take-away">
            <h3>{t().take_away()}</h3>
            <div class="actions">
                {download(t().download_report(), "html", |trace, earlier| report::html(trace, earlier, t()))}
                {download(t().download_report_json(), "json", |trace, earlier| format!("{:#}\n", report::json(trace, earlier, t())))}
            </div>
            {report::requests(&traces.0, t()).into_iter().map(request).collect_view()}
        </section>
    }
    .into_any()
}
