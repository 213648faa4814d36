use std::collections::{BTreeMap, HashMap, HashSet};
use std::num::NonZeroU64;

use ori_feed::{Key, Reason};

use crate::check::rules::kit::*;
use crate::net::{FileLink, FileState};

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
    let total = files.len() + never_seen;
    let in_turn = prober.in_turn(
        &RULE,
        Order::NewestFirst,
        files.into_iter().map(|(hash, file)| (file.retraction, (hash.get(), file.versions))),
    );
    // What was seen gone is asked for again last, since it may come back.
    let (seen_gone, unseen): (Vec<_>, Vec<_>) =
        in_turn.into_iter().partition(|(.., (hash, _))| prober.gone_files.borrow().contains(hash));
    let mut gone: HashSet<u64> = seen_gone.iter().map(|(.., (hash, _))| *hash).collect();
    let (mut history, mut why) = (History::default(), SkipReason::NeverSeen);
    let mut request = async |url, kind| prober.request(&url, kind).await;
    for (turn, retraction, (hash, versions)) in unseen.into_iter().chain(seen_gone) {
        let tombstone = prober.host.copy().await.load().await?.tombstone(versions[0]).await?;
        if tombstone.file_gone_at.is_some() {
            gone.insert(hash);
        }
        let file = match FileLink::of_tombstone(&tombstone) {
            None => history.file_of(prober, versions[0]).await,
            kept => Ok(kept),
        };
        let answer = match file {
            Ok(Some(file)) => prober.files.ask_retracted(&file, &mut request).await.map(|state| (state, file)),
            Ok(None) => continue,
            Err(reason) => Err(reason),
        };
        match answer {
            Ok((FileState::Served, file)) => {
                gone.remove(&hash);
                let note = Note::File { host: file.url.authority().to_owned(), hash };
                hits.push(Hit::row(retraction).field("data.bestandsurl").note(note));
                if tombstone.file_url.is_none() {
                    prober.host.copy().await.stored_mut().keep_file(versions, &file.as_published).await?;
                }
            }
            Ok((FileState::Gone(_), _)) => {
                gone.insert(hash);
                if tombstone.file_gone_at.is_none() {
                    prober.host.copy().await.stored_mut().forget_files(versions, Some(prober.host.now())).await?;
                }
            }
            // Its address stays, since a refusal is easily undone.
            Ok((FileState::Refused(_), _)) => _ = gone.insert(hash),
            Ok(_) => why = SkipReason::Inconclusive,
            Err(SkipReason::BudgetSpent) => break,
            Err(reason) => why = reason,
        }
        prober.took_turn(&RULE, turn);
    }
    prober.saw_mended(&RULE, |case| matches!(case.note, Some(Note::File { hash, .. }) if gone.contains(&hash)));
    let outcome = share(gone.len() + hits.len(), total, why);
    prober.gone_files.replace(gone.into_iter().collect());
    outcome
}

/// The feed's history still has what was only deleted.
#[derive(Default)]
struct History {
    /// By number, of the pages that were read.
    files: HashMap<u64, (Option<Key>, Option<FileLink>)>,
    asked: HashSet<Option<String>>,
}

impl History {
    async fn file_of(&mut self, prober: &Prober<'_, impl Host>, row: RowId) -> Result<Option<FileLink>, SkipReason> {
        let (number, key, request) = {
            let mut copy = prober.host.copy().await;
            let ledger = copy.load().await?.ledger();
            let Some(number) = ledger.row(row).number() else { return Ok(None) };
            let request = ledger.request_for(number).filter(|_| ledger.redact_naming(number).is_none());
            (number, ledger.key_of(row), request.cloned())
        };
        if let Some(request) = request.filter(|request| self.asked.insert(request.cursor.clone())) {
            let page = prober.feed_page(&request.url(&prober.service, prober.only.as_deref())).await?;
            let file = |record: Record| {
                Some((record.envelope.number?, (record.envelope.key, FileLink::of_retracted(&record.listing))))
            };
            self.files.extend(page.records().filter_map(file));
        }
        Ok(self.files.remove(&number).filter(|(served, _)| *served == key).and_then(|(_, file)| file))
    }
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
    for hash in ledger.live_rows().filter_map(|id| ledger.row(id).file) {
        files.remove(&hash);
    }
    (files, never_seen.len())
}
