//! The one writer of a copy. A large commit gets a thread of its own, so that the next page is read meanwhile.

use std::fs::File;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};

use ori_copy::{Batch, StoreError};
use tokio::sync::oneshot;

use super::database::Database;

/// A smaller commit takes less time than handing it over.
const LARGE_COMMIT_BYTES: u64 = 100_000;

/// Its fields are dropped in this order, so the lock outlasts the last write.
pub(super) struct Writer {
    running: RunningCommit,
    database: Arc<Mutex<Database>>,
    pub lock: File,
}

/// Waits for its thread when it is dropped.
#[derive(Default)]
struct RunningCommit(Option<JoinHandle<()>>);

impl Drop for RunningCommit {
    fn drop(&mut self) {
        // A panic there has been reported to whoever awaits the commit.
        let _ = self.0.take().map(JoinHandle::join);
    }
}

impl Writer {
    pub fn new(database: Database, lock: File) -> Self {
        Self { running: RunningCommit::default(), database: Arc::new(Mutex::new(database)), lock }
    }

    /// With every commit that was begun, also one that nobody awaits any more.
    pub fn database(&mut self) -> MutexGuard<'_, Database> {
        self.running = RunningCommit::default();
        self.database.lock().expect("no commit has panicked")
    }

    pub fn begin_commit(&mut self, batch: Batch) -> impl Future<Output = Result<(), StoreError>> + use<> {
        let (sender, outcome) = oneshot::channel();
        if batch.bytes() < LARGE_COMMIT_BYTES {
            let _ = sender.send(self.database().commit(&batch));
        } else {
            self.running = RunningCommit::default();
            let database = Arc::clone(&self.database);
            let commit = move || drop(sender.send(database.lock().expect("no commit has panicked").commit(&batch)));
            self.running = RunningCommit(Some(thread::spawn(commit)));
        }
        async { outcome.await.expect("no commit has panicked") }
    }
}
