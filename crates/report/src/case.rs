//! A case's fact sheet, and the requests that go out before anything is retracted.

use maud::{Markup, html};
use ori_engine::case::{Case, Holder, Stage};
use ori_engine::chain::{Hop, HopSource, State};
use ori_engine::check::printable;
use ori_engine::query::StoredTraces;
use ori_feed::Millis;
use ori_text::{Lang, feed_name, rfc3339};
use serde_json::{Value, json};

use crate::html::{class_of, document};
use crate::trace::Addressee;
use crate::{Letter, PRODUCT, VERSION};

pub fn fact_sheet(case: &Case, now: Millis, lang: Lang) -> String {
    let content = html! {
        dl.scope { (terms(lang.case_summary(case))) dt { (lang.report_made_with()) } dd { (PRODUCT) " " (VERSION) ", " (lang.date_time(now)) " (Europe/Amsterdam)" } }
        p.verdict.(class_of(case.stage.grade())) { (lang.stage(case.stage)) }
        @if case.stage == Stage::GoneWhereChecked { p { (lang.fact_sheet_partly()) } }
        h2 { (lang.case_holders()) }
        @for holder in &case.holders {
            div.hop { h3 { (lang.holder(holder)) } dl { (terms(lang.holder_facts(case, holder))) } }
        }
        p.small { (lang.fact_sheet_method()) " " (lang.fact_sheet_disclaimer()) }
    };
    document(&lang.fact_sheet_title(lang.resource(&case.key)), content, lang)
}

fn terms(facts: Vec<(String, String)>) -> Markup {
    html! { @for (label, value) in facts { dt { (label) } dd { (value) } } }
}

pub fn json(case: &Case, lang: Lang) -> Value {
    let moment = |at: Option<Millis>| at.and_then(rfc3339);
    let holder = |holder: &Holder| {
        json!({
            "address": printable(&holder.address),
            "fileServer": holder.is_file_server,
            "publishedAt": moment(holder.public.map(|public| public.from)),
            "estimated": holder.public.map(|public| public.is_estimate),
            "requestSentAt": moment(case.facts.requests_sent.get(&holder.address).copied()),
            "retractedAt": moment(holder.retracted_at),
            "lastSeenAt": moment(holder.last_seen_at),
            "unchecked": Vec::from_iter(holder.unchecked.iter().map(|(_, reason)| lang.place_reason(reason))),
            "goneAt": moment(holder.gone_at),
            "secondsInFeed": holder.public.zip(case.looked_at).map(|(public, at)| public.duration(at) / 1000),
            "secondsPublicAtMost": holder.longest_public().map(|duration| duration / 1000),
        })
    };
    json!({
        "key": key_json(&case.key),
        "stage": case.stage,
        "open": case.stage.is_open(),
        "text": lang.stage(case.stage),
        "reference": case.facts.reference.as_deref().map(printable),
        "discoveredAt": moment(case.facts.discovered_at),
        "openedAt": rfc3339(case.opened_at),
        "lookedAt": moment(case.looked_at),
        "closedAt": moment(case.closed_at),
        "holders": Vec::from_iter(case.holders.iter().map(holder)),
    })
}

pub(crate) fn key_json(key: &ori_feed::Key) -> Value {
    json!({
        "organisatiecode": printable(&key.organisatiecode),
        "resourceType": printable(&key.resource_type),
        "bronidentificatie": printable(&key.bronidentificatie),
    })
}

/// One to each that has it. Once it is retracted, those are the requests of its latest trace.
pub fn requests<'a>(case: &'a Case, stored: Option<&'a StoredTraces>, lang: Lang) -> Vec<(Addressee<'a>, Letter)> {
    if let Some(trace) = stored.and_then(|stored| stored.traces.first()).filter(|_| case.whereabouts.is_empty()) {
        return crate::trace::requests_naming_files(trace, stored, lang);
    }
    let addressed = case.whereabouts.iter().filter_map(|hop| {
        let to = Addressee { name: feed_name(&hop.feed_url), contact: hop.contact.as_deref() };
        Some((to, request(hop, case.looked_at?, lang)?))
    });
    addressed.collect()
}

fn request(hop: &Hop, seen_at: Millis, lang: Lang) -> Option<Letter> {
    let held = hop.places().filter(|(_, result)| result.state <= State::Pending);
    let places =
        Vec::from_iter(held.map(|(place, result)| format!("- {}: {}", lang.place(place), lang.located(result).1)));
    if places.is_empty() {
        return None;
    }
    let seen =
        format!("{}\n{}", lang.request_seen(printable(&hop.feed_url), lang.date_time(seen_at)), places.join("\n"));
    let wish = if hop.source == HopSource::Own { lang.case_request_source() } else { lang.request_remove() };
    let around = |middle: String| {
        let intro = lang.case_request_intro(printable(&hop.key.to_string()));
        [lang.letter_greeting(), intro, middle, wish.clone(), lang.letter_closing()].join("\n\n")
    };
    let subject = lang.case_request_subject(lang.resource(&hop.key));
    Some(Letter::new(hop.contact.as_deref(), subject, around(seen), &[around(lang.letter_see_report())]))
}
