//! What a returning user sees first: her own organisations, each with its verdict and its last meeting.

use leptos::prelude::*;
use ori_engine::query::{AttentionQuery, NearestMeetingsQuery};
use ori_engine::{CopyId, Status};
use ori_feed::Order;
use ori_page_logic::{Param, Route, Tab};

use crate::notes;
use crate::query::LiveCopy;
use crate::seen::SeenNote;
use crate::state::{clock, state, t};
use crate::views::feed::{UNSEEN_PERIOD, is_unread};
use crate::widgets::{breaking_at_dots, host_of, verdict_words};

/// The others are in the list of feeds.
const MOST_CARDS: usize = 6;

/// A copy, and the organisation within it that the user chose.
type Own = (CopyId, Option<String>);

pub(super) fn may_leak(status: &Status) -> bool {
    status.has_leak() || status.open_cases > 0 || status.flagged_documents > 0
}

/// What the user has opened, what needs attention first.
pub fn own_copies() -> Memo<Vec<Own>> {
    let feeds = state().feeds;
    Memo::new(move |_| {
        let feeds = feeds.read();
        // An organisation that cannot be read is hers all the same.
        let was_opened =
            |status: &&Status| !is_unread(status) || (status.organisation.is_some() && status.failure().is_some());
        let statuses = feeds.values().map(|feed| &feed.status).filter(was_opened);
        let mut own = Vec::from_iter(statuses.filter(|status| status.made_for.is_none() && !status.is_directory));
        own.order_by_key(|status| (!may_leak(status), status.failure().is_none() && status.stale == 0, &status.name));
        let cards = |status: &Status| {
            let choices = notes::choices(&status.id);
            // The leak may be of one that she has not chosen.
            let whole = (choices.is_empty() || may_leak(status)).then_some(None);
            Vec::from_iter(choices.into_iter().map(Some).chain(whole).map(|chosen| (status.id.clone(), chosen)))
        };
        own.into_iter().flat_map(cards).take(MOST_CARDS).collect()
    })
}

#[component]
pub fn OwnOrganisations(copies: Memo<Vec<Own>>) -> impl IntoView {
    view! { <div class="cards own"><For each=move || copies.get() key=Clone::clone children=card /></div> }
}

fn card((id, chosen): Own) -> Option<AnyView> {
    let feed = state().feeds.read_untracked().get(&id)?.clone();
    let route = state().router.current().for_feed(&feed.status.service_url, feed.status.organisation.as_deref());
    let route = route.for_organisation(chosen.as_deref().unwrap_or_default());
    let (host, href, chosen) = (host_of(&feed.status.service_url), route.href(), Signal::stored(chosen));

    let copy = LiveCopy::follow(feed);
    let answer = copy.ask_at_rest(move || AttentionQuery { organisation: chosen.get() });
    let attention = Memo::new(move |_| answer.get()?.ok());
    let sole = Memo::new(move |_| Some(attention.get()?.sole?.0.name_or_code().to_owned()));
    let name = move || sole.get().unwrap_or_else(|| copy.feed.read().status.name.clone());
    let verdict = Memo::new(move |_| verdict_words(attention.read().as_ref(), &copy.feed.read().status));
    let card = view! {
        <section class="card">
            <h2><a href=href>{move || breaking_at_dots(&name())}</a></h2>
            <p class="detail">{move || sole.read().is_some().then(|| t().via(host.as_str()))}</p>
            <p class=move || format!("signed {}", verdict.read().0.class())>{move || verdict.get().1}</p>
            <Show when=move || sole.read().is_some() && copy.is_complete.get()>{shortcuts(copy, chosen, route.clone())}</Show>
        </section>
    };
    Some(card.into_any())
}

fn shortcuts(copy: LiveCopy, chosen: Signal<Option<String>>, route: Route) -> AnyView {
    let now = clock();
    let nearest = copy.ask_at_rest(move || NearestMeetingsQuery { organisation: chosen.get(), now });
    let unseen = copy.unseen_changes(SeenNote::follow(&copy.id()).seen, chosen);
    let changes = route.clone().for_tab(Tab::Changes).with(Param::Since, UNSEEN_PERIOD).href();
    let last = move || {
        let (item, _) = nearest.get()?.ok()?.last?;
        let href = route.clone().for_meeting(&item.key).href();
        Some(
            view! { <p><span class="detail">{t().last_meeting()}</span><br /><a class="address" href=href>{t().dated_title(&item)}</a></p> },
        )
    };
    let new = move || {
        let count = Some(unseen.get()?.iter().sum::<u32>()).filter(|count| *count > 0)?;
        Some(view! { <p><a href=changes.clone()>{t().unseen_count(count)}</a></p> })
    };
    view! { <div class="onward">{last} {new}</div> }.into_any()
}
