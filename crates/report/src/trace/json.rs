//! Traces for scripts. The field names and their fixed values are public.

use ori_engine::chain::{
    Chosen, Conclusion, Delays, Event, EventKind, Hop, HopOutcome, HopSource, Location, PeriodTrace, Place,
    PublicPeriod, Request, Target, Trace,
};
use ori_engine::{LeftOut, Unseen};
use ori_feed::Millis;
use ori_text::{Lang, rfc3339};
use serde_json::{Value, json};

use super::{PlaceWords, Span, delay, time_public};
use crate::json::key;
use crate::{PRODUCT, VERSION, gaps_json};

pub fn json(trace: &Trace, earlier: &[Trace], lang: Lang) -> Value {
    let mut report = with_others(trace, lang);
    report["product"] = PRODUCT.into();
    report["earlier"] = earlier.iter().map(|trace| with_others(trace, lang)).collect();
    report
}

fn with_others(trace: &Trace, lang: Lang) -> Value {
    let mut report = one(trace, lang);
    report["otherRetractions"] = trace.others.iter().map(|other| one(other, lang)).collect();
    report
}

pub fn location_json(location: &Location, lang: Lang) -> Value {
    json!({
        "product": PRODUCT,
        "version": VERSION,
        "key": key(&location.key),
        "guessed": location.basis.is_guess,
        "locatedAt": rfc3339(location.at),
        "verdict": lang.location_verdict(location),
        "complete": location.verdict().is_complete(),
        "notCovered": gaps_json(&location.verdict(), lang),
        "leftOut": left_out(&location.basis.left_out, lang),
        "hops": hops(&location.hops, location.at, Lang::located, lang),
        "requests": location.requests.iter().map(|each| request(each, lang)).collect::<Value>(),
    })
}

fn left_out(feeds: &[LeftOut], lang: Lang) -> Value {
    feeds.iter().map(|feed| json!({ "feedUrl": feed.feed, "reason": lang.left_out_reason(feed) })).collect()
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
    let unseen = |Unseen { feed_url, from, until }: &Unseen| json!({ "feedUrl": feed_url, "from": from.and_then(rfc3339), "until": until.and_then(rfc3339) });
    let chosen = |Chosen { code, name }: &Chosen| json!({ "organisatiecode": code, "naam": name });
    let (filter, verdict) = (&period.filter, period.verdict());
    json!({
        "product": PRODUCT,
        "version": VERSION,
        "tracedAt": rfc3339(period.at),
        "feedUrl": period.feed_url,
        "period": {
            "from": filter.stored_from.and_then(rfc3339),
            "until": filter.stored_until.and_then(rfc3339),
            "organisatiecode": filter.organisation,
            "organisaties": period.organisations.iter().map(chosen).collect::<Value>(),
            "op": filter.op.map(|op| op.name()),
            "verwijderreden": filter.reason.map(|reason| reason.name()),
        },
        "verdict": lang.period_trace_verdict(period),
        "complete": verdict.is_complete(),
        "notCovered": gaps_json(&verdict, lang),
        "unseen": period.unseen.iter().map(unseen).collect::<Value>(),
        "leftOut": left_out(&period.left_out, lang),
        "unread": unread.collect::<Value>(),
        "delays": period.delays().iter().map(delays).collect::<Value>(),
        "traces": period.traces.iter().map(|trace| one(trace, lang)).collect::<Value>(),
    })
}

fn one(trace: &Trace, lang: Lang) -> Value {
    let (retraction, conclusion) = (trace.retraction, trace.conclusion());
    let span = |span: Span| json!({ "seconds": seconds(span.length), "is": span.qualifiers() });
    json!({
        "version": trace.version,
        "key": key(&trace.key),
        "tracedAt": rfc3339(trace.at),
        "conclusion": conclusion_name(conclusion),
        "complete": conclusion.is_complete(),
        "verdict": lang.conclusion(conclusion),
        "guessed": trace.basis.is_guess,
        "notCovered": gaps_json(&trace.verdict(), lang),
        "leftOut": left_out(&trace.basis.left_out, lang),
        "retraction": {
            "feedUrl": trace.hops[retraction.hop].feed_url,
            "op": retraction.op.name(),
            "verwijderreden": retraction.reason.name(),
            "sequenceNumber": retraction.number,
            "storedAt": rfc3339(retraction.at),
        },
        "public": span(time_public(trace).1),
        "delay": delay(trace).map(span),
        "hops": hops(&trace.hops, trace.at, Lang::traced, lang),
        "requests": trace.requests.iter().map(|each| request(each, lang)).collect::<Value>(),
    })
}

fn hops(hops: &[Hop], at: Millis, words: PlaceWords, lang: Lang) -> Value {
    (0..hops.len()).map(|index| hop(hops, index, at, words, lang)).collect()
}

fn hop(hops: &[Hop], index: usize, at: Millis, words: PlaceWords, lang: Lang) -> Value {
    let hop = &hops[index];
    let places = hop
        .places()
        .map(|(place, result)| (place_name(place), json!({ "state": result.state, "reason": words(lang, result).1 })));
    let public = |period: PublicPeriod| {
        json!({
            "from": rfc3339(period.from),
            "until": period.until.and_then(rfc3339),
            "seconds": seconds(Some(period.duration(at))),
            "estimate": period.is_estimate,
        })
    };
    let (source, reads) = match hop.source {
        HopSource::Hop(upstream) => ("feed", Some(&hops[upstream].feed_url)),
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
        "note": lang.hop_story(hops, index),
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
        Conclusion::KeptInHistory | Conclusion::OnlyInHistory => "only_in_history",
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
        Place::Copies => "copies",
    }
}

fn hop_outcome_name(outcome: &HopOutcome) -> &'static str {
    match outcome {
        HopOutcome::Began => "began",
        HopOutcome::Blind => "blind_delete",
        HopOutcome::Passed => "passed",
        HopOutcome::Weakened => "weakened",
        HopOutcome::Overtaken => "overtaken",
        HopOutcome::Stopped | HopOutcome::ErasedQuietly => "stopped",
        HopOutcome::Retracted => "retracted",
        HopOutcome::NotTold => "not_told",
        HopOutcome::OnItsWay => "on_its_way",
        HopOutcome::Overdue => "overdue",
        HopOutcome::NeverCarried => "never_carried",
        HopOutcome::Live => "live",
        HopOutcome::Unseen => "unseen",
        HopOutcome::Unread(_) => "unread",
    }
}
