//! What came of screening: of many documents, and of one.

use leptos::prelude::*;
use ori_engine::query::ScreeningTally;
use ori_engine::screen::{Screening, Signal, State};
use ori_feed::Failure;
use ori_text::MOST_PAGES_NAMED;

use super::{Tone, badge, page_link};
use crate::state::t;

/// With how many were not read, and why.
pub fn screening_verdict(tally: &ScreeningTally) -> AnyView {
    let verdict = tally.verdict();
    let tone = if tally.total() == 0 { Tone::Plain } else { Tone::of_verdict(&verdict) };
    let reason = |(reason, count): &(_, u32)| view! { <li>{t().unread_reason(*reason)} ": " {t().number(*count)}</li> };
    let gaps = (!verdict.gaps().is_empty()).then(|| {
        view! { <div class="notice plain"><p>{t().gaps(&verdict).join(" ")}</p><ul>{tally.reasons.iter().map(reason).collect_view()}</ul></div> }
    });
    view! {
        <h2 class=format!("headline signed {}", tone.class())>{t().screening_verdict(tally)}</h2>
        {(tally.total() > tally.unread).then(|| view! { <p class="intro">{t().screening_caveat()}</p> })}
        {gaps}
    }
    .into_any()
}

pub fn screening_badge(state: State, is_harmless: bool) -> AnyView {
    let tone = match state {
        State::Flagged if !is_harmless => Tone::Bad,
        State::Unread | State::PartlyRead => Tone::Warning,
        State::Flagged | State::Clean => Tone::Plain,
    };
    badge(tone, t().screening_state(state, is_harmless))
}

/// Each kind with its pages, and what was not read. `file` is where those pages can be opened.
pub fn screening_details(screening: &Screening, failure: Option<&Failure>, file: Option<&str>) -> AnyView {
    let kind = |same: &[Signal]| {
        let pages = Vec::from_iter(same.iter().filter_map(|signal| signal.page));
        let more = pages.len().checked_sub(MOST_PAGES_NAMED).filter(|more| *more > 0).map(|more| t().and_more(more));
        let links =
            pages.into_iter().take(MOST_PAGES_NAMED).map(|page| view! { {page_link(page, file)} " " }).collect_view();
        view! { <p>{t().signal_kind(same[0].kind)} " " {links} {more}</p> }
    };
    let unread = screening
        .reason()
        .map(|_| view! { <p class="detail">{t().screened_unread()} ": " {t().unread_parts(screening, failure)}</p> });
    view! { {screening.signals().chunk_by(|one, next| one.kind == next.kind).map(kind).collect_view()} {unread} }
        .into_any()
}
