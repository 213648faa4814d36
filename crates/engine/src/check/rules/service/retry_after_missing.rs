use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "retry-after-missing",
    level: Level::Warning,
    cost: Cost::Light,
    any_protocol: true,
    promise: ["Bij drukte zegt de server hoe lang te wachten", "A busy server says how long to wait"],
    wrong: ["De server weigert zonder te zeggen hoe lang", "The server refuses without saying for how long"],
    matters: [
        "Afnemers moeten gokken, en komen te vroeg of veel te laat terug.",
        "Consumers have to guess, and come back too soon or far too late.",
    ],
    contract: ["Een 429 of 503 heeft een Retry-After in seconden.", "A 429 or 503 carries Retry-After in seconds."],
    fix: [
        "Stuur Retry-After mee, ook vanuit de gateway of load balancer.",
        "Send Retry-After, also from the gateway or load balancer.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.server()?;
    let throttle = evidence.page_findings.throttle.as_ref().ok_or(SkipReason::DidNotArise)?;
    if !throttle.has_retry_after.ok_or(SkipReason::HiddenByBrowser)? {
        hits.add(
            Hit::at(Place::Headers(throttle.url.clone())).field("Retry-After").note(Note::Status(throttle.status)),
        );
    }
    WHOLLY
}
