//! How much is published and how much was retracted.

use leptos::prelude::*;
use ori_engine::query::{Filter, LiveByTypeQuery, MissingQuery, Range, RetractionsQuery};
use ori_page_logic::Tab;

use crate::open_feed::open_feed;
use crate::state::{state, t};
use crate::widgets::{answer_state, fact};

const NO_ROWS: Range = Range { offset: 0, count: 0 };

#[component]
pub fn HoldingCards() -> impl IntoView {
    let (open, router) = (open_feed(), state().router);
    let answer = open.ask(move || LiveByTypeQuery { organisation: open.organisation.get() });
    let by_type = open.once_read(answer);
    let live = move || Some(by_type.read().as_ref()?.iter().map(|(_, live)| live).sum::<u32>());
    let types = move || {
        let line = |(name, live): (String, u32)| fact(t().resource_type(&name), t().number(live));
        Some(by_type.get()?.into_iter().filter(|(_, live)| *live > 0).map(line).collect_view())
    };
    let retractions = open.once_read(open.ask_at_rest(move || {
        // A row is read from the store, which would hold up a first sync.
        let range = Range { offset: 0, count: open.is_complete.get().into() };
        RetractionsQuery { filter: Filter { organisation: open.organisation.get(), ..Filter::default() }, range }
    }));
    let missing = open
        .once_read(open.ask_at_rest(move || MissingQuery { organisation: open.organisation.get(), range: NO_ROWS }));
    view! {
        <section class="card">
            <h2>{t().what_it_holds()}</h2>
            <p class="headline">{move || live().map_or_else(|| t().not_yet_known(), |live| t().live_count(live))}</p>
            {answer_state(answer)}
            <dl class="tally">{types}</dl>
            <p class="onward"><a href=router.link(|route| route.for_tab(Tab::Published))>{t().see_meetings()}</a></p>
        </section>
        <section class="card">
            <h2>{t().what_was_retracted()}</h2>
            <p class="headline">{move || retractions.get().map_or_else(|| t().not_yet_known(), |all| t().retractions_count(all.total))}</p>
            <p class="detail">
                {move || retractions.get().and_then(|all| all.rows.first()?.record.stored_at).map(|at| t().latest_on(t().date(at)))} " "
                {move || missing.get().filter(|all| all.total > 0).map(|all| t().also_disappeared(all.total))}
            </p>
            <p class="onward"><a href=router.link(|route| route.for_tab(Tab::Retractions))>{t().see_retractions()}</a></p>
        </section>
    }
}
