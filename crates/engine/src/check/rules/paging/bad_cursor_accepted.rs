use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "bad-cursor-accepted",
    level: Level::Warning,
    cost: Cost::Requests,
    promise: ["Een onbekende cursor wordt geweigerd", "An unknown cursor is refused"],
    wrong: ["Een verzonnen cursor wordt geaccepteerd", "A made-up cursor is accepted"],
    matters: [
        "Een afnemer met een kapotte of verlopen cursor merkt niet dat hij records mist.",
        "A consumer with a broken or expired cursor does not notice that it is missing records.",
    ],
    contract: [
        "Een onbekende of verlopen cursor geeft 400, waarna de afnemer bij de snapshot begint.",
        "An unknown or expired cursor gives 400, after which the consumer starts from the snapshot.",
    ],
    fix: [
        "Controleer de cursor, en geef 400 als hij niet van deze feed is.",
        "Validate the cursor, and answer 400 if it is not one of this feed's.",
    ],
    judge: |evidence, hits| evidence.tried(&RULE, hits),
    ..Rule::USUAL
};

pub(crate) const MADE_UP_CURSOR: &str = "made-up-by-ori-inspector";

pub(crate) async fn probe(prober: &Prober<'_, impl Host>, hits: &mut Vec<Hit>) -> RuleOutcome {
    let url = prober.feed_url(Some(MADE_UP_CURSOR), 1);
    match prober.request(&url, RequestKind::Whole).await?.status {
        status @ 200..300 => hits.push(Hit::at(Place::Headers(url)).field("cursor").note(Note::Status(status))),
        400..500 => {}
        status => return Err(Failure::Status { status, detail: None }.into()),
    }
    WHOLLY
}
