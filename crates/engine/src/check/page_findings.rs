//! What the answers to a copy's requests have shown, apart from their records.

use std::collections::BTreeMap;

use ori_copy::PageRequest;
use ori_feed::{Envelope, Millis, Op, Page, PageKind, Transport};
use serde::{Deserialize, Serialize};
use url::Url;

use super::hit::{Hit, MAX_EXAMPLES};
use super::rule::Rule;
use super::rules;
use crate::basics::Fault;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PageFindings {
    /// By rule.
    pub cases: BTreeMap<String, RuleCases>,
    /// How the latest page of the feed was sent, and of the snapshot.
    pub feed: Option<Transport>,
    pub snapshot: Option<Transport>,
    pub service_failure: Option<ori_feed::Failure>,
    pub throttle: Option<Throttle>,
    /// With when it was given. Until the copy gets there, a redact may be on its way.
    pub highest_head: Option<(u64, Millis)>,
    /// The first number that a limited history still had, and when.
    pub first_kept: Option<(u64, Millis)>,
    /// What ended the last sync.
    pub fault: Option<Fault>,
}

/// The latest 429 or 503.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Throttle {
    pub at: Millis,
    pub url: Url,
    pub status: u16,
    pub has_retry_after: Option<bool>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RuleCases {
    /// The latest pages on which the rule was broken.
    pub pages: Vec<BadPage>,
    /// The hits on earlier ones. They are forgotten when all of these have mended.
    pub earlier: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BadPage {
    pub request: PageRequest,
    pub at: Millis,
    pub count: u64,
    pub examples: Vec<Hit>,
}

/// One answer, as the rules see it.
pub(crate) struct PageAnswer<'a> {
    pub request: &'a PageRequest,
    pub answer: Result<&'a Page, &'a Fault>,
    /// The number and operation of each record, in the page's order.
    pub records: Vec<(Option<u64>, Op)>,
    /// The page leads back to one that was read before.
    pub loops: bool,
}

impl<'a> PageAnswer<'a> {
    pub fn page(request: &'a PageRequest, page: &'a Page, records: &[impl AsRef<Envelope>]) -> Self {
        let records = records.iter().map(|record| (record.as_ref().number, record.as_ref().op)).collect();
        Self { request, answer: Ok(page), records, loops: false }
    }

    pub fn fault(request: &'a PageRequest, fault: &'a Fault) -> Self {
        Self { request, answer: Err(fault), records: Vec::new(), loops: false }
    }

    pub fn page_of(&self, kind: PageKind) -> Option<&'a Page> {
        self.answer.ok().filter(|_| self.request.kind == kind)
    }

    pub fn numbers(&self) -> impl DoubleEndedIterator<Item = u64> + Clone {
        self.records.iter().filter_map(|(number, _)| *number)
    }
}

impl PageFindings {
    pub fn observe(&mut self, seen: &PageAnswer, now: Millis) {
        self.observe_for(|_| true, seen, now);
    }

    pub fn observe_for(&mut self, is_wanted: impl Fn(&Rule) -> bool, seen: &PageAnswer, now: Millis) {
        // Within a loop numbers repeat, which is the same fault.
        let has_looped = self.has_cases(&rules::cursor_stalled::RULE);
        for rule in rules::all().filter(|rule| is_wanted(rule)) {
            let Some(on_page) = rule.on_page else { continue };
            let hits = if has_looped && rule.id == rules::sequence_order::RULE.id { Vec::new() } else { on_page(seen) };
            // No answer is no proof that an earlier fault is gone.
            if seen.answer.is_ok() || !hits.is_empty() {
                self.replace(rule.id, seen.request, hits, now);
            }
        }
        let Ok(page) = seen.answer else { return };
        match seen.request.kind {
            PageKind::Feed => self.feed = Some(page.transport),
            PageKind::Snapshot => self.snapshot = Some(page.transport),
        }
        if let Some(head) = page.head.filter(|head| self.highest_head.is_none_or(|(highest, _)| *head > highest)) {
            self.highest_head = Some((head, now));
        }
    }

    pub fn has_cases(&self, rule: &Rule) -> bool {
        self.cases.contains_key(rule.id)
    }

    /// Drops what was found on the pages that `is_gone` picks.
    pub fn forget(&mut self, is_gone: impl Fn(&BadPage) -> bool) {
        self.cases.retain(|_, rule_cases| {
            rule_cases.pages.retain(|page| !is_gone(page));
            !rule_cases.pages.is_empty()
        });
    }

    fn replace(&mut self, rule: &str, request: &PageRequest, mut examples: Vec<Hit>, at: Millis) {
        let mut rule_cases = self.cases.remove(rule).unwrap_or_default();
        rule_cases.pages.retain(|page| !page.request.asks_the_same(request));
        if !examples.is_empty() {
            let count = examples.len() as u64;
            examples.truncate(MAX_EXAMPLES);
            rule_cases.pages.push(BadPage { request: request.clone(), at, count, examples });
        }
        if rule_cases.pages.len() > MAX_EXAMPLES {
            rule_cases.earlier += rule_cases.pages.remove(0).count;
        }
        if !rule_cases.pages.is_empty() {
            self.cases.insert(rule.to_owned(), rule_cases);
        }
    }
}
