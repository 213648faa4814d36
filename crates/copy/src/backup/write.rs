//! Making a backup. It takes no lock, so it works beside a sync in another tab or process.

use std::io::Write;

use super::file::Writer;
use super::{BackupError, Manifest};
use crate::copy::{encode_service, read_head};
use crate::segment::Content;
use crate::stored::{self, Json};
use crate::{Batch, LoadedCopy, Store, Summary};

/// Read from the store together, since a browser's reads have a high fixed cost.
const SEGMENTS_PER_READ: usize = 16;

impl<S: Store> LoadedCopy<'_, S> {
    /// What the ledger withholds is left out, also if the store still has it. Gives the number of segments whose
    /// content is damaged and left out; their ledger is in the backup.
    pub async fn write_backup(&self, manifest: &Manifest, out: impl Write) -> Result<u32, BackupError> {
        let mut attachments = Vec::new();
        for name in &self.summary.attachments {
            attachments.extend(self.attachment_json(name).await?.map(|json| (name.clone(), json)));
        }
        let summary = Summary {
            attachments: attachments.iter().map(|(name, _)| name.clone()).collect(),
            unerased: Default::default(),
            ..self.summary.clone()
        };

        let mut file = Writer::begin(out)?;
        file.value(&stored::encode_json(&Json::of(manifest)))?;
        file.value(&summary.encode())?;
        file.value(&encode_service(&self.service))?;
        for (_, json) in &attachments {
            file.value(&stored::encode_json(json))?;
        }
        let mut damaged = 0;
        for segments in Vec::from_iter(0..summary.segments).chunks(SEGMENTS_PER_READ) {
            let parts: Vec<_> = segments.iter().copied().flat_map(Content::parts).collect();
            let mut stored = self.store.read(&self.id, &parts).await?.into_iter();
            for &segment in segments {
                file.value(&stored::encode_bulk(&self.stored_pages(segment).await?))?;
                let (decoded, mut content) = (Content::decode(segment, &mut stored), Batch::default());
                let erase = |content: &mut Content| content.erase_withheld(self.ledger, &self.service, &summary);
                let is_whole = Content::rewrite(decoded.and_then(Content::verified), segment, erase, &mut content)?;
                damaged += u32::from(!is_whole);
                content.writes.iter().try_for_each(|(_, value)| file.value(value))?;
            }
        }

        let latest = read_head(&self.store, &self.id).await?.map(|(latest, _)| (latest.salt, latest.parts_revision));
        if latest != Some((summary.salt, summary.parts_revision)) {
            return Err(BackupError::CopyChanged);
        }
        file.finish()?;
        Ok(damaged)
    }
}
