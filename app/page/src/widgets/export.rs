//! Any list, as it is filtered, to Excel, CSV or NDJSON.

use futures::future::{AbortHandle, LocalBoxFuture, abortable};
use js_sys::Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::query::{List, RowsQuery, Selection, WithheldQuery};
use ori_engine::{CopyId, StoreError};
use ori_feed::has_bsn;
use ori_report::lists::{self, Line, Table};
use ori_text::Explanation;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use super::download::save;
use super::{Tone, explanation, progress_row};
use crate::open_feed::open_feed;
use crate::spreadsheet::{FileWriter, Format};
use crate::state::t;
use crate::worker;

const ROWS_PER_BATCH: usize = 2_000;
/// So many are fetched in the order in which they are stored, and put back in the list's order in memory.
const ROWS_PER_WINDOW: usize = 50_000;
/// A workbook is in memory as a whole until it is packed.
const MAX_XLSX_ROWS: usize = 250_000;
const ATTEMPTS: usize = 3;

#[derive(Clone, PartialEq)]
enum Failure {
    Store(StoreError),
    TooLong,
    /// Every attempt was overtaken by a retraction.
    Unsettled,
    Browser,
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

impl From<SplitLoaderError> for Failure {
    fn from(_: SplitLoaderError) -> Self {
        Self::Browser
    }
}

struct File {
    subject: String,
    parts: Array,
    remarks: Remarks,
}

#[derive(Clone, Copy, Default)]
struct Remarks {
    /// Live resources without content.
    left_out: u32,
    /// Records as published that may hold one.
    with_bsn: usize,
}

/// Rows done, of all.
type Progress = RwSignal<Option<(usize, usize)>>;
type Writing = LocalBoxFuture<'static, Result<File, Failure>>;

/// For a list that the copy gives. Offered only when that is complete, since a file cannot say that it is provisional.
pub fn list_export(caption: String, noun: String, list: impl Fn() -> List + Send + Sync + 'static) -> AnyView {
    let open = open_feed();
    export(caption, noun, open.is_complete.into(), move |format, progress| {
        let (id, subject, list) = (open.id(), open.name(), list());
        Box::pin(async move { list_writing(id, subject, list, format, progress).await?.await })
    })
}

/// Loaded on demand, like the other views: the overview has this export too.
#[wasm_split(views, fallible)]
fn list_writing(
    id: CopyId,
    subject: String,
    list: List,
    format: Format,
    progress: Progress,
) -> Result<Writing, Failure> {
    Ok(Box::pin(async move {
        for _ in 0..ATTEMPTS {
            let withheld = worker::ask(id.clone(), WithheldQuery).await?;
            let (parts, remarks) = write_list(&id, &list, format, progress).await?;
            if worker::ask(id.clone(), WithheldQuery).await? == withheld {
                return Ok(File { subject, parts, remarks });
            }
        }
        Err(Failure::Unsettled)
    }))
}

async fn write_list(id: &CopyId, list: &List, format: Format, progress: Progress) -> Result<(Array, Remarks), Failure> {
    let Selection { picks, left_out } = worker::ask(id.clone(), list.clone()).await?;
    let mut file = begin(format, lists::headers(list, t()), picks.len()).await?;
    let (mut remarks, mut done) = (Remarks { left_out, with_bsn: 0 }, 0);
    for window in picks.chunks(ROWS_PER_WINDOW) {
        let mut places = Vec::from_iter(0..window.len());
        places.sort_unstable_by_key(|place| window[*place].arrival());
        let mut lines: Vec<Option<Line>> = window.iter().map(|_| None).collect();
        for batch in places.chunks(ROWS_PER_BATCH) {
            progress.try_set(Some((done, picks.len())));
            let query = RowsQuery { list: list.clone(), picks: batch.iter().map(|place| window[*place]).collect() };
            for (place, row) in batch.iter().zip(worker::ask(id.clone(), query).await?) {
                let line = lists::line(list, row, t());
                let as_published = line.as_ref().and_then(|line| line.json.as_deref());
                remarks.with_bsn += usize::from(format == Format::Ndjson && as_published.is_some_and(has_bsn));
                lines[*place] = line;
            }
            done += batch.len();
        }
        for batch in lines.chunks_mut(ROWS_PER_BATCH) {
            file.add(batch.iter_mut().filter_map(Option::take).collect()).await.ok_or(Failure::Browser)?;
        }
    }
    progress.try_set(Some((picks.len(), picks.len())));
    Ok((file.finish().await.ok_or(Failure::Browser)?, remarks))
}

/// For a list that the view holds. `table` gives it with the file's subject.
pub fn table_export(
    caption: String,
    noun: String,
    is_ready: impl Into<Signal<bool>>,
    table: impl Fn() -> Option<(String, Table)> + Clone + Send + Sync + 'static,
) -> AnyView {
    awaited_table_export(caption, noun, is_ready, move || std::future::ready(table()))
}

/// The same, for one that must be asked for.
pub fn awaited_table_export<Reply: Future<Output = Option<(String, Table)>> + 'static>(
    caption: String,
    noun: String,
    is_ready: impl Into<Signal<bool>>,
    table: impl Fn() -> Reply + Send + Sync + 'static,
) -> AnyView {
    export(caption, noun, is_ready.into(), move |format, _| {
        let table = table();
        Box::pin(async move {
            let (subject, table) = table.await.ok_or(Failure::Browser)?;
            let Table { headers, rows, .. } = if format == Format::Ndjson { table } else { table.without_codes() };
            let mut file = begin(format, headers, rows.len()).await?;
            file.add(rows.into_iter().map(|cells| Line { cells, json: None }).collect())
                .await
                .ok_or(Failure::Browser)?;
            Ok(File { subject, parts: file.finish().await.ok_or(Failure::Browser)?, remarks: Remarks::default() })
        })
    })
}

