//! Profile: whether a feed is worth building on, and how to begin.

mod fields;
mod months;
mod organisations;
mod start_here;

use leptos::prelude::*;
use ori_engine::query::{Month, OverviewQuery, Profile, ProfileQuery, month_of};
use ori_feed::{Service, When};
use ori_report::lists;

use self::fields::Fields;
use self::months::by_month;
use self::organisations::ByOrganisation;
use self::start_here::start_here;
use super::filters::{Filters, OrganisationFilter, TypeFilter, current_narrowing};
use super::technical::history_words;
use super::warnings::Coverage;
use crate::open_feed::open_feed;
use crate::state::{clock, t};
use crate::widgets::{answer_state, fact, not_given, outside_link, table_export};

#[component]
pub fn ProfileView() -> impl IntoView {
    let (open, narrowing) = (open_feed(), current_narrowing());
    let (answer, overview) = (open.ask(move || ProfileQuery(narrowing.get())), open.ask(OverviewQuery::default));
    let profile = open.once_read(answer);
    let service = Memo::new(move |_| Some(overview.get()?.ok()?.service));
    let is_complete = open.is_complete;
    // What has not been read yet is no silence.
    let now = Signal::derive(move || When::at(clock()).map(month_of).filter(|_| is_complete.get()));
    let with_service = move |part: fn(&Profile, &Service) -> AnyView| {
        move || Some(part(profile.read().as_ref()?, service.read().as_ref()?))
    };
    let commands = Memo::new(move |_| {
        let profile = profile.get()?;
        Some(([profile.snapshot_command, profile.history_command], profile.onward_command))
    });
    let counts = move || Some((open.name(), lists::months(&profile.get_untracked()?, now.get_untracked()?, t())));
    view! {
        <Coverage />
        <Filters><OrganisationFilter /><TypeFilter /></Filters>
        {answer_state(answer)}
        <div class="columns">
            <section><h2>{t().in_brief()}</h2>{with_service(in_brief)}</section>
            <section><h2 id="by-type">{t().by_type()}</h2>{move || profile.read().as_ref().map(|profile| by_type(&profile.types))}</section>
        </div>
        <section>
            <div class="list-bar"><h2 id="by-month">{t().by_month()}</h2>{table_export(t().download_counts(), t().by_month(), is_complete, counts)}</div>
            <p class="intro">{t().by_month_detail()}</p>
            {move || profile.read().as_ref().map(|profile| by_month(&profile.calendar, now.get()))}
        </section>
        <ByOrganisation profile now />
        <Fields narrowing />
        {move || Some(start_here(service.read().as_ref()?, commands.get()?))}
    }
}

fn months_words(first: Month, last: Month) -> String {
    if first == last { t().month(first) } else { t().from_to(t().month(first), t().month(last)) }
}

fn in_brief(profile: &Profile, service: &Service) -> AnyView {
    let dated = profile.calendar.reach().map(|reach| months_words(*reach.start(), *reach.end()));
    let stored = profile.stored.map(|(first, last)| t().from_to(t().date(first), t().date(last)));
    let facts = [
        fact(t().live_resources(), t().things_count(profile.calendar.total())),
        fact(t().reach_dates(), dated.unwrap_or_else(|| t().unknown())),
        fact(t().reach_stored(), stored.unwrap_or_else(|| t().unknown())),
        fact(t().history(), history_words(service)),
        fact(t().licence(), service.licence.as_deref().map_or_else(not_given, outside_link)),
    ];
    view! { <dl class="facts">{facts}</dl> }.into_any()
}

fn by_type(types: &[(String, u32)]) -> AnyView {
    let most = types.first().map_or(0, |(_, count)| *count);
    let row = |(name, count): &(String, u32)| {
        view! { <tr><th scope="row">{t().resource_type(name)}</th><td class="number">{t().number(*count)}</td><td class="share">{bar(*count, most)}</td></tr> }
    };
    view! { <table class="compact" aria-labelledby="by-type"><tbody>{types.iter().map(row).collect_view()}</tbody></table> }.into_any()
}

/// It stands beside its figure, so a screen reader can do without it.
fn bar(part: u32, whole: u32) -> AnyView {
    view! { <span class="share-bar" aria-hidden="true"><span style:width=percentage(part, whole)></span></span> }
        .into_any()
}

/// A little stays visible beside nothing.
fn percentage(part: u32, whole: u32) -> String {
    let exact = f64::from(part) / f64::from(whole.max(1)) * 100.0;
    format!("{:.1}%", if part == 0 { 0.0 } else { exact.max(2.0) })
}
