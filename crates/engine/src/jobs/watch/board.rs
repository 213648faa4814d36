//! How every watched organisation stands. It may be published, so it says that there is a leak and never where.

use ori_feed::{Key, Millis, Organisation, Role};

use super::alerts::{Alert, Event, Happening, Kind, Subject};
use super::feed::{Day, FailedRule, FeedState, HISTORY_DAYS, Trouble, WatchedOrganisation, without_secrets};
use super::state::State;
use crate::basics::{DAY, Gap, OrganisationState, Seen, Verdict};
use crate::check::Level;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    pub watch_id: u64,
    pub made_at: Millis,
    pub next_round_at: Millis,
    /// One for each organisation in each feed, the gravest first.
    pub rows: Vec<Row>,
    pub feeds: Vec<FeedRow>,
    pub open_alerts: Vec<PublicEvent>,
    /// Newest first.
    pub events: Vec<PublicEvent>,
    pub undelivered: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FeedRow {
    pub feed_url: String,
    pub only: Option<String>,
    /// None before its first visit has ended.
    pub is_up: Option<bool>,
    pub read_at: Option<Millis>,
    pub records: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    /// None for a feed that has never said which it has.
    pub organisation: Option<Organisation>,
    pub name: String,
    pub role: Option<Role>,
    pub feed_url: String,
    pub standing: Standing,
    pub verdict: Verdict,
    pub trouble: Option<Trouble>,
    pub read_at: Option<Millis>,
    pub checked_at: Option<Millis>,
    /// Of the whole feed's new documents. None unless they are screened.
    pub documents_unread: Option<u32>,
    /// Each with its start. The last is today.
    pub days: Vec<(Millis, Day)>,
    /// The gravest first.
    pub findings: Vec<FailedRule>,
    /// There are more, which may lead to a document that should not be public.
    pub has_private_findings: bool,
}

/// The gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Leak,
    FeedFailing,
    /// Behind, or not imported whole.
    Trouble(OrganisationState),
    Findings,
    /// The feed has not been read to its end yet, or a retraction is still being followed.
    Reading,
    FreshnessUnknown,
    Current,
    Discontinued,
}

/// An event, less what tells which document leaks or how to find it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PublicEvent {
    pub id: u64,
    pub at: Millis,
    pub happening: Happening,
    pub kind: Kind,
    /// None for a leak, or a finding that may lead to one.
    pub alert: Option<Alert>,
    pub feed_url: String,
    pub name: String,
    pub organisation: Option<String>,
}

impl PublicEvent {
    fn of(Event { id, at, happening, alert }: &Event) -> Self {
        let is_private = match &alert.subject {
            Subject::Leak(_) => true,
            Subject::Finding(rule) => rule.points_to_content(),
            _ => false,
        };
        Self {
            id: *id,
            // The retraction just before that moment would be the document.
            at: if is_private { at / DAY * DAY } else { *at },
            happening: *happening,
            kind: alert.kind(),
            alert: (!is_private).then(|| Alert { feed_url: without_secrets(&alert.feed_url), ..alert.clone() }),
            feed_url: without_secrets(&alert.feed_url),
            name: alert.name.clone(),
            organisation: alert.organisation().map(|sole| sole.code.clone()),
        }
    }
}

impl Board {
    pub(super) fn of(state: &State, made_at: Millis, next_round_at: Millis) -> Self {
        let (mut rows, mut feeds) = (Vec::new(), Vec::new());
        for feed in state.feeds.values().filter(|feed| feed.leads_to.is_empty()) {
            rows.extend(feed.organisations.iter().map(|known| Row::of(feed, Some(known), made_at)));
            // A leak in what the feed does not list must show all the same.
            let is_listed = |code: &String| feed.organisations.iter().any(|known| known.organisation.code == *code);
            if feed.organisations.is_empty()
                || !feed.leaks.iter().flat_map(|leak| leak.organisations()).all(|code| is_listed(&code))
            {
                rows.push(Row::of(feed, None, made_at));
            }
            let is_up = if feed.trouble.is_some() {
                Some(false)
            } else {
                (feed.read_at.is_some() && !feed.is_overdue).then_some(true)
            };
            let (feed_url, only) = (without_secrets(&feed.feed_url), feed.only.clone());
            feeds.push(FeedRow { feed_url, only, is_up, read_at: feed.read_at, records: feed.records });
        }
        rows.sort_by_cached_key(|row| (row.standing, row.name.to_lowercase(), row.feed_url.clone()));
        // The list may have a feed both whole and for one organisation.
        rows.dedup_by(|one, other| {
            (&one.organisation, &one.feed_url, &one.name) == (&other.organisation, &other.feed_url, &other.name)
        });
        Self {
            watch_id: state.id,
            made_at,
            next_round_at,
            rows,
            feeds,
            open_alerts: state.open_alerts().map(PublicEvent::of).collect(),
            events: state.recent_events().map(PublicEvent::of).collect(),
            undelivered: state.undelivered(),
        }
    }
}

