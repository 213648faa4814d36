//! How far a rule could be judged.

use ori_copy::StoreError;
use ori_feed::Failure;
use serde::{Deserialize, Serialize};

use crate::basics::{Fault, UpstreamError};

/// How much of the whole a rule has looked at.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage {
    pub checked: u64,
    pub of: u64,
}

/// Why a rule neither passed nor failed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum SkipReason {
    /// It needs requests of its own, and no check has been run.
    NotRequested,
    NeedsServer,
    /// A saved file lacks the service document, or the kind of page that the rule is about.
    NotInFile,
    NothingRead,
    /// The copy only lists organisations.
    NoSourceChosen,
    NotUpToDate,
    /// A cache could still explain what was seen.
    OnItsWay,
    HiddenByBrowser,
    BudgetSpent,
    NoAnswer(Failure),
    Inconclusive,
    /// The situation that the rule is about did not arise.
    DidNotArise,
    TooFewRecords,
    /// Another finding, by its rule's id, is in the way.
    ExplainedBy(String),
    NoUpdateTimes,
    NoHead,
    NoResourceEndpoint,
    /// The content was gone before this copy could see it.
    NeverSeen,
    CopyUnreadable,
    /// The rule is newer than the copy's records, and has not seen them.
    NotExamined,
    /// The aggregator gives no measure of what it lacks.
    NotMeasured,
    /// None of the resources in the sample has an address that can be asked for.
    NoAddresses,
    /// A feed that a `herkomst` names could not be read.
    Upstream(UpstreamError),
    /// This and all that follow mean that the rule does not apply.
    OtherProtocol,
    OwnAddressEntered,
    Loopback,
    Aggregator,
    OneOrganisation,
    NoStream,
    NoNext,
    NoRecords,
    NoRetractions,
    NoRedacts,
    NoFiles,
    NoDocuments,
    /// It names no feed that it reads.
    NoUpstream,
    /// It reads no supplier's system.
    NoSupplierRoute,
    /// It says nothing of its own imports.
    NoImports,
}

impl SkipReason {
    pub fn is_not_applicable(&self) -> bool {
        use SkipReason::*;
        matches!(
            self,
            OtherProtocol
                | OwnAddressEntered
                | Loopback
                | Aggregator
                | OneOrganisation
                | NoStream
                | NoNext
                | NoRecords
                | NoRetractions
                | NoRedacts
                | NoFiles
                | NoDocuments
                | NoUpstream
                | NoSupplierRoute
                | NoImports
        )
    }
}

impl From<Failure> for SkipReason {
    fn from(failure: Failure) -> Self {
        if failure == Failure::Cors { Self::HiddenByBrowser } else { Self::NoAnswer(failure) }
    }
}

impl From<Fault> for SkipReason {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Feed(failure) => failure.into(),
            Fault::Store(error) => error.into(),
            _ => Self::Inconclusive,
        }
    }
}

impl From<StoreError> for SkipReason {
    fn from(_: StoreError) -> Self {
        Self::CopyUnreadable
    }
}

/// None stands for everything that the rule is about.
pub(crate) type RuleOutcome = Result<Option<Coverage>, SkipReason>;

pub(crate) const WHOLLY: RuleOutcome = Ok(None);

/// Having looked at none of it is no pass.
pub(crate) fn share(checked: usize, of: usize, if_none: SkipReason) -> RuleOutcome {
    if checked == 0 { Err(if_none) } else { Ok(Some(Coverage { checked: checked as u64, of: of.max(checked) as u64 })) }
}
