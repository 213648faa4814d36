//! Adding to a copy. A page and its cursor go into the store together.

use ori_feed::{Millis, Page, PageKind, Record, Service};

use super::format::{self, Entry, LedgerPage, PageRequest, SnapshotPresence, Summary};
use super::incoming::Incoming;
use super::judge::Checks;
use super::lag_sample::{self, LagSample};
use super::ledger::RowId;
use super::progress::Progress;
use super::segment::Content;
use super::{FeedCopy, cores};
use crate::check::page_findings::{PageAnswer, PageFindings};
use crate::{Batch, Part, Store, StoreError};

/// Polling brings a few records at a time. They join the last segment until it is this heavy.
const FULL_TAIL_WEIGHT: u32 = 250;

impl<S: Store> FeedCopy<S> {
    /// `loops` says that the page leads back to one that was read before.
    pub(crate) async fn commit_page(
        &mut self,
        page: &Page,
        request: PageRequest,
        loops: bool,
        now: Millis,
    ) -> Result<(), StoreError> {
        let salt = self.summary.salt;
        let mut records = cores::map(page.records().len(), |index| Incoming::of(page.record(index), salt, now));
        let mut summary = self.summary.clone();
        summary.page_findings.observe(&PageAnswer { loops, ..PageAnswer::page(&request, page, &records) }, now);
        if request.kind == PageKind::Feed {
            let lag = summary.progress.unread_below(page.head);
            self.sample_lag(&mut summary, lag, now);
            if let (Some(ledger), Some(head), Some(position)) = (&mut self.ledger, page.head, summary.progress.position)
            {
                // Numbers may have gaps, so the rest is taken to be as dense as what has been read.
                ledger.expect_rows(head.saturating_mul(summary.counts.records.into()) / position.max(1));
            }
        }
        let progress = &mut summary.progress;
        progress.checked_at = Some(now);
        match request.kind {
            PageKind::Feed => progress.after_feed_page(page, &records, &self.service, self.organisation().is_some()),
            PageKind::Snapshot => progress.after_snapshot_page(page),
        }
        // A server that ignores the filter must not widen the copy.
        records.retain(|record| record.entry.envelope.key.as_ref().is_none_or(|key| self.covers(&key.organisatiecode)));
        if records.is_empty() {
            return self.commit_summary(summary).await;
        }
        self.append(LedgerPage { seen_at: now, request: Some(request), ..Default::default() }, records, summary).await
    }

    /// Takes in the records that the feed has slipped in, and what it has changed about others.
    pub(crate) async fn commit_second_read(
        &mut self,
        request: PageRequest,
        late: Vec<Record<'_>>,
        amendments: Vec<(RowId, Entry)>,
        seen_at: Millis,
    ) -> Result<(), StoreError> {
        if late.is_empty() && amendments.is_empty() {
            return Ok(());
        }
        let page =
            LedgerPage { seen_at, request: Some(request), is_second_read: true, amendments, ..Default::default() };
        let late = late.into_iter().map(|record| Incoming::of(record, self.summary.salt, seen_at)).collect();
        self.append(page, late, self.summary.clone()).await
    }

    /// Forgets the copy's place in the feed and all its content, and keeps the ledger.
    pub(crate) async fn commit_new_era(&mut self, now: Millis) -> Result<(), StoreError> {
        let summary =
            Summary { progress: Progress::default(), page_findings: PageFindings::default(), ..self.summary.clone() };
        self.append(LedgerPage { seen_at: now, begins_era: true, ..Default::default() }, Vec::new(), summary).await
    }

