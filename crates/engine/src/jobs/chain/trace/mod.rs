//! Whether a retraction has reached every feed and every place.

mod files;
mod path;
mod period;
mod places;
mod recorder;
mod timeline;
mod to_check;
mod tracer;
mod walk;

use std::collections::BTreeSet;

use ori_copy::{NewCopy, Store, StoreError};
use ori_feed::{Address, AddressError, Key};
use serde::{Deserialize, Serialize};

use self::files::Given;
use self::path::RetractionPath;
pub use self::period::{Delays, PeriodTrace};
pub use self::places::SNAPSHOT_RECORDS;
use self::tracer::{Tracer, survey};
use self::walk::{Added, Chain, walk};
use crate::basics::{Clock, Fault, Filter, UpstreamError};
use crate::identity::{Wanted, as_key, keys_for};
use crate::jobs::library::{JobCopies, Library, Shared, copy_for, find_feeds};
use crate::net::file_address;
use crate::propagation::{Conclusion, Trace};

const MOST_CANDIDATES: usize = 20;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    /// The addresses of feeds downstream, beside the user's own.
    pub also: Vec<String>,
    /// Addresses of the file, for when no copy saw it.
    pub files: Vec<String>,
    /// Reads snapshots to their end, however large.
    pub full: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum TraceError {
    /// With the feeds that could not be read, and might know it.
    Unknown(Vec<(String, UpstreamError)>),
    Ambiguous(Vec<Key>),
    NotRetracted(Key, Vec<(String, UpstreamError)>),
    /// The copy only lists organisations.
    OrganisationNeeded,
    Address(AddressError),
    Fault(Fault),
}

impl<T: Into<Fault>> From<T> for TraceError {
    fn from(fault: T) -> Self {
        Self::Fault(fault.into())
    }
}

/// The copy to trace `id` from. If the id names its organisation, a new copy is of that one alone.
pub async fn copy_to_trace<L: Library>(library: &L, feed: NewCopy, id: &str) -> Result<Shared<L::Store>, StoreError> {
    let named = as_key(&feed.service, id).map(|key| key.organisatiecode);
    copy_for(library, feed, named.as_deref()).await
}

/// Follows the latest retraction of a resource, and stores the result in `start`. `id` is `code/type/id`, an id, or
/// a link.
pub async fn trace<L: Library>(
    library: &L,
    start: &Shared<L::Store>,
    id: &str,
    scope: &Scope,
) -> Result<Trace, TraceError> {
    let mut copies = JobCopies::serving(library, start).await;
    let given = given_files(id, scope)?;
    let added = prepare(&mut copies, start, scope).await?;
    let key = identify(&mut copies, start, id, &added).await?;
    let chain = walk(&mut copies, start, &key.organisatiecode, &added).await;
    let found = survey(&chain, |ledgers| match ledgers.path(&key) {
        Some(path) => Ok(vec![path]),
        None if ledgers.knows(&key) => Err(TraceError::NotRetracted(key.clone(), unread(&chain))),
        None => Err(TraceError::Unknown(unread(&chain))),
    });
    let tracer = Tracer { library, chain: &chain, given: &given, full: scope.full };
    Ok(tracer.run(found.await?, || {}).await?.remove(0))
}

/// How far the trace of a period has got.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PeriodProgress {
    pub organisations_done: u32,
    pub organisations: u32,
    pub traced: u32,
}

/// Traces each resource whose latest retraction passes the filter's organisation, period, operation and reason. That
/// includes those which only a feed upstream has.
pub async fn trace_period<L: Library>(
    library: &L,
    start: &Shared<L::Store>,
    filter: &Filter,
    scope: &Scope,
    on_progress: impl Fn(PeriodProgress),
) -> Result<PeriodTrace, TraceError> {
    let mut copies = JobCopies::serving(library, start).await;
    let added = prepare(&mut copies, start, scope).await?;
    let mut codes = organisations(start).await?;
    codes.retain(|code| filter.organisation.as_ref().is_none_or(|only| only.eq_ignore_ascii_case(code)));
    let passes = |RetractionPath { retraction, .. }: &RetractionPath| {
        filter.stored_from.is_none_or(|from| retraction.at >= from)
            && filter.stored_until.is_none_or(|until| retraction.at < until)
            && filter.op.is_none_or(|op| op == retraction.op)
            && filter.reason.is_none_or(|reason| reason == retraction.reason)
    };
    let mut progress = PeriodProgress { organisations: codes.len() as u32, ..PeriodProgress::default() };
    let (mut traces, mut unread_feeds) = (Vec::new(), Vec::new());
    for code in codes {
        on_progress(progress);
        let chain = walk(&mut copies, start, &code, &added).await;
        let found =
            survey(&chain, |ledgers| Ok::<_, StoreError>(ledgers.paths(&code).into_iter().filter(passes).collect()));
        let count = || {
            progress.traced += 1;
            on_progress(progress);
        };
        traces.extend(Tracer { library, chain: &chain, given: &[], full: scope.full }.run(found.await?, count).await?);
        unread_feeds.extend(unread(&chain).into_iter().filter(|(_, error)| *error != UpstreamError::NotListed));
        progress.organisations_done += 1;
    }
    unread_feeds.sort_by(|(left, _), (right, _)| left.cmp(right));
    unread_feeds.dedup();
    traces.sort_by_cached_key(|trace| {
        let conclusion = Some(trace.conclusion()).filter(|conclusion| !conclusion.is_complete());
        (conclusion.unwrap_or(Conclusion::Gone), std::cmp::Reverse(trace.retraction.at), trace.key.clone())
    });
    Ok(PeriodTrace { at: library.clock().now(), traces, unread: unread_feeds })
}

