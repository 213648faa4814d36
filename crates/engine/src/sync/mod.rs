//! Bringing a copy up to date. Every step starts from what is committed, so any of them may be cut short.

mod check;
mod commit;
mod cursor_lag;
mod follow;
mod head_poll;
mod lag_samples;
mod pages;
mod reconciliation;
mod retry;
mod signal;
mod status_now;

use std::cell::{Cell, RefCell};

use ori_copy::{History, Jump, JumpCause, Progress, Reconciliation, Store, StoreError};
use ori_feed::{Failure, Http, Millis, RequestKind, Response, Service};
use url::Url;

pub use self::check::Check;
use self::commit::{commit_progress, commit_service};
pub use self::cursor_lag::{CursorLag, cursor_lag};
pub use self::follow::Command;
use self::pages::PagesEnd;
pub use self::status_now::status_now;
use crate::basics::{Activity, Clock, Fault};
use crate::check::page_findings::Throttle;
use crate::feed_copy::{SharedCopy, Status};
use crate::net::{MAX_LIMIT, Requester};

const SERVICE_MAX_AGE: Millis = 60_000;
/// The least time between two snapshots that look for the same missing resources, unless the user asks.
const DOUBT_INTERVAL: Millis = 3_600_000;
const MAX_REFUSED_CURSORS: u32 = 3;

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
    last_reconciled_at: Cell<Option<Millis>>,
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
            last_reconciled_at: Cell::new(None),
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
        let read = self.read_to_end().await;
        if let Err(fault) = &read {
            log::warn!("copy {}: sync stopped: {:?}", self.copy.lock().await.id(), fault.clone().without_detail());
        }
        self.erase().await?;
        if let Err(Fault::Store(error)) = read {
            return Err(error.into());
        }
        self.examine_old_records().await?;
        self.judge(read.clone().err()).await?;
        read?;
        self.report(self.probes_sent.get().map_or(Activity::UpToDate, |requests| Activity::Checking { requests }))
            .await;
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
        let mut refused_cursors = 0;
        loop {
            match self.read_pages().await? {
                PagesEnd::Last if self.plan_next_read().await? => {}
                PagesEnd::Last => return Ok(()),
                PagesEnd::CursorExpired(request) if refused_cursors == MAX_REFUSED_CURSORS => {
                    return Err(self.note_fault(&request, Fault::CursorsRefused).await);
                }
                PagesEnd::CursorExpired(_) => {
                    refused_cursors += 1;
                    self.recover_from_expiry().await?;
                }
            }
        }
    }

    /// After the last page of feed or snapshot: whether there is more to do.
    async fn plan_next_read(&self) -> Result<bool, StoreError> {
        let now = self.clock.now();
        let mut copy = self.copy.lock().await;
        let mut progress = copy.progress().clone();
        if !progress.is_caught_up() || progress.bookmark.short_end.is_some_and(|end| !end.is_confirmed) {
            return Ok(true);
        }
        if let Some(reconciliation) = progress.reconciliation {
            reconciliation::conclude(copy.stored_mut(), reconciliation, now).await?;
            self.last_reconciled_at.set(Some(now));
            return Ok(false);
        }

        let owes_snapshot = progress.owes_snapshot(copy.service().has_limited_history());
        let may_have_missed_retractions = owes_snapshot && progress.history == History::Rewound;
        let must_settle_doubts = copy.summary().counts.doubted > 0
            && self.last_reconciled_at.get().is_none_or(|last| now - last >= DOUBT_INTERVAL);
        if may_have_missed_retractions || must_settle_doubts {
            progress.reconciliation = Some(Reconciliation {
                first_page: copy.summary().ledger_pages,
                doubted_only: !may_have_missed_retractions,
                snapshot_had_records: false,
            });
        } else if !owes_snapshot {
            return Ok(false);
        }
        progress.begin_snapshot();
        commit_progress(copy.stored_mut(), progress).await?;
        Ok(true)
    }

    async fn recover_from_expiry(&self) -> Result<(), StoreError> {
        let jump = Jump { at: self.clock.now(), cause: JumpCause::CursorExpired };
        log::warn!("the cursor is refused; going on from the snapshot");
        self.change_progress(|progress, ledger_pages| {
            if progress.is_in_snapshot() { progress.begin_snapshot() } else { progress.jump(jump, ledger_pages) }
        })
        .await
    }

    async fn change_progress(&self, change: impl FnOnce(&mut Progress, u32)) -> Result<(), StoreError> {
        let mut copy = self.copy.lock().await;
        let mut progress = copy.progress().clone();
        change(&mut progress, copy.summary().ledger_pages);
        commit_progress(copy.stored_mut(), progress).await
    }

    /// The feed may work while its service document does not; the stored one then stays, with its date.
    async fn refresh_service(&self) -> Result<(), Fault> {
        let (known, is_directory) = {
            let copy = self.copy.lock().await;
            let is_just_found = copy.summary().revision == 0 && copy.summary().head_poll.is_none();
            let is_known = self.knows_service.replace(true) || is_just_found;
            if is_known && (0..SERVICE_MAX_AGE).contains(&(self.clock.now() - copy.summary().service_read_at)) {
                return Ok(());
            }
            (copy.service().clone(), copy.is_directory())
        };
        match self.get(&known, &known.url).await.and_then(|response| Service::parse(&response)) {
            Ok(service) if service.feed_url != known.feed_url => Err(Fault::Moved),
            Ok(service) => Ok(commit_service(&mut *self.copy.lock().await, service, self.clock.now()).await?),
            Err(failure) if is_directory || matches!(failure, Failure::Status { status: 429, .. }) => {
                Err(failure.into())
            }
            Err(failure) => {
                let failure = Some(failure.without_detail());
                Ok(self
                    .copy
                    .lock()
                    .await
                    .commit_page_findings(|page_findings| page_findings.service_failure = failure)
                    .await?)
            }
        }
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
        while self.copy.lock().await.needs_erasing() {
            self.report(Activity::Erasing).await;
            self.copy.lock().await.stored_mut().erase_batch().await?;
        }
        Ok(())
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
