//! Bringing a copy up to date. Every step starts from what is committed, so any of them may be cut short.

mod check;
mod commit;
mod comparison;
mod cursor_lag;
mod files;
mod follow;
mod head_poll;
mod lag_samples;
mod numbering;
mod pages;
mod reconciliation;
mod repair;
mod retry;
mod service;
mod signal;
mod status_now;

use std::cell::{Cell, RefCell};

use ori_copy::{History, Jump, JumpCause, Progress, Store, StoreError};
use ori_feed::{Failure, Http, Millis, RequestKind, Response, Service};
use url::Url;

pub use self::check::Check;
use self::commit::commit_progress;
pub use self::cursor_lag::{CursorLag, cursor_lag};
pub use self::follow::Command;
use self::pages::{PagesEnd, VERY_LARGE};
pub use self::status_now::status_now;
use crate::basics::{Activity, Clock, Fault};
use crate::check::page_findings::Throttle;
use crate::feed_copy::{FeedCopy, SharedCopy, Status, traces};
use crate::net::{MAX_LIMIT, Requester};

/// In one sync. After the first two the history is given up for the snapshot.
const MAX_REFUSED_CURSORS: u32 = 4;
const MAX_REWINDS: u32 = 2;
/// The same where cursors work for a while, so that the next try may reach the end.
const MAX_EXPIRED_CURSORS: u32 = 12;
/// Before a history that could not be read to its end is tried again.
const HISTORY_REST: Millis = 6 * 3_600_000;

/// The one writer of a copy.
pub struct Syncer<'a, H, S, C> {
    http: &'a H,
    clock: &'a C,
    copy: &'a SharedCopy<S>,
    observer: &'a dyn Fn(Status),
    jitter: RefCell<fastrand::Rng>,
    requester: Requester<'a, C>,
    limit: Cell<u32>,
    may_read_very_large: Cell<bool>,
    /// How many answers in a row have been older than the copy.
    outdated_answers: Cell<u32>,
    /// The service document was read by this syncer, or just before it.
    knows_service: Cell<bool>,
    /// Not yet committed.
    throttle: Cell<Option<Throttle>>,
    /// Set during a check.
    probes_sent: Cell<Option<u32>>,
    /// A check that was commanded and has not ended.
    wanted_check: RefCell<Option<Check>>,
    has_reconciled: Cell<bool>,
    /// When a page that has more after it was last accepted, in elapsed time like the next.
    read_on_at: Cell<Option<Millis>>,
    searched_at: Cell<Option<Millis>>,
    /// The feed is known to reach as far as the copy's cursor.
    cursor_is_checked: Cell<bool>,
    /// Failures since the last page that arrived well.
    failures: Cell<u32>,
    /// Where the copy was when the stream last signalled, until it is listened to again.
    signalled_from: Cell<Option<Option<u64>>>,
    ignores_stream_until: Cell<Millis>,
}

impl<'a, H: Http, S: Store, C: Clock> Syncer<'a, H, S, C> {
    /// `observer` hears of every change.
    pub fn new(http: &'a H, clock: &'a C, copy: &'a SharedCopy<S>, observer: &'a dyn Fn(Status)) -> Self {
        Self {
            http,
            clock,
            copy,
            observer,
            jitter: RefCell::new(fastrand::Rng::with_seed(clock.now() as u64)),
            requester: Requester::new(clock),
            limit: Cell::new(MAX_LIMIT),
            may_read_very_large: Cell::new(false),
            outdated_answers: Cell::new(0),
            knows_service: Cell::new(false),
            throttle: Cell::new(None),
            probes_sent: Cell::new(None),
            wanted_check: RefCell::new(None),
            has_reconciled: Cell::new(false),
            read_on_at: Cell::new(None),
            searched_at: Cell::new(None),
            cursor_is_checked: Cell::new(false),
            failures: Cell::new(0),
            signalled_from: Cell::new(None),
            ignores_stream_until: Cell::new(Millis::MIN),
        }
    }

    /// Consents to reading a feed from its start, however large. Without it a sync may end in [`Fault::VeryLarge`].
    pub fn allow_very_large(&self) {
        self.may_read_very_large.set(true);
    }

    /// One attempt to read the feed to its end. Retracted content is erased whether or not that succeeds.
    pub async fn sync(&self) -> Result<(), Fault> {
        // Its state is large, and every caller would have it on the stack.
        Box::pin(self.read_erase_and_judge()).await
    }

