//! One record: what it says, what changed, and the other records of its resource.

use leptos::prelude::*;
use ori_engine::Command;
use ori_engine::query::{
    Absence, Change, Flag, LogRow, RecordAnswer, RecordDetail, RecordQuery, RecordRef, ResourceState, Shown,
};
use ori_feed::{Op, Origin, mask_bsn, mask_personal, web_link};
use ori_page_logic::{Route, Tab};

use crate::open_feed::open_feed;
use crate::state::{state, t};
use crate::widgets::{
    Tone, answer_state, badge, changes_table, copyable, fact, host_of, moment, op_badge, outside_link, problem_list,
    record_number, record_title, resource_line,
};

#[component]
pub fn RecordView(record: RecordRef) -> impl IntoView {
    let router = state().router;
    let answer = open_feed().ask(move || RecordQuery(record));
    let back = match router.current().tab() {
        Tab::Retractions => t().back_to_retractions(),
        Tab::Log => t().back_to_log(),
        Tab::Findings => t().back_to_findings(),
        _ => t().back(),
    };
    let content = move || {
        Some(match answer.get()?.ok()? {
            RecordAnswer::Found(detail) => found(*detail),
            RecordAnswer::Absent(absence) => absent(record, absence),
        })
    };
    view! {
        <p class="back"><a href=router.link(Route::without_record)>{back}</a></p>
        {answer_state(answer)}
        {content}
    }
}

fn link_to(record: RecordRef, words: impl IntoView + 'static) -> AnyView {
    view! { <a href=state().router.current().for_record(record).href()>{words}</a> }.into_any()
}

fn absent(record: RecordRef, absence: Absence) -> AnyView {
    let why = match absence {
        Absence::Redacted { by } => {
            view! { {t().absent_redacted()} " " {link_to(by, t().see_retraction())} }.into_any()
        }
        Absence::AboveHead => t().absent_above_head().into_any(),
        Absence::NotRead => t().absent_not_read().into_any(),
        Absence::Narrowed => t().absent_narrowed().into_any(),
        Absence::Skipped => t().absent_skipped().into_any(),
    };
    let heading = match record {
        RecordRef::Number(number) => t().absent_number(number.to_string()),
        RecordRef::Row(_) => t().absent_record(),
    };
    view! { <h2 class="record-title">{heading}</h2><p>{why}</p> }.into_any()
}

fn found(detail: RecordDetail) -> AnyView {
    let row = &detail.row;
    let title = if row.op.is_retraction() {
        t().retraction_title(t().reason(row.reason)).into_any()
    } else {
        record_title(row)
    };
    let is_for_clerk = matches!(state().router.current().tab(), Tab::Published | Tab::Changes | Tab::Search);
    let raw = detail.body.clone().map(as_published);
    let curl = detail.curl.clone().map(|curl| view! { <section class="curl"><h3>{t().fetch_yourself()}</h3>{copyable(t().fetch_yourself(), curl)}</section> });
    view! {
        <p class="record-kicker">{op_badge(row)} " " {t().record()} " " {record_number(row)} " " {row.is_former.then(|| badge(Tone::Plain, t().former_numbering()))}</p>
        <h2 class="record-title">{title}</h2>
        <p class="detail">{resource_line(row)}</p>
        {status(&detail)}
        {detail.flags.iter().map(flag_notice).collect_view()}
        {problem_list(t().record_problems(), &detail.envelope.problems)}
        <div class="columns">
            <div>
                {detail.changes.clone().map(|(before, changes)| changes_section(&before, changes))}
                <section><h3>{t().details()}</h3><dl class="facts">{facts(&detail)}</dl></section>
                {if is_for_clerk { view! { <details class="raw"><summary>{t().for_developers()}</summary>{raw} {curl}</details> }.into_any() } else { (raw, curl).into_any() }}
            </div>
            <div>{history(&detail)} {kept_files(&detail)}</div>
        </div>
    }
    .into_any()
}

fn as_published(body: String) -> AnyView {
    // A member at a time: a salutation in one makes no postcode of another.
    let masked: String = body.split_inclusive('\n').map(|line| mask_personal(line.to_owned())).collect();
    let masked = mask_bsn(masked);
    let is_masked = RwSignal::new(masked != body);
    let text = move || copyable(t().as_published(), if is_masked.get() { masked.clone() } else { body.clone() });
    view! {
        <section>
            <h3>{t().as_published()}</h3>
            <Show when=move || is_masked.get()>
                <p class="detail">
                    {t().bsn_masked()} " "
                    <button type="button" class="small" on:click=move |_| is_masked.set(false)>{t().bsn_reveal()}</button>
                </p>
            </Show>
            {text}
        </section>
    }
    .into_any()
}

fn flag_notice(Flag { about, field }: &Flag) -> AnyView {
    view! {
        <div class=format!("notice {}", Tone::of_rule(about).class())>
            <p><strong>{t().gravity(about)} ": " {t().phrase(&about.wrong)}</strong> " " {field.clone().map(|field| view! { <code>{field}</code> })}</p>
            <p>{t().phrase(&about.fix)} " " <a href=state().router.current().for_tab(Tab::Findings).href()>{t().see_findings()}</a></p>
        </div>
    }
    .into_any()
}

