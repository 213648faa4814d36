//! Overview: what the feed holds, how current it is, and how far behind a copy or a cursor is.

mod backup;
mod currency;
mod position;
mod service;

use leptos::prelude::*;
use ori_engine::Counts;
use ori_engine::query::{Overview, OverviewQuery};
use ori_page_logic::Tab;

use self::backup::BackupSection;
use self::currency::{OverTime, Sentences};
use self::position::{CursorForm, Position};
pub use self::service::history_words;
use self::service::service_section;
use super::leaks::{OpenLeaks, UncheckedChain};
use super::warnings::Coverage;
use super::{findings_words, freshness_words};
use crate::query::open_feed;
use crate::state::{State, state, t};
use crate::widgets::{answer_state, fact, steps_list};

#[component]
pub fn OverviewView() -> impl IntoView {
    let (open, State { router, opening, .. }) = (open_feed(), state());
    let answer = open.ask(|| OverviewQuery);
    let overview = Memo::new(move |_| answer.get()?.ok());
    let service = Memo::new(move |_| Some(overview.read().as_ref()?.service.clone()));
    let read_at = Signal::derive(move || Some(overview.read().as_ref()?.service_read_at));
    let (freshness, findings) = (open.watch(freshness_words), open.watch(findings_words));
    let has_records = !open.feed.read_untracked().status.is_directory;
    let steps = Some(opening.steps.get_untracked()).filter(|steps| !steps.is_empty());
    view! {
        <OpenLeaks />
        <Coverage />
        <UncheckedChain />
        <div class="cards">
            {has_records.then(|| view! { <Holdings overview /> })}
            <section class="card">
                <h2>{t().how_current()}</h2>
                <p class=move || format!("headline signed {}", freshness.get().0.class())>{move || freshness.get().1}</p>
                <p class="detail">{t().how_current_detail(t().duration(ori_engine::query::STALE_AFTER))}</p>
                <p class="onward"><a href=router.link(|route| route.for_tab(Tab::Organisations))>{t().see_organisations()}</a></p>
            </section>
            {has_records.then(|| view! { <Retracted /> })}
            <section class="card">
                <h2>{t().does_it_keep_promises()}</h2>
                <p class=move || format!("headline signed {}", findings.get().0.class())>{move || findings.get().1}</p>
                <p class="detail">{t().findings_detail()}</p>
                <p class="onward"><a href=router.link(|route| route.for_tab(Tab::Findings))>{t().see_findings()}</a></p>
            </section>
        </div>
        {answer_state(answer)}
        <div class="columns"><Sentences /><OverTime /></div>
        {has_records.then(|| view! { <BackupSection /> })}
        <p class="divider">
            <strong>{t().for_developers()}</strong> " "
            {has_records.then(|| view! { <a href=router.link(|route| route.for_tab(Tab::Profile))>{t().see_profile()}</a> })}
        </p>
        <div class="columns">
            <div>{move || service.get().map(|service| service_section(service, read_at))}</div>
            <div>
                {has_records.then(|| view! { <Position /> <CursorForm /> })}
                {steps.map(|steps| view! { <section><h2>{t().how_found()}</h2>{steps_list(steps)}</section> })}
            </div>
        </div>
    }
}

fn count(pick: fn(Counts) -> u32) -> Memo<Option<u32>> {
    open_feed().watch(move |status| status.counts.map(pick))
}

#[component]
fn Holdings(overview: Memo<Option<Overview>>) -> impl IntoView {
    let router = state().router;
    let live = count(|counts| counts.live);
    let by_type = move || {
        let types = overview.read().as_ref().filter(|_| live.get().is_some())?.live_by_type.clone();
        Some(types.into_iter().map(|(name, live)| fact(t().resource_type(&name), t().number(live))).collect_view())
    };
    view! {
        <section class="card">
            <h2>{t().what_it_holds()}</h2>
            <p class="headline">{move || live.get().map_or_else(|| t().not_yet_known(), |live| t().live_count(live))}</p>
            <dl class="tally">{by_type}</dl>
            <p class="onward"><a href=router.link(|route| route.for_tab(Tab::Published))>{t().see_meetings()}</a></p>
        </section>
    }
}

#[component]
fn Retracted() -> impl IntoView {
    let router = state().router;
    let (retractions, disappeared) = (count(|counts| counts.retractions), count(|counts| counts.disappeared));
    view! {
        <section class="card">
            <h2>{t().what_was_retracted()}</h2>
            <p class="headline">{move || retractions.get().map_or_else(|| t().not_yet_known(), |seen| t().retractions_count(seen))}</p>
            <p class="detail">
                {t().what_was_retracted_detail()} " "
                {move || disappeared.get().filter(|count| *count > 0).map(|count| t().also_disappeared(count))}
            </p>
            <p class="onward"><a href=router.link(|route| route.for_tab(Tab::Retractions))>{t().see_retractions()}</a></p>
        </section>
    }
}
