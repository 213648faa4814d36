use std::collections::{BTreeMap, HashSet};

use ori_copy::{StoreError, name_hash};
use ori_feed::{Key, is_named_in};

use crate::check::rules::kit::*;

pub(crate) static RULE: Rule = Rule {
    id: "retracted-still-named",
    level: Level::Warning,
    is_leak: true,
    cost: Cost::Requests,
    any_protocol: true,
    promise: [
        "Een verwijzing naar een ingetrokken stuk noemt alleen zijn kenmerk",
        "A reference to a retracted document gives only its id",
    ],
    wrong: [
        "Een verwijzing noemt nog de naam of het adres van een ingetrokken stuk",
        "A reference still gives the name or the address of a retracted document",
    ],
    matters: [
        "De naam van een stuk is vaak zelf het persoonsgegeven, en blijft zo vindbaar.",
        "A document's name is often the personal data itself, and can still be found this way.",
    ],
    contract: [
        "Een verwijzing bestaat uit een kenmerk, en hooguit het eigen adres van het stuk.",
        "A reference consists of an id, and at most the resource's own address.",
    ],
    fix: [
        "Publiceer de vergadering of het stuk dat ernaar verwijst opnieuw, zonder die naam en dat adres.",
        "Publish the meeting or the resource that refers to it again, without that name and address.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.server()?;
    evidence.retractions().map(drop)?;
    evidence.tried_if(&RULE, hits, |hit| hit.row.is_some_and(|id| evidence.is_live(id)))
}

pub(crate) async fn probe(prober: &Prober<'_, impl Host>, hits: &mut Vec<Hit>) -> RuleOutcome {
    let referrers = referrers(prober).await?;
    let (total, mut sound, mut why) = (referrers.len(), HashSet::new(), SkipReason::Inconclusive);
    for (turn, id, (key, retracted)) in prober.in_turn(&RULE, Order::NewestFirst, referrers.into_iter()) {
        match as_served(prober, id, &key).await {
            Ok(text) => match retracted.iter().find(|(named, _)| is_named_in(&text, named)) {
                Some((_, retraction)) => hits.push(Hit::row(id).note(retraction.map(Note::Compare))),
                None => _ = sound.insert(id),
            },
            Err(SkipReason::BudgetSpent) => break,
            Err(reason) => why = reason,
        }
        prober.took_turn(&RULE, turn);
    }
    prober.saw_mended(&RULE, |case| case.row.is_some_and(|id| sound.contains(&id)));
    if total == 0 { WHOLLY } else { share(sound.len() + hits.len(), total, why) }
}

/// The id of a retracted document, and the number of its retraction.
type Retracted = (String, Option<u64>);

/// The live resources that refer to a retracted document.
async fn referrers(prober: &Prober<'_, impl Host>) -> Result<BTreeMap<RowId, (Key, Vec<Retracted>)>, StoreError> {
    let mut copy = prober.host.copy().await;
    let mut pairs: Vec<(RowId, ResourceId)> = Vec::new();
    let is_retracted = |ledger: &Ledger, id| {
        ledger.resource(id).1.status == ResourceStatus::Retracted && ledger.type_of(id) == DOCUMENT
    };
    if prober.service.capabilities().has_references {
        let ledger = copy.load().await?.ledger();
        for row in ledger.live_rows().filter(|row| !ledger.row(*row).withheld) {
            let targets = ledger.pointers(row).iter().filter_map(|pointer| ledger.target(pointer));
            pairs.extend(targets.filter(|target| is_retracted(ledger, *target)).map(|target| (row, target)));
        }
    } else {
        let (_, published) = copy.load_published().await?;
        let ledger = published.ledger;
        for (resource, entry) in published.entries() {
            let ids = entry.agenda_links.iter().flat_map(|links| links.all_documents());
            let targets = ids.flat_map(|id| ledger.named(name_hash(ledger.organisation_of(resource), id)));
            pairs.extend(targets.filter(|target| is_retracted(ledger, *target)).map(|target| (entry.row, target)));
        }
    }
    let (ledger, mut referrers) = (copy.load().await?.ledger(), BTreeMap::new());
    for (row, key, (name, state)) in
        pairs.into_iter().filter_map(|(row, target)| Some((row, ledger.key_of(row)?, ledger.resource(target))))
    {
        let retracted = (name.id.to_string(), state.current.and_then(|id| ledger.row(id).number()));
        referrers.entry(row).or_insert((key, Vec::new())).1.push(retracted);
    }
    Ok(referrers)
}

/// Of another protocol's references, the copy keeps only the ids.
async fn as_served(prober: &Prober<'_, impl Host>, row: RowId, key: &Key) -> Result<String, SkipReason> {
    if prober.service.capabilities().has_references {
        return prober.host.copy().await.load().await?.body(row).await?.ok_or(SkipReason::NeverSeen);
    }
    let url = prober.service.own_address(key).ok_or(SkipReason::NoResourceEndpoint)?;
    let answer = prober.request(&url, RequestKind::Whole).await?;
    if prober.service.gives(&answer, key) { Ok(answer.text) } else { Err(SkipReason::Inconclusive) }
}
