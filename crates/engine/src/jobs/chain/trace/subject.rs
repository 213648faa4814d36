//! Which resource a trace is about, by what any of the user's copies knows of the id or link.

use std::collections::BTreeSet;

use ori_copy::{Store, StoreError};
use ori_feed::Key;

use super::TraceError;
use super::walk::{Added, walk};
use crate::identity::as_key;
use crate::jobs::library::{JobCopies, Library, Shared};

const MOST_CANDIDATES: usize = 20;

#[derive(Default)]
struct Candidates {
    exact: BTreeSet<Key>,
    guessed: BTreeSet<Key>,
}

impl Candidates {
    /// Until one copy has an exact match. Among guesses, the first copy's stand.
    async fn ask<S: Store>(&mut self, copy: &Shared<S>, id: &str, codes: &BTreeSet<String>) -> Result<(), StoreError> {
        let mut copy = copy.lock().await;
        let is_concerned = copy.summary().counts.records > 0 && codes.iter().any(|code| copy.covers(code));
        if !self.exact.is_empty() || !is_concerned {
            return Ok(());
        }
        let meant = copy.resolve(id).await?;
        let ledger = copy.load().await?.ledger();
        let keys = meant.resources.iter().map(|resource| ledger.key(ledger.resource(*resource).0));
        let found = if meant.is_guess { &mut self.guessed } else { &mut self.exact };
        if found.is_empty() {
            found.extend(keys.filter(|key| codes.contains(&key.organisatiecode)));
        }
        Ok(())
    }
}

/// Those of which the copy has records, or should have.
pub(super) async fn organisations<S: Store>(start: &Shared<S>) -> Result<BTreeSet<String>, StoreError> {
    let mut copy = start.lock().await;
    let copy = copy.load().await?;
    let declared = copy.service().organisations.iter().map(|entry| &entry.code);
    Ok(declared.chain(&copy.ledger().organisations).filter(|code| copy.covers(code)).cloned().collect())
}

/// Also says whether that is a guess.
pub(super) async fn identify<L: Library>(
    copies: &mut JobCopies<'_, L>,
    start: &Shared<L::Store>,
    id: &str,
    added: &[Added],
) -> Result<(Key, bool), TraceError> {
    let (codes, mut candidates) = (organisations(start).await?, Candidates::default());
    candidates.ask(start, id, &codes).await?;
    if let Some(key) = as_key(start.lock().await.service(), id).filter(|_| candidates.exact.is_empty()) {
        return if codes.contains(&key.organisatiecode) {
            Ok((key, false))
        } else {
            Err(TraceError::Unknown(Vec::new()))
        };
    }
    let mut unread_feeds = Vec::new();
    if let (true, 1, Some(code)) = (candidates.exact.is_empty(), codes.len(), codes.first()) {
        unread_feeds = walk(copies, start, code, added).await.unread();
    }
    // Another copy may have seen what this one never did.
    for (copy, feed) in copies.copies().zip(copies.feeds()).filter(|(copy, _)| !Shared::ptr_eq(copy, start)) {
        if codes.iter().any(|code| feed.service.organisation(code).is_some()) {
            // The walk says so if that copy cannot be read.
            let _ = candidates.ask(copy, id, &codes).await;
        }
    }
    let is_guess = candidates.exact.is_empty();
    let mut keys = if is_guess { candidates.guessed } else { candidates.exact };
    match keys.len() {
        0 | 1 => Ok((keys.pop_first().ok_or(TraceError::Unknown(unread_feeds))?, is_guess)),
        _ => Err(TraceError::Ambiguous(keys.into_iter().take(MOST_CANDIDATES).collect())),
    }
}
