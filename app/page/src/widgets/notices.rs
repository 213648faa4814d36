//! Badges and messages. Each tone has a sign of its own, so that colour never carries the meaning alone.

use leptos::prelude::*;
use ori_engine::check::{About, Level};
use ori_engine::query::{Attention, Freshness, OrganisationRow, OrganisationState};
use ori_engine::{Gap, Grade, Status, Verdict};
use ori_feed::Organisation;
use ori_feed::{Failure, Outcome, Problem, Role, Step};
use ori_text::Explanation;
use serde::de::DeserializeOwned;

use crate::job::JobSlot;
use crate::query::Answer;
use crate::state::{state, t};
use crate::worker;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Busy,
    Warning,
    Bad,
}

impl Tone {
    pub fn of(level: Level) -> Self {
        match level {
            Level::Error => Self::Bad,
            Level::Warning => Self::Warning,
            Level::Advice => Self::Plain,
        }
    }

    pub fn of_rule(about: &About) -> Self {
        if about.is_leak { Self::Bad } else { Self::of(about.level) }
    }

    /// The one way to green for a verdict.
    pub fn of_verdict(verdict: &Verdict) -> Self {
        Self::of_grade(verdict.grade())
    }

    pub fn of_grade(grade: Grade) -> Self {
        match grade {
            Grade::Fault => Self::Bad,
            Grade::Concern | Grade::Unknown => Self::Warning,
            Grade::Partial => Self::Plain,
            Grade::Clear => Self::Good,
        }
    }

    pub fn of_state(state: OrganisationState) -> Self {
        match state {
            OrganisationState::Current => Self::Good,
            _ if state.is_trouble() => Self::Warning,
            _ => Self::Plain,
        }
    }

    fn of_freshness(freshness: Freshness) -> Self {
        match freshness {
            Freshness::Current => Self::Good,
            Freshness::Stale => Self::Warning,
            Freshness::Unknown | Freshness::Discontinued => Self::Plain,
        }
    }

    pub fn class(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Good => "good",
            Self::Busy => "busy",
            Self::Warning => "warning",
            Self::Bad => "bad",
        }
    }
}

pub fn badge(tone: Tone, text: String) -> AnyView {
    view! { <span class=format!("badge {}", tone.class())>{text}</span> }.into_any()
}

pub fn level_badge(level: Level) -> AnyView {
    badge(Tone::of(level), t().level(level))
}

pub fn freshness_badge(freshness: Freshness) -> AnyView {
    badge(Tone::of_freshness(freshness), t().freshness(freshness))
}

pub fn state_badge(state: OrganisationState) -> AnyView {
    badge(Tone::of_state(state), t().state(state))
}

/// How an organisation or a feed stands, in one sentence.
pub fn verdict_words(attention: Option<&Attention>, status: &Status) -> (Tone, String) {
    match attention {
        Some(attention) => (Tone::of_verdict(&attention.verdict(status)), t().attention_verdict(attention, status)),
        None => (Tone::Plain, t().not_yet_known()),
    }
}

pub fn freshness_sentences(rows: &[OrganisationRow], role: Option<Role>) -> AnyView {
    let sentence = |row: &OrganisationRow| {
        view! { <li class=format!("signed {}", Tone::of_state(row.state()).class())><span>{t().freshness_sentence(row, role)} " " {successor_link(&row.organisation)}</span></li> }
    };
    view! { <ul class="sentences">{rows.iter().map(sentence).collect_view()}</ul> }.into_any()
}

pub fn successor_link(organisation: &Organisation) -> Option<AnyView> {
    let (code, name) = organisation.successor.clone()?;
    let href = state().router.current().for_copy_of(&code?).href();
    Some(view! { <a href=href>{t().open_successor(name)}</a> }.into_any())
}

/// A browser does not say why a request failed, so without a relay the causes that look the same are all named.
/// `was_read` says that this feed has worked here before.
pub fn explain_in_browser(failure: &Failure, was_read: bool) -> Explanation {
    match failure {
        Failure::Cors if was_read => Explanation { cause: t().blocked_now(), advice: t().blocked_now_advice() },
        Failure::Unreachable if worker::relay().is_none() => Explanation {
            cause: t().unreachable(),
            advice: format!("{} {}", t().unreachable_advice(), t().unreachable_in_browser()),
        },
        other => t().explain_failure(other),
    }
}

