//! Reading the feed or the snapshot page by page, each fetched and parsed while the one before it is stored.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use futures::future::{OptionFuture, join};
use ori_copy::{History, PageRequest, Store};
use ori_feed::{Failure, Http, Millis, Page, PageKind};

use super::Syncer;
use super::commit::{commit_page, examine};
use crate::basics::{Activity, Clock, Fault};
use crate::check::page_findings::PageAnswer;
use crate::feed_copy::FeedCopy;
use crate::net::EmptyPages;

pub(super) const VERY_LARGE: u64 = 1_000_000;
/// It takes this many alike to tell a lasting fault from a hiccup or one stale page.
pub(super) const ANSWERS_FOR_PROOF: u32 = 3;
/// Erasure waits for the end of a run of pages, but not for one that brings nothing.
const EMPTY_PAGES_BEFORE_ERASING: u64 = 10;

pub(super) enum PagesEnd {
    Last,
    CursorExpired(PageRequest),
}

/// What is fixed for one run of pages, so that fetching needs no lock on the copy.
pub(super) struct Source {
    pub service: ori_feed::Service,
    pub organisation: Option<String>,
    pub kind: PageKind,
}

impl Source {
    pub fn of<S>(copy: &FeedCopy<S>, kind: PageKind) -> Self {
        Self { service: copy.service().clone(), organisation: copy.organisation().map(str::to_owned), kind }
    }
}

impl<H: Http, S: Store, C: Clock> Syncer<'_, H, S, C> {
    /// Sets `cursors_worked` once the feed has taken a cursor.
    pub(super) async fn read_pages(&self, cursors_worked: &mut bool) -> Result<PagesEnd, Fault> {
        let (source, mut cursor) = {
            let copy = self.copy.lock().await;
            let (kind, cursor) = copy.progress().next_request();
            (Source::of(&copy, kind), cursor.map(str::to_owned))
        };
        let head_under_filter = source.organisation.as_ref().and(self.copy.lock().await.progress().head);
        let (rules, salt) = {
            let copy = self.copy.lock().await;
            (copy.rules().clone(), copy.summary().salt)
        };
        let examine = |page: &Page| examine(page, &rules, salt, self.clock.now());
        let mut empty_pages = EmptyPages::default();
        if source.kind == PageKind::Snapshot {
            self.report(Activity::Reading { kind: source.kind, time_left: None }).await;
        }
        let mut repeats = Repeats::default();
        let mut pace = None;
        let (mut has_asked, mut asked_head) = (false, None);
        let mut fetched = self.fetch(&source, cursor.as_deref()).await;
        let mut examined_ahead = None;
        loop {
            let after =
                self.copy.lock().await.progress().bookmark.last_number.filter(|_| source.kind == PageKind::Feed);
            let had_cursor = cursor.is_some();
            let request = PageRequest { kind: source.kind, cursor, limit: self.limit.get(), after };
            let page = match self.accept(&source, request.cursor.as_deref(), fetched).await {
                Ok(Some(page)) => page,
                Ok(None) => return Ok(PagesEnd::CursorExpired(request)),
                Err(fault) => return Err(self.note_fault(&request, fault).await),
            };
            if empty_pages.are_endless_with(&page, source.organisation.as_ref().and(page.head).or(head_under_filter)) {
                return Err(self.note_fault(&request, Fault::EndlessEmptyPages).await);
            }
            if empty_pages.0 == EMPTY_PAGES_BEFORE_ERASING {
                self.erase().await?;
            }
            if page.has_more && !source.service.capabilities().has_head && !std::mem::replace(&mut has_asked, true) {
                // Only to show progress, so a failure costs nothing.
                asked_head = self.ask_head(&source.service, None).await.unwrap_or_default();
            }
            let loops = page.has_more && repeats.notices(request.cursor.as_deref(), &page);
            let examined = examined_ahead.take().unwrap_or_else(|| examine(&page));
            let next = (page.has_more && !loops).then_some(async {
                let fetched = self.fetch(&source, page.cursor.as_deref()).await;
                examined_ahead = fetched.as_ref().ok().map(examine);
                fetched
            });
            let commit = async {
                commit_page(&mut *self.copy.lock().await, &page, examined, request, loops, self.clock.now()).await
            };
            let report = async {
                commit.await?;
                if page.has_more && !loops {
                    self.report_reading(source.kind, asked_head, &mut pace).await;
                }
                Ok::<(), Fault>(())
            };
            let (next, committed) = join(OptionFuture::from(next), report).await;
            committed?;
            if loops {
                return Err(Fault::CursorLoops);
            }
            self.failures.set(0);
            *cursors_worked |= had_cursor;
            let reads_on = page.has_more && source.kind == PageKind::Feed;
            self.read_on_at.set(reads_on.then(|| self.clock.elapsed()));
            let Some(next) = next else { return Ok(PagesEnd::Last) };
            (fetched, cursor) = (next, page.cursor);
        }
    }

    /// None if the cursor has expired: a 400 means that only if the request succeeds without it, and then fails again.
    async fn accept(
        &self,
        source: &Source,
        cursor: Option<&str>,
        mut fetched: Result<Page, Failure>,
    ) -> Result<Option<Page>, Fault> {
        if cursor.is_some() && is_refusal(&fetched) {
            self.check_not_outdated(source, &self.fetch(source, None).await?).await?;
            fetched = self.fetch(source, cursor).await;
            if is_refusal(&fetched) {
                return Ok(None);
            }
        }
        let page = fetched?;
        self.check_numbering(source, cursor, &page).await?;
        let has_chosen = self.copy.lock().await.progress().history == History::Rewound;
        if cursor.is_none() && source.organisation.is_none() && !has_chosen {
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
    pub(super) async fn fetch(&self, source: &Source, cursor: Option<&str>) -> Result<Page, Failure> {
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

    fn check_size(&self, first_page: &Page) -> Result<(), Fault> {
        let first = first_page.records().find_map(|record| record.envelope.number);
        match first_page.head.zip(first).map(|(head, first)| (head + 1).saturating_sub(first)) {
            Some(records) if records > VERY_LARGE && first_page.has_more && !self.may_read_very_large.get() => {
                Err(Fault::VeryLarge { records })
            }
            _ => Ok(()),
        }
    }

    /// `asked_head` is for a feed whose pages give none. `pace` remembers the time and position of the first report.
    async fn report_reading(&self, kind: PageKind, asked_head: Option<u64>, pace: &mut Option<(Millis, u64)>) {
        let (now, copy) = (self.clock.elapsed(), self.copy.lock().await);
        let mut progress = copy.progress().clone();
        progress.head = progress.head.or(asked_head.map(|head| head.max(progress.position().unwrap_or_default())));
        let span = progress.position().zip(progress.head).filter(|_| kind == PageKind::Feed);
        let time_left = span.and_then(|(position, head)| {
            let (since, from) = *pace.get_or_insert((now, position));
            let done = position.checked_sub(from).filter(|done| *done > 0)?;
            Some((head.saturating_sub(position) as f64 * (now - since) as f64 / done as f64) as Millis)
        });
        let status = copy.status_at(&progress, Activity::Reading { kind, time_left });
        drop(copy);
        (self.observer)(status);
    }
}

pub(super) fn is_refusal<T>(fetched: &Result<T, Failure>) -> bool {
    matches!(fetched, Err(Failure::Status { status: 400, .. }))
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
