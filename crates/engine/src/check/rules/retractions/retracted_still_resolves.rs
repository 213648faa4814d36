use std::collections::HashSet;

use ori_feed::{Key, Transport};
use url::Url;

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "retracted-still-resolves",
    level: Level::Error,
    is_leak: true,
    cost: Cost::Requests,
    promise: [
        "Het adres van een ingetrokken stuk geeft niets meer",
        "The address of a retracted resource gives nothing",
    ],
    wrong: [
        "Een ingetrokken stuk is nog op te vragen op zijn eigen adres",
        "A retracted resource is still served at its own address",
    ],
    matters: [
        "Iedereen met de link ziet het nog, ook zoekmachines.",
        "Anyone with the link still sees it, search engines too.",
    ],
    contract: [
        "Onder /organisaties staat de huidige toestand. Wat is ingetrokken, geeft 404.",
        "/organisaties gives the current state. What is retracted is 404.",
    ],
    fix: [
        "Laat dit adres 404 geven zodra de intrekking in de feed staat, en leeg de cache.",
        "Make this address 404 as soon as the retraction is in the feed, and purge the cache.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.server()?;
    evidence.retractions().map(drop)?;
    let probed_at = evidence.probed()?.probing.at;
    evidence.comparable()?;
    // It may have been published again in what the copy then skipped.
    if evidence.progress.last_jump().is_some_and(|jump| jump.at >= probed_at) {
        return Err(SkipReason::Inconclusive);
    }
    evidence.tried_if(&RULE, hits, |hit| hit.row.is_some_and(|id| evidence.is_latest(id)))
}

struct Target {
    row: RowId,
    key: Key,
    url: Url,
    published_at: Millis,
    is_redact: bool,
}

const REDACTS_AHEAD: usize = 12;

pub(crate) async fn probe(prober: &Prober<'_, impl Host>, hits: &mut Vec<Hit>) -> RuleOutcome {
    let (targets, control) = targets(prober).await?;
    if targets.is_empty() {
        return Err(SkipReason::NoRetractions);
    }
    // A 404 proves nothing if the endpoint gives that for everything.
    let has_endpoint = match control {
        Some(Target { key, url, .. }) => prober.request(&url, RequestKind::Whole).await?.resource(&key).is_some(),
        None => true,
    };
    let (total, mut sound, mut why) = (targets.len(), HashSet::new(), SkipReason::Inconclusive);
    let mut in_turn = prober.in_turn(&RULE, Order::NewestFirst, targets.into_iter().map(|target| (target.row, target)));
    // The few redacts of a feed with many deletes are asked for every time.
    in_turn
        .iter_mut()
        .filter(|(.., target)| target.is_redact)
        .take(REDACTS_AHEAD)
        .for_each(|(turn, ..)| turn.move_ahead());
    in_turn.sort_by_key(|(turn, ..)| *turn);
    for (turn, row, Target { key, url, published_at, .. }) in in_turn.into_iter().take(prober.requests_left() as usize)
    {
        match prober.request(&url, RequestKind::Whole).await {
            Ok(answer) if answer.resource(&key).is_none() => {
                sound.extend((has_endpoint && (400..500).contains(&answer.status)).then_some(row))
            }
            Ok(answer) if prober.host.now() < published_at + Transport::of(&answer).staleness() => {
                why = SkipReason::OnItsWay
            }
            Ok(answer) => hits.push(Hit::row(row).shown_at(Place::Headers(url)).note(Note::Status(answer.status))),
            Err(SkipReason::BudgetSpent) => break,
            Err(reason) => why = reason,
        }
        prober.took_turn(&RULE, turn);
    }
    prober.saw_mended(&RULE, |case| case.row.is_some_and(|row| sound.contains(&row)));
    match why {
        _ if !has_endpoint => Err(SkipReason::NoResourceEndpoint),
        SkipReason::OnItsWay => Err(why),
        _ => share(sound.len() + hits.len(), total, why),
    }
}

/// The retracted resources, and one live one.
async fn targets(prober: &Prober<'_, impl Host>) -> Result<(Vec<Target>, Option<Target>), SkipReason> {
    let mut copy = prober.host.copy().await;
    let ledger = copy.load().await?.ledger();
    let target = |row: RowId, status: ResourceStatus| {
        let (name, resource) = ledger.resource(ledger.row(row).resource?);
        let key = (resource.current == Some(row) && resource.status == status).then(|| ledger.key(name))?;
        Some(Target {
            row,
            url: prober.service.resource_url(&key)?,
            key,
            published_at: ledger.published_at(row),
            is_redact: ledger.row(row).op == Op::Redact,
        })
    };
    let targets = ledger.retractions().iter().filter_map(|id| target(*id, ResourceStatus::Retracted)).collect();
    Ok((targets, ledger.era().find_map(|id| target(id, ResourceStatus::Live))))
}
