//! What a trace comes to, and who has something left to do.

use ori_feed::{Millis, Order};

use super::trace::{Event, Hop, HopOutcome, HopSource, Place, PlaceReason, PlaceResult, State, Trace, TraceBasis};
use crate::basics::{Gap, LeftOut, Seen, Verdict};

/// A whole trace in one word, the gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Conclusion {
    /// An aggregator deleted what its source still publishes.
    Blind,
    StillThere,
    OnItsWay,
    /// Some feed or server that may have it could not be read.
    FeedUnread,
    /// It is gone, except from a history that should not keep it and cannot be erased.
    KeptInHistory,
    /// It is gone, except from histories that may keep it.
    OnlyInHistory,
    GoneWhereChecked,
    Gone,
}

impl Conclusion {
    /// Whether nobody has anything left to do, as far as is known.
    pub fn is_complete(self) -> bool {
        self >= Self::OnlyInHistory
    }
}

/// What one feed has left to do.
pub struct Duty<'a> {
    pub hop: &'a Hop,
    /// Set if it is not the feed's own duty, but that of the server which has the file.
    pub file_host: Option<&'a str>,
    /// Where the resource must still be removed.
    pub places: Vec<(Place, &'a PlaceResult)>,
}

impl Trace {
    /// Every feed's events, oldest first.
    pub fn timeline(&self) -> Vec<(&Hop, &Event)> {
        let mut events: Vec<_> =
            self.hops.iter().flat_map(|hop| hop.events.iter().map(move |event| (hop, event))).collect();
        events.order_by_key(|(_, event)| event.at);
        events
    }

    /// A file is the duty of the first feed that points to it. After a blind delete nobody need remove anything.
    pub fn duties(&self) -> Vec<Duty<'_>> {
        let mut duties: Vec<Duty> = Vec::new();
        let is_blind = self.conclusion() == Conclusion::Blind;
        for hop in self.hops.iter().filter(|hop| !is_blind || hop.outcome == HopOutcome::Blind) {
            let is_assigned =
                |result: &PlaceResult| duties.iter().any(|duty| duty.places.contains(&(Place::File, result)));
            let is_late = |result: &PlaceResult| {
                result.state == State::Present || (result.state == State::Pending && hop.outcome == HopOutcome::Overdue)
            };
            let mut places: Vec<_> = hop
                .places()
                .filter(|(_, result)| is_late(result) && !result.is_allowed() && !is_assigned(result))
                .collect();
            if let Some(file) = places.iter().position(|(place, _)| *place == Place::File)
                && let Some(host) = foreign_host(hop, places[file].1)
            {
                duties.push(Duty { hop, file_host: Some(host), places: vec![places.remove(file)] });
            }
            match hop.outcome {
                HopOutcome::Blind => duties.push(Duty { hop, file_host: None, places: Vec::new() }),
                HopOutcome::Stopped | HopOutcome::ErasedQuietly | HopOutcome::Weakened | HopOutcome::Overdue => {
                    duties.push(Duty { hop, file_host: None, places })
                }
                _ if !places.is_empty() => duties.push(Duty { hop, file_host: None, places }),
                _ => {}
            }
        }
        duties
    }

    /// Whether a place holds what it should not. After a blind delete the resource belongs where it is.
    pub fn is_wrongly_held(&self, result: &PlaceResult) -> bool {
        result.state == State::Present && !result.is_allowed() && self.conclusion() != Conclusion::Blind
    }

    pub fn results(&self) -> impl Iterator<Item = &PlaceResult> {
        self.hops.iter().flat_map(Hop::places).map(|(_, result)| result)
    }

    pub fn conclusion(&self) -> Conclusion {
        let of_result = |(place, result): (Place, &PlaceResult)| match result.state {
            _ if result.is_void() => Conclusion::Gone,
            _ if result.is_allowed() => Conclusion::OnlyInHistory,
            State::Present if matches!(result.reason, PlaceReason::KeptByService(_)) => Conclusion::KeptInHistory,
            State::Present => Conclusion::StillThere,
            State::Pending => Conclusion::OnItsWay,
            State::Unchecked if self.may_hide_it(place, result) => Conclusion::FeedUnread,
            State::Unchecked => Conclusion::GoneWhereChecked,
            State::Gone => Conclusion::Gone,
        };
        // Even with nothing left in this feed, its own readers never hear what they must do.
        let of_hop = |hop: &Hop| match hop.outcome {
            HopOutcome::Blind => Conclusion::Blind,
            HopOutcome::Stopped | HopOutcome::ErasedQuietly | HopOutcome::Weakened => Conclusion::StillThere,
            HopOutcome::OnItsWay | HopOutcome::Overdue => Conclusion::OnItsWay,
            _ => Conclusion::Gone,
        };
        let left_out = self.basis.left_out.iter().any(LeftOut::may_carry_it).then_some(Conclusion::FeedUnread);
        let places = self.hops.iter().flat_map(Hop::places).map(of_result);
        places.chain(self.hops.iter().map(of_hop)).chain(left_out).min().unwrap_or(Conclusion::Gone)
    }

    /// For a place that was not checked.
    fn may_hide_it(&self, place: Place, result: &PlaceResult) -> bool {
        result.is_unanswered(place)
            || (result.reason == PlaceReason::HistoryNotRead && !self.retraction.is_plain_delete())
    }

    /// Whether someone should have removed it by now, and has not.
    pub fn is_open_leak(&self) -> bool {
        let is_overdue = self.hops.iter().any(|hop| hop.outcome == HopOutcome::Overdue);
        match self.conclusion() {
            Conclusion::StillThere | Conclusion::KeptInHistory => true,
            Conclusion::OnItsWay => is_overdue,
            _ => false,
        }
    }

    pub fn verdict(&self) -> Verdict {
        let seen = match self.conclusion() {
            Conclusion::Blind | Conclusion::StillThere | Conclusion::KeptInHistory => Seen::Fault,
            Conclusion::OnItsWay => Seen::Concern,
            _ => Seen::Nothing,
        };
        let is_old = |at: &Millis| self.basis.began_at.is_none_or(|began_at| *at < began_at);
        let gone_at =
            |result: &PlaceResult| if let PlaceReason::FileSeenGone(at) = result.reason { Some(at) } else { None };
        let gaps = [
            self.results().filter_map(gone_at).filter(is_old).min().map(Gap::FileSeenGone),
            Gap::counting(self.basis.untraced as usize, Gap::RetractionsUntraced),
        ];
        let of_places = gaps_of(&self.hops, &self.basis, |place, result| self.may_hide_it(place, result));
        Verdict::new(seen, of_places.chain(gaps.into_iter().flatten()))
    }
}

