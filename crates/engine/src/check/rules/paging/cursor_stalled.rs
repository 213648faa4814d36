use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "cursor-stalled",
    level: Level::Error,
    cost: Cost::Light,
    any_protocol: true,
    promise: ["De cursor gaat altijd vooruit", "The cursor always moves on"],
    wrong: ["De feed draait in een kringetje", "The feed goes round in a circle"],
    matters: [
        "Afnemers lezen eindeloos dezelfde records en bereiken het einde nooit.",
        "Consumers read the same records for ever and never reach the end.",
    ],
    contract: [
        "Zolang hasMore waar is, wijst de cursor naar wat nog niet gelezen is.",
        "While hasMore is true, the cursor points to what has not been read.",
    ],
    fix: [
        "Laat de cursor wijzen naar de plek na het laatste record van de pagina.",
        "Make the cursor point to the place after the page's last record.",
    ],
    on_page: Some(on_page),
    judge: |evidence, hits| evidence.server().and_then(|()| evidence.fail_on_pages(&RULE, hits)),
    ..Rule::USUAL
};

fn on_page(seen: &PageAnswer) -> Vec<Hit> {
    let never_ends = seen.loops || matches!(seen.answer, Err(Fault::EndlessEmptyPages));
    Vec::from_iter(never_ends.then(|| Hit::default().field("cursor")))
}
