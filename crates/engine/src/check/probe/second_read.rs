//! Reading the history again, all of it or the pages that matter most, and holding it against the ledger.

use std::collections::HashSet;

use ori_copy::ledger::{Arrival, Ledger, RowId};
use ori_copy::{Change, Entry, Incoming, LedgerPage, LoadedCopy, NewPage, PageRequest, Progress, Span, StoreError};
use ori_feed::{Envelope, Millis, Op, Page, PageKind, Record, Transport};
use serde::{Deserialize, Serialize};

use super::{Host, Prober, keep};
use crate::check::RuleSet;
use crate::check::outcome::SkipReason;
use crate::check::page_findings::PageAnswer;
use crate::check::rules::{history_rewritten, redacted_still_served, sequence_gap};

/// Pages to follow from a stored cursor before giving up on a number.
const MOST_STEPS: usize = 3;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct SecondRead {
    /// How many rows the ledger had when it began.
    pub rows_before: RowId,
    /// The numbers that it covered.
    pub spans: Vec<Span>,
    /// How many of the copy's records lie within them, and how many it had from the feed.
    pub compared: usize,
    pub held: usize,
    pub absent: Vec<RowId>,
    pub changed: Vec<RowId>,
    /// How many numbers now belong to another resource.
    pub replaced: usize,
    pub with_content: Vec<StillServed>,
}

/// A record that a redact names.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct StillServed {
    pub number: u64,
    pub request: PageRequest,
    pub transport: Transport,
    pub at: Millis,
}

impl SecondRead {
    pub fn covers(&self, number: u64) -> bool {
        self.spans.iter().any(|span| span.contains(number))
    }
}

pub(super) async fn read(prober: &Prober<'_, impl Host>) -> Result<SecondRead, SkipReason> {
    let mut reader = Reader::new(prober).await?;
    let first = PageRequest { kind: PageKind::Feed, cursor: None, limit: prober.host.page_limit(), after: None };
    let (mut next, page_size) = reader.read_page(first).await?;
    let fits_budget = reader.rows.len() / page_size.max(1) + 2 < prober.requests_left() as usize;
    while let Some(request) = next.filter(|_| fits_budget) {
        next = reader.read_page(request).await.ok().and_then(|(next, _)| next);
    }
    for number in reader.targets().await? {
        // The last request is for where the history starts.
        if prober.requests_left() < 2 {
            break;
        }
        reader.read_around(number).await?;
    }
    if prober.service.has_limited_history() {
        let first_kept = (prober.number_after(None).await?, prober.host.now());
        prober
            .host
            .copy()
            .await
            .commit_page_findings(|page_findings| page_findings.first_kept = Some(first_kept))
            .await?;
    }
    Ok(reader.finish().await?)
}

struct Reader<'a, H: Host> {
    prober: &'a Prober<'a, H>,
    /// The copy's records from the feed, with their numbers.
    rows: Vec<(u64, RowId)>,
    /// Rules that have found something on pages already, and would count it twice.
    rules_with_cases: Vec<String>,
    met: HashSet<RowId>,
    asked: HashSet<Option<String>>,
    result: SecondRead,
}

impl<'a, H: Host> Reader<'a, H> {
    async fn new(prober: &'a Prober<'a, H>) -> Result<Self, StoreError> {
        let mut copy = prober.host.copy().await;
        let rules_with_cases = copy.page_findings().cases.keys().cloned().collect();
        let ledger = copy.load().await?.ledger();
        let from_feed = ledger.era().filter(|id| ledger.row(*id).arrival != Arrival::Snapshot);
        Ok(Self {
            prober,
            rows: from_feed.filter_map(|id| Some((ledger.row(id).number()?, id))).collect(),
            rules_with_cases,
            met: HashSet::new(),
            asked: HashSet::new(),
            result: SecondRead { rows_before: ledger.era().end, ..SecondRead::default() },
        })
    }

