//! Writes one workbook. It says that it is ready, and then answers each [`XlsxOrder`]. The page hears of a failure as an
//! error of the worker.

use js_sys::Uint8Array;
use ori_sheet::{Xlsx, XlsxOrder};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

fn main() {
    let mut xlsx = None;
    let obey = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let mut file = Vec::new();
        match postcard::from_bytes(&Uint8Array::new(&event.data()).to_vec()).unwrap_throw() {
            XlsxOrder::Begin(headers) => {
                xlsx = Some(Xlsx::new(Vec::new(), headers, |book| Ok(book.add_worksheet())).unwrap_throw())
            }
            XlsxOrder::Rows(rows) => {
                rows.into_iter().try_for_each(|row| xlsx.as_mut().unwrap_throw().add(row)).unwrap_throw()
            }
            XlsxOrder::Finish => file = xlsx.take().unwrap_throw().finish().unwrap_throw(),
        }
        answer(&file);
    });
    scope().set_onmessage(Some(obey.into_js_value().unchecked_ref()));
    answer(&[]);
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn answer(bytes: &[u8]) {
    scope().post_message(&Uint8Array::from(bytes)).unwrap_throw();
}
