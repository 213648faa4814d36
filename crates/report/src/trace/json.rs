//! Traces for scripts. The field names and their fixed values are public.

use ori_engine::chain::{
    Conclusion, Delays, Event, EventKind, Hop, Passage, Place, Request, Route, Spell, Sweep, Target, Trace,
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

pub fn sweep_json(sweep: &Sweep, lang: Lang) -> Value {
    let delays = |delays: &Delays| {
        json!({
            "feedUrl": delays.feed_url,
            "passed": delays.passed.len(),
            "lacking": delays.lacking,
            "medianSeconds": seconds(delays.median()),
            "longestSeconds": seconds(delays.longest()),
        })
    };
    let unread =
        sweep.unread.iter().map(|(url, obstacle)| json!({ "feedUrl": url, "reason": lang.obstacle(obstacle) }));
    json!({
        "product": PRODUCT,
        "version": VERSION,
        "tracedAt": rfc3339(sweep.at),
        "verdict": lang.sweep_verdict(sweep),
        "unread": unread.collect::<Value>(),
        "delays": sweep.delays().iter().map(delays).collect::<Value>(),
        "traces": sweep.traces.iter().map(|trace| one(trace, lang)).collect::<Value>(),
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
    let places = hop
        .places()
        .map(|(place, look)| (place_name(place), json!({ "state": look.state, "reason": lang.ground(&look.ground) })));
    let public = |spell: Spell| json!({ "from": rfc3339(spell.from), "until": spell.until.and_then(rfc3339), "estimate": spell.is_estimate });
    let (route, reads) = match hop.route {
        Route::Hop(upstream) => ("feed", Some(&trace.hops[upstream].feed_url)),
        Route::Own => ("own", None),
        Route::Supplier(_) => ("supplier", None),
        Route::Loop => ("loop", None),
        Route::TooLong => ("too_long", None),
        Route::Elsewhere => ("elsewhere", None),
        Route::Unknown => ("unknown", None),
    };
    json!({
        "feedUrl": hop.feed_url,
        "rol": hop.role,
        "key": key(&hop.key),
        "route": route,
        "herkomst": reads,
        "laatstBijgewerkt": hop.updated_at.and_then(rfc3339),
        "readAt": hop.read.and_then(|(at, _)| rfc3339(at)),
        "readThrough": hop.read.map(|(_, number)| number),
        "passage": passage_name(&hop.passage),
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

fn passage_name(passage: &Passage) -> &'static str {
    match passage {
        Passage::Began => "began",
        Passage::Blind => "blind_delete",
        Passage::Passed => "passed",
        Passage::Weakened => "weakened",
        Passage::Overtaken => "overtaken",
        Passage::Stopped => "stopped",
        Passage::NotTold => "not_told",
        Passage::OnItsWay => "on_its_way",
        Passage::Overdue => "overdue",
        Passage::NeverCarried => "never_carried",
        Passage::Live => "live",
        Passage::Unseen => "unseen",
        Passage::Unread(_) => "unread",
    }
}
