//! The service document, readable and raw.

use leptos::prelude::*;
use ori_feed::{Millis, Role, Service};

use crate::state::t;
use crate::widgets::{copyable, fact, moment, not_given, outside_link, problem_list};

pub fn service_section(service: Service, read_at: Signal<Option<Millis>>) -> AnyView {
    let link = |address: &Option<String>| address.as_deref().map_or_else(not_given, outside_link);
    let role = match service.role {
        Some(Role::Bronhouder) => t().role_bronhouder_detail(),
        Some(Role::Aggregator) => t().role_aggregator_detail(),
        None => t().role_unknown(),
    };
    let types: Vec<String> = service.resource_types.iter().map(|name| t().resource_type(name)).collect();
    let facts = vec![
        fact(t().role_label(), role),
        fact(t().organisations(), t().number(service.organisations.len() as u64)),
        fact(t().types(), if types.is_empty() { not_given() } else { types.join(", ").into_any() }),
        fact(t().history(), history_words(&service)),
        fact(t().retention(), service.retention.clone().map_or_else(not_given, IntoAny::into_any)),
        fact(t().licence(), link(&service.licence)),
        fact(t().contact(), link(&service.contact)),
        fact(t().service_document(), outside_link(service.url.as_str())),
        fact(t().feed(), outside_link(service.feed_url.as_str())),
        fact(t().snapshot(), outside_link(service.snapshot_url.as_str())),
        fact(t().stream(), link(&service.stream_url)),
        fact(t().read_at(), move || moment(read_at.get())),
    ];
    let problems = problem_list(t().service_problems(), &service.problems);
    view! {
        <section>
            <h2>{t().about_feed()}</h2>
            {problems}
            <dl class="facts">{facts}</dl>
            <details><summary>{t().service_raw()}</summary>{copyable(t().service_raw(), service.text)}</details>
        </section>
    }
    .into_any()
}

pub fn history_words(service: &Service) -> String {
    match &service.history_from {
        Some(date) => t().history_from(t().published_date(date)),
        None if service.has_limited_history() => t().history_limited(),
        None => t().history_whole(),
    }
}
