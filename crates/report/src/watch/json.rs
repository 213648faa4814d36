//! The board for programs.

use ori_engine::check::printable;
use ori_engine::query::OrganisationState;
use ori_engine::watch::{Board, Day, FailedRule, FeedRow, PublicEvent, Row, Standing};
use ori_text::{Lang, rfc3339};
use serde_json::{Value, json};

use super::event_name;
use super::pages::page_name;
use crate::gaps_json;

pub fn status_json(board: &Board, lang: Lang) -> Value {
    let alert = |event: &PublicEvent| {
        json!({
            "id": event.id,
            "at": rfc3339(event.at),
            "event": event_name(event.happening),
            "kind": event.kind.name(),
            "feedUrl": event.feed_url,
            "organisatiecode": event.organisation.as_deref().map(printable),
            "text": lang.public_alert(event),
        })
    };
    let feed = |feed: &FeedRow| {
        let FeedRow { feed_url, only, is_up, read_at, records } = feed;
        json!({ "feedUrl": feed_url, "only": only, "up": is_up, "readAt": read_at.and_then(rfc3339), "records": records })
    };
    json!({
        "madeAt": rfc3339(board.made_at),
        "nextRoundAt": rfc3339(board.next_round_at),
        "alerts": Vec::from_iter(board.open_alerts.iter().map(alert)),
        "feeds": Vec::from_iter(board.feeds.iter().map(feed)),
        "organisations": Vec::from_iter(board.rows.iter().map(|row| organisation(row, lang))),
    })
}

fn organisation(row: &Row, lang: Lang) -> Value {
    let finding = |rule: &FailedRule| json!({ "rule": rule.rule, "level": rule.level, "count": rule.cases });
    let days = |wanted| row.days.iter().filter(|(_, day)| *day == wanted).count();
    json!({
        "organisatiecode": row.organisation.as_ref().map(|entry| printable(&entry.code)),
        "naam": printable(&row.name),
        "feedUrl": row.feed_url,
        "supplier": lang.supplier_of(row),
        "state": standing_name(row.standing),
        "text": lang.watched_verdict(row),
        "gaps": gaps_json(&row.verdict, lang),
        "updatedAt": row.organisation.as_ref().and_then(|entry| rfc3339(entry.updated_at?)),
        "readAt": row.read_at.and_then(rfc3339),
        "checkedAt": row.checked_at.and_then(rfc3339),
        "documentsUnread": row.documents_unread,
        "days": { "current": days(Day::Current), "behind": days(Day::Behind), "unknown": days(Day::Unknown) },
        "findings": Vec::from_iter(row.findings.iter().map(finding)),
        "hasPrivateFindings": row.has_private_findings || row.standing == Standing::Leak,
        "page": page_name(row),
    })
}

pub(super) fn standing_name(standing: Standing) -> &'static str {
    match standing {
        Standing::Leak => "leak",
        Standing::FeedFailing => "feed-failing",
        Standing::Trouble(OrganisationState::ImportFails) => "import-fails",
        Standing::Trouble(OrganisationState::Incomplete) => "incomplete",
        Standing::Trouble(OrganisationState::NotImported) => "not-imported",
        Standing::Trouble(_) => "behind",
        Standing::Findings => "findings",
        Standing::Reading => "unchecked",
        Standing::FreshnessUnknown => "unknown",
        Standing::Current => "current",
        Standing::Discontinued => "discontinued",
    }
}
