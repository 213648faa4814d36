//! A copy with what the rules have made of it. The copy stores that for us, and never reads it.

use std::ops::Deref;
use std::rc::Rc;

use ori_copy::ledger::Ledger;
use ori_copy::{Change, Json, LoadedCopy, Part, Store, StoreError, StoredCopy, Summary};
use ori_feed::{Millis, Organisation, Service};
use serde::{Deserialize, Serialize};

use super::evidence::Evidence;
use super::judgement::{FailingRules, Judgement, Run};
use super::open_cases::OpenCases;
use super::outcome::SkipReason;
use super::page_findings::PageFindings;
use super::probe::Probed;
use super::probe::live_files::FileSweep;
use super::{Findings, RuleSet, printable};
use crate::basics::{Freshness, STALE_AFTER};
use crate::index::{Index, Published};
use crate::propagation::TraceTally;

/// The attachment that holds [`Checks`].
pub(crate) const CHECKS: &str = "checks";

/// For a copy with more records, the rules on titles and dates wait for a thorough check, since they need its index.
const MOST_INDEXED_UNASKED: u32 = 50_000;

/// Kept in the summary, so that neither a poll nor a list of feeds needs more.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct RuleState {
    page_findings: PageFindings,
    failing_rules: FailingRules,
    traces: TraceTally,
}

impl RuleState {
    pub fn in_summary(summary: &Summary) -> Result<Self, StoreError> {
        summary.extra.as_ref().map_or(Ok(Self::default()), |json| json.parse().ok_or_else(|| Part::Summary.damaged()))
    }

    pub fn fits(&self, ledger: &Ledger) -> bool {
        let pages = self.page_findings.cases.values().flat_map(|cases| &cases.pages);
        pages.flat_map(|page| &page.examples).filter_map(|hit| hit.row).all(|row| (row as usize) < ledger.rows.len())
    }
}

/// What only the findings need.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Checks {
    pub probed: Option<Probed>,
    pub open_cases: OpenCases,
    pub file_sweep: Option<FileSweep>,
    /// What the findings are compared with: the check before the last, or else the first whole sync.
    baseline: Option<Run>,
    last: Option<Run>,
}

impl Checks {
    pub fn probed_at(&self) -> Option<Millis> {
        Some(self.probed.as_ref()?.probing.at)
    }

    /// Whether it speaks only of rows that this ledger has.
    pub fn fits(&self, ledger: &Ledger) -> bool {
        self.probed
            .iter()
            .flat_map(Probed::rows)
            .chain(self.open_cases.rows())
            .chain(self.file_sweep.iter().flat_map(FileSweep::rows))
            .all(|row| (row as usize) < ledger.rows.len())
    }
}

/// A judgement, and what it was reached on.
struct CachedJudgement {
    judgement: Rc<Judgement>,
    organisation: Option<String>,
    lineage: (u64, u32),
    revision: u64,
    rows: u32,
}

/// It dereferences to the copy for reading. Writing goes through here, so that the rules' state stays in step.
pub struct CheckedCopy<S> {
    stored: StoredCopy<S>,
    rules: RuleSet,
    state: RuleState,
    /// None until they are needed.
    checks: Option<Checks>,
    /// Of the whole copy, and of the organisation that was last asked about.
    judgements: [Option<CachedJudgement>; 2],
    index: Index,
    stale_after: Millis,
}

impl<S> Deref for CheckedCopy<S> {
    type Target = StoredCopy<S>;

    fn deref(&self) -> &StoredCopy<S> {
        &self.stored
    }
}

impl<S> CheckedCopy<S> {
    pub(crate) fn new(stored: StoredCopy<S>) -> Result<Self, StoreError> {
        let state = RuleState::in_summary(stored.summary())?;
        Ok(Self {
            stored,
            rules: RuleSet::all(),
            state,
            checks: None,
            judgements: [None, None],
            index: Index::default(),
            stale_after: STALE_AFTER,
        })
    }

