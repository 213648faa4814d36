//! Deciding what has disappeared, after a snapshot that followed a time in which the feed could not be read.
//!
//! Absence is a suspicion. A resource is erased when its own address says that it is gone, or, where that cannot be
//! asked, when a snapshot still lacks it an hour later.

use std::collections::{HashMap, HashSet};

use futures::future::OptionFuture;
use ori_copy::ledger::{Ledger, ResourceStatus};
use ori_copy::{
    Change, LedgerPage, Progress, Recheck, Reconciliation, SnapshotPresence, Store, StoreError, StoredCopy,
};
use ori_feed::{Failure, Http, Key, Millis, Order, PageKind, RequestKind, Service};

use super::Syncer;
use super::pages::is_refusal;
use crate::basics::{Clock, Fault};
use crate::net::{Patience, Series};

const HOUR: Millis = 3_600_000;
/// An address that fails for longer than this cannot be asked.
const LONGEST_OUTAGE: Millis = 72 * HOUR;
/// The time between snapshots doubles this often while they keep lacking something: up to five days.
const MOST_DOUBLINGS: u32 = 7;
/// After one snapshot. The rest stays in doubt until the next.
const MOST_ADDRESSES_ASKED: usize = 2_000;
/// Enough addresses to see whether any answers.
const SAMPLE: usize = 20;
const MOST_RESOURCES_RECHECKED_SOON: u32 = 100_000;

/// A live resource that the snapshot should have had.
struct Missing {
    key: Key,
    doubted_at: Option<Millis>,
}

/// What the snapshot did have, to learn whether a 404 means anything.
#[derive(Default)]
struct Listed {
    by_type: HashMap<String, Key>,
    organisations: HashSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum OwnAddress {
    Answers,
    Gone,
    CannotTell,
    /// It may answer next time.
    IsDown,
}

impl<H: Http, S: Store, C: Clock> Syncer<'_, H, S, C> {
    /// A new process looks again at once, since the user is waiting; only erasing takes the hour.
    pub(super) fn is_due(&self, Recheck { after, round }: Recheck) -> bool {
        let rest = after..after + rest_after(round);
        !rest.contains(&self.clock.now()) || (round == 0 && !self.has_reconciled.get())
    }

    pub(super) async fn conclude(&self, reconciliation: &Reconciliation) -> Result<(), Fault> {
        let service = self.copy.lock().await.service().clone();
        let horizon = self.first_number_after(&service, reconciliation.feed_cursor.as_deref()).await?;
        // A `head` that the records do not reach says nothing of the snapshot.
        let short_end = self.copy.lock().await.progress().bookmark.short_end;
        let horizon = short_end.map_or(horizon, |end| horizon.min(end.reached + 1));
        let (missing, listed, has_newer) =
            missing_from(self.copy.lock().await.load().await?.ledger(), reconciliation, horizon);
        let answers = self.ask_own_addresses(&service, &missing, &listed).await;

        let now = self.clock.now();
        let is_sound = missing.is_empty() && !has_newer && horizon > 0 && !self.has_erased_wrongly(&service).await?;
        let mut presences = Vec::new();
        for (index, Missing { key, doubted_at }) in missing.into_iter().enumerate() {
            let is_confirmed = reconciliation.snapshot_had_records && doubted_at.is_some_and(|at| now - at >= HOUR);
            let presence = match answers[index] {
                Some(OwnAddress::Answers) => SnapshotPresence::Present,
                Some(OwnAddress::Gone) => SnapshotPresence::Disappeared,
                Some(OwnAddress::CannotTell) if is_confirmed => SnapshotPresence::Disappeared,
                Some(OwnAddress::IsDown) if is_confirmed && doubted_at.is_some_and(|at| now - at >= LONGEST_OUTAGE) => {
                    SnapshotPresence::Disappeared
                }
                // The hour counts from the first doubt, unless the clock has been set back past that.
                _ if doubted_at.is_some_and(|at| at <= now) => continue,
                _ => SnapshotPresence::Doubted,
            };
            presences.push((key, presence));
        }

        let mut copy = self.copy.lock().await;
        log::info!("copy {}: the snapshot has settled or raised {} doubts", copy.id(), presences.len());
        let has_new_doubt = presences.iter().any(|(_, presence)| *presence == SnapshotPresence::Doubted);
        let recheck = match copy.progress().recheck {
            _ if is_sound => routine_recheck(&copy, now),
            Some(last) if (last.after..last.after + HOUR).contains(&now) && !has_new_doubt => Some(last),
            // A doubt that is new gets its second snapshot in an hour, however many came before.
            Some(last) if last.after > 0 && !has_new_doubt => Some(Recheck { after: now, round: last.round + 1 }),
            _ => Some(Recheck { after: now, round: 0 }),
        };
        let progress = Progress { reconciliation: None, recheck, ..copy.progress().clone() };
        copy.stored_mut().commit(Change { progress: Some(progress), ..change_of(presences, now) }).await?;
        self.has_reconciled.set(true);
        Ok(())
    }

