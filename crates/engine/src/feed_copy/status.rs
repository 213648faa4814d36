//! How a copy stands. Cheap to make: it needs no ledger.

use ori_copy::{CopyId, Counts, Jump, LagSample, Progress, Span};
use ori_feed::{Millis, Role};
use serde::{Deserialize, Serialize};

use crate::basics::{Activity, Fault, Freshness, Gap, Lag, Seen, Verdict};
use crate::check::Tally;
use crate::check::rules::chain;
use crate::feed_copy::FeedCopy;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub id: CopyId,
    /// Changes whenever a query could give another answer.
    pub revision: u64,
    pub feed_url: String,
    pub service_url: String,
    /// The address by which the feed was first opened.
    pub entered: url::Url,
    /// The organisation's name if the copy holds only one, else the feed's host.
    pub name: String,
    pub role: Option<Role>,
    /// The copy whose trace made this one, and with which it is removed.
    pub made_for: Option<CopyId>,
    /// The one organisation that the copy is narrowed to.
    pub organisation: Option<String>,
    /// The copy only lists organisations; their records are read in copies of their own.
    pub is_directory: bool,
    /// How current the copy's organisations are, by the service document.
    pub current: u32,
    pub stale: u32,
    pub freshness_unknown: u32,
    /// The aggregator admits that it fails to import one, or lacks its documents.
    pub has_import_trouble: bool,
    /// The names of those that are behind.
    pub stale_names: Vec<String>,
    /// The service document cannot be read, and this is when it last could.
    pub freshness_unknown_since: Option<Millis>,
    pub activity: Activity,
    /// What ended the last sync or head poll, also in an earlier run.
    pub fault: Option<Fault>,
    pub head: Option<u64>,
    pub position: Option<u64>,
    pub cursor: Option<String>,
    pub lag: Lag,
    /// When the feed last gave a page, or a directory its list; the figures are of that moment.
    pub checked_at: Option<Millis>,
    /// None before the first page, and for a directory.
    pub counts: Option<Counts>,
    /// The feed was read to its end and what was retracted is erased. Until then lists are provisional.
    pub complete: bool,
    /// The numbers up to the position that were never read from the feed.
    pub unseen: Vec<Span>,
    pub limited_history: bool,
    pub last_jump: Option<Jump>,
    /// The feed keeps saying that it has nothing more, below its `head`.
    pub ends_early: bool,
    /// The last sync found that the feed has other numbers now.
    pub needs_fresh_start: bool,
    /// When a damaged part of the ledger was dropped, and with it when its records were first seen.
    pub ledger_repaired_at: Option<Millis>,
    /// None until a sync has ended.
    pub findings: Option<Tally>,
    pub rules_unchecked: u32,
    pub rules_sampled: u32,
    /// It reads other feeds, and has not been held against all of them.
    pub is_chain_unchecked: bool,
    /// The resources whose latest trace found them still public.
    pub open_traces: u32,
    pub open_cases: u32,
    /// Those in which a screening has found a signal, and that nobody has cleared.
    pub flagged_documents: u32,
    /// When the feed was last looked at without being read, unless it was read after that.
    pub head_polled_at: Option<Millis>,
    /// Oldest first.
    pub lag_samples: Vec<LagSample>,
    /// About what the copy takes in the store.
    pub bytes: u64,
}

impl Status {
    /// Why the feed is not being read. It stays so while the next attempt is under way.
    pub fn failure(&self) -> Option<&Fault> {
        let fault = match &self.activity {
            Activity::Stopped { fault, .. } => Some(fault),
            Activity::Idle | Activity::Connecting | Activity::Paused => self.fault.as_ref(),
            _ => None,
        };
        fault.filter(|fault| !matches!(fault, Fault::VeryLarge { .. }))
    }

    /// Whether retracted or personal content is known to be public.
    pub fn has_leak(&self) -> bool {
        self.open_traces > 0 || self.findings.is_some_and(|tally| tally.leaks > 0)
    }

    /// Whether the copy has all that the feed has now. Every list and count rests on that.
    pub fn copy_verdict(&self) -> Verdict {
        let is_blind = self.failure().is_some() || self.ends_early || self.activity == Activity::Paused;
        let gaps =
            [(!self.complete).then_some(Gap::NotReadWhole), is_blind.then_some(Gap::UnknownSince(self.checked_at))];
        Verdict::new(Seen::Nothing, gaps.into_iter().flatten())
    }

