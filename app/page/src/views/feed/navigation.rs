//! The groups of views, and the views of the open group, with a count where something needs attention.

use leptos::prelude::*;
use ori_engine::case::Stage;
use ori_engine::query::OrganisationState;
use ori_page_logic::{Tab, TabGroup};

use crate::open_feed::open_feed;
use crate::state::{state, t};
use crate::widgets::Tone;

/// A number, its tone and what it counts.
type Count = Option<(u64, Tone, String)>;

#[component]
pub fn Navigation(tab: Memo<Tab>, is_directory: bool) -> impl IntoView {
    let (open, router, unseen) = (open_feed(), state().router, RwSignal::new(0));
    let tabs_of = move |group: TabGroup| {
        Vec::from_iter(group.tabs().iter().copied().filter(|tab| !(is_directory && tab.needs_records())))
    };
    let link = move |to: Tab, caption: String, counted: Vec<Tab>, current: Signal<Option<&'static str>>| {
        let count = Memo::new(move |_| {
            let counts = counted.iter().filter_map(|tab| count_of(*tab, unseen.get()));
            counts.reduce(|(number, tone, words), next| {
                (number + next.0, if next.1 == Tone::Bad { Tone::Bad } else { tone }, format!("{words}; {}", next.2))
            })
        });
        let badge = move || {
            count.get().map(|(number, tone, _)| view! { <span class=format!("count {}", tone.class()) aria-hidden="true">{t().number(number)}</span> })
        };
        view! {
            <a href=router.link(move |route| route.for_tab(to)) aria-current=current title=move || count.get().map(|(.., words)| words)>{caption}{badge}</a>
        }
    };
    let group = Memo::new(move |_| tab.get().group());
    let group_link = |this: TabGroup| {
        let (tabs, current) = (tabs_of(this), Signal::derive(move || (group.get() == Some(this)).then_some("true")));
        Some(link(*tabs.first()?, group_name(this), tabs, current))
    };
    let tab_links = move || {
        let tabs = Some(tabs_of(group.get()?)).filter(|tabs| tabs.len() > 1)?;
        let tab_link = |this: Tab| {
            link(this, tab_name(this), vec![this], Signal::derive(move || (tab.get() == this).then_some("page")))
        };
        Some(view! { <div class="subtabs">{tabs.into_iter().map(tab_link).collect_view()}</div> })
    };
    view! {
        <nav aria-label=t().views_of_feed()>
            <div class="tabs">{TabGroup::ALL.map(group_link)}</div>
            {tab_links}
        </nav>
        <Show when=move || open.is_about_one.get() == Some(true) && open.is_complete.get() && !is_directory><CountUnseen unseen /></Show>
    }
}

/// Not for a feed of many organisations, whose index is too costly to load for a count.
#[component]
fn CountUnseen(unseen: RwSignal<u32>) -> impl IntoView {
    let open = open_feed();
    let totals = open.unseen_changes(open.seen_note.seen, open.organisation.into());
    Effect::new(move || unseen.set(totals.get().map_or(0, |totals| totals.iter().sum())));
    on_cleanup(move || _ = unseen.try_set(0));
}

fn count_of(tab: Tab, unseen: u32) -> Count {
    let attention = open_feed().attention.read();
    let attention = attention.as_ref()?;
    let (number, tone, words) = match tab {
        Tab::Organisations if attention.sole.is_none() => {
            let troubled = attention.count(OrganisationState::is_trouble);
            (troubled as u64, Tone::Warning, t().need_attention(troubled))
        }
        Tab::Changes => (unseen.into(), Tone::Busy, t().unseen_count(unseen)),
        Tab::Retractions => {
            (attention.open_traces.total.into(), Tone::Bad, t().leak_traces(attention.open_traces.total))
        }
        Tab::Trace => {
            // One that is still public counts under Retractions already.
            let others = attention.open_cases.iter().filter(|(_, stage)| *stage != Stage::StillThere).count();
            (others as u64, Tone::Warning, t().cases_open(others))
        }
        Tab::Screening => {
            (attention.flagged_documents as u64, Tone::Bad, t().flagged_count(attention.flagged_documents))
        }
        Tab::Findings => {
            let (gravest, _) = attention.findings.first()?;
            (attention.findings.len() as u64, Tone::of_rule(gravest), t().tally(attention.tally()))
        }
        _ => return None,
    };
    (number > 0).then_some((number, tone, words))
}

fn group_name(group: TabGroup) -> String {
    match group {
        TabGroup::Overview => t().overview(),
        TabGroup::Published => t().published(),
        TabGroup::Retracted => t().presence_retracted(),
        TabGroup::Checks => t().checks(),
        TabGroup::Technical => t().technical(),
    }
}

pub fn tab_name(tab: Tab) -> String {
    match tab {
        Tab::Overview => t().summary(),
        Tab::Organisations => t().organisations(),
        Tab::Published => t().meetings_and_documents(),
        Tab::Changes => t().changes(),
        Tab::Retractions => t().retractions(),
        Tab::Trace => t().trace(),
        Tab::Findings => t().findings(),
        Tab::Screening => t().screening(),
        Tab::Compare => t().compare(),
        Tab::Feed => t().feed(),
        Tab::Profile => t().profile(),
        Tab::Log => t().log(),
        Tab::Chain => t().chain(),
        Tab::Search => t().find(),
    }
}
