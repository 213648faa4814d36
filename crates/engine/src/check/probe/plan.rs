//! Which probes a check runs, in which order, and with how much of the budget.

use std::cell::RefCell;

use ori_copy::{PageRequest, StoreError};
use ori_feed::{Failure, Millis, Record};
use url::Url;

use super::{Host, MOST_KEPT, Probed, Prober, Tried, live_files, second_read, snapshot, upstream};
use crate::check::Checks;
use crate::check::evidence::blocking_rule;
use crate::check::findings::Probing;
use crate::check::outcome::SkipReason;
use crate::check::page_findings::PageAnswer;
use crate::check::rules::*;
use crate::net::{FileJudge, Patience, Series};

const FILE_SAMPLE: u32 = 25;
const RESOURCE_SAMPLE: u32 = 10;
/// Kept back from the two long reads, for the addresses and files of live resources.
const LIVE_SAMPLES: u32 = RESOURCE_SAMPLE + FILE_SAMPLE + live_files::CONTROL_REQUESTS;

/// For the feeds that an aggregator reads.
const UPSTREAM: u32 = 60;

/// `began_at` is when the check began, before its first sync.
pub(crate) async fn probe_all(
    host: &impl Host,
    entered: Url,
    full: bool,
    began_at: Millis,
) -> Result<Probed, StoreError> {
    let (prober, blocked_by) = {
        let mut copy = host.copy().await;
        let Checks { probed: earlier, open_cases, .. } = copy.checks().await?.clone();
        let (gone_files, mut samples) = earlier.map(|probed| (probed.gone_files, probed.samples)).unwrap_or_default();
        samples.values_mut().for_each(|sampled| sampled.mended.clear());
        let mut files = FileJudge::default();
        files.add_controls(copy.load().await?).await?;
        let blocked_by = match blocking_rule(copy.page_findings()) {
            _ if copy.is_directory() => Some(SkipReason::NoSourceChosen),
            rule => rule.map(|rule| SkipReason::ExplainedBy(rule.id.into())),
        };
        let prober = Prober {
            host,
            service: copy.service().clone(),
            only: copy.organisation().map(str::to_owned),
            entered,
            gone_files: RefCell::new(gone_files),
            open_cases,
            files,
            samples: RefCell::new(samples),
            tried: RefCell::default(),
            full,
            series: Series::new(host.requester(), Patience::PROBING),
            sample: RefCell::default(),
        };
        (prober, blocked_by)
    };
    // What a feed that cannot be read does wrong besides would only be the same fault again.
    macro_rules! probe {
        ($blocked_by:expr, $($rule:ident: $requests:expr),*) => {$(
            if $rule::RULE.applies_to(&prober.service) {
                prober.allow($requests);
                let mut hits = Vec::new();
                let outcome = match $blocked_by {
                    Some(why) => Err(why),
                    None => Box::pin($rule::probe(&prober, &mut hits)).await,
                };
                hits.truncate(MOST_KEPT);
                prober.tried.borrow_mut().insert($rule::RULE.id.to_owned(), Tried { outcome, hits });
            }
        )*};
    }
    probe!(None, well_known_missing: 8, cors_missing: 2, retracted_file_reachable: 30);
    prober.allow(15);
    revisit_bad_pages(&prober, began_at).await?;
    probe!(
        blocked_by.clone(),
        bad_cursor_accepted: 2, problem_format: 3, limit_exceeded: 3, filter_broken: 24, filter_case: 4,
        cursor_tied_to_filter: 20, next_mismatch: 10, stream_mismatch: 3, retracted_still_resolves: 25, retracted_still_named: 20
    );
    let blocked_by = blocked_by.or((!prober.service.capabilities().has_schema).then_some(SkipReason::OtherProtocol));
    prober.allow(UPSTREAM);
    Box::pin(upstream::probe(&prober, blocked_by.clone())).await?;
    let (second_read, snapshot) = match blocked_by {
        Some(why) => (Err(why.clone()), Err(why)),
        None => {
            prober.allow(u32::MAX);
            let for_both = prober.requests_left().saturating_sub(LIVE_SAMPLES);
            prober.allow(for_both / 2);
            let second_read = Box::pin(second_read::read(&prober)).await;
            prober.allow(u32::MAX);
            prober.allow(prober.requests_left().saturating_sub(LIVE_SAMPLES));
            (second_read, Box::pin(snapshot::read(&prober)).await)
        }
    };
    prober.allow(FILE_SAMPLE);
    let unread = |why: SkipReason| [why.clone(), why].map(|why| Tried { outcome: Err(why), hits: Vec::new() });
    let of_files = Box::pin(live_files::probe(&prober)).await.unwrap_or_else(unread);
    prober
        .tried
        .borrow_mut()
        .extend([file_unreachable::RULE.id, withdrawn_but_held::RULE.id].map(str::to_owned).into_iter().zip(of_files));
    probe!(None, resource_unreachable: RESOURCE_SAMPLE);
    let probing = Probing { at: host.now(), requests: prober.series.sent(), full };
    Ok(Probed {
        probing,
        tried: prober.tried.take(),
        second_read,
        snapshot,
        gone_files: prober.gone_files.take(),
        samples: prober.samples.take(),
    })
}

/// Asks again for the pages on which an earlier run found a fault, so that a repair shows.
async fn revisit_bad_pages(prober: &Prober<'_, impl Host>, began_at: Millis) -> Result<(), StoreError> {
    let mut page_findings = prober.host.copy().await.page_findings().clone();
    let mut requests: Vec<PageRequest> = Vec::new();
    for page in page_findings.cases.values().flat_map(|rule_cases| &rule_cases.pages).filter(|page| page.at < began_at)
    {
        if !requests.iter().any(|request| request.asks_the_same(&page.request)) {
            requests.push(page.request.clone());
        }
    }
    // Where the sync is stuck, it has just asked again itself.
    if blocking_rule(&page_findings).is_some() {
        return Ok(());
    }
    for request in requests {
        match prober.try_page(&request.url(&prober.service, prober.only.as_deref()), request.kind).await {
            Ok(Ok(page)) => {
                let records: Vec<Record> = page.records().collect();
                page_findings.observe(&PageAnswer::page(&request, &page, &records), prober.host.now());
            }
            Ok(Err(Failure::Status { status: 400, .. })) => {
                page_findings.forget(|page| page.request.asks_the_same(&request))
            }
            Ok(Err(_)) | Err(_) => {}
        }
    }
    prober.host.copy().await.commit_page_findings(|held| *held = page_findings).await
}
