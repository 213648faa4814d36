//! Overview: one verdict, what needs attention, and then an organisation's meetings or a feed's organisations.

mod holdings;
mod one;
mod totals;

use leptos::prelude::*;
use ori_page_logic::Tab;

use self::holdings::HoldingCards;
use self::one::{Freshness, OwnCards};
use self::totals::Totals;
use super::attention::{AttentionList, UncheckedChain};
use super::technical::Position;
use super::warnings::Coverage;
use crate::open_feed::open_feed;
use crate::state::{state, t};
use crate::widgets::verdict_words;

#[component]
pub fn OverviewView() -> impl IntoView {
    let (open, router) = (open_feed(), state().router);
    let has_records = !open.feed.read_untracked().status.is_directory;
    let verdict = Memo::new(move |_| verdict_words(open.attention.read().as_ref(), &open.feed.read().status));
    let is_about_one = move || open.is_about_one.get() == Some(true);
    view! {
        <h2 class=move || format!("verdict signed {}", verdict.read().0.class())>{move || verdict.get().1}</h2>
        <Show when=is_about_one><Freshness /></Show>
        <Coverage />
        <AttentionList />
        <Show when=move || open.is_about_one.get() == Some(false)><Totals /></Show>
        <Show when=move || has_records>
            <div class="cards facts-cards">
                <Show when=move || is_about_one() && open.is_complete.get()><OwnCards /></Show>
                <HoldingCards />
            </div>
        </Show>
        <UncheckedChain />
        <p class="divider">
            <strong>{t().for_developers()}</strong> " "
            <a href=router.link(|route| route.for_tab(Tab::Feed))>{t().see_feed()}</a> " "
            {has_records.then(|| view! { <a href=router.link(|route| route.for_tab(Tab::Profile))>{t().see_profile()}</a> })}
        </p>
        {has_records.then(|| view! { <div class="narrow"><Position /></div> })}
    }
}
