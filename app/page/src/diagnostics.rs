//! The diagnostic log: what the worker asked and heard, never content. It is only in this tab's memory.

use std::cell::RefCell;
use std::collections::VecDeque;

use leptos::prelude::window;

use crate::worker;

const MAX_LINES: usize = 5_000;

thread_local! {
    static LINES: RefCell<VecDeque<String>> = RefCell::default();
}

pub fn note(line: &str) {
    let now = String::from(js_sys::Date::new_0().to_iso_string());
    LINES.with_borrow_mut(|lines| {
        if lines.len() == MAX_LINES {
            lines.pop_front();
        }
        lines.push_back(format!("{now} {line}\n"));
    });
}

pub fn text() -> String {
    let host = match worker::relay() {
        Some(relay) if relay.always => "desktop app",
        Some(_) => "site with a relay",
        None => "static site",
    };
    let browser = window().navigator().user_agent().unwrap_or_default();
    let heading = format!("ORI Inspector {}, {host}\n{browser}\n\n", env!("CARGO_PKG_VERSION"));
    LINES.with_borrow(|lines| lines.iter().fold(heading, |text, line| text + line))
}
