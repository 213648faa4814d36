//! Reading again what was damaged in the store.

use std::collections::HashMap;

use ori_copy::ledger::{Ledger, ResourceId, RowId};
use ori_copy::{Change, PageRequest, Progress, Store, StoreError};
use ori_feed::{Http, Page, PageKind};

use super::Syncer;
use super::commit::commit_upkeep;
use super::pages::{Source, is_refusal};
use crate::basics::{Activity, Clock, Fault};
use crate::net::read_through;

/// Their bodies are in memory together.
const SEGMENTS_PER_ROUND: usize = 32;

/// A record's resource, number and content.
type Identity = (Option<ResourceId>, Option<u64>, Option<u64>);

/// The records whose bodies are being looked for.
#[derive(Default)]
struct Lost {
    wanted: HashMap<Identity, RowId>,
    found: HashMap<RowId, String>,
}

impl Lost {
    fn look_in(&mut self, page: &Page, ledger: &Ledger) {
        for record in page.records() {
            let envelope = &record.envelope;
            let resource = envelope.key.as_ref().and_then(|key| ledger.find(key));
            let identity = (resource, envelope.number, envelope.fingerprints.map(|prints| prints.portable));
            if let Some(row) = self.wanted.remove(&identity) {
                self.found.insert(row, record.body.into_owned());
            }
        }
    }
}

impl<H: Http, S: Store, C: Clock> Syncer<'_, H, S, C> {
    /// Reads the whole copy. What is damaged is left for the next sync to fetch.
    pub(super) async fn find_damage(&self) -> Result<(), StoreError> {
        let mut copy = self.copy.lock().await;
        copy.refresh().await?;
        let has_damaged_ledger = matches!(copy.load().await, Err(StoreError::Damaged(_)));
        if has_damaged_ledger || matches!(copy.checks().await, Err(StoreError::Damaged(_))) {
            copy.commit_forgetting_findings(Change { affects_queries: true, ..Change::default() }).await?;
        }
        if has_damaged_ledger {
            let mut progress = Progress { read: Vec::new(), ..self.without_cursor(&copy) };
            // Its pages are about to be counted anew.
            progress.reconciliation.iter_mut().for_each(|reconciliation| reconciliation.first_page = 0);
            progress.owes_reconciliation = true;
            copy.stored_mut().drop_damaged_ledger(progress, self.clock.now()).await?;
        }
        let is_damaged = !copy.segments_with_damaged_content().await?.is_empty();
        commit_upkeep(copy.stored_mut(), |upkeep| upkeep.needs_refill = is_damaged).await
    }

    pub(super) async fn refill(&self) -> Result<(), Fault> {
        if !self.copy.lock().await.summary().upkeep.needs_refill {
            return Ok(());
        }
        self.report(Activity::Repairing).await;
        let damaged = self.copy.lock().await.segments_with_damaged_content().await?;
        for segments in damaged.chunks(SEGMENTS_PER_ROUND) {
            let mut lost = self.fetch_lost(segments).await?;
            log::info!("{} damaged records were read again, and {} are gone", lost.found.len(), lost.wanted.len());
            for segment in segments {
                self.copy.lock().await.stored_mut().refill(*segment, &mut lost.found).await?;
            }
        }
        Ok(commit_upkeep(self.copy.lock().await.stored_mut(), |upkeep| upkeep.needs_refill = false).await?)
    }

    /// From the pages that brought them, or else from anywhere in the feed or the snapshot.
    async fn fetch_lost(&self, segments: &[u32]) -> Result<Lost, Fault> {
        let (mut lost, requests) = self.lost_in(segments).await?;
        let look_in = async |lost: &mut Lost, page: &Page| {
            self.copy.lock().await.loaded().inspect(|copy| lost.look_in(page, copy.ledger()));
        };
        for request in requests {
            let source = Source::of(&*self.copy.lock().await, request.kind);
            let fetched = self.fetch(&source, request.cursor.as_deref()).await;
            if is_refusal(&fetched) {
                break;
            }
            look_in(&mut lost, &fetched?).await;
        }
        for kind in [PageKind::Feed, PageKind::Snapshot] {
            let Source { service, organisation, .. } = Source::of(&*self.copy.lock().await, kind);
            if !lost.wanted.is_empty() {
                let get = async |url| self.get(&service, &url).await.map_err(Fault::Feed);
                read_through(&service, kind, organisation.as_deref(), get, async |page| {
                    look_in(&mut lost, &page).await
                })
                .await?;
            }
        }
        Ok(lost)
    }

    async fn lost_in(&self, segments: &[u32]) -> Result<(Lost, Vec<PageRequest>), StoreError> {
        let mut copy = self.copy.lock().await;
        let copy = copy.load().await?;
        let (ledger, mut lost, mut requests) = (copy.ledger(), Lost::default(), Vec::new());
        for segment in segments {
            for id in copy.lost_rows(*segment).await? {
                let row = ledger.row(id);
                lost.wanted.insert((row.resource, row.number(), row.prints().map(|prints| prints.portable)), id);
                requests.extend(ledger.page_of(id).request.clone());
            }
        }
        requests.dedup();
        Ok((lost, requests))
    }
}
