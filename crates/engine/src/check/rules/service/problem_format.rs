use crate::check::rules::bad_cursor_accepted::MADE_UP_CURSOR;
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "problem-format",
    level: Level::Error,
    cost: Cost::Requests,
    promise: ["Foutmeldingen hebben de afgesproken vorm", "Errors have the agreed format"],
    wrong: ["Een foutmelding volgt RFC 9457 niet", "An error does not follow RFC 9457"],
    matters: [
        "Afnemers kunnen niet lezen wat er misging, en dus niet vanzelf herstellen.",
        "Consumers cannot read what went wrong, so they cannot recover by themselves.",
    ],
    contract: [
        "Fouten zijn application/problem+json, met ten minste status en title.",
        "Errors are application/problem+json, with at least status and title.",
    ],
    fix: [
        "Geef bij elke 4xx een problem-document terug in plaats van HTML, tekst of eigen JSON.",
        "Answer every 4xx with a problem document instead of HTML, text or JSON of your own.",
    ],
    judge: |evidence, hits| evidence.tried(&RULE, hits),
    ..Rule::USUAL
};

/// A 5xx may be a gateway's, so only a refusal counts.
pub(crate) async fn probe(prober: &Prober<'_, impl Host>, hits: &mut Vec<Hit>) -> RuleOutcome {
    let mut outcome = Err(SkipReason::DidNotArise);
    for url in [prober.feed_url(Some(MADE_UP_CURSOR), 1), prober.feed_url(None, 0)] {
        match prober.request(&url, RequestKind::Whole).await {
            Ok(answer) if (400..500).contains(&answer.status) => {
                hits.extend(
                    (!answer.is_problem()).then(|| Hit::at(Place::Headers(url)).note(Note::Status(answer.status))),
                );
                outcome = WHOLLY;
            }
            Ok(_) => {}
            Err(why) => outcome = outcome.or(Err(why)),
        }
    }
    outcome
}
