//! Small notes in `localStorage`: times, codes and addresses, never content. A browser that refuses them only forgets.

use leptos::prelude::window;
use ori_engine::CopyId;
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

/// The name of the note of which changes were seen.
pub fn seen(id: &CopyId) -> String {
    format!("visit/{id}")
}

/// The name of the note of which organisation was last chosen.
pub fn organisation(id: &CopyId) -> String {
    format!("organisation/{id}")
}

pub fn forget(id: &CopyId) {
    remove(&seen(id));
    remove(&organisation(id));
}
