use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "page-schema",
    level: Level::Error,
    cost: Cost::Light,
    promise: ["Elke pagina heeft de afgesproken vorm", "Every page has the agreed shape"],
    wrong: ["Een pagina is onleesbaar of wijkt af van het schema", "A page is unreadable or breaks the schema"],
    matters: [
        "Afnemers lopen hier vast, en missen alles wat erna komt, ook intrekkingen.",
        "Consumers get stuck here and miss all that follows, retractions included.",
    ],
    contract: [
        "Een pagina is JSON met records en hasMore; in de feed ook cursor en head, in de snapshot feedCursor.",
        "A page is JSON with records and hasMore; in the feed also cursor and head, in the snapshot feedCursor.",
    ],
    fix: [
        "Herhaal het verzoek uit het voorbeeld, en herstel het antwoord.",
        "Repeat the request in the example, and correct the answer.",
    ],
    on_page: Some(on_page),
    judge,
    ..Rule::USUAL
};

fn on_page(seen: &PageAnswer) -> Vec<Hit> {
    let answer = |failure: Failure| vec![Hit::default().note(Note::Answer(failure))];
    match seen.answer {
        Ok(page) => page.problems.iter().map(|problem| Hit::default().problem(problem)).collect(),
        Err(Fault::CursorsRefused) => answer(Failure::Status { status: 400, detail: None }),
        // A cursor may expire.
        Err(Fault::Feed(Failure::Status { status: 400, .. })) if seen.request.cursor.is_some() => Vec::new(),
        Err(fault @ Fault::Feed(failure)) if is_bad_answer(fault) => answer(failure.clone()),
        Err(_) => Vec::new(),
    }
}

/// The publisher's own answer, rather than a gateway's or none at all.
pub(crate) fn is_bad_answer(fault: &Fault) -> bool {
    use Failure::{CutOff, Html, NoCursor, NotJson, OtherJson, Status};
    match fault {
        Fault::CursorsRefused | Fault::Feed(Html | NotJson | OtherJson | NoCursor | CutOff) => true,
        Fault::Feed(failure @ Status { status, .. }) => *status == 500 || !failure.is_passing(),
        _ => false,
    }
}

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let outcome = evidence.fail_on_pages(&RULE, hits);
    if evidence.file.is_some() && evidence.page_findings.snapshot.is_some() { WHOLLY } else { outcome }
}
