//! The filters that the log and the retractions share.

use leptos::prelude::*;
use ori_engine::query::{Filter, OrganisationsQuery};
use ori_feed::{Op, Reason};
use ori_page_logic::Param;
use ori_text::day_bounds;

use super::organisations::name_of;
use crate::query::open_feed;
use crate::state::{state, t};
use crate::widgets::{RouteSelect, fold};

/// The filter that the route and the id box ask for.
pub fn current_filter() -> Memo<Filter> {
    let (router, id) = (state().router, open_feed().id_filter);
    Memo::new(move |_| {
        let route = router.route();
        Filter {
            organisation: route.get(Param::Organisation).map(str::to_ascii_lowercase),
            resource_type: route.owned(Param::Type),
            op: route.get(Param::Op).and_then(Op::from_name),
            reason: route.get(Param::Reason).and_then(Reason::from_name),
            id: Some(id.get()).filter(|id| !id.trim().is_empty()),
            stored_from: route.get(Param::From).and_then(day_bounds).map(|(start, _)| start),
            stored_until: route.get(Param::To).and_then(day_bounds).map(|(_, end)| end),
            with_problems: route.get(Param::Problems).is_some(),
            rule: route.owned(Param::Rule),
        }
    })
}

/// Shown only where there is something to choose.
#[component]
pub fn OrganisationFilter() -> impl IntoView {
    let answer = open_feed().ask(|| OrganisationsQuery);
    let options = Memo::new(move |_| {
        let rows = answer.get().and_then(Result::ok).unwrap_or_default();
        let held = rows.iter().filter(|row| row.holdings.is_some()).map(|row| &row.organisation);
        let mut options: Vec<_> =
            held.map(|organisation| (organisation.code.clone(), name_of(organisation).to_owned())).collect();
        options.sort_by_cached_key(|(_, name)| fold(name));
        options
    });
    view! {
        <Show when=move || { options.read().len() > 1 }>
            <RouteSelect param=Param::Organisation label=t().organisation() options />
        </Show>
    }
}

pub fn op_filter(ops: &[Op]) -> AnyView {
    let options: Vec<_> =
        ops.iter().map(|op| (op.name().to_owned(), format!("{} ({})", t().op(*op), op.name()))).collect();
    view! { <RouteSelect param=Param::Op label=t().operation() options /> }.into_any()
}

pub fn reason_filter() -> AnyView {
    let options: Vec<_> = Reason::ALL.iter().map(|reason| (reason.name().to_owned(), t().reason(*reason))).collect();
    view! { <RouteSelect param=Param::Reason label=t().reason_label() options /> }.into_any()
}

/// How many rows pass, and a way to see them all again.
#[component]
pub fn FilterSummary(filter: Memo<Filter>, #[prop(into)] words: Signal<Option<String>>) -> impl IntoView {
    let (router, id) = (state().router, open_feed().id_filter);
    let clear = move |_| {
        id.set(String::new());
        router.replace(router.current().for_tab(router.current().tab()));
    };
    view! {
        <p class="filter-summary">
            <strong>{words}</strong>
            <Show when=move || filter.get() != Filter::default()>
                <button type="button" class="link" on:click=clear>{t().clear_filters()}</button>
            </Show>
        </p>
    }
}
