//! The evidence for people: one file, without script or anything to load.

use maud::{Markup, html};
use ori_engine::chain::{PeriodTrace, PlaceResult, Request, State, Target, Trace};
use ori_engine::check::printable;
use ori_engine::query::Filter;
use ori_text::{Lang, feed_name, rfc3339};

use super::{Bar, delay_bars, public_period_bars};
use crate::VERSION;
use crate::html::{document, provenance};

pub fn html(trace: &Trace, earlier: &[Trace], lang: Lang) -> String {
    let content = html! {
        (summary(trace, lang))
        h2 { (lang.evidence_places()) }
        (places(trace, lang))
        h2 { (lang.trace_timeline()) }
        dl {
            @for (hop, event) in trace.timeline() {
                dt { (lang.event_moment(event)) } dd { (lang.event(event)) " · " (feed_name(&hop.feed_url)) }
            }
        }
        (chart(lang.trace_public(), lang.trace_public_detail(), public_period_bars(trace, lang)))
        h2 { (lang.evidence_requests()) }
        p.small { (lang.evidence_requests_detail()) }
        (requests(trace, lang))
        @if !earlier.is_empty() { h2 { (lang.evidence_earlier()) } }
        @for trace in earlier { section { (summary(trace, lang)) (places(trace, lang)) (requests(trace, lang)) } }
        p.small { (lang.trace_limit()) " " (lang.evidence_disclaimer()) }
    };
    document(&lang.evidence_title(lang.resource(&trace.key)), content, lang)
}

pub fn period_trace_html(period: &PeriodTrace, name: &str, filter: &Filter, lang: Lang) -> String {
    let content = html! {
        p.verdict { (lang.period_trace_verdict(period)) }
        @for caveat in lang.period_trace_caveats(period) { p { (caveat) } }
        dl {
            @if let Some(code) = &filter.organisation { dt { (lang.organisation()) } dd { (code) } }
            @if let Some(from) = filter.stored_from { dt { (lang.from_date()) } dd { (lang.date(from)) } }
            @if let Some(until) = filter.stored_until { dt { (lang.to_date()) } dd { (lang.date(until - 1)) } }
            @if let Some(op) = filter.op { dt { (lang.operation()) } dd { (lang.op(op)) } }
            @if let Some(reason) = filter.reason { dt { (lang.reason_label()) } dd { (lang.reason(reason)) } }
            (provenance(period.at, VERSION, lang))
        }
        (chart(lang.period_trace_delays(), lang.period_trace_delays_detail(), delay_bars(period, lang)))
        @if !period.traces.is_empty() {
            h2 { (lang.retractions()) }
            ol {
                @for (index, trace) in period.traces.iter().enumerate() {
                    li { a href={ "#trace-" (index) } { (lang.resource(&trace.key)) } ": " (lang.conclusion(trace.conclusion())) }
                }
            }
            p.small { (lang.evidence_requests_detail()) }
        }
        @for (index, trace) in period.traces.iter().enumerate() {
            h2 id={ "trace-" (index) } { (lang.resource(&trace.key)) }
            (summary(trace, lang)) (places(trace, lang)) (requests(trace, lang))
        }
        p.small { (lang.trace_limit()) " " (lang.evidence_disclaimer()) }
    };
    document(&lang.evidence_period_title(printable(name)), content, lang)
}

fn summary(trace: &Trace, lang: Lang) -> Markup {
    let words = lang.explain_conclusion(trace.conclusion());
    html! {
        p.verdict { (words.cause) }
        p { (words.advice) " " (lang.origin(trace)) }
        dl {
            dt { (lang.key()) } dd { code { (printable(&trace.key.to_string())) } }
            dt { (lang.organisation()) } dd { (lang.traced_organisation(trace)) }
            (provenance(trace.at, &trace.version, lang))
        }
    }
}

fn places(trace: &Trace, lang: Lang) -> Markup {
    let class = |result: &PlaceResult| match result.state {
        _ if trace.is_wrongly_held(result) => "present",
        State::Gone => "gone",
        _ => "open",
    };
    html! {
        @for (index, hop) in trace.hops.iter().enumerate() {
            div.hop {
                h3 { (printable(&hop.feed_url)) }
                p {
                    (lang.hop_story(trace, index)) " "
                    @if let Some((at, number)) = hop.read { span.small { (lang.evidence_read(lang.date_time(at), number.to_string())) } }
                }
                dl {
                    @for (place, result) in hop.places() {
                        dt { (lang.place(place)) }
                        dd { strong class=(class(result)) { (lang.place_result(result)) "." } " " (lang.place_reason(&result.reason)) }
                    }
                }
            }
        }
    }
}

fn requests(trace: &Trace, lang: Lang) -> Markup {
    let line = |Request { target, at, status, sha256 }: &Request| {
        let target = match target {
            Target::Url(url) => printable(url),
            Target::File(file) => lang.evidence_file(hex::encode(file.sha256), file.host.as_str()),
        };
        let outcome = status
            .as_ref()
            .map_or_else(|failure| lang.explain_failure(failure).cause, |status| format!("HTTP {status}"));
        html! {
            li {
                (rfc3339(*at).unwrap_or_default()) " · " (outcome) " · " (target)
                @if let Some(hash) = sha256 { br; (lang.evidence_body(hex::encode(hash))) }
            }
        }
    };
    html! { ul.requests { @for request in &trace.requests { (line(request)) } } }
}

fn chart(title: String, legend: String, bars: Vec<Bar>) -> Markup {
    html! {
        @if !bars.is_empty() { h2 { (title) } p.small { (legend) } }
        @for Bar { label, value, start, split, end } in bars {
            p { strong { (label) } ": " (value) }
            div.bar {
                span style=(format!("margin-left:{start:.1}%;width:{:.1}%", split - start)) {}
                span style=(format!("width:{:.1}%", end - split)) {}
            }
        }
    }
}