    /// Of what was published from this number on, a snapshot at that cursor says nothing. It is 0 for one that is older
    /// than the feed's history.
    async fn first_number_after(&self, service: &Service, feed_cursor: Option<&str>) -> Result<u64, Failure> {
        if feed_cursor.is_none() {
            return Ok(u64::MAX);
        }
        let answer = self.get(service, &service.page_url(PageKind::Feed, feed_cursor, None, 1)).await?;
        let page = service.parse_page(answer, PageKind::Feed);
        if is_refusal(&page) {
            return Ok(0);
        }
        let page = page?;
        let first = page.records().find_map(|record| record.envelope.number);
        Ok(first.or(page.head.map(|head| head + 1)).unwrap_or(u64::MAX))
    }

    async fn ask_own_address(&self, series: &Series<'_, C>, service: &Service, key: &Key) -> OwnAddress {
        let Some(url) = service.resource_url(key) else { return OwnAddress::CannotTell };
        match series.request_freely(self.http, Some(service), &url, RequestKind::Whole).await {
            Ok(answer) if matches!(answer.status, 404 | 410) => OwnAddress::Gone,
            Ok(answer) if answer.is_success() && is_about(&answer.text, key) => OwnAddress::Answers,
            Ok(answer) if matches!(answer.status, 429 | 500 | 502..) => OwnAddress::IsDown,
            Err(failure) if failure.is_passing() => OwnAddress::IsDown,
            _ => OwnAddress::CannotTell,
        }
    }

