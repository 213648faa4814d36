//! Keeps the note of which changes the user has seen. All tabs share it.

use leptos::prelude::*;
use ori_engine::CopyId;
use ori_page_logic::Seen;

use crate::notes;
use crate::state::clock;

#[derive(Clone, Copy)]
pub struct SeenNote {
    name: StoredValue<String>,
    pub seen: RwSignal<Seen>,
}

impl SeenNote {
    /// For as long as the calling view lasts.
    pub fn follow(id: &CopyId) -> Self {
        let name = notes::seen(id);
        let seen = Seen::parse(&notes::read(&name), clock());
        notes::write(&name, &seen.text());
        let note = Self { name: StoredValue::new(name), seen: RwSignal::new(seen) };
        let listener = window_event_listener(leptos::ev::storage, move |_| note.seen.set(note.latest()));
        on_cleanup(move || listener.remove());
        note
    }

    pub fn change(self, change: impl FnOnce(&mut Seen)) {
        let mut seen = self.latest();
        change(&mut seen);
        notes::write(&self.name.read_value(), &seen.text());
        self.seen.set(seen);
    }

    /// Another tab may have written since.
    fn latest(self) -> Seen {
        let text = notes::read(&self.name.read_value());
        if text.is_empty() { self.seen.get_untracked() } else { Seen::parse(&text, clock()) }
    }
}
