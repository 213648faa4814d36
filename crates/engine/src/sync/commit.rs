//! From an answer to one change of the copy. The rules run here, so the copy gets finished rows.

use ori_copy::{
    Change, Detached, HeadPoll, Incoming, LedgerPage, NewPage, PageRequest, Progress, Store, StoreError, StoredCopy,
    Upkeep, parallel,
};
use ori_feed::{Envelope, Millis, Page, PageKind, Service};

use super::lag_samples::with_sample;
use crate::check::page_findings::PageAnswer;
use crate::check::{CheckedCopy, RuleSet};

/// Parses a page's records and shows them to the rules. It needs no copy, so it can run while the last page is stored.
pub(super) fn examine(page: &Page, rules: &RuleSet, salt: u64, now: Millis) -> Vec<Detached> {
    parallel::map(0..page.records().len(), |index| {
        let record = page.record(index);
        let marks = rules.marks_on(&record, now);
        Incoming::of(record, marks, salt).detach(page.record_text(index))
    })
}

/// `loops` says that the page leads back to one that was read before.
pub(super) async fn commit_page(
    copy: &mut CheckedCopy<impl Store>,
    page: &Page,
    examined: Vec<Detached>,
    request: PageRequest,
    loops: bool,
    now: Millis,
) -> Result<(), StoreError> {
    let mut records =
        Vec::from_iter(examined.into_iter().enumerate().map(|(index, record)| record.attach(page.record_text(index))));
    let mut found = copy.page_findings().clone();
    found.observe(&PageAnswer { loops, ..PageAnswer::page(&request, page, &records) }, now);

    let mut change = Change::default();
    let mut progress = Progress { checked_at: Some(now), ..copy.progress().clone() };
    match request.kind {
        PageKind::Snapshot => progress.after_snapshot_page(page),
        PageKind::Feed => {
            let service = (copy.service(), copy.summary().service_read_at);
            change.lag_samples = Some(with_sample(copy, service, progress.unread_below(page.head), now));
            expect_rest(copy.stored_mut(), page);
            progress.after_feed_page(page, &records, copy.service(), copy.organisation().is_some());
        }
    }
    log::info!(
        "copy {}: {:?} page of {} records, position {:?}, head {:?}, more: {}",
        copy.id(),
        request.kind,
        records.len(),
        progress.position(),
        progress.head,
        page.has_more
    );
    change.progress = Some(progress);

    // A server that ignores the filter must not widen the copy.
    records.retain(|record| record.as_ref().key.as_ref().is_none_or(|key| copy.covers(&key.organisatiecode)));
    if !records.is_empty() {
        change.page = Some(NewPage {
            page: LedgerPage { request: Some(request), head: page.head, ..LedgerPage::at(now) },
            records,
        });
    }
    copy.commit(change, found).await
}

/// Of a page that was read again, the records that the feed has slipped in since.
pub(super) async fn commit_late_records(
    copy: &mut CheckedCopy<impl Store>,
    page: &Page,
    request: PageRequest,
    is_late: impl Fn(&Envelope) -> bool,
    now: Millis,
) -> Result<(), StoreError> {
    let mut records = Vec::new();
    for record in page.records().filter(|record| is_late(&record.envelope)) {
        let marks = copy.rules().marks_on(&record, now);
        records.push(Incoming::of(record, marks, copy.summary().salt));
    }
    if records.is_empty() {
        return Ok(());
    }
    let page = LedgerPage { request: Some(request), is_second_read: true, ..LedgerPage::at(now) };
    copy.stored_mut().commit(Change { page: Some(NewPage { page, records }), ..Change::default() }).await
}

/// Numbers may have gaps, so the rest is taken to be as dense as what has been read.
fn expect_rest(copy: &mut StoredCopy<impl Store>, page: &Page) {
    if let (Some(head), Some(position)) = (page.head, copy.progress().position()) {
        let records = copy.summary().counts.records;
        copy.expect_records(head.saturating_mul(records.into()) / position.max(1));
    }
}

pub(super) async fn commit_service(
    copy: &mut CheckedCopy<impl Store>,
    service: Service,
    progress: Option<Progress>,
    now: Millis,
) -> Result<(), StoreError> {
    let mut found = copy.page_findings().clone();
    found.service_failure = None;
    // A directory has no pages to take its samples from.
    let lag_samples = copy.is_directory().then(|| with_sample(copy, (&service, now), None, now));
    copy.commit(Change { service: Some((service, now)), progress, lag_samples, ..Change::default() }, found).await
}

pub(super) async fn commit_head_poll(
    copy: &mut StoredCopy<impl Store>,
    head: Option<u64>,
    now: Millis,
) -> Result<(), StoreError> {
    let lag = copy.progress().unread_below(head);
    let lag_samples = with_sample(copy, (copy.service(), copy.summary().service_read_at), lag, now);
    let head_poll = HeadPoll { at: now, lag };
    copy.commit(Change { head_poll: Some(head_poll), lag_samples: Some(lag_samples), ..Change::default() }).await
}

/// Forgets the copy's place in the feed and all its content, and keeps the ledger.
pub(super) async fn commit_new_era(copy: &mut CheckedCopy<impl Store>, now: Millis) -> Result<(), StoreError> {
    let page = LedgerPage { begins_era: true, ..LedgerPage::at(now) };
    let change = Change { page: Some(page.into()), progress: Some(Progress::default()), ..Change::default() };
    copy.commit_forgetting_findings(change).await
}

pub(super) async fn commit_progress(copy: &mut StoredCopy<impl Store>, progress: Progress) -> Result<(), StoreError> {
    copy.commit(Change { progress: Some(progress), ..Change::default() }).await
}

pub(super) async fn commit_upkeep(
    copy: &mut StoredCopy<impl Store>,
    change: impl FnOnce(&mut Upkeep),
) -> Result<(), StoreError> {
    let mut upkeep = copy.summary().upkeep;
    change(&mut upkeep);
    if upkeep == copy.summary().upkeep {
        return Ok(());
    }
    copy.commit(Change { upkeep: Some(upkeep), ..Change::default() }).await
}
