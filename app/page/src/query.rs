//! A copy, and answers about it that keep themselves current.

use futures::channel::mpsc::unbounded;
use futures::{FutureExt, StreamExt, select_biased};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::query::{ChangesQuery, Query, Range};
use ori_engine::{Activity, Command, CopyId, Status, StoreError};
use ori_messages::{Ask, Call, Feed, ToWorker};
use ori_page_logic::Seen;

use crate::state::state;
use crate::worker;

/// While pages pour in, a list that is redrawn for each of them only slows the reading.
const REST_WHILE_READING_MILLIS: u32 = 400;
/// For an answer that takes the whole copy into account.
const LONG_REST_MILLIS: u32 = 10_000;

/// None until the first answer.
pub type Answer<T> = Option<Result<T, StoreError>>;

/// Also changes with the counts, which go from unknown to known without a new record.
type Revision = (u64, bool);

#[derive(Clone, Copy)]
pub struct LiveCopy {
    pub feed: Memo<Feed>,
    /// Something on screen is an answer from before the copy last changed.
    pub is_behind: Memo<bool>,
    /// Not before the answers on screen are of the whole copy: until then, what they lack is not missing.
    pub is_complete: Memo<bool>,
    is_reading: Memo<bool>,
    revision: Memo<Revision>,
    /// Of each answer on screen.
    answered: RwSignal<Vec<RwSignal<Option<Revision>>>>,
}

impl LiveCopy {
    pub fn follow(first: Feed) -> Self {
        let feeds = state().feeds;
        let feed = Memo::new(move |_| feeds.read().get(&first.status.id).unwrap_or(&first).clone());
        let revision = Memo::new(move |_| feed.with(|feed| (feed.status.revision, feed.status.counts.is_some())));
        let answered = RwSignal::new(Vec::<RwSignal<_>>::new());
        let is_behind = Memo::new(move |_| {
            let now = revision.get();
            answered.read().iter().filter_map(|at| at.try_get().flatten()).any(|at: Revision| at != now)
        });
        let is_complete = Memo::new(move |was| feed.read().status.complete && (was == Some(&true) || !is_behind.get()));
        let is_reading = Memo::new(move |_| matches!(feed.read().status.activity, Activity::Reading { .. }));
        Self { feed, is_behind, is_complete, is_reading, revision, answered }
    }

    pub fn id(self) -> CopyId {
        self.feed.read_untracked().status.id.clone()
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
        self.ask_resting(REST_WHILE_READING_MILLIS, query)
    }

    /// The same, but seldom while the feed is being read.
    pub fn ask_at_rest<Q>(self, query: impl Fn() -> Q + Send + Sync + 'static) -> ReadSignal<Answer<Q::Answer>>
    where
        Q: Query + Clone + PartialEq + Send + Sync + 'static,
        Ask<Q>: Into<Call>,
        Q::Answer: PartialEq + Send + Sync + 'static,
    {
        self.ask_resting(LONG_REST_MILLIS, query)
    }

    fn ask_resting<Q>(
        self,
        rest_millis: u32,
        query: impl Fn() -> Q + Send + Sync + 'static,
    ) -> ReadSignal<Answer<Q::Answer>>
    where
        Q: Query + Clone + PartialEq + Send + Sync + 'static,
        Ask<Q>: Into<Call>,
        Q::Answer: PartialEq + Send + Sync + 'static,
    {
        let (answer, set_answer) = signal(None);
        let (wanted, mut queries) = unbounded();
        let query = Memo::new(move |_| query());
        Effect::new(move || {
            // The end of the reading also ends a rest.
            self.is_reading.with(|_| ());
            drop(wanted.unbounded_send((query.get(), self.revision.get())));
        });
        let (id, answered) = (self.id(), self.track_answer());
        spawn_local(async move {
            let mut last: Option<(Q, Revision)> = None;
            while let Some(mut next) = queries.next().await {
                let mut rest = TimeoutFuture::new(rest_millis).fuse();
                while self.is_reading.try_get_untracked() == Some(true)
                    && last.as_ref().is_some_and(|last| last.0 == next.0)
                {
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
                if last.replace(next.clone()).as_ref() == Some(&next) {
                    continue;
                }
                let (query, revision) = next;
                let new = Some(worker::ask(id.clone(), query).await);
                set_answer.try_maybe_update(|old| (std::mem::replace(old, new) != *old, ()));
                answered.try_set(Some(revision));
            }
        });
        answer
    }

    /// How many changes the user has not looked at. It loads the copy's index.
    pub fn unseen_changes(self, seen: RwSignal<Seen>, organisation: Signal<Option<String>>) -> Memo<Option<[u32; 3]>> {
        let range = Range { offset: 0, count: 0 };
        let answer = self.ask_at_rest(move || ChangesQuery { filter: seen.read().unseen(organisation.get()), range });
        Memo::new(move |_| Some(answer.get()?.ok()?.totals))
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
}
