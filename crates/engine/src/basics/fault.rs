//! Why a feed could not be read.

use ori_copy::StoreError;
use ori_feed::Failure;
use serde::{Deserialize, Serialize};
use url::Url;

/// Why a sync stopped.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fault {
    Feed(Failure),
    Store(StoreError),
    /// The feed says that there is more, and repeats itself.
    CursorLoops,
    /// The feed says that there is more, and gives empty pages without end.
    EndlessEmptyPages,
    /// Even the cursors that the feed has just given out are refused.
    CursorsRefused,
    /// An answer is older than the copy, as one from a cache can be.
    AnswerOutdated,
    /// The feed's numbers are no longer those that the copy has read.
    Restarted,
    /// The same, after it has moved to this address. Traces of format 1 do not say which.
    Moved(Option<Url>),
    /// Reading needs the user's consent.
    VeryLarge {
        records: u64,
    },
    /// The aggregator lists the organisation, and says that it has no feed of it.
    NotImported,
}

impl Fault {
    /// A server's own words may quote content, so they are not stored.
    pub(crate) fn without_detail(self) -> Self {
        if let Self::Feed(failure) = self { Self::Feed(failure.without_detail()) } else { self }
    }

    /// Whether trying again in a moment may well help.
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::AnswerOutdated) || matches!(self, Self::Feed(failure) if failure.is_passing())
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self::Feed(failure)
    }
}

impl From<StoreError> for Fault {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

/// Why a feed in a chain could not be read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum UpstreamError {
    Fault(Fault),
    /// The `herkomst` is no web address.
    NoAddress,
    /// The feed does not list the organisation that is said to come from it.
    NotListed,
    /// It was read, but not from its start.
    HistorySkipped,
}

impl<T: Into<Fault>> From<T> for UpstreamError {
    fn from(fault: T) -> Self {
        Self::Fault(fault.into().without_detail())
    }
}