/// Where the resource stands now, unless this record says it all.
fn status(detail: &RecordDetail) -> Option<AnyView> {
    let row = &detail.row;
    let (tone, words, onward) = match detail.state {
        ResourceState::Retracted { by } if by == row.reference && row.op == Op::Redact => {
            (Tone::Plain, t().state_redact(), None)
        }
        ResourceState::Retracted { by } if by == row.reference => (Tone::Plain, t().state_delete(), None),
        ResourceState::Retracted { by } => (Tone::Warning, t().state_retracted(), Some((by, t().see_retraction()))),
        ResourceState::Superseded { by } if row.op.is_retraction() || row.shown == Shown::Erased => {
            (Tone::Plain, t().state_republished(), Some((by, t().see_current())))
        }
        ResourceState::Superseded { by } => (Tone::Plain, t().state_superseded(), Some((by, t().see_current()))),
        ResourceState::Disappeared => (Tone::Warning, t().state_disappeared(), None),
        ResourceState::Unclear => (Tone::Plain, t().state_unclear(), None),
        ResourceState::Current if row.shown == Shown::RetractedUpstream => {
            (Tone::Warning, t().state_retracted_upstream(), None)
        }
        ResourceState::Current => {
            let href = state().router.current().for_location(row.key.as_ref()?).href();
            return Some(view! { <p><a href=href>{t().locate()}</a></p> }.into_any());
        }
    };
    let onward = onward.map(|(record, words)| link_to(record, words));
    let is_retracted = row.op.is_retraction() || matches!(row.shown, Shown::RetractedUpstream);
    let trace = row.key.as_ref().filter(|_| is_retracted).map(|key| {
        view! { <p><a href=state().router.current().for_trace(key).href()>{t().trace_this()}</a></p> }
    });
    Some(view! { <div class=format!("notice {}", tone.class())><p>{words} " " {onward}</p>{trace}</div> }.into_any())
}

fn facts(detail: &RecordDetail) -> Vec<AnyView> {
    let RecordDetail { row, envelope, .. } = detail;
    let listing = detail.listing.clone().unwrap_or_default();
    let code = |text: String| view! { <code>{text}</code> };
    let numbers: Vec<String> = envelope.redacted_numbers.iter().map(|number| format!("#{number}")).collect();
    let source = if detail.from_snapshot { t().seen_in_snapshot() } else { t().seen_in_feed() };
    let facts = [
        listing.title.filter(|_| row.op.is_retraction()).map(|explanation| fact(t().explanation(), explanation)),
        (!numbers.is_empty()).then(|| fact(t().numbers_removed(), numbers.join(", "))),
        listing.date.map(|date| fact(t().date_label(), t().published_date(&date))),
        listing.page_url.map(|address| fact(t().web_page(), outside_link(&address))),
        listing.file_url.map(|address| fact(t().file(), outside_link(&address))),
        Some(fact(t().stored_at(), moment(envelope.stored_at))),
        Some(fact(t().first_seen(), view! { {moment(Some(detail.seen_at))} " " {source} })),
        envelope.origin.as_ref().map(|origin| fact(t().taken_from(), origin_link(origin))),
        envelope.key.as_ref().map(|key| fact(t().key(), code(mask_bsn(key.to_string())))),
        envelope.content_hash_text().map(|hash| fact("contentHash".into(), code(hash))),
    ];
    facts.into_iter().flatten().collect()
}

fn origin_link(Origin { feed_url, number }: &Origin) -> AnyView {
    let words = format!("{}{}", host_of(feed_url), number.map(|number| format!(", #{number}")).unwrap_or_default());
    if web_link(feed_url).is_none_or(|url| !url.has_host()) {
        return words.into_any();
    }
    let log = state().router.current().for_feed(feed_url, None).for_tab(Tab::Log);
    let route = number.map_or(log.clone(), |number| log.for_record(RecordRef::Number(number)));
    view! { <a href=route.href()>{words}</a> }.into_any()
}

fn changes_section(before: &LogRow, changes: Vec<Change>) -> AnyView {
    let title = t().changed_since(record_number(before));
    view! { <section><h3>{title.clone()}</h3>{changes_table(title, [t().before(), t().after()], changes)}</section> }
        .into_any()
}

fn history(detail: &RecordDetail) -> AnyView {
    let item = |row: &LogRow| {
        let is_this = row.reference == detail.row.reference;
        let number = if is_this { record_number(row).into_any() } else { link_to(row.reference, record_number(row)) };
        view! {
            <li aria-current=is_this.then_some("true")>
                <span>{number} " " {op_badge(row)}</span>
                <span class="timeline-title">{record_title(row)}</span>
                <span class="detail">{moment(row.stored_at)}</span>
            </li>
        }
    };
    let partial = (detail.history.len() < detail.history_total as usize)
        .then(|| view! { <p class="detail">{t().versions_partial(detail.history.len(), detail.history_total)}</p> });
    view! {
        <section>
            <h3 id="versions">{t().versions()}</h3>
            <ol class="timeline" aria-labelledby="versions">{detail.history.iter().map(item).collect_view()}</ol>
            {partial}
        </section>
    }
    .into_any()
}

fn kept_files(detail: &RecordDetail) -> Option<AnyView> {
    let open = open_feed();
    let key = detail.envelope.key.clone().filter(|_| !detail.kept_file_hosts.is_empty())?;
    let hosts = detail.kept_file_hosts.iter().cloned().collect::<Vec<_>>().join(", ");
    let view = view! {
        <section>
            <h3>{t().kept_file()}</h3>
            <p class="detail">{t().kept_file_detail(hosts)}</p>
            <button type="button" class="small" on:click=move |_| open.command(Command::ForgetFiles(key.clone()))>{t().forget_file()}</button>
        </section>
    };
    Some(view.into_any())
}
