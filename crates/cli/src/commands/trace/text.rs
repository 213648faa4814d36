//! Traces on a terminal. The verdict comes last, where it stays on the screen.

use ori_engine::chain::{PeriodTrace, Trace};
use ori_engine::check::printable;
use ori_report::trace::{Bar, delay_bars, public_period_bars};
use ori_text::{Explanation, Lang, feed_name};

use crate::output::{Heading, facts, table, wrapped};

pub fn trace(trace: &Trace, earlier: &[Trace], lang: Lang, width: Option<u16>) -> String {
    let wrap = |text: String| wrapped(&text, width.unwrap_or(u16::MAX));
    let mut paragraphs = vec![wrap(format!(
        "{} · {}\n{}",
        lang.resource(&trace.key),
        lang.traced_organisation(trace),
        lang.origin(trace)
    ))];
    for (index, hop) in trace.hops.iter().enumerate() {
        let places = hop.places().map(|(place, result)| {
            (
                format!("  {}", lang.place(place)),
                format!("{}. {}", lang.place_result(result), lang.place_reason(&result.reason)),
            )
        });
        let heading = wrap(format!("{}: {}", feed_name(&hop.feed_url), lang.hop_story(trace, index)));
        paragraphs.push(format!("{heading}\n{}", facts(places.collect(), width)));
    }
    let events = trace.timeline().into_iter().map(|(hop, event)| {
        (lang.event_moment(event), format!("{} · {}", lang.event(event), feed_name(&hop.feed_url)))
    });
    let results = earlier.iter().map(|trace| (lang.date_time(trace.at), lang.conclusion(trace.conclusion())));
    paragraphs.extend(listed(lang.trace_timeline(), events, width));
    paragraphs.extend(listed(lang.trace_public(), public_period_bars(trace, lang).into_iter().map(figures), width));
    paragraphs.extend(listed(lang.evidence_earlier(), results, width));
    let Explanation { cause, advice } = lang.explain_conclusion(trace.conclusion());
    paragraphs.push(wrap(format!("{cause}. {advice}\n{}", lang.trace_limit())));
    paragraphs.join("\n\n")
}

pub fn period(period: &PeriodTrace, lang: Lang, width: Option<u16>) -> String {
    let headings = [
        Heading::Word(lang.key()),
        Heading::Word(lang.when()),
        Heading::Prose(lang.period_trace_outcome()),
        Heading::Prose(lang.period_trace_where()),
    ];
    let row = |trace: &Trace| {
        vec![
            printable(&trace.key.to_string()),
            lang.date(trace.retraction.at),
            lang.conclusion(trace.conclusion()),
            lang.debtors(trace),
        ]
    };
    let rows: Vec<_> = period.traces.iter().map(row).collect();
    let list = (!rows.is_empty()).then(|| table(&headings, &rows, width));
    let delays = listed(lang.period_trace_delays(), delay_bars(period, lang).into_iter().map(figures), width);
    let closing = lang.period_trace_caveats(period).chain([lang.period_trace_verdict(period)]);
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
