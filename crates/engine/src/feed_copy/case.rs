//! A case: one resource that must go, from when it was noticed until it is seen gone at every holder. It holds keys and
//! times, and never content.

use std::collections::BTreeMap;

use ori_feed::{Key, Millis};
use serde::{Deserialize, Serialize};

use crate::basics::{DAY, Grade};
use crate::propagation::{
    Conclusion, EventKind, Hop, HopOutcome, Place, PlaceReason, PlaceResult, PublicPeriod, State, Trace,
};

pub const LONGEST_REFERENCE: usize = 100;
/// For how long a file that was seen must be refused before that counts as gone. A firewall may refuse it for a moment.
const LASTING_REFUSAL: Millis = DAY;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    /// As the copy that stores the case has it.
    pub key: Key,
    pub organisation_name: Option<String>,
    pub opened_at: Millis,
    pub facts: UserFacts,
    pub stage: Stage,
    /// When it was seen gone, or the user closed it.
    pub closed_at: Option<Millis>,
    /// The last look that gave an answer.
    pub looked_at: Option<Millis>,
    /// The source first.
    pub holders: Vec<Holder>,
    /// Where it was at the last look, for as long as nobody has retracted it.
    pub whereabouts: Vec<Hop>,
    /// The feeds that the user added.
    pub(crate) also: Vec<String>,
    /// It is about a version that was published after this retraction, which therefore cannot close it.
    pub(crate) earlier_retraction: Option<Millis>,
    /// Since when its file's address has given a refusal or a web page, which is easily undone.
    pub(crate) refused_since: Option<Millis>,
    /// Of the last trace that nobody asked for.
    pub(crate) retraced_at: Option<Millis>,
}

/// What only the user can know.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct UserFacts {
    /// Her own number for the case.
    pub reference: Option<String>,
    pub discovered_at: Option<Millis>,
    /// By the holder's address.
    pub requests_sent: BTreeMap<String, Millis>,
}

/// The gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Retracted, and someone should have removed it by now.
    StillThere,
    /// Its source still publishes it.
    NotRetracted,
    OnItsWay,
    /// A feed or server that may have it could not be read.
    Unknown,
    /// The user has stopped following it, which says nothing of where it is.
    ClosedByUser,
    /// Gone from every place that could be looked at.
    GoneWhereChecked,
    Gone,
}

/// A feed that has or had the resource, or the server of its file.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holder {
    /// A feed's URL, or a file server's host.
    pub address: String,
    pub is_file_server: bool,
    /// In its feed.
    pub public: Option<PublicPeriod>,
    pub retracted_at: Option<Millis>,
    pub last_seen_at: Option<Millis>,
    /// Where it was then.
    pub last_seen_in: Vec<Place>,
    /// The places of which the last look could not tell.
    pub unchecked: Vec<(Place, PlaceReason)>,
    /// The first look at which it was gone, of those since it was last seen.
    pub gone_at: Option<Millis>,
}

/// What one look showed of a holder.
#[derive(Clone, Copy)]
enum Presence {
    Held,
    Unknown,
    Gone,
}

impl Stage {
    pub fn is_open(self) -> bool {
        self < Self::ClosedByUser
    }

    pub fn grade(self) -> Grade {
        match self {
            Self::StillThere | Self::NotRetracted => Grade::Fault,
            Self::OnItsWay => Grade::Concern,
            Self::Unknown | Self::ClosedByUser => Grade::Unknown,
            Self::GoneWhereChecked => Grade::Partial,
            Self::Gone => Grade::Clear,
        }
    }

    pub(crate) fn of(trace: &Trace) -> Self {
        match trace.conclusion() {
            _ if trace.is_open_leak() => Self::StillThere,
            Conclusion::Blind => Self::NotRetracted,
            Conclusion::OnItsWay => Self::OnItsWay,
            Conclusion::Gone if trace.verdict().gaps().is_empty() && !rests_on_refusal(trace) => Self::Gone,
            conclusion if conclusion.is_complete() => Self::GoneWhereChecked,
            _ => Self::Unknown,
        }
    }
}

