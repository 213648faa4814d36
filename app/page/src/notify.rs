//! Has the desktop shell show a notification. A site shows none.

use std::cell::RefCell;

use leptos::prelude::window;
use ori_engine::{CopyId, Status};
use ori_page_logic::{Alert, Alerts};

use crate::state::t;
use crate::worker;

thread_local! {
    static ALERTS: RefCell<Alerts> = RefCell::default();
}

pub fn hear(status: &Status) {
    for Alert { title, body } in ALERTS.with_borrow_mut(|alerts| alerts.hear(status, t())) {
        let Some(mut url) = worker::relay().filter(|relay| relay.always).map(|relay| relay.url) else { return };
        url.set_path("/notify");
        url.query_pairs_mut().append_pair("title", &title).append_pair("body", &body);
        let _ = window().fetch_with_str(url.as_str());
    }
}

pub fn forget(id: &CopyId) {
    ALERTS.with_borrow_mut(|alerts| alerts.forget(id));
}
