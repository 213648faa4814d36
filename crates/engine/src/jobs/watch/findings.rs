//! The findings and leaks of a copy, one for each cause.

use std::collections::BTreeSet;

use ori_copy::ledger::Ledger;
use ori_copy::{Store, StoreError};
use ori_feed::Key;
use xxhash_rust::xxh3::xxh3_64;

use super::feed::{FailedRule, FeedState, Leak};
use crate::check::SkipReason;
use crate::check::judgement::RuleJudgement;
use crate::check::rules::{organisation_stale, source_failing};
use crate::feed_copy::case::{Case, Stage};
use crate::feed_copy::{FeedCopy, cases, screenings};

/// A rule with more leaks than this gives one alert for all.
const MOST_NAMED: usize = 100;

/// After a visit that has read the feed to its end. `has_screened` says that results may have changed.
pub(super) async fn observe(
    feed: &mut FeedState,
    copy: &mut FeedCopy<impl Store>,
    has_screened: bool,
) -> Result<(), StoreError> {
    let cases = cases::all(copy).await?;
    feed.open_cases = cases.iter().filter(|case| case.stage.is_open()).map(|case| case.key.clone()).collect();
    let closed_by_user = cases.iter().filter(|case| case.stage == Stage::ClosedByUser);
    feed.closed_by_user = closed_by_user.map(|case| case.key.clone()).collect();
    let basis = (copy.failing_rules(), copy.summary().salt, copy.summary().counts.records);
    let basis = Some(xxh3_64(&serde_json::to_vec(&basis).expect("it is plain data")));
    // The user may have dealt with a leak in another process.
    if feed.judged == basis && feed.leaks.is_empty() && feed.open_cases.is_empty() && !has_screened {
        return Ok(());
    }

    let (judgement, role) = (copy.judgement().await?, copy.service().role);
    let flagged = screenings::flagged(copy.stored_mut()).await?;
    let ledger = copy.load().await?.ledger();
    let mut leaks = Vec::from_iter(cases.iter().filter(|case| case.stage == Stage::StillThere).map(retracted));
    let mut findings = Vec::new();
    // Those two have an alert of their own kind.
    let is_about_freshness = |id| [organisation_stale::RULE.id, source_failing::RULE.id].contains(&id);
    for failed in judgement.failed().filter(|failed| !is_about_freshness(failed.rule.id)) {
        let (about, keys) = (failed.rule.about(role), keys_of(failed, ledger));
        let codes = keys.iter().map(|key| &key.organisatiecode).chain(&failed.hits.organisations);
        let organisations = BTreeSet::from_iter(codes.cloned()).into_iter().collect();
        let cases = failed.hits.count;
        let rule = FailedRule { rule: about.id, level: about.level, wrong: about.wrong, cases, organisations };
        if !about.is_leak {
            findings.push(rule);
        } else if (1..=MOST_NAMED).contains(&keys.len()) {
            leaks.extend(keys.into_iter().map(|key| Leak::Finding(key, rule.clone())));
        } else {
            leaks.push(Leak::Rule(rule));
        }
    }
    leaks.extend(flagged.into_iter().map(Leak::Flagged));

    let found = BTreeSet::from_iter(leaks.iter().filter_map(Leak::key).cloned());

    // Only what was seen mended is over.
    let is_undecided = |rule: &FailedRule| {
        let is_skipped =
            |judged: &RuleJudgement| !judged.outcome.as_ref().err().is_none_or(SkipReason::is_not_applicable);
        judgement
            .by_rule()
            .iter()
            .any(|judged| judged.rule.id == rule.rule && judged.hits.count == 0 && is_skipped(judged))
    };
    findings.extend(feed.findings.iter().filter(|rule| is_undecided(rule)).cloned());
    let is_unsettled = |leak: &&Leak| match leak {
        Leak::Rule(rule) => is_undecided(rule),
        Leak::Finding(key, rule) if is_undecided(rule) => {
            !cases.iter().any(|case| case.key == *key && !case.stage.is_open())
        }
        Leak::Retracted(key, _) | Leak::Finding(key, _) | Leak::Flagged(key) => {
            feed.open_cases.contains(key) || feed.untraced.contains(key)
        }
    };
    let is_found_again = |leak: &&Leak| leak.key().is_some_and(|key| found.contains(key));
    let unsettled =
        Vec::from_iter(feed.leaks.iter().filter(is_unsettled).filter(|leak| !is_found_again(leak)).cloned());
    leaks.extend(unsettled);
    leaks.retain(|leak| leak.key().is_none_or(|key| !feed.closed_by_user.contains(key)));

    // One that the new copy finds by itself can also be seen to end.
    feed.lost.retain(|key| !found.contains(key));
    feed.findings = findings;
    feed.leaks = leaks;
    feed.judged = basis;
    Ok(())
}

fn retracted(case: &Case) -> Leak {
    let holders = case.holders.iter().filter(|holder| holder.gone_at.is_none() && holder.last_seen_at.is_some());
    Leak::Retracted(case.key.clone(), holders.map(|holder| holder.address.clone()).collect())
}

fn keys_of(failed: &RuleJudgement, ledger: &Ledger) -> BTreeSet<Key> {
    let of_rows = failed.hits.rows.iter().filter_map(|row| ledger.key_of(*row));
    let others = failed.hits.cases().iter().filter(|hit| hit.row.is_none());
    let of_number = |number| ledger.key_of(ledger.rows_numbered(number).last()?);
    of_rows.chain(others.filter_map(|hit| hit.key.clone().or_else(|| of_number(hit.number?)))).collect()
}
