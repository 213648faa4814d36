//! One visit to one feed: find it, read it, trace what is new, follow its cases, and now and then check it.

use std::cell::Cell;
use std::pin::pin;

use futures::channel::oneshot;
use futures::future::{Either, select};
use ori_copy::{CopyId, NewCopy, StoreError};
use ori_feed::{Failure, Millis};
use ori_import::feed_list::Entry;

use super::copies::{RETRIES, Subject, VisitLibrary};
use super::feed::{FeedState, Trouble, without_secrets};
use super::retractions::{self, MOST_TRACES, unless_store_fails};
use super::{Host, Watcher, findings};
use crate::basics::{Activity, Clock, Fault};
use crate::feed_copy::{Notes, Status};
use crate::identity::{FindError, Wanted};
use crate::jobs::case::{due_cases, follow_case};
use crate::jobs::library::{Library, Shared, find_feeds};
use crate::jobs::other_copies::share_retractions;
use crate::jobs::screen::screen;
use crate::query::{DocumentScope, Query, Range, ScreeningQuery};
use crate::sync::Check;

/// A read that takes longer goes to the back of its server's queue.
const LONGEST_READ: Millis = 60_000;

pub(super) enum Target {
    Entry(Entry),
    Copy(CopyId),
}

impl Target {
    /// Its key in the state.
    pub fn name(&self) -> String {
        match self {
            Self::Entry(entry) => entry.to_string(),
            Self::Copy(id) => id.0.clone(),
        }
    }
}

enum Read {
    ToTheEnd,
    CutShort,
}

