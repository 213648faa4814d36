//! What a rule is made of.

use ori_copy::Mark;
use ori_feed::{Millis, Record, Role, Service};
use serde::{Deserialize, Serialize};

use super::evidence::Evidence;
use super::hit::{Hit, Hits};
use super::outcome::{RuleOutcome, SkipReason};
use super::page_findings::PageAnswer;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// The contract is broken.
    Error,
    /// A recommendation is ignored, or there is a strong sign of trouble.
    Warning,
    /// Worth a look by a person.
    Advice,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Advice => "advice",
        }
    }
}

/// Who must act.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Actor {
    Griffie,
    /// Of the council's own system.
    Supplier,
    Aggregator,
    /// Whichever of those two runs the feed.
    Publisher,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cost {
    /// Judged without the ledger, so after every poll.
    Light,
    Ledger,
    /// Sends requests of its own, on demand.
    Requests,
}

/// Dutch, then English.
type Words = [&'static str; 2];

pub(crate) struct Rule {
    /// Public, and stored with what the rule has noted.
    pub id: &'static str,
    /// Raise it when `on_record` or `on_page` would find something else, so that old records are examined again.
    pub version: u32,
    pub level: Level,
    /// A finding says that retracted or personal content is public. It comes first, and fails a run at any level.
    pub is_leak: bool,
    pub actor: Actor,
    /// The griffie looks first, and may then have to pass it on to whoever runs the feed.
    pub may_be_passed_on: bool,
    pub cost: Cost,
    /// It makes sense for a feed that does not claim to follow the contract.
    pub any_protocol: bool,
    /// What holds if it passes.
    pub promise: Words,
    pub wrong: Words,
    pub matters: Words,
    pub contract: Words,
    pub fix: Words,
    /// Sees each record once, with its content and the time, and may leave a mark that stays in the ledger.
    pub on_record: Option<fn(&Record, Millis) -> Option<Mark>>,
    /// Sees each answer to a request for a page. What it finds stands until the same request is answered well.
    pub on_page: Option<fn(&PageAnswer) -> Vec<Hit>>,
    /// Any hit fails the rule, whatever is returned.
    pub judge: fn(&Evidence, &mut Hits) -> RuleOutcome,
}

impl Rule {
    /// For the fields that most rules leave alone.
    pub const USUAL: Self = Self {
        id: "",
        version: 1,
        level: Level::Error,
        is_leak: false,
        actor: Actor::Publisher,
        may_be_passed_on: false,
        cost: Cost::Ledger,
        any_protocol: false,
        promise: [""; 2],
        wrong: [""; 2],
        matters: [""; 2],
        contract: [""; 2],
        fix: [""; 2],
        on_record: None,
        on_page: None,
        judge: |_, _| Err(SkipReason::NothingRead),
    };

    pub fn applies_to(&self, service: &Service) -> bool {
        self.any_protocol || service.capabilities().has_schema
    }

    pub fn mark(&self, field: impl Into<String>) -> Mark {
        Mark { name: self.id.into(), field: field.into(), from: None }
    }

    pub fn about(&self, role: Option<Role>) -> About {
        let phrase = |[nl, en]: Words| Phrase { nl: nl.into(), en: en.into() };
        About {
            id: self.id.into(),
            level: self.level,
            is_leak: self.is_leak,
            actor: match (self.actor, role) {
                (Actor::Publisher, Some(Role::Bronhouder)) => Actor::Supplier,
                (Actor::Publisher, Some(Role::Aggregator)) => Actor::Aggregator,
                (actor, _) => actor,
            },
            is_for_publisher: self.actor != Actor::Griffie || self.may_be_passed_on,
            sends_requests: self.cost == Cost::Requests,
            any_protocol: self.any_protocol,
            promise: phrase(self.promise),
            wrong: phrase(self.wrong),
            matters: phrase(self.matters),
            contract: phrase(self.contract),
            fix: phrase(self.fix),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phrase {
    pub nl: String,
    pub en: String,
}

/// A rule's explanation, apart from its code.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct About {
    pub id: String,
    pub level: Level,
    pub is_leak: bool,
    pub actor: Actor,
    /// It belongs in the letter to whoever runs the feed.
    pub is_for_publisher: bool,
    pub sends_requests: bool,
    pub any_protocol: bool,
    pub promise: Phrase,
    pub wrong: Phrase,
    pub matters: Phrase,
    pub contract: Phrase,
    pub fix: Phrase,
}
