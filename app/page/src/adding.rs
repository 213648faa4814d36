//! Adds many feeds to the list: those that the user gives, and those that the site ships. It outlasts the view.

use futures::stream::AbortHandle;
use futures::{StreamExt, future, stream};
use gloo_net::http::Request;
use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_import::UserFile;
use ori_import::feed_list::{Entry, FeedList, ListError};
use ori_messages::{OpenError, ReadList, Register, Registered};
use web_sys::RequestCache;

use crate::{notes, user_file, worker};

const LOOKUPS_AT_ONCE: usize = 6;
/// Empty, unless whoever hosts the site has filled it.
const DEFAULT_LIST: &str = "feeds.txt";
/// Its entries that were added once, so that one that the user removes stays away.
const DEFAULT_LIST_NOTE: &str = "default-list";
/// The addresses that the user's last round did not add.
const NOT_ADDED_NOTE: &str = "not-added";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Round {
    pub total: usize,
    pub added: usize,
    pub known: usize,
    pub failed: Vec<(Entry, OpenError)>,
    pub is_running: bool,
}

impl Round {
    pub fn done(&self) -> usize {
        self.added + self.known + self.failed.len()
    }
}

/// The latest round of one list.
#[derive(Clone, Copy, Default)]
pub struct RoundSlot {
    pub round: RwSignal<Option<Round>>,
    handle: StoredValue<Option<AbortHandle>>,
}

impl RoundSlot {
    /// At once, without waiting for the lookups that are under way.
    pub fn stop(self) {
        self.handle.read_value().iter().for_each(AbortHandle::abort);
    }
}

#[derive(Clone, Copy, Default)]
pub struct Adding {
    pub text: RwSignal<String>,
    pub own: RoundSlot,
    pub shipped: RoundSlot,
    pub shipped_error: RwSignal<Option<ListError>>,
    has_asked_for_shipped: StoredValue<bool>,
}

pub async fn read_list(file: UserFile) -> Result<FeedList, ListError> {
    worker::call(ReadList(file)).reply().await
}

pub fn as_lines(entries: &[Entry]) -> String {
    entries.iter().map(|entry| format!("{entry}\n")).collect()
}

impl Adding {
    pub fn start() -> Self {
        let text = RwSignal::new(notes::read(NOT_ADDED_NOTE));
        Effect::new(move || {
            if text.read().trim().is_empty() {
                notes::remove(NOT_ADDED_NOTE);
            }
        });
        Self { text, ..Self::default() }
    }

    /// Of the text in the box. What was not added stays there.
    pub async fn add(self, FeedList { mut entries, skipped }: FeedList) {
        let listed = register(entries.clone(), true, self.own).await;
        entries.retain(|entry| !listed.contains(entry));
        notes::write(NOT_ADDED_NOTE, &as_lines(&entries));
        let text = self.text.get_untracked();
        let unused = (1..).zip(text.lines()).filter(|(number, _)| skipped.contains(number));
        self.text.set(unused.fold(as_lines(&entries), |kept, (_, line)| kept + line + "\n"));
    }

    /// Once for each load of the page.
    pub fn add_shipped(self) {
        if std::mem::replace(&mut self.has_asked_for_shipped.write_value(), true) {
            return;
        }
        spawn_local(async move {
            let Some(file) = fetch_shipped().await else { return };
            let mut entries = match read_list(file).await {
                Ok(list) => list.entries,
                Err(error) => return self.shipped_error.set(Some(error)),
            };
            let before = notes::read(DEFAULT_LIST_NOTE);
            entries.retain(|entry| !before.lines().any(|line| line == entry.to_string()));
            if !entries.is_empty() {
                let listed = register(entries, false, self.shipped).await;
                notes::write(DEFAULT_LIST_NOTE, &(before + &as_lines(&listed)));
            }
        });
    }
}

/// None if it is empty.
async fn fetch_shipped() -> Option<UserFile> {
    let answer = Request::get(DEFAULT_LIST).cache(RequestCache::NoCache).send().await.ok()?;
    let bytes = answer.ok().then_some(answer)?.binary().await.ok().filter(|bytes| !bytes.trim_ascii().is_empty())?;
    user_file::of_bytes(bytes.as_slice().into()).await
}

/// Gives the entries that are in the list now.
async fn register(entries: Vec<Entry>, by_hand: bool, RoundSlot { round, handle }: RoundSlot) -> Vec<Entry> {
    round.set(Some(Round { total: entries.len(), is_running: true, ..Round::default() }));
    let change = move |change: &mut dyn FnMut(&mut Round)| round.update(|round| round.iter_mut().for_each(change));
    let look_up = async |entry: Entry| {
        let outcome = worker::call(Register { entry: entry.clone(), by_hand }).reply().await;
        change(&mut |round| match &outcome {
            Ok(Registered::Added) => round.added += 1,
            Ok(Registered::AlreadyListed) => round.known += 1,
            Err(error) => round.failed.push((entry.clone(), error.clone())),
        });
        outcome.is_ok().then_some(entry)
    };
    let (outcomes, abort) = stream::abortable(stream::iter(entries).map(look_up).buffer_unordered(LOOKUPS_AT_ONCE));
    handle.set_value(Some(abort));
    let listed = outcomes.filter_map(future::ready).collect().await;
    change(&mut |round| round.is_running = false);
    listed
}
