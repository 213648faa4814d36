//! The feed on screen, and what its views share.

use std::ops::Deref;

use leptos::prelude::*;
use ori_engine::compare::{CompareError, Comparison};
use ori_engine::query::{Attention, AttentionQuery};
use ori_messages::Feed;
use ori_page_logic::Param;

use crate::job::JobSlot;
use crate::notes;
use crate::query::LiveCopy;
use crate::seen::SeenNote;
use crate::state::state;

#[derive(Clone, Copy)]
pub struct OpenFeed {
    copy: LiveCopy,
    /// The code of the one that the user has chosen among the copy's.
    pub organisation: Memo<Option<String>>,
    /// Of that organisation, or else of the whole copy.
    pub attention: Memo<Option<Attention>>,
    /// Whether the views are about one organisation. None until that is known.
    pub is_about_one: Memo<Option<bool>>,
    /// The organisation's, or else the copy's.
    pub title: Memo<String>,
    /// Kept out of the route, since a pasted link may tell what a retracted document was.
    pub id_filter: RwSignal<String>,
    /// Likewise.
    pub search_text: RwSignal<String>,
    pub seen_note: SeenNote,
    /// The log's route and how far it was scrolled, for the way back from a record.
    pub log_scroll: StoredValue<(String, f64)>,
    /// It outlives a change of tab.
    pub comparison: JobSlot<Result<Comparison, CompareError>>,
}

impl Deref for OpenFeed {
    type Target = LiveCopy;

    fn deref(&self) -> &LiveCopy {
        &self.copy
    }
}

pub fn open_feed() -> OpenFeed {
    expect_context()
}

impl OpenFeed {
    pub fn provide(first: Feed) -> Self {
        let (router, has_choice) = (state().router, first.status.organisation.is_none() && !first.status.is_directory);
        let copy = LiveCopy::follow(first);
        let organisation = Memo::new(move |_| {
            router.route().get(Param::Organisation).filter(|_| has_choice).map(str::to_ascii_lowercase)
        });
        let answer = copy.ask_at_rest(move || AttentionQuery { organisation: organisation.get() });
        // What was said of one organisation must not stand under another's name.
        let attention = Memo::new(move |_| answer.get()?.ok().filter(|said| said.chosen == *organisation.read()));
        let title = Memo::new(move |_| match (organisation.get(), attention.get().and_then(|said| said.sole)) {
            (None, _) => copy.feed.read().status.name.clone(),
            (Some(_), Some((sole, _))) => sole.name_or_code().to_owned(),
            (Some(code), None) => code,
        });
        Effect::new(move || organisation.read().iter().for_each(|code| notes::add_choice(&copy.id(), code)));
        let open = Self {
            copy,
            organisation,
            attention,
            is_about_one: Memo::new(move |_| Some(attention.read().as_ref()?.sole.is_some())),
            title,
            id_filter: RwSignal::default(),
            search_text: RwSignal::default(),
            seen_note: SeenNote::follow(&copy.id()),
            log_scroll: StoredValue::default(),
            comparison: JobSlot::new(),
        };
        provide_context(open);
        open
    }

    pub fn name(self) -> String {
        self.title.get_untracked()
    }
}
