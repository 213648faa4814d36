//! How current a feed is in a clerk's words, and how far behind it has been.

use leptos::prelude::*;
use ori_engine::query::OrganisationsQuery;
use ori_page_logic::Tab;

use crate::query::open_feed;
use crate::state::{state, t};
use crate::widgets::{Measure, freshness_sentences, lag_chart, lag_chart_table};

const MAX_SENTENCES: usize = 8;

/// Those that are behind come first.
#[component]
pub fn Sentences() -> impl IntoView {
    let (open, router) = (open_feed(), state().router);
    let (answer, role) = (open.ask(|| OrganisationsQuery), open.watch(|status| status.role));
    let sentences = move || {
        let mut rows = answer.get()?.ok()?;
        // A copy of one organisation speaks of that one, not of the hundreds that the feed also lists.
        if rows.iter().any(|row| row.holdings.is_some()) {
            rows.retain(|row| row.holdings.is_some());
        }
        rows.sort_by_key(|row| row.freshness);
        let more = rows.len().checked_sub(MAX_SENTENCES).filter(|more| *more > 0).map(|more| {
            view! { <p><a href=router.link(|route| route.for_tab(Tab::Organisations))>{t().more_organisations(more)}</a></p> }
        });
        rows.truncate(MAX_SENTENCES);
        Some(view! { {freshness_sentences(&rows, role.get())} {more} })
    };
    view! { <section><h2>{t().is_it_current()}</h2>{sentences}</section> }
}

#[component]
pub fn OverTime() -> impl IntoView {
    let lag_samples = open_feed().watch(|status| status.lag_samples.clone());
    let charts = move || Measure::ALL.map(|measure| lag_chart(&lag_samples.read(), measure));
    view! {
        <section>
            <h2>{t().over_time()}</h2>
            <Show when=move || { lag_samples.read().len() > 1 } fallback=|| view! { <p class="detail">{t().over_time_waiting()}</p> }>
                {charts}
                <p class="detail">{t().over_time_detail()}</p>
                <details><summary>{t().lag_chart_table()}</summary>{move || lag_chart_table(&lag_samples.read())}</details>
            </Show>
        </section>
    }
}
