//! Whether the feed's numbers still mean what they did. If not, "the highest number wins" would keep the old state for
//! ever. A replica that lags has the same records at the same numbers; a feed that has started again has others.

use ori_copy::ledger::Ledger;
use ori_copy::{PageRequest, Store};
use ori_feed::{Envelope, Http, Millis, Page, PageKind, RequestKind};

use super::Syncer;
use super::commit::commit_late_records;
use super::comparison::Comparison;
use super::cursor_lag::is_beyond_end;
use super::pages::{ANSWERS_FOR_PROOF, Source};
use crate::basics::{Clock, Fault};
use crate::net::{Patience, Series};

/// How far back the known numbers are read again: until there are so many rows, or else so many pages.
const ROWS_TO_COMPARE: u32 = 8;
const PAGES_TO_COMPARE: usize = 3;
/// A page that follows the one before it this soon is not held in doubt.
const UNBROKEN_READING: Millis = 60_000;
/// No replica stays behind for longer.
const LONGEST_LAG: Millis = 86_400_000;

/// Known numbers that were read again.
#[derive(Default)]
struct ReadAgain {
    comparison: Comparison,
    /// Those that have a record where there was none.
    pages: Vec<(PageRequest, Page)>,
}

impl<H: Http, S: Store, C: Clock> Syncer<'_, H, S, C> {
    /// Before a page is committed. A poll that brings nothing costs no request, and does not load the ledger.
    pub(super) async fn check_numbering(
        &self,
        source: &Source,
        cursor: Option<&str>,
        page: &Page,
    ) -> Result<(), Fault> {
        self.check_not_outdated(source, page).await?;
        self.check_cursor(source, cursor, page).await?;
        let progress = self.copy.lock().await.progress().clone();
        let Some(position) = progress.highest_position() else { return Ok(()) };
        let is_known_stretch = progress.position() < Some(position);
        let first = page.records().find_map(|record| record.envelope.number);

        let mut comparison = Comparison::default();
        if source.kind == PageKind::Snapshot || first.is_some_and(|first| first <= position) {
            comparison.add(self.copy.lock().await.load().await?, page, source.kind, position);
        }
        // A page that goes on from the last may repeat its number.
        if comparison.shows_other_numbering(is_known_stretch.then_some(position)) {
            return Err(self.restarted().await);
        }
        let has_news = page.records().len() > 0 || page.head > progress.head;
        let is_unbroken = self.read_on_at.get().is_some_and(|at| self.clock.elapsed() - at < UNBROKEN_READING);
        if source.kind == PageKind::Feed && cursor.is_some() && has_news && !is_unbroken {
            let again = self.read_known_numbers(source).await?;
            let mut copy = self.copy.lock().await;
            for (request, page) in again.pages.into_iter().filter(|(_, page)| page.head >= progress.head) {
                // Under a filter, a `head` that ran ahead of the records makes the next ones look late.
                let is_late = |envelope: &Envelope| {
                    again.comparison.is_inserted(envelope.number)
                        && first.is_none_or(|first| envelope.number < Some(first))
                };
                commit_late_records(&mut copy, &page, request, is_late, self.clock.now()).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn check_not_outdated(&self, source: &Source, page: &Page) -> Result<(), Fault> {
        let progress = self.copy.lock().await.progress().clone();
        let position = progress.highest_position();
        let head_went_back = page.head.is_some() && page.head < progress.head && page.head < position;
        if !head_went_back || page.records().any(|record| record.envelope.number > position) {
            self.outdated_answers.set(0);
            return Ok(());
        }
        // Format 1 took a `head` that was too high for a position.
        if progress.bookmark.short_end.is_some_and(|end| page.head >= Some(end.reached)) {
            return Ok(());
        }
        self.outdated_answers.set(self.outdated_answers.get() + 1);
        let comparison = self.read_known_numbers(source).await?.comparison;
        let (now, last_good_answer) = (self.clock.now(), progress.checked_at.unwrap_or_default());
        let allows_lag = comparison.allows_lag(page.head.unwrap_or_default(), position.unwrap_or_default());
        let may_lag = allows_lag && now - last_good_answer < LONGEST_LAG;

        let changed_at = progress.bookmark.last_published_at.filter(|_| progress.bookmark.last_number == position);
        let may_be_cached = now < changed_at.unwrap_or(last_good_answer) + page.transport.staleness();
        let is_proven = self.outdated_answers.get() >= ANSWERS_FOR_PROOF && !may_be_cached && !may_lag;
        Err(if is_proven { self.restarted().await } else { Fault::AnswerOutdated })
    }

    /// A feed that takes any cursor would seem up to date for ever after starting again. Looking costs a request, so it
    /// is done once.
    async fn check_cursor(&self, source: &Source, cursor: Option<&str>, page: &Page) -> Result<(), Fault> {
        let may_be_beyond = source.kind == PageKind::Feed && page.is_empty_end() && !self.cursor_is_checked.get();
        let get = async |url| self.get(&source.service, &url).await;
        if let Some(cursor) = cursor.filter(|_| may_be_beyond)
            && is_beyond_end(get, &source.service, cursor).await?
        {
            return Err(self.restarted().await);
        }
        self.cursor_is_checked.set(true);
        Ok(())
    }

    /// Reads the copy's last records again, and the feed's first if none of those is there. Fails if they are others now.
    async fn read_known_numbers(&self, source: &Source) -> Result<ReadAgain, Fault> {
        let recent =
            recent_request(self.copy.lock().await.load().await?.ledger()).and_then(|request| request.cursor.clone());
        let mut again = ReadAgain::default();
        if recent.is_some() {
            self.compare_from(source, recent, &mut again).await?;
        }
        if !again.comparison.confirms_any() {
            self.compare_from(source, None, &mut again).await?;
        }
        Ok(again)
    }

    async fn compare_from(
        &self,
        source: &Source,
        mut cursor: Option<String>,
        ReadAgain { comparison, pages }: &mut ReadAgain,
    ) -> Result<(), Fault> {
        let position = self.copy.lock().await.progress().highest_position().unwrap_or_default();
        let (service, series) = (&source.service, Series::new(self.requester.clone(), Patience::READING));
        for _ in 0..=PAGES_TO_COMPARE {
            let request = PageRequest { kind: PageKind::Feed, cursor, limit: self.limit.get(), after: None };
            let url = request.url(service, source.organisation.as_deref());
            let answer = series.request_freely(self.http, Some(service), &url, RequestKind::Whole).await;
            let page = match answer.and_then(|answer| service.parse_page(answer, PageKind::Feed)) {
                Ok(page) => page,
                Err(failure) if failure.is_passing() => return Err(failure.into()),
                // That is no reason to stay deaf to retractions.
                Err(_) => break,
            };
            comparison.add(self.copy.lock().await.load().await?, &page, PageKind::Feed, position);
            if comparison.shows_other_numbering(Some(position)) {
                return Err(self.restarted().await);
            }
            let numbers = Vec::from_iter(page.records().map(|record| record.envelope.number));
            let is_last = !page.has_more || numbers.iter().any(|number| *number >= Some(position));
            cursor = page.cursor.clone();
            if numbers.into_iter().any(|number| comparison.is_inserted(number)) {
                pages.push((request, page));
            }
            if is_last {
                break;
            }
        }
        Ok(())
    }

    async fn restarted(&self) -> Fault {
        let copy = self.copy.lock().await;
        if copy.progress().is_moving { Fault::Moved(Some(copy.service().feed_url.clone())) } else { Fault::Restarted }
    }
}

fn recent_request(ledger: &Ledger) -> Option<&PageRequest> {
    let mut recent = None;
    for (request, rows_since) in ledger.feed_requests().take(PAGES_TO_COMPARE) {
        recent = Some(request);
        // Before the first page of a read come the cursors that were given up.
        if rows_since >= ROWS_TO_COMPARE || request.after.is_none() {
            break;
        }
    }
    recent
}
