//! What an aggregator says about its own import of one organisation.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Import {
    pub state: ImportState,
    /// Why the last run failed, in the aggregator's words.
    pub error: Option<String>,
    /// The imports from all of this supplier's organisations fail.
    pub supplier_fails: bool,
    /// None if it was not measured, or the measuring failed.
    pub coverage: Option<ImportCoverage>,
    /// It is read from the organisation's ORI feed, so its ids are that feed's.
    pub is_from_feed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ImportState {
    Ok,
    Failing,
    NeverImported,
    /// It is listed, and has no feed.
    NotImplemented,
    Discontinued,
    Other,
}

impl ImportState {
    /// Nothing new arrives, although something should.
    pub fn is_broken(self) -> bool {
        matches!(self, Self::Failing | Self::NeverImported | Self::NotImplemented)
    }
}

/// Of the documents that the supplier lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportCoverage {
    pub missing: u64,
    pub of: u64,
}

impl ImportCoverage {
    /// A little always lags behind.
    pub fn is_incomplete(self) -> bool {
        u128::from(self.missing) * 100 > u128::from(self.of) * 2
    }
}
