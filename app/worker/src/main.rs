//! The worker's entry point.

fn main() {
    console_error_panic_hook::set_once();
    wasm_bindgen_futures::spawn_local(ori_worker::run());
}
