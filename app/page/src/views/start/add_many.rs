//! Adding many feeds at once, pasted or from a file.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_import::UserFile;
use ori_import::feed_list::FeedList;
use ori_text::Explanation;
use web_sys::{DragEvent, FileList};

use crate::adding::{RoundSlot, as_lines, read_list};
use crate::state::{state, t};
use crate::user_file::{self, with_files};
use crate::views::search::explain_open;
use crate::widgets::{Tone, explanation, file_button, progress_row};

const MAX_ROWS_NAMED: usize = 20;

#[component]
pub fn AddMany() -> impl IntoView {
    let adding = state().adding;
    let told = RwSignal::new(Ok::<String, Explanation>(String::new()));
    let is_running = move || adding.own.round.read().as_ref().is_some_and(|round| round.is_running);
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        if is_running() {
            return;
        }
        adding.own.round.set(None);
        spawn_local(async move {
            match read_list(UserFile::Text(adding.text.get_untracked())).await {
                Ok(list) => {
                    told.try_set(Ok(skipped(&list)));
                    adding.add(list).await;
                }
                Err(error) => drop(told.try_set(Err(t().explain_list(error)))),
            }
        });
    };
    // A file is shown before it is used: its addresses are contacted as if the user had typed them.
    let take = move |files: &FileList| {
        let refusal = |cause| Explanation { cause, advice: t().list_advice() };
        let Some(file) = files.get(0).filter(|_| !is_running()) else { return };
        if files.length() > 1 {
            return told.set(Err(refusal(t().list_one_file())));
        }
        adding.own.round.set(None);
        spawn_local(async move {
            let list = match user_file::read(&file).await {
                Some(read) => read_list(read).await.map_err(|error| t().explain_list(error)),
                None => Err(refusal(t().file_unreadable())),
            };
            told.try_set(list.map(|list| {
                adding.text.update(|text| {
                    *text = format!("{}\n{}", text.trim_end(), as_lines(&list.entries)).trim_start().to_owned()
                });
                format!("{} {}", t().list_read(list.entries.len(), file.name()), skipped(&list))
            }));
        });
    };
    let on_drop = move |event: DragEvent| {
        if let Some(files) = with_files(&event).and_then(|data| data.files()) {
            event.prevent_default();
            take(&files);
        }
    };
    let was_in_use = adding.own.round.read_untracked().is_some() || !adding.text.read_untracked().is_empty();
    view! {
        <details class="add-many" open=was_in_use on:drop=on_drop>
            <summary>{t().add_many()}</summary>
            <form on:submit=submit>
                <label for="many">{t().add_many_label()}</label>
                <textarea id="many" rows="6" required spellcheck="false" autocapitalize="none" aria-describedby="many-hint"
                    readonly=is_running bind:value=adding.text></textarea>
                <p id="many-hint" class="detail">{t().add_many_detail()}</p>
                <div class="actions">
                    <button type="submit" class="primary" aria-disabled=move || is_running().to_string()>{t().add_them()}</button>
                    {file_button(t().choose_file(), take)}
                </div>
            </form>
            <p aria-live="polite">{move || told.get().ok()}</p>
            {move || told.get().err().map(|words| explanation(Tone::Bad, words, ()))}
            {round(adding.own, t().add_failed_detail())}
        </details>
    }
}

/// How it went with the list that the site ships, for as long as there is something to tell.
#[component]
pub fn ShippedList() -> impl IntoView {
    let adding = state().adding;
    adding.add_shipped();
    let is_news =
        move || adding.shipped.round.read().as_ref().is_some_and(|round| round.is_running || !round.failed.is_empty());
    let error = move || {
        let advice = t().explain_list(adding.shipped_error.get()?).cause;
        Some(explanation(Tone::Warning, Explanation { cause: t().default_list_failed(), advice }, ()))
    };
    view! { {error} <Show when=is_news><div class="notice plain"><p>{t().default_list()}</p>{round(adding.shipped, String::new())}</div></Show> }
}

fn skipped(list: &FeedList) -> String {
    match list.skipped.len() {
        0 => String::new(),
        count => t().list_skipped(count, t().first_few(list.skipped.iter().map(u32::to_string), MAX_ROWS_NAMED)),
    }
}

fn round(slot: RoundSlot, after_failures: String) -> AnyView {
    let round = slot.round;
    let running = Memo::new(move |_| {
        round.read().as_ref().filter(|round| round.is_running).map(|round| (round.done(), round.total))
    });
    let ended = Memo::new(move |_| round.read().as_ref().filter(|round| !round.is_running).cloned());
    let stop = move || slot.stop();
    let failures = move || {
        let failed = ended.get().map(|round| round.failed).filter(|failed| !failed.is_empty())?;
        let item = |(entry, error): &_| view! { <li><span class="address">{ToString::to_string(entry)}</span><span class="detail">{explain_open(error).cause}</span></li> };
        Some(
            view! { <p class="detail">{after_failures.clone()}</p><ul class="choices">{failed.iter().map(item).collect_view()}</ul> },
        )
    };
    view! {
        <Show when=move || running.get().is_some()>
            {progress_row(running.into(), |done, total| t().adding(done, total), stop)}
        </Show>
        <p aria-live="polite"><strong>{move || ended.get().map(|round| t().added(round.added, round.failed.len(), round.known))}</strong></p>
        {failures}
    }
    .into_any()
}
