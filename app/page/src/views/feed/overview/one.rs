//! What an organisation's own page adds: how current it is, its nearest meetings, and what is new.

use leptos::prelude::*;
use ori_engine::query::{Completeness, Item, NearestMeetingsQuery, OrganisationsQuery, Since};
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
    let nearest = open.once_read(answer);
    view! {
        <section class="card">
            <h2>{t().last_meeting()}</h2>
            {answer_state(answer)}
            {move || nearest.get().map(|nearest| meeting(nearest.last, t().no_last_meeting()))}
        </section>
        <section class="card">
            <h2>{t().next_meeting()}</h2>
            {move || nearest.get().map(|nearest| meeting(nearest.next, t().no_next_meeting()))}
        </section>
        <Unseen />
    }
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
    let is_known = open.watch(|status| status.copy_verdict().is_complete());
    let headline = move || match totals.get().map(|totals| totals.iter().sum::<u32>()) {
        Some(0) if is_known.get() => t().nothing_new(),
        None | Some(0) => t().not_yet_known(),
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
