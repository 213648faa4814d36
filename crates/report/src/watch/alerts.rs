//! Alerts for those who must act: as a post, and as a mail.

use std::collections::BTreeSet;

use ori_engine::check::printable;
use ori_engine::watch::{Event, Happening, Kind, Leak, Subject};
use ori_text::{Lang, rfc3339};
use serde_json::{Value, json};

use super::event_name;
use crate::case::key_json;

pub fn json(event: &Event, lang: Lang) -> Value {
    let Event { id, at, happening, alert } = event;
    let rule = match &alert.subject {
        Subject::Finding(rule) | Subject::Leak(Leak::Finding(_, rule) | Leak::Rule(rule)) => Some(&rule.rule),
        _ => None,
    };
    json!({
        "id": id,
        "at": rfc3339(*at),
        "event": event_name(*happening),
        "resolved": (*happening != Happening::Opened).then_some(*happening == Happening::Closed),
        "kind": alert.kind().name(),
        "feedUrl": alert.feed_url,
        "organisatiecode": alert.organisation().map(|sole| printable(&sole.code)),
        "key": leaking_key(event).map(key_json),
        "rule": rule,
        "text": lang.alert(*happening, alert),
    })
}

pub fn post(events: &[Event], lang: Lang) -> Value {
    let lines = Vec::from_iter(events.iter().map(|event| lang.alert(event.happening, &event.alert)));
    json!({
        "text": without_markup(&lines.join("\n")),
        "alerts": Vec::from_iter(events.iter().map(|event| json(event, lang))),
    })
}

/// A chat program shows `text`, and would make a link or a mention of what a feed calls its organisation.
fn without_markup(text: &str) -> String {
    let inert = |letter| match letter {
        '<' => '‹',
        '>' => '›',
        '[' => '［',
        ']' => '］',
        '@' => '＠',
        other => other,
    };
    text.chars().map(inert).collect()
}

/// The subject and the body. The subject names no document.
pub fn mail(events: &[Event], lang: Lang) -> (String, String) {
    let is_opening = |event: &&Event| event.happening == Happening::Opened;
    let heading = |event: &Event| if is_opening(&event) { lang.mail_opened() } else { lang.mail_closed() };
    let opened = events.iter().filter(is_opening).count();
    let leaks = events.iter().filter(is_opening).filter(|event| event.alert.kind() == Kind::Leak);
    let leaking = BTreeSet::from_iter(leaks.map(|event| printable(&event.alert.name)));
    let subject = match events {
        [event] => {
            lang.mail_subject_one(heading(event), lang.alert_kind(event.alert.kind()), printable(&event.alert.name))
        }
        _ if !leaking.is_empty() => lang.mail_subject_leak(
            lang.first_few(leaking.into_iter(), 2),
            lang.mail_subject_many(events.len() - opened, opened),
        ),
        _ => lang.mail_subject_many(events.len() - opened, opened),
    };
    let paragraph = |event: &Event| {
        let mut lines = vec![
            format!("{} · {}", heading(event), lang.date_time(event.at)),
            lang.alert(event.happening, &event.alert),
            format!("{}: {}", lang.report_feed(), printable(&event.alert.feed_url)),
        ];
        lines.extend(leaking_key(event).map(|key| format!("{}: {}", lang.key(), printable(&key.to_string()))));
        lines.join("\n")
    };
    let names_leak = events.iter().filter(is_opening).any(|event| leaking_key(event).is_some());
    let advice = names_leak.then(|| lang.mail_leak_advice(lang.trace()));
    let paragraphs = events.iter().map(paragraph).chain(advice).chain([lang.mail_footer()]);
    (subject, Vec::from_iter(paragraphs).join("\n\n") + "\n")
}

fn leaking_key(event: &Event) -> Option<&ori_feed::Key> {
    if let Subject::Leak(leak) = &event.alert.subject { leak.key() } else { None }
}
