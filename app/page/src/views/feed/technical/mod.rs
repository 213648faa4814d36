//! Feed: the service document, how far behind a copy or a cursor is, and the copy's backup.

mod backup;
mod position;
mod service;

use leptos::prelude::*;
use ori_engine::query::OverviewQuery;

use self::backup::BackupSection;
use self::position::CursorForm;
pub use self::position::Position;
pub use self::service::history_words;
use self::service::service_section;
use super::warnings::Coverage;
use crate::open_feed::open_feed;
use crate::state::{state, t};
use crate::widgets::{Measure, answer_state, lag_chart, lag_chart_table, steps_list};

#[component]
pub fn TechnicalView() -> impl IntoView {
    let open = open_feed();
    let answer = open.ask(OverviewQuery::default);
    let service = Memo::new(move |_| Some(answer.get()?.ok()?.service));
    let read_at = Signal::derive(move || Some(answer.read().as_ref()?.as_ref().ok()?.service_read_at));
    let has_records = !open.feed.read_untracked().status.is_directory;
    let steps = Some(state().opening.steps.get_untracked()).filter(|steps| !steps.is_empty());
    view! {
        <Coverage />
        {answer_state(answer)}
        <div class="columns opening">
            <div>
                {move || service.get().map(|service| service_section(service, read_at))}
                {steps.map(|steps| view! { <section><h2>{t().how_found()}</h2>{steps_list(steps)}</section> })}
            </div>
            <div>{has_records.then(|| view! { <Position /> <CursorForm /> })} <OverTime /></div>
        </div>
        {has_records.then(|| view! { <BackupSection /> })}
    }
}

#[component]
fn OverTime() -> impl IntoView {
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
