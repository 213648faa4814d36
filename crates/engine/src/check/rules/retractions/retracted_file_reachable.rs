use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroU64;

use ori_feed::Reason;

use crate::check::rules::kit::*;
use crate::net::{FileState, file_address};

pub(crate) static RULE: Rule = Rule {
    id: "retracted-file-reachable",
    level: Level::Warning,
    is_leak: true,
    actor: Actor::Supplier,
    cost: Cost::Requests,
    any_protocol: true,
    promise: ["Het bestand van een ingetrokken stuk is weg", "The file of a retracted document is gone"],
    wrong: [
        "Het bestand van een ingetrokken stuk is nog te downloaden",
        "The file of a retracted document can still be downloaded",
    ],
    matters: [
        "Zo lekken persoonsgegevens het vaakst: het stuk is van de site, maar de oude link werkt nog.",
        "This is the commonest leak of personal data: the document is off the site, but its old link works.",
    ],
    contract: [
        "Het contract gaat niet over bestanden, maar het doel van een intrekking is dat de inhoud weg is.",
        "The contract does not cover files, but the purpose of a retraction is that the content is gone.",
    ],
    fix: [
        "Verwijder het bestand op zijn oude adres, leeg de caches, en laat zoekmachines het vergeten.",
        "Remove the file at its old address, purge the caches, and have search engines drop it.",
    ],
    judge,
    ..Rule::USUAL
};

fn judge(evidence: &Evidence, hits: &mut Hits) -> RuleOutcome {
    evidence.server()?;
    evidence.retractions().map(drop)?;
    let is_in_use = |file: u64| evidence.live().any(|(_, row)| row.file.map(u64::from) == Some(file));
    evidence.tried_if(&RULE, hits, |hit| !matches!(hit.note, Some(Note::File { hash, .. }) if is_in_use(hash)))
}

/// A retracted version's file, which no live resource uses.
struct Leftover {
    retraction: RowId,
    versions: Vec<RowId>,
}

pub(crate) async fn probe(prober: &Prober<'_, impl Host>, hits: &mut Vec<Hit>) -> RuleOutcome {
    let (files, never_seen) = leftovers(prober.host.copy().await.load().await?.ledger());
    if files.is_empty() {
        return Err(if never_seen == 0 { SkipReason::NoFiles } else { SkipReason::NeverSeen });
    }
    let (total, mut files) = (files.len() + never_seen, Vec::from_iter(files));
    files.retain(|(hash, _)| !prober.gone_files.borrow().contains(&hash.get()));
    files.sort_by_key(|(_, file)| (!prober.had_hit(&RULE, file.retraction), std::cmp::Reverse(file.retraction)));
    let (mut checked, mut why) = (total - never_seen - files.len(), SkipReason::NeverSeen);
    for (hash, Leftover { retraction, versions }) in files {
        let tombstone = prober.host.copy().await.load().await?.tombstone(versions[0]).await?;
        if tombstone.file_gone_at.is_some() {
            prober.gone_files.borrow_mut().insert(hash.get());
            checked += 1;
        }
        let Some(url) = tombstone.file_url.as_deref().and_then(file_address) else { continue };
        match prober.look_at_file(&url).await {
            Ok(FileState::Served) => {
                let note = Note::File { host: url.authority().to_owned(), hash: hash.get() };
                hits.push(Hit::row(retraction).field("data.bestandsurl").note(note));
            }
            Ok(FileState::Gone(_)) => {
                prober.gone_files.borrow_mut().insert(hash.get());
                prober.host.copy().await.stored_mut().forget_files(versions, Some(prober.host.now())).await?;
            }
            Ok(FileState::Refused(_)) => {}
            Err(SkipReason::BudgetSpent) => break,
            Err(reason) => {
                why = reason;
                continue;
            }
        }
        checked += 1;
    }
    share(checked, total, why)
}

/// By the hash of their address; and how many retracted documents this copy never saw.
fn leftovers(ledger: &Ledger) -> (BTreeMap<NonZeroU64, Leftover>, usize) {
    let (mut files, mut never_seen) = (BTreeMap::<_, Leftover>::new(), HashSet::new());
    for (retraction, row) in ledger.retractions().iter().map(|id| (*id, ledger.row(*id))) {
        let Some(resource) = row.resource.filter(|_| row.reason != Reason::Correctie) else { continue };
        let before = std::iter::successors(ledger.row_before(retraction), |id| ledger.row_before(*id));
        // A redact also reaches back past a delete. What lies before another redact has been taken already.
        let is_reached = |earlier: &Row| match earlier.op {
            Op::Redact => row.op == Op::Redact && earlier.reason == Reason::Correctie,
            Op::Delete => row.op == Op::Redact,
            Op::Upsert | Op::Unknown => true,
        };
        let versions: Vec<RowId> = before.take_while(|id| is_reached(ledger.row(*id))).collect();
        if !versions.iter().any(|id| ledger.row(*id).is_version()) && ledger.type_of(resource) == DOCUMENT {
            never_seen.insert(resource);
        }
        for (id, hash) in versions.into_iter().filter_map(|id| Some((id, ledger.row(id).file?))) {
            files.entry(hash).or_insert(Leftover { retraction, versions: Vec::new() }).versions.push(id);
        }
    }
    let live = ledger.resources.values().filter(|resource| resource.is_live());
    for hash in live.filter_map(|resource| ledger.row(resource.current?).file) {
        files.remove(&hash);
    }
    (files, never_seen.len())
}
