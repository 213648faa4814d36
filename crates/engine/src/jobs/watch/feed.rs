//! What the watch knows of one feed. What a visit could not see stays as it was, so that an outage closes no alert.

use std::collections::BTreeMap;

use ori_copy::CopyId;
use ori_copy::ledger::RowId;
use ori_feed::{Key, Millis, Organisation, Role};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::basics::{Activity, DAY, Fault, Freshness, OrganisationState};
use crate::check::{Level, Phrase, rules};
use crate::feed_copy::FeedCopy;

pub(super) const HISTORY_DAYS: usize = 90;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct FeedState {
    /// As the list has it, until the feed is found.
    pub feed_url: String,
    /// By which a `herkomst` may name it.
    pub addresses: Vec<String>,
    pub name: String,
    /// The one organisation that it is narrowed to.
    pub only: Option<String>,
    /// None for a line of the list.
    pub copy: Option<CopyId>,
    /// The feeds of a line of the list, or the sources of an aggregator that has a feed for each.
    pub leads_to: Vec<CopyId>,
    pub trouble: Option<Trouble>,
    /// Its visit of an earlier round has not ended, so all this may be out of date.
    pub is_overdue: bool,
    /// When it last gave a page.
    pub read_at: Option<Millis>,
    pub is_read_whole: bool,
    pub records: Option<u32>,
    pub checked_at: Option<Millis>,
    pub rules_unchecked: u32,
    pub rules_sampled: u32,
    /// Of the new ones, those that were not read whole. None unless they are screened.
    pub documents_unread: Option<u32>,
    pub organisations: Vec<WatchedOrganisation>,
    /// Without the leaks.
    pub findings: Vec<FailedRule>,
    pub leaks: Vec<Leak>,
    /// The resources whose retraction is new, and has not been traced yet.
    pub untraced: Vec<Key>,
    /// Those of the open cases.
    pub open_cases: Vec<Key>,
    pub closed_by_user: Vec<Key>,
    /// The leaks whose evidence went with an earlier copy, such as the address of a file.
    pub lost: Vec<Key>,
    /// The organisations that were behind when the feed stopped listing them.
    pub unlisted: Vec<String>,
    /// The copy's salt, and the first of its rows that has not been searched for retractions.
    pub new_from: Option<(u64, RowId)>,
    /// The retractions from before that row have yet to be looked through.
    pub owes_recent_past: bool,
    /// Documents that were stored from then on are new.
    pub screen_from: Option<Millis>,
    /// How many records the copy had when its new documents were last screened.
    pub screened_records: Option<u32>,
    /// Of what the findings and leaks were taken from, so that a quiet round needs no ledger.
    pub judged: Option<u64>,
}

/// Why a feed could not be read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trouble {
    pub fault: Fault,
    pub since: Millis,
    /// In a row. None are counted for a source whose aggregator fails as a whole.
    pub rounds: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct WatchedOrganisation {
    pub organisation: Organisation,
    /// Of the feed that lists it.
    pub role: Option<Role>,
    pub state: OrganisationState,
    /// If it is behind: when that was last seen.
    pub behind_at: Option<Millis>,
    /// The worst of each day in UTC, by its number since 1970.
    #[serde(with = "runs")]
    pub days: BTreeMap<i64, Day>,
}

/// The worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Day {
    Behind,
    Current,
    /// No round of that day could tell.
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FailedRule {
    pub rule: String,
    pub level: Level,
    pub wrong: Phrase,
    pub cases: u64,
    /// Empty if it is about the feed as a whole.
    pub organisations: Vec<String>,
}

/// Retracted or personal content that is public.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Leak {
    /// With the feeds and file servers that have it.
    Retracted(Key, Vec<String>),
    /// A rule names the resource.
    Finding(Key, FailedRule),
    Flagged(Key),
    /// The cases of a rule that name no resource, or too many to tell one by one.
    Rule(FailedRule),
}

impl FailedRule {
    /// It is no leak by itself, and yet its name tells a stranger what to look for.
    pub(super) fn points_to_content(&self) -> bool {
        let rules = [
            &rules::personal_details_in_title::RULE,
            &rules::original_beside_anonymised::RULE,
            &rules::closed_item_has_documents::RULE,
            &rules::withdrawn_but_held::RULE,
            &rules::redact_incomplete::RULE,
            &rules::redact_wrong_target::RULE,
            &rules::chain::chain_delete_not_propagated::RULE,
            &rules::chain::chain_retraction_overdue::RULE,
        ];
        rules.iter().any(|rule| rule.id == self.rule)
    }
}

impl Leak {
    pub fn key(&self) -> Option<&Key> {
        match self {
            Self::Retracted(key, _) | Self::Finding(key, _) | Self::Flagged(key) => Some(key),
            Self::Rule(_) => None,
        }
    }

    /// Empty if it may be about any.
    pub fn organisations(&self) -> Vec<String> {
        match self {
            Self::Retracted(key, _) | Self::Finding(key, _) | Self::Flagged(key) => vec![key.organisatiecode.clone()],
            Self::Rule(rule) => rule.organisations.clone(),
        }
    }
}

impl FeedState {
    pub fn fail(&mut self, fault: Fault, now: Millis) {
        let (since, rounds) = self.trouble.as_ref().map_or((now, 0), |trouble| (trouble.since, trouble.rounds));
        self.trouble = Some(Trouble { fault: fault.without_detail(), since, rounds: rounds + 1 });
    }

