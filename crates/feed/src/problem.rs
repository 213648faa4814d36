//! What parsing found wrong with a message.

use serde::{Deserialize, Serialize};

/// One departure from the contract's shapes. It holds no values, so it may outlive a retraction.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Problem {
    /// Such as `data.agendapunten[2].url`; empty for the message as a whole. Only the contract's names occur in it.
    pub path: String,
    pub kind: ProblemKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ProblemKind {
    Missing,
    Not(Expected),
    /// Outside the contract's list of values.
    UnknownValue,
    Empty,
    /// A list of references holds one twice.
    Repeated,
    /// Nested too deeply, or with a broken escape or a number out of range.
    Unreadable,
    /// A delete or redact carried `data`, which is dropped.
    DataOnRetraction,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Expected {
    Object,
    List,
    Text,
    Integer,
    PositiveInteger,
    Boolean,
    Uri,
    Date,
    DateTime,
    OrganisationCode,
    Sha256,
    /// Exactly one of `gemeente`, `provincie` and `waterschap`, with a `naam`.
    Organisation,
}
