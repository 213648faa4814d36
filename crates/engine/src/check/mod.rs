//! Whether a feed keeps its promises.
//!
//! A [`Rule`] notes what it needs as records and pages arrive, some rules send requests of their own, and all are then
//! judged on that evidence. None of it is content, so a finding may outlive a retraction.

mod checked_copy;
mod curl;
mod evidence;
mod findings;
#[cfg(test)]
mod format_1;
pub(crate) mod hit;
pub(crate) mod judgement;
mod open_cases;
mod outcome;
pub(crate) mod page_findings;
pub(crate) mod probe;
mod rule;
mod rule_set;
pub(crate) mod rules;
mod saved;

pub use self::checked_copy::CheckedCopy;
pub(crate) use self::checked_copy::{CHECKS, Checks, RuleState};
pub(crate) use self::curl::{plain_curl, record_curl};
pub(crate) use self::evidence::blocking_rule;
pub use self::findings::{Example, Findings, Probing, RuleResult, Subject, printable};
#[cfg(test)]
pub(crate) use self::format_1::includes;
pub use self::hit::Note;
pub use self::judgement::Tally;
pub use self::outcome::{Coverage, SkipReason};
pub use self::probe::REQUEST_BUDGET;
pub use self::rule::{About, Actor, Level, Phrase};
pub use self::rule_set::{CasesByRule, RuleSet};
pub use self::rules::catalogue;
pub use self::saved::{check_saved, check_saved_with_cases};
