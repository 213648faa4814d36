//! Plain values that every layer speaks of.

mod activity;
mod fault;
mod filter;
mod freshness;
mod record_ref;

use ori_feed::Millis;

pub use self::activity::{Activity, Lag};
pub use self::fault::{Fault, UpstreamError};
pub use self::filter::Filter;
pub use self::freshness::{Freshness, STALE_AFTER};
pub use self::record_ref::RecordRef;
pub(crate) use self::record_ref::reference_to;

pub trait Clock {
    fn now(&self) -> Millis;
    fn sleep(&self, duration: Millis) -> impl Future<Output = ()>;
}
