//! Keeps a note of when the user had a feed on screen.

use leptos::prelude::*;
use ori_engine::CopyId;
use ori_messages::Feed;
use ori_page_logic::Visit;

use crate::notes;
use crate::state::{clock, state};

fn note(id: &CopyId) -> String {
    format!("visit/{}", id.0)
}

/// For as long as the calling view lasts.
pub fn follow(feed: Memo<Feed>) -> RwSignal<Visit> {
    let (name, roughly_now) = (note(&feed.read_untracked().status.id), state().roughly_now);
    let visit = RwSignal::new(Visit::parse(&notes::read(&name)).resumed().going_on(clock()));
    let checked_at = Memo::new(move |_| feed.read().status.checked_at);
    Effect::new(move || {
        roughly_now.with(|_| checked_at.with(|_| ()));
        if !document().hidden() {
            visit.update(|visit| *visit = visit.going_on(clock()));
        }
    });
    Effect::new(move || notes::write(&name, &visit.get().to_string()));
    visit
}

pub fn forget(id: &CopyId) {
    notes::remove(&note(id));
}
