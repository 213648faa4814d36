//! Keeping a copy current for as long as the host runs, at the user's command.

use std::pin::pin;

use futures::future::{Either, select};
use futures::{Stream, StreamExt, TryFutureExt};
use ori_copy::{Change, Entered, Jump, JumpCause, Store, StoreError};
use ori_feed::{Http, Key, Millis};
use serde::{Deserialize, Serialize};

use super::commit::commit_new_era;
use super::reconciliation::confirm_doubted;
use super::{Check, Syncer};
use crate::basics::{Activity, Clock, Fault};
use crate::check::rules::feed_restarted;
use crate::feed_copy::{Notes, given_files};

const CHECK_RETRIES: u32 = 3;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    Pause,
    /// Also cuts short a wait for the next poll or retry.
    Resume,
    /// Asks for the service document and the feed now, unless the copy is paused.
    Measure,
    /// Consents to reading a very large feed from its start.
    ReadEverything,
    /// Gives up on the rest of the history.
    SkipToSnapshot,
    /// Reads the history that a quick start or an expired cursor skipped.
    ReadHistory,
    /// Accepts that the resources in doubt have disappeared.
    ConfirmDoubted,
    /// Drops the file addresses kept from this resource's erased versions.
    ForgetFiles(Key),
    /// Runs the rules that send requests of their own.
    Check(Check),
    /// Reads the feed anew after its numbers have started again. The ledger stays, and the old content is erased.
    StartAfresh,
    /// Looks for damage in the store, which the next sync mends.
    Repair,
    /// Stores what a trace has found.
    Note(Notes),
    /// The user has typed the address of a feed that first came in a link or a backup.
    Vouch(Entered),
}

impl<H: Http, S: Store, C: Clock> Syncer<'_, H, S, C> {
    /// Runs until `commands` ends. `poll_interval` is asked before every wait.
    pub async fn follow(&self, commands: impl Stream<Item = Command> + Unpin, poll_interval: impl Fn() -> Millis) {
        self.follow_with(commands, poll_interval, async |check, retries| self.check(check, retries).await).await;
    }

    /// The same for a host that loads the code of [`Self::check`] only when it is needed.
    pub async fn follow_with(
        &self,
        mut commands: impl Stream<Item = Command> + Unpin,
        poll_interval: impl Fn() -> Millis,
        run_check: impl AsyncFn(Check, u32) -> Result<(), Fault>,
    ) {
        let mut paused = false;
        let mut failed_command = None;
        loop {
            let command = {
                let mut work = pin!(self.work(paused, failed_command.take(), &poll_interval, &run_check));
                let Either::Right((command, _)) = select(&mut work, commands.next()).await else { return };
                // Holding the lock proves that the work is between commits, where dropping it costs nothing.
                select(&mut work, pin!(self.copy.lock())).await;
                command
            };
            let Some(command) = command else { return };
            paused = match command {
                Command::Pause => true,
                Command::ConfirmDoubted
                | Command::ForgetFiles(_)
                | Command::Vouch(_)
                | Command::Repair
                | Command::Measure => paused,
                _ => false,
            };
            failed_command = self.obey(command).await.err();
        }
    }

    /// Carries out a command, for a host that syncs once instead of following.
    pub async fn obey(&self, command: Command) -> Result<(), StoreError> {
        self.catch_up_with_store().await?;
        let now = self.clock.now();
        match command {
            Command::Pause => drop(self.wanted_check.take()),
            Command::Check(check) => drop(self.wanted_check.replace(Some(check))),
            Command::StartAfresh => {
                let mut copy = self.copy.lock().await;
                let has_moved = matches!(copy.page_findings().fault, Some(Fault::Moved(_)));
                if has_moved
                    || copy.judgement().await?.failed().any(|judgement| judgement.rule.id == feed_restarted::RULE.id)
                {
                    commit_new_era(&mut *copy, now).await?;
                    self.failures.set(0);
                }
            }
            Command::Repair => self.find_damage().await?,
            Command::Resume => self.failures.set(0),
            Command::Measure => self.knows_service.set(false),
            Command::ReadEverything => self.allow_very_large(),
            Command::SkipToSnapshot => {
                let jump = Jump { at: now, cause: JumpCause::QuickStart };
                self.change_progress(|progress, ledger_pages| progress.jump(jump, ledger_pages)).await?;
            }
            Command::ReadHistory => {
                // A limited history may have moved past the cursor that would be given up.
                let limited = self.copy.lock().await.service().has_limited_history();
                self.allow_very_large();
                self.change_progress(|progress, _| {
                    if progress.is_complete(limited) && !limited {
                        progress.rewind();
                    }
                })
                .await?;
            }
            Command::ConfirmDoubted => confirm_doubted(self.copy.lock().await.stored_mut(), now).await?,
            Command::ForgetFiles(key) => {
                self.erase().await?;
                let mut copy = self.copy.lock().await;
                copy.stored_mut().forget_files_of(&key).await?;
                given_files::replace(&mut *copy, &[key], Vec::new()).await?;
            }
            Command::Note(notes) => notes.commit(&mut *self.copy.lock().await, now).await?,
            Command::Vouch(entered) => {
                let mut copy = self.copy.lock().await;
                if entered.by_hand && !copy.entered().by_hand {
                    copy.stored_mut().commit(Change { entered: Some(entered), ..Change::default() }).await?;
                }
            }
        }
        Ok(())
    }

    /// Never ends by itself.
    async fn work(
        &self,
        paused: bool,
        failed_command: Option<StoreError>,
        poll_interval: &impl Fn() -> Millis,
        run_check: &impl AsyncFn(Check, u32) -> Result<(), Fault>,
    ) {
        if let Some(error) = failed_command {
            self.back_off(error.into()).await;
        }
        // Erasing comes first: an earlier run may have been cut short. Paused, no sync will try it again.
        while let Err(error) = self.erase().await {
            self.back_off(error.into()).await;
            if !paused {
                break;
            }
        }
        if paused {
            self.report(Activity::Paused).await;
            return std::future::pending().await;
        }
        self.report(Activity::Connecting).await;
        self.sit_out_asked_wait().await;
        loop {
            match self.check_if_wanted(run_check).and_then(|()| self.sync()).await {
                Ok(()) => self.wait_for_news(poll_interval()).await,
                Err(fault) => self.wait_after(fault).await,
            }
        }
    }

    /// A check that another command cuts short begins again.
    async fn check_if_wanted(&self, run_check: &impl AsyncFn(Check, u32) -> Result<(), Fault>) -> Result<(), Fault> {
        let Some(check) = self.wanted_check.borrow().clone() else { return Ok(()) };
        let outcome = run_check(check, CHECK_RETRIES).await;
        self.wanted_check.take();
        outcome
    }

    async fn wait_after(&self, fault: Fault) {
        if matches!(fault, Fault::VeryLarge { .. }) {
            self.report(Activity::Stopped { fault, retry_at: None }).await;
            return std::future::pending().await;
        }
        self.back_off(fault).await;
    }
}
