//! One meeting: whether it is whole, and its agenda as it would be printed.

use leptos::prelude::*;
use ori_engine::query::{Completeness, DocumentScope, Meeting, MeetingPart, MeetingQuery, Presence, ScreeningQuery};
use ori_engine::screen::State;
use ori_feed::{AGENDA_ITEM, Key, Listing, MEETING};
use ori_page_logic::{Param, Tab};
use ori_report::lists;

use crate::open_feed::open_feed;
use crate::state::{state, t};
use crate::views::feed::warnings::Coverage;
use crate::widgets::{
    Tone, answer_state, badge, item_link, presence_badge, screening_badge, source_link, table_export, trace_link,
};

/// The meeting's documents that need a look.
#[derive(Clone, Copy)]
struct Flagged(Memo<Vec<Key>>);

#[component]
pub fn MeetingView(key: Key) -> impl IntoView {
    let (open, router) = (open_feed(), state().router);
    let screening = router.current().for_tab(Tab::Screening).with(Param::Key, key.to_string()).href();
    let scope = DocumentScope { meeting: Some(key.clone()), ..DocumentScope::default() };
    let screened = open.once_read(open.ask(move || ScreeningQuery { scope: scope.clone(), range: None }));
    provide_context(Flagged(Memo::new(move |_| {
        let documents = screened.get().into_iter().flat_map(|screened| screened.documents.rows);
        documents
            .filter(|each| each.screening.state() == State::Flagged && !each.is_harmless)
            .map(|each| each.key)
            .collect()
    })));
    let has_documents = move || screened.read().as_ref().is_some_and(|screened| screened.tally.total() > 0);
    let answer = open.ask(move || MeetingQuery(key.clone()));
    let meeting = Memo::new(move |_| answer.get()?.ok()?);
    let is_complete = open.is_complete;
    let is_unknown = move || is_complete.get() && matches!(*answer.read(), Some(Ok(None)));
    let is_live = move || meeting.read().as_ref().is_some_and(|meeting| meeting.item.presence == Presence::Live);
    let table =
        move || meeting.get_untracked().map(|meeting| (t().dated_title(&meeting.item), lists::agenda(&meeting, t())));
    let show = move |part: fn(&Meeting, bool) -> AnyView| {
        move || meeting.read().as_ref().map(|meeting| part(meeting, is_complete.get()))
    };
    view! {
        <p class="back"><a href=router.link(|route| route.with(Param::Key, ""))>{t().back_to_meetings()}</a></p>
        <Coverage />
        {answer_state(answer)}
        <Show when=is_unknown><p class="empty">{t().meeting_unknown()}</p></Show>
        <article class="meeting">
            {show(|meeting, _| heading(meeting))}
            <Show when=is_live>
                {show(|meeting, is_complete| verdict(meeting.completeness, is_complete))}
                <div class="list-bar">
                    <button type="button" class="small" on:click=|_| drop(window().print())>{t().print()}</button>
                    <a class="aside source" href=screening.clone() hidden=move || !has_documents()>{t().screen_meeting()}</a>
                    {table_export(t().download_agenda(), t().agenda(), is_complete, table)}
                </div>
                {show(agenda)}
                <p class="detail">{t().meeting_limit()}</p>
            </Show>
        </article>
    }
}

