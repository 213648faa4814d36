//! One feed: its heading, how its copy stands, and its tabs.

mod attention;
mod chain;
mod changes;
mod compare;
mod filters;
mod findings;
mod found;
mod log;
mod navigation;
mod organisations;
mod overview;
mod profile;
mod published;
mod record;
mod retractions;
mod screening;
mod search_box;
mod status_bar;
mod technical;
mod trace;
mod warnings;

use leptos::prelude::*;
use ori_engine::query::RecordRef;
use ori_messages::Feed;
use ori_page_logic::{Param, Tab};

use self::chain::ChainView;
use self::changes::ChangesView;
pub use self::changes::UNSEEN_PERIOD;
use self::compare::CompareView;
use self::findings::FindingsView;
use self::found::FoundView;
use self::log::LogView;
use self::navigation::{Navigation, tab_name};
use self::organisations::OrganisationsView;
use self::overview::OverviewView;
use self::profile::ProfileView;
use self::published::PublishedView;
use self::record::RecordView;
use self::retractions::RetractionsView;
use self::screening::ScreeningView;
use self::search_box::SearchBox;
use self::status_bar::StatusBar;
pub use self::status_bar::{activity_words, findings_words, freshness_words, is_unread};
use self::technical::TechnicalView;
use self::trace::TraceView;
use self::warnings::Warnings;
use super::{on_demand, set_title};
use crate::open_feed::{OpenFeed, open_feed};
use crate::state::{state, t};
use crate::widgets::{Tone, badge, breaking_at_dots, host_of};

#[component]
pub fn FeedView(first: Feed) -> impl IntoView {
    let (router, is_directory) = (state().router, first.status.is_directory);
    let open = OpenFeed::provide(first);
    let tab = Memo::new(move |_| {
        Some(router.route().tab()).filter(|tab| !(is_directory && tab.needs_records())).unwrap_or(Tab::Organisations)
    });
    let record = Memo::new(move |_| router.route().record().filter(|_| !is_directory));
    Effect::new(move || set_title(&[&tab_name(tab.get()), &open.title.get()]));
    Effect::watch(move || tab.get(), move |_, _, _| open.id_filter.set(String::new()), false);

    let content = move || match (record.get(), tab.get()) {
        (Some(record), _) => on_demand(|views| (views.record)(record)),
        (None, Tab::Overview) => view! { <OverviewView /> }.into_any(),
        (None, tab) => on_demand(|views| (views.tab)(tab)),
    };
    view! {
        <header class="feed-head"><Heading /><StatusBar /></header>
        <Warnings />
        <div class="feed-tools"><SearchBox is_directory /><Navigation tab is_directory /></div>
        <div id="view" tabindex="-1">{content}</div>
    }
}

pub fn tab_view(tab: Tab) -> AnyView {
    match tab {
        Tab::Overview => view! { <OverviewView /> }.into_any(),
        Tab::Published => view! { <PublishedView /> }.into_any(),
        Tab::Changes => view! { <ChangesView /> }.into_any(),
        Tab::Feed => view! { <TechnicalView /> }.into_any(),
        Tab::Profile => view! { <ProfileView /> }.into_any(),
        Tab::Search => view! { <FoundView /> }.into_any(),
        Tab::Organisations => view! { <OrganisationsView /> }.into_any(),
        Tab::Log => view! { <LogView /> }.into_any(),
        Tab::Retractions => view! { <RetractionsView /> }.into_any(),
        Tab::Trace => view! { <TraceView /> }.into_any(),
        Tab::Screening => view! { <ScreeningView /> }.into_any(),
        Tab::Compare => view! { <CompareView /> }.into_any(),
        Tab::Chain => view! { <ChainView /> }.into_any(),
        Tab::Findings => view! { <FindingsView /> }.into_any(),
    }
}

pub fn record_view(record: RecordRef) -> AnyView {
    view! { <RecordView record /> }.into_any()
}

#[component]
fn Heading() -> impl IntoView {
    let (open, router) = (open_feed(), state().router);
    let feed = open.feed.get_untracked();
    let (host, badges) = (host_of(&feed.status.service_url), feed_badges(&feed));
    let whole_feed = feed.status.organisation.is_some().then(|| {
        view! { <a href=router.link(|route| route.for_tab(Tab::Organisations).with(Param::Only, ""))>{t().open_whole_feed()}</a> }
    });
    let all_organisations = move || {
        let href = router.link(|route| route.with(Param::Organisation, "").with(Param::Page, ""));
        open.organisation.read().is_some().then(|| view! { <a href=href>{t().all_organisations()}</a> })
    };
    view! {
        <div>
            <h1>{move || breaking_at_dots(&open.title.get())}</h1>
            <p class="detail">{move || (host != open.title.get()).then(|| format!("{host} "))} {badges} " " {whole_feed} {all_organisations}</p>
        </div>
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
