//! All that a rule is judged on, and the questions that several rules ask of it.

use std::collections::{BTreeMap, BTreeSet};

use ori_copy::ledger::{Arrival, Ledger, ResourceStatus, Row, RowId};
use ori_copy::{Mark, PARSING, Progress, Span, Unexamined};
use ori_feed::{LONGEST_CACHING, Millis, Op, Organisation, PageKind, Service, Transport};
use url::Url;

use super::hit::{Hit, Hits, Place};
use super::open_cases::OpenCases;
use super::outcome::{Coverage, RuleOutcome, SkipReason, WHOLLY, share};
use super::page_findings::PageFindings;
use super::probe::Probed;
use super::probe::second_read::SecondRead;
use super::probe::snapshot::SnapshotRead;
use super::rule::Rule;
use super::rule_set::RuleSet;
use super::rules::{cursor_stalled, feed_restarted, page_schema, source_failing};
use crate::basics::Freshness;
use crate::index::Published;

pub(crate) struct Evidence<'a> {
    pub rules: &'a RuleSet,
    /// The rules that have yet to see the copy's old records.
    pub outdated: BTreeSet<String>,
    /// What a rule will never see, since it came later.
    pub unexamined: &'a BTreeMap<String, Unexamined>,
    pub service: &'a Service,
    pub service_read_at: Millis,
    /// The one organisation that the copy is narrowed to.
    pub only: Option<&'a str>,
    pub progress: &'a Progress,
    pub page_findings: &'a PageFindings,
    pub ledger: &'a Ledger,
    /// Titles, dates and agendas.
    pub published: Result<Published<'a>, SkipReason>,
    pub probed: Option<&'a Probed>,
    pub open_cases: &'a OpenCases,
    pub stale_after: Millis,
    /// When the feed was last looked at.
    pub now: Millis,
    /// Set if this is a saved file rather than a copy.
    pub file: Option<SavedFile<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct SavedFile<'a> {
    pub has_service: bool,
    /// A page in it says that more follows.
    pub has_more: bool,
    pub broken_lines: &'a [u32],
}

impl<'a> Evidence<'a> {
    pub fn server(&self) -> Result<(), SkipReason> {
        if self.file.is_some() { Err(SkipReason::NeedsServer) } else { Ok(()) }
    }

