//! The organisations of a feed at a glance: those in trouble, and the totals by state and by source.

use leptos::prelude::*;
use ori_engine::query::{OrganisationRow, OrganisationsQuery};
use ori_feed::{Order, Role};
use ori_page_logic::{Param, SourceTotal, Tab, state_name, totals_by_source, totals_by_state};

use super::super::organisations::link_to_page;
use crate::open_feed::open_feed;
use crate::state::{state, t};
use crate::widgets::{Tone, answer_state, state_badge};

/// Of a longer list only those in trouble are named, and no more than this.
const MOST_NAMED: usize = 8;
const MOST_SOURCES: usize = 8;

#[component]
pub fn Totals() -> impl IntoView {
    let open = open_feed();
    let (answer, role) = (open.ask_at_rest(|| OrganisationsQuery), open.watch(|status| status.role));
    let totals = move || {
        let mut rows = answer.get()?.ok()?;
        rows.order_by_key(OrganisationRow::state);
        Some(view! {
            <div class="columns">
                <section><h2>{t().is_it_current()}</h2>{by_state(&rows)} {named(&rows, role.get())}</section>
                <section><h2 id="by-source">{t().by_source()}</h2>{by_source(totals_by_source(&rows, role.get(), t()))}</section>
            </div>
        })
    };
    view! { {answer_state(answer)} {totals} }
}

fn list_link(param: Param, value: &str) -> String {
    state().router.current().for_tab(Tab::Organisations).with(param, value).href()
}

fn by_state(rows: &[OrganisationRow]) -> AnyView {
    let total = |(state, count)| {
        view! {
            <li class=Tone::of_state(state).class()>
                <a href=list_link(Param::State, state_name(state))><strong>{t().number(count as u64)}</strong> " " {t().state(state)}</a>
            </li>
        }
    };
    view! { <ul class="totals">{totals_by_state(rows).into_iter().map(total).collect_view()}</ul> }.into_any()
}

fn named(rows: &[OrganisationRow], role: Option<Role>) -> AnyView {
    let line = |row: &OrganisationRow| {
        let since = row.organisation.updated_at.map(|at| format!("{} {}", t().current_up_to(), t().date_time(at)));
        let facts = Vec::from_iter(since.into_iter().chain([format!("{}: {}", t().route(), t().source_of(row, role))]));
        view! {
            <li>
                <a href=link_to_page(row.organisation.code.clone())>{row.organisation.name_or_code().to_owned()}</a> " " {state_badge(row.state())}
                <span class="detail">{facts.join(" · ")}</span>
            </li>
        }
    };
    let shown = rows.iter().filter(|row| rows.len() <= MOST_NAMED || row.state().is_trouble()).take(MOST_NAMED);
    view! {
        <ul class="choices named">{shown.map(line).collect_view()}</ul>
        <p><a href=list_link(Param::State, "")>{t().see_all_organisations(rows.len())}</a></p>
    }
    .into_any()
}

fn by_source(mut totals: Vec<SourceTotal>) -> AnyView {
    let rest = totals.split_off(totals.len().min(MOST_SOURCES));
    let line = |name: AnyView, organisations: usize, in_trouble: usize| {
        view! {
            <tr>
                <th scope="row">{name}</th>
                <td class="number">{t().number(organisations as u64)}</td>
                <td class="number" class:in-trouble={in_trouble > 0}>{t().number(in_trouble as u64)}</td>
            </tr>
        }
    };
    let own = |SourceTotal { source, organisations, in_trouble }| {
        let href = list_link(Param::Source, &source);
        line(view! { <a href=href>{source}</a> }.into_any(), organisations, in_trouble)
    };
    let others = (!rest.is_empty()).then(|| {
        let sum = |pick: fn(&SourceTotal) -> usize| rest.iter().map(pick).sum();
        line(t().chain_more(rest.len()).into_any(), sum(|total| total.organisations), sum(|total| total.in_trouble))
    });
    view! {
        <table class="compact" aria-labelledby="by-source">
            <thead><tr><th scope="col">{t().route()}</th><th scope="col" class="number">{t().count_label()}</th><th scope="col" class="number">{t().in_trouble()}</th></tr></thead>
            <tbody>{totals.into_iter().map(own).collect_view()} {others}</tbody>
        </table>
    }
    .into_any()
}