impl<H: Host> Watcher<'_, H> {
    /// Gives what is to be visited next.
    pub(super) async fn visit(&self, target: Target) -> Vec<Target> {
        let name = target.name();
        let mut feed = self.state().feeds.get(&name).cloned().unwrap_or_default();
        feed.is_overdue = false;
        let outcome = match &target {
            Target::Entry(entry) => Box::pin(self.find(entry, &mut feed)).await,
            Target::Copy(id) => Box::pin(self.visit_copy(id, &mut feed)).await,
        };
        let mut state = self.state();
        let onward = outcome.unwrap_or_else(|fault| {
            log::warn!("watch: {}: {:?}", without_secrets(&feed.feed_url), fault.clone().without_detail());
            feed.fail(fault, self.host.clock().now());
            // Its sources are not visited, so how they stand is not known either.
            for id in &feed.leads_to {
                if let Some(source) = state.feeds.get_mut(&id.0).filter(|source| source.trouble.is_none()) {
                    source.trouble = feed.trouble.clone().map(|trouble| Trouble { rounds: 0, ..trouble });
                }
            }
            Vec::new()
        });
        state.feeds.insert(name, feed);
        onward
    }

    /// A line of the list is looked up once, and again if the user has removed its copy.
    async fn find(&self, entry: &Entry, line: &mut FeedState) -> Result<Vec<Target>, Fault> {
        line.feed_url = entry.address.clone();
        line.name = without_secrets(&entry.address);
        line.only = entry.only.clone();
        if line.leads_to.is_empty() || !line.leads_to.iter().all(|id| self.copies.has(id)) {
            let wanted = Wanted::parse(&entry.address, true, entry.only.as_deref()).map_err(fault_of)?;
            let library = VisitLibrary::new(self, Subject::Wanted(&wanted));
            self.turns.wait_for(&library.turn, wanted.address.url()).await;
            let found = find_feeds(&library, &wanted, drop).await.map_err(fault_of)?;
            line.leads_to = self.add(&library, found).await?;
        }
        line.trouble = None;
        Ok(line.leads_to.iter().cloned().map(Target::Copy).collect())
    }

    /// Makes the copies that are lacking, and gives each its place on the board.
    async fn add(
        &self,
        library: &VisitLibrary<'_, H>,
        feeds: impl IntoIterator<Item = NewCopy>,
    ) -> Result<Vec<CopyId>, StoreError> {
        let mut ids = Vec::new();
        for new in feeds {
            let id = new.id();
            if !self.copies.has(&id) || !self.state().feeds.contains_key(&id.0) {
                let copy = library.create(new).await?;
                let copy = copy.lock().await;
                self.state().feeds.entry(id.0.clone()).or_default().introduce(&copy);
                library.close(&id);
            }
            ids.push(id);
        }
        Ok(ids)
    }

    async fn visit_copy(&self, id: &CopyId, feed: &mut FeedState) -> Result<Vec<Target>, Fault> {
        let library = VisitLibrary::new(self, Subject::Copy(id.clone()));
        let server = feed.feed_url.parse().map_err(|_| Failure::NoFeed)?;
        self.turns.wait_for(&library.turn, &server).await;
        let copy = library.open(id).await?.ok_or_else(|| StoreError::Damaged(id.to_string()))?;
        let (description, keep) = {
            let copy = copy.lock().await;
            feed.mark_start(&copy);
            (copy.description(), Notes::to_keep(&copy))
        };
        if let Some(keep) = keep {
            library.note(&copy, keep).await?;
        }
        if description.is_directory() {
            self.turns.share_list(&description.service.url);
        }

        let read = self.read(&library, &copy, feed).await;
        if copy.lock().await.has_unshared_rows() && !matches!(read, Ok(Read::CutShort)) {
            Box::pin(share_retractions(&library, &copy)).await?;
        }
        match read {
            Ok(Read::CutShort) => return Ok(vec![Target::Copy(id.clone())]),
            // The aggregator says so itself, and the board shows it.
            Err(Fault::NotImported) => return Ok(Vec::new()),
            Err(fault) => {
                self.copies.note_failure(id, &fault);
                return Err(fault);
            }
            Ok(Read::ToTheEnd) => {}
        }
        if description.is_directory() {
            let list = copy.lock().await.description();
            let source = |code: &String| NewCopy { organisation: Some(code.clone()), ..list.clone() };
            feed.leads_to =
                self.add(&library, list.service.organisations.iter().map(|entry| source(&entry.code))).await?;
            feed.trouble = None;
            return Ok(feed.leads_to.iter().cloned().map(Target::Copy).collect());
        }
        feed.mark_start(&*copy.lock().await);
        // A trace may have to wait for another feed, which must not hold up the news of this one.
        self.state().feeds.insert(id.0.clone(), feed.clone());
        Box::pin(self.examine(&library, &copy, feed)).await?;
        feed.trouble = None;
        Ok(Vec::new())
    }

    async fn read(
        &self,
        library: &VisitLibrary<'_, H>,
        copy: &Shared<H::Store>,
        feed: &mut FeedState,
    ) -> Result<Read, Fault> {
        let clock = self.host.clock();
        let (began, records_before) = (clock.elapsed(), copy.lock().await.summary().counts.records);
        let (cut_short, is_cut_short) = oneshot::channel();
        let cut_short = Cell::new(Some(cut_short));
        let observer = |status: Status| {
            let has_got_on = status.counts.is_some_and(|counts| counts.records > records_before);
            if has_got_on
                && matches!(status.activity, Activity::Reading { .. })
                && clock.elapsed() - began > LONGEST_READ
            {
                cut_short.take().map(|sender| sender.send(()));
            }
        };
        let read = library.as_writer(copy, &observer, async |syncer| {
            if let Either::Left((outcome, _)) = select(pin!(syncer.sync_with_retries(RETRIES)), is_cut_short).await {
                return outcome.map(|()| Read::ToTheEnd);
            }
            syncer.erase().await?;
            Ok(Read::CutShort)
        });
        let read = read.await;

        let copy = copy.lock().await;
        self.copies.list(&copy);
        // Without a sync that has asked for it, the stored service document says nothing of today.
        if !matches!(read, Err(Fault::Store(_))) {
            feed.observe(&copy, clock.now());
        }
        // A feed that gives records works, also if it has stopped for now.
        if copy.summary().counts.records > records_before || matches!(read, Err(Fault::NotImported)) {
            feed.trouble.take_if(|_| copy.page_findings().service_failure.is_none());
        }
        read
    }

    /// For a copy that is up to date.
    async fn examine(
        &self,
        library: &VisitLibrary<'_, H>,
        copy: &Shared<H::Store>,
        feed: &mut FeedState,
    ) -> Result<(), Fault> {
        let clock = self.host.clock();
        let open_before = copy.lock().await.trace_tally().open_cases;
        let due = due_cases(&mut *copy.lock().await, clock.now(), 0).await?;
        for key in due.iter().take(MOST_TRACES) {
            unless_store_fails(Box::pin(follow_case(library, copy, key)).await)?;
        }
        let has_closed_a_case = copy.lock().await.trace_tally().open_cases < open_before;
        retractions::trace_new(library, copy, feed).await?;

        // A check may have found the same leak, and only a check can see it mended.
        let has_open_leak_rule = copy.lock().await.failing_rules().tally().is_some_and(|tally| tally.leaks > 0);
        let is_resting =
            feed.checked_at.is_some_and(|at| (0..self.settings.check_interval).contains(&(clock.now() - at)));
        let is_checked = !is_resting || (has_closed_a_case && has_open_leak_rule);
        if is_checked {
            let check = Check { entered: copy.lock().await.entered().address.clone(), full: false };
            library.as_writer(copy, &drop, async |syncer| Box::pin(syncer.check(check, RETRIES)).await).await?;
            feed.checked_at = Some(clock.now());
        }

        let records = Some(copy.lock().await.summary().counts.records);
        let reader = self.host.reader().filter(|_| is_checked || feed.screened_records != records);
        if let Some(reader) = reader {
            let scope = DocumentScope { stored_from: feed.screen_from, ..DocumentScope::default() };
            Box::pin(screen(library, copy, reader, &scope, false, |_, _| {})).await?;
            let query = ScreeningQuery { scope, range: Some(Range { offset: 0, count: 0 }) };
            let tally = query.run(&mut *copy.lock().await).await?.tally;
            feed.documents_unread = Some(tally.unread + tally.partly_read + tally.flagged_in_part);
            feed.screened_records = records;
        } else if self.host.reader().is_none() {
            feed.documents_unread = None;
            feed.screened_records = None;
        }

        let mut held = copy.lock().await;
        feed.observe(&held, clock.now());
        // What the rules say of a feed that fails is that same failure.
        if let Some(fault) = held.page_findings().fault.clone() {
            return Err(fault);
        }
        findings::observe(feed, &mut held, reader.is_some()).await?;
        retractions::queue_leaking(&mut held, feed).await?;
        held.page_findings().service_failure.clone().map_or(Ok(()), |failure| Err(failure.into()))
    }
}

/// An organisation that the feed does not list has no feed there.
fn fault_of(error: FindError) -> Fault {
    match error {
        FindError::UnknownOrganisation { .. } => Fault::NotImported,
        error => error.into_failure().into(),
    }
}
