//! The report on a period: its totals, what went wrong, and briefly what did not. The evidence of each retraction is in
//! the file too, and is left out on paper.

use std::collections::BTreeMap;

use maud::{Markup, html};
use ori_engine::Gap;
use ori_engine::chain::{PeriodTrace, State, Trace};
use ori_engine::check::printable;
use ori_text::{Lang, feed_name};

use super::html::{chart, in_full};
use super::{delay_bars, spans};
use crate::VERSION;
use crate::gaps::gaps_html;
use crate::html::{document, grade_class, provenance, verdict};

/// With its place in the period, which its evidence has for an anchor.
type Numbered<'a> = (usize, &'a Trace);

pub fn period_trace_html(period: &PeriodTrace, name: &str, lang: Lang) -> String {
    let (passed, failed): (Vec<Numbered>, Vec<Numbered>) =
        period.traces.iter().enumerate().partition(|(_, trace)| trace.conclusion().is_complete());
    let organisation =
        |trace: &Trace| match period.organisations.iter().find(|chosen| chosen.code == trace.key.organisatiecode) {
            Some(chosen) => Lang::chosen(chosen),
            None => lang.traced_organisation(&trace.key, &trace.organisation_name),
        };
    let content = html! {
        dl.scope {
            @for (label, value) in lang.period_scope(period) { dt { (label) } dd { (value) } }
            (provenance(period.at, VERSION, lang))
        }
        (verdict(&period.verdict(), lang.period_trace_verdict(period)))
        (gaps_html(&period.verdict(), lang))
        (totals(period, lang.organisation(), period.organisations.iter().map(Lang::chosen).collect(), organisation, lang))
        (totals(period, lang.reason_label(), Vec::new(), |trace| lang.reason(trace.retraction.reason), lang))
        @if !failed.is_empty() { h2 { (lang.report_failed(failed.len())) } }
        @for trace in failed { (failure(trace, lang)) }
        @if !passed.is_empty() { h2 { (lang.report_passed(passed.len())) } }
        @for group in by_conclusion(passed) { (briefly(&group, lang)) }
        (chart(lang.period_trace_delays(), lang.period_trace_delays_detail(), delay_bars(period, lang)))
        @if !period.traces.is_empty() {
            p.on-paper { (lang.report_evidence_in_file()) }
            div.on-screen {
                h2 { (lang.report_evidence()) }
                p.small { (lang.evidence_requests_detail()) }
                @for (index, trace) in period.traces.iter().enumerate() {
                    details {
                        summary { (lang.resource(&trace.key)) ": " (lang.conclusion(trace.conclusion())) }
                        div id={ "trace-" (index) } { (in_full(trace, lang)) }
                    }
                }
            }
        }
        p.small { (lang.trace_limit()) " " (lang.evidence_disclaimer()) }
    };
    document(&lang.evidence_period_title(printable(name)), content, lang)
}

/// The groups in `named` get a row even without a retraction, unless one may have gone unseen.
fn totals(
    period: &PeriodTrace,
    heading: String,
    named: Vec<String>,
    group_of: impl Fn(&Trace) -> String,
    lang: Lang,
) -> Markup {
    let is_whole = !period.verdict().gaps().iter().any(Gap::is_decisive);
    let mut groups = BTreeMap::from_iter(named.into_iter().filter(|_| is_whole).map(|name| (name, (0_u32, 0_u32))));
    for trace in &period.traces {
        let (all, failed) = groups.entry(group_of(trace)).or_default();
        *all += 1;
        *failed += u32::from(!trace.conclusion().is_complete());
    }
    let (troubled, others): (Vec<_>, Vec<_>) = groups.iter().partition(|(_, (_, failed))| *failed > 0);
    html! {
        @if !groups.is_empty() {
            table {
                thead { tr { th { (heading) } th.number { (lang.retractions()) } th.number { (lang.report_not_complete()) } } }
                tbody { @for (name, (all, failed)) in troubled.into_iter().chain(others) {
                    tr { td { (name) } td.number { (lang.number(*all)) } td.number.present[*failed > 0] { (lang.number(*failed)) } }
                } }
            }
        }
    }
}

fn link((index, trace): Numbered, lang: Lang) -> Markup {
    html! { a href={ "#trace-" (index) } { (lang.resource(&trace.key)) } }
}

fn failure(numbered @ (_, trace): Numbered, lang: Lang) -> Markup {
    let debtors = lang.debtors(trace);
    html! {
        section class=(grade_class(&trace.verdict())) {
            h3 { (link(numbered, lang)) ": " (lang.conclusion(trace.conclusion())) }
            p {
                (lang.traced_organisation(&trace.key, &trace.organisation_name)) ". " (lang.origin(trace))
                " " (spans::in_words(trace, lang))
                @if !debtors.is_empty() { " " strong { (lang.period_trace_where()) ": " (debtors) } }
            }
            ul {
                @for hop in &trace.hops {
                    @let held = hop.places().filter(|(_, result)| trace.is_wrongly_held(result) || result.state == State::Pending);
                    @let places = Vec::from_iter(held.map(|(place, _)| lang.place(place).to_lowercase()));
                    @if !places.is_empty() { li { (lang.report_still_in(feed_name(&hop.feed_url), places.join(", "))) } }
                }
                @for gap in trace.verdict().gaps().iter().filter(|gap| gap.is_decisive()) { li { (lang.gap(gap)) } }
            }
        }
    }
}

fn by_conclusion(traces: Vec<Numbered>) -> impl Iterator<Item = Vec<Numbered>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    traces.into_iter().for_each(|numbered| groups.entry(numbered.1.conclusion()).or_default().push(numbered));
    groups.into_values()
}

/// They share their conclusion.
fn briefly(traces: &[Numbered], lang: Lang) -> Markup {
    html! {
        h3.reason { (lang.conclusion(traces[0].1.conclusion())) " (" (traces.len()) ")" }
        ul.brief { @for numbered @ (_, trace) in traces {
            li { (link(*numbered, lang)) " " span.small { (printable(&trace.key.organisatiecode)) ", " (lang.date(trace.retraction.at)) span.on-screen { ". " (spans::in_words(trace, lang)) } } }
        } }
    }
}