fn heading(Meeting { item, listing, .. }: &Meeting) -> AnyView {
    let title = t().item_title(item);
    let whose = [item.organisation_name.as_ref().or(Some(&item.key.organisatiecode)), item.gremium.as_ref()];
    let facts = [item.when.map(|when| t().weekday_and_time(when)), listing.location.clone(), listing.status.clone()];
    let record = item.record.map(|record| {
        view! { <a class="aside source" href=state().router.link(move |route| route.for_record(record))>{t().details()}</a> }
    });
    view! {
        <p class="record-kicker">{whose.into_iter().flatten().cloned().collect::<Vec<_>>().join(" · ")}</p>
        <h2 class="record-title">{title.clone()}</h2>
        <p>
            {facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")} " " {presence_badge(item.presence)} " "
            {trace_link(&item.key, item.presence)} " " {sources(&title, listing)} " " {record}
        </p>
        {item.meeting.as_ref().map(|whole| view! { <p>{t().part_of()} " " {item_link(whole, t().dated_title(whole))}</p> })}
    }
    .into_any()
}

fn verdict(parts: Completeness, is_complete: bool) -> AnyView {
    let outcome = match parts {
        _ if !is_complete => (Tone::Plain, t().meeting_provisional()),
        _ if parts == Completeness::default() => (Tone::Plain, t().meeting_empty()),
        Completeness { missing: 1.., .. } => (Tone::Bad, t().meeting_lacks(parts.missing)),
        Completeness { retracted: 0, elsewhere: 0, .. } => (Tone::Good, t().meeting_whole()),
        _ => (Tone::Good, t().meeting_rest_whole()),
    };
    let lines = [
        (parts.retracted > 0).then(|| (Tone::Warning, t().meeting_retracted(parts.retracted))),
        (parts.elsewhere > 0).then(|| (Tone::Plain, t().meeting_elsewhere(parts.elsewhere))),
        Some(outcome),
    ];
    let line = |(tone, words): (Tone, String)| view! { <p class=format!("signed {}", tone.class())><strong>{words}</strong></p> };
    view! { <div class="meeting-verdict">{lines.into_iter().flatten().map(line).collect_view()}<p class="detail">{t().parts_held(parts)}</p></div> }
        .into_any()
}

/// Each part with all that is below it.
fn branches(parts: &[MeetingPart]) -> impl Iterator<Item = &[MeetingPart]> {
    let top = parts.first().map_or(0, |part| part.depth);
    parts.chunk_by(move |_, next| next.depth > top)
}

fn agenda(meeting: &Meeting, is_complete: bool) -> AnyView {
    let (items, documents): (Vec<_>, Vec<_>) =
        branches(&meeting.parts).partition(|branch| branch[0].key.resource_type == AGENDA_ITEM);
    let (sessions, documents): (Vec<_>, Vec<_>) =
        documents.into_iter().partition(|branch| branch[0].key.resource_type == MEETING);
    let section = |title: String, branches: Vec<&[MeetingPart]>| {
        (!branches.is_empty()).then(|| view! { <section><h3>{title}</h3>{list(branches, is_complete)}</section> })
    };
    view! { {section(t().sessions(), sessions)} {section(t().agenda(), items)} {section(t().meeting_documents(), documents)} }.into_any()
}

fn list(of: Vec<&[MeetingPart]>, is_complete: bool) -> AnyView {
    let branch = |branch: &[MeetingPart]| {
        let below = (branch.len() > 1).then(|| list(branches(&branch[1..]).collect(), is_complete));
        let heading = branch[0].listing.heading.clone().map(|heading| view! { <h4>{heading}</h4> });
        let class = if [AGENDA_ITEM, MEETING].contains(&branch[0].key.resource_type.as_str()) {
            "agenda-item"
        } else {
            "agenda-document"
        };
        view! { <li class=class>{heading} {line(&branch[0], is_complete)} {below}</li> }
    };
    view! { <ol class="agenda">{of.into_iter().map(branch).collect_view()}</ol> }.into_any()
}

fn line(MeetingPart { key, presence, record, listing, .. }: &MeetingPart, is_complete: bool) -> AnyView {
    let title = listing.title.clone().unwrap_or_else(|| t().resource(key));
    let name = match *record {
        _ if key.resource_type == MEETING && *presence == Presence::Live => {
            let key = key.clone();
            view! { <a href=state().router.link(move |route| route.for_meeting(&key))>{title.clone()}</a> }.into_any()
        }
        Some(record) => {
            view! { <a href=state().router.link(move |route| route.for_record(record))>{title.clone()}</a> }.into_any()
        }
        None => title.clone().into_any(),
    };
    let mark = match presence {
        Presence::Missing if !is_complete => Some(badge(Tone::Plain, t().activity_unread())),
        _ => presence_badge(*presence),
    };
    let (Flagged(flagged), own) = (expect_context(), key.clone());
    let flag = move || flagged.read().contains(&own).then(|| screening_badge(State::Flagged, false));
    view! {
        <span class="agenda-number">{listing.order.clone()}</span> " "
        <p>
            <span class="agenda-title">{name}</span> " " {listing.is_closed.then(|| badge(Tone::Plain, t().closed_session()))} " " {mark} " " {flag} " "
            {trace_link(key, *presence)} " " {sources(&title, listing)}
        </p>
    }
    .into_any()
}

fn sources(title: &str, listing: &Listing) -> AnyView {
    let link = |kind, address: &Option<String>| address.as_deref().map(|address| source_link(kind, title, address));
    view! { {link(t().file(), &listing.file_url)} " " {link(t().web_page(), &listing.page_url)} }.into_any()
}
