//! The two charts, as bars that the page and the report both draw.

use ori_engine::chain::{Delays, Hop, HopOutcome, PeriodTrace, PublicPeriod, Trace};
use ori_feed::Millis;
use ori_text::{Lang, feed_name};

use super::spans;

#[derive(Debug, Clone, PartialEq)]
pub struct Bar {
    pub label: String,
    /// What the bar shows, in words.
    pub value: String,
    /// In percent of the chart's width. The bar is dark up to `split`, and light from there.
    pub start: f64,
    pub split: f64,
    pub end: f64,
}

fn percent(part: Millis, whole: Millis) -> f64 {
    (100.0 * part as f64 / whole.max(1) as f64).clamp(0.0, 100.0)
}

/// For how long each feed published the resource. The light part came after the retraction began.
pub fn public_period_bars(trace: &Trace, lang: Lang) -> Vec<Bar> {
    let public_periods = || trace.hops.iter().filter_map(|hop| hop.public);
    let first = public_periods().map(|public_period| public_period.from).min().unwrap_or(trace.at);
    let still_gives_it = |hop: &Hop| spans::still_gives_it(trace, hop);
    let end_of = |hop: &Hop| Some(hop.public?.until.filter(|_| !still_gives_it(hop)).unwrap_or(trace.at));
    let last = trace.hops.iter().filter_map(end_of).max().unwrap_or(trace.at);
    let bar = |hop: &Hop| {
        let from = hop.public.map_or(first, |period| period.from);
        let until = end_of(hop).unwrap_or(from).max(from);
        let mut value = lang.public_period(hop.public, trace.at);
        if let Some(period) = hop.public.filter(|period| period.until.is_some() && still_gives_it(hop)) {
            value = lang.public_period_outlasted(
                value,
                lang.public_period(Some(PublicPeriod { until: None, ..period }), trace.at),
            );
        }
        let [start, split, end] =
            [from, trace.retraction.at.clamp(from, until), until].map(|at| percent(at - first, last - first));
        Bar { label: feed_name(&hop.feed_url), value, start, split, end }
    };
    trace.hops.iter().filter(|hop| hop.outcome != HopOutcome::NeverCarried).map(bar).collect()
}

pub fn delay_bars(period: &PeriodTrace, lang: Lang) -> Vec<Bar> {
    let all = period.delays();
    let scale = all.iter().filter_map(Delays::longest).max().unwrap_or_default();
    let bar = |delays: &Delays| {
        let [split, end] = [delays.median(), delays.longest()].map(|delay| percent(delay.unwrap_or_default(), scale));
        Bar { label: feed_name(&delays.feed_url), value: lang.delays(delays), start: 0.0, split, end }
    };
    all.iter().map(bar).collect()
}