    async fn read_erase_and_judge(&self) -> Result<(), Fault> {
        let mut read = Box::pin(self.read_to_end()).await;
        if let Err(Fault::Store(StoreError::Damaged(_))) = read {
            Box::pin(self.find_damage()).await?;
            read = Box::pin(self.read_to_end()).await;
        }
        if let Err(fault) = &read {
            log::warn!("copy {}: sync stopped: {:?}", self.copy.lock().await.id(), fault.clone().without_detail());
        }
        self.erase().await?;
        // Erasing may have come upon damage.
        if read.is_ok() && !self.copy.lock().await.is_read_whole() {
            read = Box::pin(self.read_to_end()).await;
            self.erase().await?;
        }
        if read.is_ok() {
            read = Box::pin(self.refill()).await;
        }
        if let Err(Fault::Store(error)) = read {
            return Err(error.into());
        }
        self.look_after_files(read.is_ok()).await?;
        traces::tidy(&mut *self.copy.lock().await, self.clock.now()).await?;
        self.examine_old_records().await?;
        self.judge(read.clone().err()).await?;
        read?;
        let activity = match self.probes_sent.get() {
            Some(requests) => Activity::Checking { requests },
            None if self.copy.lock().await.progress().lasting_short_end().is_some() => Activity::EndedEarly,
            None => Activity::UpToDate,
        };
        self.report(activity).await;
        Ok(())
    }

    async fn judge(&self, fault: Option<Fault>) -> Result<(), StoreError> {
        let (mut copy, throttle) = (self.copy.lock().await, self.throttle.take());
        copy.commit_page_findings(|page_findings| {
            page_findings.fault = fault.map(Fault::without_detail);
            page_findings.throttle = throttle.or(page_findings.throttle.take());
        })
        .await?;
        copy.commit_failing_rules(self.probes_sent.get().is_some()).await
    }

    async fn read_to_end(&self) -> Result<(), Fault> {
        self.catch_up_with_store().await?;
        self.refresh_service().await?;
        if self.copy.lock().await.is_directory() {
            self.failures.set(0);
            return Ok(());
        }
        if lacks_feed(&*self.copy.lock().await) {
            return Err(Fault::NotImported);
        }
        let (mut refused_cursors, mut cursors_worked) = (0, false);
        loop {
            match self.read_pages(&mut cursors_worked).await? {
                PagesEnd::Last if self.plan_next_read().await? => {}
                PagesEnd::Last => return Ok(()),
                PagesEnd::CursorExpired(request) => {
                    if refused_cursors >= if cursors_worked { MAX_EXPIRED_CURSORS } else { MAX_REFUSED_CURSORS } {
                        return Err(self.note_fault(&request, Fault::CursorsRefused).await);
                    }
                    refused_cursors += 1;
                    self.recover_from_expiry(refused_cursors <= MAX_REWINDS).await?;
                }
            }
        }
    }

    /// After the last page of feed or snapshot: whether there is more to do.
    async fn plan_next_read(&self) -> Result<bool, Fault> {
        let mut progress = self.copy.lock().await.progress().clone();
        if !progress.is_caught_up() || progress.bookmark.short_end.is_some_and(|end| !end.is_confirmed) {
            return Ok(true);
        }
        if let Some(reconciliation) = &progress.reconciliation {
            self.conclude(reconciliation).await?;
            return Ok(false);
        }

        let mut copy = self.copy.lock().await;
        let owes_snapshot = progress.owes_snapshot(copy.service().has_limited_history());
        let may_have_missed_retractions =
            progress.owes_reconciliation || (owes_snapshot && progress.history != History::FromStart);
        if progress.history_due_at.is_some_and(|at| at <= self.clock.now()) && self.can_afford_history(&copy) {
            progress.rewind();
        } else if may_have_missed_retractions || progress.recheck.is_some_and(|recheck| self.is_due(recheck)) {
            progress.begin_reconciliation(copy.summary().ledger_pages);
        } else if owes_snapshot {
            progress.begin_snapshot();
            progress.recheck = reconciliation::routine_recheck(&copy, self.clock.now());
        } else if let (None, Some(first)) = (progress.recheck, reconciliation::routine_recheck(&copy, self.clock.now()))
        {
            // Format 1 planned none.
            commit_progress(copy.stored_mut(), Progress { recheck: Some(first), ..progress }).await?;
            return Ok(false);
        } else {
            return Ok(false);
        }
        commit_progress(copy.stored_mut(), progress).await?;
        Ok(true)
    }