    /// Whether its organisations are current.
    pub fn freshness_verdict(&self) -> Verdict {
        let gap = match self.freshness_unknown_since {
            Some(since) => Some(Gap::FreshnessUnknownSince(since)),
            None if self.current + self.stale == 0 => Some(Gap::FreshnessNotGiven(self.freshness_unknown)),
            None => Gap::counting(self.freshness_unknown as usize, Gap::FreshnessNotGiven),
        };
        Verdict::new(if self.stale > 0 || self.has_import_trouble { Seen::Concern } else { Seen::Nothing }, gap)
    }

    /// Whether it keeps its promises.
    pub fn findings_verdict(&self) -> Verdict {
        let seen = if self.has_leak() { Seen::Fault } else { self.findings.unwrap_or_default().seen() };
        let gaps = [
            (self.findings.is_none() && self.complete).then_some(Gap::NotReadWhole),
            Gap::counting(self.rules_unchecked as usize, Gap::RulesUnchecked),
            Gap::counting(self.rules_sampled as usize, Gap::RulesSampled),
        ];
        Verdict::new(seen, self.copy_verdict().gaps().iter().cloned().chain(gaps.into_iter().flatten()))
    }
}

impl<S> FeedCopy<S> {
    pub fn status(&self, activity: Activity) -> Status {
        self.status_at(self.progress(), activity)
    }

    pub(crate) fn status_at(&self, progress: &Progress, activity: Activity) -> Status {
        let (summary, service, rules) = (self.summary(), self.service(), self.failing_rules());
        let covered: Vec<_> = service.organisations.iter().filter(|entry| self.covers(&entry.code)).collect();
        let count = |wanted| covered.iter().filter(|entry| self.freshness(entry) == wanted).count() as u32;
        let sole_name = match covered[..] {
            [sole] => sole.name.clone(),
            _ => summary.organisation.clone(),
        };
        let head_poll = summary.head_poll.filter(|head_poll| Some(head_poll.at) > progress.checked_at);
        let stale = covered.iter().filter(|entry| self.freshness(entry) == Freshness::Stale);
        // Where pages do not give it, a source's own feed ends at its head.
        let is_at_head = service.per_organisation && progress.is_caught_up();
        let head = progress.head.or(progress.position().filter(|_| is_at_head));
        Status {
            id: self.id().clone(),
            revision: summary.revision,
            feed_url: service.feed_url.to_string(),
            service_url: service.url.to_string(),
            entered: self.entered().address.clone(),
            name: sole_name.unwrap_or_else(|| service.url.authority().to_owned()),
            role: service.role,
            made_for: summary.made_for.clone(),
            organisation: summary.organisation.clone(),
            is_directory: self.is_directory(),
            current: count(Freshness::Current),
            stale: count(Freshness::Stale),
            freshness_unknown: count(Freshness::Unknown),
            has_import_trouble: covered.iter().any(|entry| {
                entry.is_incomplete()
                    || (entry.broken_import().is_some() && self.freshness(entry) != Freshness::Current)
            }),
            stale_names: stale.map(|entry| entry.name_or_code().to_owned()).collect(),
            freshness_unknown_since: self.page_findings().service_failure.as_ref().map(|_| summary.service_read_at),
            activity,
            fault: self.page_findings().fault.clone(),
            head,
            position: progress.position(),
            cursor: progress.bookmark.cursor.clone(),
            lag: match head_poll.and_then(|head_poll| head_poll.lag) {
                Some(0) => Lag::Exactly(0),
                Some(lag) => Lag::AtMost(lag),
                None if is_at_head && head == progress.position() => Lag::Exactly(0),
                None => Lag::of(progress, summary.organisation.is_some() && !service.per_organisation),
            },
            checked_at: if self.is_directory() { Some(summary.service_read_at) } else { progress.checked_at },
            counts: progress.checked_at.map(|_| summary.counts),
            complete: self.is_directory()
                || (progress.is_complete(service.has_limited_history()) && !self.needs_erasing()),
            unseen: progress.unseen(service.first_number()),
            limited_history: service.has_limited_history(),
            last_jump: progress.last_jump(),
            needs_fresh_start: matches!(self.page_findings().fault, Some(Fault::Restarted | Fault::Moved(_))),
            ends_early: progress.lasting_short_end().is_some(),
            ledger_repaired_at: summary.upkeep.ledger_repaired_at,
            findings: rules.tally(),
            rules_unchecked: rules.unchecked.len() as u32,
            rules_sampled: rules.sampled.len() as u32,
            is_chain_unchecked: chain::is_unchecked(service, self.organisation(), rules),
            open_traces: self.trace_tally().open(),
            open_cases: self.trace_tally().open_cases,
            flagged_documents: self.trace_tally().flagged_documents,
            head_polled_at: head_poll.map(|head_poll| head_poll.at),
            lag_samples: summary.lag_samples.clone(),
            bytes: summary.bytes + service.text.len() as u64,
        }
    }
}
