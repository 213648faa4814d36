//! Web Locks, which a tab gives up by itself when it closes.

use futures::channel::oneshot;
use futures::future::{Either, select};
use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::DomException;

// web-sys has these behind an unstable flag.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"], js_name = request)]
    fn request_lock(name: &str, while_held: &JsValue) -> Result<Promise, JsValue>;
}

/// Held until dropped.
pub struct Lock {
    _release: oneshot::Sender<()>,
}

impl Lock {
    /// Waits for the tabs that asked earlier. Fails outside a secure context, where browsers offer no locks.
    pub async fn acquire(name: &str) -> Result<Self, ori_engine::StoreError> {
        let (granted, when_granted) = oneshot::channel();
        let (release, when_released) = oneshot::channel::<()>();
        let while_held = Closure::once_into_js(move || {
            let _ = granted.send(());
            wasm_bindgen_futures::future_to_promise(async move {
                let _ = when_released.await;
                Ok(JsValue::UNDEFINED)
            })
        });
        let unavailable = || ori_engine::StoreError::Unavailable("Web Locks: https".into());
        let request = request_lock(&format!("ori-inspector/{name}"), &while_held).map_err(|_| unavailable())?;
        // The request ends before it is granted only if the browser refuses it.
        match select(when_granted, JsFuture::from(request)).await {
            Either::Left((Ok(()), _)) => Ok(Self { _release: release }),
            Either::Right((Err(error), _)) => {
                let name = error.dyn_ref::<DomException>().map(DomException::name).unwrap_or_default();
                Err(ori_engine::StoreError::Unavailable(format!("Web Locks: {name}")))
            }
            _ => Err(unavailable()),
        }
    }
}
