//! Traces on a terminal. The verdict comes last, where it stays on the screen.

use ori_engine::chain::{Hop, Location, PeriodTrace, Trace};
use ori_engine::check::printable;
use ori_report::trace::{Bar, PlaceWords, delay, delay_bars, public_period_bars, time_public};
use ori_text::{Explanation, Lang, feed_name};

use crate::output::{Heading, facts, table, wrapped};

pub fn trace(trace: &Trace, earlier: &[Trace], lang: Lang, width: Option<u16>) -> String {
    let wrap = |text: String| wrapped(&text, width.unwrap_or(u16::MAX));
    let organisation = lang.traced_organisation(&trace.key, &trace.organisation_name);
    let mut paragraphs = vec![wrap(format!("{} · {organisation}\n{}", lang.resource(&trace.key), lang.origin(trace)))];
    paragraphs.extend(hops(&trace.hops, Lang::traced, lang, width));
    let events = trace.timeline().into_iter().map(|(hop, event)| {
        (lang.event_moment(event), format!("{} · {}", lang.event(event), feed_name(&hop.feed_url)))
    });
    let results = earlier.iter().map(|trace| (lang.date_time(trace.at), lang.conclusion(trace.conclusion())));
    paragraphs.extend(listed(lang.trace_timeline(), events, width));
    paragraphs.extend(listed(lang.trace_public(), public_period_bars(trace, lang).into_iter().map(figures), width));
    let other = |other: &Trace| {
        let outcome = [lang.origin(other), lang.conclusion(other.conclusion()) + ".", lang.debtors(other)].join(" ");
        (lang.date(other.retraction.at), outcome.trim_end().to_owned())
    };
    paragraphs.extend(listed(lang.trace_others(), trace.others.iter().map(other), width));
    paragraphs.extend(listed(lang.evidence_earlier(), results, width));
    let Explanation { cause, advice } = lang.explain_outcome(trace);
    let closing = [format!("{cause}. {advice}")].into_iter().chain(lang.gaps(&trace.verdict()));
    let closing = Vec::from_iter(closing.chain(lang.remembered(trace)).chain([lang.trace_limit()]));
    paragraphs.push(wrap(closing.join("\n")));
    paragraphs.join("\n\n")
}

pub fn location(location: &Location, lang: Lang, width: Option<u16>) -> String {
    let wrap = |text: String| wrapped(&text, width.unwrap_or(u16::MAX));
    let organisation = lang.traced_organisation(&location.key, &location.organisation_name);
    let mut paragraphs = vec![wrap(format!("{} · {organisation}", lang.resource(&location.key)))];
    paragraphs.extend(hops(&location.hops, Lang::located, lang, width));
    let closing = [lang.location_verdict(location)].into_iter().chain(lang.gaps(&location.verdict()));
    paragraphs.push(wrap(Vec::from_iter(closing.chain([lang.trace_limit()])).join("\n")));
    paragraphs.join("\n\n")
}

/// A paragraph for each.
fn hops(hops: &[Hop], words: PlaceWords, lang: Lang, width: Option<u16>) -> Vec<String> {
    let paragraph = |(index, hop): (usize, &Hop)| {
        let places = hop.places().map(|(place, result)| {
            let (state, reason) = words(lang, result);
            (format!("  {}", lang.place(place)), format!("{state}. {reason}"))
        });
        let heading = format!("{}: {}", feed_name(&hop.feed_url), lang.hop_story(hops, index));
        format!("{}\n{}", wrapped(&heading, width.unwrap_or(u16::MAX)), facts(places.collect(), width))
    };
    hops.iter().enumerate().map(paragraph).collect()
}

pub fn period(period: &PeriodTrace, lang: Lang, width: Option<u16>) -> String {
    let headings = [
        Heading::Word(lang.key()),
        Heading::Word(lang.when()),
        Heading::Prose(lang.period_trace_outcome()),
        Heading::Prose(lang.span_public()),
        Heading::Prose(lang.span_delay()),
        Heading::Prose(lang.period_trace_where()),
    ];
    let row = |trace: &Trace| {
        vec![
            printable(&trace.key.to_string()),
            lang.date(trace.retraction.at),
            lang.conclusion(trace.conclusion()),
            time_public(trace).1.words(lang),
            delay(trace).map(|delay| delay.words(lang)).unwrap_or_default(),
            lang.debtors(trace),
        ]
    };
    let rows: Vec<_> = period.traces.iter().map(row).collect();
    let list = (!rows.is_empty()).then(|| table(&headings, &rows, width));
    let delays = listed(lang.period_trace_delays(), delay_bars(period, lang).into_iter().map(figures), width);
    let scope = [lang.traced_period(&period.filter)].into_iter().chain(period.organisations.iter().map(Lang::chosen));
    let closing = [Vec::from_iter(scope).join(" · ")]
        .into_iter()
        .chain(lang.gaps(&period.verdict()))
        .chain([lang.period_trace_verdict(period)]);
    let closing = wrapped(&closing.collect::<Vec<_>>().join("\n"), width.unwrap_or(u16::MAX));
    list.into_iter().chain(delays).chain([closing]).collect::<Vec<_>>().join("\n\n")
}

fn figures(bar: Bar) -> (String, String) {
    (bar.label, bar.value)
}

fn listed(title: String, lines: impl Iterator<Item = (String, String)>, width: Option<u16>) -> Option<String> {
    let lines: Vec<_> = lines.map(|(label, value)| (format!("  {label}"), value)).collect();
    (!lines.is_empty()).then(|| format!("{title}\n{}", facts(lines, width)))
}
