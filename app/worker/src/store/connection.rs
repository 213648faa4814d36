//! The connection to the database, which is let go of for a while after content was replaced.
//!
//! Where Chromium keeps IndexedDB in SQLite, a replaced Blob stays in the write-ahead log until no tab has had the
//! database open for two seconds. A page cannot tell which kind of store it has.

use std::cell::Cell;
use std::rc::Rc;

use futures::lock::Mutex;
use futures::{FutureExt, StreamExt};
use indexed_db_futures::database::Database;
use indexed_db_futures::error::OpenDbError;
use indexed_db_futures::internals::SystemRepr;
use indexed_db_futures::prelude::*;
use ori_engine::{Clock, StoreError};
use ori_feed::Millis;
use ori_messages::FatalError;
use wasm_bindgen::prelude::{Closure, JsCast, UnwrapThrowExt};
use wasm_bindgen_futures::spawn_local;
use web_sys::{BroadcastChannel, Event, IdbDatabase, IdbVersionChangeEvent};

use super::{COPY_STORES, SETTINGS, store_error};
use crate::browser::{BrowserClock, end_worker, inbox, packed};

/// It rises with the stored format, so that a tab of an earlier release lets go before it meets what it cannot read.
const VERSION: u32 = 2;
/// For this long after a replacement, every tab closes its connection when that has not been used for a moment.
const FLUSHING: Millis = 20_000;
const MOMENT: Millis = 250;
/// Chromium's two seconds, after the blob reader has ended.
const QUIET_ENOUGH: Millis = 4_000;

pub struct Connection {
    name: String,
    database: Mutex<Option<Rc<Database>>>,
    used_at: Cell<Millis>,
    /// Content was replaced, and no round of flushing has begun since.
    owes_flush: Cell<bool>,
    is_flushing: Cell<bool>,
    other_tabs: BroadcastChannel,
}

impl Connection {
    pub async fn open(name: &str) -> Result<&'static Self, StoreError> {
        let (database, _) = connect(name).await?;
        spawn_local(clear_stray_files().map(drop));
        spawn_local(notice_clearing().map(drop));
        let connection: &Self = Box::leak(Box::new(Self {
            name: name.to_owned(),
            database: Mutex::new(Some(database.into())),
            used_at: Cell::new(0),
            owes_flush: Cell::new(false),
            is_flushing: Cell::new(false),
            other_tabs: BroadcastChannel::new(&format!("{name}/flush")).unwrap_throw(),
        }));
        spawn_local(inbox::<bool>(&connection.other_tabs).for_each(async |_| connection.flush_in_this_tab()));
        Ok(connection)
    }

    /// Begin a transaction on it at once: that runs to its end also if the connection is closed meanwhile.
    pub async fn get(&self) -> Result<Rc<Database>, StoreError> {
        let mut held = self.database.lock().await;
        let database = match held.clone() {
            Some(database) => database,
            None => self.reconnect().await?.into(),
        };
        self.used_at.set(BrowserClock.elapsed());
        Ok(Rc::clone(held.insert(database)))
    }

    pub fn flush_log(&'static self) {
        self.other_tabs.post_message(&packed(&true)).unwrap_throw();
        self.flush_in_this_tab();
    }

    fn flush_in_this_tab(&'static self) {
        self.owes_flush.set(true);
        if !self.is_flushing.replace(true) {
            spawn_local(async {
                while self.owes_flush.take() {
                    self.stay_closed_when_idle().await;
                }
                self.is_flushing.set(false);
                // Only an open connection hears of an upgrade.
                let _ = self.get().await;
            });
        }
    }

    /// If no quiet spell comes by itself, it ends with one that all readers and writers wait for.
    async fn stay_closed_when_idle(&self) {
        let (began_at, mut was_quiet) = (BrowserClock.elapsed(), false);
        while BrowserClock.elapsed() - began_at < FLUSHING {
            BrowserClock.sleep(MOMENT).await;
            let mut held = self.database.lock().await;
            let unused_for = BrowserClock.elapsed() - self.used_at.get().max(began_at);
            was_quiet |= unused_for >= QUIET_ENOUGH;
            if unused_for >= MOMENT {
                close(&mut held);
            }
        }
        if !was_quiet {
            let mut held = self.database.lock().await;
            close(&mut held);
            BrowserClock.sleep(QUIET_ENOUGH).await;
        }
    }

    /// Ends the worker if the database is no longer the one that it had.
    async fn reconnect(&self) -> Result<Database, StoreError> {
        match connect(&self.name).await {
            Ok((database, false)) => return Ok(database),
            Ok((_, true)) => end_worker(FatalError::StorageCleared),
            Err(StoreError::NewerFormat) => end_worker(FatalError::NewRelease),
            Err(error) => return Err(error),
        }
        std::future::pending().await
    }
}

fn close(held: &mut Option<Rc<Database>>) {
    held.take().inspect(|database| database.as_sys().unchecked_ref::<IdbDatabase>().close());
}

/// Also says whether it had to be made or upgraded.
async fn connect(name: &str) -> Result<(Database, bool), StoreError> {
    let was_upgraded = Rc::new(Cell::new(false));
    let upgraded = Rc::clone(&was_upgraded);
    let opening = Database::open(name).with_version(VERSION).with_on_upgrade_needed(move |_, database| {
        upgraded.set(true);
        let present: Vec<String> = database.object_store_names().collect();
        let mut absent = COPY_STORES.iter().chain(&[SETTINGS]).filter(|name| present.iter().all(|own| own != *name));
        absent.try_for_each(|name| database.create_object_store(*name).build().map(drop))
    });
    match opening.await {
        Ok(database) => {
            end_with_connection(database.as_sys().unchecked_ref());
            Ok((database, was_upgraded.get()))
        }
        Err(OpenDbError::Base(error)) => Err(store_error(error)),
        Err(error) => Err(StoreError::Unavailable(error.to_string())),
    }
}

/// A Chromium that is killed leaves the files of Blobs that it was writing or about to delete. It clears those away
/// not when it starts, but when any database of the origin is deleted.
async fn clear_stray_files() -> Result<(), OpenDbError> {
    Ok(Database::open("ori-inspector-scratch").await?.delete()?.await?)
}

/// An empty database that stays open, to hear of it when the storage is cleared while the other is closed.
async fn notice_clearing() -> Result<(), OpenDbError> {
    let database = Box::leak(Box::new(Database::open("ori-inspector-presence").await?));
    end_with_connection(database.as_sys().unchecked_ref());
    Ok(())
}

thread_local! {
    static ON_CONNECTION_END: Closure<dyn Fn(Event)> = Closure::new(|event: Event| {
        let is_upgrade = event.dyn_ref().and_then(IdbVersionChangeEvent::new_version).is_some();
        event.target().inspect(|connection| connection.unchecked_ref::<IdbDatabase>().close());
        end_worker(if is_upgrade { FatalError::NewRelease } else { FatalError::StorageCleared });
    });
}

/// A connection that stays open blocks a later release's upgrade, and one that the browser closed never works again.
fn end_with_connection(connection: &IdbDatabase) {
    ON_CONNECTION_END.with(|listener| {
        connection.set_onversionchange(Some(listener.as_ref().unchecked_ref()));
        connection.set_onclose(Some(listener.as_ref().unchecked_ref()));
    });
}
