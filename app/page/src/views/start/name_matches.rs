//! The organisations that a name leads to: those in the user's feeds, and else the offer of the national aggregator.

use leptos::prelude::*;
use leptos::task::spawn_local;
use ori_engine::by_name::{Match, Matches};
use ori_messages::FindOrganisations;
use ori_page_logic::Route;

use crate::state::{State, state, t};
use crate::widgets::host_of;
use crate::worker;

/// Whoever hosts the site may put another address here.
const NATIONAL_META: &str = "ori-national";

pub fn national_address() -> String {
    worker::meta(NATIONAL_META).unwrap_or_default()
}

/// With `takes_certain`, it goes on to an organisation that leaves no doubt.
#[component]
pub fn NameMatches(#[prop(into)] name: Signal<Option<String>>, #[prop(optional)] takes_certain: bool) -> impl IntoView {
    let State { router, feeds, .. } = state();
    let (found, feed_count) = (RwSignal::new(None::<Matches>), Memo::new(move |_| feeds.read().len()));
    Effect::new(move || {
        let Some(asked) = name.get() else { return found.set(None) };
        feed_count.with(|_| ());
        spawn_local(async move {
            let matches = worker::call(FindOrganisations(asked.clone())).reply().await;
            match name.try_get_untracked() {
                Some(Some(now)) if now != asked => {}
                Some(Some(_)) if takes_certain && matches.is_certain => {
                    router.replace(router.current().for_match(&matches.all[0]))
                }
                Some(Some(_)) => found.set(Some(matches)),
                _ => {}
            }
        });
    });
    let item = move |each: &Match| {
        let entry = &each.organisation;
        let facts = [
            Some(entry.cbs_code.clone().unwrap_or_else(|| entry.code.clone())),
            entry.discontinued.then(|| t().freshness_discontinued()),
            Some(t().via(host_of(&each.service_url))),
        ];
        let successor = entry.successor.clone().and_then(|(code, name)| {
            let href = router.current().for_feed(&each.service_url, Some(&code?)).href();
            Some(view! { " · " <a href=href>{t().open_successor(name)}</a> })
        });
        view! {
            <li>
                <a href=router.current().for_match(each).href()>{entry.name_or_code().to_owned()}</a>
                <span class="detail">{Vec::from_iter(facts.into_iter().flatten()).join(" · ")} {successor}</span>
            </li>
        }
    };
    let list = move || {
        let (Matches { all, .. }, name) = (found.get()?, name.get()?);
        let offer = all.iter().all(|each| !each.is_exact).then(|| national_offer(&name, router.current()));
        Some(
            view! { <ul class="choices" aria-label=t().name_matches()>{all.iter().map(item).collect_view()} {offer}</ul> },
        )
    };
    view! { <div aria-live="polite">{list}</div> }
}

/// Nothing is asked of it before the user follows the link.
fn national_offer(name: &str, route: Route) -> AnyView {
    view! {
        <li>
            <a class="button offer" href=route.for_feed(&national_address(), Some(name)).href()>{t().search_national(name)}</a>
            <span class="detail">{t().search_national_detail()}</span>
            {worker::relay().is_none().then(|| view! { <p class="signed warning">{t().national_needs_relay()}</p> })}
        </li>
    }
    .into_any()
}
