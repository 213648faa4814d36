//! The open feed, and answers about it that keep themselves current.

use futures::channel::mpsc::unbounded;
use futures::{FutureExt, StreamExt, select_biased};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::compare::{CompareError, Comparison};
use ori_engine::query::Query;
use ori_engine::{Activity, Command, CopyId, Status, StoreError};
use ori_messages::{Ask, Call, Feed, ToWorker};
use ori_page_logic::Visit;

use crate::job::JobSlot;
use crate::{visit, worker};

/// While pages pour in, a list that is redrawn for each of them only slows the reading.
const REST_WHILE_READING_MILLIS: u32 = 400;

/// None until the first answer.
pub type Answer<T> = Option<Result<T, StoreError>>;

/// Also changes with the counts, which go from unknown to known without a new record.
type Revision = (u64, bool);

#[derive(Clone, Copy)]
pub struct OpenFeed {
    pub feed: Memo<Feed>,
    /// Kept out of the route, since a pasted link may tell what a retracted document was.
    pub id_filter: RwSignal<String>,
    /// Likewise.
    pub search_text: RwSignal<String>,
    pub visit: RwSignal<Visit>,
    /// The log's route and how far it was scrolled, for the way back from a record.
    pub log_scroll: StoredValue<(String, f64)>,
    /// It outlives a change of tab.
    pub comparison: JobSlot<Result<Comparison, CompareError>>,
    /// Something on screen is an answer from before the copy last changed.
    pub is_behind: Memo<bool>,
    /// Not before the answers on screen are of the whole copy: until then, what they lack is not missing.
    pub is_complete: Memo<bool>,
    revision: Memo<Revision>,
    /// Of each answer on screen.
    answered: RwSignal<Vec<RwSignal<Option<Revision>>>>,
}

pub fn open_feed() -> OpenFeed {
    expect_context()
}

impl OpenFeed {
    pub fn provide(feed: Memo<Feed>) -> Self {
        let revision = Memo::new(move |_| feed.with(|feed| (feed.status.revision, feed.status.counts.is_some())));
        let answered = RwSignal::new(Vec::<RwSignal<_>>::new());
        let is_behind = Memo::new(move |_| {
            let now = revision.get();
            answered.read().iter().filter_map(|at| at.try_get().flatten()).any(|at: Revision| at != now)
        });
        let is_complete = Memo::new(move |was| feed.read().status.complete && (was == Some(&true) || !is_behind.get()));
        let open = Self {
            feed,
            id_filter: RwSignal::default(),
            search_text: RwSignal::default(),
            visit: visit::follow(feed),
            log_scroll: StoredValue::default(),
            comparison: JobSlot::new(),
            is_behind,
            is_complete,
            revision,
            answered,
        };
        provide_context(open);
        open
    }

    pub fn id(self) -> CopyId {
        self.feed.read_untracked().status.id.clone()
    }

    pub fn name(self) -> String {
        self.feed.read_untracked().status.name.clone()
    }

    /// A part of the status, which notifies only when that part changes.
    pub fn watch<T: PartialEq + Send + Sync + 'static>(
        self,
        part: impl Fn(&Status) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| part(&self.feed.read().status))
    }

    /// None before the first page, when an empty answer would pass for an empty feed.
    pub fn once_read<T: Clone + PartialEq + Send + Sync + 'static>(
        self,
        answer: ReadSignal<Answer<T>>,
    ) -> Memo<Option<T>> {
        let has_read = self.watch(|status| status.counts.is_some());
        Memo::new(move |_| answer.get().filter(|_| has_read.get())?.ok())
    }

    pub fn command(self, command: Command) {
        worker::send(ToWorker::Command(self.id(), command));
    }

    /// Asks again whenever the query or the copy changes, one question at a time.
    pub fn ask<Q>(self, query: impl Fn() -> Q + Send + Sync + 'static) -> ReadSignal<Answer<Q::Answer>>
    where
        Q: Query + Clone + PartialEq + Send + Sync + 'static,
        Ask<Q>: Into<Call>,
        Q::Answer: PartialEq + Send + Sync + 'static,
    {
        let (answer, set_answer) = signal(None);
        let (wanted, mut queries) = unbounded();
        let query = Memo::new(move |_| query());
        Effect::new(move || drop(wanted.unbounded_send((query.get(), self.revision.get()))));
        let (id, answered) = (self.id(), self.track_answer());
        spawn_local(async move {
            let mut last = None;
            while let Some(mut next) = queries.next().await {
                let mut rest = TimeoutFuture::new(REST_WHILE_READING_MILLIS).fuse();
                while self.is_reading() && last.as_ref() == Some(&next.0) {
                    select_biased! {
                        () = rest => break,
                        newer = queries.next() => match newer {
                            Some(newer) => next = newer,
                            None => return,
                        },
                    }
                }
                while let Ok(newer) = queries.try_recv() {
                    next = newer;
                }
                let (query, revision) = next;
                last = Some(query.clone());
                let new = Some(worker::ask(id.clone(), query).await);
                set_answer.try_maybe_update(|old| (std::mem::replace(old, new) != *old, ()));
                answered.try_set(Some(revision));
            }
        });
        answer
    }

    /// Counts towards `is_behind` for as long as its view lives.
    fn track_answer(self) -> RwSignal<Option<Revision>> {
        let at = RwSignal::new(None);
        self.answered.write().push(at);
        on_cleanup(move || {
            self.answered.try_update(|all| all.retain(|other| *other != at));
        });
        at
    }

    fn is_reading(self) -> bool {
        self.feed.try_with_untracked(|feed| matches!(feed.status.activity, Activity::Reading { .. })) == Some(true)
    }
}
