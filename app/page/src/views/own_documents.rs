//! Screening the user's own files, before she publishes them.

use leptos::prelude::*;
use ori_engine::query::ScreeningTally;
use ori_engine::screen::Screening;
use ori_report::lists::Table;
use ori_report::screening::{COLUMNS, Entry};

use super::set_title;
use crate::state::{state, t};
use crate::widgets::{files_button, progress_row, screening_badge, screening_details, screening_verdict, table_export};

#[component]
pub fn OwnDocumentsView() -> impl IntoView {
    let documents = state().own_documents;
    set_title(&[&t().screen_own()]);
    let results = Memo::new(move |_| {
        let mut results = documents.results.get();
        results.sort_by_key(|(_, screening)| screening.gravity());
        results
    });
    let verdict = move || {
        let mut tally = ScreeningTally::default();
        results.read().iter().for_each(|(_, screening)| tally.add(screening, false));
        screening_verdict(&tally)
    };
    let table = move || {
        let entries =
            Vec::from_iter(results.get_untracked().into_iter().map(|(name, screening)| Entry::File(name, screening)));
        Some((t().documents(), Table::new(COLUMNS, entries.iter().flat_map(|entry| entry.rows(t())))))
    };
    let is_running = Memo::new(move |_| documents.progress.read().is_some());
    view! {
        <h1>{t().screen_own()}</h1>
        <div class="drop-zone">
            <p>{t().screen_own_detail()}</p>
            {files_button(t().choose_files(), move |files| documents.take(files))}
        </div>
        <Show when=move || is_running.get()>
            {progress_row(documents.progress.into(), |done, total| t().screening_progress(done, total), move || documents.stop())}
        </Show>
        <div aria-live="polite"><Show when=move || !is_running.get() && !results.read().is_empty()>{verdict}</Show></div>
        <Show when=move || !results.read().is_empty()>
            <div class="list-bar">{table_export(t().download_list(), t().screening(), Signal::derive(move || !is_running.get()), table)}</div>
            <ul class="items" aria-label=t().documents()>{move || results.read().iter().map(line).collect_view()}</ul>
        </Show>
    }
}

fn line((name, screening): &(String, Screening)) -> AnyView {
    view! {
        <li>
            <p class="item-title"><strong>{name.clone()}</strong> " " {screening_badge(screening.state(), false)}</p>
            {screening_details(screening, None, None)}
        </li>
    }
    .into_any()
}
