//! What a trace, a period and a location have in common.

use leptos::prelude::*;
use ori_engine::chain::{Hop, Place, PlaceResult, Trace};
use ori_report::trace::{Bar, PlaceWords};
use ori_text::feed_name;

use crate::state::t;
use crate::widgets::{Tone, badge, breaking_at_dots};

pub fn conclusion_badge(trace: &Trace) -> AnyView {
    badge(Tone::of_verdict(&trace.verdict()), t().conclusion(trace.conclusion()))
}

/// A row for each feed, and a column for each place.
pub fn places_table(hops: &[Hop], words: PlaceWords, tone: impl Fn(&PlaceResult) -> Tone) -> AnyView {
    let places = &Place::ALL[..hops.iter().map(|hop| hop.places().count()).max().unwrap_or_default()];
    let headings = places.iter().map(|place| view! { <th scope="col">{t().place(*place)}</th> }).collect_view();
    let void =
        |place: &Place| view! { <td data-label=t().place(*place)><span class="absent">{t().place_void()}</span></td> };
    let cell = |(place, result): (Place, &PlaceResult)| {
        let (state, reason) = words(t(), result);
        view! {
            <td data-label=t().place(place)>
                <strong class=format!("signed {}", tone(result).class())>{state}</strong>
                <span class="detail">{reason}</span>
            </td>
        }
    };
    let row = |(index, hop): (usize, &Hop)| {
        view! {
            <tr>
                <th scope="row">{breaking_at_dots(&feed_name(&hop.feed_url))}<span class="detail">{t().hop_story(hops, index)}</span></th>
                {hop.places().map(cell).collect_view()}
                {places[hop.places().count()..].iter().map(void).collect_view()}
            </tr>
        }
    };
    view! {
        <table class="stacking places" aria-label=t().evidence_places()>
            <thead><tr><th scope="col">{t().feed()}</th>{headings}</tr></thead>
            <tbody>{hops.iter().enumerate().map(row).collect_view()}</tbody>
        </table>
        <p class="detail">{t().trace_limit()}</p>
    }
    .into_any()
}

pub fn chart(title: String, legend: String, bars: Vec<Bar>) -> Option<AnyView> {
    let bar = |Bar { label, value, start, split, end }| {
        view! {
            <li>
                <strong class="address">{label}</strong> ": " <span>{value}</span>
                <div class="bar">
                    <span style:margin-left=format!("{start:.1}%") style:width=format!("{:.1}%", split - start)></span>
                    <span style:width=format!("{:.1}%", end - split)></span>
                </div>
            </li>
        }
    };
    (!bars.is_empty()).then(|| {
        view! { <section><h3>{title}</h3><ul class="bars">{bars.into_iter().map(bar).collect_view()}</ul><p class="detail">{legend}</p></section> }.into_any()
    })
}
