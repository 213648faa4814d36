//! Looking for a retracted resource in one feed's history, its snapshot and at its own address.

use ori_feed::{Failure, Millis, Op, PageKind, Transport};

use super::course::Stage;
use super::leads::{Leads, Suspect};
use super::witness::Witness;
use super::{Ground, Look, Passage, State};
use crate::Library;
use crate::library::Found;
use crate::sync::MAX_LIMIT;

/// Pages to follow from a stored cursor before giving up on a number.
const MOST_STEPS: usize = 3;
/// A snapshot has no order, so only reading all of it shows that something is absent. This is as far as that goes.
pub const SNAPSHOT_RECORDS: usize = MAX_LIMIT as usize;
const SNAPSHOT_PAGES: usize = 25;
/// Even a full trace must end if the snapshot does not.
const FULL_SNAPSHOT_PAGES: usize = 20_000;

pub(super) struct Search<'a> {
    pub feed: &'a Found,
    /// The organisation that the copy is narrowed to, which its cursors were used with.
    pub only: Option<&'a str>,
    pub stage: &'a Stage,
    pub leads: &'a Leads,
    pub op: Op,
    pub full: bool,
}

impl Search<'_> {
    pub async fn history(&self, witness: &mut Witness<'_, impl Library>) -> Look {
        let mut open =
            (!self.leads.has_whole_history && self.leads.suspects.is_empty()).then_some(Ground::HistoryNotRead);
        for suspect in &self.leads.suspects {
            let number = suspect.number;
            match self.serves(witness, suspect).await {
                Ok(Some(_)) if !self.feed.service.follows_contract() => {
                    return Look::present(Ground::KeptByService(number));
                }
                Ok(Some(_)) if suspect.may_stay && open.is_none() => {
                    return Look::present(Ground::KeptAfterDelete(number));
                }
                Ok(Some(_)) if suspect.may_stay => break,
                Ok(Some(staleness)) => return self.lingering(Ground::InHistory(number), staleness, witness.now()),
                Ok(None) => {}
                Err(ground) => open = open.or(Some(ground)),
            }
        }
        let never = self.stage.passage == Passage::NeverCarried;
        open.map_or(Look::gone(if never { Ground::NeverCarried } else { Ground::NotInHistory }), Look::unchecked)
    }

    /// If the feed still has the record's content: for how long that answer may have been cached.
    async fn serves(
        &self,
        witness: &mut Witness<'_, impl Library>,
        suspect: &Suspect,
    ) -> Result<Option<Millis>, Ground> {
        let (service, number) = (&self.feed.service, Some(suspect.number));
        let mut next = suspect.request.clone();
        for _ in 0..MOST_STEPS {
            let Some(mut request) = next else { break };
            let page = match witness.page(self.feed, request.url(service, self.only), PageKind::Feed).await {
                Err(Failure::Status { status: 400, .. }) => break,
                outcome => outcome.map_err(Ground::NoAnswer)?,
            };
            if page.versions.iter().any(|version| version.number == number && version.key == self.stage.key) {
                return Ok(Some(page.staleness));
            }
            if page.last >= number || page.next.is_none() {
                return Ok(None);
            }
            request.cursor.clone_from(&page.next);
            next = Some(request);
        }
        // No cursor leads there, but retention may have removed it.
        let start = witness.page(self.feed, service.page_url(PageKind::Feed, None, None, 1), PageKind::Feed).await;
        if start.map_err(Ground::NoAnswer)?.first > number { Ok(None) } else { Err(Ground::HistoryNotRead) }
    }

    pub async fn snapshot(&self, witness: &mut Witness<'_, impl Library>) -> Look {
        let (service, key) = (&self.feed.service, &self.stage.key);
        let (mut cursor, mut records) = (None::<String>, 0);
        for _ in 0..if self.full { FULL_SNAPSHOT_PAGES } else { SNAPSHOT_PAGES } {
            let mut url =
                service.page_url(PageKind::Snapshot, cursor.as_deref(), Some(&key.organisatiecode), MAX_LIMIT);
            if service.follows_contract() {
                url.query_pairs_mut().append_pair("resourceType", &key.resource_type);
            }
            let page = match witness.page(self.feed, url, PageKind::Snapshot).await {
                Ok(page) => page,
                Err(failure) => return Look::unchecked(Ground::NoAnswer(failure)),
            };
            match page.versions.iter().find(|version| version.key == *key) {
                // It was published after the copy was read.
                Some(listed) if listed.number > self.leads.position && self.leads.position.is_some() => {
                    return Look::unchecked(Ground::Inconclusive);
                }
                Some(listed) => return self.judge(listed.print, Ground::Listed, page.staleness, witness.now()),
                None if page.next.is_none() => return Look::gone(Ground::NotListed),
                None => (cursor, records) = (page.next.clone(), records + page.records),
            }
            if records >= SNAPSHOT_RECORDS && !self.full {
                break;
            }
        }
        Look::unchecked(Ground::SnapshotTooLarge)
    }

    pub async fn resource(&self, witness: &mut Witness<'_, impl Library>) -> Look {
        let (service, key) = (&self.feed.service, &self.stage.key);
        let Some(url) = service.resource_url(key).filter(|_| service.follows_contract()) else {
            return Look::unchecked(Ground::NoSuchPlace);
        };
        let answer = match witness.get(self.feed, &url).await {
            Ok(answer) => answer,
            Err(failure) => return Look::unchecked(Ground::NoAnswer(failure)),
        };
        match (answer.resource(key), answer.status) {
            (Some(prints), _) => {
                self.judge(prints.portable, Ground::Served, Transport::of(&answer).staleness(), witness.now())
            }
            (None, status @ (404 | 410)) => Look::gone(Ground::Status(status)),
            (None, 200..300) => Look::unchecked(Ground::Inconclusive),
            (None, status) => Look::unchecked(Ground::Status(status)),
        }
    }

    /// The resource is there, with this fingerprint.
    fn judge(&self, print: u64, ground: Ground, staleness: Millis, now: Millis) -> Look {
        match (self.leads.new_print, self.leads.old_prints.contains(&print)) {
            (Some(new), true) if new == print && self.op == Op::Redact => Look::present(Ground::RepublishedUnchanged),
            (Some(new), is_old) if new == print || !is_old => Look::gone(Ground::Republished),
            _ => self.lingering(ground, staleness, now),
        }
    }

    fn lingering(&self, ground: Ground, staleness: Millis, now: Millis) -> Look {
        let may_be_cached = self.leads.retracted_at.is_some_and(|at| now < at + staleness);
        let is_waiting = may_be_cached || matches!(self.stage.passage, Passage::OnItsWay | Passage::Overdue);
        Look { state: if is_waiting { State::Pending } else { State::Present }, ground }
    }
}
