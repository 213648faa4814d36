use crate::check::rules::kit::*;
use crate::net::{FileState, file_address};

pub(crate) static RULE: Rule = Rule {
    id: "file-unreachable",
    level: Level::Warning,
    actor: Actor::Supplier,
    cost: Cost::Requests,
    any_protocol: true,
    promise: [
        "De bestanden van gepubliceerde stukken zijn te openen",
        "The files of published documents can be opened",
    ],
    wrong: [
        "Het bestand van een gepubliceerd stuk is niet te openen",
        "The file of a published document cannot be opened",
    ],
    matters: [
        "Het stuk lijkt openbaar, maar niemand kan het lezen.",
        "The document seems public, but nobody can read it.",
    ],
    contract: ["bestandsurl is het openbare adres van het bestand.", "bestandsurl is the public address of the file."],
    fix: [
        "Herstel het adres. Is het stuk ingetrokken, publiceer dan een delete of redact.",
        "Mend the address. If the document was withdrawn, publish a delete or a redact.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    // A copy that is behind may not know that the document was retracted.
    evidence.probed().and(evidence.comparable())?;
    evidence.tried_if(&RULE, hits, |hit| hit.row.is_some_and(|id| evidence.is_live(id) && !evidence.is_in_doubt(id)))
}

/// Earlier faults first, and then a sample that is spread over the whole copy.
pub(crate) async fn probe(prober: &Prober<'_, impl Host>, hits: &mut Vec<Hit>) -> RuleOutcome {
    let files: Vec<RowId> = {
        let mut copy = prober.host.copy().await;
        let ledger = copy.load().await?.ledger();
        let live = ledger.resources.values().rev().filter(|resource| resource.is_live());
        live.filter_map(|resource| resource.current).filter(|id| ledger.row(*id).file.is_some()).collect()
    };
    let stride = (files.len() / prober.requests_left().max(1) as usize).max(1);
    let mut in_turn: Vec<_> = files.iter().copied().enumerate().collect();
    in_turn.sort_by_cached_key(|(place, id)| (!prober.had_hit(&RULE, *id), place % stride));
    let (mut checked, mut why) = (0, if files.is_empty() { SkipReason::NoFiles } else { SkipReason::Inconclusive });
    // Addresses on a server that is down cost no request, but they do cost a look in the store.
    for (_, id) in in_turn.into_iter().take(prober.requests_left() as usize) {
        let listing = {
            let mut copy = prober.host.copy().await;
            let copy = copy.load().await?;
            copy.body(id).await?.map(|body| copy.listing_in(&body))
        };
        let Some(url) = listing.and_then(|listing| file_address(&listing.file_url?)) else { continue };
        match prober.look_at_file(&url).await {
            Ok(FileState::Served) => checked += 1,
            Ok(FileState::Gone(status) | FileState::Refused(status @ 403)) => {
                hits.push(Hit::row(id).field("data.bestandsurl").note(Note::Status(status)));
                checked += 1;
            }
            Ok(FileState::Refused(_)) => {}
            Err(reason) => why = reason,
        }
    }
    share(checked, files.len(), why)
}
