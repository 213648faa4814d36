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
}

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
    let (mut checked, mut why) = (0, SkipReason::Inconclusive);
    for Target { row, key, url, published_at } in targets.iter().take(prober.requests_left() as usize) {
        match prober.request(url, RequestKind::Whole).await {
            Ok(answer) if answer.resource(key).is_none() => checked += usize::from((400..500).contains(&answer.status)),
            Ok(answer) if prober.host.now() < published_at + Transport::of(&answer).staleness() => {
                why = SkipReason::OnItsWay
            }
            Ok(answer) => {
                hits.push(Hit::row(*row).shown_at(Place::Headers(url.clone())).note(Note::Status(answer.status)));
                checked += 1;
            }
            Err(reason) => why = reason,
        }
    }
    match why {
        _ if !has_endpoint => Err(SkipReason::NoResourceEndpoint),
        SkipReason::OnItsWay => Err(why),
        _ => share(checked, targets.len(), why),
    }
}

/// Earlier faults first, then redacts, then the newest. And one live resource.
async fn targets(prober: &Prober<'_, impl Host>) -> Result<(Vec<Target>, Option<Target>), SkipReason> {
    let mut copy = prober.host.copy().await;
    let ledger = copy.load().await?.ledger();
    let target = |row: RowId, status: ResourceStatus| {
        let (name, resource) = ledger.resource(ledger.row(row).resource?);
        let key = (resource.current == Some(row) && resource.status == status).then(|| ledger.key(name))?;
        Some(Target { row, url: prober.service.resource_url(&key)?, key, published_at: ledger.published_at(row) })
    };
    let mut targets: Vec<_> =
        ledger.retractions().iter().rev().filter_map(|id| target(*id, ResourceStatus::Retracted)).collect();
    targets.sort_by_key(|target| (!prober.had_hit(&RULE, target.row), ledger.row(target.row).op != Op::Redact));
    Ok((targets, ledger.era().find_map(|id| target(id, ResourceStatus::Live))))
}
