use std::collections::HashSet;

use crate::check::rules::kit::*;
use crate::net::{CONTROLS_PER_HOST, FileLink, FileState, live_files};

pub(crate) const CONTROL_REQUESTS: u32 = 2 * CONTROLS_PER_HOST as u32;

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

pub(crate) async fn probe(prober: &Prober<'_, impl Host>, hits: &mut Vec<Hit>) -> RuleOutcome {
    let files = live_files(prober.host.copy().await.load().await?);
    let (mut sound, mut suspects) = (HashSet::new(), Vec::new());
    let mut why = if files.is_empty() { SkipReason::NoFiles } else { SkipReason::Inconclusive };
    let mut request = async |url, kind| prober.request(&url, kind).await;
    // Addresses on a server that is down cost no request, but they do cost a look in the store.
    let in_turn = prober.in_turn(&RULE, Order::Spread, files.iter().map(|id| (*id, ())));
    for (turn, id, ()) in in_turn.into_iter().take(prober.requests_left() as usize) {
        if let Some(file) = prober.listing(id).await?.as_ref().and_then(FileLink::of_live) {
            match prober.files.ask(&file, &mut request).await {
                Ok(FileState::Served) => _ = sound.insert(id),
                Ok(FileState::HostFails(_) | FileState::Unclear(_)) => {}
                Ok(state) => suspects.push((id, file, state)),
                Err(SkipReason::BudgetSpent) => break,
                Err(reason) => why = reason,
            }
        }
        prober.took_turn(&RULE, turn);
    }

    // The sample has mostly shown already that the server gives other files.
    prober.allow(CONTROL_REQUESTS);
    for (id, file, state) in suspects {
        let note = match state {
            FileState::Gone(status) => Note::Status(status),
            _ if prober.files.gives_other_files(&file.url, &mut request).await != Ok(Some(true)) => continue,
            FileState::Refused(status) => Note::Status(status),
            _ => Note::NotTheFile,
        };
        hits.push(Hit::row(id).field("data.bestandsurl").note(note));
    }
    prober.saw_mended(&RULE, |case| case.row.is_some_and(|id| sound.contains(&id)));
    share(sound.len() + hits.len(), files.len(), why)
}
