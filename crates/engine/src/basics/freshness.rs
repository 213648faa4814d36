//! How current an organisation is.

use ori_feed::{Millis, Organisation};
use serde::{Deserialize, Serialize};

/// A nightly import that misses one night by a few hours is not yet behind.
pub const STALE_AFTER: Millis = 36 * 3_600_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Freshness {
    Stale,
    Unknown,
    Current,
    Discontinued,
}

impl Freshness {
    pub(crate) fn of(organisation: &Organisation, read_at: Millis, stale_after: Millis) -> Self {
        match organisation.updated_at {
            _ if organisation.discontinued => Self::Discontinued,
            None => Self::Unknown,
            Some(updated_at) if read_at - updated_at > stale_after => Self::Stale,
            Some(_) => Self::Current,
        }
    }
}
