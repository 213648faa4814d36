//! Traces for scripts. The field names and their fixed values are public.

use ori_engine::chain::{
    Conclusion, Delays, Event, EventKind, Hop, HopOutcome, HopSource, PeriodTrace, Place, PublicPeriod, Request,
    Target, Trace,
};
use ori_feed::Millis;
use ori_text::{Lang, rfc3339};
use serde_json::{Value, json};

use crate::json::key;
use crate::{PRODUCT, VERSION};

pub fn json(trace: &Trace, earlier: &[Trace], lang: Lang) -> Value {
    let mut report = one(trace, lang);
    report["product"] = PRODUCT.into();
    report["earlier"] = earlier.iter().map(|trace| one(trace, lang)).collect();
    report
}

pub fn period_trace_json(period: &PeriodTrace, lang: Lang) -> Value {
    let delays = |delays: &Delays| {
        json!({
            "feedUrl": delays.feed_url,
            "passed": delays.passed.len(),
            "lacking": delays.lacking,
            "medianSeconds": seconds(delays.median()),
            "longestSeconds": seconds(delays.longest()),
        })
    };
    let unread = period.unread.iter().map(|(url, error)| json!({ "feedUrl": url, "reason": lang.error(error) }));
    json!({
        "product": PRODUCT,
        "version": VERSION,
        "tracedAt": rfc3339(period.at),
        "verdict": lang.period_trace_verdict(period),
        "unread": unread.collect::<Value>(),
        "delays": period.delays().iter().map(delays).collect::<Value>(),
        "traces": period.traces.iter().map(|trace| one(trace, lang)).collect::<Value>(),
    })
}

fn one(trace: &Trace, lang: Lang) -> Value {
    let (retraction, conclusion) = (trace.retraction, trace.conclusion());
    json!({
        "version": trace.version,
        "key": key(&trace.key),
        "tracedAt": rfc3339(trace.at),
        "conclusion": conclusion_name(conclusion),
        "complete": conclusion.is_complete(),
        "verdict": lang.conclusion(conclusion),
        "retraction": {
            "feedUrl": trace.hops[retraction.hop].feed_url,
            "op": retraction.op.name(),
            "verwijderreden": retraction.reason.name(),
            "sequenceNumber": retraction.number,
            "storedAt": rfc3339(retraction.at),
        },
        "hops": (0..trace.hops.len()).map(|index| hop(trace, index, lang)).collect::<Value>(),
        "requests": trace.requests.iter().map(|each| request(each, lang)).collect::<Value>(),
    })
}

fn hop(trace: &Trace, index: usize, lang: Lang) -> Value {
    let hop: &Hop = &trace.hops[index];
    let places = hop.places().map(|(place, result)| {
        (place_name(place), json!({ "state": result.state, "reason": lang.place_reason(&result.reason) }))
    });
    let public = |public_period: PublicPeriod| json!({ "from": rfc3339(public_period.from), "until": public_period.until.and_then(rfc3339), "estimate": public_period.is_estimate });
    let (source, reads) = match hop.source {
        HopSource::Hop(upstream) => ("feed", Some(&trace.hops[upstream].feed_url)),
        HopSource::Own => ("own", None),
        HopSource::Supplier(_) => ("supplier", None),
        HopSource::Loop => ("loop", None),
        HopSource::TooLong => ("too_long", None),
        HopSource::Elsewhere => ("elsewhere", None),
        HopSource::Unknown => ("unknown", None),
    };
    json!({
        "feedUrl": hop.feed_url,
        "rol": hop.role,
        "key": key(&hop.key),
        "route": source,
        "herkomst": reads,
        "laatstBijgewerkt": hop.updated_at.and_then(rfc3339),
        "readAt": hop.read.and_then(|(at, _)| rfc3339(at)),
        "readThrough": hop.read.map(|(_, number)| number),
        "passage": hop_outcome_name(&hop.outcome),
        "note": lang.hop_story(trace, index),
        "delaySeconds": seconds(hop.delay),
        "public": hop.public.map(public),
        "events": hop.events.iter().map(event).collect::<Value>(),
        "places": places.collect::<Value>(),
    })
}

fn event(event: &Event) -> Value {
    let name = match event.kind {
        EventKind::Published => "published",
        EventKind::Changed => "changed",
        EventKind::Retracted(op) => op.name(),
        EventKind::Republished => "republished",
    };
    json!({ "event": name, "at": rfc3339(event.at), "estimate": event.is_estimate, "sequenceNumber": event.number })
}

fn request(request: &Request, lang: Lang) -> Value {
    let (url, file) = match &request.target {
        Target::Url(url) => (Some(url), None),
        Target::File(file) => (None, Some(json!({ "host": file.host, "urlSha256": hex::encode(file.sha256) }))),
    };
    json!({
        "url": url,
        "file": file,
        "at": rfc3339(request.at),
        "status": request.status.as_ref().ok(),
        "failure": request.status.as_ref().err().map(|failure| lang.explain_failure(failure).cause),
        "bodySha256": request.sha256.map(hex::encode),
    })
}

fn seconds(duration: Option<Millis>) -> Option<i64> {
    duration.map(|duration| duration / 1000)
}

pub(super) fn conclusion_name(conclusion: Conclusion) -> &'static str {
    match conclusion {
        Conclusion::Blind => "blind_delete",
        Conclusion::StillThere => "still_there",
        Conclusion::OnItsWay => "on_its_way",
        Conclusion::FeedUnread => "feed_unread",
        Conclusion::OnlyInHistory => "only_in_history",
        Conclusion::GoneWhereChecked => "gone_where_checked",
        Conclusion::Gone => "gone",
    }
}

fn place_name(place: Place) -> &'static str {
    match place {
        Place::History => "history",
        Place::Snapshot => "snapshot",
        Place::Resource => "resource",
        Place::File => "file",
        Place::References => "references",
    }
}

fn hop_outcome_name(outcome: &HopOutcome) -> &'static str {
    match outcome {
        HopOutcome::Began => "began",
        HopOutcome::Blind => "blind_delete",
        HopOutcome::Passed => "passed",
        HopOutcome::Weakened => "weakened",
        HopOutcome::Overtaken => "overtaken",
        HopOutcome::Stopped => "stopped",
        HopOutcome::NotTold => "not_told",
        HopOutcome::OnItsWay => "on_its_way",
        HopOutcome::Overdue => "overdue",
        HopOutcome::NeverCarried => "never_carried",
        HopOutcome::Live => "live",
        HopOutcome::Unseen => "unseen",
        HopOutcome::Unread(_) => "unread",
    }
}