    /// Whether something that has disappeared still answers. Only a better snapshot can bring its record back.
    async fn has_erased_wrongly(&self, service: &Service) -> Result<bool, StoreError> {
        let keys: Vec<Key> = {
            let mut copy = self.copy.lock().await;
            let ledger = copy.load().await?.ledger();
            let gone =
                ledger.resources.iter().rev().filter(|(_, resource)| resource.status == ResourceStatus::Disappeared);
            gone.take(SAMPLE).map(|(name, _)| ledger.key(name)).collect()
        };
        let series = Series::new(self.requester.clone(), Patience::PROBING);
        for key in keys {
            if self.ask_own_address(&series, service, &key).await == OwnAddress::Answers {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// One for each of `missing`: None if its turn has not come.
    async fn ask_own_addresses(
        &self,
        service: &Service,
        missing: &[Missing],
        listed: &Listed,
    ) -> Vec<Option<OwnAddress>> {
        let series = Series::new(self.requester.clone(), Patience::PROBING);
        let ask = async |key: &Key| self.ask_own_address(&series, service, key).await;
        // By type: what a listed resource answers, and how many in a row have not answered since.
        let mut trials = HashMap::new();
        let mut answers = Vec::new();
        for Missing { key, .. } in missing {
            if !trials.contains_key(&key.resource_type) {
                let control = OptionFuture::from(listed.by_type.get(&key.resource_type).map(ask)).await;
                trials.insert(&key.resource_type, (control.unwrap_or(OwnAddress::CannotTell), 0));
            }
            let (control, silent) = trials.get_mut(&key.resource_type).expect("it was just added");
            let has_addresses = *control == OwnAddress::Answers;
            let answer = match series.sent() as usize {
                // A feed without such addresses gives 404 for everything.
                _ if *control == OwnAddress::IsDown && *silent >= SAMPLE => Some(OwnAddress::IsDown),
                _ if !has_addresses && *silent >= SAMPLE => Some(OwnAddress::CannotTell),
                MOST_ADDRESSES_ASKED.. => None,
                _ => Some(ask(key).await),
            };
            *silent = if answer == Some(OwnAddress::Answers) { 0 } else { *silent + 1 };
            // Losing a whole organisation looks more like an outage than a decision.
            let is_credible = has_addresses && listed.organisations.contains(&key.organisatiecode);
            answers.push(if answer == Some(OwnAddress::Gone) && !is_credible {
                Some(OwnAddress::CannotTell)
            } else {
                answer
            });
        }
        answers
    }
}

/// Nothing shows that a snapshot has left out what the copy never had. So a copy that rests on one takes another now and
/// then.
pub(super) fn routine_recheck<S>(copy: &StoredCopy<S>, now: Millis) -> Option<Recheck> {
    let rests_on_snapshot = copy.service().has_limited_history()
        || copy.progress().last_jump().is_some()
        || copy.summary().counts.disappeared > 0;
    let round = routine_round(copy.progress().recheck, copy.summary().counts.live);
    rests_on_snapshot.then_some(Recheck { after: now, round })
}

/// A large snapshot is much to ask of a feed, so it gets the longest rest at once.
fn routine_round(last: Option<Recheck>, live: u32) -> u32 {
    let round = last.map_or(1, |last| last.round + 1);
    if live > MOST_RESOURCES_RECHECKED_SOON { round.max(MOST_DOUBLINGS) } else { round }
}

fn rest_after(round: u32) -> Millis {
    HOUR << round.min(MOST_DOUBLINGS)
}

/// Some servers answer every address with the same document.
fn is_about(text: &str, key: &Key) -> bool {
    let Ok(resource) = serde_json::from_str::<serde_json::Value>(text) else { return false };
    let id = &resource["bronidentificatie"];
    id.as_str().map_or_else(|| id.to_string(), str::to_owned) == key.bronidentificatie
}

/// Also says whether the snapshot lacks something that is too new for it.
fn missing_from(ledger: &Ledger, reconciliation: &Reconciliation, horizon: u64) -> (Vec<Missing>, Listed, bool) {
    let (mut missing, mut listed, mut has_newer) = (Vec::new(), Listed::default(), false);
    let (mut types_met, mut organisations_met) = (HashSet::new(), HashSet::new());
    for (id, (name, resource)) in (0..).zip(&ledger.resources).filter(|(_, (_, resource))| resource.is_live()) {
        if resource.last_seen_page >= reconciliation.first_page {
            if types_met.insert(name.resource_type) {
                listed.by_type.insert(ledger.type_of(id).to_owned(), ledger.key(name));
            }
            if organisations_met.insert(name.organisation) {
                listed.organisations.insert(ledger.organisation_of(id).to_owned());
            }
        } else if resource.current.is_some_and(|row| ledger.standing(row) < horizon) {
            missing.push(Missing { key: ledger.key(name), doubted_at: ledger.doubted_at(id) });
        } else {
            has_newer = true;
        }
    }
    // What was left in doubt last time has its turn first.
    missing.order_by_key(|missing| missing.doubted_at.is_none());
    (missing, listed, has_newer)
}

/// The user confirms that what is in doubt is really gone.
pub(super) async fn confirm_doubted(copy: &mut StoredCopy<impl Store>, now: Millis) -> Result<(), StoreError> {
    let ledger = copy.load().await?.ledger();
    let doubted = ledger.resources.iter().filter(|(_, resource)| resource.status == ResourceStatus::Doubted);
    let presences = doubted.map(|(name, _)| (ledger.key(name), SnapshotPresence::Disappeared)).collect();
    copy.commit(change_of(presences, now)).await
}

fn change_of(presences: Vec<(Key, SnapshotPresence)>, now: Millis) -> Change<'static> {
    let page = (!presences.is_empty()).then(|| LedgerPage { presences, ..LedgerPage::at(now) }.into());
    Change { page, ..Change::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_copy_is_rechecked_at_the_longest_interval_only() {
        let hours = |live: u32| {
            [None, Some(1), Some(9)].map(|round| {
                let last = round.map(|round| Recheck { after: 0, round });
                rest_after(routine_round(last, live)) / HOUR
            })
        };
        assert_eq!([hours(100_000), hours(100_001)], [[2, 4, 128], [128, 128, 128]]);
    }
}
