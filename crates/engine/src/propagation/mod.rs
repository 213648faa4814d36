//! What became of a retraction at a hop, and the record of that which a trace leaves. It sends no request.

mod carry_over;
mod conclusion;
mod reach;
mod same_feed;
mod trace;

pub(crate) use self::conclusion::gaps_of;
pub use self::conclusion::{Conclusion, Duty};
pub(crate) use self::reach::{
    Propagation, Reach, Rename, Side, UpstreamRetraction, is_due, is_own_duty, latest_retractions, portable, renames,
};
pub use self::trace::*;

/// No chain is followed further.
pub const MOST_HOPS: usize = 10;
pub(crate) use self::same_feed::{is_retracted_in, same_records};