impl Holder {
    /// From publication until it was first seen gone: it may have gone sooner. None if either is unknown, or if it may
    /// still be in some place.
    pub fn longest_public(&self) -> Option<Millis> {
        if !self.unchecked.is_empty() {
            return None;
        }
        Some(PublicPeriod { until: Some(self.gone_at?), ..self.public? }.duration(self.gone_at?))
    }

    fn note(&mut self, presence: Presence, at: Millis) {
        match presence {
            Presence::Held => {
                self.last_seen_at = Some(at);
                self.gone_at = None;
            }
            Presence::Unknown => {}
            Presence::Gone => self.gone_at = self.gone_at.or(Some(at)),
        }
    }
}

impl Case {
    pub(crate) fn new(key: Key, opened_at: Millis) -> Self {
        Self {
            key,
            organisation_name: None,
            opened_at,
            facts: UserFacts::default(),
            stage: Stage::Unknown,
            closed_at: None,
            looked_at: None,
            holders: Vec::new(),
            whereabouts: Vec::new(),
            also: Vec::new(),
            earlier_retraction: None,
            refused_since: None,
            retraced_at: None,
        }
    }

    /// Whether a trace has a retraction of the version that the case is about.
    pub(crate) fn is_traced_by(&self, trace: &Trace) -> bool {
        trace.with_others().any(|trace| Some(trace.retraction.at) > self.earlier_retraction)
    }

    pub(crate) fn observe_trace(&mut self, trace: &Trace) {
        if !self.is_traced_by(trace) {
            return;
        }
        let all = || trace.with_others();
        let duties = Vec::from_iter(all().flat_map(Trace::duties));
        self.refused_since = rests_on_refusal(trace).then(|| self.refused_since.unwrap_or(trace.at));
        let was_served = self.holders.iter().any(|holder| holder.last_seen_in.contains(&Place::File));
        let is_in_doubt = was_served && self.refused_since.is_some_and(|since| trace.at - since < LASTING_REFUSAL);
        let stage = all().map(Stage::of).chain(is_in_doubt.then_some(Stage::Unknown)).min().unwrap_or(Stage::Unknown);
        let latest = all().max_by_key(|trace| trace.retraction.at).unwrap_or(trace);
        for hop in &latest.hops {
            let hops = || all().flat_map(|trace| &trace.hops).filter(|other| other.feed_url == hop.feed_url);
            let has_duty = duties.iter().any(|duty| duty.hop.feed_url == hop.feed_url && duty.file_host.is_none());
            let is_waiting = hops().flat_map(Hop::places).any(|(_, result)| result.state == State::Pending);
            let presence = if stage == Stage::NotRetracted {
                presence_in(hop)
            } else if has_duty || is_waiting {
                Presence::Held
            } else if hops().any(is_unanswered) || (is_in_doubt && hop.places().any(|(_, result)| is_refusal(result))) {
                Presence::Unknown
            } else {
                Presence::Gone
            };
            self.observe_hop(hop, presence, trace.at);
        }

        let serving = Vec::from_iter(duties.iter().filter_map(|duty| duty.file_host));
        for host in &serving {
            let holder = self.holder(host, true);
            holder.note(Presence::Held, trace.at);
            holder.last_seen_in = vec![Place::File];
        }
        // A server that is down has no duty either, and may still have the file.
        let may_be_served = |(place, result): (Place, &PlaceResult)| {
            place == Place::File && (result.state == State::Present || result.is_unanswered(place))
        };
        let is_file_gone =
            !is_in_doubt && !all().flat_map(|trace| &trace.hops).flat_map(Hop::places).any(may_be_served);
        let others = self.holders.iter_mut().filter(|holder| !serving.contains(&holder.address.as_str()));
        others
            .filter(|holder| holder.is_file_server && is_file_gone)
            .for_each(|holder| holder.note(Presence::Gone, trace.at));

        self.whereabouts.clear();
        self.organisation_name = trace.organisation_name.clone();
        self.enter(stage, trace.at);
    }

