//! What is worth an alert, one for each cause.

use std::collections::BTreeMap;

use ori_copy::StoreError;
use ori_feed::{Key, Millis, Organisation};
use serde::{Deserialize, Serialize};

use super::Settings;
use super::feed::{FailedRule, FeedState, Leak, Trouble, WatchedOrganisation, is_behind};
use crate::basics::{Fault, OrganisationState};
use crate::check::Level;

const ROUNDS_TO_FAIL: u32 = 2;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alert {
    pub subject: Subject,
    pub feed_url: String,
    /// Of the organisation, or else of the feed.
    pub name: String,
    /// Those that it concerns. Empty if the feed has never said which it has.
    pub organisations: Vec<Organisation>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Subject {
    Failing(Fault),
    /// With when it was last updated.
    Behind(Option<Millis>),
    ImportFails,
    Leak(Leak),
    Finding(FailedRule),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Leak,
    FeedFailing,
    OrganisationBehind,
    Finding,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// Counts up, and is never used again.
    pub id: u64,
    pub at: Millis,
    pub happening: Happening,
    pub alert: Alert,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Happening {
    Opened,
    /// It was seen to be over.
    Closed,
    /// Nobody looks any more, which says nothing of how it stands.
    Dropped,
}

/// What stays the same for as long as an alert is open. A feed is named by its key in the state.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Cause {
    /// However many feeds and rules see it.
    Resource(Key),
    Store,
    Feed(String),
    /// By the feed's URL, since two copies of a feed say the same.
    Organisation(String, String),
    Rule(String, String),
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Leak, Self::FeedFailing, Self::OrganisationBehind, Self::Finding];

    pub fn name(self) -> &'static str {
        match self {
            Self::Leak => "leak",
            Self::FeedFailing => "feed-failing",
            Self::OrganisationBehind => "organisation-behind",
            Self::Finding => "finding",
        }
    }
}

impl Alert {
    pub fn kind(&self) -> Kind {
        match self.subject {
            Subject::Failing(_) => Kind::FeedFailing,
            Subject::Behind(_) | Subject::ImportFails => Kind::OrganisationBehind,
            Subject::Leak(_) => Kind::Leak,
            Subject::Finding(_) => Kind::Finding,
        }
    }

    /// None unless it is about one.
    pub fn organisation(&self) -> Option<&Organisation> {
        if let [sole] = &self.organisations[..] { Some(sole) } else { None }
    }

    /// `codes` is empty for all of the feed's organisations.
    fn about(subject: Subject, feed: &FeedState, codes: &[String]) -> Self {
        let named = |code: &String| {
            let listed = feed.organisations.iter().find(|known| known.organisation.code == *code);
            listed.map_or_else(|| Organisation { code: code.clone(), ..Organisation::default() }, identity)
        };
        let organisations: Vec<_> = match (codes, &feed.only) {
            ([], None) => feed.organisations.iter().map(identity).collect(),
            ([], Some(only)) => vec![named(only)],
            _ => codes.iter().map(named).collect(),
        };
        let name = match &organisations[..] {
            [sole] => sole.name_or_code().to_owned(),
            _ => feed.name.clone(),
        };
        Self { subject, feed_url: feed.feed_url.clone(), name, organisations }
    }
}

/// What a recipient may know it by.
fn identity(known: &WatchedOrganisation) -> Organisation {
    let Organisation { code, name, cbs_code, kind, .. } = known.organisation.clone();
    Organisation { code, name, cbs_code, kind, ..Organisation::default() }
}