/// The cause, the next step, and whatever the user can do about it here.
pub fn explanation(tone: Tone, Explanation { cause, advice }: Explanation, more: impl IntoView + 'static) -> AnyView {
    view! {
        <div class=format!("notice {}", tone.class())>
            <div role="alert"><p><strong>{cause}</strong></p><p>{advice}</p></div>
            {more}
        </div>
    }
    .into_any()
}

/// What a verdict does not cover.
pub fn gaps_notice(verdict: &Verdict) -> Option<AnyView> {
    let tone = if verdict.gaps().iter().any(Gap::is_decisive) { Tone::Warning } else { Tone::Plain };
    let gaps = t().gaps(verdict).into_iter().map(|gap| view! { <li>{gap}</li> }).collect_view();
    (!gaps.is_empty()).then(|| {
        view! { <div class=format!("notice {}", tone.class())><p><strong>{t().not_covered()}</strong></p><ul>{gaps}</ul></div> }.into_any()
    })
}

/// Shows that an answer is on its way or has failed; nothing once it is there.
pub fn answer_state<T: Send + Sync + 'static>(answer: ReadSignal<Answer<T>>) -> AnyView {
    let outcome = Memo::new(move |_| answer.read().as_ref().map(|result| result.as_ref().err().cloned()));
    let view = move || match outcome.get() {
        None => Some(view! { <p class="loading">{t().loading()}</p> }.into_any()),
        Some(error) => error.map(|error| explanation(Tone::Bad, t().explain_store(&error), ())),
    };
    view.into_any()
}

/// Shows that a job runs, with a way to stop it.
pub fn job_state<T: DeserializeOwned + Send + Sync + 'static>(job: JobSlot<T>, doing: Signal<String>) -> AnyView {
    view! {
        <div aria-live="polite">
            <Show when=move || job.is_busy()>
                <div class="actions">
                    <span class="signed busy">{doing}</span>
                    <button type="button" class="small" on:click=move |_| job.stop()>{t().job_stop()}</button>
                </div>
            </Show>
        </div>
    }
    .into_any()
}

/// So many done of a total, with a way to stop.
pub fn progress_row(
    progress: Signal<Option<(usize, usize)>>,
    words: fn(usize, usize) -> String,
    stop: impl Fn() + 'static,
) -> AnyView {
    view! {
        <div class="export-progress">
            <progress aria-label=t().progress() value=move || progress.get().map(|(done, total)| done as f64 / total.max(1) as f64)></progress>
            <span>{move || progress.get().map(|(done, total)| words(done, total))}</span>
            <button type="button" class="small" on:click=move |_| stop()>{t().job_stop()}</button>
        </div>
    }
    .into_any()
}

pub fn problem_list(heading: String, problems: &[Problem]) -> Option<AnyView> {
    let item = |problem: &Problem| {
        let subject = match problem.path.as_str() {
            "" => t().the_whole().into_any(),
            path => view! { <code>{path.to_owned()}</code> }.into_any(),
        };
        view! { <li>{subject} " " {t().problem_kind(problem.kind)}</li> }
    };
    (!problems.is_empty()).then(|| {
        view! {
            <div class="notice warning">
                <p><strong>{heading}</strong></p>
                <ul>{problems.iter().map(item).collect_view()}</ul>
            </div>
        }
        .into_any()
    })
}

pub fn steps_list(steps: Vec<Step>) -> AnyView {
    let item = |Step { url, outcome }| {
        let (tone, words) = match outcome {
            Outcome::Found { redirected_to: None } => (Tone::Good, t().step_found()),
            Outcome::Found { redirected_to: Some(address) } => (Tone::Good, t().step_redirected(address)),
            Outcome::Refers(count) => (Tone::Good, t().step_refers(count)),
            Outcome::Failed(Failure::Status { status: status @ (404 | 410), .. }) => {
                (Tone::Plain, t().step_absent(status))
            }
            Outcome::Failed(Failure::Html) => (Tone::Plain, t().step_web_page()),
            Outcome::Failed(Failure::NotJson | Failure::OtherJson) => (Tone::Plain, t().step_other()),
            Outcome::Failed(failure) => (Tone::Warning, t().explain_failure(&failure).cause),
        };
        view! { <li><span class="address">{url}</span><span class=format!("signed {}", tone.class())>{words}</span></li> }
    };
    view! { <ol class="steps" aria-label=t().steps_tried()>{steps.into_iter().map(item).collect_view()}</ol> }
        .into_any()
}
