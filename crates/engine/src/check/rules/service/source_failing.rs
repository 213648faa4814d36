use ori_feed::{Import, Order, Organisation};

use crate::basics::Freshness;
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "source-failing",
    level: Level::Warning,
    actor: Actor::Aggregator,
    cost: Cost::Light,
    any_protocol: true,
    promise: ["De aggregator kan elke organisatie inlezen", "The aggregator can import every organisation"],
    wrong: [
        "De aggregator zegt dat het inlezen mislukt, of nooit is gebeurd",
        "The aggregator says that its import fails, or has never run",
    ],
    matters: [
        "Nieuwe stukken en intrekkingen van deze organisatie komen niet aan.",
        "This organisation's new documents and retractions do not arrive.",
    ],
    contract: [
        "Het contract zegt hier niets over. De status is die van de aggregator zelf.",
        "The contract does not cover this. The status is the aggregator's own.",
    ],
    fix: [
        "Verhelp de opgegeven reden, zo nodig samen met de leverancier.",
        "Mend the reason that is given, with the supplier if need be.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.reports_imports()?;
    let mut failing =
        Vec::from_iter(evidence.organisations().filter_map(|entry| Some((entry, failure(evidence, entry)?))));
    // Those with a reason make the better examples.
    failing.order_by_key(|(_, import)| import.error.is_none());
    hits.extend(
        failing.into_iter().map(|(entry, import)| Hit::organisation(&entry.code).note(Note::Import(import.clone()))),
    );
    evidence.page_findings.service_failure.clone().map_or(WHOLLY, |failure| Err(failure.into()))
}

/// One failed run is none, while an earlier one is recent enough.
pub(super) fn failure<'a>(evidence: &Evidence, entry: &'a Organisation) -> Option<&'a Import> {
    entry.broken_import().filter(|_| evidence.freshness(entry) != Freshness::Current)
}