    pub fn service_document(&self) -> Result<&'a Service, SkipReason> {
        if self.file.is_some_and(|file| !file.has_service) { Err(SkipReason::NotInFile) } else { Ok(self.service) }
    }

    /// Those that the copy covers.
    pub fn organisations(&self) -> impl Iterator<Item = &'a Organisation> {
        self.service.organisations.iter().filter(|entry| self.only.is_none_or(|only| only == entry.code))
    }

    /// For a rule on what an aggregator says of its own imports.
    pub fn reports_imports(&self) -> Result<(), SkipReason> {
        self.service_document()?;
        if self.organisations().any(|entry| entry.import.is_some()) { Ok(()) } else { Err(SkipReason::NoImports) }
    }

    pub fn freshness(&self, organisation: &Organisation) -> Freshness {
        Freshness::of(organisation, self.service_read_at, self.stale_after)
    }

    pub fn nothing_read(&self) -> SkipReason {
        match self.file {
            Some(_) => SkipReason::NotInFile,
            None if self.service.per_organisation && self.only.is_none() => SkipReason::NoSourceChosen,
            None => self.blocking_rule().unwrap_or(SkipReason::NothingRead),
        }
    }

    /// How the latest page of the feed was sent.
    pub fn feed_page(&self) -> Result<Transport, SkipReason> {
        self.page_findings.feed.ok_or_else(|| self.nothing_read())
    }

    /// The latest answer of each endpoint.
    pub fn transports(&self) -> impl Iterator<Item = (Url, Transport)> {
        let page = |kind, sent: Option<Transport>| Some((self.service.page_url(kind, None, self.only, 1), sent?));
        let pages =
            [page(PageKind::Feed, self.page_findings.feed), page(PageKind::Snapshot, self.page_findings.snapshot)];
        [(self.service.url.clone(), self.service.transport)].into_iter().chain(pages.into_iter().flatten())
    }

    pub fn unfinished(&self) -> SkipReason {
        self.blocking_rule().unwrap_or(SkipReason::NotUpToDate)
    }

    /// The finding that keeps the feed from being read to its end.
    fn blocking_rule(&self) -> Option<SkipReason> {
        blocking_rule(self.page_findings).map(|rule| SkipReason::ExplainedBy(rule.id.into()))
    }

    /// How much of the feed a rule has seen if it looked at every record of the copy.
    pub fn records(&self) -> RuleOutcome {
        let is_complete = self.file.is_some() || self.progress.is_complete(self.service.has_limited_history());
        match (self.ledger.era().is_empty(), self.progress.position().zip(self.progress.head)) {
            (true, _) if is_complete && self.file.is_none() => Err(SkipReason::NoRecords),
            (true, _) => Err(self.nothing_read()),
            _ if is_complete => WHOLLY,
            (_, Some((checked, of))) if checked < of => Ok(Some(Coverage { checked, of })),
            _ => Err(self.unfinished()),
        }
    }

    /// A rule that is newer than some of the copy's records passes only on those that it has seen.
    pub fn limit_to_examined(&self, rule: &Rule, coverage: Option<Coverage>) -> RuleOutcome {
        if self.outdated.contains(rule.id) {
            return Err(SkipReason::NotExamined);
        }
        let unexamined = self.unexamined.get(rule.id).copied().unwrap_or_default();
        // Pages are not kept.
        let unseen = if rule.on_page.is_some() { unexamined.earlier } else { unexamined.erased } as usize;
        if unseen == 0 || coverage.is_some_and(|coverage| coverage.checked < coverage.of) {
            return Ok(coverage);
        }
        let records = self.ledger.rows.len();
        share(records.saturating_sub(unseen), records, SkipReason::NotExamined)
    }

    /// Whether the copy has all that the feed is known to have, so that what it lacks is really lacking.
    pub fn settled(&self) -> Result<(), SkipReason> {
        self.server()?;
        self.feed_page()?;
        if !self.progress.is_complete(self.service.has_limited_history()) {
            return Err(self.unfinished());
        }
        match self.page_findings.highest_head {
            Some((head, at)) if Some(head) > self.progress.position() && self.now - at < LONGEST_CACHING => {
                Err(self.blocking_rule().unwrap_or(SkipReason::OnItsWay))
            }
            _ => Ok(()),
        }
    }

    /// All that is live, with its titles, dates and agendas.
    pub fn all_published(&self) -> Result<Published<'a>, SkipReason> {
        if self.outdated.contains(PARSING) {
            return Err(SkipReason::NotExamined);
        }
        self.comparable().and(self.published.clone())
    }

    /// Whether a redact that follows this row would be in the ledger.
    pub fn sees_what_follows(&self, row: &Row) -> Result<(), SkipReason> {
        match self.file {
            Some(SavedFile { has_more: true, .. }) => Err(SkipReason::NotInFile),
            Some(_) => Ok(()),
            None if row.arrival != Arrival::Snapshot && !self.is_in_last_span(row.rank) => Err(SkipReason::NeverSeen),
            None => self.settled(),
        }
    }

    /// The numbers that were read without a break, up to the copy's position.
    pub fn last_span(&self) -> Option<Span> {
        self.progress.read.last().copied().filter(|span| Some(span.last) >= self.progress.position())
    }

    pub fn is_in_last_span(&self, number: u64) -> bool {
        self.last_span().is_some_and(|span| span.first <= number)
    }

    /// Whether retention has removed this number from the feed.
    pub fn is_dropped(&self, number: u64) -> bool {
        self.service.has_limited_history() && self.page_findings.first_kept.is_some_and(|(first, _)| number < first)
    }

    pub fn is_named(&self, row: &Row) -> bool {
        row.number().is_some_and(|number| self.ledger.redact_naming(number).is_some())
    }

    /// Whether the row is the state of a live resource.
    pub fn is_live(&self, id: RowId) -> bool {
        let resource = self.ledger.row(id).resource.map(|resource| self.ledger.resource(resource).1);
        resource.is_some_and(|resource| resource.is_live() && resource.current == Some(id))
    }

    /// A snapshot lacked the row's resource, so its retraction may lie in what the copy skipped.
    pub fn is_in_doubt(&self, id: RowId) -> bool {
        self.ledger.row(id).resource.is_some_and(|id| self.ledger.resource(id).1.status == ResourceStatus::Doubted)
    }

    /// Whether nothing has happened to the row's resource since.
    pub fn is_latest(&self, id: RowId) -> bool {
        self.ledger.row(id).resource.is_some_and(|resource| self.ledger.resource(resource).1.current == Some(id))
    }

    /// The state of each live resource, newest resource first.
    pub fn live(&self) -> impl Iterator<Item = (RowId, &'a Row)> {
        let live = self.ledger.resources.values().rev().filter(|resource| resource.is_live());
        live.filter_map(|resource| Some((resource.current?, self.ledger.row(resource.current?))))
    }

    pub fn live_of_type(&self, name: &str) -> impl Iterator<Item = (RowId, &'a Row)> {
        let wanted = self.ledger.resource_types.get_index_of(name);
        let live = self
            .ledger
            .resources
            .iter()
            .rev()
            .filter(move |(name, resource)| Some(name.resource_type as usize) == wanted && resource.is_live());
        live.filter_map(|(_, resource)| Some((resource.current?, self.ledger.row(resource.current?))))
    }

    /// A fault in a record stands for as long as a new reader would meet it.
    pub fn is_served(&self, id: RowId) -> bool {
        let row = self.ledger.row(id);
        let is_in_history = row.arrival != Arrival::Snapshot && !self.is_dropped(row.rank);
        (is_in_history || self.is_live(id)) && !(row.withheld && self.is_named(row))
    }

    /// Those of the rows that `wanted` picks and that are still served, newest first.
    pub fn served(&self, wanted: impl Fn(&Row) -> bool) -> impl Iterator<Item = (RowId, &'a Row)> {
        let rows = self.ledger.era().rev().map(|id| (id, self.ledger.row(id)));
        rows.filter(move |(id, row)| wanted(row) && self.is_served(*id))
    }

    /// The served rows on which a rule has left its mark.
    pub fn marked(&self, rule: &'static Rule) -> impl Iterator<Item = (RowId, &'a Mark)> {
        let remarked = self.ledger.remarked().iter().rev().copied();
        remarked.filter_map(|id| Some((id, self.mark_on(id, rule)?))).filter(|(id, _)| self.is_served(*id))
    }

    pub fn mark_on(&self, id: RowId, rule: &Rule) -> Option<&'a Mark> {
        self.ledger.remarks(id).marks.iter().find(|mark| mark.name == rule.id)
    }

    /// For a rule that fails on every record that it has marked.
    pub fn fail_marked(&self, rule: &'static Rule, hits: &mut Hits) -> RuleOutcome {
        hits.extend(self.marked(rule).map(|(id, mark)| Hit::row(id).field(&mark.field)));
        self.records()
    }

    /// The same, where a newer version mends it.
    pub fn fail_marked_if_live(&self, rule: &'static Rule, hits: &mut Hits) -> RuleOutcome {
        let live = self.marked(rule).filter(|(id, _)| self.is_live(*id));
        hits.extend(live.map(|(id, mark)| Hit::row(id).field(&mark.field)));
        self.records()
    }

    /// Newest first.
    pub fn retractions(&self) -> Result<impl Iterator<Item = (RowId, &'a Row)> + use<'a>, SkipReason> {
        self.retractions_with(Op::is_retraction, SkipReason::NoRetractions)
    }

    pub fn redacts(&self) -> Result<impl Iterator<Item = (RowId, &'a Row)> + use<'a>, SkipReason> {
        self.retractions_with(|op| op == Op::Redact, SkipReason::NoRedacts)
    }

    fn retractions_with(
        &self,
        wanted: fn(Op) -> bool,
        if_none: SkipReason,
    ) -> Result<impl Iterator<Item = (RowId, &'a Row)> + use<'a>, SkipReason> {
        let ledger = self.ledger;
        let rows = ledger.retractions().iter().rev().map(|id| (*id, ledger.row(*id)));
        let mut rows = rows.filter(move |(_, row)| wanted(row.op)).peekable();
        match rows.peek() {
            Some(_) => Ok(rows),
            None if self.records()?.is_some() => Err(SkipReason::NotUpToDate),
            None => Err(if_none),
        }
    }

    /// Whether a change is too old for a cache to explain an answer at that moment.
    pub fn is_due(&self, change: RowId, answer: Transport, answered_at: Millis) -> bool {
        self.ledger.published_at(change) + answer.staleness() <= answered_at
    }

    /// Adds what the rule has found on pages.
    pub fn add_page_cases(&self, rule: &Rule, hits: &mut Hits) {
        let Some(rule_cases) = self.page_findings.cases.get(rule.id) else { return };
        hits.count += rule_cases.earlier;
        for page in rule_cases.pages.iter().rev() {
            hits.count += page.count - page.examples.len() as u64;
            let place = || Place::Page(page.request.clone());
            hits.extend(page.examples.iter().map(|hit| hit.clone().shown_at(place())));
        }
    }

    /// For a rule that needs nothing but the feed's pages.
    pub fn fail_on_pages(&self, rule: &Rule, hits: &mut Hits) -> RuleOutcome {
        self.add_page_cases(rule, hits);
        self.feed_page()?;
        match self.progress.position().zip(self.progress.head) {
            Some((checked, of)) if checked < of => Ok(Some(Coverage { checked, of })),
            _ => WHOLLY,
        }
    }

    pub fn second_read(&self) -> Result<&'a SecondRead, SkipReason> {
        let read = self.probed()?.second_read.as_ref().map_err(SkipReason::clone)?;
        self.comparable().and(Ok(read))
    }

    pub fn snapshot(&self) -> Result<&'a SnapshotRead, SkipReason> {
        let read = self.probed()?.snapshot.as_ref().map_err(SkipReason::clone)?;
        self.comparable().and(Ok(read))
    }

    pub fn probed(&self) -> Result<&'a Probed, SkipReason> {
        self.server()?;
        self.probed.ok_or(SkipReason::NotRequested)
    }

    /// The outcome of a rule's own requests, less the hits that no longer stand.
    pub fn tried_if(&self, rule: &Rule, hits: &mut Hits, stands: impl Fn(&Hit) -> bool) -> RuleOutcome {
        let tried = self.probed()?.tried.get(rule.id).ok_or(SkipReason::NotRequested)?;
        hits.extend(tried.hits.iter().filter(|hit| stands(hit)).cloned());
        if let Some(sampled) = self.probed()?.samples.get(rule.id) {
            self.close_cases(rule, hits, |case| !stands(case));
            hits.mended.get_or_insert_default().extend_from_slice(&sampled.mended);
        }
        tried.outcome.clone()
    }

    /// For a rule that looks at a sample. Unless that was everything, only these of its open cases are closed.
    pub fn close_cases(&self, rule: &Rule, hits: &mut Hits, is_mended: impl Fn(&Hit) -> bool) {
        hits.mended = Some(self.open_cases.of(rule).iter().filter(|case| is_mended(case)).cloned().collect());
    }

    pub fn tried(&self, rule: &Rule, hits: &mut Hits) -> RuleOutcome {
        self.tried_if(rule, hits, |_| true)
    }

    /// Whether the feed's answers may be held against the ledger.
    pub fn comparable(&self) -> Result<(), SkipReason> {
        if feed_restarted::has_happened(self) {
            return Err(SkipReason::ExplainedBy(feed_restarted::RULE.id.into()));
        }
        self.settled()
    }
}

/// The rule that explains why the last sync failed.
pub(crate) fn blocking_rule(page_findings: &PageFindings) -> Option<&'static Rule> {
    let rule = match page_findings.fault.as_ref()? {
        crate::basics::Fault::NotImported => return Some(&source_failing::RULE),
        crate::basics::Fault::Restarted => &feed_restarted::RULE,
        crate::basics::Fault::CursorLoops | crate::basics::Fault::EndlessEmptyPages => &cursor_stalled::RULE,
        fault if page_schema::is_bad_answer(fault) => &page_schema::RULE,
        _ => return None,
    };
    page_findings.has_cases(rule).then_some(rule)
}
