//! Keeping a copy's verdict current, in memory and in its summary.

use std::rc::Rc;

use ori_feed::Millis;
use serde::{Deserialize, Serialize};

use super::FeedCopy;
use super::format::{self, Summary};
use super::ledger::Ledger;
use crate::check::page_findings::PageFindings;
use crate::check::probe::Probed;
use crate::check::verdict::{Evidence, Run, Verdict};
use crate::{Batch, Part, Store, StoreError};

/// What only the findings need, apart from the summary.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Checks {
    pub probed: Option<Probed>,
    /// What the findings are compared with: the check before the last, or else the first whole sync.
    pub baseline: Option<Run>,
    last: Option<Run>,
}

/// A verdict, and what it was reached on.
pub(super) struct Held {
    verdict: Rc<Verdict>,
    revision: u64,
    rows: u32,
}

impl<S: Store> FeedCopy<S> {
    pub(crate) async fn load_checks(&mut self) -> Result<&Checks, StoreError> {
        if self.checks.is_none() {
            let stored = self.store.read(&self.id, &[Part::Checks]).await?.pop().flatten();
            let checks = stored.map(|bytes| format::decode(Part::Checks, Some(bytes))).transpose()?;
            self.checks = Some(checks.unwrap_or_default());
        }
        Ok(self.checks.get_or_insert_default())
    }

    pub(crate) fn checks(&self) -> Option<&Checks> {
        self.checks.as_ref()
    }

    pub(crate) fn evidence<'a>(&'a self, ledger: &'a Ledger) -> Evidence<'a> {
        let summary = &self.summary;
        let probed = self.checks.as_ref().and_then(|checks| checks.probed.as_ref());
        let looked_at = summary.progress.checked_at.max(probed.map(|probed| probed.probing.at));
        Evidence {
            service: &self.service,
            service_read_at: summary.service_read_at,
            only: self.organisation(),
            progress: &summary.progress,
            page_findings: &summary.page_findings,
            ledger,
            probed,
            stale_after: self.stale_after,
            now: looked_at.unwrap_or(Millis::MIN).max(summary.service_read_at),
            file: None,
        }
    }

    /// While pages pour in, a verdict lasts until the copy has grown by a quarter, so all of them together cost a
    /// constant per record.
    pub(crate) async fn verdict(&mut self) -> Result<Rc<Verdict>, StoreError> {
        self.load_ledger().await?;
        self.load_checks().await?;
        let rows = self.summary.counts.records;
        let is_reading = !self.is_read_whole() && self.summary.page_findings.fault.is_none();
        let lasts = |held: &Held| held.revision == self.summary.revision || (is_reading && rows < held.rows / 4 * 5);
        let held = match self.verdict.take().filter(lasts) {
            Some(held) => held,
            None => Held {
                verdict: Rc::new(Verdict::of(&self.evidence(self.ledger()))),
                revision: self.summary.revision,
                rows,
            },
        };
        Ok(Rc::clone(&self.verdict.insert(held).verdict))
    }

    pub(crate) fn is_read_whole(&self) -> bool {
        self.is_directory() || self.summary.progress.is_complete(self.service.has_limited_history())
    }

    pub(crate) async fn commit_page_findings(
        &mut self,
        change: impl FnOnce(&mut PageFindings),
    ) -> Result<(), StoreError> {
        let mut page_findings = self.summary.page_findings.clone();
        change(&mut page_findings);
        if page_findings == self.summary.page_findings {
            return Ok(());
        }
        self.commit_change(Batch::default(), Summary { page_findings, ..self.summary.clone() }).await
    }

    /// At the end of a sync. After a poll that brought nothing, it does not load the ledger.
    pub(crate) async fn commit_failing_rules(&mut self, is_checking: bool) -> Result<(), StoreError> {
        let (mut failing_rules, mut batch) = (self.summary.failing_rules.clone(), Batch::default());
        let basis = Some((self.summary.ledger_pages, self.is_read_whole()));
        let mut checks = None;
        if self.ledger.is_some() || basis != failing_rules.basis {
            let verdict = self.verdict().await?;
            failing_rules.update(&verdict);
            failing_rules.basis = basis;
            let is_first_whole_sync = self.is_read_whole() && !is_checking && self.load_checks().await?.last.is_none();
            if is_first_whole_sync {
                let run = Some(verdict.run(self.evidence(self.ledger()).now));
                checks = Some(Checks { probed: None, baseline: run.clone(), last: run });
                batch.writes.extend(checks.iter().map(|checks| (Part::Checks, format::encode(checks))));
            }
        } else {
            failing_rules.update(&Verdict::light(&self.evidence(&Ledger::default())));
        }
        if failing_rules != self.summary.failing_rules || checks.is_some() {
            self.commit(batch, Summary { failing_rules, ..self.summary.clone() }).await?;
            self.checks = checks.or(self.checks.take());
        }
        Ok(())
    }

    pub(crate) async fn commit_check(&mut self, probed: Probed) -> Result<(), StoreError> {
        self.load_ledger().await?;
        let mut summary = self.summary.clone();
        // An earlier check has reported it, and the feed has not done it again.
        summary.page_findings.throttle.take_if(|throttle| Some(throttle.at) <= summary.failing_rules.checked_at);
        let (at, baseline) = (probed.probing.at, self.load_checks().await?.last.clone());
        let evidence = self.evidence(self.ledger());
        let verdict =
            Verdict::of(&Evidence { probed: Some(&probed), page_findings: &summary.page_findings, ..evidence });
        summary.failing_rules.update(&verdict);
        summary.failing_rules.checked_at = summary.progress.checked_at.max(Some(at));
        let checks = Checks { probed: Some(probed), baseline, last: Some(verdict.run(at)) };
        let batch = Batch { writes: vec![(Part::Checks, format::encode(&checks))], replaces_content: false };
        (self.checks, self.verdict) = (None, None);
        self.commit_change(batch, summary).await
    }
}