    /// For a look at a resource that nobody has retracted.
    pub(crate) fn observe_whereabouts(&mut self, hops: Vec<Hop>, at: Millis) {
        for hop in &hops {
            self.observe_hop(hop, presence_in(hop), at);
        }
        let is_held = hops.iter().any(|hop| matches!(presence_in(hop), Presence::Held));
        // Absence without a retraction is no proof: those who copied it were never told.
        self.enter(if is_held { Stage::NotRetracted } else { Stage::Unknown }, at);
        self.whereabouts = hops;
    }

    pub(crate) fn close(&mut self, now: Millis) {
        if self.stage.is_open() {
            self.stage = Stage::ClosedByUser;
            self.closed_at = Some(now);
        }
    }

    pub(crate) fn reopen(&mut self) {
        if !self.stage.is_open() {
            self.stage = Stage::Unknown;
            self.closed_at = None;
        }
    }

    fn enter(&mut self, stage: Stage, at: Millis) {
        self.looked_at = Some(at);
        // An outage does not undo what was seen, and only the user takes up again what she has closed.
        let is_blind_to_closed = stage == Stage::Unknown && !self.stage.is_open();
        if is_blind_to_closed || (stage.is_open() && self.stage == Stage::ClosedByUser) {
            return;
        }
        let was_gone = self.stage > Stage::ClosedByUser;
        self.closed_at = match stage {
            _ if stage.is_open() => None,
            _ if was_gone => self.closed_at,
            _ => Some(at),
        };
        self.stage = stage;
    }

    fn observe_hop(&mut self, hop: &Hop, presence: Presence, at: Millis) {
        let is_known = self.holders.iter().any(|holder| holder.address == hop.feed_url);
        if hop.outcome == HopOutcome::NeverCarried && matches!(presence, Presence::Gone) && !is_known {
            return;
        }
        let earlier_retraction = self.earlier_retraction;
        let retractions = hop.events.iter().filter(|event| matches!(event.kind, EventKind::Retracted(_)));
        let holder = self.holder(&hop.feed_url, false);
        if !matches!(hop.outcome, HopOutcome::Unread(_)) {
            holder.public = hop.public.or(holder.public);
            holder.retracted_at = retractions.map(|event| event.at).max().filter(|at| Some(*at) > earlier_retraction);
        }
        let places = |is_wanted: fn(&PlaceResult) -> bool| hop.places().filter(move |(_, result)| is_wanted(result));
        if matches!(presence, Presence::Held) {
            holder.last_seen_in = places(|result| result.state <= State::Pending).map(|(place, _)| place).collect();
        }
        let unchecked = places(|result| (result.state == State::Unchecked && !result.is_void()) || is_refusal(result));
        holder.unchecked = unchecked.map(|(place, result)| (place, result.reason.clone())).collect();
        holder.note(presence, at);
    }

    fn holder(&mut self, address: &str, is_file_server: bool) -> &mut Holder {
        let place = self.holders.iter().position(|holder| holder.address == address).unwrap_or_else(|| {
            self.holders.push(Holder { address: address.to_owned(), is_file_server, ..Holder::default() });
            self.holders.len() - 1
        });
        &mut self.holders[place]
    }
}

/// Whether a file counts as gone only because its server does not give it to us now.
pub(crate) fn rests_on_refusal(trace: &Trace) -> bool {
    trace.with_others().flat_map(Trace::results).any(is_refusal)
}

fn is_refusal(result: &PlaceResult) -> bool {
    matches!(result.reason, PlaceReason::FileRefused(..) | PlaceReason::FileIsWebPage(_))
}

fn presence_in(hop: &Hop) -> Presence {
    if hop.places().any(|(_, result)| result.state <= State::Pending) {
        Presence::Held
    } else if is_unanswered(hop) {
        Presence::Unknown
    } else {
        Presence::Gone
    }
}

fn is_unanswered(hop: &Hop) -> bool {
    hop.places().any(|(place, result)| result.state == State::Unchecked && result.is_unanswered(place))
}
