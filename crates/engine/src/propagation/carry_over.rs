//! A leak that a trace has seen stays open until that same place is seen without it.

use super::trace::{Place, PlaceReason, PlaceResult, State, Trace};

impl Trace {
    fn is_of_same_retraction(&self, other: &Self) -> bool {
        let origin = |trace: &'_ Self| {
            (trace.hops[trace.retraction.hop].feed_url.clone(), trace.retraction.number, trace.retraction.at)
        };
        origin(self) == origin(other)
    }

    /// `traces` are those of a resource's retractions in this run, and `earlier` is of the run before.
    pub(crate) fn carry_over(traces: &mut [Self], earlier: &Self) {
        for earlier in earlier.with_others() {
            // With another feed in reach, a retraction may turn out to have begun elsewhere.
            let same = traces.iter().position(|trace| trace.is_of_same_retraction(earlier));
            let latest = || (0..traces.len()).max_by_key(|place| traces[*place].retraction.at);
            if let Some(place) = same.or_else(latest) {
                traces[place].take_over_from(earlier);
            }
        }
    }

    fn take_over_from(&mut self, earlier: &Self) {
        for then in &earlier.hops {
            let Some(now) = self.hops.iter_mut().find(|hop| hop.feed_url == then.feed_url) else { continue };
            for ((place, then), now) in then.places().zip(&mut now.results) {
                // A live document has taken the address, so what it gives says nothing any more.
                if now.state != State::Unchecked || now.is_void() || matches!(now.reason, PlaceReason::FileInUse(_)) {
                    continue;
                }
                let seen_at = match then.reason {
                    PlaceReason::SeenEarlier(at) | PlaceReason::FileSeenGone(at) => at,
                    _ => earlier.at,
                };
                let was_seen_gone = matches!(then.reason, PlaceReason::FileGone(..) | PlaceReason::FileSeenGone(_));
                // A served file's address is kept until the file is gone, so one that is unknown is another's.
                if earlier.is_wrongly_held(then) && now.reason != PlaceReason::FileUnknown {
                    *now = PlaceResult::present(PlaceReason::SeenEarlier(seen_at));
                } else if place == Place::File && was_seen_gone && now.reason == PlaceReason::FileUnknown {
                    *now = PlaceResult::gone(PlaceReason::FileSeenGone(seen_at));
                }
            }
        }
    }
}
