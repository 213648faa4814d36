//! Putting a backup back. The whole file is verified first, so a bad one costs the user nothing.

use std::collections::BTreeMap;

use ori_feed::{Millis, Service};

use super::file::{Reader, Source};
use super::{BackupError, Manifest};
use crate::copy::encode_service;
use crate::ledger::{Ledger, RowId};
use crate::segment::Content;
use crate::stored::{self, Json};
use crate::{Batch, CopyId, Entered, LedgerPage, Part, Store, StoreError, StoredCopy, Summary, migrate};

const BYTES_PER_COMMIT: u64 = 8 << 20;

/// A file that was found to be a whole backup: all of it but its content.
pub struct Backup {
    pub manifest: Manifest,
    pub summary: Summary,
    pub service: Service,
    pub attachments: BTreeMap<String, Json>,
    pub ledger: Ledger,
    checksum: u128,
}

impl Backup {
    pub async fn verify(file: &impl Source) -> Result<Self, BackupError> {
        // No store is involved yet: what a part's decoder says is about the file.
        Self::read(file).await.map_err(|error| match error {
            BackupError::Store(StoreError::NewerFormat) => BackupError::Newer,
            BackupError::Store(_) => BackupError::Damaged,
            other => other,
        })
    }

    async fn read(file: &impl Source) -> Result<Self, BackupError> {
        let mut reader = Reader::begin(file).await?;
        let manifest = migrate::attachment("manifest", &reader.value().await?)?.parse().ok_or(BackupError::Damaged)?;
        let summary = migrate::summary(&reader.value().await?)?;
        let service = migrate::service(&reader.value().await?)?.narrowed_to(summary.organisation.as_deref());
        let mut attachments = BTreeMap::new();
        for name in &summary.attachments {
            attachments.insert(name.clone(), migrate::attachment(name, &reader.value().await?)?);
        }
        let mut ledger = Ledger::default();
        for segment in 0..summary.segments {
            for page in migrate::ledger(segment, Some(reader.value().await?))? {
                ledger.replay(segment, &page.into())?;
            }
            ledger.expect_rows(summary.counts.records.into());
            let content = [reader.value().await?, reader.value().await?];
            let was_left_out = content.iter().all(Vec::is_empty);
            if !was_left_out {
                Content::decode(segment, &mut content.into_iter().map(Some))?.verified()?;
            }
        }
        let checksum = reader.finish().await?;

        let is_consistent = ledger.pages() == summary.ledger_pages
            && ledger.segments() == summary.segments
            && ledger.rows.len() == summary.counts.records as usize
            && summary.unerased.is_empty()
            && summary.derived.backlog.as_ref().is_none_or(|backlog| backlog.segments.end <= summary.segments)
            && summary.attachments.iter().all(|name| Part::is_attachment_name(name));
        if !is_consistent {
            return Err(BackupError::Damaged);
        }
        Ok(Self { manifest, summary, service, attachments, ledger, checksum })
    }

    pub fn id(&self) -> CopyId {
        self.summary.id(&self.service)
    }

    /// Takes the place of any copy of the same feed. The content of `retracted` never reaches the store.
    ///
    /// Until it ends the copy reads as [`StoreError::HalfRestored`]. If it fails, what it wrote is removed.
    pub async fn restore<S: Store + Clone>(
        self,
        file: &impl Source,
        store: S,
        entered: Entered,
        retracted: Vec<RowId>,
        now: Millis,
    ) -> Result<StoredCopy<S>, BackupError> {
        let id = self.id();
        store.remove(&id).await?;
        let restored = self.write_to(file, store.clone(), entered, retracted, now).await;
        match &restored {
            Ok(copy) => log::info!("copy {id}: restored, {} records", copy.summary.counts.records),
            // If this fails too, the copy is listed as half restored.
            Err(_) => drop(store.remove(&id).await),
        }
        restored
    }

    async fn write_to<S: Store>(
        self,
        file: &impl Source,
        store: S,
        entered: Entered,
        retracted: Vec<RowId>,
        now: Millis,
    ) -> Result<StoredCopy<S>, BackupError> {
        let Self { summary, service, attachments, mut ledger, checksum, .. } = self;
        let mut copy =
            StoredCopy::new(store, Summary { entered, made_for: None, is_restoring: true, ..summary }, service);
        // It has not met the copies of this store.
        copy.summary.upkeep.rows_shared = 0;
        let mut batch = Batch::default();
        batch.writes.push((Part::Service, encode_service(&copy.service)));
        for (name, json) in &attachments {
            batch.writes.push((Part::Attachment(name.clone()), stored::encode_json(json)));
        }

        let mut reader = Reader::begin(file).await?;
        // The manifest, the summary, the service document and the attachments are at hand already.
        for _ in 0..3 + attachments.len() {
            reader.value().await?;
        }
        // In memory only, for `erase_withheld`. The commit below makes it last.
        let withholding = LedgerPage { retracted_upstream: retracted.clone(), ..LedgerPage::at(now) };
        ledger.replay(copy.summary.segments, &withholding)?;
        for segment in 0..copy.summary.segments {
            batch.writes.push((Part::Ledger(segment), reader.value().await?));
            let mut stored = [reader.value().await?, reader.value().await?].into_iter().map(Some);
            let erase = |content: &mut Content| content.erase_withheld(&ledger, &copy.service, &copy.summary);
            let is_whole = Content::rewrite(Content::decode(segment, &mut stored), segment, erase, &mut batch)?;
            copy.summary.upkeep.needs_refill |= !is_whole;
            if batch.bytes() >= BYTES_PER_COMMIT {
                copy.write(std::mem::take(&mut batch), copy.summary.clone()).await?;
            }
        }
        drop(ledger);
        if reader.finish().await? != checksum {
            return Err(BackupError::Damaged);
        }
        copy.write(batch, copy.summary.clone()).await?;

        if !retracted.is_empty() {
            copy.commit_retracted_upstream(retracted, now).await?;
        }
        let summary = Summary { is_restoring: false, unerased: Default::default(), ..copy.summary.clone() };
        copy.write(Batch::default(), summary).await?;
        Ok(copy)
    }
}
