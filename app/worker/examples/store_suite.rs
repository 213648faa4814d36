//! Runs the engine's store suite on IndexedDB. `tests/site/store.spec.ts` starts this worker and awaits its message.

use ori_worker::IndexedDb;
use wasm_bindgen::JsCast;
use web_sys::DedicatedWorkerGlobalScope;

fn main() {
    std::panic::set_hook(Box::new(|panic| report(&panic.to_string())));
    wasm_bindgen_futures::spawn_local(async {
        ori_copy::store_suite(&IndexedDb::open("store-suite").await.expect("IndexedDB opens")).await;
        report("passed");
    });
}

fn report(outcome: &str) {
    let _ = js_sys::global().unchecked_into::<DedicatedWorkerGlobalScope>().post_message(&outcome.into());
}
