//! What a watch sends and publishes. Only [`alerts`] may name a leaking document: the rest is made from the
//! [`Board`], which cannot.

pub mod alerts;
mod atom;
mod json;
mod metrics;
mod pages;

use ori_engine::watch::{Board, Happening};
use ori_text::Lang;

pub use self::json::status_json;
pub use self::pages::{PAGES_FOLDER, is_page_name};

/// Each file's path and text. The index comes last, so that it never links to a page that is not there yet.
pub fn site(board: &Board, lang: Lang) -> Vec<(String, String)> {
    let files = [
        ("status.css", include_str!("status.css").to_owned()),
        ("status.json", format!("{:#}\n", status_json(board, lang))),
        ("alerts.atom", atom::atom(board, lang)),
        ("metrics", metrics::metrics(board)),
        ("index.html", pages::index(board, lang)),
    ];
    pages::organisations(board, lang).into_iter().chain(files.map(|(name, text)| (name.to_owned(), text))).collect()
}

fn event_name(happening: Happening) -> &'static str {
    if happening == Happening::Opened { "opened" } else { "closed" }
}
