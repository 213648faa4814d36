//! A leak that a trace has seen stays open until that same place is seen without it.

use ori_feed::Millis;

use super::trace::{EventKind, Hop, Place, PlaceReason, PlaceResult, State, Trace};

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
            let Some(place) = same.or_else(latest) else { continue };
            traces[place].take_over_from(earlier);
            // It was no less public for a later retraction, such as the redact that follows a delete.
            let since = traces[place].retraction.at;
            for trace in traces.iter_mut().filter(|trace| trace.retraction.at >= since) {
                trace.take_moments_from(earlier);
            }
        }
    }

    /// When this trace or an earlier one last saw that feed wrongly give the content. A reference does not give it.
    fn last_given_at(&self, hop: &Hop) -> Option<Millis> {
        let held = hop.places().filter(|(place, result)| *place != Place::References && self.is_wrongly_held(result));
        let moments = held.map(|(_, result)| match result.reason {
            PlaceReason::SeenEarlier(at) => at,
            _ => self.at,
        });
        moments.chain(hop.given_earlier_at).max()
    }

    fn take_moments_from(&mut self, earlier: &Self) {
        for then in &earlier.hops {
            let Some(now) = self.hops.iter_mut().find(|hop| hop.feed_url == then.feed_url) else { continue };
            now.given_earlier_at = now.given_earlier_at.max(earlier.last_given_at(then));
        }
    }

    fn take_over_from(&mut self, earlier: &Self) {
        let is_same_retraction = self.is_of_same_retraction(earlier);
        for then in &earlier.hops {
            let Some(now) = self.hops.iter_mut().find(|hop| hop.feed_url == then.feed_url) else { continue };
            let is_back = now.events.last().is_some_and(|event| !matches!(event.kind, EventKind::Retracted(_)));
            for ((place, then), now) in then.places().zip(now.results.iter_mut().chain(&mut now.copies)) {
                // Its new version has taken the address, so what that gives says nothing any more.
                let is_replaced = is_back && matches!(now.reason, PlaceReason::FileInUse(_));
                if now.state != State::Unchecked || now.is_void() || is_replaced {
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
                } else if place == Place::File
                    && is_same_retraction
                    && was_seen_gone
                    && now.reason == PlaceReason::FileUnknown
                {
                    *now = PlaceResult::gone(PlaceReason::FileSeenGone(seen_at));
                }
            }
        }
    }
}
