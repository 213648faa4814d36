use super::{Pair, USUAL, has_arrived, tried};
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "chain-retraction-overdue",
    level: Level::Warning,
    promise: ["Geen intrekking is lang onderweg", "No retraction is long on its way"],
    wrong: ["Een intrekking van de bron is al lang onderweg", "A retraction upstream has long been on its way"],
    matters: [
        "De aggregator beweert niet bij te zijn, maar intussen blijft het ingetrokken stuk openbaar.",
        "The aggregator does not claim to be current, but meanwhile the retracted resource stays public.",
    ],
    contract: [
        "Een aggregator mag achterlopen als hij dat meldt. De grens (standaard 36 uur) is van ons.",
        "An aggregator may be behind if it says so. The threshold (36 hours unless set) is ours.",
    ],
    fix: [
        "Haal de achterstand in, of trek deze stukken met de hand in.",
        "Catch up, or retract these resources by hand.",
    ],
    judge,
    ..USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    tried(&RULE, evidence, hits, |hit| !has_arrived(evidence, hit, Op::is_retraction))
}

pub(super) fn find(pair: &Pair) -> Vec<Hit> {
    let overdue = pair.lapses.iter().filter(|lapse| !lapse.is_due && pair.read_at - lapse.at > pair.stale_after);
    overdue.map(|lapse| lapse.hit.clone()).collect()
}
