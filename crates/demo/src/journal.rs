//! Records that are held in memory: all of a scripted publisher's, and the world's after its epoch.

use std::collections::{BTreeMap, BTreeSet};

use crate::record::{Change, Content, Operation, Record, Resource, Retraction, still_in_history};

#[derive(Clone)]
pub struct Journal {
    /// The number before its first.
    start: u64,
    records: Vec<Record>,
    /// By organisation code, then by id.
    numbers: BTreeMap<String, BTreeMap<String, Vec<u64>>>,
    /// May hold numbers from before the start.
    redacted: BTreeSet<u64>,
}

impl Journal {
    pub fn after(start: u64) -> Self {
        Self { start, records: Vec::new(), numbers: BTreeMap::new(), redacted: BTreeSet::new() }
    }

    pub fn head(&self) -> u64 {
        self.start + self.records.len() as u64
    }

    pub fn get(&self, number: u64) -> Option<&Record> {
        self.records.get(usize::try_from(number.checked_sub(self.start + 1)?).ok()?)
    }

    pub fn is_redacted(&self, number: u64) -> bool {
        self.redacted.contains(&number)
    }

    pub fn records_of(&self, code: &str, id: &str) -> impl DoubleEndedIterator<Item = &Record> + use<'_> {
        let numbers = self.numbers.get(code).and_then(|ids| ids.get(id));
        numbers.into_iter().flatten().filter_map(|&number| self.get(number))
    }

    /// The last record of every resource.
    pub fn latest_records(&self) -> impl Iterator<Item = &Record> {
        self.numbers.values().flat_map(BTreeMap::values).filter_map(|numbers| self.get(*numbers.last()?))
    }

    pub fn append(&mut self, resource: Resource, change: Change, now_ms: i64, upstream: Option<u64>) -> u64 {
        let number = self.head() + 1;
        if let Change::Retract { removed, .. } = &change {
            self.redacted.extend(removed);
        }
        let ids = self.numbers.entry(resource.organisation.code.clone()).or_default();
        ids.entry(resource.id.clone()).or_default().push(number);
        self.records.push(Record { number, resource, change, changed_ms: now_ms, stored_ms: now_ms, upstream });
        number
    }

    /// Dates the records above `number`, which no one may have read yet.
    pub fn date_after(&mut self, number: u64, now_ms: i64) {
        for record in self.records.iter_mut().rev().take_while(|record| record.number > number) {
            (record.changed_ms, record.stored_ms) = (now_ms, now_ms);
        }
    }
}

/// The content that gives a loose document this title after its `earlier` records, unless it has it already.
pub fn retitled(earlier: &[Record], title: &str, submitted_ms: i64) -> Option<Content> {
    let current = earlier.last().and_then(Record::content);
    if matches!(current, Some(Content::Loose { title: held, .. }) if held == title) {
        return None;
    }
    Some(Content::Loose { title: title.to_owned(), edition: edition_after(earlier), submitted_ms })
}

pub fn edition_after(earlier: &[Record]) -> u32 {
    1 + earlier.iter().filter(|record| record.operation().is_some()).count() as u32
}

/// The change that retracts a resource after its `earlier` records, unless nothing is left to retract.
pub fn retracted(earlier: &[Record], retraction: Retraction) -> Option<Change> {
    let (possible, removed) = match retraction.operation {
        Operation::Delete => (earlier.last()?.content().is_some(), Vec::new()),
        Operation::Redact => (earlier.last()?.operation() != Some(Operation::Redact), still_in_history(earlier)),
    };
    possible.then_some(Change::Retract { retraction, removed })
}
