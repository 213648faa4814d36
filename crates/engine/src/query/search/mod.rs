//! One search for words, dates, ids and links.

mod dates;

use std::cmp::Reverse;

use memchr::memmem::Finder;
use ori_copy::ledger::ResourceId;
use ori_copy::{Store, StoreError};
use ori_feed::{AGENDA_ITEM, MEETING, Millis, When};
use serde::{Deserialize, Serialize};

use self::dates::DatePattern;
use super::{Item, Narrowing, Query, Range, Window};
use crate::basics::fold;
use crate::feed_copy::{FeedCopy, IndexedCopy};
use crate::identity::{as_link, contains_ignoring_case, resources_with_id};
use crate::index::{Entry, Published};

/// A shorter piece of an id is in too many of them.
const MIN_ID_PART: usize = 3;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Search {
    pub text: String,
    pub narrowing: Narrowing,
    /// Any moment of the day that "vandaag" means.
    pub today: Millis,
}

/// Answered with what has that id or link first, and then the latest first.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchQuery {
    pub search: Search,
    pub range: Range,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Found {
    pub window: Window<Item>,
    /// They share only an id with the link that was given.
    pub is_guess: bool,
}

impl Query for SearchQuery {
    type Answer = Found;

    async fn run<S: Store>(&self, copy: &mut FeedCopy<S>) -> Result<Found, StoreError> {
        let (found, is_guess) = self.search.run(copy).await?;
        let copy = copy.load_indexed().await?;
        Ok(Found { window: self.range.of(&found).map(|resource| copy.item(resource)), is_guess })
    }
}

impl Search {
    pub fn is_link(&self) -> bool {
        as_link(&self.text).is_some()
    }

    /// Also says whether that is a guess.
    pub(super) async fn run(&self, copy: &mut FeedCopy<impl Store>) -> Result<(Vec<ResourceId>, bool), StoreError> {
        let (text, mut is_guess) = (self.text.trim(), false);
        let mut found = if self.is_link() { Vec::new() } else { self.by_id_or_words(&copy.load_indexed().await?) };
        if found.is_empty() && !text.is_empty() {
            let meant = copy.resolve(text).await?;
            found.extend(meant.resources);
            is_guess = meant.is_guess;
        }
        let published = copy.load_indexed().await?.published;
        let mut seen = vec![false; published.ledger.resources.len()];
        found.retain(|resource| {
            self.narrowing.admits(published, *resource) && !std::mem::replace(&mut seen[*resource as usize], true)
        });
        Ok((found, is_guess))
    }

    fn by_id_or_words<S>(&self, copy: &IndexedCopy<S>) -> Vec<ResourceId> {
        let text = self.text.trim();
        let mut found = resources_with_id(copy.copy, text);
        found.extend(by_words(copy.published, self));
        if found.is_empty() && text.len() >= MIN_ID_PART {
            let names = (0..).zip(copy.ledger().resources.keys());
            found
                .extend(names.filter(|(_, name)| contains_ignoring_case(&name.id, text)).map(|(resource, _)| resource));
        }
        found
    }
}

/// Has every word in its title. If some of the words name a date, that may also be its own or its meeting's.
fn by_words(published: Published, search: &Search) -> impl Iterator<Item = ResourceId> + use<> {
    let words_of = |text: &str| {
        let mut folded = String::new();
        fold(text, &mut folded);
        folded.split_whitespace().map(str::to_owned).collect::<Vec<_>>()
    };
    // `str::contains` would prepare the word again for every title.
    let finders_of = |text: &str| Vec::from_iter(words_of(text).iter().map(|word| Finder::new(word).into_owned()));
    let dated = When::at(search.today).and_then(|today| DatePattern::within(&search.text, today));
    // The parts of a date must stand together, or "1-2-2026" would find every title with those digits.
    let dated = dated.map(|(pattern, typed, rest)| {
        let spellings = pattern.spellings().into_iter().chain([words_of(&typed).join(" ")]);
        (pattern, Vec::from_iter(spellings.map(|spelling| spelling + " ")), finders_of(&rest))
    });
    let all = finders_of(&search.text);
    let has_all =
        |entry: &Entry, words: &[Finder]| words.iter().all(|word| word.find(entry.words.as_bytes()).is_some());
    let matches = |resource, entry: &Entry| match &dated {
        Some((pattern, spellings, rest)) => {
            let is_dated = |entry: &Entry| entry.when.is_some_and(|when| pattern.matches(when));
            let meeting = || published.entry(published.meeting_of(resource)?);
            let names = |spelling: &String| {
                entry.words.match_indices(spelling.as_str()).any(|(at, _)| at == 0 || entry.words[..at].ends_with(' '))
            };
            // A date alone would list every part of that day's meetings.
            let is_of_that_meeting = || !rest.is_empty() && meeting().is_some_and(is_dated);
            has_all(entry, rest) && (is_dated(entry) || is_of_that_meeting() || spellings.iter().any(names))
        }
        None => !all.is_empty() && has_all(entry, &all),
    };
    let rank = |resource| match published.ledger.type_of(resource) {
        MEETING => 0_u8,
        AGENDA_ITEM => 2,
        _ => 1,
    };
    let day = |entry: &Entry| entry.when.map(|when| (when.year, when.month, when.day));
    let found = published.entries().filter(|(resource, entry)| matches(*resource, entry));
    let mut found: Vec<_> = found.map(|(resource, entry)| (Reverse(day(entry)), rank(resource), resource)).collect();
    found.sort_unstable();
    found.into_iter().map(|(.., resource)| resource)
}
