//! Syncing as the copy's one writer. However it ends, retracted content is erased first.

use std::time::Duration;

use futures::channel::mpsc;
use futures::{StreamExt, stream};
use ori_engine::{Activity, Check, Command, Entered, Fault, SharedCopy, Status, StoreError, Syncer};
use ori_native::{Client, SqliteStore};

use super::progress::Progress;
use super::{Copy, Feed};
use crate::arguments::Reading;
use crate::clock::{SystemClock, millis};
use crate::context::Context;
use crate::error::Error;
use crate::interrupt::unless_stopped;

pub struct Updater<'a> {
    context: &'a Context,
    reading: &'a Reading,
    http: Client,
    entered: Entered,
    copy: SharedCopy<SqliteStore>,
}

impl<'a> Updater<'a> {
    pub async fn open(context: &'a Context, feed: Feed, reading: &'a Reading) -> Result<Self, Error> {
        context.store.lock(&feed.wanted.id())?;
        let copy = SharedCopy::new(feed.copy_in(&context.store, context).await?);
        Ok(Self { context, reading, entered: feed.wanted.entered, http: feed.http, copy })
    }

    pub async fn sync(self) -> Result<Copy, Error> {
        self.once(None).await
    }

    pub async fn check(self, full: bool) -> Result<Copy, Error> {
        let check = Check { entered: self.entered.address.clone(), full };
        self.once(Some(check)).await
    }

    async fn once(self, check: Option<Check>) -> Result<Copy, Error> {
        let progress = Progress::start(self.context, self.context.lang.cli_connecting());
        let observer = |status| progress.show(&status);
        let syncer = Syncer::new(&self.http, &SystemClock, &self.copy, &observer);
        self.obey_options(&syncer).await?;
        let outcome = match check {
            Some(check) => unless_stopped(syncer.check(check, self.reading.retries)).await,
            None => unless_stopped(syncer.sync_with_retries(self.reading.retries)).await,
        };
        syncer.erase().await?;
        outcome??;
        Ok(self.copy.into_inner())
    }

    /// Calls `report` whenever the copy is up to date with something new. Ends well only when it is asked to stop.
    pub async fn follow(self, interval: Duration, report: impl Fn(&Copy) -> Result<(), Error>) -> Result<(), Error> {
        let progress = Progress::start(self.context, self.context.lang.cli_connecting());
        let (sender, mut statuses) = mpsc::unbounded();
        let observer = |status: Status| match &status.activity {
            Activity::Stopped { fault, .. } if is_final(fault) => drop(sender.unbounded_send(Err(fault.clone()))),
            activity => {
                progress.show(&status);
                if *activity == Activity::UpToDate {
                    drop(sender.unbounded_send(Ok((status.head, status.counts, status.stale))));
                }
            }
        };
        let syncer = Syncer::new(&self.http, &SystemClock, &self.copy, &observer);
        self.obey_options(&syncer).await?;
        let report_changes = async {
            let mut reported = None;
            while let Some(figures) = statuses.next().await.transpose()? {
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

    /// The options may stay in a script: on a copy that needs none of them they do nothing.
    async fn obey_options(&self, syncer: &Syncer<'_, Client, SqliteStore, SystemClock>) -> Result<(), StoreError> {
        // An earlier run may have been killed before it had erased.
        syncer.erase().await?;
        if self.entered.by_hand && !self.copy.lock().await.entered().by_hand {
            syncer.obey(Command::Vouch(self.entered.clone())).await?;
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
        Fault::VeryLarge { .. } | Fault::Moved | Fault::Restarted | Fault::Store(Damaged(_) | NewerFormat | ReadOnly)
    )
}
