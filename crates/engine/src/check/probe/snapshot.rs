//! Reading the snapshot, and noting where it departs from the ledger. What the feed does meanwhile is judged later.

use std::collections::HashSet;

use ori_copy::PageRequest;
use ori_copy::ledger::{Arrival, Ledger, ResourceId, RowId};
use ori_feed::{Key, Millis, Op, PageKind, Record, Transport};
use serde::{Deserialize, Serialize};

use super::{Host, Prober, keep};
use crate::basics::Fault;
use crate::check::outcome::{RuleOutcome, SkipReason, WHOLLY, share};
use crate::check::page_findings::PageAnswer;

/// A short first page, so that even a small snapshot has two to compare.
const FIRST_LIMIT: u32 = 2;
/// Kept for asking where the first and the last `feedCursor` lead.
const SPARE_REQUESTS: u32 = 2;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct SnapshotRead {
    pub began_at: Millis,
    /// How many rows the ledger had then.
    pub rows_before: RowId,
    pub transport: Transport,
    /// The first number after the first page's `feedCursor`.
    pub feed_from: Result<u64, SkipReason>,
    /// The same for the last page, with its request.
    pub last_feed_from: Result<(u64, PageRequest), SkipReason>,
    pub is_whole: bool,
    pub listed: usize,
    /// How many resources the copy had live.
    pub live: usize,
    /// What is not the state that the copy had.
    pub unexpected: Vec<Listed>,
    /// The states that a whole snapshot lacked.
    pub lacking: Vec<RowId>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Listed {
    pub key: Key,
    pub number: Option<u64>,
    pub request: PageRequest,
}

impl SnapshotRead {
    pub fn coverage(&self) -> RuleOutcome {
        if self.is_whole { WHOLLY } else { share(self.listed, self.live.max(self.listed + 1), SkipReason::BudgetSpent) }
    }
}

pub(super) async fn read(prober: &Prober<'_, impl Host>) -> Result<SnapshotRead, SkipReason> {
    let mut result = {
        let mut copy = prober.host.copy().await;
        copy.commit_page_findings(|page_findings| page_findings.forget(|page| page.request.kind == PageKind::Snapshot))
            .await?;
        let copy = copy.load().await?;
        SnapshotRead {
            began_at: prober.host.now(),
            rows_before: copy.ledger().era().end,
            transport: Transport::default(),
            feed_from: Err(SkipReason::Inconclusive),
            last_feed_from: Err(SkipReason::TooFewRecords),
            is_whole: false,
            listed: 0,
            live: copy.ledger().counts.live as usize,
            unexpected: Vec::new(),
            lacking: Vec::new(),
        }
    };
    let mut request = PageRequest { kind: PageKind::Snapshot, cursor: None, limit: FIRST_LIMIT, after: None };
    let (mut met, mut cursors) = (HashSet::new(), HashSet::new());
    let (mut first_feed_cursor, mut last_page) = (None, None);
    while prober.requests_left() > SPARE_REQUESTS {
        let page = match read_page(prober, &request, &mut cursors, &mut met, &mut result).await {
            Ok(page) => page,
            Err(why) if request.cursor.is_none() => return Err(why),
            Err(_) => break,
        };
        if request.cursor.is_some() {
            last_page = page.feed_cursor.map(|cursor| (cursor, request.clone()));
        } else if let Some(cursor) = page.feed_cursor {
            result.feed_from = prober.number_after(Some(&cursor)).await;
            first_feed_cursor = Some(cursor);
        }
        result.is_whole = page.next.is_none();
        let Some(cursor) = page.next else { break };
        request = PageRequest { cursor: Some(cursor), limit: prober.host.page_limit(), ..request };
    }
    if result.listed == 0 && !result.is_whole {
        return Err(SkipReason::BudgetSpent);
    }
    if let Some((cursor, request)) = last_page {
        let number = match first_feed_cursor {
            Some(first) if first != cursor => compare_cursors(prober, &first, &cursor, &result.feed_from).await,
            _ => result.feed_from.clone(),
        };
        result.last_feed_from = number.map(|number| (number, request));
    }
    if result.is_whole {
        let mut copy = prober.host.copy().await;
        let copy = copy.load().await?;
        let live = (0..).zip(copy.ledger().resources.values()).filter(|(_, resource)| resource.is_live());
        for row in live.filter(|(id, _)| !met.contains(id)).filter_map(|(_, resource)| resource.current) {
            keep(&mut result.lacking, row);
        }
    }
    Ok(result)
}

/// The number after `last`. A redact in between would move both cursors alike, so the first is asked again.
async fn compare_cursors(
    prober: &Prober<'_, impl Host>,
    first: &str,
    last: &str,
    feed_from: &Result<u64, SkipReason>,
) -> Result<u64, SkipReason> {
    let number = prober.number_after(Some(last)).await?;
    let has_moved = Ok(number) != *feed_from && prober.number_after(Some(first)).await != *feed_from;
    if has_moved { Err(SkipReason::Inconclusive) } else { Ok(number) }
}

struct Onwards {
    feed_cursor: Option<String>,
    next: Option<String>,
}

async fn read_page(
    prober: &Prober<'_, impl Host>,
    request: &PageRequest,
    cursors: &mut HashSet<String>,
    met: &mut HashSet<ResourceId>,
    result: &mut SnapshotRead,
) -> Result<Onwards, SkipReason> {
    let url = request.url(&prober.service, prober.only.as_deref());
    let mut answer = prober.try_page(&url, PageKind::Snapshot).await?;
    // One bad answer may be a hiccup.
    if answer.as_ref().is_err_and(|failure| failure.is_passing()) {
        answer = prober.try_page(&url, PageKind::Snapshot).await?;
    }
    let (mut copy, now) = (prober.host.copy().await, prober.host.now());
    let page = match answer {
        Ok(page) => page,
        Err(failure) => {
            let fault = Fault::Feed(failure.clone());
            copy.commit_page_findings(|page_findings| page_findings.observe(&PageAnswer::fault(request, &fault), now))
                .await?;
            return Err(failure.into());
        }
    };
    let records: Vec<Record> = page.records().collect();
    let next = page.cursor.clone().filter(|_| page.has_more);
    let loops = next.clone().is_some_and(|cursor| !cursors.insert(cursor));
    copy.commit_page_findings(|page_findings| {
        page_findings.observe(&PageAnswer { loops, ..PageAnswer::page(request, &page, &records) }, now)
    })
    .await?;
    result.transport = page.transport;
    let copy = copy.load().await?;
    for Record { envelope, .. } in records {
        let Some(key) = envelope.key.filter(|key| copy.covers(&key.organisatiecode)) else { continue };
        let resource = copy.ledger().find(&key);
        met.extend(resource);
        result.listed += 1;
        let print = envelope.fingerprints.map(|prints| prints.portable);
        if envelope.op == Op::Upsert && !resource.is_some_and(|id| is_replayed_state(copy.ledger(), id, print)) {
            keep(&mut result.unexpected, Listed { key, number: envelope.number, request: request.clone() });
        }
    }
    if loops { Err(SkipReason::Inconclusive) } else { Ok(Onwards { feed_cursor: page.feed_cursor.clone(), next }) }
}

/// Where feed and snapshot gave the copy different content under one number, the feed's counts.
fn is_replayed_state(ledger: &Ledger, id: ResourceId, print: Option<u64>) -> bool {
    let resource = ledger.resource(id).1;
    let Some(current) = resource.current.filter(|_| resource.is_live()).map(|row| ledger.row(row)) else {
        return false;
    };
    let mut twins = ledger.rows_ranked(current.rank).map(|row| ledger.row(row));
    let from_feed = (current.arrival == Arrival::Snapshot)
        .then(|| twins.find(|row| row.resource == Some(id) && row.arrival != Arrival::Snapshot));
    from_feed.flatten().unwrap_or(current).prints().map(|prints| prints.portable) == print
}
