//! What is being done to the copy now, with pause and resume.

use leptos::prelude::*;
use ori_engine::{Activity, Command, Fault, Status};
use ori_feed::PageKind;

use crate::open_feed::open_feed;
use crate::state::t;
use crate::widgets::{Tone, ago};

/// It is in the list, and has only been looked at.
pub fn is_unread(status: &Status) -> bool {
    status.counts.is_none() && !status.is_directory
}

/// Few words that seldom change, since a screen reader speaks each change.
pub fn activity_words(status: &Status) -> (Tone, String) {
    match &status.activity {
        Activity::Idle if status.failure().is_some() && is_unread(status) => (Tone::Bad, t().activity_unreadable()),
        Activity::Idle if status.failure().is_some() => (Tone::Bad, t().activity_stopped()),
        Activity::Idle if status.complete => (Tone::Plain, t().activity_idle()),
        Activity::Idle if is_unread(status) => (Tone::Plain, t().activity_unread()),
        Activity::Idle => (Tone::Plain, t().activity_unfinished()),
        Activity::Connecting => (Tone::Busy, t().activity_connecting()),
        Activity::Reading { kind: PageKind::Feed, .. } => (Tone::Busy, t().activity_reading_feed()),
        Activity::Reading { kind: PageKind::Snapshot, .. } => (Tone::Busy, t().activity_reading_snapshot()),
        Activity::Examining => (Tone::Busy, t().activity_examining()),
        Activity::Erasing => (Tone::Busy, t().activity_erasing()),
        Activity::Checking { .. } => (Tone::Busy, t().activity_checking()),
        Activity::UpToDate => (Tone::Good, t().activity_up_to_date()),
        Activity::EndedEarly => (Tone::Warning, t().activity_ended_early()),
        Activity::Repairing => (Tone::Busy, t().activity_repairing()),
        Activity::Paused => (Tone::Plain, t().activity_paused()),
        Activity::Stopped { fault: Fault::VeryLarge { .. }, .. } => (Tone::Warning, t().activity_waiting_for_you()),
        Activity::Stopped { retry_at: None, .. } if is_unread(status) => (Tone::Bad, t().activity_unreadable()),
        Activity::Stopped { fault, .. } if fault.is_passing() => (Tone::Warning, t().activity_waiting()),
        Activity::Stopped { .. } => (Tone::Bad, t().activity_stopped()),
    }
}

pub fn freshness_words(status: &Status) -> (Tone, String) {
    let total = status.current + status.stale + status.freshness_unknown;
    let words = match (status.stale, status.freshness_unknown, status.freshness_unknown_since) {
        (.., Some(since)) => t().freshness_unknown_since(t().date_time(since)),
        (0, ..) if status.has_import_trouble && total == 1 && status.current == 0 => t().standing_not_arriving(),
        (0, 0, _) if status.has_import_trouble => t().standing_incomplete(),
        (0, unknown, _) if unknown == total => t().freshness_not_given(),
        (0, 0, _) => t().all_current(total),
        (0, ..) => t().some_current(status.current, total),
        _ if total == 1 => t().freshness_stale(),
        (stale, ..) => t().some_stale(stale, total),
    };
    (Tone::of_verdict(&status.freshness_verdict()), words)
}

pub fn findings_words(status: &Status) -> (Tone, String) {
    let tone = Tone::of_verdict(&status.findings_verdict());
    match status.findings {
        _ if status.open_traces > 0 => (tone, t().leak_traces(status.open_traces)),
        Some(tally) if tally.worst().is_none() && status.failure().is_some() && status.complete => (
            tone,
            status.checked_at.map_or_else(|| t().not_yet_known(), |at| t().freshness_unknown_since(t().date_time(at))),
        ),
        Some(tally) if status.complete || tally.worst().is_some() => (tone, t().tally(tally)),
        Some(_) if is_unread(status) => (Tone::Plain, t().findings_service_only()),
        _ => (Tone::Plain, t().not_yet_known()),
    }
}

#[component]
pub fn StatusBar() -> impl IntoView {
    let open = open_feed();
    let (activity, is_current) =
        (open.watch(activity_words), open.watch(|status| status.activity == Activity::UpToDate));
    // "Up to date" also speaks for the view below it.
    let words = Memo::new(move |last| match (activity.get(), last) {
        (_, Some(last)) if is_current.get() && open.is_behind.get() => Clone::clone(last),
        (words, _) => words,
    });
    let is_paused = open.watch(|status| status.activity == Activity::Paused);
    let is_reading =
        open.watch(|status| matches!(status.activity, Activity::Reading { .. } | Activity::Checking { .. }));
    let checked_at = open.watch(|status| status.checked_at.map(|at| at / 30_000 * 30_000));
    // None, and so a bar without an end, where the total is unknown.
    let fraction = open.watch(|status| match status.activity {
        Activity::Reading { kind: PageKind::Feed, .. } => Some(status.position? as f64 / status.head?.max(1) as f64),
        _ => None,
    });
    let progress = open.watch(|status| {
        if let Activity::Checking { requests } = status.activity {
            return Some(t().checking(requests));
        }
        let read = t().records_so_far(status.counts?.records);
        Some(match status.activity {
            Activity::Reading { time_left: Some(left), .. } => {
                format!("{read} · {}", t().time_left(t().duration(left + 1000)))
            }
            _ => read,
        })
    });
    let route_note = Memo::new(move |_| {
        let feed = open.feed.read();
        let notes = [feed.via_relay.then(|| t().via_relay()), feed.read_elsewhere.then(|| t().read_elsewhere())];
        notes.into_iter().flatten().map(|note| format!(" · {note}")).collect::<String>()
    });
    let detail = move || {
        match (is_reading.get(), checked_at.get()) {
        (true, _) => progress.into_any(),
        (false, Some(at)) => view! { {t().last_checked()} " " <span class="on-screen">{ago(at)}</span><span class="on-paper">{t().date_time(at)}</span> }.into_any(),
        (false, None) => t().nothing_read_yet().into_any(),
    }
    };
    view! {
        <div class="status-bar">
            <div>
                <span class="detail">{t().our_copy()}</span>
                <p role="status" class=move || format!("signed {}", words.get().0.class())>{move || words.get().1}</p>
                <Show when=move || is_reading.get()><progress aria-label=t().progress() value=fraction></progress></Show>
                <p class="detail">{detail} {route_note}</p>
            </div>
            <button type="button" class="small" on:click=move |_| open.command(if is_paused.get() { Command::Resume } else { Command::Pause })>
                {move || if is_paused.get() { t().resume() } else { t().pause() }}
            </button>
        </div>
    }
}
