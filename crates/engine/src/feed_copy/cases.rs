//! The cases of a copy, in one attachment.

use ori_copy::{Change, Json, Store, StoreError, StoredCopy};
use ori_feed::{Key, Millis};
use serde::{Deserialize, Serialize};

use super::case::{Case, UserFacts, rests_on_refusal};
use super::traces;
use crate::check::CheckedCopy;
use crate::propagation::{Hop, Trace, TraceTally};

pub(crate) const CASES: &str = "cases";

/// A change to one case. The copy's writer applies it to what is stored, so two hosts cannot undo each other's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum CaseChange {
    /// Also takes a closed case up again.
    Open {
        also: Vec<String>,
        earlier_retraction: Option<Millis>,
    },
    Located {
        hops: Vec<Hop>,
        organisation_name: Option<String>,
        at: Millis,
    },
    /// The trace of this moment was run unasked.
    Retraced(Millis),
    Facts(UserFacts),
    Close,
}

pub(crate) async fn all(copy: &StoredCopy<impl Store>) -> Result<Vec<Case>, StoreError> {
    if !copy.summary().attachments.contains(CASES) {
        return Ok(Vec::new());
    }
    Ok(copy.attachment(CASES).await?.unwrap_or_default())
}

/// Every trace counts for the case of its resource, whoever ran it.
pub(super) async fn observe(copy: &mut CheckedCopy<impl Store>, traces: &[Trace]) -> Result<(), StoreError> {
    let stored = all(copy).await?;
    let mut cases = stored.clone();
    for case in &mut cases {
        if let Some(trace) = traces.iter().find(|trace| trace.key == case.key) {
            case.observe_trace(trace);
        }
    }
    if cases == stored { Ok(()) } else { commit(copy, &cases).await }
}

pub(super) async fn apply(
    copy: &mut CheckedCopy<impl Store>,
    key: Key,
    change: CaseChange,
    now: Millis,
) -> Result<(), StoreError> {
    let mut cases = all(copy).await?;
    if matches!(change, CaseChange::Open { .. }) && cases.iter().all(|case| case.key != key) {
        cases.push(Case::new(key.clone(), now));
    }
    let Some(case) = cases.iter_mut().find(|case| case.key == key) else { return Ok(()) };
    match change {
        CaseChange::Open { also, earlier_retraction } => {
            if case.looked_at.is_none() || !case.stage.is_open() {
                case.earlier_retraction = earlier_retraction;
            }
            case.reopen();
            case.also.retain(|feed| !also.contains(feed));
            case.also.extend(also);
            // A trace that found it gone may be old, so only a new one can close the case.
            let latest = traces::traces_of(copy, &key).await?.into_iter().next();
            if let Some(latest) = latest.filter(|trace| !trace.conclusion().is_complete() || rests_on_refusal(trace)) {
                case.observe_trace(&latest);
            }
        }
        CaseChange::Located { hops, organisation_name, at } => {
            case.organisation_name = organisation_name;
            case.observe_whereabouts(hops, at);
        }
        CaseChange::Retraced(at) => {
            if let Some(before) = case.retraced_at.replace(at) {
                traces::drop_if_repeated(copy, &key, before).await?;
            }
        }
        CaseChange::Facts(facts) => case.facts = facts,
        CaseChange::Close => case.close(now),
    }
    commit(copy, &cases).await
}

async fn commit(copy: &mut CheckedCopy<impl Store>, cases: &[Case]) -> Result<(), StoreError> {
    let open_cases = cases.iter().filter(|case| case.stage.is_open()).count() as u32;
    let tally = TraceTally { open_cases, ..copy.trace_tally().clone() };
    let attachments = vec![(CASES.to_owned(), Json::of(&cases))];
    copy.commit_traces(Change { attachments, affects_queries: true, is_kept: true, ..Change::default() }, tally).await
}
