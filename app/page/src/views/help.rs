//! How to do the common jobs, and what the words mean.

use leptos::prelude::*;

use super::set_title;
use crate::state::t;
use crate::widgets::fact;

#[component]
pub fn HelpView() -> impl IntoView {
    set_title(&[&t().help()]);
    let job = |(question, answer): (String, String)| view! { <section><h2>{question}</h2><p>{answer}</p></section> };
    view! {
        <div class="help">
            <h1>{t().help()}</h1>
            <p class="lead">{t().help_lead()}</p>
            {t().help_jobs().map(job)}
            <section>
                <h2>{t().glossary_title()}</h2>
                <dl class="facts">{t().glossary().into_iter().map(|(term, meaning)| fact(term, meaning)).collect_view()}</dl>
            </section>
        </div>
    }
}