    async fn recover_from_expiry(&self, may_rewind: bool) -> Result<(), Fault> {
        log::warn!("the cursor is refused");
        // How far its history now goes back decides what counts as read.
        self.read_service().await?;
        let mut copy = self.copy.lock().await;
        let mut progress = copy.progress().clone();
        if progress.is_in_snapshot() {
            progress.begin_snapshot();
        } else if may_rewind {
            progress = self.without_cursor(&copy);
        } else {
            let now = self.clock.now();
            progress.jump(Jump { at: now, cause: JumpCause::CursorExpired }, copy.summary().ledger_pages);
            progress.history_due_at = Some(now + HISTORY_REST);
        }
        Ok(commit_progress(copy.stored_mut(), progress).await?)
    }

    /// How the copy goes on when its cursor is of no more use. Only the history shows every retraction since.
    fn without_cursor(&self, copy: &FeedCopy<S>) -> Progress {
        let mut progress = copy.progress().clone();
        if self.can_afford_history(copy) {
            progress.rewind();
        } else {
            progress.jump(Jump { at: self.clock.now(), cause: JumpCause::CursorExpired }, copy.summary().ledger_pages);
        }
        progress
    }

    /// False for a quick start on a feed that takes consent to read.
    fn can_afford_history(&self, copy: &FeedCopy<S>) -> bool {
        let (progress, held) = (copy.progress(), copy.summary().counts.records);
        let is_very_large = progress.head.unwrap_or_default().saturating_sub(held.into()) > VERY_LARGE;
        !is_very_large
            || progress.last_jump().is_none()
            || copy.organisation().is_some()
            || self.may_read_very_large.get()
    }

    async fn change_progress(&self, change: impl FnOnce(&mut Progress, u32)) -> Result<(), StoreError> {
        let mut copy = self.copy.lock().await;
        let mut progress = copy.progress().clone();
        change(&mut progress, copy.summary().ledger_pages);
        commit_progress(copy.stored_mut(), progress).await
    }

    /// Every run of writes starts here. A commit that failed or was dropped may have landed all the same, and another
    /// instance may have been the writer until now.
    async fn catch_up_with_store(&self) -> Result<(), StoreError> {
        let mut copy = self.copy.lock().await;
        copy.refresh().await?;
        let versions = copy.rules().versions();
        copy.stored_mut().adopt_versions(&versions).await
    }

    /// Erases retracted content from the store. A host that drops a sync halfway calls this before it ends.
    pub async fn erase(&self) -> Result<(), StoreError> {
        self.catch_up_with_store().await?;
        match self.erase_all().await {
            Err(StoreError::Damaged(_)) => {
                Box::pin(self.find_damage()).await?;
                self.erase_all().await
            }
            outcome => outcome,
        }
    }

    async fn erase_all(&self) -> Result<(), StoreError> {
        if self.copy.lock().await.summary().upkeep.has_title_hashes {
            self.copy.lock().await.stored_mut().schedule_title_hashes_for_erasure().await?;
        }
        while self.copy.lock().await.needs_erasing() {
            self.report(Activity::Erasing).await;
            self.copy.lock().await.stored_mut().erase_batch().await?;
        }
        crate::feed_copy::screenings::tidy(self.copy.lock().await.stored_mut()).await
    }

    /// After an upgrade. It comes after reading and erasing, since retractions cannot wait.
    async fn examine_old_records(&self) -> Result<(), StoreError> {
        while self.copy.lock().await.needs_deriving() {
            self.report(Activity::Examining).await;
            self.copy.lock().await.examine_batch().await?;
        }
        Ok(())
    }

    async fn get(&self, service: &Service, url: &Url) -> Result<Response, Failure> {
        let response = self.requester.send(self.http, Some(service), url, RequestKind::Whole).await?;
        self.note_throttle(url, &response);
        Ok(response)
    }

    fn note_throttle(&self, url: &Url, response: &Response) {
        if let status @ (429 | 503) = response.status {
            let has_retry_after = response.has_header("retry-after");
            self.throttle.set(Some(Throttle { at: self.clock.now(), url: url.clone(), status, has_retry_after }));
        }
    }

    async fn report(&self, activity: Activity) {
        let status = self.copy.lock().await.status(activity);
        (self.observer)(status);
    }
}

fn lacks_feed<S>(copy: &ori_copy::StoredCopy<S>) -> bool {
    let import = copy.organisation().and_then(|code| copy.service().organisation(code)?.import.as_ref());
    import.is_some_and(|import| import.state == ori_feed::ImportState::NotImplemented)
}
