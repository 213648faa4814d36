use std::collections::HashSet;

use ori_copy::ledger::Resource;
use ori_feed::Key;

use super::{Pair, USUAL, tried};
use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "chain-missing",
    level: Level::Error,
    promise: ["De aggregator heeft alles wat de bron publiceert", "The aggregator has all that its source publishes"],
    wrong: [
        "De aggregator zegt bij te zijn, maar mist een stuk van de bron",
        "The aggregator claims to be current, but lacks a resource of its source",
    ],
    matters: [
        "Wie op de aggregator vertrouwt, weet niet dat het stuk bestaat.",
        "Whoever relies on the aggregator does not know that the resource exists.",
    ],
    contract: [
        "laatstBijgewerkt zegt tot welk moment de aggregator alles van de bron heeft verwerkt.",
        "laatstBijgewerkt says up to when the aggregator has processed everything upstream.",
    ],
    fix: [
        "Vergelijk met de snapshot van de bron, en publiceer wat ontbreekt.",
        "Compare with the source's snapshot, and publish what is lacking.",
    ],
    judge,
    ..USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    let stands = |hit: &Hit| hit.key.as_ref().is_some_and(|key| lacks(evidence.ledger, key));
    if evidence.progress.last_jump().is_none() {
        return tried(&RULE, evidence, hits, stands);
    }
    // The aggregator may have retracted it itself, in the history that the copy skipped.
    let mut doubtful = Hits::default();
    tried(&RULE, evidence, &mut doubtful, stands)
        .and_then(|all| if doubtful.count == 0 { Ok(all) } else { Err(SkipReason::NeverSeen) })
}

fn lacks(ledger: &Ledger, key: &Key) -> bool {
    ledger.find(key).is_none_or(|resource| ledger.resource(resource).1.status == ResourceStatus::Disappeared)
}

pub(super) fn find(pair: &Pair) -> Vec<Hit> {
    let up = pair.up.ledger;
    let renamed: HashSet<&Key> = pair.renames.iter().map(|rename| &rename.upstream).collect();
    let missing = |(name, resource): (_, &Resource)| {
        let (key, live) = (up.key(name), resource.current.filter(|_| resource.is_live())?);
        if !lacks(pair.own, &key) || renamed.contains(&key) || !pair.service.resource_types.contains(&key.resource_type)
        {
            return None;
        }
        let since = up.history_of(&key).into_iter().rev().take_while(|row| up.row(*row).op == Op::Upsert).last()?;
        let hit = Hit::organisation(&key.organisatiecode).note(up.row(live).number().map(Note::Upstream));
        let place = pair.service.resource_url(&key).map_or(Place::Service, Place::Headers);
        pair.is_due(&key.organisatiecode, up.published_at(since)).then(|| Hit { key: Some(key), ..hit }.shown_at(place))
    };
    up.resources.iter().rev().filter_map(missing).collect()
}
