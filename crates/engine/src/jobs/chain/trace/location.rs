//! Where a resource is now, before anyone retracts it.

use ori_feed::{Key, Millis};
use serde::{Deserialize, Serialize};

use crate::basics::{Seen, Verdict};
use crate::propagation::{Hop, PlaceReason, Request, State, TraceBasis, gaps_of};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub key: Key,
    pub organisation_name: Option<String>,
    pub at: Millis,
    /// As in a trace.
    pub hops: Vec<Hop>,
    pub requests: Vec<Request>,
    pub basis: TraceBasis,
}

impl Location {
    /// The feeds that have it in any place.
    pub fn holders(&self) -> impl Iterator<Item = &Hop> {
        self.hops.iter().filter(|hop| hop.places().any(|(_, result)| result.state <= State::Pending))
    }

    /// That it is there is no fault, so this says only whether the list is whole.
    pub fn verdict(&self) -> Verdict {
        let gaps = gaps_of(&self.hops, &self.basis, |place, result| {
            result.is_unanswered(place) || result.reason == PlaceReason::HistoryNotRead
        });
        Verdict::new(Seen::Nothing, gaps)
    }
}
