//! The first steps for someone who connects a system of their own, with this feed's addresses and cursor.

use leptos::prelude::*;
use ori_engine::query::{Exported, List};
use ori_feed::Service;

use super::super::filters::chosen_only;
use crate::open_feed::open_feed;
use crate::state::t;
use crate::widgets::{copyable, list_export, outside_link};

pub fn start_here(service: &Service, ([snapshot, history], onward): ([String; 2], Option<String>)) -> AnyView {
    let first = if service.capabilities().has_schema { t().start_snapshot() } else { t().start_snapshot_national() };
    let open = open_feed();
    let download = list_export(t().download_resources(), t().published(), move || {
        List::Records(Exported::Live, chosen_only(open))
    });
    let stream = service
        .stream_url
        .as_deref()
        .map(|address| view! { <li><p>{t().start_stream()} " " {outside_link(address)}</p></li> });
    view! {
        <section class="start-here">
            <h2>{t().start_here()}</h2>
            <ol>
                <li>
                    <p>{first}</p>{copyable(t().snapshot(), snapshot)}
                    <p>{t().start_history()}</p>{copyable(t().history(), history)}
                </li>
                <li><p>{t().start_onward()}</p>{onward.map(|command| copyable(t().cursor(), command))} {download}</li>
                <li><p>{t().start_obey()}</p></li>
                {stream}
            </ol>
        </section>
    }
    .into_any()
}
