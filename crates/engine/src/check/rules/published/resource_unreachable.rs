use std::collections::HashSet;

use crate::check::rules::kit::*;
use crate::net::file_address;

pub(crate) static RULE: Rule = Rule {
    id: "resource-unreachable",
    level: Level::Warning,
    actor: Actor::Supplier,
    cost: Cost::Requests,
    promise: ["De adressen van gepubliceerde stukken werken", "The addresses of published resources work"],
    wrong: [
        "Het eigen adres of de webpagina van een gepubliceerd stuk bestaat niet",
        "A published resource's own address or web page does not exist",
    ],
    matters: [
        "Wie een verwijzing of link volgt, denkt dat het stuk is ingetrokken.",
        "Whoever follows a reference or a link takes the resource for retracted.",
    ],
    contract: [
        "resourceUrl geeft de huidige toestand van het stuk, en webpaginalink is zijn pagina voor mensen.",
        "resourceUrl gives the resource's current state, and webpaginalink is its page for people.",
    ],
    fix: [
        "Herstel het adres. Is het stuk ingetrokken, publiceer dan een delete of redact.",
        "Mend the address. If the resource was withdrawn, publish a delete or a redact.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    // A copy that is behind may not know that the resource was retracted.
    evidence.probed().and(evidence.comparable())?;
    evidence.tried_if(&RULE, hits, |hit| hit.row.is_some_and(|id| evidence.is_live(id) && !evidence.is_in_doubt(id)))
}

pub(crate) async fn probe(prober: &Prober<'_, impl Host>, hits: &mut Vec<Hit>) -> RuleOutcome {
    let in_turn = {
        let mut copy = prober.host.copy().await;
        let ledger = copy.load().await?.ledger();
        let shown = ledger.live_rows().filter(|id| !ledger.row(*id).withheld);
        prober.in_turn(&RULE, Order::Spread, shown.map(|id| (id, ())))
    };
    let (total, mut checked, mut sound) = (in_turn.len(), 0, HashSet::new());
    let mut why = if total == 0 { SkipReason::NoRecords } else { SkipReason::Inconclusive };
    let (mut taken, mut without_address) = (0, 0);
    for (turn, id, ()) in in_turn.into_iter().take(prober.requests_left() as usize) {
        // Both of its addresses, or neither.
        if prober.requests_left() < 2 {
            break;
        }
        let listing = prober.listing(id).await?.unwrap_or_default();
        let (mut has_address, mut is_checked) = (false, true);
        for (field, address) in [("resourceUrl", listing.resource_url), ("data.webpaginalink", listing.page_url)] {
            let Some(url) = address.as_deref().and_then(file_address) else { continue };
            has_address = true;
            // Some portals answer `HEAD` with 404 for every page.
            match prober.request(&url, RequestKind::WithoutBody).await.map(|answer| answer.status) {
                Ok(200..300) => _ = sound.insert(Hit::row(id).field(field).case()),
                Ok(status @ (404 | 410)) => hits.push(Hit::row(id).field(field).note(Note::Status(status))),
                Ok(_) => is_checked = false,
                Err(reason) => (is_checked, why) = (false, reason),
            }
        }
        taken += 1;
        without_address += usize::from(!has_address);
        checked += usize::from(has_address && is_checked);
        prober.took_turn(&RULE, turn);
    }
    prober.saw_mended(&RULE, |case| sound.contains(&case.case()));
    share(checked, total, if taken > 0 && without_address == taken { SkipReason::NoAddresses } else { why })
}
