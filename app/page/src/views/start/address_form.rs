//! The address box, which also takes an organisation's name.

use leptos::prelude::*;
use ori_engine::Start;
use ori_feed::{Address, AddressError};
use ori_page_logic::Param;

use super::name_matches::NameMatches;
use crate::state::{State, state, t};

/// A shorter text fits too many names.
const SHORTEST_NAME: usize = 2;

#[component]
pub fn AddressForm(initial: String) -> impl IntoView {
    let State { router, opening, .. } = state();
    let (typed, initial) = (RwSignal::new(initial.clone()), StoredValue::new(initial));
    let name = Memo::new(move |_| {
        let typed = typed.get();
        let begins_an_address = "https:".starts_with(&typed) || typed.eq_ignore_ascii_case("www");
        let is_name = Address::parse(&typed) == Err(AddressError::NoDomain) && !begins_an_address;
        // What was entered before has its answer below the form.
        (is_name && typed.trim().len() >= SHORTEST_NAME && typed != *initial.read_value())
            .then(|| typed.trim().to_owned())
    });
    let quick = RwSignal::new(router.current().get(Param::Start).is_some());
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        opening.enter(&typed.get(), if quick.get() { Start::Snapshot } else { Start::History });
    };
    view! {
        <form class="address-form" on:submit=submit>
            <label for="address">{t().address_label()}</label>
            <div class="joined">
                <input id="address" type="text" required autocomplete="off" autocapitalize="none" spellcheck="false"
                    aria-describedby="address-hint" bind:value=typed />
                <button type="submit" class="primary">{t().inspect()}</button>
            </div>
            <p id="address-hint" class="detail">{t().address_hint()}</p>
            <NameMatches name />
            <label class="check"><input type="checkbox" bind:checked=quick />{t().quick_start()}</label>
        </form>
    }
}