    pub fn introduce<S>(&mut self, copy: &FeedCopy<S>) {
        let status = copy.status(Activity::Idle);
        self.addresses = vec![status.feed_url.clone(), status.service_url];
        self.feed_url = status.feed_url;
        self.name = status.name;
        self.only = status.organisation;
        self.copy = Some(status.id);
    }

    /// What a copy has when it is first whole is its past. All that comes after is new.
    pub fn mark_start<S>(&mut self, copy: &FeedCopy<S>) {
        let (salt, records) = (copy.summary().salt, copy.summary().counts.records);
        // The user may have put another copy in its place.
        if self.new_from.take_if(|(known, from)| *known != salt || *from > records).is_some() {
            self.lost.extend(self.leaks.iter().filter_map(Leak::key).cloned());
            self.checked_at = None;
        }
        if self.new_from.is_none() && copy.is_read_whole() {
            self.new_from = Some((salt, records));
            self.owes_recent_past = true;
            self.screen_from = copy.progress().bookmark.last_published_at;
        }
    }

    /// Takes in what needs no ledger.
    pub fn observe<S>(&mut self, copy: &FeedCopy<S>, now: Millis) {
        self.introduce(copy);
        let status = copy.status(Activity::Idle);
        self.read_at = status.checked_at;
        self.is_read_whole = status.complete && !status.ends_early;
        self.records = status.counts.map(|counts| counts.records);
        self.rules_unchecked = status.rules_unchecked;
        self.rules_sampled = status.rules_sampled;
        if !status.is_directory && status.freshness_unknown_since.is_none() {
            self.observe_organisations(copy, now);
        }
    }

    fn observe_organisations<S>(&mut self, copy: &FeedCopy<S>, now: Millis) {
        let by_code = |known: WatchedOrganisation| (known.organisation.code.clone(), known);
        let mut known = BTreeMap::from_iter(std::mem::take(&mut self.organisations).into_iter().map(by_code));
        let service = copy.service();
        let mut listed = Vec::from_iter(service.organisations.iter().filter(|entry| copy.covers(&entry.code)));
        listed.sort_by_key(|entry| &entry.code);
        listed.dedup_by_key(|entry| &entry.code);
        for entry in listed {
            let earlier = known.remove(&entry.code);
            let mut state = OrganisationState::of(entry, copy.freshness(entry));
            let mut behind_at = is_behind(state).then_some(now);
            if let Some(earlier) = earlier.as_ref().filter(|earlier| earlier.behind_at.is_some() && behind_at.is_none())
            {
                // Neither a clock that was set back nor a date that is left out or lies ahead shows that it has caught up.
                let is_set_back = Some(now) < earlier.behind_at && entry.updated_at == earlier.organisation.updated_at;
                let is_untrue = entry.updated_at.is_none_or(|at| at > now + DAY) && !entry.discontinued;
                if is_set_back || is_untrue {
                    state = earlier.state;
                    behind_at = earlier.behind_at;
                }
            }
            let mut days = earlier.map(|earlier| earlier.days).unwrap_or_default();
            let today = match copy.freshness(entry) {
                _ if is_behind(state) => Some(Day::Behind),
                Freshness::Current => Some(Day::Current),
                _ => None,
            };
            if let Some(today) = today {
                days.entry(now / DAY).and_modify(|worst| *worst = today.min(*worst)).or_insert(today);
            }
            // By count rather than by date, so that a clock that jumps ahead costs no history.
            if days.len() > HISTORY_DAYS {
                days.pop_first();
            }
            let organisation = Organisation { import: None, updated_as_published: None, ..entry.clone() };
            self.organisations.push(WatchedOrganisation { organisation, role: service.role, state, behind_at, days });
        }
        self.unlisted.retain(|code| service.organisation(code).is_none());
        self.unlisted.extend(known.into_iter().filter(|(_, known)| is_behind(known.state)).map(|(code, _)| code));
    }
}

/// An address in the list may carry a key. A hash stands for its query, which may be all that tells two feeds apart.
pub(super) fn without_secrets(address: &str) -> String {
    let (place, query) = address.split_once('?').unwrap_or((address, ""));
    let (scheme, rest) = place.split_once("://").map_or((None, place), |(scheme, rest)| (Some(scheme), rest));
    let host_start = rest.split('/').next().and_then(|authority| authority.rfind('@')).map_or(0, |at| at + 1);
    let scheme = scheme.map(|scheme| format!("{scheme}://")).unwrap_or_default();
    let query = if query.is_empty() { String::new() } else { format!("?{:06x}", xxh3_64(query.as_bytes()) >> 40) };
    format!("{scheme}{}{query}", &rest[host_start..])
}

pub(super) fn is_behind(state: OrganisationState) -> bool {
    matches!(state, OrganisationState::Behind | OrganisationState::ImportFails)
}

/// Days as their first, their last and their state, since most are like the day before.
mod runs {
    use serde::{Deserializer, Serializer};

    use super::{BTreeMap, Day, Deserialize, HISTORY_DAYS, Serialize};

    pub fn serialize<S: Serializer>(days: &BTreeMap<i64, Day>, serializer: S) -> Result<S::Ok, S::Error> {
        let mut runs: Vec<(i64, i64, Day)> = Vec::new();
        for (number, day) in days {
            match runs.last_mut() {
                Some((_, last, state)) if *last + 1 == *number && state == day => *last = *number,
                _ => runs.push((*number, *number, *day)),
            }
        }
        runs.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<i64, Day>, D::Error> {
        let runs = Vec::<(i64, i64, Day)>::deserialize(deserializer)?;
        let days = runs.into_iter().flat_map(|(first, last, day)| (first..=last).map(move |number| (number, day)));
        Ok(days.take(HISTORY_DAYS).collect())
    }
}