    /// Earlier faults first, then by turns a redacted number, a gap or a broken record, and one spread over the rest.
    async fn targets(&self) -> Result<Vec<u64>, StoreError> {
        let mut copy = self.prober.host.copy().await;
        let copy = copy.load().await?;
        let ledger = copy.ledger();
        let open = [&redacted_still_served::RULE, &history_rewritten::RULE].map(|rule| self.prober.open_cases.of(rule));
        let faults =
            open.into_iter().flatten().filter_map(|case| case.number.or_else(|| Some(ledger.row(case.row?).rank)));
        let named = ledger.retractions().iter().rev().flat_map(|id| ledger.numbers_named_by(*id)).copied();
        let read = copy.progress().read.last().filter(|_| self.prober.only.is_none());
        let gaps = read.map(|span| sequence_gap::gaps(ledger, *span)).unwrap_or_default();
        let broken = ledger.remarked().iter().rev().map(|id| ledger.row(*id)).filter(|row| row.has_problems);
        let suspects = gaps.iter().rev().map(|gap| gap.first).chain(broken.map(|row| row.rank));
        let stride = (self.rows.len() / self.prober.requests_left().max(1) as usize).max(1);
        let spread = self.rows.iter().rev().step_by(stride).map(|(number, _)| *number);
        let mut by_turn: Vec<_> = named.enumerate().chain(suspects.enumerate()).chain(spread.enumerate()).collect();
        by_turn.sort_by_key(|(turn, _)| *turn);
        Ok(faults.chain(by_turn.into_iter().map(|(_, number)| number)).collect())
    }

    async fn read_around(&mut self, number: u64) -> Result<(), StoreError> {
        if self.result.covers(number) {
            return Ok(());
        }
        let mut next = self.prober.host.copy().await.load().await?.ledger().request_for(number).cloned();
        for _ in 0..MOST_STEPS {
            let Some(request) = next.filter(|_| !self.result.covers(number)) else { break };
            next = self.read_page(request).await.ok().and_then(|(next, _)| next);
        }
        Ok(())
    }

    /// Gives the request that follows, and the number of records on the page.
    async fn read_page(&mut self, request: PageRequest) -> Result<(Option<PageRequest>, usize), SkipReason> {
        if !self.asked.insert(request.cursor.clone()) {
            return Err(SkipReason::Inconclusive);
        }
        let prober = self.prober;
        let page = prober.feed_page(&request.url(&prober.service, prober.only.as_deref())).await?;
        let (records, now): (Vec<Record>, _) = (page.records().collect(), prober.host.now());
        let (seen, size) = (PageAnswer::page(&request, &page, &records), records.len());
        let after = seen.numbers().next_back().or(request.after);
        self.cover(&request, &page, Span::around(&records));

        let mut copy = prober.host.copy().await;
        let is_new = |id: &str| self.rules_with_cases.iter().all(|known| known != id);
        copy.commit_page_findings(|page_findings| page_findings.observe_for(|rule| is_new(rule.id), &seen, now))
            .await?;
        let replaced_before = self.result.replaced;
        let rules = copy.rules().clone();
        let news = self.sort_out(copy.load().await?, &rules, records, (&request, page.transport), now);
        let has_news = !news.records.is_empty() || !news.page.amendments.is_empty();
        // Records of another numbering must not get mixed in.
        if has_news && self.result.replaced == replaced_before {
            copy.stored_mut().commit(Change { page: Some(news), ..Change::default() }).await?;
        }
        let goes_on = page.has_more && after <= self.rows.last().map(|(number, _)| *number);
        Ok((goes_on.then(|| PageRequest { cursor: page.cursor.clone(), after, ..request }), size))
    }

