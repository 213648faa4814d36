//! What a trace comes to, and who has something left to do.

use super::result::{Event, Ground, Hop, Look, Passage, Place, State, Trace};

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
    pub places: Vec<(Place, &'a Look)>,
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
        for hop in self.hops.iter().filter(|hop| !is_blind || hop.passage == Passage::Blind) {
            let is_assigned = |look: &Look| duties.iter().any(|duty| duty.places.contains(&(Place::File, look)));
            let is_late = |look: &Look| {
                look.state == State::Present || (look.state == State::Pending && hop.passage == Passage::Overdue)
            };
            let places: Vec<_> =
                hop.places().filter(|(_, look)| is_late(look) && !look.is_allowed() && !is_assigned(look)).collect();
            match hop.passage {
                Passage::Blind => duties.push(Duty { hop, places: Vec::new() }),
                Passage::Stopped | Passage::Weakened | Passage::Overdue => duties.push(Duty { hop, places }),
                _ if !places.is_empty() => duties.push(Duty { hop, places }),
                _ => {}
            }
        }
        duties
    }

    /// Whether a place holds what it should not. After a blind delete the resource belongs where it is.
    pub fn is_wrongly_held(&self, look: &Look) -> bool {
        look.state == State::Present && !look.is_allowed() && self.conclusion() != Conclusion::Blind
    }

    pub fn looks(&self) -> impl Iterator<Item = &Look> {
        self.hops.iter().flat_map(|hop| &hop.looks)
    }

    pub fn conclusion(&self) -> Conclusion {
        let of_look = |look: &Look| match look.state {
            _ if look.is_void() => Conclusion::Gone,
            _ if look.is_allowed() => Conclusion::OnlyInHistory,
            State::Present => Conclusion::StillThere,
            State::Pending => Conclusion::OnItsWay,
            State::Unchecked if look.ground == Ground::FeedUnread => Conclusion::FeedUnread,
            State::Unchecked => Conclusion::GoneWhereChecked,
            State::Gone => Conclusion::Gone,
        };
        // Even with nothing left in this feed, its own readers never hear what they must do.
        let of_hop = |hop: &Hop| match hop.passage {
            Passage::Blind => Conclusion::Blind,
            Passage::Stopped | Passage::Weakened => Conclusion::StillThere,
            Passage::OnItsWay | Passage::Overdue => Conclusion::OnItsWay,
            _ => Conclusion::Gone,
        };
        self.looks().map(of_look).chain(self.hops.iter().map(of_hop)).min().unwrap_or(Conclusion::Gone)
    }
}
