//! Plain values that every layer speaks of.

mod activity;
mod fault;
mod filter;
mod freshness;
mod record_ref;
mod verdict;
mod words;

use ori_feed::Millis;

pub use self::activity::{Activity, Lag};
pub use self::fault::{Fault, UpstreamError};
pub use self::filter::Filter;
pub use self::freshness::{Freshness, OrganisationState, STALE_AFTER};
pub use self::record_ref::RecordRef;
pub(crate) use self::record_ref::reference_to;
pub(crate) use self::verdict::Seen;
pub use self::verdict::{Gap, Grade, LeftOut, LeftOutReason, RowNote, Unseen, Verdict};
pub(crate) use self::words::fold;

pub(crate) const HOUR: Millis = 3_600_000;
pub(crate) const DAY: Millis = 24 * HOUR;

pub trait Clock {
    /// The time of day. It may be set back or forth at any moment.
    fn now(&self) -> Millis;
    /// Since any fixed moment, and never set back. Waits are measured with this.
    fn elapsed(&self) -> Millis;
    fn sleep(&self, duration: Millis) -> impl Future<Output = ()>;
}
