//! How far behind the copy is, and a cursor that the user pastes.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::CursorLag;
use ori_engine::query::{Exported, List};
use ori_feed::Failure;
use ori_messages::MeasureCursor;
use ori_text::Explanation;

use super::super::filters::chosen_only;
use crate::open_feed::open_feed;
use crate::state::t;
use crate::widgets::{Tone, explanation, fact, list_export};
use crate::worker;

#[component]
pub fn Position() -> impl IntoView {
    let open = open_feed();
    let number = |value: Option<u64>| value.map_or_else(|| t().unknown(), |value| t().number(value));
    let records = open.watch(|status| status.counts.map(|counts| counts.records));
    let cursor = open.watch(|status| status.cursor.clone().unwrap_or_else(|| t().unknown()));
    view! {
        <section>
            <h2>{t().this_copy()}</h2>
            <dl class="figures">
                {fact(t().head_label(), open.watch(move |status| number(status.head)))}
                {fact(t().position_label(), open.watch(move |status| number(status.position)))}
                {fact(t().lag_label(), open.watch(|status| t().lag(status.lag)))}
            </dl>
            <p class="detail">{t().position_detail()}</p>
            <dl class="facts">
                {fact(t().records_held(), move || number(records.get().map(u64::from)))}
                {fact(t().cursor(), view! { <code>{cursor}</code> })}
            </dl>
            {list_export(t().download_resources(), t().published(), move || List::Records(Exported::Live, chosen_only(open)))}
        </section>
    }
}

#[component]
pub fn CursorForm() -> impl IntoView {
    let open = open_feed();
    let pasted = RwSignal::new(String::new());
    let outcome = RwSignal::new(None::<Result<CursorLag, Failure>>);
    let is_measuring = RwSignal::new(false);
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        if is_measuring.get() {
            return;
        }
        is_measuring.set(true);
        let reply = worker::call(MeasureCursor { copy: open.id(), pasted: pasted.get() }).reply();
        spawn_local(async move {
            outcome.try_set(Some(reply.await));
            is_measuring.try_set(false);
        });
    };
    let result = move || {
        match outcome.get() {
        _ if is_measuring.get() => view! { <p class="signed busy">{t().loading()}</p> }.into_any(),
        None => ().into_any(),
        Some(Ok(CursorLag::Known { lag, next })) => view! {
            <p><strong>{t().cursor_lag(t().lag(lag))}</strong> " " {next.map(|next| t().cursor_next(next.to_string()))}</p>
        }
        .into_any(),
        Some(Ok(CursorLag::Refused)) => {
            explanation(Tone::Warning, Explanation { cause: t().cursor_refused(), advice: t().cursor_refused_advice() }, ())
        }
        Some(Err(failure)) => explanation(Tone::Bad, t().explain_failure(&failure), ()),
    }
    };
    view! {
        <section>
            <h2>{t().your_cursor()}</h2>
            <form on:submit=submit>
                <label for="cursor">{t().cursor_label()}</label>
                <div class="joined">
                    <input id="cursor" type="text" required pattern=".*\\S.*" autocomplete="off" spellcheck="false" bind:value=pasted />
                    <button type="submit">{t().measure()}</button>
                </div>
            </form>
            <div aria-live="polite">{result}</div>
        </section>
    }
}
