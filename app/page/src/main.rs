//! The page. It holds no feed logic: it sends commands and queries to the worker, and shows what comes back.

mod adding;
mod diagnostics;
mod following;
mod job;
mod notes;
mod notify;
mod open_feed;
mod opening;
mod own_documents;
mod query;
mod restoring;
mod router;
mod saved_file;
mod seen;
mod spreadsheet;
mod state;
mod user_file;
mod views;
mod widgets;
mod worker;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(views::App);
}
