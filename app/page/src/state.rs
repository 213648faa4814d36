//! What the whole page shares.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::time::Duration;

use leptos::prelude::*;
use ori_engine::chain::{PeriodProgress, PeriodTrace, TraceError};
use ori_engine::{CopyId, StoreError};
use ori_feed::Millis;
use ori_messages::{FatalError, Feed, ToPage};
use ori_text::Lang;

use crate::adding::Adding;
use crate::job::JobSlot;
use crate::opening::Opening;
use crate::own_documents::OwnDocuments;
use crate::restoring::Restoring;
use crate::router::Router;
use crate::saved_file::SavedFile;
use crate::{diagnostics, notes, notify, worker};

thread_local! {
    static LANG: Cell<Lang> = Cell::default();
}

/// The texts in the current language. The page is drawn anew when that changes, so this need not be reactive.
pub fn t() -> Lang {
    LANG.get()
}

pub fn set_language(lang: Lang) {
    LANG.set(lang);
    if let Some(root) = document().document_element() {
        let _ = root.set_attribute("lang", lang.tag());
    }
}

pub fn clock() -> Millis {
    js_sys::Date::now() as Millis
}

#[derive(Clone, Copy)]
pub struct State {
    pub router: Router,
    pub feeds: RwSignal<BTreeMap<CopyId, Feed>>,
    pub unreadable: RwSignal<BTreeMap<CopyId, StoreError>>,
    /// Until then an empty list of feeds means nothing.
    pub listed: RwSignal<bool>,
    pub fatal_error: RwSignal<Option<FatalError>>,
    pub opening: Opening,
    pub saved_file: SavedFile,
    pub adding: Adding,
    pub restoring: Restoring,
    /// The latest trace of a period, and the copy that it is of. It outlives a change of view or of language.
    pub period: JobSlot<Result<PeriodTrace, TraceError>>,
    pub period_copy: RwSignal<Option<CopyId>>,
    pub period_trace_progress: RwSignal<Option<PeriodProgress>>,
    /// Likewise for the latest screening of a feed.
    pub screening: JobSlot<Result<(), StoreError>>,
    pub screening_copy: RwSignal<Option<CopyId>>,
    pub screening_progress: RwSignal<Option<(usize, usize)>>,
    pub own_documents: OwnDocuments,
    /// Ticks every second.
    pub now: RwSignal<Millis>,
    /// The same, every half minute.
    pub roughly_now: Memo<Millis>,
}

impl State {
    pub fn start() -> Self {
        let now = RwSignal::new(clock());
        set_interval(move || now.set(clock()), Duration::from_secs(1));
        let (router, feeds) = (Router::start(), RwSignal::default());
        let (restoring, own_documents) = (Restoring::default(), OwnDocuments::default());
        let state = Self {
            router,
            feeds,
            unreadable: RwSignal::default(),
            listed: RwSignal::new(false),
            fatal_error: RwSignal::new(None),
            opening: Opening::start(router, feeds),
            saved_file: SavedFile::start(router, restoring, own_documents),
            restoring,
            adding: Adding::start(),
            period: JobSlot::new(),
            period_copy: RwSignal::new(None),
            period_trace_progress: RwSignal::new(None),
            screening: JobSlot::new(),
            screening_copy: RwSignal::new(None),
            screening_progress: RwSignal::new(None),
            own_documents,
            now,
            roughly_now: Memo::new(move |_| now.get() / 30_000 * 30_000),
        };
        crate::following::start(feeds, state.roughly_now);
        worker::start(move |news| state.hear(news), move || state.end(FatalError::WorkerCrashed));
        provide_context(state);
        state
    }

    fn end(self, cause: FatalError) {
        diagnostics::note(&format!("ERROR the worker has ended: {cause:?}"));
        self.fatal_error.set(Some(cause));
    }

    fn hear(self, news: ToPage) {
        match news {
            ToPage::Ready | ToPage::Reply(..) => {}
            ToPage::Log(line) => diagnostics::note(&line),
            ToPage::Listed => self.listed.set(true),
            ToPage::Changed(feed) => {
                notify::hear(&feed.status);
                if feed.status.activity.has_read_all() {
                    announce_rest();
                }
                if self.unreadable.read_untracked().contains_key(&feed.status.id) {
                    self.unreadable.write().remove(&feed.status.id);
                }
                self.feeds.write().insert(feed.status.id.clone(), *feed);
            }
            ToPage::Unreadable(id, error) => drop(self.unreadable.write().insert(id, error)),
            ToPage::Step(ticket, step) => self.opening.add_step(ticket, step),
            ToPage::PeriodProgress(progress) => self.period_trace_progress.set(Some(progress)),
            ToPage::ScreeningProgress(done, total) => self.screening_progress.set(Some((done, total))),
            ToPage::Ended(cause) => self.end(cause),
            ToPage::Removed(id) => {
                self.opening.leave(&id);
                self.period_copy.write().take_if(|copy| *copy == id);
                if self.screening_copy.write().take_if(|copy| *copy == id).is_some() {
                    self.screening.clear();
                }
                notify::forget(&id);
                notes::forget(&id);
                self.feeds.write().remove(&id);
                self.unreadable.write().remove(&id);
            }
        }
    }
}

/// `app/boot.js` waits for this before it fetches the site's other files.
fn announce_rest() {
    let _ = web_sys::Event::new("ori-at-rest").and_then(|event| window().dispatch_event(&event));
}

pub fn state() -> State {
    expect_context()
}
