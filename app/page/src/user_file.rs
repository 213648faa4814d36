//! Files that the user chooses or drops.

use js_sys::Uint8Array;
use ori_import::UserFile;
use ori_messages::decode;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, DragEvent, File};

use crate::worker;

pub fn with_files(event: &DragEvent) -> Option<DataTransfer> {
    event.data_transfer().filter(|data| data.types().includes(&"Files".into(), 0))
}

/// None if the browser cannot read it.
pub async fn read(file: &File) -> Option<UserFile> {
    if file.size() > UserFile::MAX_BYTES as f64 {
        return Some(UserFile::TooLarge);
    }
    of_bytes(Uint8Array::new(&JsFuture::from(file.array_buffer()).await.ok()?)).await
}

pub async fn of_bytes(bytes: Uint8Array) -> Option<UserFile> {
    decode(&worker::extra("reader").await?.ask(bytes).await?.to_vec())
}
