//! Counts by month, a year to a row: a table that is its own chart.

use leptos::prelude::*;
use ori_engine::query::{Calendar, Month};

use super::{months_words, percentage};
use crate::state::t;
use crate::widgets::Tone;

/// `now` is None while silences cannot be told.
pub fn by_month(calendar: &Calendar, now: Option<Month>) -> AnyView {
    let undated = (calendar.undated > 0).then(|| view! { <p class="detail">{t().undated_count(calendar.undated)}</p> });
    let Some(reach) = calendar.reach() else {
        let words = if now.is_some() { t().nothing_published() } else { t().not_yet_known() };
        return undated.map_or_else(|| view! { <p class="empty">{words}</p> }.into_any(), IntoAny::into_any);
    };
    let (first, last) = (*reach.start(), now.unwrap_or(0).max(*reach.end()));
    let most = calendar.months.values().copied().max().unwrap_or(0);
    let total_of = |year: u32| calendar.months.range(year * 12..year * 12 + 12).map(|(_, count)| count).sum::<u32>();
    let cell = |month: Month| {
        match calendar.months.get(&month) {
        Some(count) => view! {
            <td data-month=t().month_name(month)><span class="column" aria-hidden="true"><span style:height=percentage(*count, most)></span></span>{t().number(*count)}</td>
        }
        .into_any(),
        None if now.is_some_and(|now| (first..now).contains(&month)) => {
            view! { <td data-month=t().month_name(month)><span class="column hatched" aria-hidden="true"></span>"0"</td> }.into_any()
        }
        None => view! { <td data-month=t().month_name(month)><span class="column" aria-hidden="true"></span></td> }.into_any(),
    }
    };
    let row = |years: &[u32]| match *years {
        [year] if total_of(year) > 0 => view! {
            <tr>
                <th scope="row">{year}</th>{(year * 12..year * 12 + 12).map(cell).collect_view()}
                <td class="year-total">{t().number(total_of(year))}</td>
            </tr>
        }
        .into_any(),
        _ => {
            let (name, words) = match *years {
                [latest, .., earliest] => (format!("{earliest}–{latest}"), t().years_empty()),
                _ => (years[0].to_string(), t().year_empty()),
            };
            let words = if now.is_some() { words } else { t().not_yet_known() };
            view! { <tr><th scope="row">{name}</th><td colspan="13" class="hatched empty-year"><span>{words}</span></td></tr> }.into_any()
        }
    };
    let years: Vec<u32> = (first / 12..=last / 12).rev().collect();
    view! {
        <table class="months" aria-labelledby="by-month">
            <thead>
                <tr>
                    <th scope="col">{t().year_label()}</th>
                    {(0..12).map(|month| view! { <th scope="col">{t().month_name(month)}</th> }).collect_view()}
                    <th scope="col" class="year-total">{t().total()}</th>
                </tr>
            </thead>
            <tbody>{years.chunk_by(|one, next| total_of(*one) + total_of(*next) == 0).map(row).collect_view()}</tbody>
        </table>
        {now.map(|now| silences(calendar, now).unwrap_or_else(|| view! { <p class=format!("signed {}", Tone::Good.class())>{t().no_silence()}</p> }.into_any()))}
        {undated}
    }
    .into_any()
}

/// None if there are none.
pub fn silences(calendar: &Calendar, now: Month) -> Option<AnyView> {
    let lines: Vec<_> = calendar
        .silences(now)
        .map(|months| t().silence(months.clone().count(), months_words(*months.start(), *months.end())))
        .map(|words| view! { <li class=format!("signed {}", Tone::Warning.class())>{words}</li> })
        .collect();
    (!lines.is_empty()).then(|| view! { <ul class="sentences">{lines}</ul> }.into_any())
}
