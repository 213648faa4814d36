//! What needs attention, the gravest first: each point with who must act, and one way on.

use leptos::prelude::*;
use ori_engine::case::Stage;
use ori_engine::check::About;
use ori_engine::query::{Attention, OpenTrace};
use ori_engine::{Activity, Check, Command};
use ori_feed::Key;
use ori_page_logic::{Param, Route, Tab};
use ori_text::feed_name;

use crate::open_feed::open_feed;
use crate::state::{state, t};
use crate::widgets::Tone;

const MOST_FINDINGS: usize = 4;
const MOST_CASES: usize = 5;

#[component]
pub fn AttentionList() -> impl IntoView {
    let attention = open_feed().attention;
    move || {
        let attention = attention.get().filter(|said| {
            said.has_leak() || !said.open_cases.is_empty() || said.flagged_documents > 0 || !said.findings.is_empty()
        })?;
        let shown = (attention.tally().leaks as usize).max(MOST_FINDINGS);
        let more = attention.findings.len().checked_sub(shown).filter(|more| *more > 0).map(|more| {
            view! { <p><a href=state().router.link(|route| route.for_tab(Tab::Findings))>{t().more_findings(more)}</a></p> }
        });
        Some(view! {
            <section aria-labelledby="attention">
                <h2 id="attention">{t().needs_attention()}</h2>
                <ul class="points">{traces(&attention)} {cases(&attention)} {flagged(attention.flagged_documents)} {attention.findings.iter().take(shown).map(finding).collect_view()}</ul>
                {more}
            </section>
        })
    }
}

/// Only what is known to be public and should not be.
#[component]
pub fn OpenLeaks() -> impl IntoView {
    let attention = open_feed().attention;
    move || {
        let attention = attention.get().filter(Attention::has_leak)?;
        let findings = attention.findings.iter().filter(|(about, _)| about.is_leak).map(finding).collect_view();
        Some(view! {
            <section class="leaks" aria-labelledby="leaks">
                <h2 id="leaks">{t().leak_open()}</h2>
                <ul class="points">{traces(&attention)} {findings}</ul>
            </section>
        })
    }
}

fn traces(attention: &Attention) -> AnyView {
    let trace = |OpenTrace { key, reason, traced_at, holders, .. }: &OpenTrace| {
        let (holders, key) = (Vec::from_iter(holders.iter().map(|holder| feed_name(holder))).join(", "), key.clone());
        let title = format!("{}: {}", t().resource(&key), t().leak_held_by(holders.as_str()));
        let facts =
            format!("{} · {} · {}", t().leak(), t().reason(*reason), t().trace_moment(t().date_time(*traced_at)));
        point(Tone::Bad, [title, facts, t().actor_holder(holders), t().see_request()], move |route| {
            route.for_trace(&key)
        })
    };
    let window = &attention.open_traces;
    let more = window.total.checked_sub(window.rows.len() as u32).filter(|more| *more > 0).map(|more| {
        view! { <li class="bad"><a href=state().router.link(|route| route.for_tab(Tab::Trace))>{t().leak_more(more)}</a></li> }
    });
    view! { {window.rows.iter().map(trace).collect_view()} {more} }.into_any()
}

/// Those that are not listed as a leak already.
fn cases(attention: &Attention) -> AnyView {
    let is_listed = |key: &Key| attention.open_traces.rows.iter().any(|trace| trace.key == *key);
    let case = |(key, stage): &(Key, Stage)| {
        let words = [t().case_title(t().resource(key)), t().stage(*stage), t().actor_griffie(), t().case_see()];
        let key = key.clone();
        point(Tone::of_grade(stage.grade()), words, move |route| route.for_case(&key))
    };
    attention.open_cases.iter().filter(|(key, _)| !is_listed(key)).take(MOST_CASES).map(case).collect_view().into_any()
}

fn flagged(documents: usize) -> Option<AnyView> {
    let words = [t().flagged_count(documents), t().flagged_detail(), t().actor_griffie(), t().see_which()];
    (documents > 0).then(|| point(Tone::Bad, words, |route| route.for_tab(Tab::Screening)))
}

fn finding((about, cases): &(About, u64)) -> AnyView {
    let (facts, rule) = (format!("{} · {}", t().gravity(about), t().finding_cases(*cases)), about.id.clone());
    let words = [t().phrase(&about.wrong), facts, t().actor(about.actor), t().see_what_to_do()];
    point(Tone::of_rule(about), words, move |route| route.for_tab(Tab::Findings).with(Param::Rule, rule.as_str()))
}

fn point(
    tone: Tone,
    [title, facts, actor, action]: [String; 4],
    onward: impl Fn(Route) -> Route + Send + Sync + 'static,
) -> AnyView {
    let label = format!("{action}: {title}");
    view! {
        <li class=tone.class()>
            <div>
                <p class="signed address"><strong>{title}</strong></p>
                <p class="detail">{facts}</p>
                <p class="actor address">{t().finding_actor()} ": " {actor}</p>
            </div>
            <a class="button" href=state().router.link(onward) aria-label=label>{action}</a>
        </li>
    }
    .into_any()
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
