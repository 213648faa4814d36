//! The evidence for people: one file, without script or anything to load.

use maud::{Markup, html};
use ori_engine::chain::{Hop, Location, PlaceResult, Request, State, Target, Trace};
use ori_engine::check::printable;
use ori_text::{Lang, feed_name, rfc3339};

use super::{Bar, PlaceWords, public_period_bars};
use crate::VERSION;
use crate::gaps::gaps_html;
use crate::html::{document, provenance, verdict};

pub fn html(trace: &Trace, earlier: &[Trace], lang: Lang) -> String {
    let content = html! {
        (summary(trace, lang))
        @if !trace.others.is_empty() { p { (lang.trace_gravest(trace.others.len() + 1)) } }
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
        (requests(&trace.requests, lang))
        @if !trace.others.is_empty() { h2 { (lang.trace_others()) } }
        @for trace in &trace.others { section { (in_full(trace, lang)) } }
        @if !earlier.is_empty() { h2 { (lang.evidence_earlier()) } }
        @for trace in earlier.iter().flat_map(Trace::with_others) { section { (in_full(trace, lang)) } }
        p.small { (lang.trace_limit()) " " (lang.evidence_disclaimer()) }
    };
    document(&lang.evidence_title(lang.resource(&trace.key)), content, lang)
}

pub fn location_html(location: &Location, lang: Lang) -> String {
    let content = html! {
        dl.scope {
            dt { (lang.key()) } dd { code { (printable(&location.key.to_string())) } }
            dt { (lang.organisation()) } dd { (lang.traced_organisation(&location.key, &location.organisation_name)) }
            (provenance(location.at, VERSION, lang))
        }
        p.verdict { (lang.location_verdict(location)) }
        (gaps_html(&location.verdict(), lang))
        h2 { (lang.evidence_places()) }
        (hops(&location.hops, |_| "open", Lang::located, lang))
        h2 { (lang.evidence_requests()) }
        p.small { (lang.evidence_requests_detail()) }
        (requests(&location.requests, lang))
        p.small { (lang.trace_limit()) " " (lang.evidence_disclaimer()) }
    };
    document(&lang.locate_title(lang.resource(&location.key)), content, lang)
}

pub(super) fn in_full(trace: &Trace, lang: Lang) -> Markup {
    html! { (summary(trace, lang)) (places(trace, lang)) (requests(&trace.requests, lang)) }
}

fn summary(trace: &Trace, lang: Lang) -> Markup {
    let words = lang.explain_outcome(trace);
    html! {
        dl.scope {
            dt { (lang.key()) } dd { code { (printable(&trace.key.to_string())) } }
            dt { (lang.organisation()) } dd { (lang.traced_organisation(&trace.key, &trace.organisation_name)) }
            (provenance(trace.at, &trace.version, lang))
        }
        (verdict(&trace.verdict(), words.cause))
        p { (words.advice) " " (lang.origin(trace)) }
        (gaps_html(&trace.verdict(), lang))
    }
}

fn places(trace: &Trace, lang: Lang) -> Markup {
    let class = |result: &PlaceResult| match result.state {
        _ if trace.is_wrongly_held(result) => "present",
        State::Gone => "gone",
        _ => "open",
    };
    hops(&trace.hops, class, Lang::traced, lang)
}

fn hops(hops: &[Hop], class: impl Fn(&PlaceResult) -> &'static str, words: PlaceWords, lang: Lang) -> Markup {
    html! {
        @for (index, hop) in hops.iter().enumerate() {
            div.hop {
                h3 { (printable(&hop.feed_url)) }
                p {
                    (lang.hop_story(hops, index)) " "
                    @if let Some((at, number)) = hop.read { span.small { (lang.evidence_read(lang.date_time(at), number.to_string())) } }
                }
                dl {
                    @for (place, result) in hop.places() {
                        dt { (lang.place(place)) }
                        @let (state, reason) = words(lang, result);
                        dd { strong class=(class(result)) { (state) "." } " " (reason) }
                    }
                }
            }
        }
    }
}

fn requests(requests: &[Request], lang: Lang) -> Markup {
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
    html! { ul.requests { @for request in requests { (line(request)) } } }
}

pub(super) fn chart(title: String, legend: String, bars: Vec<Bar>) -> Markup {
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
