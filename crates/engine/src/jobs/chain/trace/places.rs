//! Looking for a retracted resource in one feed's history, its snapshot and at its own address.

use ori_feed::{Failure, Millis, Op, PageKind, Transport};

use super::path::HopState;
use super::recorder::RequestRecorder;
use super::to_check::{PlacesToCheck, Suspect};
use crate::identity::FoundFeed;
use crate::jobs::library::Library;
use crate::net::MAX_LIMIT;
use crate::propagation::{HopOutcome, PlaceReason, PlaceResult, Retraction, State};

/// Pages to follow from a stored cursor before giving up on a number.
const MOST_STEPS: usize = 3;
/// A snapshot has no order, so only reading all of it shows that something is absent. This is as far as that goes.
pub const SNAPSHOT_RECORDS: usize = MAX_LIMIT as usize;
const SNAPSHOT_PAGES: usize = 25;
/// Even a full trace must end if the snapshot does not.
const FULL_SNAPSHOT_PAGES: usize = 20_000;

pub(super) struct Search<'a> {
    pub feed: &'a FoundFeed,
    /// The organisation that the copy is narrowed to, which its cursors were used with.
    pub only: Option<&'a str>,
    pub hop_state: &'a HopState,
    pub to_check: &'a PlacesToCheck,
    pub retraction: Option<Retraction>,
    pub full: bool,
}

