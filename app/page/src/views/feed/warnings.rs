//! What the user must know before trusting any view of a feed: faults, doubts, and the parts that were not read.

use leptos::prelude::*;
use ori_engine::{Activity, Command, Fault, Gap, JumpCause, Lag, Status, StoreError};
use ori_feed::PageKind;
use ori_page_logic::Tab;
use ori_text::{Explanation, name_spans};

use crate::open_feed::open_feed;
use crate::state::{state, t};
use crate::widgets::{Tone, explain_in_browser, explanation, remove_button};

/// With this many records to go, a shorter way is worth offering.
const LARGE_LAG: u64 = 50_000;

#[component]
pub fn Warnings() -> impl IntoView {
    let open = open_feed();
    let fault = open.watch(|status| match &status.activity {
        Activity::Stopped { fault, .. } => Some(fault.clone()),
        _ => None,
    });
    let is_large = open.watch(|status| {
        matches!(status.activity, Activity::Reading { kind: PageKind::Feed, .. } | Activity::Paused)
            && matches!(status.lag, Lag::Exactly(lag) | Lag::AtMost(lag) if lag > LARGE_LAG)
    });
    let doubted = open.watch(|status| status.counts.map(|counts| counts.doubted).filter(|doubted| *doubted > 0));
    let early_end = open.watch(|status| t().explain_early_end(status));
    let early_end_notice = |cause| explanation(Tone::Warning, Explanation { cause, advice: t().tell_supplier() }, ());
    // A fault has its own notice, and mostly the same cause.
    let freshness_unknown_since =
        open.watch(|status| status.freshness_unknown_since.filter(|_| status.failure().is_none()));
    let freshness_notice =
        |since| view! { <div class="notice warning"><p>{t().gap(&Gap::FreshnessUnknownSince(since))}</p></div> };
    view! {
        {move || fault.get().map(fault_notice)}
        {move || freshness_unknown_since.get().map(freshness_notice)}
        {move || early_end.get().map(early_end_notice)}
        {move || doubted.get().map(doubt_notice)}
        <Show when=move || is_large.get()>
            <div class="notice plain"><p>{t().large_feed()}</p><div class="actions">{shortcuts()}</div></div>
        </Show>
    }
}

fn command_button(command: Command, caption: String) -> AnyView {
    let open = open_feed();
    view! { <button type="button" on:click=move |_| open.command(command.clone())>{caption}</button> }.into_any()
}

pub fn afresh_button() -> AnyView {
    view! { <div class="actions">{command_button(Command::StartAfresh, t().start_afresh())}</div> }.into_any()
}

fn shortcuts() -> AnyView {
    let can_narrow =
        open_feed().watch(|status| status.current + status.stale + status.freshness_unknown > 1).get_untracked();
    let organisations = state().router.link(|route| route.for_tab(Tab::Organisations));
    view! {
        {can_narrow.then(|| view! { <a class="button" href=organisations>{t().pick_one_organisation()}</a> })}
        {command_button(Command::SkipToSnapshot, t().skip_to_snapshot())}
    }
    .into_any()
}

fn fault_notice(fault: Fault) -> AnyView {
    let (open, now) = (open_feed(), state().now);
    let Status { id, name, counts, .. } = open.feed.get_untracked().status;
    let words = match &fault {
        Fault::Feed(failure) => explain_in_browser(failure, counts.is_some()),
        other => t().explain_fault(other),
    };
    let retry_at = open.watch(|status| match status.activity {
        Activity::Stopped { retry_at, .. } => retry_at,
        _ => None,
    });
    let countdown = move || retry_at.get().map(|at| t().retry_in(t().duration((at - now.get()).max(1000))));
    match fault {
        Fault::VeryLarge { .. } => {
            let read_all = command_button(Command::ReadEverything, t().read_everything());
            explanation(Tone::Warning, words, view! { <div class="actions">{shortcuts()} {read_all}</div> })
        }
        Fault::Restarted | Fault::Moved(_) => explanation(Tone::Bad, words, afresh_button()),
        Fault::Store(StoreError::Damaged(_)) => {
            explanation(Tone::Bad, words, view! { <div class="actions">{remove_button(id, name)}</div> })
        }
        _ => explanation(
            if fault.is_passing() { Tone::Warning } else { Tone::Bad },
            words,
            view! {
                <div class="actions">
                    {command_button(Command::Resume, t().try_now())}
                    <span class="detail">{counts.map(|_| t().copy_intact())} " " {countdown}</span>
                </div>
            },
        ),
    }
}

fn doubt_notice(count: u32) -> AnyView {
    let list = state().router.link(|route| route.for_tab(Tab::Retractions));
    explanation(
        Tone::Warning,
        Explanation { cause: t().doubted(count), advice: t().doubted_advice() },
        view! {
            <div class="actions">
                {command_button(Command::ConfirmDoubted, t().confirm_doubted())}
                <a href=list>{t().see_which()}</a>
            </div>
        },
    )
}

/// Says which part of the feed a list or a count rests on, if not the whole.
#[component]
pub fn Coverage() -> impl IntoView {
    let open = open_feed();
    let provisional = Memo::new(move |_| !open.is_complete.get() && !open.feed.read_untracked().status.is_directory);
    let gaps = open.watch(|status| {
        (status.unseen.clone(), status.last_jump.map(|jump| (jump.cause, jump.at)), status.limited_history)
    });
    let unseen = move || {
        let (spans, jump, limited) = Some(gaps.get()).filter(|(spans, ..)| !spans.is_empty() && !provisional.get())?;
        let why = match jump {
            Some((JumpCause::CursorExpired, at)) => t().unseen_cursor_expired(t().date_time(at)),
            Some((JumpCause::QuickStart, _)) => t().unseen_quick_start(),
            None => t().unseen_limited_history(),
        };
        let read_history = (!limited)
            .then(|| view! { <div class="actions">{command_button(Command::ReadHistory, t().read_history())}</div> });
        Some(
            view! { <div class="notice plain"><p>{why} " " {t().unseen_numbers(name_spans(&spans))}</p>{read_history}</div> },
        )
    };
    let unknown_since = open.watch(|status| {
        status
            .copy_verdict()
            .gaps()
            .iter()
            .find(|gap| matches!(gap, Gap::UnknownSince(Some(_))))
            .map(|gap| t().gap(gap))
    });
    let repaired_at = open.watch(|status| status.ledger_repaired_at);
    view! {
        {move || repaired_at.get().map(|at| view! { <p class="detail">{t().ledger_repaired(t().date(at))}</p> })}
        {move || unknown_since.get().map(|words| view! { <p class="provisional">{words}</p> })}
        <Show when=move || provisional.get()><p class="provisional">{t().provisional()}</p></Show>
        {unseen}
    }
}
