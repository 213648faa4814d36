//! The saved file that the user chose or dropped. It is checked in the worker, and nothing of it is stored.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::check::Findings;
use ori_feed::SavedError;
use ori_messages::CheckFile;
use ori_page_logic::Tab;
use web_sys::{File, FileList};

use crate::own_documents::{OwnDocuments, is_document};
use crate::restoring::{Restoring, is_backup};
use crate::router::Router;
use crate::user_file::{self, with_files};
use crate::worker;

#[derive(Debug, Clone, PartialEq)]
pub enum FileCheck {
    NoFile,
    Busy,
    SeveralFiles,
    Unreadable,
    Refused(SavedError),
    Done(Box<Findings>),
}

#[derive(Clone, Copy)]
pub struct SavedFile {
    pub name: RwSignal<String>,
    pub check: RwSignal<FileCheck>,
    /// The one that is to be verified.
    pub dossier: RwSignal<Option<File>, LocalStorage>,
    /// Counts the files, so that a slow one cannot overtake a later one.
    turn: StoredValue<u32>,
}

impl SavedFile {
    /// A file may be dropped on any view. The comparison takes its own, and so does a zone that has said so.
    pub fn start(router: Router, restoring: Restoring, documents: OwnDocuments) -> Self {
        let saved = Self {
            name: RwSignal::default(),
            check: RwSignal::new(FileCheck::NoFile),
            dossier: RwSignal::new_local(None),
            turn: StoredValue::new(0),
        };
        window_event_listener(leptos::ev::dragover, move |event| {
            drop(with_files(&event).inspect(|_| event.prevent_default()))
        });
        window_event_listener(leptos::ev::drop, move |event| {
            if let Some(files) = with_files(&event).and_then(|data| data.files()) {
                let is_taken = event.default_prevented();
                event.prevent_default();
                if let Some(backup) = files.get(0).filter(|file| !is_taken && files.length() == 1 && is_backup(file)) {
                    router.go(router.current().home());
                    restoring.take(backup);
                } else if is_taken || router.current().tab() == Tab::Compare {
                    // Its own listener has it.
                } else if let Some(dossier) = files.get(0).filter(|file| is_dossier(file, router)) {
                    router.go(router.current().for_verifying());
                    saved.dossier.set(Some(dossier));
                } else if router.current().tab() == Tab::Screening
                    || files.get(0).is_some_and(|file| is_document(&file))
                {
                    router.go(router.current().for_own_documents());
                    documents.take(&files);
                } else {
                    router.go(router.current().for_file());
                    saved.take(&files);
                }
            }
        });
        saved
    }

    pub fn take(self, files: &FileList) {
        let Some(file) = files.get(0) else { return };
        let turn = self.turn.get_value() + 1;
        self.turn.set_value(turn);
        if files.length() > 1 {
            self.name.set(String::new());
            return self.check.set(FileCheck::SeveralFiles);
        }
        self.name.set(file.name());
        self.check.set(FileCheck::Busy);
        spawn_local(async move {
            let outcome = check(file).await;
            if self.turn.get_value() == turn {
                self.check.set(outcome);
            }
        });
    }
}

fn is_dossier(file: &File, router: Router) -> bool {
    let route = router.current();
    route.is_for_verifying() || (route.tab() != Tab::Screening && file.name().to_lowercase().ends_with(".zip"))
}

async fn check(file: File) -> FileCheck {
    let Some(read) = user_file::read(&file).await else { return FileCheck::Unreadable };
    let reply = worker::call(CheckFile { name: file.name(), file: read }).reply().await;
    reply.map_or_else(FileCheck::Refused, FileCheck::Done)
}
