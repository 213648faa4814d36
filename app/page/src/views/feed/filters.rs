//! The filters that several lists share.

use leptos::prelude::*;
use ori_engine::query::{Filter, Narrowing, OrganisationsQuery, OverviewQuery};
use ori_feed::{Op, Reason};
use ori_page_logic::{Param, Tab};
use ori_text::day_bounds;

use crate::open_feed::{OpenFeed, open_feed};
use crate::state::{state, t};
use crate::widgets::{RouteDate, RouteSelect, fold};

/// The filter that the route and the id box ask for.
pub fn current_filter() -> Memo<Filter> {
    let (router, OpenFeed { id_filter: id, organisation, .. }) = (state().router, open_feed());
    Memo::new(move |_| {
        let route = router.route();
        Filter {
            organisation: organisation.get(),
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

/// All of the chosen organisation, or of the whole copy.
pub fn chosen_only(open: OpenFeed) -> Filter {
    Filter { organisation: open.organisation.get_untracked(), ..Filter::default() }
}

/// The same for lists of resources, where dates are their own.
pub fn current_narrowing() -> Memo<Narrowing> {
    let (router, filter) = (state().router, current_filter());
    Memo::new(move |_| {
        let Filter { organisation, resource_type, stored_from: from, stored_until: until, .. } = filter.get();
        let gremium = router.route().get(Param::Gremium).and_then(|id| id.parse().ok());
        Narrowing { organisation, resource_type, gremium, from, until }
    })
}

/// Shown only where there is something to choose.
#[component]
pub fn OrganisationFilter() -> impl IntoView {
    let answer = open_feed().ask_at_rest(|| OrganisationsQuery);
    let options = Memo::new(move |_| {
        let rows = answer.get().and_then(Result::ok).unwrap_or_default();
        let held = rows.iter().filter(|row| row.holdings.is_some()).map(|row| &row.organisation);
        let mut options: Vec<_> =
            held.map(|organisation| (organisation.code.clone(), organisation.name_or_code().to_owned())).collect();
        options.sort_by_cached_key(|(_, name)| fold(name));
        options
    });
    view! {
        <Show when=move || { options.read().len() > 1 }>
            <RouteSelect param=Param::Organisation label=t().organisation() options />
        </Show>
    }
}

#[component]
pub fn TypeFilter() -> impl IntoView {
    let overview = open_feed().ask(OverviewQuery::default);
    let options = Memo::new(move |_| {
        let types = overview.get().and_then(Result::ok).map(|overview| overview.live_by_type).unwrap_or_default();
        types.into_iter().map(|(name, _)| (name.clone(), t().resource_type(&name))).collect::<Vec<_>>()
    });
    view! { <RouteSelect param=Param::Type label=t().type_label() options /> }
}

#[component]
pub fn PeriodFilter() -> impl IntoView {
    view! { <RouteDate param=Param::From label=t().from_date() /><RouteDate param=Param::To label=t().to_date() /> }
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
pub fn FilterSummary(#[prop(into)] words: Signal<Option<String>>) -> impl IntoView {
    let (router, id) = (state().router, open_feed().id_filter);
    let clear = move |_| {
        id.set(String::new());
        router.replace(router.current().without_filters());
    };
    view! {
        <p class="filter-summary">
            <strong aria-live=(router.current().tab() == Tab::Search).then_some("polite")>{words}</strong>
            <Show when=move || router.route().has_filters() || !id.read().trim().is_empty()>
                <button type="button" class="link" on:click=clear>{t().clear_filters()}</button>
            </Show>
        </p>
    }
}

/// `unfiltered` is said only of a feed that was read to its end.
pub fn skip_empty(total: Memo<Option<u32>>, narrowing: Memo<Narrowing>, unfiltered: String) -> AnyView {
    let is_complete = open_feed().is_complete;
    let words = move || match narrowing.get() {
        _ if total.get() != Some(0) => None,
        Narrowing { from: Some(from), until: Some(until), .. } if until <= from => Some(t().period_reversed()),
        narrowing if narrowing != Narrowing::default() => Some(t().nothing_matches()),
        _ => is_complete.get().then(|| unfiltered.clone()),
    };
    (move || words().map(|words| view! { <p class="empty">{words}</p> })).into_any()
}

/// On a phone the fields are folded away unless one is in use, so that the list starts on the first screen.
#[component]
pub fn Filters(children: Children) -> impl IntoView {
    let is_open = RwSignal::new(state().router.current().has_filters());
    view! {
        <div class="filters" class:folded=move || !is_open.get()>
            <button type="button" class="small unfold" aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.set(!is_open.get())>
                {t().filters()}
            </button>
            {children()}
        </div>
    }
}
