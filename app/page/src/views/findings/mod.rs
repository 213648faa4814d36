//! Findings, of a feed or of a saved file: the verdict, what is wrong, and how every other rule ended.

mod finding;
mod take_away;

use leptos::prelude::*;
use ori_engine::check::{Findings, RuleResult};

use self::finding::finding;
use self::take_away::TakeAway;
use crate::state::t;
use crate::widgets::Tone;

type ByReason<T> = Vec<(String, Vec<T>)>;

/// Each part changes by itself, so that a poll does not close what the user has opened.
#[component]
pub fn FindingsPanel(findings: Memo<Findings>, #[prop(optional)] children: Option<Children>) -> impl IntoView {
    let verdict =
        Memo::new(move |_| findings.with(|findings| (Tone::of_verdict(&findings.verdict()), t().verdict(findings))));
    let failing = move || findings.read().failed().map(|result| result.about.id.clone()).collect::<Vec<_>>();
    let one = move |id: String| {
        let result = Memo::new(move |_| findings.read().failed().find(|result| result.about.id == id).cloned());
        move || result.get().map(finding)
    };
    let group = move |heading: String, is_open, pick: fn(&Findings) -> ByReason<&RuleResult>| {
        let owned = |(reason, results): (String, Vec<&RuleResult>)| (reason, results.into_iter().cloned().collect());
        rule_group(heading, is_open, Memo::new(move |_| pick(&findings.read()).into_iter().map(owned).collect()))
    };
    view! {
        <h2 class=move || format!("headline signed {}", verdict.read().0.class())>{move || verdict.get().1}</h2>
        <p class="intro">{move || t().basis(&findings.read())}</p>
        {children.map(|children| children())}
        <div class="findings"><For each=failing key=Clone::clone children=one /></div>
        <div class="rule-groups">
            {group(t().rules_fixed(), true, |findings| vec![(String::new(), findings.fixed().collect())])}
            {group(t().rules_passed(), false, |findings| vec![(String::new(), findings.passed().collect())])}
            {group(t().rules_unchecked(), false, |findings| t().by_reason(findings.unchecked()))}
            {group(t().rules_not_applicable(), false, |findings| t().by_reason(findings.not_applicable()))}
        </div>
        <TakeAway findings />
    }
}

fn rule_group(heading: String, is_open: bool, by_reason: Memo<ByReason<RuleResult>>) -> AnyView {
    let count = move || by_reason.read().iter().map(|(_, results)| results.len()).sum::<usize>();
    let line = |result: &RuleResult| {
        let detail = view! { <code>{result.about.id.clone()}</code> " " {t().extent(result)} };
        view! { <li>{t().phrase(&result.about.promise)} " " <span class="detail">{detail}</span></li> }
    };
    let list = move |(reason, results): (String, Vec<RuleResult>)| {
        view! {
            {(!reason.is_empty()).then(|| view! { <p><strong>{reason}</strong></p> })}
            <ul>{results.iter().map(line).collect_view()}</ul>
        }
    };
    view! {
        <details open=is_open hidden=move || count() == 0>
            <summary>{move || format!("{heading} ({})", count())}</summary>
            {move || by_reason.get().into_iter().map(list).collect_view()}
        </details>
    }
    .into_any()
}