/// All that is wrong. `is_open` keeps an alert that has gone out from being swallowed by a wider one.
pub(super) fn causes(
    feeds: &BTreeMap<String, FeedState>,
    settings: &Settings,
    is_open: impl Fn(&Cause) -> bool,
) -> BTreeMap<Cause, Alert> {
    let mut causes = BTreeMap::new();
    let mut add = |cause: Cause, is_explained: bool, alert: &dyn Fn() -> Alert| {
        if !is_explained || is_open(&cause) {
            causes.entry(cause).or_insert_with(alert);
        }
    };
    let mut explained = Vec::new();
    for (name, feed) in feeds {
        if let Some(trouble) = trouble_of_all_sources(feed, feeds) {
            explained.extend(&feed.leads_to);
            if trouble.rounds >= ROUNDS_TO_FAIL || is_open(&Cause::Feed(name.clone())) {
                add(Cause::Feed(name.clone()), false, &|| failing(trouble, feed, feeds));
            }
        }
    }
    for (name, feed) in feeds {
        if let Some(trouble) = &feed.trouble {
            let is_of_disk = matches!(trouble.fault, Fault::Store(StoreError::Full | StoreError::ReadOnly));
            let (own, of_disk) = (Cause::Feed(name.clone()), is_of_disk.then_some(Cause::Store));
            let cause = of_disk.filter(|_| !is_open(&own)).unwrap_or(own);
            // On a full disk the count of rounds may not outlast the process.
            if trouble.rounds >= ROUNDS_TO_FAIL || is_of_disk || is_open(&cause) {
                let is_explained = feed.copy.as_ref().is_some_and(|id| explained.contains(&id));
                add(cause, is_explained, &|| failing(trouble, feed, feeds));
            }
        }
        for known in feed.organisations.iter().filter(|known| is_behind(known.state)) {
            let Organisation { code, updated_at, .. } = &known.organisation;
            let subject = || match known.state {
                OrganisationState::ImportFails => Subject::ImportFails,
                _ => Subject::Behind(*updated_at),
            };
            let alert = || Alert::about(subject(), feed, std::slice::from_ref(code));
            let is_explained = is_behind_upstream(&known.organisation, feed, feeds);
            add(Cause::Organisation(feed.feed_url.clone(), code.clone()), is_explained, &alert);
        }
        for leak in &feed.leaks {
            let cause = match leak {
                Leak::Rule(rule) => Cause::Rule(name.clone(), rule.rule.clone()),
                Leak::Retracted(key, _) | Leak::Finding(key, _) | Leak::Flagged(key) => Cause::Resource(key.clone()),
            };
            add(cause, false, &|| Alert::about(Subject::Leak(leak.clone()), feed, &leak.organisations()));
        }
        for rule in &feed.findings {
            let alert = || Alert::about(Subject::Finding(rule.clone()), feed, &rule.organisations);
            // The status site does not describe those, so someone must be told.
            let is_wanted =
                rule.level <= settings.alert_level || (rule.points_to_content() && rule.level <= Level::Warning);
            add(Cause::Rule(name.clone(), rule.rule.clone()), !is_wanted, &alert);
        }
    }
    causes
}

/// It concerns all that is behind the feed.
fn failing(trouble: &Trouble, feed: &FeedState, feeds: &BTreeMap<String, FeedState>) -> Alert {
    let mut alert = Alert::about(Subject::Failing(trouble.fault.clone()), feed, &[]);
    let sources = feed.leads_to.iter().filter_map(|id| feeds.get(&id.0));
    alert.organisations.extend(sources.flat_map(|source| &source.organisations).map(identity));
    if matches!(trouble.fault, Fault::Store(StoreError::Full | StoreError::ReadOnly)) {
        alert.organisations.clear();
    }
    alert
}

/// If most of an aggregator's sources fail, it is the aggregator that fails. Gives the trouble that has lasted longest.
fn trouble_of_all_sources<'a>(feed: &FeedState, feeds: &'a BTreeMap<String, FeedState>) -> Option<&'a Trouble> {
    let troubles = Vec::from_iter(feed.leads_to.iter().filter_map(|id| feeds.get(&id.0)?.trouble.as_ref()));
    let is_most = feed.copy.is_some() && troubles.len() > 1 && troubles.len() * 2 > feed.leads_to.len();
    troubles.into_iter().max_by_key(|trouble| trouble.rounds).filter(|_| is_most)
}

/// Whether a watched feed that it comes from has stopped, so that this one cannot but be behind.
fn is_behind_upstream(entry: &Organisation, own: &FeedState, feeds: &BTreeMap<String, FeedState>) -> bool {
    let Some(herkomst) = &entry.herkomst else { return false };
    let is_upstream = |feed: &&FeedState| feed.feed_url != own.feed_url && feed.addresses.contains(herkomst);
    feeds.values().filter(is_upstream).any(|feed| {
        let listed = feed.organisations.iter().find(|known| known.organisation.code == entry.code);
        // Of feeds that read each other in a circle, none is explained.
        listed.is_some_and(|known| {
            let is_failing = feed.trouble.as_ref().is_some_and(|trouble| trouble.rounds >= ROUNDS_TO_FAIL);
            is_failing || (is_behind(known.state) && known.organisation.herkomst.is_none())
        })
    })
}
