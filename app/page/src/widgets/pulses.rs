//! How far behind a feed was over time, as steps: each measurement holds until the next.

use leptos::prelude::*;
use ori_engine::Pulse;
use ori_engine::query::STALE_AFTER;

use super::moment;
use crate::state::t;

#[derive(Clone, Copy)]
pub enum Measure {
    Lag,
    Age,
}

impl Measure {
    pub const ALL: [Self; 2] = [Self::Lag, Self::Age];

    fn of(self, pulse: &Pulse) -> Option<u64> {
        match self {
            Self::Lag => pulse.lag,
            Self::Age => pulse.age.map(i64::unsigned_abs),
        }
    }

    fn title(self) -> String {
        match self {
            Self::Lag => t().pulse_lag(),
            Self::Age => t().pulse_age(),
        }
    }

    fn words(self, value: Option<u64>) -> String {
        value.map_or_else(
            || t().unknown(),
            |value| match self {
                Self::Lag => t().number(value),
                Self::Age => t().duration(value as i64),
            },
        )
    }

    /// The least that the chart's height stands for, so that a few seconds do not fill it.
    fn least_scale(self) -> u64 {
        match self {
            Self::Lag => 1,
            Self::Age => STALE_AFTER.unsigned_abs(),
        }
    }

    fn highest(self, pulses: &[Pulse]) -> Option<u64> {
        pulses.iter().filter_map(|pulse| self.of(pulse)).max().filter(|_| pulses.len() > 1)
    }
}

/// Only for a feed that has been behind.
pub fn sparkline(pulses: &[Pulse], measure: Measure) -> Option<AnyView> {
    steps(pulses, measure).filter(|_| measure.highest(pulses) >= Some(measure.least_scale()))
}

/// None with fewer than two measurements. What is unknown leaves a gap.
fn steps(pulses: &[Pulse], measure: Measure) -> Option<AnyView> {
    let (highest, first, last) = (measure.highest(pulses)?, pulses.first()?.at, pulses.last()?.at);
    // The last step gets the rest of the width.
    let x = |at: i64| (at - first) as f64 / (last - first).max(1) as f64 * 94.0;
    let ends = pulses.iter().skip(1).map(|pulse| x(pulse.at)).chain([100.0]);
    let (mut area, mut line) = (String::new(), String::new());
    for (pulse, end) in pulses.iter().zip(ends) {
        if let Some(value) = measure.of(pulse) {
            let (start, top) = (x(pulse.at), 96.0 - value as f64 / highest.max(measure.least_scale()) as f64 * 92.0);
            area += &format!("M{start:.1} 96V{top:.1}H{end:.1}V96Z");
            line += &format!("M{start:.1} {top:.1}H{end:.1}");
        }
    }
    let label = format!("{}, {}", measure.title(), t().pulse_highest(measure.words(Some(highest))));
    let chart = view! {
        <svg class="steps-chart" viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label=label>
            <path class="area" d=area></path><path class="line" d=line></path>
        </svg>
    };
    Some(chart.into_any())
}

pub fn pulse_chart(pulses: &[Pulse], measure: Measure) -> Option<AnyView> {
    let chart = view! {
        <figure class="pulses">
            <figcaption><strong>{measure.title()}</strong> " " <span class="detail">{t().pulse_highest(measure.words(measure.highest(pulses)))}</span></figcaption>
            {steps(pulses, measure)?}
            <p class="axis detail">{moment(Some(pulses.first()?.at))} " " {moment(Some(pulses.last()?.at))}</p>
        </figure>
    };
    Some(chart.into_any())
}

pub fn pulse_table(pulses: &[Pulse]) -> AnyView {
    let row = |pulse: &Pulse| {
        let cells = Measure::ALL.map(|measure| view! { <td class="number">{measure.words(measure.of(pulse))}</td> });
        view! { <tr><th scope="row">{moment(Some(pulse.at))}</th>{cells}</tr> }
    };
    view! {
        <table class="compact" aria-label=t().over_time()>
            <thead><tr><th scope="col">{t().when()}</th>{Measure::ALL.map(|measure| view! { <th scope="col" class="number">{measure.title()}</th> })}</tr></thead>
            <tbody>{pulses.iter().rev().map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}
