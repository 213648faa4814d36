//! The backup that the user chose or dropped. Restoring goes on while another view is open.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::backup::{BackupError, EXTENSION};
use ori_messages::{RestoreBackup, Restored};
use web_sys::File;

use crate::worker;

#[derive(Debug, Clone, Default, PartialEq)]
pub enum RestoreState {
    #[default]
    Idle,
    Busy,
    Ended(Result<Restored, BackupError>),
}

#[derive(Clone, Copy)]
pub struct Restoring {
    pub state: RwSignal<RestoreState>,
    /// Kept for when the user agrees to replace a copy.
    file: StoredValue<Option<File>, LocalStorage>,
}

impl Default for Restoring {
    fn default() -> Self {
        Self { state: RwSignal::default(), file: StoredValue::new_local(None) }
    }
}

pub fn is_backup(file: &File) -> bool {
    file.name().rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(EXTENSION))
}

impl Restoring {
    pub fn take(self, file: File) {
        if self.state.get_untracked() != RestoreState::Busy {
            self.file.set_value(Some(file));
            self.run(false);
        }
    }

    pub fn replace(self) {
        self.run(true);
    }

    pub fn dismiss(self) {
        self.file.set_value(None);
        self.state.set(RestoreState::Idle);
    }

    pub fn file_name(self) -> String {
        self.file.with_value(|file| file.as_ref().map(File::name)).unwrap_or_default()
    }

    fn run(self, replace: bool) {
        let Some(file) = self.file.get_value() else { return };
        self.state.set(RestoreState::Busy);
        let sent = worker::call_with_file(RestoreBackup { replace }, Some(&file));
        spawn_local(async move {
            let outcome = sent.reply().await;
            if matches!(outcome, Ok(Restored::Done { .. })) {
                // A browser evicts what is not persistent.
                let _ = window().navigator().storage().persist();
            }
            self.state.set(RestoreState::Ended(outcome));
        });
    }
}
