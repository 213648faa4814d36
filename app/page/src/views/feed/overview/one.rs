//! What an organisation's own page adds: how current it is, its nearest meetings, and what is new.

use leptos::prelude::*;
use ori_engine::query::{Completeness, Item, NearestMeetingsQuery, OrganisationState, OrganisationsQuery, Since};
use ori_page_logic::{Param, Tab};

use super::super::changes::UNSEEN_PERIOD;
use crate::open_feed::open_feed;
use crate::state::{clock, state, t};
use crate::widgets::{answer_state, fact, item_link, parts_summary, successor_link};

#[component]
pub fn Freshness() -> impl IntoView {
    let open = open_feed();
    let (answer, role) = (open.ask_at_rest(|| OrganisationsQuery), open.watch(|status| status.role));
    move || {
        let (sole, _) = open.attention.get()?.sole?;
        let row = answer.get()?.ok()?.into_iter().find(|row| row.organisation.code == sole.code)?;
        Some(
            view! { <p class="intro freshness">{t().freshness_facts(&row, role.get())} " " {successor_link(&sole)}</p> },
        )
    }
}

#[component]
pub fn OwnCards() -> impl IntoView {
    let (open, now) = (open_feed(), clock());
    let answer = open.ask_at_rest(move || NearestMeetingsQuery { organisation: open.organisation.get(), now });
    let (nearest, is_sound) = (open.once_read(answer), is_sound());
    let otherwise = move |words: String| if is_sound.get() { words } else { t().not_known_in_trouble() };
    view! {
        <section class="card">
            <h2>{t().last_meeting()}</h2>
            {answer_state(answer)}
            {move || nearest.get().map(|nearest| meeting(nearest.last, otherwise(t().no_last_meeting())))}
        </section>
        <section class="card">
            <h2>{t().next_meeting()}</h2>
            {move || nearest.get().map(|nearest| meeting(nearest.next, otherwise(t().no_next_meeting())))}
        </section>
        <Unseen />
    }
}

/// Whether what the copy lacks can be taken not to exist.
fn is_sound() -> Memo<bool> {
    let open = open_feed();
    let is_arriving =
        move || open.attention.read().as_ref().is_some_and(|said| said.count(OrganisationState::is_trouble) == 0);
    Memo::new(move |_| is_arriving() && open.feed.read().status.copy_verdict().is_complete())
}

fn meeting(meeting: Option<(Item, Completeness)>, otherwise: String) -> AnyView {
    let Some((item, parts)) = meeting else { return view! { <p class="absent">{otherwise}</p> }.into_any() };
    view! {
        <p class="headline address">{item_link(&item, t().item_title(&item))}</p>
        <p>{item.when.map(|when| t().weekday_and_time(when))}</p>
        <p class="detail">{parts_summary(parts, open_feed().is_complete)}</p>
    }
    .into_any()
}

#[component]
fn Unseen() -> impl IntoView {
    let open = open_feed();
    let totals = open.unseen_changes(open.seen_note.seen, open.organisation.into());
    let is_known = is_sound();
    let headline = move || match totals.get().map(|totals| totals.iter().sum::<u32>()) {
        Some(0) if is_known.get() => t().nothing_new(),
        None => t().not_yet_known(),
        Some(0) => t().nothing_arrived(),
        Some(count) => t().unseen_count(count),
    };
    let since = move || match open.seen_note.seen.read().unseen(open.organisation.get()).since {
        Since::Published(at) => t().since_first_opened(t().date_time(at)),
        Since::Seen(at) => t().since_last_look(t().date_time(at)),
    };
    let groups = move || {
        let counts = [t().change_new(), t().op_edit(), t().presence_retracted()].into_iter().zip(totals.get()?);
        Some(counts.filter(|(_, count)| *count > 0).map(|(name, count)| fact(name, t().number(count))).collect_view())
    };
    let href = state().router.link(move |route| {
        let has_unseen = totals.get().is_some_and(|totals| totals != [0; 3]);
        route.for_tab(Tab::Changes).with(Param::Since, if has_unseen { UNSEEN_PERIOD } else { "" })
    });
    view! {
        <section class="card">
            <h2>{t().what_is_new()}</h2>
            <p class="headline">{headline}</p>
            <p class="detail">{since}</p>
            <dl class="tally">{groups}</dl>
            <p class="onward"><a href=href>{t().see_changes()}</a></p>
        </section>
    }
}
