//! What is known to be public and should not be. It comes first on Overview and in Retractions.

use leptos::prelude::*;
use ori_engine::query::{FindingsQuery, OpenTrace, OpenTracesQuery, Range};
use ori_engine::{Activity, Check, Command};
use ori_page_logic::Tab;
use ori_text::feed_name;

use crate::query::open_feed;
use crate::state::{state, t};

const MOST_LISTED: u32 = 10;

#[component]
pub fn OpenLeaks() -> impl IntoView {
    let open = open_feed();
    let has_leak = open.watch(|status| status.has_leak());
    let has_findings = open.watch(|status| status.findings.is_some_and(|tally| tally.leaks > 0));
    let has_traces = open.watch(|status| status.open_traces > 0);
    view! {
        <Show when=move || has_leak.get()>
            <section class="notice bad leaks" aria-labelledby="leaks">
                <h2 id="leaks" class="signed bad">{t().leak_open()}</h2>
                <ul>
                    <Show when=move || has_traces.get()><FromTraces /></Show>
                    <Show when=move || has_findings.get()><FromFindings /></Show>
                </ul>
            </section>
        </Show>
    }
}

#[component]
fn FromTraces() -> impl IntoView {
    let answer = open_feed().ask(|| OpenTracesQuery { range: Range { offset: 0, count: MOST_LISTED } });
    let item = |OpenTrace { key, reason, traced_at, holders, .. }| {
        let holders = Vec::from_iter(holders.iter().map(|holder| feed_name(holder))).join(", ");
        view! {
            <li>
                <a href=state().router.current().for_trace(&key).href()>{t().resource(&key)}</a> ": "
                <span class="address">{t().leak_held_by(holders)}</span> " "
                <span class="detail">{t().reason(reason)} " · " {t().trace_moment(t().date_time(traced_at))}</span>
            </li>
        }
    };
    move || {
        let window = answer.get()?.ok()?;
        let more = window.total.checked_sub(MOST_LISTED).filter(|more| *more > 0).map(|more| {
            view! { <li><a href=state().router.current().for_tab(Tab::Trace).href()>{t().leak_more(more)}</a></li> }
        });
        Some(view! { {window.rows.into_iter().map(item).collect_view()} {more} })
    }
}

#[component]
fn FromFindings() -> impl IntoView {
    let answer = open_feed().ask(|| FindingsQuery);
    move || {
        let findings = answer.get()?.ok()?;
        let items = findings.failed().filter(|result| result.about.is_leak).map(|result| {
            let href = state().router.current().for_tab(Tab::Findings).href();
            view! { <li><a href=href>{t().phrase(&result.about.wrong)}</a> " " <span class="detail">{t().extent(result)}</span></li> }
        });
        Some(items.collect_view())
    }
}

/// An aggregator that missed a retraction shows no sign of it by itself.
#[component]
pub fn UncheckedChain() -> impl IntoView {
    let (open, router) = (open_feed(), state().router);
    let is_unchecked = open.watch(|status| status.is_chain_unchecked && status.counts.is_some());
    let is_checking = open.watch(|status| matches!(status.activity, Activity::Checking { .. }));
    let check = move |_| {
        if !is_checking.get() {
            open.command(Command::Check(Check { entered: open.feed.get().status.entered, full: false }));
        }
    };
    view! {
        <Show when=move || is_unchecked.get()>
            <div class="notice plain">
                <p>{t().chain_unchecked()}</p>
                <div class="actions">
                    <button type="button" aria-disabled=move || is_checking.get().to_string() on:click=check>{t().chain_check()}</button>
                    <a href=router.link(|route| route.for_tab(Tab::Trace))>{t().chain_trace_all()}</a>
                </div>
            </div>
        </Show>
    }
}