/// An aggregator that reads a supplier only points to that supplier's file.
fn foreign_host<'a>(hop: &Hop, file: &'a PlaceResult) -> Option<&'a str> {
    let PlaceReason::FileServed(mark) = &file.reason else { return None };
    let is_own = hop.feed_url.parse().is_ok_and(|feed: url::Url| feed.authority() == mark.host);
    (matches!(hop.source, HopSource::Supplier(_)) && !is_own).then_some(&mark.host)
}

/// What a look at these hops has left out. `may_hide_it` picks the unchecked places that matter.
pub(crate) fn gaps_of(
    hops: &[Hop],
    basis: &TraceBasis,
    may_hide_it: impl Fn(Place, &PlaceResult) -> bool,
) -> impl Iterator<Item = Gap> {
    let unread = |hop: &Hop| match &hop.outcome {
        HopOutcome::Unread(error) => Some(Gap::FeedUnread(hop.feed_url.clone(), error.clone())),
        _ => None,
    };
    let is_unchecked = |(_, result): &(Place, &PlaceResult)| {
        result.state == State::Unchecked && !result.is_void() && result.reason != PlaceReason::FeedUnread
    };
    let unchecked = hops.iter().flat_map(Hop::places).filter(is_unchecked);
    let (unanswered, others): (Vec<_>, Vec<_>) = unchecked.partition(|(place, result)| may_hide_it(*place, result));
    let rest = [
        Gap::counting(unanswered.len(), Gap::PlacesUnanswered),
        Gap::counting(others.len(), Gap::PlacesUnchecked),
        basis.is_guess.then_some(Gap::Guessed),
    ];
    let left_out = basis.left_out.iter().cloned().map(Gap::FeedLeftOut);
    hops.iter().filter_map(unread).chain(left_out).chain(rest.into_iter().flatten())
}
