//! Restoring a backup, and how that went.

use leptos::html;
use leptos::prelude::*;
use ori_engine::CopyId;
use ori_engine::backup::Loss;
use ori_feed::Millis;
use ori_messages::Restored;
use ori_text::Explanation;
use web_sys::FileList;

use crate::restoring::RestoreState;
use crate::state::{State, state, t};
use crate::widgets::{Tone, explanation, file_button};

#[component]
pub fn Restore() -> impl IntoView {
    let restoring = state().restoring;
    let (details, outcome_box) = (NodeRef::<html::Details>::new(), NodeRef::<html::Div>::new());
    // Also for a file that was dropped on another view, and after a button that has gone.
    Effect::new(move || {
        if let (Some(details), Some(outcome_box)) = (details.get(), outcome_box.get())
            && *restoring.state.read() != RestoreState::Idle
        {
            details.set_open(true);
            let _ = outcome_box.focus();
        }
    });
    let take = move |files: &FileList| files.get(0).into_iter().for_each(|file| restoring.take(file));
    let outcome = move || match restoring.state.get() {
        RestoreState::Idle => ().into_any(),
        RestoreState::Busy => view! { <p class="signed busy">{t().restoring(restoring.file_name())}</p> }.into_any(),
        RestoreState::Ended(Ok(Restored::Done { id, made_at })) => done(id, made_at),
        RestoreState::Ended(Ok(Restored::NeedsConsent { id, made_at, loss })) => ask_consent(&id, made_at, loss),
        RestoreState::Ended(Err(error)) => explanation(Tone::Bad, t().explain_backup(&error), ()),
    };
    view! {
        <details class="add-many" node_ref=details>
            <summary>{t().restore_title()}</summary>
            <p class="detail">{t().restore_detail()}</p>
            <div class="actions">{file_button(t().restore_choose(), take)}</div>
            <div class="outcome" tabindex="-1" node_ref=outcome_box>{outcome}</div>
        </details>
    }
}

fn done(id: CopyId, made_at: Millis) -> AnyView {
    let State { feeds, router, .. } = state();
    let feed = Memo::new(move |_| {
        let feeds = feeds.read();
        let status = &feeds.get(&id)?.status;
        Some((status.name.clone(), status.service_url.clone(), status.organisation.clone()))
    });
    let notice = move || {
        let (name, address, only) = feed.get()?;
        let words = Explanation {
            cause: t().restored(name.as_str(), t().date_time(made_at)),
            advice: t().restored_catches_up(),
        };
        let link = router.link(move |route| route.for_feed(&address, only.as_deref()));
        Some(explanation(Tone::Good, words, view! { <p><a href=link>{t().restored_open(name)}</a></p> }))
    };
    notice.into_any()
}

fn ask_consent(id: &CopyId, made_at: Millis, loss: Loss) -> AnyView {
    let State { feeds, restoring, .. } = state();
    let name = feeds.read_untracked().get(id).map_or_else(|| t().this_feed(), |feed| feed.status.name.clone());
    let words = Explanation { cause: t().loss_cause(&name, made_at, loss), advice: t().restore_replace_advice() };
    let choice = view! {
        <div class="actions">
            <button type="button" on:click=move |_| restoring.dismiss()>{t().restore_keep()}</button>
            <button type="button" class="danger" on:click=move |_| restoring.replace()>{t().restore_replace()}</button>
        </div>
    };
    explanation(Tone::Warning, words, choice)
}
