//! Feeds that read each other: which reads which, and what becomes of a retraction on the way.

mod map;
mod trace;

pub use self::map::{ChainMap, Link, Via, map};
pub use self::trace::*;
pub use crate::propagation::{
    Conclusion, Duty, Event, EventKind, FileMark, Hop, HopOutcome, HopSource, MOST_HOPS, Place, PlaceReason,
    PlaceResult, PublicPeriod, Request, Retraction, State, Target, Trace, TraceBasis,
};
