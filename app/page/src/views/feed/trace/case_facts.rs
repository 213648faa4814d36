//! What the user adds to a case.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::StoreError;
use ori_engine::case::{Case, LONGEST_REFERENCE, UserFacts};
use ori_feed::Millis;
use ori_messages::SetCaseFacts;
use ori_text::{minute_of, moment_of};

use crate::open_feed::open_feed;
use crate::state::t;
use crate::widgets::{Tone, explanation};
use crate::worker;

#[component]
pub fn FactsForm(case: Memo<Option<Case>>) -> impl IntoView {
    let open = open_feed();
    // A look that ends while she types must not undo her typing.
    let facts = RwSignal::new(case.get_untracked().map(|case| case.facts).unwrap_or_default());
    let saved = RwSignal::new(None::<Result<(), StoreError>>);
    let edit = move |change: &dyn Fn(&mut UserFacts)| {
        saved.set(None);
        facts.update(change);
    };
    let holders = Memo::new(move |_| {
        let case = case.read();
        Vec::from_iter(
            case.iter().flat_map(|case| &case.holders).map(|holder| (holder.address.clone(), t().holder(holder))),
        )
    });
    let sent_field = move |(address, name): (String, String)| {
        let sent = facts.read_untracked().requests_sent.get(&address).copied();
        moment_field(t().case_sent_to(name), sent, move |at| {
            edit(&|facts| {
                facts.requests_sent.remove(&address);
                facts.requests_sent.extend(at.map(|at| (address.clone(), at)));
            })
        })
    };
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let Some(Case { key, .. }) = case.get() else { return };
        let sent = worker::call(SetCaseFacts(open.id(), key, facts.get()));
        spawn_local(async move { drop(saved.try_set(Some(sent.reply().await))) });
    };
    let outcome = move || {
        saved.get().map(|outcome| match outcome {
            Ok(()) => view! { <p>{t().case_saved()}</p> }.into_any(),
            Err(error) => explanation(Tone::Bad, t().explain_store(&error), ()),
        })
    };
    let UserFacts { reference, discovered_at, .. } = facts.get_untracked();
    let set_reference = move |event| edit(&|facts| facts.reference = Some(event_target_value(&event)));
    view! {
        <form class="case-facts" on:submit=submit>
            <h3>{t().case_facts()}</h3>
            <p class="detail">{t().case_facts_detail()}</p>
            <div class="filters">
                <label class="field wide">
                    {t().case_reference()}
                    <input type="text" autocomplete="off" maxlength=LONGEST_REFERENCE value=reference on:input=set_reference />
                </label>
                {moment_field(t().case_discovered(), discovered_at, move |at| edit(&|facts| facts.discovered_at = at))}
                <For each=move || holders.get() key=Clone::clone children=sent_field />
                <button type="submit">{t().case_save()}</button>
            </div>
            <div aria-live="polite">{outcome}</div>
        </form>
    }
}

/// On a Dutch clock, like every time in the app.
fn moment_field(label: String, initial: Option<Millis>, set: impl Fn(Option<Millis>) + 'static) -> AnyView {
    let changed = move |event| set(moment_of(&event_target_value(&event)));
    view! {
        <label class="field wide address">
            {label}
            <input type="datetime-local" max="9999-12-31T23:59" value=initial.map(minute_of) on:input=changed />
        </label>
    }
    .into_any()
}