/// Reads the feed that the user began at, and finds those that they added.
async fn prepare<L: Library>(
    copies: &mut JobCopies<'_, L>,
    start: &Shared<L::Store>,
    scope: &Scope,
) -> Result<Vec<Added>, TraceError> {
    if start.lock().await.is_directory() {
        return Err(TraceError::OrganisationNeeded);
    }
    let mut added = Vec::new();
    for typed in &scope.also {
        let wanted =
            Wanted { address: Address::parse(typed).map_err(TraceError::Address)?, by_hand: true, organisation: None };
        match find_feeds(copies.library, &wanted, drop).await {
            Ok(feeds) => {
                added.extend(feeds.into_iter().map(|feed| (feed.service.feed_url.to_string(), Ok(feed.into()))))
            }
            Err(error) => added.push((wanted.address.url().to_string(), Err(error.into_failure().into()))),
        }
    }
    match copies.update(start).await {
        // A feed that is down is one hop among others, if the copy has read it before.
        Err(fault) if matches!(fault, Fault::Store(_)) || start.lock().await.summary().counts.records == 0 => {
            Err(fault.into())
        }
        _ => Ok(added),
    }
}

async fn organisations<S: Store>(start: &Shared<S>) -> Result<BTreeSet<String>, StoreError> {
    let mut copy = start.lock().await;
    let copy = copy.load().await?;
    let declared = copy.service().organisations.iter().map(|entry| &entry.code);
    Ok(declared.chain(&copy.ledger().organisations).filter(|code| copy.covers(code)).cloned().collect())
}

async fn identify<L: Library>(
    copies: &mut JobCopies<'_, L>,
    start: &Shared<L::Store>,
    id: &str,
    added: &[Added],
) -> Result<Key, TraceError> {
    let codes = organisations(start).await?;
    if let Some(key) = as_key(start.lock().await.service(), id) {
        return if codes.contains(&key.organisatiecode) { Ok(key) } else { Err(TraceError::Unknown(Vec::new())) };
    }
    let mut keys = keys_for(start.lock().await.load().await?, id).await?;
    let mut unread_feeds = Vec::new();
    if let (true, 1, Some(code)) = (keys.is_empty(), codes.len(), codes.first()) {
        unread_feeds = unread(&walk(copies, start, code, added).await);
    }
    // Another copy may have seen what this one never did.
    for copy in copies.copies().filter(|copy| !Shared::ptr_eq(copy, start)) {
        let mut copy = copy.lock().await;
        if keys.is_empty()
            && codes.iter().any(|code| copy.covers(code) && copy.service().organisation(code).is_some())
            && let Ok(copy) = copy.load().await
        {
            keys = keys_for(copy, id).await.unwrap_or_default();
            keys.retain(|key| codes.contains(&key.organisatiecode));
        }
    }
    match keys.len() {
        0 | 1 => keys.pop_first().ok_or(TraceError::Unknown(unread_feeds)),
        _ => Err(TraceError::Ambiguous(keys.into_iter().take(MOST_CANDIDATES).collect())),
    }
}

fn given_files(id: &str, scope: &Scope) -> Result<Vec<Given>, TraceError> {
    let certain = |text: &String| {
        let url =
            file_address(text.trim()).map_or_else(|| Address::parse(text).map(|address| address.url().clone()), Ok);
        Ok(Given { url: url.map_err(TraceError::Address)?, is_certain: true })
    };
    // A resource's own address gives JSON, which would pass for a file.
    let pasted = file_address(id.trim()).filter(|url| !url.path().contains("/organisaties/"));
    scope.files.iter().map(certain).chain(pasted.map(|url| Ok(Given { url, is_certain: false }))).collect()
}

fn unread<S>(chain: &Chain<S>) -> Vec<(String, UpstreamError)> {
    chain.feeds.iter().filter_map(|chain_feed| Some((chain_feed.feed_url(), chain_feed.error.clone()?))).collect()
}
