use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "content-type",
    level: Level::Warning,
    cost: Cost::Light,
    promise: ["JSON wordt als JSON aangeboden", "JSON is served as JSON"],
    wrong: ["JSON wordt onder een ander mediatype aangeboden", "JSON comes under another media type"],
    matters: [
        "Veel programma's weigeren het antwoord, of lezen letters met accenten verkeerd.",
        "Many programs refuse the answer, or misread accented letters.",
    ],
    contract: ["Antwoorden hebben het type application/json.", "Answers have the type application/json."],
    fix: ["Stuur Content-Type: application/json mee.", "Send Content-Type: application/json."],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.server()?;
    let wrong = evidence.transports().filter(|(_, transport)| !transport.has_json_type);
    hits.extend(wrong.map(|(url, _)| Hit::at(Place::Headers(url)).field("Content-Type")));
    evidence.feed_page().and(WHOLLY)
}