    /// Completes `page` with those of `records` that are new, and stores it with `summary`.
    pub(super) async fn append(
        &mut self,
        mut page: LedgerPage,
        records: Vec<Incoming<'_>>,
        mut summary: Summary,
    ) -> Result<(), StoreError> {
        self.load_ledger().await?;
        let fits_tail = summary.segments > 0 && summary.tail_weight + (records.len() as u32) < FULL_TAIL_WEIGHT;
        let tail = if fits_tail { self.take_tail(summary.segments - 1).await? } else { None };
        let joins_tail = tail.is_some();
        let segment = summary.segments - u32::from(joins_tail);
        let (mut pages, mut content) = tail.unwrap_or_else(|| (Vec::new(), Content::new(segment)));
        let mut ledger = self.ledger.take().expect("the ledger was just loaded");

        ledger.begin_page(segment, &page);
        let in_order = page.request.as_ref().is_some_and(|request| request.kind == PageKind::Feed);
        let (mut previous_rank, mut cards, mut bodies) = (None, Vec::new(), Vec::new());
        page.entries.reserve(records.len());
        for Incoming { mut entry, card, body } in records {
            entry.rank = entry.envelope.number.or(previous_rank).unwrap_or_else(|| ledger.highest_rank());
            previous_rank = in_order.then_some(entry.rank);
            if !ledger.holds(&entry, !in_order) {
                ledger.add(&entry);
                cards.push(card);
                bodies.push(body);
                page.entries.push(entry);
            } else if summary.progress.reconciliation.is_some() {
                page.presences.extend(entry.envelope.key.map(|key| (key, SnapshotPresence::Present)));
            }
        }
        content.extend(cards, &bodies);
        page.presences.iter().for_each(|(key, presence)| ledger.set_presence(key, *presence));

        // The segment being written is erased now; the others wait for the sweep.
        summary.unerased.extend(ledger.take_newly_withheld().into_iter().map(|row| ledger.locate(row).0));
        summary.unerased.remove(&segment);
        content.erase(&ledger, &self.service.protocol, summary.salt)?;

        summary.tail_weight = page.weight().max(1) + if joins_tail { summary.tail_weight } else { 0 };
        (summary.segments, summary.ledger_pages, summary.counts) = (segment + 1, ledger.pages(), ledger.counts);
        let mut batch = Batch { writes: Vec::new(), replaces_content: joins_tail };
        if page.begins_era {
            // What the checks found is about the old numbers.
            batch.writes.push((Part::Checks, format::encode(&Checks::default())));
            (self.checks, self.verdict) = (None, None);
        }
        pages.push(page);
        batch.writes.push((Part::Ledger(segment), format::encode(&pages)));
        content.write_to(&mut batch);
        let replaced = if joins_tail { summary.tail_bytes } else { 0 };
        summary.tail_bytes = batch.bytes();
        summary.bytes = summary.bytes.saturating_sub(replaced) + summary.tail_bytes;
        let tail = (summary.tail_weight < FULL_TAIL_WEIGHT).then_some((pages, content));

        self.tail = None;
        self.catalogues.retain(|(cached, _)| *cached != segment);
        self.commit_change(batch, summary).await?;
        (self.ledger, self.tail) = (Some(ledger), tail);
        Ok(())
    }

    /// None if its content is damaged, which must not keep the copy from hearing of retractions.
    async fn take_tail(&mut self, segment: u32) -> Result<Option<(Vec<LedgerPage>, Content)>, StoreError> {
        if let Some(tail) = self.tail.take() {
            return Ok(Some(tail));
        }
        let mut stored = self.store.read(&self.id, &Content::parts(segment)).await?.into_iter();
        let Ok(content) = Content::decode(segment, &mut stored).and_then(Content::verified) else { return Ok(None) };
        Ok(Some((self.read_part(Part::Ledger(segment)).await?, content)))
    }

    pub(crate) async fn commit_progress(&mut self, progress: Progress) -> Result<(), StoreError> {
        self.commit_summary(Summary { progress, ..self.summary.clone() }).await
    }

    /// Needs no ledger, so a poll that brings nothing costs the same at any size.
    async fn commit_summary(&mut self, mut summary: Summary) -> Result<(), StoreError> {
        let is_alike = summary.progress.answers_like(&self.summary.progress)
            && summary.page_findings == self.summary.page_findings;
        summary.revision += u64::from(!is_alike);
        self.commit(Batch::default(), summary).await
    }

    pub(crate) async fn commit_service(&mut self, service: Service, now: Millis) -> Result<(), StoreError> {
        let service = service.narrowed_to(self.organisation());
        let writes = if service == self.service { Vec::new() } else { vec![(Part::Service, format::encode(&service))] };
        let mut summary = Summary { service_read_at: now, ..self.summary.clone() };
        summary.page_findings.service_failure = None;
        if self.is_directory() {
            lag_sample::add(&mut summary.lag_samples, LagSample::of(&service, None, None, now, now));
        }
        self.commit_change(Batch { writes, replaces_content: false }, summary).await?;
        self.service = service;
        Ok(())
    }

    /// A commit after which queries may give other answers.
    pub(super) async fn commit_change(&mut self, batch: Batch, mut summary: Summary) -> Result<(), StoreError> {
        summary.revision += 1;
        self.commit(batch, summary).await
    }

    pub(super) async fn commit(&mut self, mut batch: Batch, summary: Summary) -> Result<(), StoreError> {
        batch.writes.push((Part::Summary, format::encode_summary(&summary)));
        self.store.commit(&self.id, batch).await?;
        self.summary = summary;
        Ok(())
    }
}