    /// For changes in which the rules have no part.
    pub(crate) fn stored_mut(&mut self) -> &mut StoredCopy<S> {
        &mut self.stored
    }

    pub(crate) fn rules(&self) -> &RuleSet {
        &self.rules
    }

    pub fn set_rules(&mut self, rules: RuleSet) {
        self.rules = rules;
        self.judgements = [None, None];
    }

    pub(crate) fn stale_after(&self) -> Millis {
        self.stale_after
    }

    /// Sets how old `laatstBijgewerkt` may be before an organisation counts as stale. It is not stored.
    pub fn set_stale_after(&mut self, threshold: Millis) {
        self.stale_after = threshold;
        self.judgements = [None, None];
    }

    /// Judged at the moment that the service document was read: our own absence is not the publisher's fault.
    pub fn freshness(&self, organisation: &Organisation) -> Freshness {
        match Freshness::of(organisation, self.summary().service_read_at, self.stale_after) {
            Freshness::Current if self.page_findings().service_failure.is_some() => Freshness::Unknown,
            freshness => freshness,
        }
    }

    /// In memory only, until the next refresh.
    pub(crate) fn assume_service(&mut self, service: Service, read_at: Millis) {
        self.stored.assume_service(service, read_at);
        self.state.page_findings.service_failure = None;
    }

    pub(crate) fn page_findings(&self) -> &PageFindings {
        &self.state.page_findings
    }

    /// As of the last sync.
    pub(crate) fn failing_rules(&self) -> &FailingRules {
        &self.state.failing_rules
    }

    pub(crate) fn trace_tally(&self) -> &TraceTally {
        &self.state.traces
    }

    fn evidence<'a>(&'a self, ledger: &'a Ledger) -> Evidence<'a> {
        let summary = self.summary();
        let probed = self.checks.as_ref().and_then(|checks| checks.probed.as_ref());
        let moments = [summary.progress.checked_at, probed.map(|probed| probed.probing.at)];
        Evidence {
            rules: &self.rules,
            outdated: self.outdated(&self.rules.versions()),
            unexamined: &summary.derived.unexamined,
            service: self.service(),
            service_read_at: summary.service_read_at,
            only: self.organisation(),
            progress: &summary.progress,
            page_findings: self.page_findings(),
            ledger,
            published: Err(SkipReason::NotRequested),
            probed,
            open_cases: self.checks.as_ref().map_or(OpenCases::NONE, |checks| &checks.open_cases),
            stale_after: self.stale_after,
            now: moments.into_iter().flatten().fold(summary.service_read_at, Millis::max),
            file: None,
        }
    }

    /// While pages pour in, a judgement lasts until the copy has grown by a quarter, so all of them together cost a
    /// constant per record.
    fn still_holds(&self, cached: &CachedJudgement) -> bool {
        let summary = self.summary();
        let is_reading = !self.is_read_whole() && self.page_findings().fault.is_none();
        let has_grown_little = summary.counts.records < cached.rows / 4 * 5;
        cached.lineage == self.lineage() && (cached.revision == summary.revision || (is_reading && has_grown_little))
    }
}

impl<S: Store> CheckedCopy<S> {
    /// Catches up with what another instance has written.
    pub async fn refresh(&mut self) -> Result<(), StoreError> {
        let parts_before = (self.summary().salt, self.summary().parts_revision);
        self.stored.refresh().await?;
        if (self.summary().salt, self.summary().parts_revision) != parts_before {
            self.checks = None;
        }
        self.state = RuleState::in_summary(self.summary())?;
        Ok(())
    }

