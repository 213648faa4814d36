//! Small notes in `localStorage`: times, codes and addresses, never content. A browser that refuses them only forgets.

use leptos::prelude::window;
use ori_engine::CopyId;
use web_sys::Storage;

const MOST_CHOICES: usize = 3;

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

/// The codes of the organisations that were last chosen within a copy, the latest first.
pub fn choices(id: &CopyId) -> Vec<String> {
    read(&organisation(id)).lines().map(str::to_owned).collect()
}

pub fn add_choice(id: &CopyId, code: &str) {
    let earlier = choices(id).into_iter().filter(|earlier| earlier != code);
    write(
        &organisation(id),
        &Vec::from_iter([code.to_owned()].into_iter().chain(earlier).take(MOST_CHOICES)).join("\n"),
    );
}

fn organisation(id: &CopyId) -> String {
    format!("organisation/{id}")
}

pub fn forget(id: &CopyId) {
    remove(&seen(id));
    remove(&organisation(id));
}
