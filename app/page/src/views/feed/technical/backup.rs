//! Saving the whole copy as a file.

use js_sys::Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::backup::{BackupError, EXTENSION, Written};
use ori_messages::MakeBackup;
use ori_text::{Explanation, day_of};

use crate::open_feed::open_feed;
use crate::state::{clock, t};
use crate::widgets::{Tone, explanation, save};
use crate::worker;

#[component]
pub fn BackupSection() -> impl IntoView {
    let open = open_feed();
    let (is_busy, outcome) = (RwSignal::new(false), RwSignal::new(None::<Result<Written, BackupError>>));
    let back_up = move |_| {
        if is_busy.get_untracked() {
            return;
        }
        is_busy.set(true);
        outcome.set(None);
        let (sent, name) = (worker::call(MakeBackup(open.id())), open.feed.get_untracked().status.name);
        spawn_local(async move {
            let (mut written, file) = sent.reply_with_file().await;
            if let Some(file) = file
                && save(&Array::of1(&file), &name, &format!("{}.{EXTENSION}", day_of(clock()))).is_err()
            {
                written = Err(BackupError::File("Blob".into()));
            }
            outcome.try_set(Some(written));
            is_busy.try_set(false);
        });
    };
    let result = move || match outcome.get() {
        None if is_busy.get() => view! { <p class="signed busy">{t().backup_busy()}</p> }.into_any(),
        None => ().into_any(),
        Some(Ok(Written { records, damaged_segments: 0 })) => {
            view! { <p class="signed good">{t().backup_made(records)}</p> }.into_any()
        }
        Some(Ok(Written { records, damaged_segments })) => {
            let words =
                Explanation { cause: t().backup_made(records), advice: t().backup_damaged_segments(damaged_segments) };
            explanation(Tone::Warning, words, ())
        }
        Some(Err(error)) => explanation(Tone::Bad, t().explain_backup(&error), ()),
    };
    view! {
        <section>
            <h2>{t().backup_title()}</h2>
            <p>{t().backup_detail()}</p>
            <p id="backup-warning" class="signed warning">{t().backup_warning()}</p>
            <div class="actions">
                <button type="button" aria-describedby="backup-warning" aria-disabled=move || is_busy.get().to_string() on:click=back_up>
                    {t().backup_download()}
                </button>
            </div>
            <div aria-live="polite">{result}</div>
        </section>
    }
}
