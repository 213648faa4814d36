//! The rules that a copy is held to.

use ori_copy::{Mark, Versions};
use ori_feed::{Millis, Record};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::rule::Rule;
use super::rules;

#[derive(Clone)]
pub struct RuleSet(Vec<&'static Rule>);

impl RuleSet {
    pub fn all() -> Self {
        Self(rules::all().collect())
    }

    /// As in a release from before that rule.
    pub fn without(mut self, id: &str) -> Self {
        self.0.retain(|rule| rule.id != id);
        self
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &'static Rule> {
        self.0.iter().copied()
    }

    pub(crate) fn marks_on(&self, record: &Record, now: Millis) -> Vec<Mark> {
        self.iter().filter_map(|rule| rule.on_record?(record, now)).collect()
    }

    /// Of the rules that look at records and pages as they arrive. The others see all of the copy each time.
    pub(crate) fn versions(&self) -> Versions {
        let looks_on_arrival = |rule: &&Rule| rule.on_record.is_some() || rule.on_page.is_some();
        self.iter().filter(looks_on_arrival).map(|rule| (rule.id.to_owned(), rule.version)).collect()
    }

    /// Differs for any other set of rules, and for any other release.
    pub(crate) fn fingerprint(&self) -> u64 {
        let release = xxh3_64_with_seed(env!("CARGO_PKG_VERSION").as_bytes(), 0);
        self.iter().fold(release, |hash, rule| xxh3_64_with_seed(rule.id.as_bytes(), hash ^ u64::from(rule.version)))
    }
}
