//! Backups as Blobs, which a browser keeps outside the worker's memory.

use std::io::{self, BufWriter, Write};

use js_sys::{Array, Reflect, Uint8Array};
use ori_engine::backup::{self, ATTEMPTS, BackupError, Restore, Source, Written};
use ori_engine::{Clock, CopyId};
use ori_messages::{Restored, ToPage};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use crate::browser::{BrowserClock, tell_page};
use crate::example::is_example;
use crate::inspector::{Inspector, LIST_LOCK};
use crate::lock::Lock;
use crate::tabs::News;

const BYTES_PER_BLOB: usize = 4 << 20;

impl Inspector {
    pub async fn back_up(&self, id: &CopyId) -> Result<(Written, Blob), BackupError> {
        let copy = self.copy(id)?;
        let mut copy = copy.lock().await;
        let example_epoch = if is_example(&copy.service().feed_url) { Some(self.example.epoch().await) } else { None };
        for _ in 0..ATTEMPTS {
            let mut out = BufWriter::with_capacity(BYTES_PER_BLOB, Blobs(Array::new()));
            match backup::write(&mut copy, &mut out, example_epoch, BrowserClock.now()).await {
                Err(BackupError::CopyChanged) => {}
                outcome => {
                    let written = outcome?;
                    out.flush()?;
                    return Ok((written, Blob::new_with_blob_sequence(&out.get_ref().0).map_err(io_error)?));
                }
            }
        }
        Err(BackupError::CopyChanged)
    }

    pub async fn restore(&'static self, file: Blob, replace: bool) -> Result<Restored, BackupError> {
        let file = BlobSource(file);
        let mut restore = Restore::verify(&file).await?;
        let (id, made_at) = (restore.id(), restore.manifest().made_at);
        let _list = Lock::acquire(LIST_LOCK).await?;
        // First without stopping the copy's writer, which a refusal should not disturb.
        restore.compare_with_store(self.store).await?;
        if let (Some(loss), false) = (restore.loss, replace) {
            return Ok(Restored::NeedsConsent { id, made_at, loss });
        }

        let writer = self.stop_writer(&id).await?;
        let outcome = self.restore_as_writer(restore, &file, replace).await;
        // A last word from the old writer may have opened it again.
        self.tabs.tell(&News::Removing(id.clone()));
        self.close(&id);
        drop(writer);
        // Whichever copy is in the store now goes on, and so obeys what was retracted since the backup.
        match self.load(&id).await {
            Ok(Some(session)) => session.follow(),
            Ok(None) => {}
            Err(error) => tell_page(&ToPage::Unreadable(id, error)),
        }
        outcome
    }

    async fn restore_as_writer(
        &self,
        mut restore: Restore,
        file: &BlobSource,
        replace: bool,
    ) -> Result<Restored, BackupError> {
        let (id, manifest) = (restore.id(), restore.manifest().clone());
        restore.compare_with_store(self.store).await?;
        if let (Some(loss), false) = (restore.loss, replace) {
            return Ok(Restored::NeedsConsent { id, made_at: manifest.made_at, loss });
        }
        restore.run(file, self.store, BrowserClock.now()).await?;
        if let Some(epoch) = manifest.example_epoch
            && !self.has_example()
        {
            self.example.set_epoch(epoch).await?;
        }
        Ok(Restored::Done { id, made_at: manifest.made_at })
    }
}

struct Blobs(Array);

impl Write for Blobs {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).map_err(io_error)?;
        self.0.push(&blob);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct BlobSource(Blob);

impl Source for BlobSource {
    fn size(&self) -> u64 {
        self.0.size() as u64
    }

    async fn read(&self, offset: u64, length: usize) -> io::Result<Vec<u8>> {
        let slice = self.0.slice_with_f64_and_f64(offset as f64, offset as f64 + length as f64).map_err(io_error)?;
        Ok(Uint8Array::new(&JsFuture::from(slice.array_buffer()).await.map_err(io_error)?).to_vec())
    }
}

fn io_error(error: JsValue) -> io::Error {
    io::Error::other(Reflect::get(&error, &"name".into()).ok().and_then(|name| name.as_string()).unwrap_or_default())
}
