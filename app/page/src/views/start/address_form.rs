//! The address box, which also takes an organisation's name.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::Start;
use ori_feed::{Address, AddressError};
use ori_messages::{ListOrganisations, ListedOrganisation};
use ori_page_logic::Param;

use super::national_sources;
use crate::state::{State, state, t};
use crate::widgets::{fold, host_of};
use crate::worker;

const MAX_MATCHES: usize = 8;

#[component]
pub fn AddressForm(initial: String) -> impl IntoView {
    let State { router, opening, .. } = state();
    let typed = RwSignal::new(initial);
    let quick = RwSignal::new(router.current().get(Param::Start).is_some());
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        opening.enter(&typed.get(), if quick.get() { Start::Snapshot } else { Start::History });
    };
    view! {
        <form class="address-form" on:submit=submit>
            <label for="address">{t().address_label()}</label>
            <div class="joined">
                <input id="address" type="text" required inputmode="url" autocomplete="off" autocapitalize="none" spellcheck="false"
                    aria-describedby="address-hint" bind:value=typed />
                <button type="submit" class="primary">{t().inspect()}</button>
            </div>
            <p id="address-hint" class="detail">{t().address_hint()}</p>
            <NameMatches typed=typed.read_only() />
            <label class="check"><input type="checkbox" bind:checked=quick />{t().quick_start()}</label>
        </form>
    }
}

/// The organisations of the user's feeds that have what was typed in their name.
#[component]
fn NameMatches(typed: ReadSignal<String>) -> impl IntoView {
    let State { router, feeds, .. } = state();
    let known = RwSignal::new(Vec::<ListedOrganisation>::new());
    // Not before something is typed: a register of hundreds grows one feed at a time.
    let feed_count = Memo::new(move |_| (!typed.read().is_empty()).then(|| feeds.read().len()));
    Effect::new(move || {
        if feed_count.get().is_some() {
            spawn_local(async move { drop(known.try_set(worker::call(ListOrganisations).reply().await)) });
        }
    });
    let item = move |ListedOrganisation { service_url, organisation, is_sole }| {
        let href = router.current().for_feed(&service_url, (!is_sole).then_some(&organisation.code)).href();
        view! { <li><a href=href>{organisation.name}</a><span class="detail">{t().via(host_of(&service_url))}</span></li> }
    };
    let list = move || {
        let typed = typed.get();
        let is_name = Address::parse(&typed) == Err(AddressError::NoDomain);
        let wanted = fold(typed.to_lowercase().trim().trim_start_matches("gemeente "));
        if !is_name || wanted.len() < 3 || typed.eq_ignore_ascii_case("www") || typed.starts_with("http") {
            return None;
        }
        let has_name = |listed: &ListedOrganisation| {
            listed.organisation.name.as_deref().is_some_and(|name| fold(name).contains(&wanted))
        };
        let matches: Vec<ListedOrganisation> = known.get().into_iter().filter(has_name).take(MAX_MATCHES).collect();
        let national = national_sources(router.current()).with(Param::Name, typed.trim()).href();
        Some(view! {
            <ul class="choices" aria-label=t().name_matches()>
                {matches.into_iter().map(item).collect_view()}
                <li><a href=national>{t().search_national(typed.trim())}</a></li>
            </ul>
        })
    };
    view! { <div aria-live="polite">{list}</div> }
}
