//! The store on IndexedDB. Content is kept in Blobs: a deleted row lingers in the browser's files, a Blob does not.

mod blob_reader;
mod connection;

use futures::future::{OptionFuture, join, try_join, try_join_all};
use indexed_db_futures::KeyRange;
use indexed_db_futures::error::{DomException, Error};
use indexed_db_futures::internals::SystemRepr;
use indexed_db_futures::prelude::*;
use indexed_db_futures::transaction::{Transaction, TransactionMode};
use js_sys::{Array, Uint8Array};
use ori_engine::{Batch, CopyId, Part, Store, StoreError};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use self::blob_reader::BlobReader;
use self::connection::Connection;

const SUMMARIES: &str = "summaries";
const PARTS: &str = "parts";
const CONTENT: &str = "content";
const SETTINGS: &str = "settings";
const COPY_STORES: [&str; 3] = [SUMMARIES, PARTS, CONTENT];

// web-sys has this as deprecated, by mistake.
#[wasm_bindgen]
extern "C" {
    type Committable;

    #[wasm_bindgen(catch, method)]
    fn commit(transaction: &Committable) -> Result<(), JsValue>;
}

/// Open for as long as the worker lives.
#[derive(Clone, Copy)]
pub struct IndexedDb {
    connection: &'static Connection,
    blobs: &'static BlobReader,
}

impl IndexedDb {
    pub async fn open(name: &str) -> Result<Self, StoreError> {
        let store = Self { connection: Connection::open(name).await?, blobs: Box::leak(Box::default()) };
        // A browser that was killed may have left its log behind.
        if !store.copies().await?.is_empty() {
            store.connection.flush_log();
        }
        Ok(store)
    }

    /// Stores `initial` if the setting has no value yet.
    pub(crate) async fn setting_or(&self, name: &str, initial: f64) -> Result<f64, StoreError> {
        let stored = self.transact(&[SETTINGS], TransactionMode::Readwrite, async |transaction| {
            let settings = transaction.object_store(SETTINGS)?;
            let stored: Option<f64> = settings.get(name).primitive()?.await?;
            if stored.is_none() {
                settings.put(initial).with_key(name).primitive()?.await?;
            }
            Ok(stored)
        });
        Ok(stored.await?.unwrap_or(initial))
    }

    pub(crate) async fn forget_setting(&self, name: &str) -> Result<(), StoreError> {
        self.transact(&[SETTINGS], TransactionMode::Readwrite, async |transaction| {
            transaction.object_store(SETTINGS)?.delete(name).primitive()?.await
        })
        .await
    }

    /// Waits for the transaction to end by itself: the library's `commit` loses the reason of an abort, such as the quota.
    async fn transact<T>(
        &self,
        stores: &[&str],
        mode: TransactionMode,
        work: impl AsyncFnOnce(&Transaction) -> Result<T, Error>,
    ) -> Result<T, StoreError> {
        let database = self.connection.get().await?;
        let transaction = database.transaction(stores).with_mode(mode).build().map_err(store_error)?;
        let done = transaction.on_done().map_err(store_error)?;
        // Chromium may abort a transaction that is committing, and never answer its last request.
        let ended = async { done.await.into_result() };
        let outcome = try_join(work(&transaction), ended).await.map(|(value, ())| value);
        outcome.map_err(|error| store_error(transaction.error().unwrap_or(error)))
    }
}

impl Store for IndexedDb {
    async fn copies(&self) -> Result<Vec<CopyId>, StoreError> {
        self.transact(&[SUMMARIES], TransactionMode::Readonly, async |transaction| {
            let keys = transaction.object_store(SUMMARIES)?.get_all_keys::<String>().primitive()?.await?;
            keys.map(|key| Ok(CopyId(key?.split('/').next().unwrap_or_default().to_owned()))).collect()
        })
        .await
    }