impl Row {
    fn of(feed: &FeedState, known: Option<&WatchedOrganisation>, now: Millis) -> Self {
        let code = known.map(|known| &known.organisation.code);
        let concerns = |codes: &[String]| code.is_none_or(|code| codes.is_empty() || codes.contains(code));
        let mut findings = Vec::from_iter(feed.findings.iter().filter(|rule| concerns(&rule.organisations)).cloned());
        findings.sort_by_key(|rule| rule.level);
        let worst = findings.first().map(|rule| rule.level);
        let state = known.map_or(OrganisationState::Unknown, |known| known.state);
        let is_unfinished = !feed.is_read_whole || feed.judged.is_none();
        let is_own = |key: &Key| code.is_none_or(|code| *code == key.organisatiecode);
        let is_unsettled = feed.untraced.iter().chain(&feed.open_cases).any(is_own);
        let standing = match state {
            _ if feed.leaks.iter().any(|leak| concerns(&leak.organisations())) => Standing::Leak,
            _ if feed.trouble.is_some() => Standing::FeedFailing,
            _ if state.is_trouble() => Standing::Trouble(state),
            _ if worst.is_some() => Standing::Findings,
            OrganisationState::Discontinued => Standing::Discontinued,
            _ if is_unfinished || is_unsettled || feed.is_overdue => Standing::Reading,
            OrganisationState::Current => Standing::Current,
            _ => Standing::FreshnessUnknown,
        };
        let seen = match standing {
            Standing::Leak => Seen::Fault,
            _ if worst == Some(Level::Error) => Seen::Fault,
            Standing::Trouble(_) | Standing::Findings => Seen::Concern,
            _ => Seen::Nothing,
        };
        let gaps = [
            (feed.trouble.is_some() || feed.is_overdue).then_some(Gap::UnknownSince(feed.read_at)),
            (is_unfinished && feed.trouble.is_none()).then_some(Gap::NotReadWhole),
            (known.is_some() && state == OrganisationState::Unknown).then_some(Gap::FreshnessNotGiven(1)),
            (is_unsettled && standing != Standing::Leak).then_some(Gap::RetractionsUnsettled),
            Gap::counting(feed.rules_unchecked as usize, Gap::RulesUnchecked),
            Gap::counting(feed.rules_sampled as usize, Gap::RulesSampled),
        ];
        let day = |number: i64| {
            (number * DAY, known.and_then(|known| known.days.get(&number).copied()).unwrap_or(Day::Unknown))
        };
        Self {
            organisation: known.map(|known| known.organisation.clone()),
            name: known.map_or(feed.name.as_str(), |known| known.organisation.name_or_code()).to_owned(),
            role: known.and_then(|known| known.role),
            feed_url: without_secrets(&feed.feed_url),
            standing,
            verdict: Verdict::new(seen, gaps.into_iter().flatten()),
            trouble: feed.trouble.clone(),
            read_at: feed.read_at,
            checked_at: feed.checked_at,
            documents_unread: feed.documents_unread,
            days: (now / DAY + 1 - HISTORY_DAYS as i64..=now / DAY).map(day).collect(),
            has_private_findings: findings.iter().any(FailedRule::points_to_content),
            findings: findings.into_iter().filter(|rule| !rule.points_to_content()).collect(),
        }
    }
}
