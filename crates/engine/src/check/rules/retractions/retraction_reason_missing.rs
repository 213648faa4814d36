use ori_feed::Reason;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "retraction-reason-missing",
    level: Level::Error,
    promise: ["Elke intrekking noemt haar reden", "Every retraction gives its reason"],
    wrong: ["Een intrekking noemt geen reden", "A retraction gives no reason"],
    matters: [
        "Afnemers en toezichthouders kunnen een vergissing niet van een datalek onderscheiden.",
        "Consumers and auditors cannot tell a slip from a data leak.",
    ],
    contract: [
        "Een delete of redact heeft een verwijderreden, en bij overig ook een toelichting.",
        "A delete or redact has a verwijderreden, and with overig also a toelichting.",
    ],
    fix: [
        "Vraag bij het intrekken om de reden, en stuur die mee.",
        "Ask for the reason when something is withdrawn, and pass it on.",
    ],
    on_record: Some(on_record),
    judge,
    ..Rule::USUAL
};

fn on_record(record: &Record, _: Millis) -> Option<Mark> {
    let envelope = Some(&record.envelope).filter(|envelope| envelope.op.is_retraction())?;
    let field = match envelope.reason {
        Reason::Unknown => "verwijderreden",
        Reason::Overig if record.listing.title.as_deref().is_none_or(|text| text.trim().is_empty()) => "toelichting",
        _ => return None,
    };
    envelope.problems.iter().all(|problem| problem.path != field).then(|| RULE.mark(field))
}

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.retractions().and_then(|_| evidence.fail_marked(&RULE, hits))
}
