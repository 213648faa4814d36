//! Whether a feed keeps its promises.
//!
//! A [`Rule`] notes what it needs as records and pages arrive, some rules send requests of their own, and all are then
//! judged on that evidence. None of it is content, so a finding may outlive a retraction.

mod curl;
mod evidence;
mod findings;
pub(crate) mod hit;
mod outcome;
pub(crate) mod page_findings;
pub(crate) mod probe;
mod rule;
pub(crate) mod rules;
mod saved;
pub(crate) mod verdict;

pub(crate) use self::curl::{plain_curl, record_curl};
pub use self::findings::{Example, Findings, Probing, RuleResult, Subject, printable};
pub use self::hit::Note;
pub use self::outcome::{Coverage, SkipReason};
pub use self::probe::REQUEST_BUDGET;
pub(crate) use self::rule::marks_on;
pub use self::rule::{About, Actor, Level, Phrase};
pub use self::rules::catalogue;
pub use self::saved::check_saved;
pub use self::verdict::Tally;
