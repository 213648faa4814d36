//! One feed: its heading, how its copy stands, and its tabs.

mod chain;
mod changes;
mod compare;
mod filters;
mod findings;
mod found;
mod leaks;
mod log;
mod organisations;
mod overview;
mod profile;
mod published;
mod record;
mod retractions;
mod search_box;
mod status_bar;
mod trace;
mod warnings;

use leptos::prelude::*;
use ori_messages::Feed;
use ori_page_logic::{Param, Tab};

use self::chain::ChainView;
use self::changes::ChangesView;
use self::compare::CompareView;
use self::findings::FindingsView;
use self::found::FoundView;
use self::log::LogView;
use self::organisations::OrganisationsView;
use self::overview::OverviewView;
use self::profile::ProfileView;
use self::published::PublishedView;
use self::record::RecordView;
use self::retractions::RetractionsView;
use self::search_box::SearchBox;
use self::status_bar::StatusBar;
pub use self::status_bar::{activity_words, findings_words, freshness_words, is_unread};
use self::trace::TraceView;
use self::warnings::Warnings;
use super::set_title;
use crate::query::OpenFeed;
use crate::state::{State, state, t};
use crate::widgets::{Tone, badge, breaking_at_dots, host_of};

#[component]
pub fn FeedView(first: Feed) -> impl IntoView {
    let State { feeds, router, .. } = state();
    let (host, badges) = (host_of(&first.status.service_url), feed_badges(&first));
    let (is_narrowed, is_directory) = (first.status.organisation.is_some(), first.status.is_directory);
    let open = OpenFeed::provide(Memo::new(move |_| feeds.read().get(&first.status.id).unwrap_or(&first).clone()));
    let name = open.watch(|status| status.name.clone());

    let tabs: &'static [Tab] =
        if is_directory { &[Tab::Overview, Tab::Organisations, Tab::Findings, Tab::Chain] } else { &Tab::LINKED };
    let tab = Memo::new(move |_| {
        Some(router.route().tab()).filter(|tab| !is_directory || tabs.contains(tab)).unwrap_or(Tab::Organisations)
    });
    let record = Memo::new(move |_| router.route().record().filter(|_| !is_directory));
    Effect::new(move || set_title(&[&tab_name(tab.get()), &name.get()]));
    Effect::watch(move || tab.get(), move |_, _, _| open.id_filter.set(String::new()), false);

    let tab_link = move |this: &Tab| {
        let this = *this;
        let current = move || (tab.get() == this).then_some("page");
        view! { <a href=router.link(move |route| route.for_tab(this)) aria-current=current>{tab_name(this)}</a> }
    };
    let content = move || match (record.get(), tab.get()) {
        (Some(record), _) => view! { <RecordView record /> }.into_any(),
        (None, Tab::Overview) => view! { <OverviewView /> }.into_any(),
        (None, Tab::Published) => view! { <PublishedView /> }.into_any(),
        (None, Tab::Changes) => view! { <ChangesView /> }.into_any(),
        (None, Tab::Profile) => view! { <ProfileView /> }.into_any(),
        (None, Tab::Search) => view! { <FoundView /> }.into_any(),
        (None, Tab::Organisations) => view! { <OrganisationsView /> }.into_any(),
        (None, Tab::Log) => view! { <LogView /> }.into_any(),
        (None, Tab::Retractions) => view! { <RetractionsView /> }.into_any(),
        (None, Tab::Trace) => view! { <TraceView /> }.into_any(),
        (None, Tab::Compare) => view! { <CompareView /> }.into_any(),
        (None, Tab::Chain) => view! { <ChainView /> }.into_any(),
        (None, Tab::Findings) => view! { <FindingsView /> }.into_any(),
    };
    let whole_feed = router.link(|route| route.for_tab(Tab::Organisations).with(Param::Only, ""));
    view! {
        <header class="feed-head">
            <div>
                <h1>{move || breaking_at_dots(&name.get())}</h1>
                <p class="detail">
                    {move || (host != name.get()).then(|| format!("{host} "))} {badges} " "
                    {is_narrowed.then(|| view! { <a href=whole_feed>{t().open_whole_feed()}</a> })}
                </p>
            </div>
            <StatusBar />
        </header>
        <Warnings />
        <SearchBox is_directory />
        <nav class="tabs" aria-label=t().views_of_feed()>{tabs.iter().map(tab_link).collect_view()}</nav>
        <div id="view" tabindex="-1">{content}</div>
    }
}

fn tab_name(tab: Tab) -> String {
    match tab {
        Tab::Overview => t().overview(),
        Tab::Published => t().published(),
        Tab::Changes => t().changes(),
        Tab::Profile => t().profile(),
        Tab::Search => t().find(),
        Tab::Organisations => t().organisations(),
        Tab::Log => t().log(),
        Tab::Retractions => t().retractions(),
        Tab::Trace => t().trace(),
        Tab::Findings => t().findings(),
        Tab::Compare => t().compare(),
        Tab::Chain => t().chain(),
    }
}

pub fn feed_badges(feed: &Feed) -> AnyView {
    view! {
        {badge(Tone::Plain, t().role(feed.status.role))} " "
        {feed.status.organisation.is_some().then(|| badge(Tone::Plain, t().one_organisation()))} " "
        {feed.is_example.then(|| view! { <span class="badge fictional">{t().fictional()}</span> })}
    }
    .into_any()
}
