use crate::check::rules::feed_restarted;
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "sequence-order",
    level: Level::Error,
    cost: Cost::Light,
    any_protocol: true,
    promise: ["De nummers lopen op", "The numbers go up"],
    wrong: ["Een nummer herhaalt zich of gaat omlaag", "A number repeats or goes down"],
    matters: [
        "Het hoogste nummer wint, dus afnemers kunnen een oude versie voor de nieuwste houden.",
        "The highest number wins, so consumers may take an old version for the newest.",
    ],
    contract: [
        "Records komen in oplopende volgorde, en elk nummer wordt één keer uitgegeven.",
        "Records come in ascending order, and each number is given out once.",
    ],
    fix: [
        "Sorteer op sequenceNumber, en begin een pagina ná de cursor.",
        "Sort by sequenceNumber, and start a page after the cursor.",
    ],
    on_page: Some(on_page),
    judge: |evidence, hits| evidence.fail_on_pages(&RULE, hits),
    ..Rule::USUAL
};

fn on_page(seen: &PageAnswer) -> Vec<Hit> {
    if seen.page_of(PageKind::Feed).is_none() || seen.loops || feed_restarted::first_again(seen).is_some() {
        return Vec::new();
    }
    let numbers = seen.request.after.into_iter().chain(seen.numbers());
    let steps = numbers.clone().zip(numbers.skip(1)).filter(|(before, number)| number <= before);
    steps.map(|(before, number)| Hit::number(number).field("sequenceNumber").note(Note::ComesAfter(before))).collect()
}
