//! Deciding what has disappeared, after a snapshot that followed a blind spell.

use ori_feed::{Key, Millis};

use super::FeedCopy;
use super::format::{LedgerPage, SnapshotPresence, Summary};
use super::ledger::{Ledger, Resource, ResourceStatus};
use super::progress::{Progress, Reconciliation};
use crate::{Store, StoreError};

impl<S: Store> FeedCopy<S> {
    pub(crate) async fn conclude_reconciliation(
        &mut self,
        reconciliation: Reconciliation,
        now: Millis,
    ) -> Result<(), StoreError> {
        self.load_ledger().await?;
        let verdicts = verdicts(self.ledger(), reconciliation);
        self.commit_presences(verdicts, Progress { reconciliation: None, ..self.summary.progress.clone() }, now).await
    }

    /// The user confirms that what is in doubt is really gone.
    pub(crate) async fn confirm_doubted(&mut self, now: Millis) -> Result<(), StoreError> {
        self.load_ledger().await?;
        let ledger = self.ledger();
        let doubted = ledger.resources.iter().filter(|(_, resource)| resource.status == ResourceStatus::Doubted);
        let verdicts = doubted.map(|(name, _)| (ledger.key(name), SnapshotPresence::Disappeared)).collect();
        self.commit_presences(verdicts, self.summary.progress.clone(), now).await
    }

    async fn commit_presences(
        &mut self,
        presences: Vec<(Key, SnapshotPresence)>,
        progress: Progress,
        now: Millis,
    ) -> Result<(), StoreError> {
        if presences.is_empty() {
            return self.commit_progress(progress).await;
        }
        let summary = Summary { progress, ..self.summary.clone() };
        self.append(LedgerPage { seen_at: now, presences, ..Default::default() }, Vec::new(), summary).await
    }
}

/// Losing over half of an organisation looks more like an outage than a decision, so that takes two snapshots.
fn verdicts(ledger: &Ledger, reconciliation: Reconciliation) -> Vec<(Key, SnapshotPresence)> {
    let is_missing = |resource: &Resource| resource.last_seen_page < reconciliation.first_page;
    let held_before = || {
        ledger
            .resources
            .iter()
            .filter(|(_, resource)| resource.is_live() && resource.first_page < reconciliation.first_page)
    };
    let mut missing_over_present = vec![0_i64; ledger.organisations.len()];
    for (name, resource) in held_before() {
        missing_over_present[name.organisation as usize] += if is_missing(resource) { 1 } else { -1 };
    }
    let verdict = |resource: &Resource, most_are_missing: bool| match resource.status {
        ResourceStatus::Doubted => reconciliation.snapshot_had_records.then_some(SnapshotPresence::Disappeared),
        _ if reconciliation.doubted_only => None,
        _ if most_are_missing || !reconciliation.snapshot_had_records => Some(SnapshotPresence::Doubted),
        _ => Some(SnapshotPresence::Disappeared),
    };
    held_before()
        .filter(|(_, resource)| is_missing(resource))
        .filter_map(|(name, resource)| {
            Some((ledger.key(name), verdict(resource, missing_over_present[name.organisation as usize] > 0)?))
        })
        .collect()
}
