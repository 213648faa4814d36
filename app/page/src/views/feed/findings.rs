//! Findings: whether the open feed keeps its promises, and the way to a thorough check.

use leptos::prelude::*;
use ori_engine::check::{Findings, REQUEST_BUDGET};
use ori_engine::query::FindingsQuery;
use ori_engine::{Activity, Check, Command, Fault};

use super::warnings::{Coverage, afresh_button};
use crate::open_feed::open_feed;
use crate::state::t;
use crate::views::findings::FindingsPanel;
use crate::widgets::answer_state;

#[component]
pub fn FindingsView() -> impl IntoView {
    let open = open_feed();
    let answer = open.ask(move || FindingsQuery { organisation: open.organisation.get() });
    let has_answer = Memo::new(move |_| matches!(*answer.read(), Some(Ok(_))));
    let panel = move || {
        let first = has_answer.get().then(|| answer.get_untracked()?.ok())??;
        let findings = Memo::new(move |_| answer.get().and_then(Result::ok).unwrap_or_else(|| first.clone()));
        Some(view! { <FindingsPanel findings><Restart findings /><CheckForm findings /></FindingsPanel> })
    };
    view! { <Coverage /> {answer_state(answer)} {panel} }
}

#[component]
fn CheckForm(findings: Memo<Findings>) -> impl IntoView {
    let (open, full) = (open_feed(), RwSignal::new(false));
    let is_checking = open.watch(|status| matches!(status.activity, Activity::Checking { .. }));
    let was_checked = Memo::new(move |_| findings.read().probing.is_some());
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        if !is_checking.get() {
            open.command(Command::Check(Check { entered: open.feed.get().status.entered, full: full.get() }));
        }
    };
    let caption = move || match (is_checking.get(), was_checked.get()) {
        (true, _) => format!("{}…", t().activity_checking()),
        (_, true) => t().check_again(),
        _ => t().check_now(),
    };
    view! {
        <form class="check-form" on:submit=submit>
            <button type="submit" class="primary" aria-disabled=move || is_checking.get().to_string()>{caption}</button>
            <div>
                <p class="detail">{t().check_detail(REQUEST_BUDGET)}</p>
                <label class="check"><input type="checkbox" bind:checked=full />{t().check_full()}</label>
            </div>
        </form>
    }
}

/// For a restart that only a check could see. One that stops the reading has its own notice, above every view.
#[component]
fn Restart(findings: Memo<Findings>) -> impl IntoView {
    let has_notice =
        open_feed().watch(|status| matches!(status.activity, Activity::Stopped { fault: Fault::Restarted, .. }));
    view! {
        <Show when=move || findings.read().needs_fresh_start() && !has_notice.get()>
            <div class="notice bad"><p>{t().feed_restarted()} " " {t().start_afresh_detail()}</p>{afresh_button()}</div>
        </Show>
    }
}
