//! Syncing as the copy's one writer. However it ends, retracted content is erased first.

use std::rc::Rc;
use std::time::Duration;

use futures::channel::mpsc;
use futures::{StreamExt, stream};
use ori_engine::{
    Activity, Check, Command, Entered, Fault, FeedCopy, Notes, Shared, SharedCopy, Status, Store, StoreError, Syncer,
};
use ori_native::{Client, SqliteStore};

use super::progress::Progress;
use super::{Cache, Copy, Feed};
use crate::arguments::Reading;
use crate::clock::{SystemClock, millis};
use crate::context::Context;
use crate::error::Error;
use crate::interrupt::unless_stopped;

/// Such a copy is verified at every start, which takes no time that anyone would notice.
const SMALL_COPY_BYTES: u64 = 8 << 20;

pub struct Updater<'a> {
    context: &'a Context,
    reading: &'a Reading,
    http: Client,
    entered: Entered,
    copy: Shared<SqliteStore>,
    verifies: bool,
}

impl<'a> Updater<'a> {
    pub async fn open(context: &'a Context, feed: Feed, reading: &'a Reading) -> Result<Self, Error> {
        context.store.lock(&feed.wanted.id())?;
        FeedCopy::mend_service(&context.store, &feed.wanted).await?;
        let copy = feed.copy_in(&context.store, context).await?;
        let verifies = (1..=SMALL_COPY_BYTES).contains(&copy.summary().bytes);
        let copy = SharedCopy::new(copy).into();
        Ok(Self { context, reading, entered: feed.wanted.entered, http: feed.http, copy, verifies })
    }

    /// For a job that will read all of the copy: what is damaged is fetched again first.
    pub fn verifying(self) -> Self {
        Self { verifies: true, ..self }
    }

    pub async fn sync(self) -> Result<Copy, Error> {
        Box::pin(self.once(None)).await
    }

    pub async fn check(self, full: bool) -> Result<Copy, Error> {
        let check = Check { entered: self.entered.address.clone(), full };
        Box::pin(self.once(Some(check))).await
    }

    async fn once(self, check: Option<Check>) -> Result<Copy, Error> {
        let progress = Progress::start(self.context, self.context.lang.cli_connecting());
        let observer = |status| progress.show(&status);
        let syncer = Syncer::new(&self.http, &SystemClock, &self.copy, &observer);
        self.obey_options(&syncer).await?;
        let read = async || match check.clone() {
            Some(check) => syncer.check(check, self.reading.retries).await,
            None => syncer.sync_with_retries(self.reading.retries).await,
        };
        let outcome = unless_stopped(async {
            match read().await {
                Err(Fault::Restarted | Fault::Moved(_)) if self.reading.start_afresh => {
                    syncer.obey(Command::StartAfresh).await?;
                    read().await
                }
                outcome => outcome,
            }
        });
        let outcome = outcome.await;
        syncer.erase().await?;
        drop(progress);
        let outcome = outcome?;
        if self.copy.lock().await.has_unshared_rows() {
            Cache::share_retractions(self.context, &self.copy, false).await?;
        }
        outcome?;
        Ok(Rc::into_inner(self.copy).expect("the cache has let go of it").into_inner())
    }

    /// Calls `report` whenever the copy is up to date with something new. Ends well only when it is asked to stop.
    pub async fn follow(self, interval: Duration, report: impl Fn(&Copy) -> Result<(), Error>) -> Result<(), Error> {
        let progress = Progress::start(self.context, self.context.lang.cli_connecting());
        let (sender, mut statuses) = mpsc::unbounded();
        let observer = |status: Status| match &status.activity {
            Activity::Stopped { fault, .. } if is_final(fault) => drop(sender.unbounded_send(Err(fault.clone()))),
            activity => {
                progress.show(&status);
                if activity.has_read_all() {
                    drop(sender.unbounded_send(Ok((status.head, status.counts, status.stale))));
                }
            }
        };
        let syncer = Syncer::new(&self.http, &SystemClock, &self.copy, &observer);
        self.obey_options(&syncer).await?;
        let report_changes = async {
            let (mut reported, mut retractions_known) = (None, None);
            while let Some(figures) = statuses.next().await.transpose()? {
                // Another process cannot write to this copy what it has read in its own.
                let retractions = Some(self.retractions_in_all_copies().await);
                if std::mem::replace(&mut retractions_known, retractions) != retractions
                    || self.copy.lock().await.has_unshared_rows()
                {
                    Cache::share_retractions(self.context, &self.copy, false).await?;
                }
                if reported.replace(figures) != Some(figures) {
                    let copy = self.copy.lock().await;
                    progress.aside(|| report(&copy))?;
                }
            }
            Ok(())
        };
        let outcome = unless_stopped(async {
            tokio::select! {
                outcome = report_changes => outcome,
                () = syncer.follow(stream::pending(), || millis(interval)) => Ok(()),
            }
        });
        let outcome = outcome.await;
        syncer.erase().await?;
        outcome.unwrap_or(Ok(()))
    }

    async fn retractions_in_all_copies(&self) -> u64 {
        let mut retractions = 0;
        for id in self.context.store.copies().await.unwrap_or_default() {
            if let Ok(Some(copy)) = FeedCopy::open(self.context.store.clone(), id).await {
                retractions += u64::from(copy.summary().counts.retractions);
            }
        }
        retractions
    }

    /// The options may stay in a script: on a copy that needs none of them they do nothing.
    async fn obey_options(&self, syncer: &Syncer<'_, Client, SqliteStore, SystemClock>) -> Result<(), StoreError> {
        // An earlier run may have been killed before it had erased.
        syncer.erase().await?;
        if self.entered.by_hand && !self.copy.lock().await.entered().by_hand {
            syncer.obey(Command::Vouch(self.entered.clone())).await?;
        }
        let keep = Notes::to_keep(&*self.copy.lock().await);
        if let Some(keep) = keep {
            syncer.obey(Command::Note(keep)).await?;
        }
        if self.verifies {
            syncer.obey(Command::Repair).await?;
        }
        if self.reading.start_afresh {
            syncer.obey(Command::StartAfresh).await?;
        }
        let status = self.copy.lock().await.status(Activity::Idle);
        if self.reading.from_snapshot && !status.complete && status.last_jump.is_none() && !status.is_directory {
            syncer.obey(Command::SkipToSnapshot).await?;
        }
        if self.reading.from_start {
            syncer
                .obey(if status.last_jump.is_some() { Command::ReadHistory } else { Command::ReadEverything })
                .await?;
        }
        if self.reading.accept_disappeared && status.counts.is_some_and(|counts| counts.doubted > 0) {
            syncer.obey(Command::ConfirmDoubted).await?;
        }
        Ok(())
    }
}

/// No amount of waiting mends these, so a supervisor had better hear of them.
fn is_final(fault: &Fault) -> bool {
    use StoreError::{Damaged, NewerFormat, ReadOnly};
    matches!(
        fault,
        Fault::VeryLarge { .. }
            | Fault::Moved(_)
            | Fault::Restarted
            | Fault::Store(Damaged(_) | NewerFormat | ReadOnly)
    )
}