impl Search<'_> {
    pub async fn history(&self, recorder: &mut RequestRecorder<'_, impl Library>) -> PlaceResult {
        let has_retracted = self.retraction.is_some() && self.hop_state.retraction.is_some();
        let cannot_do_more = has_retracted && !self.feed.service.capabilities().erases_history;
        let mut open = None;
        for suspect in &self.to_check.suspects {
            let number = suspect.number;
            match self.serves(recorder, suspect).await {
                Ok(Some(_)) if !suspect.may_stay && cannot_do_more => {
                    return PlaceResult::present(PlaceReason::KeptByService(number));
                }
                Ok(Some(_)) if suspect.may_stay && open.is_none() => {
                    return PlaceResult::present(PlaceReason::KeptAfterDelete(number));
                }
                Ok(Some(_)) if suspect.may_stay => break,
                Ok(Some(staleness)) => {
                    return self.lingering(PlaceReason::InHistory(number), staleness, recorder.now());
                }
                Ok(None) => {}
                Err(reason) => open = open.or(Some(reason)),
            }
        }
        if let (None, Some(read_from)) = (&open, self.to_check.read_from) {
            open = self.is_dropped(recorder, read_from.saturating_sub(1)).await.err();
        }
        let never = self.hop_state.outcome == HopOutcome::NeverCarried;
        open.map_or(
            PlaceResult::gone(if never { PlaceReason::NeverCarried } else { PlaceReason::NotInHistory }),
            PlaceResult::unchecked,
        )
    }

    /// If the feed still has the record's content: for how long that answer may have been cached.
    async fn serves(
        &self,
        recorder: &mut RequestRecorder<'_, impl Library>,
        suspect: &Suspect,
    ) -> Result<Option<Millis>, PlaceReason> {
        let (service, number) = (&self.feed.service, Some(suspect.number));
        let mut next = suspect.request.clone();
        for _ in 0..MOST_STEPS {
            let Some(mut request) = next else { break };
            let page = match recorder.page(self.feed, request.url(service, self.only), PageKind::Feed).await {
                Err(Failure::Status { status: 400, .. }) => break,
                outcome => outcome.map_err(PlaceReason::NoAnswer)?,
            };
            if page.versions.iter().any(|version| version.number == number && version.key == self.hop_state.key) {
                return Ok(Some(page.staleness));
            }
            if page.last >= number || page.next.is_none() {
                return Ok(None);
            }
            request.cursor.clone_from(&page.next);
            next = Some(request);
        }
        self.is_dropped(recorder, suspect.number).await.map(|()| None)
    }

    /// No cursor leads to this number, but retention may have removed it.
    async fn is_dropped(
        &self,
        recorder: &mut RequestRecorder<'_, impl Library>,
        number: u64,
    ) -> Result<(), PlaceReason> {
        let url = self.feed.service.page_url(PageKind::Feed, None, None, 1);
        let start = recorder.page(self.feed, url, PageKind::Feed).await.map_err(PlaceReason::NoAnswer)?;
        let is_empty = start.records == 0 && start.next.is_none();
        if is_empty || start.first > Some(number) { Ok(()) } else { Err(PlaceReason::HistoryNotRead) }
    }

    pub async fn snapshot(&self, recorder: &mut RequestRecorder<'_, impl Library>) -> PlaceResult {
        let (service, key) = (&self.feed.service, &self.hop_state.key);
        let is_ordered = service.capabilities().has_ordered_snapshot;
        // One page holds all of a small one, and serves every trace of a period.
        let just_before =
            (is_ordered && self.to_check.live > MAX_LIMIT).then(|| without_last_letter(&key.bronidentificatie));
        let (mut cursor, mut records) = (just_before, 0);
        for _ in 0..if self.full { FULL_SNAPSHOT_PAGES } else { SNAPSHOT_PAGES } {
            let url = service.snapshot_url_near(key, cursor.as_deref(), MAX_LIMIT);
            let page = match recorder.page(self.feed, url, PageKind::Snapshot).await {
                Ok(page) => page,
                Err(failure) => return PlaceResult::unchecked(PlaceReason::NoAnswer(failure)),
            };
            match page.versions.iter().find(|version| version.key == *key) {
                // It was published after the copy was read.
                Some(listed) if listed.number > self.to_check.position && self.to_check.position.is_some() => {
                    return PlaceResult::unchecked(PlaceReason::Inconclusive);
                }
                Some(listed) => return self.judge(listed.print, PlaceReason::Listed, page.staleness, recorder.now()),
                None if is_ordered
                    && page.versions.iter().any(|version| version.key.bronidentificatie > key.bronidentificatie) =>
                {
                    return PlaceResult::gone(PlaceReason::NotListed);
                }
                None if page.next.is_none() => return PlaceResult::gone(PlaceReason::NotListed),
                None => (cursor, records) = (page.next.clone(), records + page.records),
            }
            if records >= SNAPSHOT_RECORDS && !self.full && !is_ordered {
                break;
            }
        }
        PlaceResult::unchecked(PlaceReason::SnapshotTooLarge)
    }

    pub async fn resource(&self, recorder: &mut RequestRecorder<'_, impl Library>) -> PlaceResult {
        let (service, key) = (&self.feed.service, &self.hop_state.key);
        let Some(url) = service.own_address(key) else {
            return PlaceResult::unchecked(PlaceReason::NoSuchPlace);
        };
        let answer = match recorder.get(self.feed, &url).await {
            Ok(answer) => answer,
            Err(failure) => return PlaceResult::unchecked(PlaceReason::NoAnswer(failure)),
        };
        let staleness = Transport::of(&answer).staleness();
        match (answer.resource(key), answer.status) {
            (Some(prints), _) => self.judge(prints.portable, PlaceReason::Served, staleness, recorder.now()),
            // In a form of its own, so only the feed can tell which version it is.
            _ if service.gives(&answer, key) => match self.to_check.new_print {
                Some(new) => self.judge(new, PlaceReason::Served, staleness, recorder.now()),
                None => self.lingering(PlaceReason::Served, staleness, recorder.now()),
            },
            (None, status @ (404 | 410)) => PlaceResult::gone(PlaceReason::Status(status)),
            (None, 200..300) => PlaceResult::unchecked(PlaceReason::Inconclusive),
            (None, status) => PlaceResult::unchecked(PlaceReason::Status(status)),
        }
    }

    /// The resource is there, with this fingerprint.
    fn judge(&self, print: u64, reason: PlaceReason, staleness: Millis, now: Millis) -> PlaceResult {
        match (self.to_check.new_print, self.to_check.old_prints.contains(&print)) {
            (Some(new), true)
                if new == print && self.retraction.is_some_and(|retraction| retraction.op == Op::Redact) =>
            {
                PlaceResult::present(PlaceReason::RepublishedUnchanged)
            }
            (Some(new), is_old) if new == print || !is_old => PlaceResult::gone(PlaceReason::Republished),
            _ => self.lingering(reason, staleness, now),
        }
    }

    pub fn lingering(&self, reason: PlaceReason, staleness: Millis, now: Millis) -> PlaceResult {
        let may_be_cached = self.to_check.retracted.is_some_and(|(at, _)| now < at + staleness);
        let is_waiting = may_be_cached || matches!(self.hop_state.outcome, HopOutcome::OnItsWay | HopOutcome::Overdue);
        PlaceResult { state: if is_waiting { State::Pending } else { State::Present }, reason }
    }
}

fn without_last_letter(id: &str) -> String {
    let mut start = id.to_owned();
    start.pop();
    start
}
