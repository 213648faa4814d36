//! A message between page and worker: bytes, and now and then a file beside them, which is too large to be copied in.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

pub fn pack(bytes: &[u8], file: Option<&Blob>) -> JsValue {
    let bytes = Uint8Array::from(bytes);
    match file {
        Some(file) => Array::of2(&bytes, file).into(),
        None => bytes.into(),
    }
}

pub fn unpack(message: &JsValue) -> (Vec<u8>, Option<Blob>) {
    match message.dyn_ref::<Array>() {
        Some(pair) => (Uint8Array::new(&pair.get(0)).to_vec(), pair.get(1).dyn_into().ok()),
        None => (Uint8Array::new(message).to_vec(), None),
    }
}
