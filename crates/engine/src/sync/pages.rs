//! Reading the feed or the snapshot page by page, each fetched while the one before it is stored.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use futures::future::{OptionFuture, join};
use ori_copy::{PageRequest, Store};
use ori_feed::{Failure, Http, Millis, Page, PageKind};

use super::Syncer;
use super::commit::commit_page;
use super::cursor_lag::is_beyond_end;
use crate::basics::{Activity, Clock, Fault};
use crate::check::page_findings::PageAnswer;

const VERY_LARGE: u64 = 1_000_000;
/// It takes this many alike to tell a lasting fault from a hiccup or one stale page.
const ANSWERS_FOR_PROOF: u32 = 3;

pub(super) enum PagesEnd {
    Last,
    CursorExpired(PageRequest),
}

/// What is fixed for one run of pages, so that fetching needs no lock on the copy.
struct Source {
    service: ori_feed::Service,
    organisation: Option<String>,
    kind: PageKind,
}

impl<H: Http, S: Store, C: Clock> Syncer<'_, H, S, C> {
    pub(super) async fn read_pages(&self) -> Result<PagesEnd, Fault> {
        let (source, mut cursor) = {
            let copy = self.copy.lock().await;
            let (kind, cursor) = copy.progress().next_request();
            let organisation = copy.organisation().map(str::to_owned);
            (Source { service: copy.service().clone(), organisation, kind }, cursor.map(str::to_owned))
        };
        if source.kind == PageKind::Snapshot {
            self.report(Activity::Reading { kind: source.kind, time_left: None }).await;
        }
        let mut repeats = Repeats::default();
        let mut pace = None;
        let mut fetched = self.fetch(&source, cursor.as_deref()).await;
        loop {
            let after =
                self.copy.lock().await.progress().bookmark.last_number.filter(|_| source.kind == PageKind::Feed);
            let request = PageRequest { kind: source.kind, cursor, limit: self.limit.get(), after };
            let page = match self.accept(&source, request.cursor.as_deref(), fetched).await {
                Ok(Some(page)) => page,
                Ok(None) => return Ok(PagesEnd::CursorExpired(request)),
                Err(fault) => return Err(self.note_fault(&request, fault).await),
            };
            let loops = page.has_more && repeats.notices(request.cursor.as_deref(), &page);
            let next = (page.has_more && !loops).then(|| self.fetch(&source, page.cursor.as_deref()));
            let commit =
                async { commit_page(&mut *self.copy.lock().await, &page, request, loops, self.clock.now()).await };
            let report = async {
                commit.await?;
                if page.has_more && !loops {
                    self.report_reading(source.kind, &mut pace).await;
                }
                Ok::<(), Fault>(())
            };
            let (next, committed) = join(OptionFuture::from(next), report).await;
            committed?;
            if loops {
                return Err(Fault::CursorLoops);
            }
            self.failures.set(0);
            let Some(next) = next else { return Ok(PagesEnd::Last) };
            (fetched, cursor) = (next, page.cursor);
        }
    }

    /// None if the cursor has expired: a 400 means that only if the same request succeeds without it.
    async fn accept(
        &self,
        source: &Source,
        cursor: Option<&str>,
        fetched: Result<Page, Failure>,
    ) -> Result<Option<Page>, Fault> {
        if cursor.is_some() && matches!(fetched, Err(Failure::Status { status: 400, .. })) {
            self.check_not_outdated(&self.fetch(source, None).await?).await?;
            return Ok(None);
        }
        let page = fetched?;
        self.check_not_outdated(&page).await?;
        self.check_cursor(source, cursor, &page).await?;
        if cursor.is_none() && source.organisation.is_none() {
            self.check_size(&page)?;
        }
        Ok(Some(page))
    }

    /// Shows the rules a fault that is no hiccup. Gives it back, or the store's.
    pub(super) async fn note_fault(&self, request: &PageRequest, fault: Fault) -> Fault {
        if fault.is_passing() && self.failures.get() + 1 < ANSWERS_FOR_PROOF {
            return fault;
        }
        let (plain, now) = (fault.clone().without_detail(), self.clock.now());
        let mut copy = self.copy.lock().await;
        copy.commit_page_findings(|page_findings| page_findings.observe(&PageAnswer::fault(request, &plain), now))
            .await
            .map_or_else(Into::into, |()| fault)
    }

    /// Asks for fewer records when they are too large to take a thousand of.
    async fn fetch(&self, source: &Source, cursor: Option<&str>) -> Result<Page, Failure> {
        loop {
            match self.fetch_with_limit(source, cursor, self.limit.get()).await {
                Err(Failure::TooLarge) if self.limit.get() > 1 => self.limit.set(self.limit.get() / 10),
                result => return result,
            }
        }
    }

    async fn fetch_with_limit(&self, source: &Source, cursor: Option<&str>, limit: u32) -> Result<Page, Failure> {
        let url = source.service.page_url(source.kind, cursor, source.organisation.as_deref(), limit);
        source.service.parse_page(self.get(&source.service, &url).await?, source.kind)
    }

    /// With numbers that start again, "the highest number wins" would keep the old state for ever.
    async fn check_not_outdated(&self, page: &Page) -> Result<(), Fault> {
        let progress = self.copy.lock().await.progress().clone();
        let head_went_back = page.head.is_some() && page.head < progress.head && page.head < progress.position();
        // A `head` that was too high is another fault.
        let is_below_records = progress.bookmark.short_end.is_none_or(|end| page.head < Some(end.reached));
        if !head_went_back
            || !is_below_records
            || page.records().any(|record| record.envelope.number > progress.position())
        {
            self.outdated_answers.set(0);
            return Ok(());
        }
        self.outdated_answers.set(self.outdated_answers.get() + 1);
        let changed_at =
            progress.bookmark.last_published_at.filter(|_| progress.bookmark.last_number == progress.position());
        let changed_at = changed_at.or(progress.checked_at).unwrap_or_default();
        let may_be_cached = self.clock.now() < changed_at + page.transport.staleness();
        let is_proven = self.outdated_answers.get() >= ANSWERS_FOR_PROOF && !may_be_cached;
        Err(if is_proven { Fault::Restarted } else { Fault::AnswerOutdated })
    }

    /// A feed that takes any cursor would seem up to date for ever after starting again. Looking costs a request, so it
    /// is done once.
    async fn check_cursor(&self, source: &Source, cursor: Option<&str>, page: &Page) -> Result<(), Fault> {
        let may_be_beyond = source.kind == PageKind::Feed && page.is_empty_end() && !self.cursor_is_checked.get();
        let get = async |url| self.get(&source.service, &url).await;
        if let Some(cursor) = cursor.filter(|_| may_be_beyond)
            && is_beyond_end(get, &source.service, cursor).await?
        {
            return Err(Fault::Restarted);
        }
        self.cursor_is_checked.set(true);
        Ok(())
    }

    fn check_size(&self, first_page: &Page) -> Result<(), Fault> {
        let first = first_page.records().find_map(|record| record.envelope.number);
        match first_page.head.zip(first).map(|(head, first)| (head + 1).saturating_sub(first)) {
            Some(records) if records > VERY_LARGE && first_page.has_more && !self.may_read_very_large.get() => {
                Err(Fault::VeryLarge { records })
            }
            _ => Ok(()),
        }
    }

    /// `pace` remembers the time and position of the first report.
    async fn report_reading(&self, kind: PageKind, pace: &mut Option<(Millis, u64)>) {
        let now = self.clock.now();
        let span = {
            let copy = self.copy.lock().await;
            copy.progress().position().zip(copy.progress().head).filter(|_| kind == PageKind::Feed)
        };
        let time_left = span.and_then(|(position, head)| {
            let (since, from) = *pace.get_or_insert((now, position));
            let done = position.checked_sub(from).filter(|done| *done > 0)?;
            Some((head.saturating_sub(position) as f64 * (now - since) as f64 / done as f64) as Millis)
        });
        self.report(Activity::Reading { kind, time_left }).await;
    }
}

/// Spots a loop by its cursors, and by its records, since a cursor's text may differ every time.
#[derive(Default)]
struct Repeats {
    hasher: RandomState,
    seen: HashSet<u64>,
}

impl Repeats {
    fn notices(&mut self, asked_with: Option<&str>, page: &Page) -> bool {
        self.seen.insert(self.hasher.hash_one(asked_with));
        let first = page.records().next().and_then(|record| record.envelope.number.zip(record.envelope.key));
        let records_repeat = first.is_some_and(|first| !self.seen.insert(self.hasher.hash_one(first)));
        records_repeat || self.seen.contains(&self.hasher.hash_one(page.cursor.as_deref()))
    }
}
