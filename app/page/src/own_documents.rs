//! The documents that the user chose or dropped, to screen before she publishes them. Nothing of them is stored.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::screen::{Reason, Screening};
use ori_feed::mask_personal;
use ori_messages::ScreenFile;
use web_sys::{File, FileList};

use crate::worker;

const EXTENSIONS: [&str; 7] = ["pdf", "doc", "docx", "odt", "xls", "xlsx", "ods"];

#[derive(Clone, Copy, Default)]
pub struct OwnDocuments {
    /// Each with its name, in which personal data is masked.
    pub results: RwSignal<Vec<(String, Screening)>>,
    /// So many are done, of so many. None when it has ended.
    pub progress: RwSignal<Option<(usize, usize)>>,
    /// Counts the choices, so that an earlier one ends when another is made.
    turn: StoredValue<u32>,
}

/// Rather than a saved page of a feed.
pub fn is_document(file: &File) -> bool {
    file.name().rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&extension.to_lowercase().as_str()))
}

impl OwnDocuments {
    pub fn take(self, list: &FileList) {
        let files = Vec::from_iter((0..list.length()).filter_map(|index| list.get(index)));
        if files.is_empty() {
            return;
        }
        self.stop();
        let (turn, waiting) = (self.turn.get_value(), Screening::not_read(Reason::NotScreenedYet));
        self.results.set(files.iter().map(|file| (mask_personal(file.name()), waiting.clone())).collect());
        spawn_local(async move {
            for (done, file) in files.iter().enumerate() {
                self.progress.set(Some((done, files.len())));
                let screening = worker::call_with_file(ScreenFile(file.name()), Some(file)).reply().await;
                if self.turn.get_value() != turn {
                    return;
                }
                self.results.write()[done].1 = screening;
            }
            self.progress.set(None);
        });
    }

    pub fn stop(self) {
        *self.turn.write_value() += 1;
        self.progress.set(None);
    }
}
