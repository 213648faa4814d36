//! The conditions that narrow a list of records.

use ori_feed::{Millis, Op, Reason};
use serde::{Deserialize, Serialize};

/// A row must meet every condition that is set.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filter {
    pub organisation: Option<String>,
    pub resource_type: Option<String>,
    pub op: Option<Op>,
    pub reason: Option<Reason>,
    /// Part of a `bronidentificatie` in any letter case, a whole key, or a link.
    pub id: Option<String>,
    pub stored_from: Option<Millis>,
    /// This moment itself is outside.
    pub stored_until: Option<Millis>,
    /// Only records with a finding.
    pub with_problems: bool,
    /// Only records with a finding of this rule.
    pub rule: Option<String>,
}

impl Filter {
    pub fn has_reversed_period(&self) -> bool {
        self.stored_from.zip(self.stored_until).is_some_and(|(from, until)| from >= until)
    }
}
