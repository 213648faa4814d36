//! Deciding what has disappeared, after a snapshot that followed a time in which the feed was not read.

use ori_copy::ledger::{Ledger, Resource, ResourceStatus};
use ori_copy::{Change, LedgerPage, Progress, Reconciliation, SnapshotPresence, Store, StoreError, StoredCopy};
use ori_feed::{Key, Millis};

pub(super) async fn conclude(
    copy: &mut StoredCopy<impl Store>,
    reconciliation: Reconciliation,
    now: Millis,
) -> Result<(), StoreError> {
    let presences = verdicts(copy.load().await?.ledger(), reconciliation);
    log::info!("copy {}: the snapshot lacks {} resources", copy.id(), presences.len());
    let progress = Progress { reconciliation: None, ..copy.progress().clone() };
    copy.commit(Change { progress: Some(progress), ..change_of(presences, now) }).await
}

/// The user confirms that what is in doubt is really gone.
pub(super) async fn confirm_doubted(copy: &mut StoredCopy<impl Store>, now: Millis) -> Result<(), StoreError> {
    let ledger = copy.load().await?.ledger();
    let doubted = ledger.resources.iter().filter(|(_, resource)| resource.status == ResourceStatus::Doubted);
    let presences = doubted.map(|(name, _)| (ledger.key(name), SnapshotPresence::Disappeared)).collect();
    copy.commit(change_of(presences, now)).await
}

fn change_of(presences: Vec<(Key, SnapshotPresence)>, now: Millis) -> Change<'static> {
    let page = (!presences.is_empty()).then(|| LedgerPage { presences, ..LedgerPage::at(now) }.into());
    Change { page, ..Change::default() }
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