    pub(crate) async fn load(&mut self) -> Result<LoadedCopy<'_, S>, StoreError> {
        self.stored.load().await
    }

    pub(crate) async fn checks(&mut self) -> Result<&Checks, StoreError> {
        let checks = match self.checks.take() {
            Some(checks) => checks,
            None => self.attachment(CHECKS).await?.unwrap_or_default(),
        };
        Ok(self.checks.insert(checks))
    }

    pub(crate) async fn load_published(&mut self) -> Result<(LoadedCopy<'_, S>, Published<'_>), StoreError> {
        let copy = self.stored.load().await?;
        Ok((copy, self.index.update(copy).await?))
    }

    /// Reads all that the rules are judged on.
    async fn gather_evidence(&mut self) -> Result<Evidence<'_>, StoreError> {
        let has_been_checked = self.checks().await?.probed.is_some();
        self.gather_evidence_of(has_been_checked).await
    }

    async fn gather_evidence_of(&mut self, is_thorough: bool) -> Result<Evidence<'_>, StoreError> {
        self.checks().await?;
        self.load().await?;
        let indexed = match self.summary().counts.records {
            MOST_INDEXED_UNASKED.. if !is_thorough => Err(SkipReason::NotRequested),
            _ if !self.is_read_whole() => Err(SkipReason::NotUpToDate),
            _ => self.load_published().await.map(drop).map_err(SkipReason::from),
        };
        let ledger = self.loaded().ok_or_else(|| Part::Ledger(0).damaged())?.ledger();
        Ok(Evidence { published: indexed.map(|()| self.index.published(ledger)), ..self.evidence(ledger) })
    }

    pub(crate) async fn judgement(&mut self) -> Result<Rc<Judgement>, StoreError> {
        self.judgement_about(None).await
    }

    pub(crate) async fn judgement_about(&mut self, organisation: Option<&str>) -> Result<Rc<Judgement>, StoreError> {
        let place = usize::from(organisation.is_some());
        let fits =
            |cached: &&CachedJudgement| cached.organisation.as_deref() == organisation && self.still_holds(cached);
        if let Some(cached) = self.judgements[place].as_ref().filter(fits) {
            return Ok(Rc::clone(&cached.judgement));
        }
        let judgement = Rc::new(Judgement::about(organisation, &self.gather_evidence().await?));
        let Summary { revision, counts, .. } = *self.summary();
        self.judgements[place] = Some(CachedJudgement {
            judgement: Rc::clone(&judgement),
            organisation: organisation.map(str::to_owned),
            lineage: self.lineage(),
            revision,
            rows: counts.records,
        });
        Ok(judgement)
    }

    /// `name` is what the copy or the organisation is called.
    pub(crate) async fn findings(&mut self, name: String, organisation: Option<&str>) -> Result<Findings, StoreError> {
        let judgement = self.judgement_about(organisation).await?;
        // An earlier run is counted for the whole copy only.
        let baseline = if organisation.is_some() { None } else { self.checks().await?.baseline.clone() };
        let mut findings = Findings::of(&judgement, &self.gather_evidence().await?, name, baseline.as_ref());
        findings.subject.organisation = organisation.map(printable).or(findings.subject.organisation);
        Ok(findings)
    }

    /// Commits a change together with what its answers have shown.
    pub(crate) async fn commit(&mut self, mut change: Change<'_>, found: PageFindings) -> Result<(), StoreError> {
        change.affects_queries |= found != self.state.page_findings;
        let state = RuleState { page_findings: found, ..self.state.clone() };
        self.commit_state(change, state, None).await
    }

    pub(crate) async fn commit_page_findings(
        &mut self,
        edit: impl FnOnce(&mut PageFindings),
    ) -> Result<(), StoreError> {
        let mut found = self.page_findings().clone();
        edit(&mut found);
        if found == self.state.page_findings { Ok(()) } else { self.commit(Change::default(), found).await }
    }

    pub(crate) async fn commit_file_sweep(&mut self, file_sweep: Option<FileSweep>) -> Result<(), StoreError> {
        let checks = Checks { file_sweep, ..self.checks().await?.clone() };
        self.commit_state(Change::default(), self.state.clone(), Some(checks)).await
    }

    pub(crate) async fn commit_traces(&mut self, change: Change<'_>, traces: TraceTally) -> Result<(), StoreError> {
        self.commit_state(change, RuleState { traces, ..self.state.clone() }, None).await
    }

    /// Commits a change after which all that was found is about numbers that no longer hold.
    pub(crate) async fn commit_forgetting_findings(&mut self, change: Change<'_>) -> Result<(), StoreError> {
        self.judgements = [None, None];
        let state = RuleState { page_findings: PageFindings::default(), ..self.state.clone() };
        self.commit_state(change, state, Some(Checks::default())).await
    }

    /// At the end of a sync. After a poll that brought nothing, it does not load the ledger.
    pub(crate) async fn commit_failing_rules(&mut self, is_checking: bool) -> Result<(), StoreError> {
        let (mut state, mut new_checks) = (self.state.clone(), None);
        let failing = &mut state.failing_rules;
        let basis = Some((self.summary().ledger_pages, self.is_read_whole()));
        let judged_by = self.outdated(&self.rules.versions()).is_empty().then(|| self.rules.fingerprint());
        let is_light = self.loaded().is_none() && (failing.basis, failing.judged_by) == (basis, judged_by);
        let light = |copy: &Self| Judgement::light(&copy.evidence(&Ledger::default()));
        if let Some(judgement) = is_light.then(|| light(self)).filter(|judgement| !failing.differs_from(judgement)) {
            failing.update(&judgement);
        } else {
            let checks = self.checks().await?;
            let (mut open_cases, has_run) = (checks.open_cases.clone(), checks.last.is_some());
            let judgement = if is_light { Rc::new(light(self)) } else { self.judgement().await? };
            judgement.update(&mut open_cases);
            failing.update(&judgement);
            failing.basis = basis;
            failing.judged_by = judged_by;
            if self.is_read_whole() && !is_light && !is_checking && !has_run {
                let run = judgement.run(self.gather_evidence().await?.now);
                new_checks = Some(Checks {
                    open_cases,
                    baseline: Some(run.clone()),
                    last: Some(run),
                    ..self.checks().await?.clone()
                });
            } else if open_cases != self.checks().await?.open_cases {
                new_checks = Some(Checks { open_cases, ..self.checks().await?.clone() });
            }
        }
        if state == self.state && new_checks.is_none() {
            return Ok(());
        }
        self.commit_state(Change::default(), state, new_checks).await
    }

    pub(crate) async fn commit_check(&mut self, probed: Probed) -> Result<(), StoreError> {
        let (mut state, at) = (self.state.clone(), probed.probing.at);
        // An earlier check has reported it, and the feed has not done it again.
        state.page_findings.throttle.take_if(|throttle| Some(throttle.at) <= state.failing_rules.checked_at);
        let evidence = self.gather_evidence_of(true).await?;
        let judgement =
            Judgement::of(&Evidence { probed: Some(&probed), page_findings: &state.page_findings, ..evidence });
        state.failing_rules.update(&judgement);
        state.failing_rules.checked_at = self.progress().checked_at.max(Some(at));

        let Checks { last: baseline, mut open_cases, .. } = self.checks().await?.clone();
        judgement.update(&mut open_cases);
        let checks =
            Checks { probed: Some(probed), open_cases, file_sweep: None, baseline, last: Some(judgement.run(at)) };
        self.judgements = [None, None];
        self.commit_state(Change { affects_queries: true, ..Change::default() }, state, Some(checks)).await
    }

    /// Shows a batch of old records to the rules that have not seen them.
    pub(crate) async fn examine_batch(&mut self) -> Result<(), StoreError> {
        self.stored.derive_batch(&|record: &ori_feed::Record, seen_at| self.rules.marks_on(record, seen_at)).await
    }

    async fn commit_state(
        &mut self,
        mut change: Change<'_>,
        state: RuleState,
        checks: Option<Checks>,
    ) -> Result<(), StoreError> {
        change.extra = Some(Json::of(&state));
        if let Some(checks) = &checks {
            change.attachments.push((CHECKS.to_owned(), Json::of(checks)));
        }
        self.stored.commit(change).await?;
        self.state = state;
        if checks.is_some() {
            self.checks = checks;
        }
        Ok(())
    }
}
