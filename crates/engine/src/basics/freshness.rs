//! How current an organisation is.

use ori_feed::{ImportState, Millis, Organisation};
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

/// How an organisation stands, the gravest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum OrganisationState {
    ImportFails,
    Behind,
    /// The aggregator admits that it lacks documents.
    Incomplete,
    NotImported,
    Unknown,
    Current,
    Discontinued,
}

impl OrganisationState {
    pub fn of(organisation: &Organisation, freshness: Freshness) -> Self {
        // One failed import is none, while an earlier one is recent enough.
        let import = organisation.import.as_ref().filter(|_| freshness != Freshness::Current);
        match (import.map(|import| import.state), freshness) {
            (_, Freshness::Discontinued) => Self::Discontinued,
            (Some(ImportState::Failing), _) => Self::ImportFails,
            (Some(ImportState::NeverImported | ImportState::NotImplemented), _) => Self::NotImported,
            (_, Freshness::Stale) => Self::Behind,
            _ if organisation.is_incomplete() => Self::Incomplete,
            (_, Freshness::Unknown) => Self::Unknown,
            (_, Freshness::Current) => Self::Current,
        }
    }

    pub fn is_trouble(self) -> bool {
        self <= Self::NotImported
    }
}
