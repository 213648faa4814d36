//! Random writes whose titles can be found in a store's files.

use std::collections::HashSet;

use fastrand::Rng;
use ori_demo::Scripted;
use ori_engine::FeedCopy;
use ori_engine::query::{Filter, RetractionsQuery};

use super::{A, ALL, B, MemoryStore, ask, key};

pub struct Upsert {
    pub number: u64,
    pub code: &'static str,
    pub id: String,
    /// Unique, and part of no other.
    pub title: String,
}

pub struct Author {
    pub random: Rng,
    pub upserts: Vec<Upsert>,
}

impl Author {
    pub fn write(&mut self, publisher: &mut Scripted, documents: u32) {
        let (code, id) = (if self.random.bool() { A } else { B }, format!("doc-{}", self.random.u32(..documents)));
        match self.random.u8(..10) {
            0 | 1 => _ = publisher.delete(code, &id),
            2 | 3 => _ = publisher.redact(code, &id),
            _ => {
                let title = format!("Titel <{}>", self.upserts.len());
                self.upserts.push(Upsert { number: publisher.upsert(code, &id, &title), code, id, title });
            }
        }
    }
}

/// The titles below a retraction of their resource that this copy has.
pub fn retracted_titles<'a>(copy: &mut FeedCopy<MemoryStore>, upserts: &'a [Upsert]) -> Vec<&'a str> {
    let retractions = ask(copy, RetractionsQuery { filter: Filter::default(), range: ALL }).rows;
    let is_retracted = |upsert: &&Upsert| {
        let key = Some(key(upsert.code, &upsert.id));
        retractions.iter().any(|row| row.record.key == key && row.record.number > Some(upsert.number))
    };
    upserts.iter().filter(is_retracted).map(|upsert| upsert.title.as_str()).collect()
}

pub fn titles_in(text: &str) -> HashSet<&str> {
    text.match_indices("Titel <").filter_map(|(at, _)| text[at..].split_inclusive('>').next()).collect()
}

#[track_caller]
pub fn assert_absent(titles: &[&str], text: &str) {
    let found = titles_in(text);
    assert_eq!(titles.iter().find(|title| found.contains(*title)), None, "a retracted title lives on");
}
