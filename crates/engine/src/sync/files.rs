//! The address of a retracted document's file may hold a name. It is kept only to see whether the file goes too.

use ori_copy::ledger::{Ledger, RowId, Withholding};
use ori_copy::{FileUpkeep, Store, StoreError};
use ori_feed::{Http, Millis};

use super::Syncer;
use super::commit::commit_upkeep;
use crate::basics::Clock;
use crate::feed_copy::given_files::LONGEST_KEPT;
use crate::net::{FileJudge, FileLink, FileState, Patience, Series};

/// The others wait for the next sync.
const MOST_FILES_PER_SYNC: usize = 100;

/// The rows whose files have their turn.
#[derive(Default)]
struct Due {
    new: Vec<RowId>,
    expired: Vec<RowId>,
}

impl Due {
    /// Moves `upkeep` past them.
    fn take(ledger: &Ledger, upkeep: &mut FileUpkeep, is_first_read: bool, now: Millis) -> Self {
        let (all, mut due) = (ledger.withholdings(), Self::default());
        let has_file = |row: RowId| ledger.row(row).file.is_some();
        // The deletes that a first read meets are left to a check or a trace.
        let is_redacted = |row| ledger.row(row).number().is_some_and(|number| ledger.redact_naming(number).is_some());
        while let Some(Withholding { row, .. }) = all.get(upkeep.asked as usize)
            && due.new.len() < MOST_FILES_PER_SYNC
        {
            due.new.extend(Some(*row).filter(|row| has_file(*row) && (!is_first_read || is_redacted(*row))));
            upkeep.asked += 1;
        }
        while let Some(Withholding { row, at }) = all.get(upkeep.expired as usize)
            && at + LONGEST_KEPT <= now
            && due.expired.len() < MOST_FILES_PER_SYNC
        {
            due.expired.extend(Some(*row).filter(|row| has_file(*row)));
            upkeep.expired += 1;
        }
        upkeep.next_expiry = all.get(upkeep.expired as usize).map(|next| next.at + LONGEST_KEPT);
        upkeep.idle_at_pages = if upkeep.asked as usize == all.len() { ledger.pages() } else { 0 };
        due
    }
}

impl<H: Http, S: Store, C: Clock> Syncer<'_, H, S, C> {
    /// After erasure. A first read that did not end leaves this to the sync that ends it.
    pub(super) async fn look_after_files(&self, has_read_all: bool) -> Result<(), StoreError> {
        let (due, upkeep) = {
            let (mut copy, now) = (self.copy.lock().await, self.clock.now());
            let (earlier, pages) = (copy.summary().upkeep.files, copy.summary().ledger_pages);
            let is_idle =
                |upkeep: FileUpkeep| upkeep.idle_at_pages == pages && upkeep.next_expiry.is_none_or(|at| now < at);
            if earlier.map_or(!has_read_all, is_idle) {
                return Ok(());
            }
            let mut upkeep = earlier.unwrap_or_default();
            (Due::take(copy.load().await?.ledger(), &mut upkeep, earlier.is_none(), now), upkeep)
        };
        let series = Series::new(self.requester.clone(), Patience::PROBING);
        let (mut gone, mut unjudged, mut judge) = (Vec::new(), Vec::new(), FileJudge::default());
        if !due.new.is_empty() || !due.expired.is_empty() {
            judge.add_controls(self.copy.lock().await.load().await?).await?;
        }
        for row in due.new.iter().chain(&due.expired).copied() {
            match self.state_of_file(&series, &judge, row).await? {
                Some(FileState::Gone(_)) => gone.push(row),
                Some(FileState::Served) => {}
                _ if due.expired.contains(&row) => unjudged.push(row),
                _ => {}
            }
        }
        let mut copy = self.copy.lock().await;
        copy.stored_mut().forget_files(gone, Some(self.clock.now())).await?;
        copy.stored_mut().forget_files(unjudged, None).await?;
        commit_upkeep(copy.stored_mut(), |stored| stored.files = Some(upkeep)).await
    }

    async fn state_of_file(
        &self,
        series: &Series<'_, C>,
        judge: &FileJudge,
        row: RowId,
    ) -> Result<Option<FileState>, StoreError> {
        let (service, kept) = {
            let mut copy = self.copy.lock().await;
            (copy.service().clone(), copy.load().await?.tombstone(row).await)
        };
        let file = match kept {
            Err(StoreError::Damaged(_)) => None,
            tombstone => FileLink::of_tombstone(&tombstone?),
        };
        let Some(file) = file else { return Ok(None) };
        let mut request = async |url, kind| series.request_freely(self.http, Some(&service), &url, kind).await;
        Ok(judge.ask_retracted(&file, &mut request).await.ok())
    }
}
