//! Small notes in `localStorage`: times and addresses, never content. A browser that refuses them only forgets.

use leptos::prelude::window;
use web_sys::Storage;

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

/// Other sites may share the origin.
fn key(name: &str) -> String {
    format!("ori-inspector/{name}")
}

pub fn read(name: &str) -> String {
    storage().and_then(|storage| storage.get_item(&key(name)).ok()?).unwrap_or_default()
}

pub fn write(name: &str, text: &str) {
    storage().map(|storage| storage.set_item(&key(name), text));
}

pub fn remove(name: &str) {
    storage().map(|storage| storage.remove_item(&key(name)));
}
