//! How far behind a feed was over time, as steps: each measurement holds until the next.

use leptos::prelude::*;
use ori_engine::LagSample;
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

    fn of(self, lag_sample: &LagSample) -> Option<u64> {
        match self {
            Self::Lag => lag_sample.lag,
            Self::Age => lag_sample.age.map(i64::unsigned_abs),
        }
    }

    fn title(self) -> String {
        match self {
            Self::Lag => t().lag_chart_lag(),
            Self::Age => t().lag_chart_age(),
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

    fn highest(self, lag_samples: &[LagSample]) -> Option<u64> {
        lag_samples.iter().filter_map(|lag_sample| self.of(lag_sample)).max().filter(|_| lag_samples.len() > 1)
    }
}

/// Only for a feed that has been behind.
pub fn sparkline(lag_samples: &[LagSample], measure: Measure) -> Option<AnyView> {
    steps(lag_samples, measure).filter(|_| measure.highest(lag_samples) >= Some(measure.least_scale()))
}

/// None with fewer than two measurements. What is unknown leaves a gap.
fn steps(lag_samples: &[LagSample], measure: Measure) -> Option<AnyView> {
    let (highest, first, last) = (measure.highest(lag_samples)?, lag_samples.first()?.at, lag_samples.last()?.at);
    // The last step gets the rest of the width.
    let x = |at: i64| (at - first) as f64 / (last - first).max(1) as f64 * 94.0;
    let ends = lag_samples.iter().skip(1).map(|lag_sample| x(lag_sample.at)).chain([100.0]);
    let (mut area, mut line) = (String::new(), String::new());
    for (lag_sample, end) in lag_samples.iter().zip(ends) {
        if let Some(value) = measure.of(lag_sample) {
            let (start, top) =
                (x(lag_sample.at), 96.0 - value as f64 / highest.max(measure.least_scale()) as f64 * 92.0);
            area += &format!("M{start:.1} 96V{top:.1}H{end:.1}V96Z");
            line += &format!("M{start:.1} {top:.1}H{end:.1}");
        }
    }
    let label = format!("{}, {}", measure.title(), t().lag_chart_highest(measure.words(Some(highest))));
    let chart = view! {
        <svg class="steps-chart" viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label=label>
            <path class="area" d=area></path><path class="line" d=line></path>
        </svg>
    };
    Some(chart.into_any())
}

pub fn lag_chart(lag_samples: &[LagSample], measure: Measure) -> Option<AnyView> {
    let chart = view! {
        <figure class="lag-chart">
            <figcaption><strong>{measure.title()}</strong> " " <span class="detail">{t().lag_chart_highest(measure.words(measure.highest(lag_samples)))}</span></figcaption>
            {steps(lag_samples, measure)?}
            <p class="axis detail">{moment(Some(lag_samples.first()?.at))} " " {moment(Some(lag_samples.last()?.at))}</p>
        </figure>
    };
    Some(chart.into_any())
}

pub fn lag_chart_table(lag_samples: &[LagSample]) -> AnyView {
    let row = |lag_sample: &LagSample| {
        let cells =
            Measure::ALL.map(|measure| view! { <td class="number">{measure.words(measure.of(lag_sample))}</td> });
        view! { <tr><th scope="row">{moment(Some(lag_sample.at))}</th>{cells}</tr> }
    };
    view! {
        <table class="compact" aria-label=t().over_time()>
            <thead><tr><th scope="col">{t().when()}</th>{Measure::ALL.map(|measure| view! { <th scope="col" class="number">{measure.title()}</th> })}</tr></thead>
            <tbody>{lag_samples.iter().rev().map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}
