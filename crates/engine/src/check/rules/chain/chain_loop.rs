use ori_feed::Service;

use super::{USUAL, is_at, tried};
use crate::check::probe::upstream::Finder;
use crate::check::rules::kit::*;
use crate::propagation::MOST_HOPS;

pub(crate) static RULE: Rule = Rule {
    id: "chain-loop",
    level: Level::Error,
    promise: ["herkomst leidt naar een bron", "herkomst leads to a source"],
    wrong: [
        "herkomst leidt terug naar een feed die al gepasseerd is",
        "herkomst leads back to a feed that was passed already",
    ],
    matters: [
        "De gegevens draaien rond: nieuwe stukken en intrekkingen van de organisatie komen er nooit in.",
        "The data goes round: the organisation's new documents and retractions never get in.",
    ],
    contract: [
        "herkomst is de feed waaruit de aggregator deze organisatie overneemt.",
        "herkomst is the feed that the aggregator takes this organisation from.",
    ],
    fix: [
        "Lees deze organisatie uit haar eigen feed, of uit een aggregator die dat doet.",
        "Read this organisation from its own feed, or from an aggregator that does.",
    ],
    judge,
    ..USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let is_taken = |code: &String| evidence.service.organisation(code).is_some_and(|entry| entry.herkomst.is_some());
    tried(&RULE, evidence, hits, |hit| hit.organisation.as_ref().is_some_and(is_taken))
}

/// Follows the first `most` routes. One that leads straight back needs no request.
pub(crate) async fn probe(
    finder: &Finder<'_, impl Host>,
    own: &Service,
    upstreams: &[(String, Vec<String>)],
    most: usize,
    hits: &mut Vec<Hit>,
) -> RuleOutcome {
    let (mut checked, mut why) = (0, None);
    let (circular, others): (Vec<_>, Vec<_>) = upstreams.iter().partition(|(address, _)| is_at(own, address));
    for (address, codes) in circular.into_iter().chain(others.into_iter().take(most)) {
        let mut outcome = Ok(());
        for code in codes {
            match loops(finder, own, address, code).await {
                Ok(loops) => hits.extend(loops.then(|| Hit::organisation(code).field("herkomst"))),
                Err(reason) => outcome = Err(reason),
            }
        }
        checked += usize::from(outcome.is_ok());
        why = why.or(outcome.err().filter(|why| *why != SkipReason::BudgetSpent));
    }
    why.map_or_else(|| share(checked, upstreams.len(), SkipReason::BudgetSpent), Err)
}

async fn loops(finder: &Finder<'_, impl Host>, own: &Service, first: &str, code: &str) -> Result<bool, SkipReason> {
    let (mut passed, mut next) = (vec![own.feed_url.clone()], Some(first.to_owned()));
    while let Some(herkomst) = next {
        if passed.len() > MOST_HOPS {
            return Err(SkipReason::Inconclusive);
        }
        if is_at(own, &herkomst) {
            return Ok(true);
        }
        let service = finder.find(&herkomst).await?;
        if passed.contains(&service.feed_url) {
            return Ok(true);
        }
        passed.push(service.feed_url.clone());
        next = service.organisation(code).and_then(|entry| entry.herkomst.clone());
    }
    Ok(false)
}
