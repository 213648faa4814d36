//! The start page: the user's organisations, the address box, her list of feeds, and places to begin.

mod add_many;
mod address_form;
mod feed_list;
mod feed_row;
mod name_matches;
mod own;
mod restore;

use leptos::prelude::*;
use ori_page_logic::{Route, Tab};

pub use self::address_form::AddressForm;
use self::feed_list::FeedList;
pub use self::name_matches::{NameMatches, national_address};
use self::own::{OwnOrganisations, own_copies};
use super::set_title;
use crate::notes;
use crate::state::{state, t};

/// The built-in aggregator of `ori-demo`.
const EXAMPLE_ADDRESS: &str = "raadsinformatie.example";
const EXAMPLE_CHAIN: &str = "land.keten.example";
const EXAMPLE_NATIONAL: &str = "besluitenbank.example";
/// Spares a returning user the welcome while the worker starts.
const RETURNING_NOTE: &str = "returning";

#[component]
pub fn StartView() -> impl IntoView {
    let (listed, copies) = (state().listed, own_copies());
    set_title(&[]);
    let is_returning =
        Memo::new(
            move |_| if listed.get() { !copies.read().is_empty() } else { !notes::read(RETURNING_NOTE).is_empty() },
        );
    Effect::new(move || notes::write(RETURNING_NOTE, if is_returning.get() { "yes" } else { "" }));
    view! {
        <Show when=move || is_returning.get()><h1>{t().your_organisations()}</h1><OwnOrganisations copies /></Show>
        <section class="hero" class:returning=is_returning>
            <div>
                <Show when=move || !is_returning.get()><h1>{t().start_title()}</h1><p class="lead">{t().start_lead()}</p></Show>
                <AddressForm initial=String::new() />
            </div>
            <Show when=move || !is_returning.get()><Offers /></Show>
        </section>
        <FeedList />
        <Show when=move || is_returning.get()><section class="more-offers"><h2>{t().more_to_try()}</h2><Offers /></section></Show>
    }
}

#[component]
fn Offers() -> impl IntoView {
    let router = state().router;
    view! {
        <ul class="offers" aria-label=t().no_address_at_hand()>
            <li>
                <a href=router.link(|route| route.for_feed(EXAMPLE_ADDRESS, None))>{t().try_example()}</a>
                <p>{t().try_example_detail()}</p>
            </li>
            <li>
                <a href=router.link(Route::for_own_documents)>{t().screen_own()}</a>
                <p>{t().screen_own_offer()}</p>
            </li>
            <li>
                <a href=router.link(|route| route.for_feed(EXAMPLE_CHAIN, None).for_tab(Tab::Trace))>{t().try_chain()}</a>
                <p>{t().try_chain_detail()}</p>
            </li>
            <li>
                <a href=router.link(|route| route.for_feed(EXAMPLE_NATIONAL, None))>{t().try_national()}</a>
                <p>{t().try_national_detail()}</p>
            </li>
            <li>
                <a href=router.link(|route| route.for_feed(&national_address(), None))>{t().open_national()}</a>
                <p>{t().open_national_detail()} {crate::worker::relay().is_none().then(|| format!(" {}", t().open_national_needs()))}</p>
            </li>
            <li>
                <a href=router.link(Route::for_file)>{t().check_file()}</a>
                <p>{t().check_file_offer()}</p>
            </li>
            <li>
                <a href=router.link(Route::for_verifying)>{t().verify_title()}</a>
                <p>{t().verify_offer()}</p>
            </li>
        </ul>
    }
}
