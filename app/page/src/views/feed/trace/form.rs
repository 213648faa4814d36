//! The options of a trace, and why one could not be run.

use leptos::prelude::*;
use ori_engine::chain::{Scope, TraceError};
use ori_feed::{Key, mask_bsn};
use ori_page_logic::Route;

use crate::state::{state, t};
use crate::widgets::{Tone, explanation};

#[derive(Clone, Copy, Default)]
pub struct ScopeFields {
    file: RwSignal<String>,
    also: RwSignal<String>,
    full: RwSignal<bool>,
    forget: RwSignal<bool>,
}

impl ScopeFields {
    pub fn scope(self) -> Scope {
        let given = |field: RwSignal<String>| {
            Some(field.get_untracked()).into_iter().filter(|text| !text.trim().is_empty()).collect()
        };
        Scope {
            also: given(self.also),
            files: given(self.file),
            full: self.full.get_untracked(),
            forget: self.forget.get_untracked(),
        }
    }

    pub fn view(self, with_file: bool) -> AnyView {
        let field = |label: String, text: RwSignal<String>| {
            view! { <label class="field wide">{label}<input type="text" autocomplete="off" spellcheck="false" bind:value=text /></label> }
        };
        view! {
            <details>
                <summary>{t().trace_options()}</summary>
                <div class="filters">
                    {with_file.then(|| field(t().trace_file_label(), self.file))}
                    {field(t().trace_also_label(), self.also)}
                    <label class="check"><input type="checkbox" bind:checked=self.full />{t().trace_full()}</label>
                    <label class="check"><input type="checkbox" bind:checked=self.forget />{t().trace_forget()}</label>
                </div>
            </details>
        }
        .into_any()
    }
}

/// `route_to` leads on from a key that the user picks.
pub fn refusal(error: &TraceError, route_to: fn(Route, &Key) -> Route) -> AnyView {
    let choices = match error {
        TraceError::Ambiguous(keys) => {
            let item = |key: &Key| view! { <li><a class="address" href=route_to(state().router.current(), key).href()>{mask_bsn(key.to_string())}</a></li> };
            Some(view! { <ul>{keys.iter().map(item).collect_view()}</ul> }.into_any())
        }
        TraceError::NotRetracted(key, _) => Some(
            view! { <p><a href=state().router.current().for_location(key).href()>{t().locate()}</a></p> }.into_any(),
        ),
        _ => None,
    };
    let is_failure = matches!(error, TraceError::Fault(_));
    explanation(if is_failure { Tone::Bad } else { Tone::Warning }, t().explain_trace(error), choices)
}
