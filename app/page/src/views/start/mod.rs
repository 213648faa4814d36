//! Feeds: the address box, places to begin, and the user's list.

mod add_many;
mod address_form;
mod feed_list;
mod feed_row;
mod restore;

use leptos::prelude::*;
use ori_page_logic::{Route, Tab};

pub use self::address_form::AddressForm;
use self::feed_list::FeedList;
use super::set_title;
use crate::state::{state, t};

/// The built-in aggregator of `ori-demo`.
const EXAMPLE_ADDRESS: &str = "raadsinformatie.example";
const EXAMPLE_CHAIN: &str = "land.keten.example";
const EXAMPLE_NATIONAL: &str = "besluitenbank.example";
const NATIONAL_AGGREGATOR: &str = "openbesluitvorming.nl";

fn national_sources(route: Route) -> Route {
    route.for_feed(NATIONAL_AGGREGATOR, None).for_tab(Tab::Organisations)
}

#[component]
pub fn StartView() -> impl IntoView {
    let router = state().router;
    set_title(&[]);
    view! {
        <section class="hero">
            <div>
                <h1>{t().start_title()}</h1>
                <p class="lead">{t().start_lead()}</p>
                <AddressForm initial=String::new() />
            </div>
            <ul class="offers" aria-label=t().no_address_at_hand()>
                <li>
                    <a href=router.link(|route| route.for_feed(EXAMPLE_ADDRESS, None))>{t().try_example()}</a>
                    <p>{t().try_example_detail()}</p>
                </li>
                <li>
                    <a href=router.link(|route| route.for_feed(EXAMPLE_CHAIN, None).for_tab(Tab::Trace))>{t().try_chain()}</a>
                    <p>{t().try_chain_detail()}</p>
                </li>
                <li>
                    <a href=router.link(|route| route.for_feed(EXAMPLE_NATIONAL, None).for_tab(Tab::Organisations))>{t().try_national()}</a>
                    <p>{t().try_national_detail()}</p>
                </li>
                <li>
                    <a href=router.link(national_sources)>{t().open_national()}</a>
                    <p>{t().open_national_detail()} {crate::worker::relay().is_none().then(|| format!(" {}", t().open_national_needs()))}</p>
                </li>
                <li>
                    <a href=router.link(Route::for_file)>{t().check_file()}</a>
                    <p>{t().check_file_offer()}</p>
                </li>
            </ul>
        </section>
        <FeedList />
    }
}
