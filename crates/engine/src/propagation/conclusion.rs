//! What a trace comes to, and who has something left to do.

use super::trace::{Event, Hop, HopOutcome, Place, PlaceReason, PlaceResult, State, Trace};

/// A whole trace in one word, the gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Conclusion {
    /// An aggregator deleted what its source still publishes.
    Blind,
    StillThere,
    OnItsWay,
    /// Some feed could not be read.
    FeedUnread,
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
    /// Where the resource must still be removed.
    pub places: Vec<(Place, &'a PlaceResult)>,
}

impl Trace {
    /// Every feed's events, oldest first.
    pub fn timeline(&self) -> Vec<(&Hop, &Event)> {
        let mut events: Vec<_> =
            self.hops.iter().flat_map(|hop| hop.events.iter().map(move |event| (hop, event))).collect();
        events.sort_by_key(|(_, event)| event.at);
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
            let places: Vec<_> = hop
                .places()
                .filter(|(_, result)| is_late(result) && !result.is_allowed() && !is_assigned(result))
                .collect();
            match hop.outcome {
                HopOutcome::Blind => duties.push(Duty { hop, places: Vec::new() }),
                HopOutcome::Stopped | HopOutcome::Weakened | HopOutcome::Overdue => duties.push(Duty { hop, places }),
                _ if !places.is_empty() => duties.push(Duty { hop, places }),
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
        self.hops.iter().flat_map(|hop| &hop.results)
    }

    pub fn conclusion(&self) -> Conclusion {
        let of_result = |result: &PlaceResult| match result.state {
            _ if result.is_void() => Conclusion::Gone,
            _ if result.is_allowed() => Conclusion::OnlyInHistory,
            State::Present => Conclusion::StillThere,
            State::Pending => Conclusion::OnItsWay,
            State::Unchecked if result.reason == PlaceReason::FeedUnread => Conclusion::FeedUnread,
            State::Unchecked => Conclusion::GoneWhereChecked,
            State::Gone => Conclusion::Gone,
        };
        // Even with nothing left in this feed, its own readers never hear what they must do.
        let of_hop = |hop: &Hop| match hop.outcome {
            HopOutcome::Blind => Conclusion::Blind,
            HopOutcome::Stopped | HopOutcome::Weakened => Conclusion::StillThere,
            HopOutcome::OnItsWay | HopOutcome::Overdue => Conclusion::OnItsWay,
            _ => Conclusion::Gone,
        };
        self.results().map(of_result).chain(self.hops.iter().map(of_hop)).min().unwrap_or(Conclusion::Gone)
    }
}
