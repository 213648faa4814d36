//! The latest alerts as an Atom feed (RFC 4287).

use maud::html;
use ori_engine::check::printable;
use ori_engine::watch::Board;
use ori_text::{Lang, rfc3339};

use super::event_name;
use super::pages::page_of;
use crate::PRODUCT;

pub(super) fn atom(board: &Board, lang: Lang) -> String {
    let id = format!("urn:ori-inspector:watch:{:016x}", board.watch_id);
    let moment = |at| rfc3339(at).unwrap_or_default();
    let feed = html! {
        feed xmlns="http://www.w3.org/2005/Atom" xml:lang=(lang.tag()) {
            id { (id) }
            title { (lang.board_title()) }
            updated { (moment(board.made_at)) }
            author { name { (PRODUCT) } }
            link rel="self" href="alerts.atom" {}
            link href="index.html" {}
            @for event in &board.events {
                entry {
                    id { (id) ":" (event.id) }
                    title { (lang.public_alert(event)) }
                    updated { (moment(event.at)) }
                    link href=(page_of(board, event).unwrap_or_else(|| "index.html".into())) {}
                    category term=(event.kind.name()) {}
                    category term=(event_name(event.happening)) {}
                    content type="text" { (lang.public_alert(event)) " " (lang.report_feed()) ": " (printable(&event.feed_url)) }
                }
            }
        }
    };
    format!("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n{}\n", feed.into_string())
}