async fn begin(format: Format, headers: Vec<ori_sheet::Header>, rows: usize) -> Result<FileWriter, Failure> {
    if format == Format::Xlsx && rows > MAX_XLSX_ROWS {
        return Err(Failure::TooLong);
    }
    FileWriter::begin(format, headers).await.ok_or(Failure::Browser)
}

fn export(
    caption: String,
    noun: String,
    is_ready: Signal<bool>,
    write: impl Fn(Format, Progress) -> Writing + Send + Sync + 'static,
) -> AnyView {
    let write: Box<dyn Fn(Format, Progress) -> Writing + Send + Sync> = Box::new(write);
    controls(caption, StoredValue::new(noun), is_ready, StoredValue::new(write))
}

/// An export goes on when its view is left.
fn controls(
    caption: String,
    noun: StoredValue<String>,
    is_ready: Signal<bool>,
    write: StoredValue<Box<dyn Fn(Format, Progress) -> Writing + Send + Sync>>,
) -> AnyView {
    let (running, progress) = (RwSignal::new(None::<AbortHandle>), RwSignal::new(None));
    let outcome = RwSignal::new(Ok(Remarks::default()));
    let start = move |format: Format| {
        if running.read().is_some() {
            return;
        }
        let (writing, handle) = abortable(write.read_value()(format, progress));
        let suffix = format!("{}.{}", noun.get_value(), format.extension());
        running.set(Some(handle));
        outcome.set(Ok(Remarks::default()));
        spawn_local(async move {
            if let Ok(written) = writing.await {
                let saved = |file: File| save(&file.parts, &file.subject, &suffix).map(|()| file.remarks);
                outcome.try_set(written.and_then(|file| saved(file).or(Err(Failure::Browser))));
            }
            running.try_set(None);
            progress.try_set(None);
        });
    };
    let button = |format: Format| {
        view! {
            <button type="button" class="small" aria-label=format!("{caption} ({})", format.caption()) title=t().export_note()
                disabled=move || !is_ready.get() on:click=move |_| start(format)>
                {format.caption()}
            </button>
        }
    };
    let is_long = move || progress.get().is_some_and(|(_, total)| total > ROWS_PER_BATCH);
    let told = move || match outcome.get() {
        Ok(Remarks { left_out, with_bsn }) => {
            let notes = [
                (left_out > 0).then(|| t().export_left_out(left_out)),
                (with_bsn > 0).then(|| t().export_has_bsn(with_bsn)),
            ];
            let note = |text| view! { <p class="detail" role="alert">{text}</p> };
            notes.into_iter().flatten().map(note).collect_view().into_any()
        }
        Err(failure) => explanation(Tone::Bad, explain(failure), ()),
    };
    view! {
        <div class="export">
            <span aria-hidden="true">{caption.clone()}</span>
            <span class="formats">{Format::ALL.map(button)}</span>
            <Show when=is_long>
                {progress_row(progress.into(), |done, total| t().export_progress(done, total), move || running.read().iter().for_each(AbortHandle::abort))}
            </Show>
            {told}
        </div>
    }
    .into_any()
}

fn explain(failure: Failure) -> Explanation {
    let (cause, advice) = match failure {
        Failure::Store(error) => return t().explain_store(&error),
        Failure::TooLong => (t().export_too_long(MAX_XLSX_ROWS), t().export_too_long_advice()),
        Failure::Unsettled => (t().export_unsettled(), t().export_unsettled_advice()),
        Failure::Browser => (t().export_failed(), t().export_failed_advice()),
    };
    Explanation { cause, advice }
}