    async fn read(&self, copy: &CopyId, parts: &[Part]) -> Result<Vec<Option<Vec<u8>>>, StoreError> {
        let (content, plain): (Vec<&Part>, Vec<&Part>) = parts.iter().partition(|part| part.is_content());
        let mut values = Vec::new();
        if !plain.is_empty() {
            let reading = self.transact(&[SUMMARIES, PARTS], TransactionMode::Readonly, async |transaction| {
                let stores =
                    plain.iter().map(|part| transaction.object_store(store_of(part))).collect::<Result<Vec<_>, _>>()?;
                let requests = stores
                    .iter()
                    .zip(&plain)
                    .map(|(store, part)| store.get::<JsValue, _, _>(key(copy, part)).primitive());
                try_join_all(requests.collect::<Result<Vec<_>, _>>()?).await
            });
            values.extend(
                reading
                    .await?
                    .into_iter()
                    .map(|value| value.map(|bytes| bytes.unchecked_into::<Uint8Array>().to_vec())),
            );
        }
        let mut blobs = Vec::new();
        if !content.is_empty() {
            let keys = content.iter().map(|part| JsValue::from(key(copy, part))).collect();
            blobs = self.blobs.read(&self.connection.get().await?.name(), CONTENT, keys).await?;
        }
        let (mut values, mut blobs) = (values.into_iter(), blobs.into_iter());
        Ok(parts.iter().map(|part| if part.is_content() { blobs.next() } else { values.next() }.flatten()).collect())
    }

    async fn commit(&self, copy: &CopyId, batch: Batch) -> Result<(), StoreError> {
        // Making the Blobs fills the wait for the release.
        let released = OptionFuture::from(batch.replaces_content.then(|| self.blobs.release()));
        let values =
            async { batch.writes.iter().map(|(part, bytes)| value_of(part, bytes)).collect::<Result<Vec<_>, _>>() };
        let values = join(released, values).await.1.map_err(store_error)?;
        self.transact(&COPY_STORES, TransactionMode::Readwrite, async |transaction| {
            let stores = batch
                .writes
                .iter()
                .map(|(part, _)| transaction.object_store(store_of(part)))
                .collect::<Result<Vec<_>, _>>()?;
            let keys = batch.writes.iter().map(|(part, _)| key(copy, part));
            let requests = stores
                .iter()
                .zip(keys)
                .zip(values)
                .map(|((store, key), value)| store.put(value).with_key(key).primitive());
            let requests = requests.collect::<Result<Vec<_>, _>>()?;
            // Or the browser would not begin to write until this thread, busy with the next page, has heard the replies.
            transaction.as_sys().unchecked_ref::<Committable>().commit()?;
            try_join_all(requests).await.map(drop)
        })
        .await?;
        if batch.replaces_content {
            self.connection.flush_log();
        }
        Ok(())
    }

    async fn remove(&self, copy: &CopyId) -> Result<(), StoreError> {
        self.blobs.release().await;
        self.transact(&COPY_STORES, TransactionMode::Readwrite, async |transaction| {
            for name in COPY_STORES {
                // '0' is the character after '/'.
                let keys = KeyRange::Bound(format!("{}/", copy.0), false, format!("{}0", copy.0), true);
                transaction.object_store(name)?.delete::<String, _>(keys).primitive()?.await?;
            }
            Ok(())
        })
        .await?;
        self.connection.flush_log();
        Ok(())
    }
}

fn store_of(part: &Part) -> &'static str {
    match part {
        Part::Summary => SUMMARIES,
        part if part.is_content() => CONTENT,
        _ => PARTS,
    }
}

fn value_of(part: &Part, bytes: &[u8]) -> Result<JsValue, Error> {
    let bytes = Uint8Array::from(bytes);
    Ok(if part.is_content() { Blob::new_with_u8_array_sequence(&Array::of1(&bytes))?.into() } else { bytes.into() })
}

fn key(copy: &CopyId, part: &Part) -> String {
    format!("{}/{}", copy.0, part.name())
}

fn store_error(error: Error) -> StoreError {
    match &error {
        Error::DomException(DomException::Other(exception)) if exception.name() == "QuotaExceededError" => {
            StoreError::Full
        }
        Error::DomException(DomException::Other(exception)) if exception.name() == "VersionError" => {
            StoreError::NewerFormat
        }
        _ => StoreError::Unavailable(error.to_string()),
    }
}