    /// Gives the records that the feed has slipped in, and what it has changed about others.
    fn sort_out<'r>(
        &mut self,
        copy: LoadedCopy<H::Store>,
        rules: &RuleSet,
        records: Vec<Record<'r>>,
        (request, transport): (&PageRequest, Transport),
        now: Millis,
    ) -> NewPage<'r> {
        let (ledger, salt) = (copy.ledger(), copy.summary().salt);
        let mut news =
            NewPage::from(LedgerPage { request: Some(request.clone()), is_second_read: true, ..LedgerPage::at(now) });
        for record in records {
            let is_covered = record.envelope.key.as_ref().is_none_or(|key| copy.covers(&key.organisatiecode));
            let (true, Some(number)) = (is_covered, record.envelope.number) else { continue };
            if ledger.redact_naming(number).is_some() && has_content(&record.envelope) {
                keep(
                    &mut self.result.with_content,
                    StillServed { number, request: request.clone(), transport, at: now },
                );
            } else if is_late(ledger, copy.progress(), &record.envelope, number) {
                let marks = rules.marks_on(&record, now);
                news.records.push(Incoming::of(record, marks, salt));
            } else if let Some(row) = self.compare(ledger, &record.envelope, number) {
                let entry = Entry::of(&record, rules.marks_on(&record, ledger.page_of(row).seen_at), number, salt);
                if ledger.is_amended_by(row, &entry) {
                    news.page.amendments.push((row, entry));
                }
            }
        }
        news
    }

    fn cover(&mut self, request: &PageRequest, page: &Page, numbers: Option<Span>) {
        let first = match (request.after, &request.cursor) {
            (Some(after), _) => Some(after + 1),
            (None, None) => Some(0),
            (None, Some(_)) => numbers.map(|span| span.first),
        };
        let last = numbers.map(|span| span.last).max(page.head.filter(|_| !page.has_more));
        if let Some((first, last)) = first.zip(last) {
            Span { first, last }.add_to(&mut self.result.spans);
        }
    }

    /// Gives the row that is this same record, if there is one.
    fn compare(&mut self, ledger: &Ledger, envelope: &Envelope, number: u64) -> Option<RowId> {
        let resource = envelope.key.as_ref().map(|key| ledger.find(key));
        let is_same_resource = |id: &RowId| resource == ledger.row(*id).resource.map(Some);
        let print = envelope.fingerprints.map(|prints| prints.portable);
        let is_same = |id: &RowId| {
            let row = ledger.row(*id);
            is_same_resource(id) && row.op == envelope.op && row.prints().map(|prints| prints.portable) == print
        };
        let same: Vec<RowId> = ledger.rows_numbered(number).filter(is_same).collect();
        if let Some(id) = same.first() {
            self.met.extend(&same);
            return Some(*id);
        }
        let id = ledger.rows_numbered(number).find(|id| ledger.row(*id).arrival != Arrival::Snapshot)?;
        // A stub is as good as absent.
        let is_stub = envelope.op == Op::Upsert && !has_content(envelope) && is_same_resource(&id);
        if !is_stub && self.met.insert(id) {
            keep(&mut self.result.changed, id);
            let has_keys = resource.is_some() && ledger.row(id).resource.is_some();
            self.result.replaced += usize::from(has_keys && !is_same_resource(&id));
        }
        Some(id).filter(|id| is_same_resource(id) && has_content(envelope))
    }

    async fn finish(mut self) -> Result<SecondRead, StoreError> {
        let mut copy = self.prober.host.copy().await;
        let copy = copy.load().await?;
        self.result.held = self.rows.len();
        for (number, id) in self.rows {
            if self.result.covers(number) {
                self.result.compared += 1;
                if !self.met.contains(&id) && copy.ledger().redact_naming(number).is_none() {
                    keep(&mut self.result.absent, id);
                }
            }
        }
        Ok(self.result)
    }
}

fn has_content(envelope: &Envelope) -> bool {
    envelope.op == Op::Upsert && envelope.key.is_some() && envelope.fingerprints.is_some()
}

fn is_late(ledger: &Ledger, progress: &Progress, envelope: &Envelope, number: u64) -> bool {
    // A record whose number was unreadable has the rank of the one before it.
    let was_unreadable = || ledger.rows_ranked(number.saturating_sub(1)).any(|id| !ledger.row(id).numbered);
    ledger.rows_numbered(number).next().is_none()
        && ledger.redact_naming(number).is_none()
        && (has_content(envelope) || envelope.op.is_retraction())
        && progress.has_read(number)
        && number < ledger.highest_rank()
        && !was_unreadable()
}
