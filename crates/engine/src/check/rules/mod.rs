//! Every rule, each in a file of its own with its explanation. `docs/rules.md` is generated from them.

pub(crate) mod chain;
mod log;
mod paging;
mod published;
mod records;
mod retractions;
mod service;
mod snapshot;

use self::chain::CHAIN;
pub(crate) use self::chain::chain_loop;
pub(crate) use self::log::*;
pub(crate) use self::paging::*;
pub(crate) use self::published::*;
pub(crate) use self::records::*;
pub(crate) use self::retractions::*;
pub(crate) use self::service::*;
use self::snapshot::SNAPSHOT;
use super::rule::{About, Rule};

/// What nearly every rule needs.
mod kit {
    pub(crate) use ori_feed::{
        AGENDA_ITEM, DOCUMENT, Failure, MEETING, Millis, Op, PageKind, Record, RequestKind, Value,
    };

    pub(crate) use crate::basics::{DAY, Fault, HOUR};
    pub(crate) use crate::check::evidence::Evidence;
    pub(crate) use crate::check::hit::{Hit, Hits, Note, Place};
    pub(crate) use crate::check::outcome::{RuleOutcome, SkipReason, WHOLLY, share};
    pub(crate) use crate::check::page_findings::PageAnswer;
    pub(crate) use crate::check::probe::rotation::Order;
    pub(crate) use crate::check::probe::{Host, Prober};
    pub(crate) use crate::check::rule::{Actor, Cost, Level, Rule};
    pub(crate) use ori_copy::Mark;
    pub(crate) use ori_copy::ledger::{Arrival, Ledger, ResourceId, ResourceStatus, Row, RowId};

    /// The member of `data` that holds, at any depth, a plain value which passes the test under its own name.
    pub(crate) fn member_holding<'a>(record: &'a Record, test: fn(&str, &Value) -> bool) -> Option<&'a str> {
        fn holds(name: &str, value: &Value, test: fn(&str, &Value) -> bool) -> bool {
            match value {
                Value::Array(items) => items.iter().any(|item| holds(name, item, test)),
                Value::Object(members) => members.iter().any(|(name, member)| holds(name, member, test)),
                plain => test(name, plain),
            }
        }
        record.data.as_object()?.iter().find(|(name, value)| holds(name, value, test)).map(|(name, _)| name)
    }

    /// A member's name is stored, so it must not be a way to store content.
    pub(crate) fn data_path(member: &str) -> String {
        let is_name = member.len() <= 40 && member.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
        if is_name { format!("data.{member}") } else { "data".to_owned() }
    }
}

static GROUPS: [(&str, &[&Rule]); 8] = [
    ("Service and transport", SERVICE),
    ("Paging", PAGING),
    ("The log", LOG),
    ("Records", RECORDS),
    ("Retractions", RETRACTIONS),
    ("Snapshot", SNAPSHOT),
    ("Chain", CHAIN),
    ("What is published", PUBLISHED),
];

pub(crate) fn all() -> impl Iterator<Item = &'static Rule> {
    GROUPS.iter().flat_map(|(_, rules)| rules.iter().copied())
}

/// Every rule, under the heading of its group.
pub fn catalogue() -> Vec<(&'static str, Vec<About>)> {
    GROUPS.iter().map(|(heading, rules)| (*heading, rules.iter().map(|rule| rule.about(None)).collect())).collect()
}
