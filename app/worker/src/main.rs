//! The worker's entry point.

use ori_worker::OnDemand;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

/// Parsing allocates much, and the default allocator is slow at it.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_split(jobs, fallible)]
fn on_demand() -> Result<OnDemand, SplitLoaderError> {
    Ok(OnDemand::CODE)
}

fn main() {
    wasm_bindgen_futures::spawn_local(ori_worker::run(|| Box::pin(async { on_demand().await.ok() })));
}
